//! The Life screen.
//!
//! The world lives in the [`Worker`]'s thread; the screen holds its latest [`Status`] and picture.
//! [`panels`] and keys yield [`Action`]s, which `apply` turns into commands, camera moves and dialogs.

mod actions;
mod apply;
mod dialogs;
mod editor;
mod ghost;
mod library;
mod navigator;
mod opening_scene;
mod overlay;
mod panels;
mod recording;
mod report;
mod saves;
mod stroke;
mod updates;
mod world_view;

use std::time::{Duration, Instant};

use crate::document::{
    Backends, Command, Control, Event, Opening, Origin, Speed, Start, Status, Task, Worker,
};
use actions::{Action, EditAction, TimeAction};
use dialogs::Dialog;
use editor::{Canvas, Editor, to_vector};
use egui::{Sense, Ui};
use navigator::Navigator;
use overlay::Overlay;
use panels::Panels;
use recording::Recording;
use world_view::WorldView;

use super::context::Context;
use super::help::HelpSection;
use super::screen::{Incoming, Screen, Target};
use super::{bindings, probe, rescue, widgets};
use crate::engine::BackendChoice;
use crate::life::{Edges, Xy};
use crate::render::{Camera, Viewport};
use crate::store::Saves;
use crate::text::{Message, Severity, msg};

/// A world from the command line that fails within this time ends the program with its error. One that
/// takes longer gets a window with a progress bar.
const PATIENCE_AT_START: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct LifeLaunch {
    /// With none, the opening scene shows.
    pub start: Option<Start>,
    pub paused: bool,
    pub backend: BackendChoice,
    pub threads: Option<usize>,
}

pub struct LifeScreen {
    worker: Worker,
    status: Status,
    speed: Speed,
    world_view: WorldView,
    navigator: Navigator,
    editor: Editor,
    panels: Panels,
    dialog: Option<Dialog>,
    recording: Option<Recording>,
    saves: Saves,
    /// Taken from the worker or the controls, to be dealt with in this frame or the next.
    events: Vec<Event>,
    actions: Vec<Action>,
    /// When the camera last moved, while it glides.
    glided: Option<Instant>,
    pixels_per_point: f64,
}

impl LifeScreen {
    pub fn new(launch: LifeLaunch, cx: &mut Context) -> Result<Self, Message> {
        let backends = Backends::new(launch.backend, launch.threads, Some(&cx.gpu), Some(&cx.data_dir))?;
        let saves = Saves::new(&cx.data_dir, cx.store);
        let (worker, status) =
            Worker::start(backends, saves.clone(), cx.waker.clone(), !cx.gpu.is_hardware())?;
        rescue::watch_over(worker.closer(), cx.language);
        let is_bare =
            launch.start.is_none() && launch.backend == BackendChoice::Auto && launch.threads.is_none();
        let panels = Panels::new(is_bare.then_some(&saves), &cx.waker);
        let pattern = launch.start.is_none().then(|| Box::new(opening_scene::pattern()));
        let start = Start { language: cx.language, ..launch.start.unwrap_or_default() };
        let opening = Opening { start, pattern, runs: !launch.paused, chosen: false };
        worker.command(Command::Task { step: 0, task: Task::Open(opening) }, None);
        let world_view = WorldView::new(cx);
        let events = match worker.wait_for_event(PATIENCE_AT_START) {
            Some(Event::Notice(Severity::Error, error)) => return Err(error),
            event => Vec::from_iter(event),
        };
        Ok(Self {
            navigator: Navigator::new(status.world),
            worker,
            status,
            speed: Speed::DEFAULT,
            world_view,
            editor: Editor::new(),
            panels,
            dialog: None,
            recording: None,
            saves,
            events,
            actions: Vec::new(),
            glided: None,
            pixels_per_point: 1.0,
        })
    }

    fn camera_px(&self) -> Camera {
        self.navigator.camera.scaled(self.pixels_per_point)
    }

    fn pointed_cell(&self) -> Option<Xy> {
        let (world, cell) =
            (self.status.world, self.navigator.camera.to_cell(self.editor.pointer?).floor().as_i64vec2());
        let spot = world.size.wrap(cell.x, cell.y);
        let is_inside = world.edges == Edges::Torus || (cell.x, cell.y) == (spot.col.into(), spot.row.into());
        is_inside.then(|| spot.to_xy(world.size))
    }

    fn command(&self, command: Command, cx: &Context) {
        self.worker.command(command, cx.times.unanswered_input);
    }

    /// A task shows its progress, so its time does not count as a delay.
    fn task(&mut self, task: Task) {
        let step = self.worker.new_step();
        self.worker.command(Command::Task { step, task }, None);
    }

    fn open(&mut self, origin: Origin) {
        let start = Start { origin, ..Default::default() };
        self.task(Task::Open(Opening { start, chosen: true, ..Default::default() }));
    }

