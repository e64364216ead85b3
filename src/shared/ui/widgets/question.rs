//! A confirmation dialog, for actions that would lose something.

use egui::{Align, Layout, Ui, vec2};

use super::containers::is_entered;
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

/// Draws the last row of a dialog with a button for each answer, and returns the one that was given. The first is the
/// primary button, which Enter also presses, so it should be the one that loses nothing.
pub fn answers<T>(ui: &mut Ui, answers: Vec<(Button, T)>) -> Option<T> {
    ui.add_space(8.0);
    let is_entered = is_entered(ui);
    let layout = Layout::right_to_left(Align::Min).with_main_wrap(true);
    let mut given = None;
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 32.0), layout, |ui| {
        for (index, (button, answer)) in answers.into_iter().enumerate() {
            let button = if index == 0 { button.primary() } else { button };
            if button.min_size(88.0, 32.0).clicked(ui) || index == 0 && is_entered {
                given = Some(answer);
            }
        }
    });
    given
}
