//! The rule panel at the right of the window: the rule as text, its family, the search for interesting rules,
//! the presets, and an editor of the rule's conditions.

mod fields;
mod letters;
mod presets;

use egui::{Align, Layout, RichText, Ui};
use fields::RuleFields;
use presets::{PresetList, RuleChoice};

use crate::life::rule_search::{self, SearchMode};
use crate::life::screen::actions::{Action, PanelAction, RuleAction};
use crate::life::screen::formatting;
use crate::life::screen::tab::{SYMMETRIES, Tab};
use crate::life::world::{Family, Neighbourhood, Rule, RuleTable};
use crate::shared::text::msg;
use crate::shared::ui::context::Context;
use crate::shared::ui::icons::{self, Icon};
use crate::shared::ui::widgets::{self, Button};

/// The panel's width in points, which has room for the thirteen letters that Hensel notation has for the
/// arrangements of four neighbours.
const WIDTH: f32 = 344.0;
/// The numbers of states that the buttons for more and fewer states go through.
const STATES: [u16; 22] = [2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 16, 20, 24, 32, 40, 48, 64, 96, 128, 192, 256];

#[derive(Default)]
pub struct RulePanel {
    /// The state that lasts only while the panel is open.
    state: Option<PanelState>,
    presets: PresetList,
}

struct PanelState {
    page: RulePage,
    fields: RuleFields,
    /// Whether the table of Hensel letters is for survival, rather than for birth.
    shows_survival: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum RulePage {
    Presets,
    Edit,
}

impl RulePanel {
    pub fn is_open(&self) -> bool {
        self.state.is_some()
    }

    /// Opens the panel on the presets if `rule` is one of them, and otherwise on the editor.
    pub fn open(&mut self, rule: &Rule) {
        let is_preset = rule_search::presets().iter().any(|preset| preset.rule_in_place_of(rule) == *rule);
        let page = if is_preset { RulePage::Presets } else { RulePage::Edit };
        self.state = Some(PanelState {
            page,
            fields: RuleFields::new(rule.table().unwrap_or_default()),
            shows_survival: false,
        });
    }

    /// Returns whether the panel was open.
    pub fn close(&mut self) -> bool {
        self.state.take().is_some()
    }

    /// Shows the panel if it is open. Returns whether the user started a preset's soup.
    pub fn show(&mut self, ui: &mut Ui, tab: &mut Tab, cx: &Context) -> bool {
        let Some(state) = &mut self.state else { return false };
        let rule = tab.rule_changer.latest_rule(tab.status());
        let mut choice = None;
        let choose_table = |table| RuleChoice::Rule(Rule::Table(table));
        state.fields.follow(rule.table().unwrap_or_default());
        let panel = egui::Panel::right("rules").exact_size(WIDTH).resizable(false);
        panel.frame(widgets::bar(ui).inner_margin(10)).show(ui, |ui| {
            ui.spacing_mut().item_spacing = egui::vec2(4.0, 6.0);
            show_heading(ui, &rule, tab);
            choice = state.fields.show_text(ui).map(choose_table);
            if let Some(family) = show_families(ui, &rule) {
                state.fields.problem = tab.rule_changer.set_family(family, &mut tab.document, cx).err();
            }
            show_search_controls(ui, tab);
            ui.separator();
            let pages = [(RulePage::Presets, msg!("rules-presets")), (RulePage::Edit, msg!("rules-edit"))];
            widgets::segmented(ui, &mut state.page, &pages);
            let scroll = egui::ScrollArea::vertical().id_salt(state.page as u8).auto_shrink(false);
            let chosen = scroll.show(ui, |ui| match state.page {
                RulePage::Presets => self.presets.show(ui, &rule, cx),
                RulePage::Edit => show_editor(ui, rule.table().unwrap_or_default(), state).map(choose_table),
            });
            choice = choice.take().or(chosen.inner);
        });
        match choice {
            Some(RuleChoice::Rule(rule)) => {
                state.fields.problem = tab.rule_changer.set_rule(&rule, &mut tab.document, cx).err();
                false
            }
            Some(RuleChoice::WithSoup(preset)) => {
                *tab.editor.density_mut() = preset.density;
                tab.reseed(&preset.rule_in_place_of(&rule), cx);
                true
            }
            None => false,
        }
    }
}

fn show_heading(ui: &mut Ui, rule: &Rule, tab: &mut Tab) {
    widgets::row(ui, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if Button::icon(icons::CLOSE, msg!("window-close")).clicked(ui) {
                tab.queue([PanelAction::ToggleRules.into()]);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let title =
                    widgets::translate(ui, &formatting::rule_name(rule).unwrap_or(msg!("rules-unnamed")));
                ui.add(egui::Label::new(RichText::new(title).size(17.0)).truncate());
            });
        });
    });
}

/// Shows a button for each family. Returns the one that was clicked, unless `rule` is in that family already.
fn show_families(ui: &mut Ui, rule: &Rule) -> Option<Family> {
    // The button for an ordinary rule gives two states, so under Generations none is selected.
    let current = (!rule.has_dying_states()).then_some(rule.family());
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
            let response = Button::text(label).flat().selected(Some(family) == current).show(ui);
            if widgets::tooltip(response, &help, keys).clicked() && Some(family) != current {
                chosen = Some(family);
            }
        }
    });
    chosen
}

