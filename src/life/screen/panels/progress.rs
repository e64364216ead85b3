//! The progress card of *long work*, which is a task or a step that has lasted long enough to be noticed. A
//! *step* is one advance of a running world. The card has the work's name, a progress bar and a button to
//! cancel it.

use std::time::{Duration, Instant};

use egui::Ui;

use super::controls::ActionControls;
use super::text;
use crate::life::document::LongWork;
use crate::life::screen::actions::{FilmAction, TimeAction};
use crate::life::screen::tab::DocumentClient;
use crate::shared::text::msg;
use crate::shared::ui::bindings::Chord;
use crate::shared::ui::widgets::{self, Button};
use crate::shared::video::FilmProgress;

/// The card of a step stays for this long, so that it does not blink from one long step to the next.
const STEP_CARD_TIME: Duration = Duration::from_secs(1);
/// The width of the card without its text, in points.
const FIXED_WIDTH: f32 = 290.0;
const FILM_BAR_WIDTH: f32 = 190.0;

/// Remembers the last long step, and when it was seen.
#[derive(Default)]
pub struct ProgressCard(Option<(LongWork, Instant)>);

impl ProgressCard {
    /// Returns the work to show.
    pub fn update(&mut self, document: &DocumentClient) -> Option<LongWork> {
        if let Some(work) = document.long_work() {
            self.0 = work.is_step.then(|| (work.clone(), Instant::now()));
            return Some(work);
        }
        let is_running = document.status().running;
        self.0.take_if(|(_, seen)| !is_running || seen.elapsed() > STEP_CARD_TIME);
        let (step, _) = self.0.as_mut()?;
        if let Some(next) = document.progress().filter(|work| work.is_step) {
            *step = next;
        }
        Some(step.clone())
    }
}

/// Shows the card. `max_width` is in points.
pub fn show(ui: &mut Ui, max_width: f32, progress: &LongWork, controls: &mut ActionControls) {
    text::show_fitted(ui, &progress.label, widgets::palette(ui).text, max_width - FIXED_WIDTH);
    // If the fraction done is unknown, a quarter of the bar sweeps across it once a second.
    let sweep = progress.since.elapsed().as_secs_f32().fract() * 0.75;
    let filled = progress.share.map_or([sweep, sweep + 0.25], |done| [0.0, done.clamp(0.02, 1.0)]);
    show_bar(ui, 140.0, filled);
    ui.add_space(8.0);
    if progress.cancellable {
        let escape = &[Chord::Plain(egui::Key::Escape)];
        controls.custom(ui, Button::text(msg!("window-cancel")).keys(escape), TimeAction::Cancel);
    }
}

/// Shows the card of the film that is being made.
pub fn show_film(ui: &mut Ui, progress: &FilmProgress, controls: &mut ActionControls) {
    let label = match progress.frames_done() {
        0 => msg!("film-preparing"),
        done => msg!("film-progress", done = done, frames = progress.frames_expected()),
    };
    ui.horizontal(|ui| {
        ui.add_space(8.0);
        ui.vertical(|ui| {
            ui.set_width(FILM_BAR_WIDTH);
            ui.add_space(3.0);
            ui.add(egui::Label::new(widgets::translate(ui, &label)).truncate());
            ui.add_space(2.0);
            show_bar(ui, FILM_BAR_WIDTH, [0.0, progress.fraction().max(0.02)]);
        });
        ui.add_space(10.0);
        let escape = &[Chord::Plain(egui::Key::Escape)];
        controls.custom(ui, Button::text(msg!("window-cancel")).keys(escape), FilmAction::Cancel);
    });
}

/// Shows a progress bar that is filled from one fraction of its width to another.
pub fn show_bar(ui: &mut Ui, width: f32, filled: [f32; 2]) {
    let palette = widgets::palette(ui);
    let (rail, _) = ui.allocate_exact_size(egui::vec2(width, 4.0), egui::Sense::hover());
    let [from, to] = filled.map(|fraction| rail.left() + rail.width() * fraction);
    ui.painter().rect_filled(rail, 2, palette.line);
    ui.painter().rect_filled(rail.with_min_x(from).with_max_x(to), 2, palette.accent);
}
