//! The menu of scripts, and the question about a script that has been opened like a pattern.

use std::path::Path;

use egui::{Align, Layout, RichText, Sense, Ui, UiBuilder, vec2};

use super::answer::DialogAnswer;
use crate::life::screen::actions::{Action, DialogKind, ScriptAction};
use crate::life::screen::formatting;
use crate::life::screen::scripts::{Catalogue, ListedScript, Script, Source};
use crate::shared::text::{Message, msg, printable};
use crate::shared::ui::context::Context;
use crate::shared::ui::matching::{Query, SearchTerms};
use crate::shared::ui::widgets::{self, Button, ListSearch, palette};
use crate::shared::ui::{icons, probe};

// All lengths are in points.
const WIDTH: f32 = 640.0;
const ROW_HEIGHT: f32 = 32.0;
const TALLEST_LIST: f32 = 420.0;
/// The height of the search field and of two rows of buttons, with the space around them.
const FIXED_HEIGHT: f32 = 132.0;
/// The most recent scripts that are listed before the others.
const MOST_RECENT: usize = 4;

pub struct ScriptMenu {
    search: ListSearch,
    /// The scripts that match the search, each with the title of its section.
    rows: Vec<(Message, ListedScript)>,
}

impl ScriptMenu {
    pub fn new(catalogue: &Catalogue, cx: &Context) -> Self {
        let mut menu = Self { search: ListSearch::default(), rows: Vec::new() };
        menu.find(catalogue, cx);
        menu
    }

    /// Without a search, the recent scripts come first. With one, the best matches do.
    pub fn find(&mut self, catalogue: &Catalogue, cx: &Context) {
        let query = Query::new(&self.search.query);
        let scripts = catalogue.scripts();
        let in_section = |listed: &ListedScript| (listed.script.source.title(), listed.clone());
        if query.is_empty() {
            let known = cx.settings.recent_scripts.iter().filter_map(|name| Script::parse(name));
            let recent = known.filter_map(|script| scripts.iter().find(|listed| listed.script == script));
            self.rows =
                recent.take(MOST_RECENT).map(|listed| (msg!("scripts-recent"), listed.clone())).collect();
            return self.rows.extend(scripts.iter().map(in_section));
        }
        let quality = |listed: &ListedScript| {
            let title = formatting::verbatim(listed.script.title());
            SearchTerms::new(&title, cx.language).with_keyword(&listed.summary).matches(&query)
        };
        let mut found: Vec<_> =
            scripts.iter().filter_map(|listed| Some((quality(listed)?, listed))).collect();
        found.sort_by_key(|(quality, _)| *quality);
        self.rows = found.into_iter().map(|(_, listed)| in_section(listed)).collect();
    }

    /// Returns `None` once the menu is dismissed, and `Some(None)` while it stays open.
    pub fn show(&mut self, ui: &Ui, catalogue: &Catalogue, cx: &Context) -> Option<Option<DialogAnswer>> {
        widgets::bare_dialog(ui, "scripts", WIDTH, |ui, height| {
            if ui.memory(|memory| memory.focused().is_none()) {
                self.search.keep_keyboard();
            }
            if self.search.show(ui, &msg!("scripts-search")) {
                self.find(catalogue, cx);
            }
            let height = (height - FIXED_HEIGHT).clamp(2.0 * ROW_HEIGHT, TALLEST_LIST);
            let list = egui::ScrollArea::vertical().id_salt(&self.search.query).auto_shrink(false);
            let list = list.max_height(height).min_scrolled_height(height);
            let chosen = list.show(ui, |ui| self.show_rows(ui, catalogue, cx)).inner;
            ui.separator();
            let clicked = ui.horizontal_wrapped(|ui| show_buttons(ui, cx)).inner;
            chosen.map(DialogAnswer::RunScript).or(clicked.map(DialogAnswer::Action))
        })
    }

