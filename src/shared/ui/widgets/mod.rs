//! The controls and containers that all screens share. They find the language and the colours in the
//! egui context, so that callers pass only a `Ui`.

mod button;
mod choice;
mod clipped_text;
mod containers;
mod inputs;
mod question;

pub use button::{Button, keycap, menu_item, tooltip};
pub use choice::choice;
pub use clipped_text::clipped_text;
pub use containers::{bar, card, dialog, dialog_buttons, divider, floating, menu, row, section};
use egui::{Id, Response, RichText, Ui};
pub use inputs::{choices, focus_field, segmented, slider, slider_rail, switch, text_field};
pub use question::question;

use super::theme::{Palette, Theme};
use crate::shared::text::{Language, Message};

/// Sets the theme and the language for all later widgets.
pub fn set_theme_and_language(egui: &egui::Context, theme: Theme, language: Language) {
    if egui.data(|data| data.get_temp(Id::NULL)) != Some(theme) {
        egui.set_theme(if theme.palette().dark { egui::Theme::Dark } else { egui::Theme::Light });
        egui.set_global_style(theme.style());
    }
    egui.data_mut(|data| {
        data.insert_temp(Id::NULL, theme);
        data.insert_temp(Id::NULL, language);
    });
}

pub fn palette(ui: &Ui) -> &'static Palette {
    ui.ctx().data(|data| data.get_temp(Id::NULL)).unwrap_or(Theme::Midnight).palette()
}

pub fn language(ui: &Ui) -> Language {
    ui.ctx().data(|data| data.get_temp(Id::NULL)).unwrap_or_default()
}

/// Returns the text of `message` in the current language.
pub fn word(ui: &Ui, message: &Message) -> String {
    message.text(language(ui))
}

pub fn label(ui: &mut Ui, message: &Message) -> Response {
    ui.label(word(ui, message))
}

/// Draws secondary text.
pub fn weak(ui: &mut Ui, message: &Message) -> Response {
    ui.label(RichText::new(word(ui, message)).color(palette(ui).weak))
}

/// Draws tooltip text that may be very long, such as a number with hundreds of digits.
pub fn long_text(ui: &mut Ui, text: String) {
    ui.label(clipped_text(ui, text, 13.0, palette(ui).text, 360.0, 12));
}

/// Draws an error message about invalid input, within the current layout.
pub fn problem(ui: &mut Ui, message: &Message) {
    let text = RichText::new(word(ui, message)).color(palette(ui).danger);
    let response = ui.add(egui::Label::new(text).wrap());
    super::probe::note(ui, message.key(), response.rect);
}
