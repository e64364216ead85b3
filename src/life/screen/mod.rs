//! The Life screen.
//!
//! The world lives in the [`Worker`]'s thread; the screen holds its latest [`Status`] and picture.
//! [`panels`] and keys yield [`Action`]s, which `apply` turns into commands, camera moves and dialogs.

mod actions;
mod apply;
mod cell_picture;
mod dialogs;
mod editor;
mod explore;
mod floating_pattern;
mod formatting;
mod gallery;
mod library;
mod map_frame;
mod navigator;
mod opening_scene;
mod overlay;
mod painting;
mod panels;
mod recording;
mod report;
pub mod rescue;
mod rules;
mod saves;
mod seam_arrows;
mod tool_overlay;
mod updates;
mod world_view;

use std::time::{Duration, Instant};

use crate::life::document::{
    Backends, Command, Control, Event, Opening, Origin, Speed, Start, Status, Task, Worker,
};
use actions::{Action, EditAction, TimeAction, Tool};
use dialogs::Dialog;
use editor::{Canvas, Editor, to_vector};
use egui::{Sense, Ui};
use explore::Explorer;
use gallery::{ScenePlayer, ScenePreviews, Tour};
use library::LibraryPanel;
use navigator::Navigator;
use overlay::{Overlay, to_point};
use panels::Panels;
use recording::Recording;
use rules::RuleHunt;
use updates::Reading;
use world_view::WorldView;

use crate::life::engine::{Algorithm, BackendChoice};
use crate::life::render::{Copies, Viewport};
use crate::life::store::{Saves, StoreChoice};
use crate::life::world::{Grid, Rect, Xy};
use crate::shared::text::{Message, Severity, msg};
use crate::shared::ui::context::Context;
use crate::shared::ui::help::HelpSection;
use crate::shared::ui::screen::{Incoming, Screen, Target};
use crate::shared::ui::{bindings, probe, widgets};

/// A world from the command line that fails within this time ends the program with its error. One that
/// takes longer gets a window with a progress bar.
const PATIENCE_AT_START: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct LifeLaunch {
    /// With none, the opening scene shows.
    pub start: Option<Start>,
    pub paused: bool,
    /// Whether to play the gallery's scenes.
    pub tour: bool,
    pub backend: BackendChoice,
    pub threads: Option<usize>,
    /// The most bytes that the cells may take.
    pub memory_limit: Option<u64>,
    /// With none, the engine chooses.
    pub algorithm: Option<Algorithm>,
}

pub struct LifeScreen {
    worker: Worker,
    status: Status,
    /// Of the live cells, as the worker last told. See [`Self::live_bounds`].
    told_bounds: Option<Rect>,
    speed: Speed,
    world_view: WorldView,
    navigator: Navigator,
    editor: Editor,
    explorer: Explorer,
    hunt: RuleHunt,
    panels: Panels,
    dialog: Option<Dialog>,
    recording: Option<Recording>,
    /// While a scene of the gallery is open, or on its way.
    director: Option<ScenePlayer>,
    tour: Option<Tour>,
    /// The [`Status::scene_step`] at the last undo or redo, unless a world has been opened since.
    scene_before_undo: Option<Option<u64>>,
    previews: ScenePreviews,
    saves: Saves,
    /// Taken from the worker or the controls, to be dealt with in this frame or the next.
    events: Vec<Event>,
    actions: Vec<Action>,
    /// While the selection is to come from the worker, the edits that were asked for after it wait.
    awaiting_selection: Option<Vec<Action>>,
    /// What went wrong with the last pattern that was to be read, which the next success makes stale.
    reading: Reading,
    /// Whether the latest update is of a world of another shape than the one before.
    was_reshaped: bool,
    /// When the camera last moved, while it glides.
    glided: Option<Instant>,
    pixels_per_point: f64,
}

impl LifeScreen {
    pub fn new(launch: LifeLaunch, store: StoreChoice, cx: &mut Context) -> Result<Self, Message> {
        let backends = Backends::new(launch.backend, launch.threads, Some(&cx.gpu), Some(&cx.data_dir))?
            .with_memory_limit(launch.memory_limit)
            .with_algorithm(launch.algorithm);
        let saves = Saves::new(&cx.data_dir, store);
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
        let mut screen = Self {
            navigator: Navigator::new(status.world.topology, cx.settings.repeats),
            worker,
            status,
            told_bounds: None,
            speed: Speed::DEFAULT,
            world_view,
            editor: Editor::new(),
            explorer: Explorer::new(),
            hunt: RuleHunt::default(),
            panels,
            dialog: None,
            recording: None,
            director: None,
            tour: None,
            scene_before_undo: None,
            previews: ScenePreviews::default(),
            saves,
            events,
            actions: Vec::new(),
            awaiting_selection: None,
            reading: Reading::default(),
            was_reshaped: false,
            glided: None,
            pixels_per_point: 1.0,
        };
        if launch.tour {
            screen.start_tour(cx);
        }
        Ok(screen)
    }

