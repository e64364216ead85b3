//! The library panel: classic patterns with previews, to search and to place.

use egui::{Rect, Response, Sense, Ui, UiBuilder, vec2};

use crate::app::widgets::{self, Button, CellPicture, clipped_text, palette, word};
use crate::app::{icons, probe};
use crate::pattern::library::{self, Entry};
use crate::pattern::{Pattern, Shades};
use crate::store::Thumbnail;
use crate::text::{Language, msg};

const PICTURE_SIDE: f32 = 64.0;
const PADDING: f32 = 6.0;

pub enum Chosen {
    /// To follow the pointer until it is put down.
    Place(Pattern),
    OpenWorld(Pattern),
}

pub struct LibraryPanel {
    query: String,
    /// Of each entry, in the library's order.
    pictures: Vec<CellPicture>,
    /// The numbers of the entries that match, and the search that they are for.
    found: Vec<usize>,
    searched: Option<(String, Language)>,
}

impl Default for LibraryPanel {
    fn default() -> Self {
        let picture = |entry: &'static Entry| {
            let cells = entry.pattern(Language::English).cells;
            CellPicture::new(Thumbnail::from(&Shades::of_content(&cells, cells.rect(), PICTURE_SIDE as u32)))
        };
        let pictures = library::entries().iter().map(picture).collect();
        Self { query: String::new(), pictures, found: Vec::new(), searched: None }
    }
}

impl LibraryPanel {
    pub fn show(&mut self, ui: &mut Ui) -> Option<Chosen> {
        let (entries, language) = (library::entries(), widgets::language(ui));
        let field = widgets::text_field(ui, &mut self.query, f32::INFINITY, &msg!("library-search"), false);
        if self.query.is_empty() {
            icons::SEARCH.paint(ui, field.rect.right_center() - vec2(18.0, 0.0), 16.0, palette(ui).weak);
        }
        let search = Some((self.query.clone(), language));
        if self.searched != search {
            self.found =
                (0..entries.len()).filter(|index| entries[*index].matches(&self.query, language)).collect();
            self.searched = search;
        }
        if self.found.is_empty() {
            widgets::weak(ui, &msg!("library-no-match"));
        }
        let mut chosen = None;
        egui::ScrollArea::vertical().id_salt(&self.query).auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            let mut shelf = None;
            for &index in &self.found {
                let entry = &entries[index];
                if shelf.replace(entry.shelf()) != shelf {
                    ui.add_space(4.0);
                    widgets::section(ui, &entry.shelf());
                }
                let response = row(ui, entry, &mut self.pictures[index]);
                let opens = !entry.is_world() && open_button(ui, response.rect);
                if opens || response.clicked() {
                    let choose = if opens || entry.is_world() { Chosen::OpenWorld } else { Chosen::Place };
                    chosen = Some(choose(entry.pattern(language)));
                    // Enter and Space go back to running the world.
                    response.surrender_focus();
                }
            }
        });
        chosen
    }
}

fn row(ui: &mut Ui, entry: &'static Entry, picture: &mut CellPicture) -> Response {
    let (palette, width) = (palette(ui), ui.available_width());
    let text_left = PICTURE_SIDE + 2.0 * PADDING + 4.0;
    let lines = [
        (Some(entry.name()), 14.0, palette.text),
        (Some(entry.facts()), 12.0, palette.accent),
        (Some(entry.description()), 12.0, palette.text.lerp_to_gamma(palette.weak, 0.6)),
        (entry.credit(), 11.0, palette.weak),
    ];
    let text_width = width - text_left - 2.0 * PADDING;
    let galleys: Vec<_> = lines
        .into_iter()
        .filter_map(|(text, size, colour)| {
            Some(clipped_text(ui, word(ui, &text?), size, colour, text_width, 5))
        })
        .collect();
    let text_height: f32 = galleys.iter().map(|galley| galley.size().y + 2.0).sum();
    let (rect, response) =
        ui.allocate_exact_size(vec2(width, text_height.max(PICTURE_SIDE) + 2.0 * PADDING), Sense::click());
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    if !ui.is_rect_visible(rect) {
        return response;
    }
    if ui.rect_contains_pointer(rect) || response.has_focus() {
        ui.painter().rect_filled(rect, 10, palette.raised);
    }
    picture
        .paint(ui, Rect::from_min_size(rect.min + vec2(PADDING, PADDING), vec2(PICTURE_SIDE, PICTURE_SIDE)));
    let mut at = rect.min + vec2(text_left, PADDING);
    for galley in galleys {
        let height = galley.size().y;
        ui.painter().galley(at, galley, palette.text);
        at.y += height + 2.0;
    }
    probe::note(ui, entry.name().key(), rect.intersect(ui.clip_rect()));
    response
}

/// Shows in the corner of the row under the pointer.
fn open_button(ui: &mut Ui, row: Rect) -> bool {
    let corner = Rect::from_min_size(row.right_top() + vec2(-38.0, 4.0), vec2(26.0, 26.0));
    let button = Button::icon(icons::EXPORT, msg!("library-open-world")).raised().min_size(26.0, 26.0);
    let mut corner = ui.new_child(UiBuilder::new().max_rect(corner));
    ui.rect_contains_pointer(row) && button.clicked(&mut corner)
}
