//! Fonts. Latin is built in; Chinese comes from the system, which may have none.

use std::sync::Arc;

use egui_system_font_provider::SystemFontProvider;

use crate::shared::text::Language;

pub fn install(egui: &egui::Context) {
    // This font has its own heavy forms of Chinese punctuation, which would win over the system's.
    let mut fonts = egui::FontDefinitions::default();
    fonts.families.values_mut().for_each(|family| family.retain(|name| name != "emoji-icon-font"));
    egui.set_fonts(fonts);
    egui.add_font_provider(Arc::new(SystemFontProvider::new().with_locale(Some("zh-SG"))));
}

/// Only valid once a frame has begun.
pub fn can_show(egui: &egui::Context, language: Language) -> bool {
    egui.fonts_mut(|fonts| fonts.has_glyphs(&egui::FontId::default(), language.own_name()))
}
