//! Bars, floating cards, menus and dialogs.

use egui::{
    Align, Align2, Frame, Id, Key, Layout, Margin, Rect, Response, RichText, Sense, Stroke, Ui, vec2,
};

use super::{Button, palette, translate};
use crate::shared::text::{Message, msg};
use crate::shared::ui::icons;

/// Returns the frame of a bar along an edge of the window.
pub fn bar(ui: &Ui) -> Frame {
    Frame::new().fill(palette(ui).panel).inner_margin(Margin::symmetric(8, 0))
}

/// Returns the frame of a panel that floats over the scene.
pub fn card(ui: &Ui) -> Frame {
    let palette = palette(ui);
    let outline = Stroke::new(1.0, palette.line);
    Frame::new()
        .fill(palette.panel)
        .stroke(outline)
        .corner_radius(12)
        .inner_margin(5)
        .shadow(palette.shadow())
}

/// Shows a [`card`] at one side or corner of `within`.
pub fn floating<R>(
    ui: &Ui,
    name: &str,
    within: Rect,
    anchor: Align2,
    contents: impl FnOnce(&mut Ui) -> R,
) -> egui::InnerResponse<R> {
    let area = egui::Area::new(Id::unique(name)).pivot(anchor).fixed_pos(anchor.pos_in_rect(&within));
    area.fade_in(false).sense(Sense::CLICK | Sense::DRAG).show(ui.ctx(), |ui| {
        ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
        card(ui).show(ui, contents).inner
    })
}

/// Lays out a row as high as a button, with its contents centred vertically.
pub fn row<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), 32.0),
        Layout::left_to_right(Align::Center),
        contents,
    )
    .inner
}

/// Draws a short line between groups of buttons, in a row or a column.
pub fn divider(ui: &mut Ui) {
    let across = ui.layout().is_horizontal();
    let (rect, _) =
        ui.allocate_exact_size(if across { vec2(9.0, 32.0) } else { vec2(32.0, 9.0) }, Sense::hover());
    let size = if across { vec2(1.0, 18.0) } else { vec2(18.0, 1.0) };
    ui.painter().rect_filled(Rect::from_center_size(rect.center(), size), 0, palette(ui).line);
}

/// Draws a small heading over a group of controls.
pub fn section(ui: &mut Ui, title: &Message) {
    ui.add_space(4.0);
    ui.label(RichText::new(translate(ui, title)).size(12.0).color(palette(ui).weak));
}

/// Shows the popup menu of `button`. It closes on a click outside it or on a [`super::menu_item`].
pub fn menu(button: &Response, width: f32, contents: impl FnOnce(&mut Ui)) {
    let popup = egui::Popup::from_toggle_button_response(button).gap(8.0).width(width);
    popup.close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        ui.set_width(width);
        ui.spacing_mut().item_spacing.y = 4.0;
        // A menu scrolls if it is longer than the room on either side of its button.
        let window = ui.ctx().content_rect();
        let room = (window.bottom() - button.rect.bottom()).max(button.rect.top() - window.top()) - 32.0;
        egui::ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, contents);
    });
}

/// How far down the window the notices reach, in points, as it is kept in egui's data.
#[derive(Clone, Copy, Default)]
struct NoticesBottom(f32);

/// Makes the open dialog stay below `bottom`. It does not move up again while it is open, so that its buttons keep
/// still when a notice expires.
pub fn keep_dialogs_below(egui: &egui::Context, bottom: f32) {
    let has_dialog = egui.memory(|memory| memory.top_modal_layer().is_some());
    let before = notices_bottom(egui);
    let bottom = if has_dialog { bottom.max(before) } else { 0.0 };
    if bottom != before {
        egui.data_mut(|data| data.insert_temp(Id::NULL, NoticesBottom(bottom)));
        egui.request_repaint();
    }
}

fn notices_bottom(egui: &egui::Context) -> f32 {
    egui.data(|data| data.get_temp::<NoticesBottom>(Id::NULL)).unwrap_or_default().0
}

fn modal(ui: &Ui, id: Id, anchor: Align2, down: f32, margin: i8) -> egui::Modal {
    let area = egui::Modal::default_area(id).fade_in(false).anchor(anchor, vec2(0.0, down));
    let shade = egui::Color32::from_black_alpha(if palette(ui).dark { 130 } else { 60 });
    egui::Modal::new(id)
        .area(area)
        .backdrop_color(shade)
        .frame(card(ui).corner_radius(16).inner_margin(margin))
}

