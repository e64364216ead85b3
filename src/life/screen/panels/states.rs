//! The palette of a rule with more than two states, and its button in the column of tools.

use egui::{
    Align, Align2, Color32, FontId, Layout, Rect, Response, Sense, Stroke, StrokeKind, Ui, Vec2, vec2,
};

use super::controls::ActionControls;
use crate::life::screen::actions::{Action, BrushAction, EditAction, PanelAction};
use crate::life::screen::state_colours::state_colour;
use crate::life::screen::state_names;
use crate::life::screen::tab::Tab;
use crate::life::screen::tools::Tool;
use crate::life::world::Rule;
use crate::shared::text::msg;
use crate::shared::ui::widgets::{self, Button};
use crate::shared::ui::{icons, probe};

// All lengths are in points.
const WIDTH: f32 = 224.0;
/// The width of the palette with one column, including the card's margins.
pub const NARROWEST_CARD: f32 = WIDTH + 2.0 * INDENT;
/// The width of each column, where the named states take two.
const COLUMN_WIDTH: f32 = 184.0;
const ROW_HEIGHT: f32 = 25.0;
const HEADING_HEIGHT: f32 = 28.0;
const EXPLANATION_ROW_HEIGHT: f32 = 15.0;
/// The height of the card's margins, and of the gaps between its parts.
const MARGINS_HEIGHT: f32 = 30.0;
/// The space between text and the sides of the card.
const INDENT: f32 = 7.0;
/// A swatch that is narrower than this has no room for a number.
const NARROWEST_NUMBERED_SWATCH: f32 = 18.0;
/// More named states than this are listed in two columns, where the dead and live ones of a pair lie side by side.
const MOST_STATES_IN_ONE_COLUMN: u16 = 8;
/// More unnamed states than this get swatches of half the width.
const MOST_LARGE_SWATCHES: u16 = 64;

/// Shows the brush's state as a button that opens and closes the palette.
pub fn show_button(ui: &mut Ui, tab: &Tab, is_open: bool, controls: &mut ActionControls) {
    let rule = tab.editor.brush().rule();
    let state = tab.editor.brush().state;
    let binding = Action::from(PanelAction::ToggleStates).binding();
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(32.0), Sense::click());
    paint_background(ui, &response, is_open);
    paint_swatch(ui, rect.shrink(6.0), rule, state);
    probe::note(ui, binding.label, rect);
    let label = msg!("states-drawing-with", state = state_names::number_and_name(rule, state));
    if widgets::tooltip(response, &label, binding.chords).clicked() {
        controls.push(PanelAction::ToggleStates);
    }
}

/// Shows the palette. Its states scroll if it would be larger than `room`.
pub fn show(ui: &mut Ui, room: Vec2, tab: &Tab, controls: &mut ActionControls) {
    let rule = tab.editor.brush().rule();
    let chosen = tab.editor.brush().state;
    let is_named = state_names::are_named(rule);
    let has_two_columns =
        is_named && rule.states() > MOST_STATES_IN_ONE_COLUMN && room.x >= 2.0 * (COLUMN_WIDTH + INDENT);
    let width = if has_two_columns { 2.0 * COLUMN_WIDTH } else { WIDTH };
    let entry_size = match is_named {
        true => vec2(if has_two_columns { COLUMN_WIDTH } else { WIDTH }, ROW_HEIGHT),
        false if rule.states() <= MOST_LARGE_SWATCHES => Vec2::splat(WIDTH / 8.0),
        false => Vec2::splat(WIDTH / 16.0),
    };
    let explanation_rows = if has_two_columns { 2 } else { 3 };
    let explanation_height = explanation_rows as f32 * EXPLANATION_ROW_HEIGHT;
    let list_height = (room.y - HEADING_HEIGHT - explanation_height - MARGINS_HEIGHT).max(2.0 * ROW_HEIGHT);

    ui.set_width(width);
    ui.set_max_height(HEADING_HEIGHT + list_height + explanation_height + MARGINS_HEIGHT);
    show_heading(ui, width, tab, controls);
    let scroll = egui::ScrollArea::vertical().max_height(list_height).min_scrolled_height(list_height);
    let pointed = scroll.show(ui, |ui| show_entries(ui, width, entry_size, rule, chosen, controls)).inner;

    let explained = pointed.unwrap_or(chosen);
    let mut text = widgets::translate(ui, &state_names::explanation(rule, explained));
    if !is_named {
        text = format!("{}\n{text}", widgets::translate(ui, &state_names::number_and_name(rule, explained)));
    }
    let palette = widgets::palette(ui);
    ui.add_space(2.0);
    let (rect, _) = ui.allocate_exact_size(vec2(width, explanation_height + 8.0), Sense::hover());
    let rect = rect.shrink2(vec2(INDENT, 0.0));
    ui.painter().hline(rect.x_range(), rect.top(), Stroke::new(1.0, palette.line));
    let galley = widgets::clipped_text(ui, text, 12.0, palette.weak, rect.width(), explanation_rows);
    ui.painter().galley(rect.min + vec2(0.0, 6.0), galley, palette.weak);
}

