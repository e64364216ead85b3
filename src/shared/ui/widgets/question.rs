//! Asking before something is lost.

use egui::Ui;

use super::{Button, dialog, dialog_buttons, label};
use crate::shared::text::Message;

/// A small dialog. `Some(true)` once it is confirmed, and `None` once it is dismissed.
pub fn question(ui: &Ui, title: &Message, text: &Message, confirm: Button) -> Option<bool> {
    dialog(ui, title, 380.0, |ui| {
        label(ui, text);
        dialog_buttons(ui, confirm, true)
    })
}