/// Shows a dialog without a heading near the top of the window, where it stays while its height changes. `contents`
/// gets the height that there is room for. The result is that of [`dialog`].
pub fn bare_dialog<R>(
    ui: &Ui,
    name: &str,
    width: f32,
    contents: impl FnOnce(&mut Ui, f32) -> R,
) -> Option<R> {
    let room = ui.ctx().content_rect().size();
    let top = (room.y * 0.12).round().max(notices_bottom(ui.ctx()));
    let response = modal(ui, Id::unique(name), Align2::CENTER_TOP, top, 10).show(ui.ctx(), |ui| {
        let height = (room.y - top - 44.0).max(100.0);
        ui.set_width(width.min(room.x - 44.0).max(120.0));
        ui.set_max_height(height);
        contents(ui, height)
    });
    (!response.should_close()).then_some(response.inner)
}

/// Shows a modal dialog that is up to `width` points wide, and scrolls if the window is too short. Returns `None`
/// once it is dismissed by its close button, Esc, a click outside or `ui.close()`.
pub fn dialog<R>(ui: &Ui, title: &Message, width: f32, contents: impl FnOnce(&mut Ui) -> R) -> Option<R> {
    let room = ui.ctx().content_rect().size();
    let id = Id::unique(title.key());
    // The dialog is in the middle of the window, or as far below as it takes to clear the notices.
    let top = notices_bottom(ui.ctx()).min(room.y / 2.0);
    let last_height = ui.memory(|memory| memory.area_rect(id)).map_or(0.0, |rect| rect.height());
    let down = (top - (room.y - last_height) / 2.0).clamp(0.0, top / 2.0);
    let response = modal(ui, id, Align2::CENTER_CENTER, down.round(), 20).show(ui.ctx(), |ui| {
        ui.set_width(width.min(room.x - 64.0).max(120.0));
        let tallest = (room.y - top - 120.0).max(60.0);
        ui.set_max_height(tallest + 48.0);
        ui.horizontal(|ui| {
            ui.heading(translate(ui, title));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if Button::icon(icons::CLOSE, msg!("window-close")).min_size(28.0, 28.0).clicked(ui) {
                    ui.close();
                }
            });
        });
        egui::ScrollArea::vertical().max_height(tallest).show(ui, contents).inner
    });
    (!response.should_close()).then_some(response.inner)
}

/// Draws the last row of a dialog: Cancel, which dismisses it, and `confirm`, which Enter also presses. `confirm`
/// is enabled only if `possible`. Returns whether it was pressed.
pub fn dialog_buttons(ui: &mut Ui, confirm: Button, possible: bool) -> bool {
    ui.add_space(8.0);
    let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), 32.0), Sense::hover());
    // In a dialog that scrolls, the row stays visible at the bottom, on top of the other contents.
    let hidden = (row.bottom() - ui.clip_rect().bottom()).max(0.0);
    let row = row.translate(vec2(0.0, -hidden));
    if hidden > 0.5 {
        let cover = row.expand2(vec2(4.0, 8.0));
        ui.painter().rect_filled(cover, 0, palette(ui).panel);
        ui.painter().hline(cover.x_range(), cover.top(), (1.0, palette(ui).line));
        ui.interact(cover, ui.auto_id_with("cover"), Sense::CLICK);
    }
    let ui =
        &mut ui.new_child(egui::UiBuilder::new().max_rect(row).layout(Layout::right_to_left(Align::Center)));
    let clicked = confirm.enabled(possible).min_size(88.0, 32.0).clicked(ui);
    if Button::text(msg!("window-cancel")).min_size(88.0, 32.0).clicked(ui) {
        ui.close();
    }
    let entered = is_entered(ui);
    clicked || (possible && entered)
}

/// Whether Enter has been pressed for a dialog as a whole. A control that has the focus takes Enter for itself.
pub(super) fn is_entered(ui: &Ui) -> bool {
    ui.memory(|memory| memory.focused().is_none())
        && !ui.is_sizing_pass()
        && ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Enter))
}
