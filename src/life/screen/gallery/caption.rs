//! What is painted over a scene: its caption, and the curtain that it fades in from. Neither takes input.

use egui::{Align2, Rect, Ui, vec2};

use super::ScenePlayer;
use crate::shared::text::Message;
use crate::shared::ui::probe;
use crate::shared::ui::widgets::{clipped_text, palette, word};

/// In seconds.
const CAPTION_TIME: f64 = 12.0;
pub const FADE_TIME: f64 = 0.8;
/// In points.
const WIDEST_TEXT: f32 = 520.0;
const PADDING: egui::Vec2 = vec2(18.0, 12.0);

impl ScenePlayer {
    pub fn shows_caption(&self) -> bool {
        self.has_begun() && self.seconds_open < CAPTION_TIME
    }

    /// For a scene outside the tour. The caption stands at the bottom of `area`.
    pub fn paint_caption(&self, ui: &Ui, area: Rect) {
        let opacity = self.seconds_open.min(CAPTION_TIME - self.seconds_open) / FADE_TIME;
        self.caption(ui, area, Align2::CENTER_BOTTOM, None, opacity);
    }

    /// The title, what to look for, and perhaps a line of `facts`, which does not set the width.
    pub(super) fn caption(&self, ui: &Ui, area: Rect, anchor: Align2, facts: Option<Message>, opacity: f64) {
        let (palette, room) = (palette(ui), (area.width() - 2.0 * PADDING.x).min(WIDEST_TEXT));
        let text = |message: &Message, size, colour, rows| {
            clipped_text(ui, word(ui, message), size, colour, room, rows)
        };
        let title_size = if facts.is_some() { 26.0 } else { 17.0 };
        let mut lines = vec![
            text(&self.scene.title(), title_size, palette.accent, 1),
            text(&self.scene.what_to_look_for(), 14.0, palette.text, 4),
        ];
        let width = if facts.is_some() { room } else { lines[0].size().x.max(lines[1].size().x) };
        lines.extend(facts.map(|facts| text(&facts, 12.5, palette.weak, 1)));
        let height = lines.iter().map(|line| line.size().y + 4.0).sum::<f32>() - 4.0;
        let card = anchor.align_size_within_rect(vec2(width, height) + 2.0 * PADDING, area);
        let mut painter = ui.painter().clone();
        painter.set_opacity(opacity.clamp(0.0, 1.0) as f32);
        painter.rect_filled(card, 14, palette.panel.gamma_multiply(0.94));
        let mut at = card.min + PADDING;
        for line in lines {
            let height = line.size().y;
            painter.galley(at, line, palette.text);
            at.y += height + 4.0;
        }
        probe::note(ui, "gallery-caption", card);
    }
}

/// Hides `area` behind empty space, and shows it whole at a `clarity` of 1.
pub fn curtain(ui: &Ui, area: Rect, clarity: f64) {
    if clarity < 1.0 {
        ui.painter().rect_filled(area, 0, palette(ui).world.gamma_multiply(1.0 - clarity.max(0.0) as f32));
    }
}
