//! The tour: every scene in turn, with no panels, until there is input.

use std::time::{Duration, Instant};

use egui::{Align2, CursorIcon, Event, Key, Rect, Ui};

use super::caption::{FADE_TIME, curtain};
use crate::life::gallery::scenes;
use crate::life::screen::{LifeScreen, formatting};
use crate::shared::text::{Message, msg};
use crate::shared::ui::bindings::{self, EVERYWHERE};
use crate::shared::ui::context::Context;
use crate::shared::ui::keep_awake::KeepAwake;
use crate::shared::ui::request::Request;
use crate::shared::ui::widgets::{self, palette};

/// A scene that could not be opened is left after this time, in which its error can be read.
const PATIENCE: Duration = Duration::from_secs(4);
/// The way out is named at the start, and for this long after the pointer has moved.
const HINT_TIME: Duration = Duration::from_secs(4);
/// From the edges of the window, in points.
const MARGIN: f32 = 28.0;

pub struct Tour {
    /// How many scenes have ended.
    pub finished: usize,
    /// When the worker was last seen to be opening the scene.
    waiting_since: Instant,
    hinted_at: Instant,
    _awake: KeepAwake,
}

impl LifeScreen {
    pub(in crate::life::screen) fn start_tour(&mut self, cx: &Context) {
        let now = Instant::now();
        self.tour =
            Some(Tour { finished: 0, waiting_since: now, hinted_at: now, _awake: KeepAwake::begin("Tour") });
        self.open_scene(&scenes()[0], false, cx);
    }

    /// A whole frame of the tour. The input that ends it does nothing else.
    pub(in crate::life::screen) fn show_tour(&mut self, ui: &Ui, cx: &mut Context) {
        self.take_update(cx);
        let area = self.take_canvas(ui, cx);
        self.direct_scene(ui, cx);
        self.move_camera(cx);
        self.world_view.recolour(cx);
        (self.panels.minimap, self.editor.pointer) = (None, None);
        self.paint_tour(ui, area);
        ui.ctx().set_cursor_icon(CursorIcon::None);
        ui.ctx().request_repaint_after(Duration::from_millis(33));
        if ui.input(|input| input.events.iter().any(takes_over)) {
            self.tour = None;
            cx.waker.wake();
        } else {
            self.go_on_with_tour(ui, cx);
        }
    }

    fn go_on_with_tour(&mut self, ui: &Ui, cx: &Context) {
        let Some(tour) = &mut self.tour else { return };
        if ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO) {
            tour.hinted_at = Instant::now();
        }
        if self.worker.progress().is_some() {
            tour.waiting_since = Instant::now();
        }
        let is_over = match self.director.as_ref().filter(|director| director.has_begun()) {
            Some(director) => director.seconds_open >= director.scene.script.duration(),
            None => tour.waiting_since.elapsed() > PATIENCE,
        };
        if is_over {
            (tour.finished, tour.waiting_since) = (tour.finished + 1, Instant::now());
            let next = &scenes()[tour.finished % scenes().len()];
            self.open_scene(next, true, cx);
        }
    }

    fn paint_tour(&self, ui: &Ui, area: Rect) {
        match self.director.as_ref().filter(|director| director.has_begun()) {
            None => curtain(ui, area, 0.0),
            Some(director) => {
                let seconds_left = director.scene.script.duration() - director.seconds_open;
                let clarity = director.seconds_open.min(seconds_left) / FADE_TIME;
                curtain(ui, area, clarity);
                director.caption(ui, area.shrink(MARGIN), Align2::LEFT_BOTTOM, Some(self.facts(ui)), clarity);
            }
        }
        if self.tour.as_ref().is_some_and(|tour| tour.hinted_at.elapsed() < HINT_TIME) {
            let text = widgets::word(ui, &msg!("gallery-take-over"));
            let text =
                widgets::clipped_text(ui, text, 13.0, palette(ui).text, area.width() - 3.0 * MARGIN, 2);
            let pill = Align2::CENTER_TOP
                .align_size_within_rect(text.size() + egui::vec2(28.0, 12.0), area.shrink(MARGIN));
            ui.painter().rect_filled(pill, 14, palette(ui).panel);
            ui.painter().galley(pill.center() - text.size() / 2.0, text, palette(ui).text);
        }
    }

    fn facts(&self, ui: &Ui) -> Message {
        let count = |count| formatting::short_count(count, widgets::language(ui));
        msg!(
            "gallery-facts",
            rule = formatting::rule(&self.status.world.rule),
            generation = count(&self.status.generation),
            population = count(&self.status.population)
        )
    }
}

/// Any key, button or wheel does, but for the keys of the window itself, such as that for a screenshot.
fn takes_over(event: &Event) -> bool {
    match event {
        Event::Key { pressed: true, key, .. } => {
            let requests = bindings::actions_of(std::slice::from_ref(event), EVERYWHERE);
            *key == Key::Escape || requests.iter().all(|request| *request == Request::Help)
        }
        Event::PointerButton { pressed: true, .. } | Event::MouseWheel { .. } | Event::Zoom(_) => true,
        _ => false,
    }
}
