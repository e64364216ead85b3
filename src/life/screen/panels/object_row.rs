//! A row in a list of objects: a picture, a caption and a count.

use egui::{Align2, FontId, Rect, Response, Sense, Ui, Vec2, vec2};

use super::text;
use crate::shared::text::Message;
use crate::shared::ui::probe;
use crate::shared::ui::widgets::{self, palette};

const PICTURE_SIDE: f32 = 52.0;
const PADDING: f32 = 5.0;
pub const HEIGHT: f32 = PICTURE_SIDE + 2.0 * PADDING;

pub struct ObjectRow<'a> {
    pub title: Message,
    pub facts: Option<Message>,
    pub code: &'a str,
    pub count: String,
    pub is_selected: bool,
}

impl ObjectRow<'_> {
    pub fn show(self, ui: &mut Ui, paint_picture: impl FnOnce(&Ui, Rect)) -> Response {
        let palette = palette(ui);
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::click());
        if response.gained_focus() {
            response.scroll_to_me(None);
        }
        if self.is_selected || response.hovered() || response.has_focus() {
            ui.painter().rect_filled(
                rect,
                10,
                if self.is_selected { palette.tint() } else { palette.raised },
            );
        }
        let inner = rect.shrink(PADDING);
        paint_picture(ui, Rect::from_min_size(inner.min, Vec2::splat(PICTURE_SIDE)));
        let count_rect = ui.painter().text(
            inner.right_center() - vec2(8.0, 0.0),
            Align2::RIGHT_CENTER,
            self.count,
            FontId::proportional(13.0),
            palette.text,
        );
        let text_rect =
            inner.with_min_x(inner.left() + PICTURE_SIDE + 8.0).with_max_x(count_rect.left() - 6.0);
        let facts = self.facts.map(|facts| (widgets::translate(ui, &facts), palette.accent));
        let details = facts.into_iter().chain([(self.code.to_owned(), palette.weak)]);
        text::paint_caption(ui, text_rect, &self.title, details);
        probe::note(ui, self.code, rect.intersect(ui.clip_rect()));
        if response.clicked() {
            // Without the focus on the row, Enter and Space control the world again.
            response.surrender_focus();
        }
        response
    }
}
