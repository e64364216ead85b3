//! The library's list of built-in patterns.

use egui::{Rect, Response, Sense, Ui, vec2};

use super::row::{LibraryChoice, PADDING, PICTURE_SIDE, clicked_to_open};
use crate::life::pattern::DensityMap;
use crate::life::pattern::library::{self, LibraryEntry};
use crate::life::screen::cell_picture::CellPicture;
use crate::shared::text::{Language, msg};
use crate::shared::ui::probe;
use crate::shared::ui::widgets::{self, clipped_text, palette, translate};

pub struct Classics {
    /// The picture of each entry, in the library's order.
    pictures: Vec<CellPicture>,
    /// The indices of the entries that match the search.
    found: Vec<usize>,
    /// The query and the language that `found` was made for.
    searched: Option<(String, Language)>,
}

impl Default for Classics {
    fn default() -> Self {
        let picture = |entry: &'static LibraryEntry| {
            let pattern = entry.pattern(Language::English);
            let rule = pattern.rule.unwrap_or_default();
            let map =
                DensityMap::of_content(&pattern.cells, &rule, pattern.cells.rect(), PICTURE_SIDE as u32);
            CellPicture::of_map(&map, &rule)
        };
        let pictures = library::entries().iter().map(picture).collect();
        Self { pictures, found: Vec::new(), searched: None }
    }
}

impl Classics {
    /// Shows the entries that match `query`. With `click_opens`, a click opens a pattern as a world rather
    /// than pasting it.
    pub fn show(&mut self, ui: &mut Ui, query: &str, click_opens: bool) -> Option<LibraryChoice> {
        let entries = library::entries();
        let language = widgets::language(ui);
        let search = Some((query.to_owned(), language));
        if self.searched != search {
            self.found =
                (0..entries.len()).filter(|index| entries[*index].matches(query, language)).collect();
            self.searched = search;
        }
        if self.found.is_empty() {
            widgets::weak(ui, &msg!("library-no-match"));
        }
        let mut chosen = None;
        egui::ScrollArea::vertical().id_salt(query).auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            let mut category = None;
            for &index in &self.found {
                let entry = &entries[index];
                let previous_category = category.replace(entry.category());
                if previous_category != category {
                    ui.add_space(4.0);
                    widgets::section(ui, &entry.category());
                }
                let response = show_row(ui, entry, &mut self.pictures[index]);
                if let Some(opens) = clicked_to_open(ui, &response, click_opens) {
                    let choose = if opens { LibraryChoice::OpenWorld } else { LibraryChoice::Place };
                    chosen = Some(choose(entry.pattern(language)));
                }
            }
        });
        chosen
    }
}

fn show_row(ui: &mut Ui, entry: &'static LibraryEntry, picture: &mut CellPicture) -> Response {
    let palette = palette(ui);
    let width = ui.available_width();
    let text_left = PICTURE_SIDE + 2.0 * PADDING + 4.0;
    // Each line has its text, its font size and its colour.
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
            Some(clipped_text(ui, translate(ui, &text?), size, colour, text_width, 5))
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
