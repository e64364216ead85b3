//! The command palette, which finds an action, a pattern, a scene, a rule or a script by its name.

mod entries;

use egui::{Align, Layout, RichText, Sense, Ui, UiBuilder, vec2};
use entries::PaletteEntry;

use super::answer::DialogAnswer;
use crate::life::screen::scripts::ListedScript;
use crate::life::screen::tab::Tab;
use crate::shared::text::{Language, msg};
use crate::shared::ui::context::Context;
use crate::shared::ui::keymap::Keymap;
use crate::shared::ui::matching::{self, Match, Query, SearchTerms};
use crate::shared::ui::probe;
use crate::shared::ui::widgets::{self, ListSearch, translate};

// All lengths are in points.
const WIDTH: f32 = 560.0;
const ROW_HEIGHT: f32 = 34.0;
/// The height of the search field with the space under it.
const FIELD_HEIGHT: f32 = 44.0;
const MOST_ROWS: f32 = 10.0;
const MOST_RECENT: usize = 8;
/// A row shows at most this many of its action's chords.
const MOST_CHORDS: usize = 2;

pub struct CommandPalette {
    entries: Vec<PaletteEntry>,
    terms: Vec<SearchTerms>,
    search: ListSearch,
    /// The indices of the entries that match, the best first.
    found: Vec<usize>,
    /// Whether the list has changed since it was last shown, and so is to start at its top.
    is_new_list: bool,
}

impl CommandPalette {
    pub fn new(tab: &Tab, scripts: &[ListedScript], cx: &Context) -> Self {
        let status = tab.status();
        let entries = entries::list(&status.world.rule, &status.bookmarks, &cx.settings.recent_files);
        let mut palette = Self::of(entries, cx.language);
        palette.set_scripts(scripts, cx);
        palette
    }

    /// Replaces the entries of scripts, which come after all others.
    pub fn set_scripts(&mut self, scripts: &[ListedScript], cx: &Context) {
        self.entries.retain(|entry| !entry.is_script());
        self.terms.truncate(self.entries.len());
        for listed in scripts {
            let entry = PaletteEntry::of_script(&listed.script);
            self.terms.push(entry.search_terms(cx.language).with_keyword(&listed.summary));
            self.entries.push(entry);
        }
        self.find(&cx.settings.recent_commands);
    }

    fn of(entries: Vec<PaletteEntry>, language: Language) -> Self {
        let terms = entries.iter().map(|entry| entry.search_terms(language)).collect();
        Self { entries, terms, search: ListSearch::starting_on_first(), found: Vec::new(), is_new_list: true }
    }

    /// Puts an entry of just that name first, and then the `recent` ones that match by their names. Among equals, a
    /// script comes last, so that none is run by mistake, and otherwise a shorter name is the likelier.
    fn find(&mut self, recent: &[String]) {
        let query = Query::new(&self.search.query);
        let mut found = matching::find(self.terms.iter(), &query);
        found.sort_by_key(|&(index, quality)| {
            let age = recent.iter().position(|name| *name == self.entries[index].name).unwrap_or(usize::MAX);
            let tier = if quality == Match::Start || query.is_empty() { Match::Words } else { quality };
            let length = if query.is_empty() { 0 } else { self.terms[index].name_length() };
            (tier, age, self.entries[index].is_script(), quality, length)
        });
        self.found = found.into_iter().map(|(index, _)| index).collect();
        self.is_new_list = true;
    }

    /// Returns `None` once the palette is dismissed, and `Some(None)` while it stays open.
    pub fn show(&mut self, ui: &Ui, cx: &mut Context) -> Option<Option<DialogAnswer>> {
        let chosen =
            widgets::bare_dialog(ui, "commands", WIDTH, |ui, height| self.show_contents(ui, height, cx))?;
        Some(chosen.map(|index| {
            let entry = self.entries.swap_remove(index);
            let recent = &mut cx.settings.recent_commands;
            recent.retain(|name| *name != entry.name);
            recent.insert(0, entry.name);
            recent.truncate(MOST_RECENT);
            entry.answer
        }))
    }

