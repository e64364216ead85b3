//! The status bar at the bottom. It shows the state of the run on the left, and the pointer and the world on
//! the right.

use std::time::Instant;

use egui::{Align, Color32, FontId, Layout, Sense, Ui, vec2};

use crate::life::engine::Algorithm;
use crate::life::screen::actions::{Action, DialogKind, ExploreAction, PanelAction, ViewAction};
use crate::life::screen::tab::{Tab, guards_against_strobing};
use crate::life::screen::{formatting, object_names, state_names};
use crate::life::world::{Count, Xy};
use crate::shared::text::{Message, msg};
use crate::shared::ui::context::Context;
use crate::shared::ui::{probe, widgets};

const HEIGHT: f32 = 28.0;
const SPACING: f32 = 16.0;
/// The highest [`StatusItem::drop_order`].
const FIRST_DROPPED: u8 = 7;

struct StatusItem {
    name: Option<Message>,
    value: Message,
    colour: Color32,
    /// More than the bar has room for, such as all the digits of a value that is shown rounded.
    in_full: Option<String>,
    /// The action of a click on the item.
    action: Option<Action>,
    /// When room is short, the items with the highest number are dropped first. Those with 0 always stay.
    drop_order: u8,
}

/// Returns the actions of the items that were clicked. With `hint_until`, the bar also shows a hint for
/// newcomers.
pub fn show(ui: &mut Ui, tab: &Tab, hint_until: Option<Instant>, cx: &Context) -> Vec<Action> {
    let [mut left, mut right] = items(ui, tab, cx);
    let mut actions = Vec::new();
    if let Some(end) = hint_until {
        ui.ctx().request_repaint_after(end.saturating_duration_since(Instant::now()));
        let colour = widgets::palette(ui).accent;
        left.push(StatusItem {
            name: None,
            value: msg!("life-hint"),
            colour,
            in_full: None,
            action: None,
            drop_order: FIRST_DROPPED,
        });
    }
    egui::Panel::bottom("status").exact_size(HEIGHT).resizable(false).frame(widgets::bar(ui)).show(
        ui,
        |ui| {
            for drop_order in (1..=FIRST_DROPPED).rev() {
                let widths = left.iter().chain(&right).map(|item| item.lay_out(ui)).map(|(_, width)| width);
                if widths.sum::<f32>() > ui.available_width() {
                    left.retain(|item| item.drop_order < drop_order);
                    right.retain(|item| item.drop_order < drop_order);
                }
            }
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.horizontal_centered(|ui| {
                actions.extend(left.iter().filter_map(|item| item.show(ui)));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    actions.extend(right.iter().rev().filter_map(|item| item.show(ui)));
                });
            });
        },
    );
    actions
}

