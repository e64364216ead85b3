//! The current theme and language, which are stored in the egui context.

use egui::{Id, Ui};

use crate::shared::text::{Language, Message};
use crate::shared::ui::theme::{Palette, Theme};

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
pub fn translate(ui: &Ui, message: &Message) -> String {
    message.text(language(ui))
}