    /// Returns the index of the entry that was chosen.
    fn show_contents(&mut self, ui: &mut Ui, height: f32, cx: &Context) -> Option<usize> {
        if ui.memory(|memory| memory.focused().is_none()) {
            self.search.keep_keyboard();
        }
        if self.search.show(ui, &msg!("keys-commands-hint")) {
            self.find(&cx.settings.recent_commands);
        }
        let cursor = self.search.cursor(ui, self.found.len());
        if self.found.is_empty() {
            widgets::row(ui, |ui| {
                ui.add_space(10.0);
                widgets::weak(ui, &msg!("keys-no-match"));
            });
            return None;
        }
        let mut chosen = cursor.chosen.map(|position| self.found[position]);
        ui.spacing_mut().item_spacing.y = 0.0;
        let rows_height = ((height - FIELD_HEIGHT) / ROW_HEIGHT).floor().clamp(1.0, MOST_ROWS) * ROW_HEIGHT;
        let mut list = egui::ScrollArea::vertical().max_height(rows_height).min_scrolled_height(rows_height);
        if std::mem::take(&mut self.is_new_list) {
            list = list.vertical_scroll_offset(0.0);
        }
        list.show_rows(ui, ROW_HEIGHT, self.found.len(), |ui, in_view| {
            let top = ui.cursor().top() - in_view.start as f32 * ROW_HEIGHT;
            for &index in &self.found[in_view] {
                if show_row(ui, &self.entries[index], &cx.keymap) {
                    chosen = Some(index);
                }
            }
            cursor.mark_among(ui, 0..self.found.len(), top, ROW_HEIGHT);
        });
        chosen
    }
}

/// Returns whether the row was clicked.
fn show_row(ui: &mut Ui, entry: &PaletteEntry, keymap: &Keymap) -> bool {
    let palette = widgets::palette(ui);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::CLICK);
    if response.hovered() {
        ui.painter().rect_filled(rect, 9, palette.raised);
    }
    probe::note(ui, &format!("command:{}", entry.name), rect);
    let inner = UiBuilder::new().max_rect(rect.shrink2(vec2(10.0, 0.0)));
    let ui = &mut ui.new_child(inner.layout(Layout::right_to_left(Align::Center)));
    ui.spacing_mut().item_spacing.x = 4.0;
    for chord in keymap.chords_of(&entry.name).iter().take(MOST_CHORDS).rev() {
        widgets::keycap(ui, &chord.name());
    }
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 10.0;
        let title = RichText::new(translate(ui, &entry.title)).color(palette.text);
        let group = RichText::new(translate(ui, &entry.group)).size(12.0).color(palette.weak);
        for text in [title, group] {
            ui.add(egui::Label::new(text).truncate().show_tooltip_when_elided(false));
        }
    });
    response.clicked()
}

#[test]
fn the_likeliest_entry_comes_first() {
    let first = |language, query: &str, recent: &[&str]| {
        let mut entries = entries::list(&Default::default(), &[], &["mine/loop.rle".into()]);
        let script = crate::life::screen::scripts::Script::parse("script:golly:invert.py").unwrap();
        entries.push(PaletteEntry::of_script(&script));
        let mut palette = CommandPalette::of(entries, language);
        palette.search.query = query.into();
        palette.find(&Vec::from_iter(recent.iter().map(|name| name.to_string())));
        palette.found.first().map(|index| palette.entries[*index].name.clone()).unwrap_or_default()
    };
    for (query, recent, expected) in [
        ("glider", &["pattern:gosper-gun"][..], "pattern:glider"),
        ("glid", &["pattern:gosper-gun"], "pattern:gosper-gun"),
        ("glid", &[], "pattern:glider"),
        ("", &["life-graph", "life-undo"], "life-graph"),
        ("loop rle", &[], "file:loop.rle"),
        ("lwss", &[], "pattern:lwss"),
        ("gun 46", &[], "pattern:new-gun"),
        ("highlife", &[], "rule:HighLife"),
        ("light theme", &[], "theme-paper"),
        ("minmap", &[], "life-minimap"),
        ("invert", &[], "life-invert"),
        ("invert py", &[], "script:golly:invert.py"),
        ("qqqq", &[], ""),
    ] {
        assert_eq!(first(Language::English, query, recent), expected, "{query}");
    }
    assert_eq!(["rückgängig", "undo"].map(|query| first(Language::German, query, &[])), ["life-undo"; 2]);
}