    fn show_rows(&mut self, ui: &mut Ui, catalogue: &Catalogue, cx: &Context) -> Option<Script> {
        // Enter waits for the list, which may have a better match.
        if catalogue.is_reading() && catalogue.scripts().is_empty() {
            return None;
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let is_search = !self.search.query.trim().is_empty();
        if is_search && self.rows.is_empty() {
            show_remark(ui, &msg!("keys-no-match"));
        }
        let cursor = self.search.cursor(ui, self.rows.len());
        let mut chosen = cursor.chosen;
        let mut previous_section = None;
        for (position, (section, listed)) in self.rows.iter().enumerate() {
            if !is_search && previous_section.replace(section) != Some(section) {
                let own = Source::Own.title();
                if *section == Source::Example.title()
                    && !self.rows.iter().any(|(section, _)| *section == own)
                {
                    show_heading(ui, &own);
                    show_remark(ui, &msg!("scripts-none-own"));
                }
                show_heading(ui, section);
            }
            let response = show_row(ui, listed, is_search.then_some(section), cx);
            cursor.mark(ui, position, response.rect);
            chosen = chosen.or(response.clicked().then_some(position));
        }
        chosen.map(|position| self.rows[position].1.script.clone())
    }
}

fn show_heading(ui: &mut Ui, title: &Message) {
    widgets::row(ui, |ui| {
        ui.add_space(10.0);
        ui.label(RichText::new(widgets::translate(ui, title)).size(12.0).color(palette(ui).accent));
    });
}

fn show_remark(ui: &mut Ui, remark: &Message) {
    egui::Frame::new().inner_margin(vec2(10.0, 6.0)).show(ui, |ui| widgets::weak(ui, remark));
}

/// `section` is shown in the row when there are no headings.
fn show_row(ui: &mut Ui, listed: &ListedScript, section: Option<&Message>, cx: &Context) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::CLICK);
    if !ui.is_rect_visible(rect) {
        return response;
    }
    let palette = palette(ui);
    if ui.rect_contains_pointer(rect) {
        ui.painter().rect_filled(rect, 9, palette.raised);
    }
    let name = listed.script.name();
    probe::note(ui, &name, rect);
    let inner = UiBuilder::new().max_rect(rect.shrink2(vec2(10.0, 0.0)));
    let ui = &mut ui.new_child(inner.layout(Layout::right_to_left(Align::Center)));
    ui.spacing_mut().item_spacing.x = 10.0;
    if let Some(chord) = cx.keymap.chords_of(&name).first() {
        widgets::keycap(ui, &chord.name());
    }
    if let Some(section) = section {
        ui.label(RichText::new(widgets::translate(ui, section)).size(12.0).color(palette.weak));
    }
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        let title = RichText::new(listed.script.title()).color(palette.text);
        for text in [title, RichText::new(&listed.summary).size(12.0).color(palette.weak)] {
            ui.add(egui::Label::new(text).truncate().show_tooltip_when_elided(false));
        }
    });
    response
}

fn show_buttons(ui: &mut Ui, cx: &Context) -> Option<Action> {
    ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
    let mut clicked = None;
    for (icon, action) in [
        (icons::OPEN, Action::from(DialogKind::ScriptFile)),
        (icons::RESTART, ScriptAction::RunLast.into()),
        (icons::FOLDER, ScriptAction::ShowFolder.into()),
    ] {
        let is_possible = action != ScriptAction::RunLast.into() || !cx.settings.recent_scripts.is_empty();
        if Button::bound(icon, action.binding()).labelled(true).enabled(is_possible).clicked(ui) {
            clicked = Some(action);
        }
    }
    clicked
}

/// Says that the file at `path` is a script. The result is that of [`widgets::dialog`], and Enter does not run it.
pub fn offer(ui: &Ui, path: &Path, cx: &Context) -> Option<Option<DialogAnswer>> {
    let is_wanted = widgets::dialog(ui, &msg!("scripts-offer-title"), 460.0, |ui| {
        let script = Script::of_file(path.to_owned(), &cx.data_dir);
        widgets::label(ui, &msg!("scripts-offer", script = script.file_name()));
        ui.label(RichText::new(printable(&path.to_string_lossy())).size(12.0).color(palette(ui).weak));
        widgets::label(ui, &msg!("scripts-offer-help"));
        let decline = (Button::text(msg!("scripts-do-not-run")), None);
        widgets::answers(ui, vec![decline, (Button::text(msg!("scripts-run")), Some(script))])
    })?;
    match is_wanted {
        None => Some(None),
        Some(script) => Some(Some(DialogAnswer::RunScript(script?))),
    }
}
