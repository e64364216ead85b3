//! The window's fonts. Latin is built in, and Chinese comes from the system, which may have no such font.

use std::sync::Arc;

use egui_system_font_provider::SystemFontProvider;

use crate::shared::text::Language;

pub fn install(egui: &egui::Context) {
    // The icon font is removed because its heavy Chinese punctuation would take priority over the system font's.
    let mut fonts = egui::FontDefinitions::default();
    fonts.families.values_mut().for_each(|family| family.retain(|name| name != "emoji-icon-font"));
    egui.set_fonts(fonts);
    egui.add_font_provider(Arc::new(SystemFontProvider::new().with_locale(Some("zh-SG"))));
}

/// Whether the fonts have the glyphs for `language`. Call this only once a frame has begun.
pub fn can_show(egui: &egui::Context, language: Language) -> bool {
    egui.fonts_mut(|fonts| fonts.has_glyphs(&egui::FontId::default(), language.native_name()))
}
