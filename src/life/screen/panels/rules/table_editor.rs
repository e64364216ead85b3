//! The page that edits a rule of births and survivals.

use egui::{Align, Layout, Ui};

use super::fields::RuleFields;
use super::letters;
use crate::life::world::{Family, Neighbourhood, RuleTable};
use crate::shared::text::msg;
use crate::shared::ui::icons;
use crate::shared::ui::widgets::{self, Button};

/// The numbers of states that the buttons for more and fewer states go through.
const STATES: [u16; 22] = [2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 16, 20, 24, 32, 40, 48, 64, 96, 128, 192, 256];

/// Returns the rule if it was changed. `shows_survival` says whether the table of Hensel letters is for survival,
/// rather than for birth.
pub fn show(
    ui: &mut Ui,
    rule: RuleTable,
    fields: &mut RuleFields,
    shows_survival: &mut bool,
) -> Option<RuleTable> {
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
        widgets::segmented(ui, shows_survival, &halves);
        changes.push(letters::show_table(ui, rule, *shows_survival));
    }
    widgets::section(ui, &msg!("life-rule-bounds"));
    changes.push(fields.show_bounds(ui, &rule));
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
            if let Some(states) = show_states(ui, rule.states(), rule.family() == Family::Ordinary) {
                changed = Some(rule.with_states(states));
            }
        });
    });
    changed
}

/// Shows the number of states in a row that runs from right to left. Returns the number that the user has chosen.
pub fn show_states(ui: &mut Ui, states: u16, can_change: bool) -> Option<u16> {
    let label = msg!("rules-states", count = states);
    if !can_change {
        widgets::weak(ui, &label);
        return None;
    }
    let mut stepper = |icon, label, states: Option<u16>| {
        let is_clicked = Button::icon(icon, label).raised().enabled(states.is_some()).clicked(ui);
        states.filter(|_| is_clicked)
    };
    let more =
        stepper(icons::PLUS, msg!("rules-more-states"), STATES.into_iter().find(|more| *more > states));
    let fewer =
        stepper(icons::MINUS, msg!("rules-fewer-states"), STATES.into_iter().rfind(|fewer| *fewer < states));
    ui.add_space(4.0);
    widgets::label(ui, &label).on_hover_text(widgets::translate(ui, &msg!("rules-states-help")));
    more.or(fewer)
}
