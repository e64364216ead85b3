//! The tour, which plays the gallery's scenes in turn, with no panels, until the user presses something.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use egui::{Align2, CursorIcon, Event, Rect, Ui};

use super::formatting;
use super::tab::Tab;
use crate::life::document::Status;
use crate::life::gallery::scenes;
use crate::life::render::captions::{self, FADE_SECONDS};
use crate::shared::text::{Message, msg};
use crate::shared::ui::bindings::{self, EVERYWHERE};
use crate::shared::ui::chord::{Press, presses};
use crate::shared::ui::context::Context;
use crate::shared::ui::keep_awake::KeepAwake;
use crate::shared::ui::keymap::Keymap;
use crate::shared::ui::request::Request;
use crate::shared::ui::widgets::{self, palette};

/// A scene that could not be opened is skipped after this time, which is long enough to read its error.
const FAILED_SCENE_TIME: Duration = Duration::from_secs(4);
/// How long the hint on leaving the tour shows, at the start and after the pointer has moved.
const HINT_TIME: Duration = Duration::from_secs(4);
/// The distance of the caption and the hint from the edges of the window, in points.
const MARGIN: f32 = 28.0;
/// The longest time between two frames, so that fades are smooth.
const FRAME_INTERVAL: Duration = Duration::from_millis(33);

pub struct Tour {
    scenes_finished: usize,
    /// When the scene was requested, or the document was last seen busy opening it.
    waiting_since: Instant,
    hinted_at: Instant,
    /// Keeps the display from sleeping while the tour lasts.
    _awake: KeepAwake,
}

impl Tour {
    /// Call this once the current tab has been asked to open the first scene.
    pub fn start() -> Self {
        let now = Instant::now();
        Self { scenes_finished: 0, waiting_since: now, hinted_at: now, _awake: KeepAwake::begin("Tour") }
    }

    pub fn scenes_finished(&self) -> usize {
        self.scenes_finished
    }

    /// Paints over the canvas, and opens the next scene when it is due. Returns `Break` if the user has ended
    /// the tour. The tools and the Life screen's key bindings ignore the input that ends it.
    pub fn show(&mut self, ui: &Ui, canvas: Rect, tab: &mut Tab, cx: &Context) -> ControlFlow<()> {
        paint_scene_cover(ui, canvas, tab);
        if self.hinted_at.elapsed() < HINT_TIME {
            paint_hint(ui, canvas);
        }
        ui.ctx().set_cursor_icon(CursorIcon::None);
        ui.ctx().request_repaint_after(FRAME_INTERVAL);
        if ui.input(|input| ends_tour(&input.events, &cx.keymap)) {
            return ControlFlow::Break(());
        }
        if ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO) {
            self.hinted_at = Instant::now();
        }
        self.open_next_scene_if_due(tab, cx);
        ControlFlow::Continue(())
    }

    fn open_next_scene_if_due(&mut self, tab: &mut Tab, cx: &Context) {
        if tab.document.progress().is_some() {
            self.waiting_since = Instant::now();
        }
        let is_over = match tab.playing_scene() {
            Some(player) => player.seconds_open() >= player.scene().script.duration(),
            None => self.waiting_since.elapsed() > FAILED_SCENE_TIME,
        };
        if is_over {
            self.scenes_finished += 1;
            self.waiting_since = Instant::now();
            // The whole tour is one undo step.
            let replaces_scene = true;
            tab.open_scene(&scenes()[self.scenes_finished % scenes().len()], replaces_scene, cx);
        }
    }
}

/// Fades the scene in and out, and paints its caption.
fn paint_scene_cover(ui: &Ui, canvas: Rect, tab: &Tab) {
    let Some(player) = tab.playing_scene() else { return fade(ui, canvas, 0.0) };
    let seconds_left = player.scene().script.duration() - player.seconds_open();
    let visibility = player.seconds_open().min(seconds_left) / FADE_SECONDS;
    fade(ui, canvas, visibility);
    let facts = Some(facts(ui, tab.status()));
    let area = canvas.shrink(MARGIN);
    captions::paint_scene(
        ui,
        &player.scene().title(),
        &player.caption(),
        area,
        Align2::LEFT_BOTTOM,
        facts,
        visibility,
    );
}

/// Covers the canvas with the colour of empty space: fully at a `visibility` of 0, and not at all from 1.
fn fade(ui: &Ui, canvas: Rect, visibility: f64) {
    if visibility < 1.0 {
        let colour = palette(ui).world.gamma_multiply(1.0 - visibility.max(0.0) as f32);
        ui.painter().rect_filled(canvas, 0, colour);
    }
}

fn paint_hint(ui: &Ui, canvas: Rect) {
    let text = widgets::translate(ui, &msg!("gallery-take-over"));
    let text = widgets::clipped_text(ui, text, 13.0, palette(ui).text, canvas.width() - 3.0 * MARGIN, 2);
    let pill = Align2::CENTER_TOP
        .align_size_within_rect(text.size() + egui::vec2(28.0, 12.0), canvas.shrink(MARGIN));
    ui.painter().rect_filled(pill, 14, palette(ui).panel);
    ui.painter().galley(pill.center() - text.size() / 2.0, text, palette(ui).text);
}

/// Returns the line with the rule, the generation and the population.
fn facts(ui: &Ui, status: &Status) -> Message {
    let count = |count| formatting::short_count(count, widgets::language(ui));
    msg!(
        "gallery-facts",
        rule = formatting::rule(&status.world.rule),
        generation = count(&status.generation),
        population = count(&status.population)
    )
}

/// Any key, button or wheel ends the tour, except the window's own shortcuts, such as the screenshot key. Of those,
/// Esc and the help keys do end it.
fn ends_tour(events: &[Event], keymap: &Keymap) -> bool {
    let is_shortcut = |press: &Press| {
        bindings::action_of(press.chord, keymap, EVERYWHERE)
            .is_some_and(|request| !matches!(request, Request::Help | Request::Cancel))
    };
    let shortcuts: Vec<_> =
        presses(events).into_iter().filter(is_shortcut).map(|press| press.events.start).collect();
    events.iter().enumerate().any(|(index, event)| match event {
        Event::Key { pressed: true, .. } => !shortcuts.contains(&index),
        Event::PointerButton { pressed: true, .. } | Event::MouseWheel { .. } | Event::Zoom(_) => true,
        _ => false,
    })
}
