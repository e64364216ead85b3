//! The library's list of built-in patterns.

use egui::{Rect, Response, Sense, Ui, vec2};

use super::row::{LibraryChoice, PADDING, PICTURE_SIDE, clicked_to_open};
use crate::life::pattern::DensityMap;
use crate::life::pattern::library::{self, LibraryEntry};
use crate::life::screen::cell_picture::CellPicture;
use crate::shared::text::{Language, msg};
use crate::shared::ui::matching::{Match, Query, SearchTerms};
use crate::shared::ui::probe;
use crate::shared::ui::widgets::{self, ListSearch, clipped_text, palette, translate};

pub struct Classics {
    /// The picture of each entry, in the library's order.
    pictures: Vec<CellPicture>,
    /// The indices of the entries that match the search.
    found: Vec<usize>,
    /// The query and the language that `found` was made for.
    searched: Option<(String, Language)>,
    /// Whether a part comes with its input, such as a reflector with a glider that shows its lane.
    with_input: bool,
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
        Self { pictures, found: Vec::new(), searched: None, with_input: true }
    }
}

impl Classics {
    /// Shows the entries that match the search. With `click_opens`, a click opens a pattern as a world rather
    /// than pasting it.
    pub fn show(&mut self, ui: &mut Ui, search: &mut ListSearch, click_opens: bool) -> Option<LibraryChoice> {
        let query = &search.query.clone();
        let entries = library::entries();
        let language = widgets::language(ui);
        let searched = Some((query.to_owned(), language));
        if self.searched != searched {
            self.found =
                (0..entries.len()).filter(|index| entries[*index].matches(query, language)).collect();
            // Enter takes the first, so those with the words in their names come before those that only mention them.
            let words = Query::new(query);
            self.found.sort_by_cached_key(|index| {
                let entry = &entries[*index];
                let quality =
                    SearchTerms::new(&entry.name(), language).with_keyword(&entry.id).matches(&words);
                quality.unwrap_or(Match::Slip)
            });
            self.searched = searched;
        }
        if self.found.is_empty() {
            widgets::weak(ui, &msg!("library-no-match"));
        }
        let cursor = search.cursor(ui, self.found.len());
        let first_part = self.found.iter().position(|index| entries[*index].has_input());
        let mut chosen = None;
        egui::ScrollArea::vertical().id_salt(query).auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            let mut category = None;
            for (position, &index) in self.found.iter().enumerate() {
                let entry = &entries[index];
                let previous_category = category.replace(entry.category());
                if previous_category != category && query.trim().is_empty() {
                    ui.add_space(4.0);
                    widgets::section(ui, &entry.category());
                }
                if Some(position) == first_part {
                    widgets::switch(ui, &mut self.with_input, &msg!("library-with-input"));
                }
                let response = show_row(ui, entry, &mut self.pictures[index]);
                cursor.mark(ui, position, response.rect);
                let entered = (cursor.chosen == Some(position)).then_some(click_opens);
                if let Some(opens) = clicked_to_open(ui, &response, click_opens).or(entered) {
                    let choose = if opens { LibraryChoice::OpenWorld } else { LibraryChoice::Place };
                    let pattern = if self.with_input {
                        entry.pattern(language)
                    } else {
                        entry.pattern_without_input(language)
                    };
                    chosen = Some(choose(pattern));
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
