//! The question that is asked before a rule replaces a different one of the same name.

use egui::{RichText, Ui};

use crate::life::rule_files::IfDifferent;
use crate::life::screen::formatting;
use crate::life::screen::tab::Arrival;
use crate::shared::text::{msg, printable};
use crate::shared::ui::widgets::{self, Button, palette, translate};

const MOST_PATHS_SHOWN: usize = 5;

/// Returns the answer, once there is one. Enter gives the one that loses nothing.
pub fn show(ui: &mut Ui, arrival: &Arrival) -> Option<IfDifferent> {
    let names = Vec::from_iter(arrival.conflicts.iter().map(|(source, _)| source.name().to_owned()));
    widgets::label(ui, &msg!("rule-panel-conflict", count = names.len(), rules = formatting::names(&names)));
    for (_, path) in arrival.conflicts.iter().take(MOST_PATHS_SHOWN) {
        let built_in = || translate(ui, &msg!("rule-panel-built-in"));
        let place = path.as_ref().map_or_else(built_in, |path| printable(&path.to_string_lossy()));
        ui.label(RichText::new(place).size(12.0).color(palette(ui).weak));
    }
    widgets::label(ui, &msg!("rule-panel-conflict-help"));
    let keep = (Button::text(msg!("rule-panel-this-world")), IfDifferent::Keep);
    widgets::answers(
        ui,
        vec![keep, (Button::text(msg!("question-replace-yes")).danger(), IfDifferent::Replace)],
    )
}
