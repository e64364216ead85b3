//! The card of the two tools for labels, arrows and lines.

use egui::{Sense, Stroke, Ui, Vec2};

use super::controls::ActionControls;
use super::text;
use crate::life::pattern::viewer::Style;
use crate::life::render::annotations::legible_colour;
use crate::life::screen::actions::{EditAction, LabelAction};
use crate::life::screen::tab::Tab;
use crate::life::screen::tools::Tool;
use crate::shared::text::msg;
use crate::shared::ui::{icons, widgets};

/// They are light, since LifeViewer draws them on black.
const COLOURS: [[u8; 3]; 5] =
    [Style::PLAIN_COLOUR, [255, 215, 0], [255, 110, 110], [80, 230, 140], [110, 180, 255]];
/// The width of everything but the instructions, in points.
const BUTTONS_WIDTH: f32 = 290.0;

pub fn show(ui: &mut Ui, max_width: f32, tab: &Tab, controls: &mut ActionControls) {
    let tool = tab.editor.tool();
    for (icon, choice) in [(icons::LABEL, Tool::Label), (icons::POLYLINE, Tool::Line)] {
        controls.styled(ui, icon, EditAction::Use(choice), |button| button.selected(tool == choice));
    }
    widgets::divider(ui);
    for colour in COLOURS {
        if show_swatch(ui, colour, colour == tab.labels.colour()) {
            controls.push(LabelAction::SetColour(colour));
        }
    }
    widgets::divider(ui);
    controls.styled(ui, icons::TRASH, LabelAction::Delete, |button| {
        button.enabled(tab.labels.selected().is_some())
    });
    let instructions = match tool {
        _ if tab.labels.is_typing() => msg!("labels-typing-how"),
        Tool::Line => msg!("labels-line-how"),
        _ => msg!("labels-how"),
    };
    text::show_fitted(ui, &instructions, widgets::palette(ui).weak, max_width - BUTTONS_WIDTH);
}

/// Returns whether the swatch was clicked.
fn show_swatch(ui: &mut Ui, colour: [u8; 3], is_chosen: bool) -> bool {
    let palette = widgets::palette(ui);
    let (rect, response) = ui.allocate_exact_size(Vec2::new(24.0, 32.0), Sense::CLICK);
    ui.painter().circle_filled(rect.center(), 6.5, legible_colour(colour, palette));
    if is_chosen || response.hovered() {
        ui.painter().circle_stroke(
            rect.center(),
            10.0,
            Stroke::new(1.5, if is_chosen { palette.accent } else { palette.weak }),
        );
    }
    response.on_hover_text(widgets::translate(ui, &msg!("labels-colour"))).clicked()
}
