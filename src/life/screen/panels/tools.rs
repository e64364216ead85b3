//! The column of tool buttons at the left of the canvas.

use egui::{Sense, Stroke, StrokeKind, Ui, Vec2};

use super::brush;
use super::controls::{ActionControls, OpenPanels};
use crate::life::screen::actions::{BrushAction, DialogKind, EditAction, PanelAction, WorldAction};
use crate::life::screen::state_colours::state_colour;
use crate::life::screen::tab::Tab;
use crate::life::screen::tools::Tool;
use crate::life::world::Rule;
use crate::shared::text::msg;
use crate::shared::ui::widgets;
use crate::shared::ui::{icons, probe};

pub fn show(ui: &mut Ui, tab: &Tab, open: OpenPanels, controls: &mut ActionControls) {
    let editor = &tab.editor;
    ui.set_width(32.0);
    for (icon, tool) in [
        (brush::shape_icon(editor.brush().shape), Tool::Draw),
        (icons::SELECT, Tool::Select),
        (icons::MOVE, Tool::Pan),
    ] {
        controls.styled(ui, icon, EditAction::Use(tool), |button| button.selected(editor.tool() == tool));
    }
    brush::show(ui, tab, controls);
    if tab.status().world.rule.has_dying_states() {
        show_state_menu(ui, editor.brush().state, &tab.status().world.rule, controls);
    }
    widgets::divider(ui);
    controls.styled(ui, icons::LIBRARY, PanelAction::ToggleLibrary, |button| button.selected(open.library));
    controls.styled(ui, icons::SEARCH, PanelAction::ToggleCensus, |button| button.selected(open.census));
    controls.button(ui, icons::PASTE, EditAction::Paste);
    controls.button(ui, icons::DICE, DialogKind::RandomFill);
    controls.button(ui, icons::TRASH, WorldAction::Reset);
}

/// Shows the colour of the state that the brush paints, as a button that opens a menu of all states.
fn show_state_menu(ui: &mut Ui, chosen: u8, rule: &Rule, controls: &mut ActionControls) {
    let states = rule.states();
    let swatch = |ui: &mut Ui, state: u8, side: f32, inset: f32| {
        let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::click());
        let palette = widgets::palette(ui);
        let line =
            Stroke::new(1.5, if state == chosen || response.hovered() { palette.text } else { palette.line });
        ui.painter().rect(
            rect.shrink(inset),
            4,
            state_colour(palette, rule, state),
            line,
            StrokeKind::Inside,
        );
        response.on_hover_text(widgets::translate(ui, &msg!("life-paint-state", state = state)))
    };
    let button = swatch(ui, chosen, 32.0, 7.0);
    probe::note(ui, "life-paint-state", button.rect);
    // The menu has eight swatches in a row. If that would take over six rows, they are made half as wide.
    let side = if states > 49 { 17.0 } else { 34.0 };
    widgets::menu(&button, 272.0, |ui| {
        widgets::label(ui, &msg!("life-paint-state", state = chosen));
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = Vec2::ZERO;
            ui.spacing_mut().interact_size = Vec2::ZERO;
            for state in 1..=(states - 1) as u8 {
                let response = swatch(ui, state, side, 1.0);
                probe::note(ui, &format!("state-{state}"), response.rect);
                if response.clicked() {
                    controls.push(BrushAction::SetState(state));
                    ui.close();
                }
            }
        });
    });
}
