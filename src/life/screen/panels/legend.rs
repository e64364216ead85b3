//! The legends that explain the colours of the cells.

use egui::{Color32, Rect, Sense, Ui, vec2};
use glam::Vec4;

use super::controls::ActionControls;
use crate::life::screen::actions::{Action, ViewAction};
use crate::life::screen::tab;
use crate::shared::text::{Message, msg};
use crate::shared::ui::widgets::{self, Button};
use crate::shared::ui::{icons, probe};

/// The side of one colour's square in a swatch, in points.
const CHIP: f32 = 10.0;
/// The width of the border around a swatch's squares, in points.
const RIM: f32 = 4.0;

/// Shows the legend of the cells' ages, or of their states if the rule has more than two.
pub fn show_cells(ui: &mut Ui, states: u16) {
    let colours = tab::colours(widgets::palette(ui));
    let [young, grown, old] = colours.cells;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        if states > 2 {
            show_entry(ui, &[young], msg!("legend-alive"), msg!("legend-alive-help"));
            show_entry(ui, &[grown, old, colours.trail], msg!("legend-dying"), msg!("rules-states-help"));
        } else {
            show_entry(ui, &[young], msg!("legend-new"), msg!("legend-new-help"));
            show_entry(ui, &[grown, old], msg!("legend-old"), msg!("legend-old-help"));
            show_entry(ui, &[colours.trail], msg!("legend-trail"), msg!("legend-trail-help"));
        }
    });
}

/// Shows the legend of the activity view, in which settled cells are dim like ash and changing ones glow like
/// fire.
pub fn show_activity(ui: &mut Ui, controls: &mut ActionControls) {
    let colours = tab::colours(widgets::palette(ui));
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    ui.horizontal(|ui| {
        show_entry(ui, &[colours.ash()], msg!("activity-settled"), msg!("activity-settled-help"));
        show_entry(ui, &colours.fire(), msg!("activity-burning"), msg!("activity-burning-help"));
        let keys = Action::from(ViewAction::ToggleActivity).binding().chords;
        let close = Button::icon(icons::CLOSE, msg!("window-close")).keys(keys).min_size(26.0, 26.0);
        controls.custom(ui, close, ViewAction::ToggleActivity);
        probe::note(ui, "activity-legend", ui.min_rect());
    });
}

/// Shows a swatch and its name. The swatch has the colour of empty space behind it, as the world does.
fn show_entry(ui: &mut Ui, colours: &[Vec4], name: Message, help: Message) {
    ui.add_space(5.0);
    let size = vec2(CHIP * colours.len() as f32, CHIP) + vec2(RIM, RIM) * 2.0;
    let (swatch, _) = ui.allocate_exact_size(size, Sense::hover());
    ui.painter().rect_filled(swatch, 4, widgets::palette(ui).world);
    for (index, colour) in colours.iter().enumerate() {
        let [red, green, blue, _] = colour.to_array().map(|channel| (channel * 255.0).round() as u8);
        let chip = Rect::from_min_size(swatch.min + vec2(RIM + CHIP * index as f32, RIM), vec2(CHIP, CHIP));
        ui.painter().rect_filled(chip.shrink(0.5), 2, Color32::from_rgb(red, green, blue));
    }
    ui.add_space(4.0);
    widgets::label(ui, &name).on_hover_text(widgets::translate(ui, &help));
    ui.add_space(5.0);
}
