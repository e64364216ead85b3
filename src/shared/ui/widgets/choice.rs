//! A radio button with a title and an explanation.

use egui::{Sense, Stroke, Ui, vec2};

use super::{clipped_text, palette, translate};
use crate::shared::text::Message;
use crate::shared::ui::probe;

/// The space for the dot to the left of the text, in points.
const INDENT: f32 = 38.0;
const PADDING: f32 = 9.0;

/// Draws the radio button, and returns whether it was clicked.
pub fn choice(ui: &mut Ui, name: &Message, help: &Message, is_on: bool) -> bool {
    let palette = palette(ui);
    let width = ui.available_width();
    let ink = if is_on { palette.accent } else { palette.text };
    let text =
        |text, size, colour| clipped_text(ui, translate(ui, text), size, colour, width - INDENT - PADDING, 4);
    let title = text(name, 14.0, ink);
    let help = text(help, 12.5, palette.weak);
    let title_height = title.size().y + 2.0;
    let (rect, response) =
        ui.allocate_exact_size(vec2(width, title_height + help.size().y + 2.0 * PADDING), Sense::click());
    let painter = ui.painter();
    if response.hovered() || response.has_focus() {
        painter.rect_filled(rect, 10, palette.raised);
    }
    let dot = rect.min + vec2(INDENT / 2.0, PADDING + title.size().y / 2.0);
    painter.circle_stroke(dot, 7.0, Stroke::new(1.5, if is_on { palette.accent } else { palette.weak }));
    if is_on {
        painter.circle_filled(dot, 3.5, palette.accent);
    }
    painter.galley(rect.min + vec2(INDENT, PADDING), title, ink);
    painter.galley(rect.min + vec2(INDENT, PADDING + title_height), help, palette.weak);
    probe::note(ui, name.key(), rect);
    response.clicked()
}
