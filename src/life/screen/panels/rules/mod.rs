//! The rule panel at the right of the window: the rule as text, its family, its ships and oscillators, the search for
//! interesting rules, and four pages. They have the presets, the rule files, the starred and tried rules, and either an
//! editor of the rule or the facts of its file.

mod fields;
mod file_list;
mod file_page;
mod file_text;
mod glance;
mod intervals;
mod kept;
mod letters;
mod mask_picture;
mod presets;
mod range_editor;
mod row;
mod soup_controls;
mod table_editor;

use egui::{Align, Layout, RichText, Ui};
use fields::RuleFields;
use file_list::FileList;
use glance::GlanceStrip;
use kept::KeptList;
pub use kept::toggle_star;
use presets::PresetList;
use range_editor::RangeEditor;

use crate::life::finds::{FindsClient, Request};
use crate::life::rule_search;
use crate::life::screen::actions::{Action, PanelAction, RuleAction};
use crate::life::screen::formatting;
use crate::life::screen::rule_lookup::Lookup;
use crate::life::screen::tab::{ChosenRule, Tab, births_and_survivals};
use crate::life::world::{Family, Rule, RuleTable};
use crate::shared::text::{Message, msg};
use crate::shared::ui::context::Context;
use crate::shared::ui::icons;
use crate::shared::ui::widgets::{self, Button};

/// The panel's width in points, which has room for the thirteen letters that Hensel notation has for the
/// arrangements of four neighbours.
const WIDTH: f32 = 344.0;
/// The least height of the panel, in points, at which a list and the editor of a table leave room for the rule's ships
/// and oscillators.
const LIST_HEIGHT_FOR_GLANCE: f32 = 460.0;
const EDITOR_HEIGHT_FOR_GLANCE: f32 = 600.0;

#[derive(Default)]
pub struct RulePanel {
    /// The state that lasts only while the panel is open.
    state: Option<PanelState>,
    presets: PresetList,
    files: FileList,
    kept: KeptList,
    /// The rule that the user has asked for by name. It is used even if the panel has closed by then.
    lookup: Option<Lookup>,
}

struct PanelState {
    page: RulePage,
    fields: RuleFields,
    glance: GlanceStrip,
    range_editor: RangeEditor,
    /// Whether the table of Hensel letters is for survival, rather than for birth.
    shows_survival: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum RulePage {
    Presets,
    Files,
    /// The rules that were starred or tried.
    Kept,
    /// The editor, or under a rule file the page about that.
    Current,
}

/// What the user has asked for in the panel. With `starts_soup`, a new soup replaces the cells.
enum Choice {
    Rule { chosen: ChosenRule, starts_soup: bool },
    Name { text: String, starts_soup: bool },
    Family(Family),
}

impl Choice {
    fn of_table(table: RuleTable) -> Self {
        Self::Rule { chosen: ChosenRule { rule: table.into(), path: None }, starts_soup: false }
    }

    /// A notation needs no disk, so it takes effect before any keys that follow.
    fn typed(text: String) -> Self {
        match text.parse() {
            Ok(table) if RuleTable::is_spelled_out(text.trim()) => Self::of_table(table),
            _ => Self::Name { text, starts_soup: false },
        }
    }
}

impl RulePanel {
    pub fn is_open(&self) -> bool {
        self.state.is_some()
    }

    pub fn is_looking_up(&self) -> bool {
        self.lookup.is_some()
    }

    /// Opens the panel on the presets if `rule` is one of their tables, and otherwise on the page of the rule itself.
    pub fn open(&mut self, rule: &Rule, finds: &mut FindsClient) {
        let is_preset = rule.table().is_some()
            && rule_search::presets().iter().any(|preset| preset.rule_in_place_of(rule) == *rule);
        let page = if is_preset { RulePage::Presets } else { RulePage::Current };
        self.state = Some(PanelState {
            page,
            fields: RuleFields::new(rule),
            glance: GlanceStrip::default(),
            range_editor: RangeEditor::default(),
            shows_survival: false,
        });
        self.files.forget_listing();
        finds.send(Request::ReadRules);
    }