/// Returns the items at the left and those at the right.
fn items(ui: &Ui, tab: &Tab, cx: &Context) -> [Vec<StatusItem>; 2] {
    let status = tab.status();
    let palette = widgets::palette(ui);
    let language = cx.language;
    // In the calls of `item` below, the last argument is the `drop_order`.
    let item = |name, value, action, drop_order| StatusItem {
        name,
        value,
        colour: palette.text,
        in_full: None,
        action,
        drop_order,
    };

    let rate =
        msg!("life-generations-per-second", rate = formatting::rate(status.rates.generations, language));
    let count = |name, count: &Count, action| StatusItem {
        in_full: formatting::full_count(count, language),
        ..item(Some(name), formatting::verbatim(formatting::short_count(count, language)), Some(action), 0)
    };
    let mut population = count(msg!("life-population"), &status.population, ViewAction::ToggleGraph.into());
    if status.occupied != status.population {
        let counts = msg!("life-live-and-occupied", live = &status.population, occupied = &status.occupied);
        population.in_full = Some(widgets::translate(ui, &counts));
    }
    let mut left = vec![
        count(msg!("life-generation"), &status.generation, DialogKind::Generation.into()),
        population,
        item(None, if status.running { rate } else { msg!("life-paused") }, None, 2),
    ];
    let period = status
        .period
        .map(|period| if period == 1 { msg!("life-still") } else { msg!("life-period", period = period) });
    let strobe_guard_note = guards_against_strobing(status, cx).then(|| msg!("life-strobe-guarded"));
    left.extend(
        period
            .into_iter()
            .chain(strobe_guard_note)
            .map(|value| StatusItem { colour: palette.accent, ..item(None, value, None, 5) }),
    );

    let world = formatting::world(status.world.topology);
    let pointer = tab.pointed_cell().map(|Xy { x, y }| formatting::verbatim(format!("({x}, {y})")));
    let rule = &status.world.rule;
    // Empty space goes without saying. The state comes first, so that the items after it keep still.
    let state = tab.state_picker.pointed().filter(|state| *state != 0);
    let mut right =
        Vec::from_iter(state.map(|state| item(None, state_names::number_and_name(rule, state), None, 1)));
    right.extend(pointer.map(|coordinates| item(None, coordinates, None, 1)));
    right.extend(status.soup.as_ref().map(|soup| StatusItem {
        colour: palette.weak,
        in_full: Some(soup.command()),
        ..item(None, object_names::soup(soup), Some(ExploreAction::CopySoupCommand.into()), FIRST_DROPPED)
    }));
    // A rule that is written LifeHistory, for example, needs no name beside it.
    let name = formatting::rule_name(rule).filter(|_| !rule.to_string().starts_with("Life"));
    right.extend([
        StatusItem { colour: palette.weak, ..item(None, world, Some(DialogKind::Size.into()), 6) },
        item(name, formatting::verbatim(formatting::rule(rule)), Some(PanelAction::ToggleRules.into()), 4),
    ]);
    // Only a world that suits HashLife has a choice of algorithm. A torus on automatic tiles is the usual case, as
    // on the first screen, and needs no remark.
    let is_usual =
        status.world.topology.has_seams() && status.algorithm == Algorithm::Tiles && status.pinned.is_none();
    if Algorithm::HashLife.supports(&status.world) && !is_usual {
        let (name, colour) = match status.pinned {
            Some(_) => (msg!("life-pinned"), palette.accent),
            None => (msg!("life-auto"), palette.text),
        };
        let algorithm = formatting::algorithm(status.algorithm);
        right.push(StatusItem {
            colour,
            ..item(Some(name), algorithm, Some(DialogKind::Algorithm.into()), 3)
        });
    }
    let processor = if status.algorithm == Algorithm::HashLife { "cpu" } else { status.backend.kind() };
    right.push(item(
        None,
        formatting::verbatim(processor.to_uppercase()),
        Some(PanelAction::TogglePerformance.into()),
        4,
    ));
    [left, right]
}

impl StatusItem {
    /// Returns the text and the width to give it. The width changes only in steps, so that the items beside
    /// it keep still.
    fn lay_out(&self, ui: &Ui) -> (std::sync::Arc<egui::Galley>, f32) {
        let mut job = egui::text::LayoutJob::default();
        let format = |colour| egui::TextFormat::simple(FontId::proportional(13.0), colour);
        if let Some(name) = &self.name {
            job.append(
                &format!("{}  ", widgets::translate(ui, name)),
                0.0,
                format(widgets::palette(ui).weak),
            );
        }
        job.append(&widgets::translate(ui, &self.value), 0.0, format(self.colour));
        let galley = ui.painter().layout_job(job);
        let width = (galley.size().x / 8.0).ceil() * 8.0 + SPACING;
        (galley, width)
    }

    fn show(&self, ui: &mut Ui) -> Option<Action> {
        let (galley, width) = self.lay_out(ui);
        let sense = if self.action.is_some() { Sense::CLICK } else { Sense::hover() };
        let (rect, response) = ui.allocate_exact_size(vec2(width, HEIGHT - 6.0), sense);
        if self.action.is_some() && response.hovered() {
            ui.painter().rect_filled(rect, 5, widgets::palette(ui).raised);
        }
        ui.painter().galley(
            rect.left_center() + vec2(SPACING / 2.0, -galley.size().y / 2.0),
            galley,
            self.colour,
        );
        probe::note(ui, self.name.as_ref().unwrap_or(&self.value).key(), rect);
        let action = self.action?;
        let binding = action.binding();
        let response = match &self.in_full {
            Some(digits) => response.on_hover_ui(|ui| widgets::long_text(ui, digits.clone())),
            None => response,
        };
        widgets::tooltip(response, &msg!(binding.label), binding.chords).clicked().then_some(action)
    }
}