fn show_heading(ui: &mut Ui, width: f32, tab: &Tab, controls: &mut ActionControls) {
    let small = |button: Button| button.min_size(HEADING_HEIGHT, HEADING_HEIGHT);
    ui.allocate_ui_with_layout(vec2(width, HEADING_HEIGHT), Layout::right_to_left(Align::Center), |ui| {
        let keys = Action::from(PanelAction::ToggleStates).binding().chords;
        let close = Button::icon(icons::CLOSE, msg!("window-close")).keys(keys);
        controls.custom(ui, small(close), PanelAction::ToggleStates);
        controls.styled(ui, icons::BUCKET, EditAction::FillWithState, small);
        for (icon, tool) in [(icons::REPLACE, Tool::ReplaceState), (icons::PIPETTE, Tool::PickState)] {
            let is_in_use = tab.editor.tool() == tool;
            controls.styled(ui, icon, EditAction::Use(tool), |button| small(button).selected(is_in_use));
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add_space(INDENT);
            widgets::label(ui, &msg!("states-title"));
        });
    });
}

/// Shows every state, row by row. Returns the one under the pointer.
fn show_entries(
    ui: &mut Ui,
    width: f32,
    entry_size: Vec2,
    rule: &Rule,
    chosen: u8,
    controls: &mut ActionControls,
) -> Option<u8> {
    let per_row = (width / entry_size.x).round() as u16;
    let height = f32::from(rule.states().div_ceil(per_row)) * entry_size.y;
    let (grid, grid_response) = ui.allocate_exact_size(vec2(width, height), Sense::hover());
    let last_chosen =
        ui.data_mut(|data| data.get_temp_mut_or_default::<Option<u8>>(grid_response.id).replace(chosen));
    let mut pointed = None;
    for index in 0..rule.states() {
        let state = index as u8;
        let place = vec2(f32::from(index % per_row), f32::from(index / per_row));
        let rect = Rect::from_min_size(grid.min + place * entry_size, entry_size);
        let response = ui.interact(rect, grid_response.id.with(state), Sense::click());
        paint_entry(ui, &response, rule, state, state == chosen);
        probe::note(ui, &format!("state-{state}"), rect);
        if state == chosen && last_chosen != Some(chosen) {
            response.scroll_to_me(None);
        }
        if response.hovered() {
            pointed = Some(state);
        }
        if response.clicked() {
            controls.push(BrushAction::SetState(state));
        }
    }
    pointed
}

fn paint_entry(ui: &Ui, response: &Response, rule: &Rule, state: u8, is_chosen: bool) {
    let palette = widgets::palette(ui);
    let rect = response.rect;
    if !state_names::are_named(rule) {
        paint_swatch(ui, rect.shrink(rect.width() / 14.0), rule, state);
        if is_chosen || response.hovered() || response.has_focus() {
            let colour = if is_chosen { palette.text } else { palette.weak };
            ui.painter().rect_stroke(rect, rect.width() / 5.0, Stroke::new(1.5, colour), StrokeKind::Inside);
        }
        return;
    }
    paint_background(ui, response, is_chosen);
    let swatch = Rect::from_center_size(rect.left_center() + vec2(15.0, 0.0), Vec2::splat(19.0));
    paint_swatch(ui, swatch, rule, state);
    let colour = if is_chosen { palette.accent } else { palette.text };
    let name = widgets::translate(ui, &state_names::name(rule, state));
    let galley = widgets::clipped_text(ui, name, 13.0, colour, rect.right() - swatch.right() - 9.0, 1);
    ui.painter().galley(swatch.right_center() + vec2(INDENT, -galley.size().y / 2.0), galley, colour);
}

fn paint_background(ui: &Ui, response: &Response, is_selected: bool) {
    let palette = widgets::palette(ui);
    if is_selected || response.hovered() || response.has_focus() {
        ui.painter().rect_filled(response.rect, 7, if is_selected { palette.tint() } else { palette.raised });
    }
}

/// Paints a square in the colour of `state`, with its number if there is room.
fn paint_swatch(ui: &Ui, rect: Rect, rule: &Rule, state: u8) {
    let palette = widgets::palette(ui);
    let fill = state_colour(palette, rule, state);
    let outline = Stroke::new(1.0, palette.weak.gamma_multiply(0.3));
    ui.painter().rect(rect, rect.width() / 5.0, fill, outline, StrokeKind::Inside);
    if rect.width() >= NARROWEST_NUMBERED_SWATCH {
        let ink = if fill.intensity() > 0.55 { Color32::BLACK } else { Color32::WHITE };
        let font = FontId::proportional(if state < 100 { 11.0 } else { 9.0 });
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, state, font, ink);
    }
}
