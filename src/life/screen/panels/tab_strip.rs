//! The row of tabs under the header. It shows only while there are several.

use egui::{Rect, Response, Sense, Ui, UiBuilder, vec2};

use super::controls::ActionControls;
use crate::life::screen::actions::{Action, TabAction};
use crate::life::screen::tabs::TabSummary;
use crate::shared::text::{msg, printable};
use crate::shared::ui::widgets::{self, Button, clipped_text, palette};
use crate::shared::ui::{icons, probe};

/// This and the other lengths are in points.
const STRIP_HEIGHT: f32 = 36.0;
const TAB_HEIGHT: f32 = 28.0;
/// All tabs are equally wide, so that closing several needs no aiming. Below the least width, the strip scrolls.
const TAB_WIDTHS: [f32; 2] = [96.0, 190.0];
const GAP: f32 = 2.0;
const PADDING: f32 = 10.0;
/// The side of the button that closes a tab. The mark for unsaved changes has the same place.
const CLOSE_SIDE: f32 = 20.0;

/// Shows the strip, and returns the actions that the pointer has asked for.
pub fn tab_strip(ui: &mut Ui, tabs: &[TabSummary], current: usize) -> Vec<Action> {
    let mut controls = ActionControls::default();
    let panel = egui::Panel::top("tabs").exact_size(STRIP_HEIGHT).resizable(false);
    panel.frame(widgets::bar(ui)).show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = GAP;
        ui.spacing_mut().interact_size.y = TAB_HEIGHT;
        ui.style_mut().always_scroll_the_only_direction = true;
        ui.horizontal_centered(|ui| {
            let room = (ui.available_width() - TAB_HEIGHT - GAP).max(0.0);
            let pitch = (room / tabs.len() as f32).floor().clamp(TAB_WIDTHS[0], TAB_WIDTHS[1]);
            let area = egui::ScrollArea::horizontal().max_width(room).animated(false);
            area.scroll_bar_visibility(egui::scroll_area::ScrollBarVisibility::AlwaysHidden).show(ui, |ui| {
                show_tabs(ui, tabs, current, pitch, &mut controls);
            });
            controls
                .styled(ui, icons::PLUS, TabAction::New, |button| button.min_size(TAB_HEIGHT, TAB_HEIGHT));
        });
    });
    controls.actions
}

/// `pitch` is the distance from one tab to the next.
fn show_tabs(ui: &mut Ui, tabs: &[TabSummary], current: usize, pitch: f32, controls: &mut ActionControls) {
    let (row, _) = ui.allocate_exact_size(vec2(pitch * tabs.len() as f32, TAB_HEIGHT), Sense::hover());
    let rect_of = |index: usize| {
        Rect::from_min_size(row.min + vec2(pitch * index as f32, 0.0), vec2(pitch - GAP, TAB_HEIGHT))
    };
    // The strip scrolls to the current tab only when that has changed or moved, and otherwise follows the wheel.
    let place = Some((tabs[current].id, current));
    if ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(ui.scope_id()), place)) != place {
        ui.scroll_to_rect(rect_of(current), None);
    }
    for (index, tab) in tabs.iter().enumerate() {
        let response =
            ui.interact(rect_of(index), egui::Id::unique(("tab", tab.id)), Sense::CLICK | Sense::DRAG);
        let is_pressed = response.clicked()
            || response.secondary_clicked()
            || response.drag_started_by(egui::PointerButton::Primary);
        if is_pressed && index != current {
            controls.push(TabAction::Show(index));
        }
        if response.dragged_by(egui::PointerButton::Primary)
            && let Some(pointer) = response.interact_pointer_pos()
        {
            let to = (((pointer.x - row.left()) / pitch) as usize).min(tabs.len() - 1);
            if to != index {
                controls.push(TabAction::Move { from: index, to });
            }
        }
        if index != current && index + 1 != current {
            let edge = response.rect.right() + GAP / 2.0;
            ui.painter().vline(edge, response.rect.y_range().shrink(6.0), (1.0, palette(ui).line));
        }
        let is_closed = paint_tab(ui, tab, response.rect, index == current);
        if is_closed || response.middle_clicked() {
            controls.push(TabAction::CloseAt(index));
        }
        probe::note(ui, &format!("tab:{index}"), response.rect);
        show_menu_and_tooltip(response, tab, controls);
    }
}

/// Returns whether the tab's button to close it was clicked.
fn paint_tab(ui: &mut Ui, tab: &TabSummary, rect: Rect, is_current: bool) -> bool {
    let palette = palette(ui);
    let is_hovered = ui.rect_contains_pointer(rect);
    let ink = match (is_current, is_hovered) {
        (true, _) => palette.accent,
        (false, true) => palette.text,
        (false, false) => palette.weak,
    };
    if is_current || is_hovered {
        ui.painter().rect_filled(rect, 8, if is_current { palette.tint() } else { palette.raised });
    }
    let corner = Rect::from_center_size(
        rect.right_center() - vec2(TAB_HEIGHT / 2.0, 0.0),
        vec2(CLOSE_SIDE, CLOSE_SIDE),
    );
    let uses_corner = is_current || is_hovered || tab.has_unsaved_changes;
    let text_end = if uses_corner { corner.left() } else { rect.right() - PADDING / 2.0 };
    let text = clipped_text(ui, tab.name.clone(), 13.0, ink, text_end - rect.left() - PADDING, 1);
    ui.painter().galley(rect.left_center() + vec2(PADDING, -text.size().y / 2.0), text, ink);
    if tab.has_unsaved_changes && !ui.rect_contains_pointer(corner) {
        ui.painter().circle_filled(corner.center(), 4.0, palette.warning);
        return false;
    }
    let mut corner_ui = ui.new_child(UiBuilder::new().id_salt(tab.id).max_rect(corner));
    let close = Button::bound(icons::CLOSE_SMALL, Action::from(TabAction::Close).binding());
    uses_corner && close.min_size(CLOSE_SIDE, CLOSE_SIDE).clicked(&mut corner_ui)
}

/// A right click shows the tab, so the menu's actions are those for the current one.
fn show_menu_and_tooltip(response: Response, tab: &TabSummary, controls: &mut ActionControls) {
    egui::Popup::context_menu(&response).width(300.0).show(|ui| {
        ui.set_width(300.0);
        ui.spacing_mut().item_spacing.y = 4.0;
        controls.item(ui, icons::COPY, TabAction::Duplicate);
        controls.item(ui, icons::LEFT, TabAction::MoveLeft);
        controls.item(ui, icons::FOLDED, TabAction::MoveRight);
        controls.item(ui, icons::CLOSE, TabAction::Close);
        controls.item(ui, icons::UNDO, TabAction::ReopenClosed);
    });
    response.on_hover_ui(|ui| {
        widgets::long_text(
            ui,
            tab.file.as_ref().map_or(tab.name.clone(), |path| printable(&path.to_string_lossy())),
        );
        if tab.has_unsaved_changes {
            widgets::weak(ui, &msg!("file-unsaved"));
        }
    });
}
