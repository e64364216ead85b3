//! The style of controls in each theme.

use egui::{Color32, CornerRadius, FontId, Margin, Shadow, Stroke, TextStyle, vec2};

pub use crate::shared::themes::{Palette, Theme, rgb};

impl Theme {
    pub fn style(self) -> egui::Style {
        let mut style = egui::Style { visuals: self.palette().visuals(), ..Default::default() };
        style.text_styles = [
            (TextStyle::Small, FontId::proportional(12.0)),
            (TextStyle::Body, FontId::proportional(14.0)),
            (TextStyle::Button, FontId::proportional(14.0)),
            (TextStyle::Heading, FontId::proportional(20.0)),
            (TextStyle::Monospace, FontId::monospace(13.0)),
        ]
        .into();
        style.spacing.item_spacing = vec2(8.0, 8.0);
        style.spacing.button_padding = vec2(10.0, 5.0);
        style.spacing.interact_size = vec2(40.0, 26.0);
        style.spacing.menu_margin = Margin::same(8);
        style.spacing.slider_rail_height = 4.0;
        style.spacing.icon_width = 16.0;
        style.spacing.tooltip_width = 340.0;
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.35;
        style
    }
}

impl Palette {
    /// Returns a version of the accent colour that is faint enough to lie behind text.
    pub fn tint(&self) -> Color32 {
        self.panel.lerp_to_gamma(self.accent, 0.18)
    }

    pub fn hovered(&self) -> Color32 {
        self.raised.lerp_to_gamma(self.text, 0.08)
    }

    pub fn shadow(&self) -> Shadow {
        let color = Color32::from_black_alpha(if self.dark { 90 } else { 28 });
        Shadow { offset: [0, 4], blur: 14, spread: 0, color }
    }

    fn visuals(&self) -> egui::Visuals {
        let mut visuals = if self.dark { egui::Visuals::dark() } else { egui::Visuals::light() };
        let widgets = &mut visuals.widgets;
        for (state, fill) in [
            (&mut widgets.noninteractive, self.panel),
            (&mut widgets.inactive, self.raised),
            (&mut widgets.hovered, self.hovered()),
            (&mut widgets.active, self.tint()),
            (&mut widgets.open, self.hovered()),
        ] {
            state.weak_bg_fill = fill;
            state.bg_fill = fill.lerp_to_gamma(self.text, 0.06);
            state.bg_stroke = Stroke::NONE;
            state.fg_stroke = Stroke::new(1.5, self.text);
            state.corner_radius = CornerRadius::same(6);
            state.expansion = 0.0;
        }
        widgets.noninteractive.bg_stroke = Stroke::new(1.0, self.line);
        visuals.selection.bg_fill = self.panel.lerp_to_gamma(self.accent, 0.3);
        visuals.selection.stroke = Stroke::new(1.0, self.accent);
        visuals.weak_text_color = Some(self.weak);
        visuals.hyperlink_color = self.accent;
        visuals.warn_fg_color = self.warning;
        visuals.error_fg_color = self.danger;
        visuals.faint_bg_color = self.raised;
        visuals.extreme_bg_color = self.world;
        visuals.text_edit_bg_color = Some(self.raised);
        visuals.panel_fill = self.panel;
        visuals.window_fill = self.panel;
        visuals.window_stroke = Stroke::new(1.0, self.line);
        visuals.window_corner_radius = CornerRadius::same(14);
        visuals.menu_corner_radius = CornerRadius::same(10);
        visuals.window_shadow = self.shadow();
        visuals.popup_shadow = self.shadow();
        visuals.slider_trailing_fill = true;
        visuals.handle_shape = egui::style::HandleShape::Circle;
        // A blinking caret would keep an idle window drawing.
        visuals.text_cursor.blink = false;
        visuals.text_cursor.stroke.color = self.accent;
        visuals
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns the contrast ratio as WCAG 2 defines it.
    fn contrast(first: Color32, second: Color32) -> f32 {
        let [first, second] = [first, second]
            .map(egui::Rgba::from)
            .map(|colour| 0.2126 * colour.r() + 0.7152 * colour.g() + 0.0722 * colour.b() + 0.05);
        first.max(second) / first.min(second)
    }

    #[test]
    fn text_and_cells_stand_out_in_every_theme() {
        for theme in Theme::ALL {
            let palette = theme.palette();
            for text in [palette.text, palette.weak, palette.accent, palette.warning, palette.danger] {
                assert!(contrast(text, palette.panel) >= 4.5, "{theme:?} {text:?}");
            }
            assert!(palette.cells.iter().all(|cell| contrast(*cell, palette.world) >= 2.9), "{theme:?}");
        }
    }
}
