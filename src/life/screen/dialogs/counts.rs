//! The dialogs that ask for the size of a step, and for another number for the current generation.

use egui::Ui;

use super::forms::{confirm_value, read_number};
use crate::life::world::Count;
use crate::shared::text::{Message, msg};
use crate::shared::ui::widgets;

/// Returns the generations in a step, once they are confirmed.
pub fn show_step_size(ui: &mut Ui, text: &mut String) -> Option<Count> {
    widgets::text_field(ui, text, ui.available_width(), &msg!("build-step-field"), true);
    let size = read_number(text).filter(|size| !size.is_zero());
    confirm(ui, text, size.ok_or_else(|| msg!("build-step-unreadable")), msg!("build-step-help"))
}

/// Returns the new number of the current generation, once it is confirmed.
pub fn show_new_generation(ui: &mut Ui, text: &mut String) -> Option<Count> {
    widgets::text_field(ui, text, ui.available_width(), &msg!("life-generation-field"), true);
    let generation = read_number(text).ok_or_else(|| msg!("build-generation-unreadable"));
    confirm(ui, text, generation, msg!("build-set-generation-help"))
}

fn confirm(ui: &mut Ui, text: &str, parsed: Result<Count, Message>, help: Message) -> Option<Count> {
    let parsed = if text.trim().is_empty() { Err(help.clone()) } else { parsed };
    confirm_value(ui, parsed, &help, msg!("build-set"))
}
