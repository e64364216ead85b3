//! Text that is cut to the room that a card or a row has for it.

use egui::{Color32, Rect, Ui, vec2};

use crate::shared::text::Message;
use crate::shared::ui::widgets;

/// Shows a label that is cut to `max_width` points. If it is cut, a tooltip shows all of it.
pub fn show_fitted(ui: &mut Ui, message: &Message, colour: Color32, max_width: f32) {
    let text = widgets::translate(ui, message);
    let galley = widgets::clipped_text(ui, text.clone(), 14.0, colour, max_width.clamp(60.0, 560.0), 1);
    ui.add_space(8.0);
    let is_cut = galley.elided;
    let response = ui.add(egui::Label::new(galley).show_tooltip_when_elided(false));
    if is_cut {
        response.on_hover_ui(|ui| widgets::long_text(ui, text));
    }
    ui.add_space(8.0);
}

/// Paints a title above lines of details. Each line is cut to the width of `rect`, and together they are
/// centred on its height.
pub fn paint_caption(ui: &Ui, rect: Rect, title: &Message, details: impl Iterator<Item = (String, Color32)>) {
    let line = |text, size, colour| widgets::clipped_text(ui, text, size, colour, rect.width(), 1);
    let mut lines = vec![line(widgets::translate(ui, title), 14.0, widgets::palette(ui).text)];
    lines.extend(details.map(|(text, colour)| line(text, 12.0, colour)));
    let height: f32 = lines.iter().map(|galley| galley.size().y + 1.0).sum();
    let mut at = (rect.left_center() - vec2(0.0, height / 2.0)).round();
    for galley in lines {
        let step = galley.size().y + 1.0;
        ui.painter().galley(at, galley, Color32::PLACEHOLDER);
        at.y += step;
    }
}
