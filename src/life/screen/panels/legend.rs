//! The legends that explain the colours of the cells.

use egui::{Color32, Rect, Sense, Ui, vec2};
use glam::Vec4;

use super::controls::ActionControls;
use crate::life::render::theme_colours::{colours, state_colour};
use crate::life::screen::actions::{Action, ViewAction};
use crate::life::screen::state_names;
use crate::life::world::{PictureKind, Rule};
use crate::shared::text::{Message, msg};
use crate::shared::ui::widgets::{self, Button};
use crate::shared::ui::{icons, probe};

/// The side of one colour's square in a swatch, in points.
const CHIP: f32 = 10.0;
/// The width of the border around a swatch's squares, in points.
const RIM: f32 = 4.0;
/// The states of a rule file are listed by name if there are at most this many, and none has more characters than
/// [`LONGEST_LISTED_NAME`].
const MOST_LISTED_STATES: usize = 4;
const LONGEST_LISTED_NAME: usize = 24;
/// The most squares in a swatch.
const MOST_CHIPS: usize = 12;
/// The width of the text about broken icons, in points.
const FAULT_WIDTH: f32 = 210.0;

/// Shows the legend of the cells' ages, or of their states if the rule has more than two.
pub fn show_cells(ui: &mut Ui, rule: &Rule) {
    let palette = widgets::palette(ui);
    let [young, grown, old] = palette.cells;
    let colour = |state| state_colour(palette, rule, state);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        match PictureKind::of(rule, 0) {
            _ if rule.has_file_colours() => show_file_states(ui, rule),
            PictureKind::Density => {
                show_entry(ui, &[young], msg!("legend-new"), msg!("legend-new-help"));
                show_entry(ui, &[grown, old], msg!("legend-old"), msg!("legend-old-help"));
                show_entry(ui, &[palette.trail], msg!("legend-trail"), msg!("legend-trail-help"));
            }
            PictureKind::MeanAge { .. } => {
                show_entry(ui, &[young], msg!("legend-alive"), msg!("legend-alive-help"));
                show_entry(ui, &[grown, old, palette.trail], msg!("legend-dying"), msg!("rules-states-help"));
            }
            PictureKind::SalientState { keeps_history: true } => {
                show_entry(ui, &[colour(1)], msg!("legend-alive"), msg!("legend-unmarked-help"));
                show_entry(ui, &[colour(2)], msg!("state-envelope"), msg!("state-envelope-help"));
                show_entry(ui, &[3, 4, 5].map(colour), msg!("legend-marks"), msg!("legend-marks-help"));
            }
            PictureKind::SalientState { keeps_history: false } | PictureKind::MeanColour => {
                show_entry(ui, &[colour(1)], msg!("legend-alive"), msg!("legend-unmarked-help"));
                show_entry(
                    ui,
                    &[2, 3, 4, 8].map(colour),
                    msg!("legend-other-states"),
                    msg!("legend-other-states-help"),
                );
            }
        }
    });
    show_icon_fault(ui, rule);
}

/// Shows each state of a rule file by its name if there is room, and otherwise a strip of their colours.
fn show_file_states(ui: &mut Ui, rule: &Rule) {
    let palette = widgets::palette(ui);
    let states = 1..=(rule.states() - 1) as u8;
    let colour = |state| state_colour(palette, rule, state);
    let is_short = |name: &Message| widgets::translate(ui, name).chars().count() <= LONGEST_LISTED_NAME;
    let name = |state| state_names::name(rule, state).filter(is_short);
    let names = states.clone().map(name).collect::<Option<Vec<_>>>();
    if let Some(names) = names.filter(|names| names.len() <= MOST_LISTED_STATES) {
        for (state, name) in states.zip(names) {
            show_entry(ui, &[colour(state)], name, msg!("legend-file-states-help"));
        }
    } else {
        let colours: Vec<_> = states.clone().step_by(states.len().div_ceil(MOST_CHIPS)).map(colour).collect();
        show_entry(
            ui,
            &colours,
            msg!("legend-file-states", count = rule.states()),
            msg!("legend-file-states-help"),
        );
    }
}

/// Says why icons of a rule file were left out, if any were.
pub fn show_icon_fault(ui: &mut Ui, rule: &Rule) {
    if let Some(cause) = rule.appearance().and_then(|appearance| appearance.icon_fault()) {
        let colour = widgets::palette(ui).warning;
        let text = widgets::translate(ui, &msg!("icons-left-out", cause = cause.clone()));
        let galley = widgets::clipped_text(ui, text, 12.0, colour, FAULT_WIDTH, 5);
        egui::Frame::NONE.inner_margin(6).show(ui, |ui| ui.label(galley));
    }
}

/// Shows the legend of the activity view, in which settled cells are dim like ash and changing ones glow like
/// fire.
pub fn show_activity(ui: &mut Ui, controls: &mut ActionControls) {
    let colours = colours(widgets::palette(ui));
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    ui.horizontal(|ui| {
        show_entry(ui, &[to_colour(colours.ash())], msg!("activity-settled"), msg!("activity-settled-help"));
        show_entry(
            ui,
            &colours.fire().map(to_colour),
            msg!("activity-burning"),
            msg!("activity-burning-help"),
        );
        let keys = Action::from(ViewAction::ToggleActivity).binding().chords;
        let close = Button::icon(icons::CLOSE, msg!("window-close")).keys(keys).min_size(26.0, 26.0);
        controls.custom(ui, close, ViewAction::ToggleActivity);
        probe::note(ui, "activity-legend", ui.min_rect());
    });
}

/// Shows a swatch and its name. The swatch has the colour of empty space behind it, as the world does.
fn show_entry(ui: &mut Ui, colours: &[Color32], name: Message, help: Message) {
    ui.add_space(5.0);
    let size = vec2(CHIP * colours.len() as f32, CHIP) + vec2(RIM, RIM) * 2.0;
    let (swatch, _) = ui.allocate_exact_size(size, Sense::hover());
    ui.painter().rect_filled(swatch, 4, widgets::palette(ui).world);
    for (index, colour) in colours.iter().enumerate() {
        let chip = Rect::from_min_size(swatch.min + vec2(RIM + CHIP * index as f32, RIM), vec2(CHIP, CHIP));
        ui.painter().rect_filled(chip.shrink(0.5), 2, *colour);
    }
    ui.add_space(4.0);
    widgets::label(ui, &name).on_hover_text(widgets::translate(ui, &help));
    ui.add_space(5.0);
}

fn to_colour(colour: Vec4) -> Color32 {
    let [red, green, blue, _] = colour.to_array().map(|channel| (channel * 255.0).round() as u8);
    Color32::from_rgb(red, green, blue)
}
