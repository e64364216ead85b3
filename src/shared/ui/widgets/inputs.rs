//! Controls that change a value.

use egui::{Key, Rect, Response, Sense, Ui, pos2, vec2};

use super::{Button, palette, translate};
use crate::shared::text::Message;
use crate::shared::ui::probe;

/// The most letters that can be typed or pasted into a [`text_field`].
pub const FIELD_LETTERS: usize = 1000;

/// Draws a row of buttons of which one is selected. Returns whether the selection changed.
pub fn segmented<T: Copy + PartialEq>(ui: &mut Ui, value: &mut T, choices: &[(T, Message)]) -> bool {
    super::row(ui, |ui| self::choices(ui, value, choices))
}

/// Adds the buttons of [`segmented`] to an existing row.
pub fn choices<T: Copy + PartialEq>(ui: &mut Ui, value: &mut T, choices: &[(T, Message)]) -> bool {
    let before = *value;
    ui.spacing_mut().item_spacing.x = 2.0;
    for (choice, label) in choices {
        if Button::text(label.clone()).flat().selected(*choice == before).clicked(ui) {
            *value = *choice;
        }
    }
    *value != before
}

/// Draws a label with an on/off switch at the right edge. Returns whether it was flipped.
pub fn switch(ui: &mut Ui, on: &mut bool, label: &Message) -> bool {
    let palette = palette(ui);
    let width = ui.available_width();
    let galley = ui.painter().layout(
        translate(ui, label),
        egui::FontId::proportional(14.0),
        palette.text,
        width - 56.0,
    );
    let (rect, response) = ui.allocate_exact_size(vec2(width, galley.size().y + 10.0), Sense::click());
    *on ^= response.clicked();
    if response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect, 6, palette.raised);
    }
    ui.painter().galley(rect.left_center() + vec2(8.0, -galley.size().y / 2.0), galley, palette.text);
    let knob_position = ui.ctx().animate_bool(response.id, *on);
    let track = Rect::from_center_size(rect.right_center() - vec2(22.0, 0.0), vec2(30.0, 17.0));
    ui.painter().rect_filled(track, 9, palette.line.lerp_to_gamma(palette.accent, knob_position));
    let knob = pos2(track.left() + 8.5 + 13.0 * knob_position, track.center().y);
    ui.painter().circle_filled(knob, 6.0, palette.weak.lerp_to_gamma(palette.panel, knob_position));
    probe::note(ui, label.key(), rect);
    response.clicked()
}

/// Draws a slim slider for `fraction`, which runs from 0 to 1. `label` is its tooltip.
pub fn slider(ui: &mut Ui, fraction: &mut f64, width: f32, label: &Message) -> Response {
    let palette = palette(ui);
    let (rect, mut response) = ui.allocate_exact_size(vec2(width, 20.0), Sense::click_and_drag());
    let rail = slider_rail(rect);
    // A value out of range, such as the timeline's during an undo, is shown at the end and is not reported as a
    // change.
    *fraction = fraction.clamp(0.0, 1.0);
    let before = *fraction;
    if let Some(pointer) = response.interact_pointer_pos() {
        *fraction = ((pointer.x - rail.left()) / rail.width()).into();
    } else if response.has_focus() {
        let filter = egui::EventFilter { horizontal_arrows: true, ..Default::default() };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
        let presses = |key| ui.input(|input| input.num_presses(key)) as f64;
        *fraction += (presses(Key::ArrowRight) - presses(Key::ArrowLeft)) * 0.05;
    }
    *fraction = fraction.clamp(0.0, 1.0);
    if *fraction != before {
        response.mark_changed();
    }
    let knob = rail.lerp_inside(vec2(*fraction as f32, 0.5));
    let active = response.hovered() || response.dragged() || response.has_focus();
    ui.painter().rect_filled(rail, 2, palette.line);
    ui.painter().rect_filled(rail.with_max_x(knob.x), 2, palette.accent.gamma_multiply(0.75));
    ui.painter().circle_filled(knob, if active { 7.0 } else { 5.5 }, palette.accent);
    probe::note(ui, label.key(), rect);
    // The tooltip would cover what the slider changes, so after a press it waits until the pointer has left.
    let was_pressed = ui.data(|data| data.get_temp(response.id)).unwrap_or(false);
    let is_in_use = response.is_pointer_button_down_on()
        || response.clicked()
        || (was_pressed && response.contains_pointer());
    ui.data_mut(|data| data.insert_temp(response.id, is_in_use));
    if is_in_use { response } else { response.on_hover_text(translate(ui, label)) }
}