fn show_search_controls(ui: &mut Ui, tab: &mut Tab) {
    let is_idle = !tab.rule_changer.is_searching();
    let current_symmetry = tab.rule_changer.symmetry();
    let mut button = |ui: &mut Ui, icon: Icon, action: Action, width: f32| {
        let button = Button::bound(icon, action.binding()).labelled(true).raised().enabled(is_idle);
        if button.min_size(width, 32.0).clicked(ui) {
            tab.queue([action]);
        }
    };
    let half_width = (ui.available_width() - 4.0) / 2.0;
    widgets::row(ui, |ui| {
        button(ui, icons::DICE, RuleAction::Search(SearchMode::AnyRule).into(), half_width);
        button(ui, icons::MUTATE, RuleAction::Search(SearchMode::Mutation).into(), half_width);
    });
    let mut symmetry = None;
    widgets::row(ui, |ui| {
        button(ui, icons::SOUP, RuleAction::Reseed.into(), half_width);
        let keys = Action::from(RuleAction::NextSymmetry).binding().chords;
        let icons = [icons::SOUP, icons::FLIP_ACROSS, icons::PINWHEEL, icons::SNOWFLAKE];
        let labels =
            [msg!("rules-plain"), msg!("rules-mirror"), msg!("rules-turns"), msg!("rules-kaleidoscope")];
        for ((choice, icon), label) in SYMMETRIES.into_iter().zip(icons).zip(labels) {
            let button = Button::icon(icon, label).keys(keys).selected(choice == current_symmetry);
            if button.min_size(half_width / 4.0 - 3.0, 32.0).clicked(ui) {
                symmetry = Some(choice);
            }
        }
    });
    if let Some(symmetry) = symmetry {
        tab.rule_changer.set_symmetry(symmetry);
        tab.queue([RuleAction::Reseed.into()]);
    }
    ui.horizontal(|ui| {
        let percent = (tab.editor.density() * 100.0).round() as u32;
        ui.allocate_ui_with_layout(
            egui::vec2(half_width, 20.0),
            Layout::left_to_right(Align::Center),
            |ui| {
                ui.set_min_width(half_width);
                widgets::weak(ui, &msg!("rules-density", percent = percent));
            },
        );
        let slider = widgets::slider(ui, tab.editor.density_mut(), half_width, &msg!("rules-density-slider"));
        if slider.drag_stopped() || slider.clicked() {
            tab.queue([RuleAction::Reseed.into()]);
        }
    });
}

/// Shows the editor's page. Returns the rule if it was changed.
fn show_editor(ui: &mut Ui, rule: RuleTable, state: &mut PanelState) -> Option<RuleTable> {
    let mut changes = vec![show_neighbourhood_and_states(ui, rule)];
    for (survival, label) in [(false, msg!("life-born-with")), (true, msg!("life-survives-with"))] {
        widgets::section(ui, &label);
        changes.push(letters::show_counts(ui, rule, survival, &label));
    }
    if rule.fills_empty_space() {
        widgets::weak(ui, &msg!("life-rule-b0-literal"));
    } else if rule.has_b0() {
        widgets::weak(ui, &msg!("life-rule-b0"));
    }
    if !rule.is_isotropic() {
        widgets::weak(ui, &msg!("rules-map"));
    } else if rule.neighbourhood() != Neighbourhood::VonNeumann {
        ui.add_space(2.0);
        let halves = [(false, msg!("rules-birth-letters")), (true, msg!("rules-survival-letters"))];
        widgets::segmented(ui, &mut state.shows_survival, &halves);
        changes.push(letters::show_table(ui, rule, state.shows_survival));
    }
    widgets::section(ui, &msg!("life-rule-bounds"));
    changes.push(state.fields.show_bounds(ui));
    changes.into_iter().flatten().next()
}

/// Shows the choice of the neighbourhood and the number of states. Returns the rule if it was changed.
fn show_neighbourhood_and_states(ui: &mut Ui, rule: RuleTable) -> Option<RuleTable> {
    let mut changed = None;
    widgets::row(ui, |ui| {
        let choices = [
            (Neighbourhood::Moore, icons::MOORE, msg!("rules-moore")),
            (Neighbourhood::Hexagonal, icons::HEXAGON, msg!("rules-hexagonal")),
            (Neighbourhood::VonNeumann, icons::VON_NEUMANN, msg!("rules-von-neumann")),
        ];
        for (choice, icon, label) in choices {
            let is_on = choice == rule.neighbourhood();
            if Button::icon(icon, label).selected(is_on).min_size(36.0, 32.0).clicked(ui) && !is_on {
                // The new rule has every neighbour count of which the old rule has at least one letter.
                let has_count = |survival, count| {
                    rule.neighbourhood().classes_with(count).any(|class| rule.lives(survival, class))
                };
                changed = Some(
                    RuleTable::from_classes(choice, |survival, class| has_count(survival, class.count))
                        .with_states_of(&rule),
                );
            }
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            // The other families have a fixed number of states.
            if rule.family() != Family::Ordinary {
                widgets::weak(ui, &msg!("rules-states", count = rule.states()));
                return;
            }
            let mut stepper = |ui: &mut Ui, icon, label, states: Option<u16>| {
                if Button::icon(icon, label).raised().enabled(states.is_some()).clicked(ui) {
                    changed = states.map(|states| rule.with_states(states));
                }
            };
            stepper(
                ui,
                icons::PLUS,
                msg!("rules-more-states"),
                STATES.into_iter().find(|states| *states > rule.states()),
            );
            stepper(
                ui,
                icons::MINUS,
                msg!("rules-fewer-states"),
                STATES.into_iter().rfind(|states| *states < rule.states()),
            );
            ui.add_space(4.0);
            widgets::label(ui, &msg!("rules-states", count = rule.states()))
                .on_hover_text(widgets::translate(ui, &msg!("rules-states-help")));
        });
    });
    changed
}
