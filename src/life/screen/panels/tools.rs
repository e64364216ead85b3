//! The column of tool buttons at the left of the canvas.

use egui::Ui;

use super::controls::{ActionControls, OpenPanels};
use super::{brush, states};
use crate::life::screen::actions::{DialogKind, EditAction, PanelAction, WorldAction};
use crate::life::screen::tab::Tab;
use crate::life::screen::tools::Tool;
use crate::shared::ui::{icons, widgets};

/// In a window lower than this, in points, the button for labels would push the column under the playback bar.
const HEIGHT_FOR_LABELS: f32 = 560.0;

pub fn show(ui: &mut Ui, tab: &Tab, open: OpenPanels, shows_icons: bool, controls: &mut ActionControls) {
    let editor = &tab.editor;
    ui.set_width(32.0);
    let has_room = ui.ctx().content_rect().height() >= HEIGHT_FOR_LABELS;
    for (icon, tool) in [
        (brush::shape_icon(editor.brush().shape), Tool::Draw),
        (icons::SELECT, Tool::Select),
        (icons::MOVE, Tool::Pan),
        (icons::LABEL, Tool::Label),
    ] {
        let is_in_use = editor.tool() == tool;
        if tool != Tool::Label || has_room || is_in_use {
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
    if editor.brush().rule().states() > 2 {
        states::show_button(ui, tab, open.states, shows_icons, controls);
    }
    widgets::divider(ui);
    controls.styled(ui, icons::LIBRARY, PanelAction::ToggleLibrary, |button| button.selected(open.library));
    controls.styled(ui, icons::SEARCH, PanelAction::ToggleCensus, |button| button.selected(open.census));
    controls.button(ui, icons::PASTE, EditAction::Paste);
    controls.button(ui, icons::DICE, DialogKind::RandomFill);
    controls.button(ui, icons::TRASH, WorldAction::Reset);
}
