//! The palette of a rule with more than two states, and its button in the column of tools.

use egui::{Align, Align2, FontId, Layout, Rect, Response, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::controls::ActionControls;
use super::{legend, swatch};
use crate::life::screen::actions::{Action, BrushAction, EditAction, PanelAction};
use crate::life::screen::state_names;
use crate::life::screen::tab::Tab;
use crate::life::screen::tools::Tool;
use crate::life::world::Rule;
use crate::shared::text::msg;
use crate::shared::ui::widgets::{self, Button};
use crate::shared::ui::{icons, probe};

// All lengths are in points.
const WIDTH: f32 = 224.0;
/// The width of the palette with a grid or one column, including the card's margins.
pub const NARROWEST_CARD: f32 = NUMBERS_WIDTH + 8.0 * LARGE_SWATCH + 2.0 * INDENT;
/// The width of each column, where the named states take two.
const COLUMN_WIDTH: f32 = 204.0;
const ROW_HEIGHT: f32 = 25.0;
const HEADING_HEIGHT: f32 = 28.0;
const EXPLANATION_ROW_HEIGHT: f32 = 15.0;
/// The height of the card's margins, and of the gaps between its parts.
const MARGINS_HEIGHT: f32 = 30.0;
/// The space between text and the sides of the card.
const INDENT: f32 = 7.0;
/// In a grid of swatches, each row starts with the number of its first state, in a column of this width.
const NUMBERS_WIDTH: f32 = 24.0;
const LARGE_SWATCH: f32 = 28.0;
/// The most rows of large swatches that show without scrolling.
const MOST_GRID_ROWS: f32 = 9.5;
/// More named states than this are listed in two columns, where the dead and live ones of a pair lie side by side.
const MOST_STATES_IN_ONE_COLUMN: u16 = 8;
/// A rule file with more states than this has a grid, even if they have names.
const MOST_LISTED_FILE_STATES: u16 = 12;
/// More states in a grid than this get small swatches, sixteen to a row in place of eight, unless they show icons.
const MOST_LARGE_SWATCHES: u16 = 64;

/// How the palette lays out the states.
#[derive(Clone, Copy)]
struct Entries {
    /// Whether each state has a row with its name. Otherwise they are a grid of swatches.
    is_list: bool,
    per_row: u16,
    size: Vec2,
    shows_icons: bool,
}

impl Entries {
    fn new(rule: &Rule, room: Vec2, shows_icons: bool) -> Self {
        let is_explained = state_names::are_explained(rule);
        let is_list =
            state_names::are_named(rule) && (is_explained || rule.states() <= MOST_LISTED_FILE_STATES);
        let has_two_columns = is_explained
            && rule.states() > MOST_STATES_IN_ONE_COLUMN
            && room.x >= 2.0 * (COLUMN_WIDTH + INDENT);
        let (per_row, size) = match is_list {
            true if has_two_columns => (2, vec2(COLUMN_WIDTH, ROW_HEIGHT)),
            true => (1, vec2(WIDTH, ROW_HEIGHT)),
            false if rule.states() <= MOST_LARGE_SWATCHES => (8, Vec2::splat(LARGE_SWATCH)),
            false if shows_icons && rule.icons().is_some() => (8, Vec2::splat(LARGE_SWATCH)),
            false => (16, Vec2::splat(LARGE_SWATCH / 2.0)),
        };
        Self { is_list, per_row, size, shows_icons }
    }

    /// Returns the width left of the first entry of a row.
    fn indent(self) -> f32 {
        if self.is_list { 0.0 } else { NUMBERS_WIDTH }
    }

    fn width(self) -> f32 {
        self.indent() + f32::from(self.per_row) * self.size.x
    }
}

/// Shows the brush's state as a button that opens and closes the palette.
pub fn show_button(ui: &mut Ui, tab: &Tab, is_open: bool, shows_icons: bool, controls: &mut ActionControls) {
    let rule = tab.editor.brush().rule();
    let state = tab.editor.brush().state;
    let binding = Action::from(PanelAction::ToggleStates).binding();
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(32.0), Sense::click());
    paint_background(ui, &response, is_open);
    swatch::paint(ui, rect.shrink(5.0), rule, state, shows_icons);
    probe::note(ui, binding.label, rect);
    let label = msg!("states-drawing-with", state = state_names::number_and_name(rule, state));
    if widgets::tooltip(response, &label, binding.chords).clicked() {
        controls.push(PanelAction::ToggleStates);
    }
}

