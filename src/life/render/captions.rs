//! The caption that is painted over a gallery scene, or for a message in a pattern's commands. It takes no input.

use std::sync::Arc;

use egui::{Align2, Galley, Rect, Ui, vec2};

use crate::shared::text::Message;
use crate::shared::ui::probe;
use crate::shared::ui::widgets::{clipped_text, palette, translate};

/// How long a caption shows.
pub const CAPTION_SECONDS: f64 = 12.0;
/// How long a caption or a scene takes to fade in or out.
pub const FADE_SECONDS: f64 = 0.8;
/// The greatest width of the text, in points.
const WIDEST_TEXT: f32 = 520.0;
const PADDING: egui::Vec2 = vec2(18.0, 12.0);
/// The space between two lines of the caption, in points.
const LINE_GAP: f32 = 4.0;

/// Paints a message that appeared `seconds` ago, at the bottom of `area`.
pub fn paint_message(ui: &Ui, message: &Message, seconds: f64, area: Rect) {
    let max_width = (area.width() - 2.0 * PADDING.x).min(WIDEST_TEXT);
    let line = clipped_text(ui, translate(ui, message), 16.0, palette(ui).text, max_width, 6);
    paint_card(ui, line.size().x, vec![line], area, Align2::CENTER_BOTTOM, opacity_after(seconds));
}

/// Returns the opacity of a caption that appeared so many `seconds` ago. It may lie outside 0 to 1.
pub fn opacity_after(seconds: f64) -> f64 {
    seconds.min(CAPTION_SECONDS - seconds) / FADE_SECONDS
}

/// Paints the scene's title, what to look for, and an optional line of `facts`. The facts change in every
/// frame, so a card that has them takes a fixed width.
pub fn paint_scene(
    ui: &Ui,
    title: &Message,
    caption: &Message,
    area: Rect,
    anchor: Align2,
    facts: Option<Message>,
    opacity: f64,
) {
    let palette = palette(ui);
    let max_width = (area.width() - 2.0 * PADDING.x).min(WIDEST_TEXT);
    let text = |message: &Message, size, colour, rows| {
        clipped_text(ui, translate(ui, message), size, colour, max_width, rows)
    };
    let title_size = if facts.is_some() { 26.0 } else { 17.0 };
    let mut lines = vec![text(title, title_size, palette.accent, 1), text(caption, 14.0, palette.text, 4)];
    let width = if facts.is_some() { max_width } else { lines[0].size().x.max(lines[1].size().x) };
    lines.extend(facts.map(|facts| text(&facts, 12.5, palette.weak, 1)));
    paint_card(ui, width, lines, area, anchor, opacity);
}

fn paint_card(ui: &Ui, width: f32, lines: Vec<Arc<Galley>>, area: Rect, anchor: Align2, opacity: f64) {
    let palette = palette(ui);
    let height = lines.iter().map(|line| line.size().y + LINE_GAP).sum::<f32>() - LINE_GAP;
    let card = anchor.align_size_within_rect(vec2(width, height) + 2.0 * PADDING, area);
    let mut painter = ui.painter().clone();
    painter.set_opacity(opacity.clamp(0.0, 1.0) as f32);
    painter.rect_filled(card, 14, palette.panel.gamma_multiply(0.94));
    let mut at = card.min + PADDING;
    for line in lines {
        let height = line.size().y;
        painter.galley(at, line, palette.text);
        at.y += height + LINE_GAP;
    }
    probe::note(ui, "gallery-caption", card);
}
