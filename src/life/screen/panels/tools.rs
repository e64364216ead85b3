//! The column of tool buttons at the left of the canvas.

use egui::{Ui, vec2};

use super::controls::{ActionControls, OpenPanels};
use super::{brush, states};
use crate::life::screen::actions::{DialogKind, EditAction, PanelAction, WorldAction};
use crate::life::screen::tab::Tab;
use crate::life::screen::tools::Tool;
use crate::shared::ui::{icons, widgets};

/// In a window lower than this, in points, the button for labels would push the column under the playback bar.
const HEIGHT_FOR_LABELS: f32 = 560.0;
/// The side of a button, in points.
const BUTTON_SIDE: f32 = 32.0;
/// The buttons that one column must have room for under any rule, which include that for picking up.
const LEAST_BUTTONS: u8 = 10;
/// The height of the divider and of the card's margins, in points.
const MARGINS_HEIGHT: f32 = 22.0;

/// Shows the tools and the commands one above the other, or side by side if they would be higher than `height`.
pub fn show(
    ui: &mut Ui,
    height: f32,
    tab: &Tab,
    open: OpenPanels,
    shows_icons: bool,
    controls: &mut ActionControls,
) {
    let buttons = LEAST_BUTTONS + u8::from(has_room_for_labels(ui)) + u8::from(has_palette(tab));
    let spacing = ui.spacing().item_spacing.y;
    if f32::from(buttons) * (BUTTON_SIDE + spacing) + MARGINS_HEIGHT <= height {
        ui.set_width(BUTTON_SIDE);
        show_tools(ui, tab, open, shows_icons, controls);
        widgets::divider(ui);
        show_commands(ui, open, controls);
    } else {
        ui.set_width(2.0 * BUTTON_SIDE + spacing);
        ui.spacing_mut().item_spacing = vec2(spacing, spacing);
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| show_tools(ui, tab, open, shows_icons, controls));
            ui.vertical(|ui| show_commands(ui, open, controls));
        });
    }
}

fn has_room_for_labels(ui: &Ui) -> bool {
    ui.ctx().content_rect().height() >= HEIGHT_FOR_LABELS
}

fn has_palette(tab: &Tab) -> bool {
    tab.editor.brush().rule().states() > 2
}

fn show_tools(ui: &mut Ui, tab: &Tab, open: OpenPanels, shows_icons: bool, controls: &mut ActionControls) {
    let editor = &tab.editor;
    for (icon, tool) in [
        (brush::shape_icon(editor.brush().shape), Tool::Draw),
        (icons::SELECT, Tool::Select),
        (icons::MOVE, Tool::Pan),
        (icons::LABEL, Tool::Label),
    ] {
        let is_in_use = editor.tool() == tool;
        if tool != Tool::Label || has_room_for_labels(ui) || is_in_use {
            controls.styled(ui, icon, EditAction::Use(tool), |button| button.selected(is_in_use));
        }
    }
    // Picking up belongs with selecting, and stays out of sight while the user only draws and looks.
    if matches!(editor.tool(), Tool::Select | Tool::PickUp) {
        let is_in_use = editor.tool() == Tool::PickUp;
        controls
            .styled(ui, icons::PICK_UP, EditAction::Use(Tool::PickUp), |button| button.selected(is_in_use));
    }
    brush::show(ui, tab, controls);
    if has_palette(tab) {
        states::show_button(ui, tab, open.states, shows_icons, controls);
    }
}

fn show_commands(ui: &mut Ui, open: OpenPanels, controls: &mut ActionControls) {
    controls.styled(ui, icons::LIBRARY, PanelAction::ToggleLibrary, |button| button.selected(open.library));
    controls.styled(ui, icons::SEARCH, PanelAction::ToggleCensus, |button| button.selected(open.census));
    controls.button(ui, icons::PASTE, EditAction::Paste);
    controls.button(ui, icons::DICE, DialogKind::RandomFill);
    controls.button(ui, icons::TRASH, WorldAction::Reset);
}
