//! The question that is asked before a rule replaces a different one of the same name.

use egui::{Align, Key, Layout, RichText, Ui};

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
    ui.add_space(8.0);
    let is_entered =
        ui.memory(|memory| memory.focused().is_none()) && ui.input(|input| input.key_pressed(Key::Enter));
    let mut answer = is_entered.then_some(IfDifferent::Keep);
    widgets::row(ui, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if Button::text(msg!("rule-panel-this-world")).primary().min_size(88.0, 32.0).clicked(ui) {
                answer = Some(IfDifferent::Keep);
            }
            if Button::text(msg!("question-replace-yes")).danger().min_size(88.0, 32.0).clicked(ui) {
                answer = Some(IfDifferent::Replace);
            }
        });
    });
    answer
}
