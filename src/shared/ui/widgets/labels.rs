//! Plain, secondary and error text.

use egui::{Response, RichText, Ui};

use super::{clipped_text, palette, translate};
use crate::shared::text::Message;
use crate::shared::ui::probe;

pub fn label(ui: &mut Ui, message: &Message) -> Response {
    ui.label(translate(ui, message))
}

/// Draws secondary text.
pub fn weak(ui: &mut Ui, message: &Message) -> Response {
    ui.label(RichText::new(translate(ui, message)).color(palette(ui).weak))
}

/// Draws tooltip text that may be very long, such as a number with hundreds of digits.
pub fn long_text(ui: &mut Ui, text: String) {
    ui.label(clipped_text(ui, text, 13.0, palette(ui).text, 360.0, 12));
}

/// Draws an error message about invalid input, within the current layout.
pub fn problem(ui: &mut Ui, message: &Message) {
    let text = RichText::new(translate(ui, message)).color(palette(ui).danger);
    let response = ui.add(egui::Label::new(text).wrap());
    probe::note(ui, message.key(), response.rect);
}