    fn read_pointer(&mut self, ui: &Ui, area: egui::Rect, cx: &Context) {
        let egui = ui.ctx();
        let response = ui.interact(area, ui.auto_id_with("canvas"), Sense::CLICK | Sense::DRAG);
        probe::note(ui, "canvas", area);
        let covered = self.dialog.is_some() || bindings::is_covered(egui);
        let is_exposed = |point| {
            !covered
                && area.contains(point)
                && egui.layer_id_at(point).is_none_or(|layer| layer == ui.layer_id())
        };
        let mut canvas = Canvas {
            world: self.status.world,
            editable: self.worker.long_work().is_none(),
            navigator: &mut self.navigator,
            worker: &mut self.worker,
            is_exposed: &is_exposed,
            edits: Vec::new(),
        };
        self.editor.read_input(egui, &mut canvas);
        for (step, edits) in canvas.edits {
            self.panels.shows_hint = false;
            self.command(Command::Edit { step, edits }, cx);
        }
        if self.editor.pointer.is_some() && (response.hovered() || self.editor.is_in_gesture()) {
            egui.set_cursor_icon(self.editor.cursor());
        }
    }

    fn move_camera(&mut self, cx: &Context) {
        if self.navigator.is_gliding() {
            let since = self.glided.map_or(Duration::from_millis(16), |last| last.elapsed());
            self.navigator.glide(since.as_secs_f64());
            cx.waker.wake();
        }
        self.glided = self.navigator.is_gliding().then(Instant::now);
        self.worker.set_view(self.navigator.view_to_save());
        let (camera, world) = (self.camera_px(), self.navigator.world());
        if let Some(request) = self.world_view.new_request(camera, world, self.navigator.follows, cx) {
            self.worker.control(Control::Look(request));
        }
    }
}

impl Screen for LifeScreen {
    fn toolbar(&mut self, ui: &mut Ui, cx: &mut Context) {
        self.take_update(cx);
        let actions = panels::toolbar(ui, self, cx);
        self.actions.extend(actions);
    }

    fn update(&mut self, ui: &mut Ui, cx: &mut Context) {
        let egui = ui.ctx().clone();
        self.pixels_per_point = ui.pixels_per_point().into();
        if self.dialog.is_none() {
            for action in bindings::pressed(&egui, actions::bindings()) {
                let places = action == TimeAction::ToggleRun.into() && self.editor.ghost.is_some();
                self.actions.push(if places { EditAction::Place.into() } else { action });
            }
        }
        panels::status_bar(ui, self, cx);
        panels::library(ui, self, cx);
        let area = ui.available_rect_before_wrap();
        let size = to_vector(area.size().to_pos2()).max(glam::DVec2::ONE);
        self.navigator.set_viewport(Viewport { corner: to_vector(area.min), size });
        self.read_events(&egui, cx);
        self.read_pointer(ui, area, cx);
        self.move_camera(cx);
        self.world_view.recolour(cx);

        let (camera, world) = (self.navigator.camera, self.navigator.world());
        let overlay = Overlay { painter: ui.painter_at(area), camera, world, palette: widgets::palette(ui) };
        overlay.edges();
        overlay.hand(&self.editor);
        panels::floating(ui, area, self, cx);
        self.show_dialog(ui, cx);
        for action in std::mem::take(&mut self.actions) {
            self.apply(action, &egui, cx);
            cx.waker.wake();
        }
    }

    fn draw(&mut self, target: &mut Target<'_>, cx: &Context) {
        let minimap = self.panels.minimap.map(|camera| camera.scaled(self.pixels_per_point));
        self.world_view.draw(target, self.camera_px(), minimap, self.navigator.world(), cx);
    }

    fn help(&self) -> Vec<HelpSection> {
        actions::help()
    }

    fn cancel(&mut self, _: &mut Context) -> bool {
        let working = self.worker.progress().is_some_and(|progress| progress.cancellable);
        if working {
            self.worker.control(Control::Cancel);
        }
        working || self.editor.drop_held() || self.panels.library.take().is_some()
    }

    fn receive(&mut self, incoming: Incoming, cx: &mut Context) {
        match incoming {
            Incoming::File(path) => self.open(Origin::File(path)),
            Incoming::Clipboard(text) if text.trim().is_empty() => {
                cx.notices.warn(msg!("life-clipboard-empty"))
            }
            Incoming::Clipboard(text) => self.task(Task::Parse(text)),
        }
    }

    fn device_replaced(&mut self, cx: &mut Context) {
        self.world_view = WorldView::new(cx);
        self.worker.control(Control::Recover(cx.gpu.clone()));
    }

    fn hide(&mut self, _: &mut Context) {
        self.editor.end_gesture();
        self.worker.control(Control::Pause);
    }

    fn close(&mut self, _: &mut Context) -> Result<(), Message> {
        self.recording = None;
        self.worker.close()
    }

    fn report(&self) -> serde_json::Value {
        report::state(self)
    }
}
