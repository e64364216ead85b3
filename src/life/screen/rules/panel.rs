//! The layout of the rule panel.

use egui::{Align, Layout, RichText, Ui};

use super::presets::RuleChoice;
use super::{RulePage, RulePanel, SYMMETRIES, letters};
use crate::life::rule_search::Quest;
use crate::life::screen::LifeScreen;
use crate::life::screen::actions::{Action, RuleAction};
use crate::life::world::{Neighbourhood, Rule};
use crate::shared::text::msg;
use crate::shared::ui::context::Context;
use crate::shared::ui::icons::{self, Icon};
use crate::shared::ui::widgets::{self, Button};

/// In points: room for the thirteen letters of four neighbours.
const WIDTH: f32 = 344.0;
/// Those that the buttons for more and fewer go through.
const STATES: [u16; 22] = [2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 16, 20, 24, 32, 40, 48, 64, 96, 128, 192, 256];

pub fn show(ui: &mut Ui, screen: &mut LifeScreen, cx: &Context) {
    // The library and the census have the same place.
    let is_displaced = screen.panels.library.is_some() || screen.explorer.tab.is_some();
    let Some(mut panel) = screen.hunt.panel.take().filter(|_| !is_displaced) else { return };
    let (rule, mut choice) = (screen.latest_rule(), None);
    panel.fields.follow(rule);
    let side = egui::Panel::right("rules").exact_size(WIDTH).resizable(false);
    side.frame(widgets::bar(ui).inner_margin(10)).show(ui, |ui| {
        ui.spacing_mut().item_spacing = egui::vec2(4.0, 6.0);
        heading(ui, rule, screen);
        choice = panel.fields.show_text(ui).map(RuleChoice::Rule);
        search_controls(ui, screen);
        ui.separator();
        widgets::segmented(
            ui,
            &mut panel.tab,
            &[(RulePage::Presets, msg!("rules-presets")), (RulePage::Edit, msg!("rules-edit"))],
        );
        let scroll = egui::ScrollArea::vertical().id_salt(panel.tab as u8).auto_shrink(false);
        let chosen = scroll.show(ui, |ui| match panel.tab {
            RulePage::Presets => screen.hunt.presets.show(ui, rule, cx),
            RulePage::Edit => editor(ui, rule, &mut panel).map(RuleChoice::Rule),
        });
        choice = choice.or(chosen.inner);
    });
    match choice {
        Some(RuleChoice::Rule(rule)) => panel.fields.problem = screen.set_rule(rule, cx).err(),
        Some(RuleChoice::WithSoup(preset)) => {
            screen.editor.density = preset.density;
            screen.reseed(preset.rule, cx);
        }
        None => {}
    }
    screen.hunt.panel = Some(panel);
}

fn heading(ui: &mut Ui, rule: Rule, screen: &mut LifeScreen) {
    widgets::row(ui, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if Button::icon(icons::CLOSE, msg!("window-close")).clicked(ui) {
                screen.actions.push(RuleAction::TogglePanel.into());
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let title =
                    rule.name().map_or_else(|| widgets::word(ui, &msg!("rules-unnamed")), str::to_owned);
                ui.add(egui::Label::new(RichText::new(title).size(17.0)).truncate());
            });
        });
    });
}

fn search_controls(ui: &mut Ui, screen: &mut LifeScreen) {
    let is_idle = !screen.hunt.is_searching();
    let mut button = |ui: &mut Ui, icon: Icon, action: Action, width: f32| {
        let button = Button::bound(icon, action.binding()).labelled(true).raised().enabled(is_idle);
        if button.min_size(width, 32.0).clicked(ui) {
            screen.actions.push(action);
        }
    };
    let half = (ui.available_width() - 4.0) / 2.0;
    widgets::row(ui, |ui| {
        button(ui, icons::DICE, Quest::AnyRule.into(), half);
        button(ui, icons::MUTATE, Quest::Mutation.into(), half);
    });
    let mut symmetry = None;
    widgets::row(ui, |ui| {
        button(ui, icons::SOUP, RuleAction::Reseed.into(), half);
        let keys = Action::from(RuleAction::NextSymmetry).binding().chords;
        let icons = [icons::SOUP, icons::FLIP_ACROSS, icons::PINWHEEL, icons::SNOWFLAKE];
        let labels =
            [msg!("rules-plain"), msg!("rules-mirror"), msg!("rules-turns"), msg!("rules-kaleidoscope")];
        for ((choice, icon), label) in SYMMETRIES.into_iter().zip(icons).zip(labels) {
            let button = Button::icon(icon, label).keys(keys).selected(choice == screen.hunt.symmetry);
            if button.min_size(half / 4.0 - 3.0, 32.0).clicked(ui) {
                symmetry = Some(choice);
            }
        }
    });
    if let Some(symmetry) = symmetry {
        screen.hunt.symmetry = symmetry;
        screen.actions.push(RuleAction::Reseed.into());
    }
    ui.horizontal(|ui| {
        let percent = (screen.editor.density * 100.0).round() as u32;
        ui.allocate_ui_with_layout(egui::vec2(half, 20.0), Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_width(half);
            widgets::weak(ui, &msg!("rules-density", percent = percent));
        });
        let slider = widgets::slider(ui, &mut screen.editor.density, half, &msg!("rules-density-slider"));
        if slider.drag_stopped() || slider.clicked() {
            screen.actions.push(RuleAction::Reseed.into());
        }
    });
}

fn editor(ui: &mut Ui, rule: Rule, panel: &mut RulePanel) -> Option<Rule> {
    let mut changes = vec![kind(ui, rule)];
    for (alive, label) in [(false, msg!("life-born-with")), (true, msg!("life-survives-with"))] {
        widgets::section(ui, &label);
        changes.push(letters::counts(ui, rule, alive, &label));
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
        widgets::segmented(ui, &mut panel.shows_survival, &halves);
        changes.push(letters::table(ui, rule, panel.shows_survival));
    }
    widgets::section(ui, &msg!("life-rule-bounds"));
    changes.push(panel.fields.show_bounds(ui));
    changes.into_iter().flatten().next()
}

/// The neighbourhood and the states.
fn kind(ui: &mut Ui, rule: Rule) -> Option<Rule> {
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
                let keeps = |alive, count| {
                    rule.neighbourhood().classes_with(count).any(|class| rule.lives(alive, class))
                };
                changed = Some(
                    Rule::from_classes(choice, |alive, class| keeps(alive, class.count))
                        .with_states(rule.states()),
                );
            }
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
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
                .on_hover_text(widgets::word(ui, &msg!("rules-states-help")));
        });
    });
    changed
}
