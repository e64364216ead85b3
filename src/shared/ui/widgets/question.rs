//! A confirmation dialog, for actions that would lose something.

use egui::Ui;

use super::{Button, dialog, dialog_buttons, label};
use crate::shared::text::Message;

/// Returns `Some(true)` once the dialog is confirmed, `Some(false)` while it stays open, and `None` once it is
/// dismissed.
pub fn question(ui: &Ui, title: &Message, text: &Message, confirm: Button) -> Option<bool> {
    dialog(ui, title, 380.0, |ui| {
        label(ui, text);
        dialog_buttons(ui, confirm, true)
    })
}
