//! The brush's button in the column of tools, and its menu.

use egui::Ui;

use super::controls::ActionControls;
use crate::life::paint::Mirror;
use crate::life::screen::actions::{Action, BrushAction, EditAction};
use crate::life::screen::tab::Tab;
use crate::life::screen::tools::{BrushMode, StrokeShape, Tool};
use crate::shared::text::msg;
use crate::shared::ui::icons::{self, Icon};
use crate::shared::ui::keymap;
use crate::shared::ui::widgets::{self, Button};

/// The menu's width, in points.
const WIDTH: f32 = 272.0;

/// Returns the icon for the Draw tool's button.
pub fn shape_icon(shape: StrokeShape) -> Icon {
    match shape {
        StrokeShape::Free => icons::PENCIL,
        StrokeShape::Line => icons::LINE,
        StrokeShape::Rectangle => icons::RECTANGLE,
    }
}

pub fn show(ui: &mut Ui, tab: &Tab, controls: &mut ActionControls) {
    let icon = match tab.editor.brush().mode {
        BrushMode::Auto => icons::BRUSH_SIZE,
        BrushMode::Solid => icons::DISC,
        BrushMode::Spray => icons::SOUP,
        BrushMode::Stamp => icons::STAMP,
    };
    let button = Button::icon(icon, msg!("life-brush")).show(ui);
    widgets::menu(&button, WIDTH, |ui| show_menu(ui, tab, controls));
}

fn show_menu(ui: &mut Ui, tab: &Tab, controls: &mut ActionControls) {
    let brush = tab.editor.brush();
    let copies = tab.navigator().copies();
    let keys = |action: BrushAction| Action::from(action).binding().chords;
    widgets::row(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for (mode, name) in
            BrushMode::ALL.into_iter().zip(["paint-auto", "paint-solid", "paint-spray", "paint-stamp"])
        {
            let button = Button::text(msg!(name))
                .flat()
                .keys(keys(BrushAction::NextMode))
                .selected(brush.mode == mode);
            controls.custom(ui, button, BrushAction::SetMode(mode));
        }
    });
    widgets::row(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for (shape, name) in StrokeShape::ALL.into_iter().zip(["paint-free", "paint-line", "paint-rectangle"])
        {
            let button = Button::icon(shape_icon(shape), msg!(name)).keys(keys(BrushAction::NextShape));
            controls.custom(ui, button.selected(brush.shape == shape), BrushAction::SetShape(shape));
        }
        widgets::divider(ui);
        for (mirror, icon, name) in [
            (Mirror::Two, icons::FLIP_ACROSS, "paint-mirror-two"),
            (Mirror::Four, icons::PLUS, "paint-mirror-four"),
            (Mirror::Eight, icons::SNOWFLAKE, "paint-mirror-eight"),
        ] {
            let is_on = brush.mirror == mirror;
            let button = Button::icon(icon, msg!(name)).keys(keys(BrushAction::NextMirror)).selected(is_on);
            controls.custom(ui, button, BrushAction::SetMirror(if is_on { Mirror::Off } else { mirror }));
        }
    });
    ui.separator();
    let keymap = keymap::in_force(ui.ctx());
    if brush.mode == BrushMode::Stamp {
        widgets::weak(ui, &msg!("paint-stamp-help", key = keymap.hint("paint-stamp-with-paste")));
    } else {
        let count = brush.diameter(copies);
        widgets::label(
            ui,
            &msg!(if brush.sprays(copies) { "paint-spray-cells" } else { "life-brush-cells" }, count = count),
        );
        let mut fraction = brush.size_fraction(copies);
        let label = msg!(
            "life-brush-slider",
            smaller = keymap.hint("life-smaller-brush"),
            larger = keymap.hint("life-larger-brush")
        );
        if widgets::slider(ui, &mut fraction, WIDTH, &label).changed() {
            controls.push(BrushAction::SetSize(fraction));
        }
        // Each switch flips a temporary copy. The action makes the real change.
        if widgets::switch(ui, &mut brush.follows_zoom(), &msg!("paint-follows-zoom")) {
            controls.push(BrushAction::ToggleFollowingZoom);
        }
    }
    if widgets::switch(ui, &mut { brush.waits_for_release }, &msg!("paint-holds")) {
        controls.push(BrushAction::ToggleWaitForRelease);
    }
    ui.separator();
    controls.item(ui, icons::BUCKET, EditAction::Use(Tool::FloodFill));
}