    /// The view, with its camera in pixels.
    fn copies_px(&self) -> Copies {
        self.navigator.copies().scaled(self.pixels_per_point)
    }

    /// The world's own cell, also where the pointer is on a copy.
    fn pointed_cell(&self) -> Option<Xy> {
        let copies = self.navigator.copies();
        let cell = copies.cell_at(copies.camera.cell_at(self.editor.pointer?))?;
        Some(copies.topology.to_xy(cell))
    }

    /// A large world with one cell in a hundred alive counts as full, since its bounds are dear to find.
    fn wants_bounds(&self) -> bool {
        let area = self.status.world.topology.extent().size.area() as f64;
        self.navigator.follows || area <= 1e6 || self.status.population.to_f64() < area / 100.0
    }

    fn live_bounds(&self) -> Option<Rect> {
        if self.wants_bounds() { self.told_bounds } else { Some(self.status.world.topology.extent()) }
    }

    /// The speeds beyond full speed are HashLife's.
    fn top_speed(&self) -> Speed {
        let Status { world, pinned, .. } = self.status;
        let may_leap = world.suits_hashlife() && pinned != Some(Algorithm::Tiles);
        if may_leap { Speed::LAST } else { Speed::FULL }
    }

    fn command(&self, command: Command, cx: &Context) {
        self.worker.command(command, cx.times.unanswered_input);
    }

    /// A task shows its progress, so its time does not count as a delay.
    fn task(&mut self, task: Task) {
        self.reading.is_awaited |= matches!(task, Task::Open(_) | Task::Parse(_) | Task::ParseFile(_));
        let step = self.worker.new_step();
        self.worker.command(Command::Task { step, task }, None);
    }

    fn open(&mut self, origin: Origin) {
        let start = Start { origin, ..Default::default() };
        self.task(Task::Open(Opening { start, chosen: true, ..Default::default() }));
    }