/// Returns the rail along which the knob's centre moves, for a [`slider`] that occupies `rect`.
pub fn slider_rail(rect: Rect) -> Rect {
    Rect::from_center_size(rect.center(), vec2((rect.width() - 14.0).max(1.0), 4.0))
}

/// Draws a one-line field that shows `hint` while it is empty. With `takes_focus`, it appears focused and with its
/// text selected.
pub fn text_field(ui: &mut Ui, text: &mut String, width: f32, hint: &Message, takes_focus: bool) -> Response {
    limited_field(ui, text, FIELD_LETTERS, width, hint, takes_focus)
}

/// Draws a [`text_field`] across the available width that takes the focus, and a text of any length.
pub fn long_text_field(ui: &mut Ui, text: &mut String, hint: &Message) -> Response {
    let takes_focus = true;
    limited_field(ui, text, usize::MAX, f32::INFINITY, hint, takes_focus)
}

fn limited_field(
    ui: &mut Ui,
    text: &mut String,
    most_letters: usize,
    width: f32,
    hint: &Message,
    takes_focus: bool,
) -> Response {
    let id = ui.make_persistent_id(hint.key());
    let pass = ui.ctx().cumulative_pass_nr();
    let last_shown = ui.data(|data| data.get_temp::<u64>(id));
    // The field has just appeared if it was not shown in egui's previous pass. It counts as shown only once it can
    // take the focus.
    let has_appeared = last_shown.is_none_or(|last| last + 1 < pass);
    if !has_appeared || can_take_focus(ui) {
        ui.data_mut(|data| data.insert_temp(id, pass));
        if takes_focus && has_appeared {
            focus_field(ui, id, text);
        }
    }
    let edit =
        egui::TextEdit::singleline(text).id(id).hint_text(translate(ui, hint)).char_limit(most_letters);
    let response = ui.add(edit.desired_width(width).margin(egui::Margin::symmetric(10, 8)));
    // Reaching the field with Tab or Shift+Tab selects its text.
    if response.gained_focus()
        && ui.input(|input| input.key_pressed(Key::Tab) || input.modifiers.shift && !input.pointer.any_down())
    {
        select_all(ui, id, text);
    }
    probe::note(ui, hint.key(), response.rect);
    response
}

/// Whether a field in `ui` can take the focus. It cannot until the frame after a dialog over it has closed, nor in a
/// frame in which a mouse button is pressed, since that takes the focus away again.
pub fn can_take_focus(ui: &Ui) -> bool {
    !ui.is_sizing_pass()
        && !ui.input(|input| input.pointer.any_pressed())
        && ui.memory(|memory| memory.is_above_modal_layer(ui.layer_id()))
}

/// Gives a [`text_field`] the focus, with all of its text selected.
pub fn focus_field(ui: &Ui, id: egui::Id, text: &str) {
    select_all(ui, id, text);
    ui.memory_mut(|memory| memory.request_focus(id));
}

fn select_all(ui: &Ui, id: egui::Id, text: &str) {
    let mut state = egui::text_edit::TextEditState::default();
    let ends = [0, text.chars().count()].map(egui::text::CCursor::new);
    state.cursor.set_char_range(Some(egui::text::CCursorRange::two(ends[0], ends[1])));
    state.store(ui.ctx(), id);
}

#[test]
fn a_slider_that_is_given_a_value_past_its_end_reports_no_change() {
    let mut changes = Vec::new();
    let mut output = egui::Context::default().run_ui(Default::default(), |ui| {
        let label = crate::shared::text::msg!("life-timeline");
        changes =
            [-1.0, 0.5, 4.0].map(|mut fraction| slider(ui, &mut fraction, 100.0, &label).changed()).to_vec();
    });
    output.textures_delta.clear();
    assert_eq!(changes, [false; 3]);
}