    /// Turns to the starred and tried rules, if the panel is open.
    pub fn show_kept_rules(&mut self, finds: &mut FindsClient) {
        if let Some(state) = &mut self.state {
            state.page = RulePage::Kept;
            self.kept.forget_order();
            finds.send(Request::ReadRules);
        }
    }

    /// Gives the rule's text the keyboard.
    pub fn take_keyboard(&mut self) {
        if let Some(state) = &mut self.state {
            state.fields.select_text();
        }
    }

    /// Returns whether the panel was open.
    pub fn close(&mut self) -> bool {
        self.state.take().is_some()
    }

    /// Shows the panel if it is open. Returns whether the user started a soup.
    pub fn show(&mut self, ui: &mut Ui, tab: &mut Tab, finds: &mut FindsClient, cx: &Context) -> bool {
        // Of the rules that a slider passes through, only the last counts as tried.
        if !ui.input(|input| input.pointer.any_down()) {
            kept::note_tried(tab, finds);
        }
        let looked_up =
            self.lookup.as_ref().and_then(|lookup| Some((lookup.job.finished()?, lookup.starts_soup)));
        let outcome = match (self.show_controls(ui, tab, finds, cx), looked_up) {
            (Some(choice), _) => self.carry_out(choice, tab, cx),
            (None, Some((found, starts_soup))) => {
                self.lookup = None;
                found.and_then(|chosen| self.carry_out(Choice::Rule { chosen, starts_soup }, tab, cx))
            }
            (None, None) => return false,
        };
        match (&mut self.state, outcome.clone().err()) {
            (Some(state), problem) => state.fields.set_problem(problem),
            (None, Some(problem)) => cx.notices.error(problem),
            (None, None) => {}
        }
        cx.waker.wake();
        outcome == Ok(true)
    }

    /// Returns whether a soup was started.
    fn carry_out(&mut self, choice: Choice, tab: &mut Tab, cx: &Context) -> Result<bool, Message> {
        self.lookup = None;
        match choice {
            Choice::Rule { chosen, starts_soup } => {
                return tab.use_rule(&chosen, starts_soup, cx).map(|()| starts_soup);
            }
            Choice::Name { text, starts_soup } => {
                self.lookup = Some(Lookup::start(text, starts_soup, tab, cx))
            }
            Choice::Family(family) => tab.rule_changer.set_family(family, &mut tab.document, cx)?,
        }
        Ok(false)
    }