    /// Gives the view what the panels have left of the window, and brings it up to date with the worker.
    fn take_canvas(&mut self, ui: &Ui, cx: &mut Context) -> egui::Rect {
        let area = ui.available_rect_before_wrap();
        let size = to_vector(area.size().to_pos2()).max(glam::DVec2::ONE);
        self.navigator.set_viewport(Viewport { corner: to_vector(area.min), size });
        self.navigator.set_repeats(cx.settings.repeats);
        self.navigator.set_grid(Grid::of(&self.status.world.rule));
        self.editor.brush.state = self.editor.brush.state.min((self.status.world.rule.states() - 1) as u8);
        self.read_events(ui.ctx(), cx);
        area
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
            editable: self.worker.long_work().is_none_or(|work| work.is_step),
            navigator: &mut self.navigator,
            worker: &mut self.worker,
            is_exposed: &is_exposed,
            is_on_marker: &|point| self.explorer.is_on_marker(point),
            status: &self.status,
            commands: Vec::new(),
            hint: None,
        };
        let picks = response.clicked() && self.editor.tool == Tool::Identify && self.editor.paste.is_none();
        self.editor.read_input(egui, &mut canvas);
        canvas.hint.into_iter().for_each(|hint| cx.notices.info(hint));
        for command in canvas.commands {
            self.command(command, cx);
        }
        if self.editor.is_in_gesture() || !self.editor.strokes.is_empty() {
            self.panels.hint_until = None;
        }
        if picks {
            self.pick_under_pointer();
        }
        if self.editor.pointer.is_some() && (response.hovered() || self.editor.is_in_gesture()) {
            egui.set_cursor_icon(self.editor.cursor(self.navigator.camera));
        }
    }

    /// It spares the minimap, whose cells show through a hole in its card.
    fn paint_overlay(&mut self, ui: &Ui, area: egui::Rect) {
        for paste in self.editor.paste.iter_mut().chain(&mut self.editor.dragged) {
            paste.fit_picture(ui.ctx(), self.navigator.camera.zoom);
        }
        let hole =
            |Viewport { corner, size }| egui::Rect::from_min_max(to_point(corner), to_point(corner + size));
        let parts =
            self.panels.minimap.map_or(vec![area], |map| overlay::around(area, hole(map.viewport)).to_vec());
        let marks = self.lay_out_marks(ui, area);
        // The hole is where the last frame had it, which after a resize may be outside.
        for part in parts.into_iter().map(|part| part.intersect(area)).filter(egui::Rect::is_positive) {
            let overlay = Overlay {
                painter: ui.painter_at(part),
                copies: self.navigator.copies(),
                palette: widgets::palette(ui),
            };
            overlay.edges();
            overlay.ring(self.live_bounds());
            overlay.tool_overlay(&self.editor, self.status.world.rule.states());
            overlay.painter.extend(marks.iter().cloned());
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
        self.panels.map_frame.update(self.navigator.copies(), self.live_bounds());
        if let Some(request) =
            self.world_view.new_request(self.copies_px(), self.panels.map_frame.rect, self.wants_bounds(), cx)
        {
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

    fn shows_header(&self, _: &Context) -> bool {
        self.tour.is_none()
    }

    fn title(&self) -> Option<Message> {
        let Status { save_name, title, about, .. } = &self.status;
        let named = |name: &Option<String>| name.as_deref().map(|name| msg!("life-value", value = name));
        named(save_name).or_else(|| title.clone()).or_else(|| named(&about.name))
    }

    fn update(&mut self, ui: &mut Ui, cx: &mut Context) {
        let egui = ui.ctx().clone();
        self.pixels_per_point = ui.pixels_per_point().into();
        if self.tour.is_some() {
            return self.show_tour(ui, cx);
        }
        if self.dialog.is_none() {
            for action in bindings::pressed(&egui, actions::bindings()) {
                let places = action == TimeAction::ToggleRun.into() && self.editor.paste.is_some();
                self.actions.push(if places { EditAction::Place.into() } else { action });
            }
        }
        panels::status_bar(ui, self, cx);
        panels::library(ui, self, cx);
        self.explorer.take_census(cx);
        panels::explore(ui, self, cx);
        self.take_found_rule(cx);
        rules::show(ui, self, cx);
        let area = self.take_canvas(ui, cx);
        self.read_pointer(ui, area, cx);
        self.update_explorer(&egui, cx);
        self.direct_scene(ui, cx);
        self.move_camera(cx);
        self.world_view.recolour(cx);

        self.paint_overlay(ui, area);
        panels::floating(ui, area, self, cx);
        self.show_dialog(ui, cx);
        for action in std::mem::take(&mut self.actions) {
            self.apply(action, cx);
            cx.waker.wake();
        }
    }

    fn draw(&mut self, target: &mut Target<'_>, cx: &Context) {
        let minimap = self.panels.minimap.map(|camera| camera.scaled(self.pixels_per_point));
        self.world_view.draw(target, self.copies_px(), minimap, cx);
    }

    fn help(&self) -> Vec<HelpSection> {
        actions::help()
    }

    fn cancel(&mut self, _: &mut Context) -> bool {
        let work = self.worker.progress().filter(|work| work.cancellable);
        self.awaiting_selection = None;
        if self.editor.end_gesture() {
            return true;
        }
        // The card of a paste or a selection hides that of a step.
        if work.as_ref().is_some_and(|work| work.is_step) && self.drop_foremost() {
            return true;
        }
        let working = work.is_some();
        if working {
            self.worker.control(Control::Cancel);
        }
        working
            || self.drop_foremost()
            || self.panels.library.take().is_some()
            || self.explorer.back_out()
            || self.hunt.panel.take().is_some()
    }

    fn receive(&mut self, incoming: Incoming, cx: &mut Context) {
        self.tour = None;
        match incoming {
            Incoming::File(path) if path.is_dir() => {
                cx.settings.add_library_folder(path);
                self.panels.library.get_or_insert_with(|| LibraryPanel::new(cx));
            }
            Incoming::File(path) => self.open(Origin::File(path)),
            Incoming::Clipboard(text) if text.trim().is_empty() => {
                self.reading.complaints.push(msg!("life-clipboard-empty"));
                cx.notices.warn(msg!("life-clipboard-empty"))
            }
            Incoming::Clipboard(text) => self.task(Task::Parse(text)),
        }
    }

    fn device_replaced(&mut self, cx: &mut Context) {
        let shows_activity = self.world_view.shows_activity;
        self.world_view = WorldView::new(cx);
        self.world_view.shows_activity = shows_activity;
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
