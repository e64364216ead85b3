//! The bar at the bottom: the state of the run on the left, the pointer and the world on the right.

use std::time::Instant;

use egui::{Align, Color32, FontId, Layout, Sense, Ui, vec2};

use crate::life::engine::Algorithm;
use crate::life::screen::actions::{Action, Question, RuleAction, ViewAction};
use crate::life::screen::{LifeScreen, wording, world_view};
use crate::life::world::{Count, Xy};
use crate::shared::text::{Message, msg};
use crate::shared::ui::context::Context;
use crate::shared::ui::{probe, widgets};

const HEIGHT: f32 = 28.0;
const SPACING: f32 = 16.0;

struct Reading {
    name: Option<Message>,
    value: Message,
    colour: Color32,
    /// All the digits of a value that is shown rounded.
    in_full: Option<String>,
    /// What a click on it does.
    action: Option<Action>,
    /// Readings with a higher number are the first to go when room is short.
    spareness: u8,
}

pub fn status_bar(ui: &mut Ui, screen: &mut LifeScreen, cx: &Context) {
    let [mut left, mut right] = readings(ui, screen, cx);
    screen.panels.hint_until.take_if(|end| *end <= Instant::now());
    if let Some(end) = screen.panels.hint_until {
        ui.ctx().request_repaint_after(end.saturating_duration_since(Instant::now()));
        let colour = widgets::palette(ui).accent;
        left.push(Reading {
            name: None,
            value: msg!("life-hint"),
            colour,
            in_full: None,
            action: None,
            spareness: 7,
        });
    }
    egui::Panel::bottom("status").exact_size(HEIGHT).resizable(false).frame(widgets::bar(ui)).show(
        ui,
        |ui| {
            for spareness in (1..=7).rev() {
                if left.iter().chain(&right).map(|reading| reading.lay_out(ui).1).sum::<f32>()
                    > ui.available_width()
                {
                    left.retain(|reading| reading.spareness < spareness);
                    right.retain(|reading| reading.spareness < spareness);
                }
            }
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.horizontal_centered(|ui| {
                screen.actions.extend(left.iter().filter_map(|reading| reading.show(ui)));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    screen.actions.extend(right.iter().rev().filter_map(|reading| reading.show(ui)));
                });
            });
        },
    );
}

fn readings(ui: &Ui, screen: &LifeScreen, cx: &Context) -> [Vec<Reading>; 2] {
    let (status, palette, language) = (&screen.status, widgets::palette(ui), cx.language);
    let reading = |name, value, action, spareness| Reading {
        name,
        value,
        colour: palette.text,
        in_full: None,
        action,
        spareness,
    };
    let plain = |text: String| msg!("life-value", value = text);
    let rate = msg!("life-generations-per-second", rate = wording::rate(status.rates.generations, language));
    let count = |name, count: &Count, action| Reading {
        in_full: wording::full_count(count, language),
        ..reading(Some(name), plain(wording::short_count(count, language)), Some(action), 0)
    };
    let mut left = vec![
        count(msg!("life-generation"), &status.generation, Question::Generation.into()),
        count(msg!("life-population"), &status.population, ViewAction::ToggleGraph.into()),
        reading(None, if status.running { rate } else { msg!("life-paused") }, None, 2),
    ];
    let period = status
        .period
        .map(|period| if period == 1 { msg!("life-still") } else { msg!("life-period", period = period) });
    let guard = world_view::guards_against_strobing(status, cx).then(|| msg!("life-strobe-guarded"));
    left.extend(
        period
            .into_iter()
            .chain(guard)
            .map(|value| Reading { colour: palette.accent, ..reading(None, value, None, 5) }),
    );

    let world = wording::world(status.world.topology);
    let pointer = screen.pointed_cell().map(|Xy { x, y }| plain(format!("({x}, {y})")));
    let mut right = Vec::from_iter(pointer.map(|place| reading(None, place, None, 1)));
    let name = status.world.rule.name().map(|name| msg!("life-value", value = name));
    right.extend([
        Reading { colour: palette.weak, ..reading(None, world, Some(Question::Size.into()), 6) },
        reading(name, plain(wording::rule(&status.world.rule)), Some(RuleAction::TogglePanel.into()), 4),
    ]);
    // No other world has a choice.
    if status.world.suits_hashlife() {
        let (name, colour) = match status.pinned {
            Some(_) => (msg!("life-pinned"), palette.accent),
            None => (msg!("life-auto"), palette.text),
        };
        let algorithm = wording::algorithm(status.algorithm);
        right.push(Reading { colour, ..reading(Some(name), algorithm, Some(Question::Algorithm.into()), 3) });
    }
    let processor = if status.algorithm == Algorithm::HashLife { "cpu" } else { status.backend.kind() };
    right.push(reading(None, plain(processor.to_uppercase()), Some(ViewAction::TogglePerformance.into()), 4));
    [left, right]
}

impl Reading {
    /// The text and the width to give it, which changes only in steps so that neighbours keep still.
    fn lay_out(&self, ui: &Ui) -> (std::sync::Arc<egui::Galley>, f32) {
        let mut job = egui::text::LayoutJob::default();
        let format = |colour| egui::TextFormat::simple(FontId::proportional(13.0), colour);
        if let Some(name) = &self.name {
            job.append(&format!("{}  ", widgets::word(ui, name)), 0.0, format(widgets::palette(ui).weak));
        }
        job.append(&widgets::word(ui, &self.value), 0.0, format(self.colour));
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