/// Shows the palette. Its states scroll if it would be larger than `room`.
pub fn show(ui: &mut Ui, room: Vec2, tab: &Tab, shows_icons: bool, controls: &mut ActionControls) {
    let rule = tab.editor.brush().rule();
    let chosen = tab.editor.brush().state;
    let entries = Entries::new(rule, room, shows_icons);
    let width = entries.width();
    let is_explained = state_names::are_explained(rule);
    // Under a rule file the text has only the name, which a list shows already.
    let explanation_rows = match is_explained {
        true if entries.per_row == 2 => 2,
        true => 3,
        false if entries.is_list => 0,
        false => 1 + usize::from(state_names::are_named(rule)),
    };
    let explanation_height = explanation_rows as f32 * EXPLANATION_ROW_HEIGHT;
    let list_height = (room.y - HEADING_HEIGHT - explanation_height - MARGINS_HEIGHT).max(2.0 * ROW_HEIGHT);
    let list_height =
        if entries.is_list { list_height } else { list_height.min(MOST_GRID_ROWS * LARGE_SWATCH) };

    ui.set_width(width);
    ui.set_max_height(HEADING_HEIGHT + list_height + explanation_height + MARGINS_HEIGHT);
    show_heading(ui, width, tab, controls);
    let scroll = egui::ScrollArea::vertical().max_height(list_height).min_scrolled_height(list_height);
    let pointed = scroll.show(ui, |ui| show_entries(ui, entries, rule, chosen, controls)).inner;

    let explained = pointed.unwrap_or(chosen);
    let lines = [
        (!entries.is_list).then(|| state_names::number_and_name(rule, explained)),
        is_explained.then(|| state_names::explanation(rule, explained)),
    ];
    let lines: Vec<_> = lines.iter().flatten().map(|line| widgets::translate(ui, line)).collect();
    if !lines.is_empty() {
        show_explanation(ui, width, lines.join("\n"), explanation_rows);
    }
    legend::show_icon_fault(ui, rule);
}

fn show_explanation(ui: &mut Ui, width: f32, text: String, rows: usize) {
    let palette = widgets::palette(ui);
    ui.add_space(2.0);
    let (rect, _) =
        ui.allocate_exact_size(vec2(width, rows as f32 * EXPLANATION_ROW_HEIGHT + 8.0), Sense::hover());
    let rect = rect.shrink2(vec2(INDENT, 0.0));
    ui.painter().hline(rect.x_range(), rect.top(), Stroke::new(1.0, palette.line));
    let galley = widgets::clipped_text(ui, text, 12.0, palette.weak, rect.width(), rows);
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
    entries: Entries,
    rule: &Rule,
    chosen: u8,
    controls: &mut ActionControls,
) -> Option<u8> {
    let Entries { per_row, size, .. } = entries;
    let height = f32::from(rule.states().div_ceil(per_row)) * size.y;
    let (grid, grid_response) = ui.allocate_exact_size(vec2(entries.width(), height), Sense::hover());
    let last_chosen =
        ui.data_mut(|data| data.get_temp_mut_or_default::<Option<u8>>(grid_response.id).replace(chosen));
    let mut pointed = None;
    for index in 0..rule.states() {
        let state = index as u8;
        let place = vec2(f32::from(index % per_row), f32::from(index / per_row));
        let rect = Rect::from_min_size(grid.min + vec2(entries.indent(), 0.0) + place * size, size);
        if !entries.is_list && place.x == 0.0 {
            let end = rect.left_center() - vec2(4.0, 0.0);
            let colour = widgets::palette(ui).weak;
            ui.painter().text(end, Align2::RIGHT_CENTER, state, FontId::proportional(10.0), colour);
        }
        let response = ui.interact(rect, grid_response.id.with(state), Sense::click());
        paint_entry(ui, &response, entries, rule, state, state == chosen);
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

fn paint_entry(ui: &Ui, response: &Response, entries: Entries, rule: &Rule, state: u8, is_chosen: bool) {
    let palette = widgets::palette(ui);
    let rect = response.rect;
    if !entries.is_list {
        swatch::paint(ui, rect.shrink(rect.width() / 14.0), rule, state, entries.shows_icons);
        if is_chosen || response.hovered() || response.has_focus() {
            let colour = if is_chosen { palette.text } else { palette.weak };
            ui.painter().rect_stroke(rect, rect.width() / 5.0, Stroke::new(1.5, colour), StrokeKind::Inside);
        }
        return;
    }
    paint_background(ui, response, is_chosen);
    let swatch = Rect::from_center_size(rect.left_center() + vec2(15.0, 0.0), Vec2::splat(19.0));
    swatch::paint(ui, swatch, rule, state, entries.shows_icons);
    let colour = if is_chosen { palette.accent } else { palette.text };
    let name = widgets::translate(ui, &state_names::number_and_name(rule, state));
    let galley = widgets::clipped_text(ui, name, 13.0, colour, rect.right() - swatch.right() - 9.0, 1);
    if galley.elided {
        response.clone().on_hover_text(galley.text());
    }
    ui.painter().galley(swatch.right_center() + vec2(INDENT, -galley.size().y / 2.0), galley, colour);
}

fn paint_background(ui: &Ui, response: &Response, is_selected: bool) {
    let palette = widgets::palette(ui);
    if is_selected || response.hovered() || response.has_focus() {
        ui.painter().rect_filled(response.rect, 7, if is_selected { palette.tint() } else { palette.raised });
    }
}
