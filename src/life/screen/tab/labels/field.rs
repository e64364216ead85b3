//! The text field in which a label is typed, at the label's own place.

use egui::{Align2, Event, FontId, Id, Key, KeyboardShortcut, Margin, Modifiers, Rect, TextEdit, Ui, vec2};

use super::state::LabelEditor;
use crate::life::pattern::viewer::QuotedText;
use crate::life::render::Projection;
use crate::life::screen::geometry::to_point;
use crate::life::screen::tab::document_client::DocumentClient;
use crate::shared::text::msg;
use crate::shared::ui::context::Context;
use crate::shared::ui::{probe, widgets};

const FONT_SIZE: f32 = 16.0;
/// The least width of the text, and the room that is left for the next letters, in points.
const NARROWEST: f32 = 96.0;
const ROOM_TO_TYPE: f32 = 28.0;

impl LabelEditor {
    /// Shows the field while a label is being typed. Enter or a click elsewhere keeps the text, and Esc discards it.
    pub fn show_field(
        &mut self,
        ui: &Ui,
        canvas: Rect,
        projection: Projection,
        document: &mut DocumentClient,
        cx: &Context,
    ) {
        let Some(typing) = &mut self.typing else { return };
        let id = Id::unique("label-field");
        let has_focus = ui.memory(|memory| memory.has_focus(id));
        if ui.input(|input| input.key_pressed(Key::Escape)) {
            self.typing = None;
            return;
        }
        let has_lost_focus = typing.has_had_focus && !has_focus;
        typing.has_had_focus |= has_focus;
        let offset = typing.label.appearance(&projection.viewpoint).map(|appearance| appearance.offset);
        let place = to_point(projection.to_screen(typing.label.points[0] + offset.unwrap_or_default()));
        let font = FontId::proportional(FONT_SIZE);
        let palette = widgets::palette(ui);
        let text_width =
            ui.painter().layout_no_wrap(typing.text.clone(), font.clone(), palette.text).size().x;
        let width = (text_width + ROOM_TO_TYPE).max(NARROWEST).min(canvas.width() - 2.0 * ROOM_TO_TYPE);
        let area = egui::Area::new(id.with("area"))
            .pivot(Align2::CENTER_TOP)
            .fixed_pos(place - vec2(0.0, FONT_SIZE));
        area.constrain_to(canvas).fade_in(false).show(ui.ctx(), |ui| {
            ui.set_width(width + 16.0);
            if !typing.has_had_focus && !ui.is_sizing_pass() {
                widgets::focus_field(ui, id, &typing.text);
                ui.ctx().request_repaint();
            }
            let field = TextEdit::multiline(&mut typing.text)
                .id(id)
                .font(font)
                .hint_text(widgets::translate(ui, &msg!("labels-field")))
                .char_limit(QuotedText::LONGEST)
                .return_key(KeyboardShortcut::new(Modifiers::SHIFT, Key::Enter))
                .align(Align2::CENTER_TOP)
                .desired_rows(1)
                .desired_width(f32::INFINITY)
                .margin(Margin::symmetric(8, 6));
            let response = ui.add(field);
            probe::note(ui, "labels-field", response.rect);
        });
        let is_enter = |event: &Event| matches!(event, Event::Key { key: Key::Enter, pressed: true, modifiers, .. } if !modifiers.shift);
        let is_entered = has_focus && ui.input(|input| input.events.iter().any(is_enter));
        if is_entered || has_lost_focus {
            ui.memory_mut(|memory| memory.surrender_focus(id));
            self.finish_typing(document, cx);
            cx.waker.wake();
        }
    }
}
