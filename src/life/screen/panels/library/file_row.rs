//! The rows for the sub-folders and files of a folder in the library.

use std::path::Path;

use egui::{Rect, Response, Sense, Ui, vec2};

use super::row::{PADDING, PICTURE_SIDE};
use crate::life::document::OtherContents;
use crate::life::screen::cell_picture::CellPicture;
use crate::life::screen::formatting;
use crate::life::store::FilePreview;
use crate::shared::text::{Message, bytes, msg};
use crate::shared::ui::listing::Item;
use crate::shared::ui::widgets::{self, clipped_text, palette, translate};
use crate::shared::ui::{icons, probe};

pub const FOLDER_HEIGHT: f32 = 32.0;
pub const FILE_HEIGHT: f32 = PICTURE_SIDE + 2.0 * PADDING;
/// The most characters of a file's comments that are kept.
const LONGEST_DESCRIPTION: usize = 600;

/// What a row shows of its file.
pub enum RowPreview {
    Picture(Box<FilePicture>),
    /// A ZIP archive with so many patterns, which is browsed like a folder.
    Archive(usize),
    PythonScript,
    Failed(Message),
}

impl RowPreview {
    pub fn read(path: &Path) -> Self {
        match FilePreview::read(path) {
            Ok(preview) => Self::Picture(Box::new(FilePicture::new(preview))),
            Err(cause) => match OtherContents::of_file(path) {
                Some(OtherContents::Archive { patterns, .. }) => Self::Archive(patterns),
                Some(OtherContents::Script(_)) => Self::PythonScript,
                _ => Self::Failed(cause),
            },
        }
    }
}

pub struct FilePicture {
    picture: CellPicture,
    facts: Message,
    description: String,
}

impl FilePicture {
    pub fn new(FilePreview { thumbnail, size, rule, about }: FilePreview) -> Self {
        let words = about.name.iter().chain(&about.author).chain(&about.comments);
        let words: Vec<_> = words.flat_map(|line| line.split_whitespace()).collect();
        let size = size.map_or(msg!("life-endless-plane"), formatting::size);
        Self {
            picture: CellPicture::new(thumbnail, &rule),
            facts: msg!("library-file-facts", rule = formatting::rule(&rule), size = size),
            description: words.join(" ").chars().take(LONGEST_DESCRIPTION).collect(),
        }
    }
}

fn show_background(ui: &mut Ui, item: &Item, height: f32) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    if ui.rect_contains_pointer(rect) || response.has_focus() {
        ui.painter().rect_filled(rect, 10, palette(ui).raised);
    }
    probe::note(ui, &format!("library:{}", item.name), rect.intersect(ui.clip_rect()));
    response
}

pub fn show_folder(ui: &mut Ui, item: &Item) -> Response {
    let response = show_background(ui, item, FOLDER_HEIGHT);
    let palette = palette(ui);
    let start = response.rect.left_center();
    icons::FOLDER.paint(ui, start + vec2(16.0, 0.0), 18.0, palette.accent);
    let name = clipped_text(ui, item.name.clone(), 14.0, palette.text, response.rect.width() - 44.0, 1);
    ui.painter().galley(start + vec2(36.0, -name.size().y / 2.0), name, palette.text);
    response
}

/// Shows the row of a file. `preview` is `None` until it has been made.
pub fn show_file(ui: &mut Ui, item: &Item, preview: Option<&mut RowPreview>) -> Response {
    let response = show_background(ui, item, FILE_HEIGHT);
    let palette = palette(ui);
    let picture_rect =
        Rect::from_min_size(response.rect.min + vec2(PADDING, PADDING), vec2(PICTURE_SIDE, PICTURE_SIDE));
    ui.painter().rect_filled(picture_rect, 8, palette.world);
    // Each line has its text, its font size, its colour, and the most rows that it may wrap to.
    let mut lines = vec![(item.name.clone(), 14.0, palette.text, 1)];
    match preview {
        None => {
            let size = item.bytes.filter(|size| *size > 0);
            lines.extend(size.map(|size| (translate(ui, &bytes(size)), 12.0, palette.weak, 1)));
        }
        Some(RowPreview::Archive(patterns)) => {
            icons::FOLDER.paint(ui, picture_rect.center(), 26.0, palette.accent);
            lines.push((translate(ui, &msg!("library-archive", count = *patterns)), 12.0, palette.accent, 2));
        }
        Some(RowPreview::PythonScript) => {
            icons::SCRIPT.paint(ui, picture_rect.center(), 26.0, palette.accent);
            lines.push((translate(ui, &msg!("scripts-in-library")), 12.0, palette.accent, 2));
        }
        Some(RowPreview::Picture(preview)) => {
            let FilePicture { picture, facts, description } = &mut **preview;
            picture.paint(ui, picture_rect);
            probe::note(ui, &format!("preview:{}", item.name), picture_rect);
            lines.push((translate(ui, facts), 12.0, palette.accent, 1));
            lines.push((description.clone(), 12.0, palette.text.lerp_to_gamma(palette.weak, 0.6), 2));
        }
        Some(RowPreview::Failed(cause)) => {
            icons::FILE.paint(ui, picture_rect.center(), 26.0, palette.weak);
            probe::note(ui, &format!("{}:{}", cause.key(), item.name), picture_rect);
            lines.push((translate(ui, cause), 12.0, palette.warning.lerp_to_gamma(palette.weak, 0.4), 3));
        }
    }
    let mut at = picture_rect.right_top() + vec2(PADDING + 4.0, -1.0);
    let text_width = response.rect.right() - at.x - PADDING;
    for (text, size, colour, rows) in lines.iter().cloned() {
        let galley = clipped_text(ui, text, size, colour, text_width, rows);
        let height = galley.size().y;
        ui.painter().galley(at, galley, colour);
        at.y += height + 2.0;
    }
    response.on_hover_ui(|ui| {
        for (text, ..) in lines {
            if !text.is_empty() {
                widgets::long_text(ui, text);
            }
        }
    })
}