    fn show_controls(
        &mut self,
        ui: &mut Ui,
        tab: &mut Tab,
        finds: &FindsClient,
        cx: &Context,
    ) -> Option<Choice> {
        let Self { state: Some(state), presets, files, kept, .. } = self else { return None };
        let rule = tab.rule_changer.latest_rule(tab.status());
        let has_table = births_and_survivals(&rule).is_ok();
        state.fields.follow(&rule);
        let panel = egui::Panel::right("rules").exact_size(WIDTH).resizable(false);
        let shown = panel.frame(widgets::bar(ui).inner_margin(10)).show(ui, |ui| {
            ui.spacing_mut().item_spacing = egui::vec2(4.0, 6.0);
            let height = ui.available_height();
            show_heading(ui, &rule, state.page, finds, tab);
            let typed = state.fields.show_text(ui).map(Choice::typed);
            let family = show_families(ui, &rule, has_table).map(Choice::Family);
            ui.separator();
            let current = if rule.file().is_some() { msg!("rule-panel-about") } else { msg!("rules-edit") };
            let pages = [
                (RulePage::Presets, msg!("rules-presets")),
                (RulePage::Files, msg!("rule-panel-files")),
                (RulePage::Current, current),
            ];
            if widgets::segmented(ui, &mut state.page, &pages) {
                files.forget_listing();
                files.take_keyboard();
            }
            // The long lists need the room.
            let has_soup_controls = matches!(state.page, RulePage::Presets | RulePage::Current);
            if has_soup_controls {
                soup_controls::show(ui, has_table || rule.range_rule().is_some(), tab);
            }
            let has_glance = match state.page {
                RulePage::Presets | RulePage::Kept => height >= LIST_HEIGHT_FOR_GLANCE,
                RulePage::Current => has_table && height >= EDITOR_HEIGHT_FOR_GLANCE,
                RulePage::Files => false,
            };
            if has_glance {
                state.glance.show(ui, &rule, tab, cx);
            }
            if has_soup_controls || has_glance {
                ui.separator();
            }
            let scroll = egui::ScrollArea::vertical().id_salt(state.page as u8).auto_shrink(false);
            let on_page = match state.page {
                RulePage::Presets => scroll.show(ui, |ui| show_presets(ui, presets, &rule, tab, cx)).inner,
                RulePage::Files => files
                    .show(ui, &rule, tab, cx)
                    .map(|(text, starts_soup)| Choice::Name { text, starts_soup }),
                RulePage::Kept => kept
                    .show(ui, finds.rules(), &rule, cx)
                    .map(|(text, starts_soup)| Choice::Name { text, starts_soup }),
                RulePage::Current => scroll.show(ui, |ui| show_current(ui, state, &rule, tab, cx)).inner,
            };
            typed.or(family).or(on_page)
        });
        shown.inner
    }
}

fn show_presets(
    ui: &mut Ui,
    presets: &mut PresetList,
    rule: &Rule,
    tab: &mut Tab,
    cx: &Context,
) -> Option<Choice> {
    let (preset, starts_soup) = presets.show(ui, rule, cx)?;
    if starts_soup {
        *tab.editor.density_mut() = preset.density;
    }
    Some(Choice::Rule { chosen: ChosenRule { rule: preset.rule_in_place_of(rule), path: None }, starts_soup })
}

fn show_current(
    ui: &mut Ui,
    state: &mut PanelState,
    rule: &Rule,
    tab: &mut Tab,
    cx: &Context,
) -> Option<Choice> {
    if let Rule::File(file) = rule {
        return file_page::show(ui, rule, file, tab, cx)
            .map(|chosen| Choice::Rule { chosen, starts_soup: false });
    }
    if let Err(problem) = state.range_editor.show(ui, rule, tab, cx) {
        state.fields.set_problem(Some(problem));
    }
    let table = state.range_editor.shown_rule(rule).table()?;
    table_editor::show(ui, table, &mut state.fields, &mut state.shows_survival).map(Choice::of_table)
}

fn show_heading(ui: &mut Ui, rule: &Rule, page: RulePage, finds: &FindsClient, tab: &mut Tab) {
    widgets::row(ui, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if Button::icon(icons::CLOSE, msg!("window-close")).clicked(ui) {
                tab.queue([PanelAction::ToggleRules.into()]);
            }
            let action = Action::from(PanelAction::ShowKeptRules);
            if Button::bound(icons::CLOCK, action.binding()).selected(page == RulePage::Kept).clicked(ui) {
                tab.queue([action]);
            }
            kept::show_star(ui, rule, finds, tab);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let name =
                    rule.file().map(|file| formatting::verbatim(file.name())).or(formatting::rule_name(rule));
                let title = widgets::translate(ui, &name.unwrap_or(msg!("rules-unnamed")));
                ui.add(egui::Label::new(RichText::new(title).size(17.0)).truncate());
            });
        });
    });
}

/// Shows a button for each family. Returns the one that was clicked, unless `rule` is in that family already.
/// They are disabled unless the rule `has_table` of births and survivals.
fn show_families(ui: &mut Ui, rule: &Rule, has_table: bool) -> Option<Family> {
    // The button for an ordinary rule gives two states and a notation, so none is selected under Generations or a file.
    let current = rule.table().filter(|table| !table.has_dying_states()).map(|table| table.family());
    let mut chosen = None;
    widgets::row(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for (family, label, help) in [
            (Family::Ordinary, msg!("rules-ordinary"), msg!("rules-ordinary-help")),
            (Family::History, msg!("rules-history"), msg!("rules-history-help")),
            (Family::Super, msg!("rules-super"), msg!("rules-super-help")),
            (Family::Investigator, msg!("rules-investigator"), msg!("rules-investigator-help")),
        ] {
            let keys = Action::from(RuleAction::SetFamily(family)).binding().chords;
            let response =
                Button::text(label).flat().enabled(has_table).selected(Some(family) == current).show(ui);
            if widgets::tooltip(response, &help, keys).clicked() && Some(family) != current {
                chosen = Some(family);
            }
        }
    });
    chosen
}
