//! The window's side of a *document*, which is a world with its history. The document lives in a [`Worker`]'s
//! thread. The client sends it commands, and keeps its latest [`Status`] and the events that have yet to be
//! handled.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::tab_request::TabRequest;
use crate::life::document::{
    AboutEdit, Backends, Closer, Command, Control, Edit, Event, GraphPoint, LongWork, OpenRequest,
    SceneRequest, ScriptLink, Speed, Status, Task, Update, Worker,
};
use crate::life::engine::Algorithm;
use crate::life::store::{Bookmark, SavedView, Saves, WorldId};
use crate::life::world::{Count, Rect, Soup};
use crate::shared::text::{Message, Severity, msg};
use crate::shared::ui::context::Context;
use crate::shared::ui::screenshot;

/// How long to wait for the first world. If opening it gives an error within this time, the program ends with that
/// error. A world that takes longer gets a window with a progress bar.
const FIRST_WORLD_WAIT: Duration = Duration::from_secs(2);

/// Identifies the cells of a world: they stay the same until the revision or the generation changes. The
/// revision increases with every change other than the passing of generations.
#[derive(Clone, PartialEq)]
pub struct CellsVersion {
    pub revision: u64,
    pub generation: Count,
}

impl CellsVersion {
    pub fn of(status: &Status) -> Self {
        Self { revision: status.revision, generation: status.generation.clone() }
    }
}

pub struct DocumentClient {
    worker: Worker,
    status: Status,
    speed: Speed,
    /// The speed that the user last chose, which a script may have changed since.
    chosen_speed: Speed,
    /// The events to handle in this frame or the next.
    events: Vec<Event>,
    /// Whether the events that would lead to a change of a world or of the tabs are kept for later.
    holds_events: bool,
    /// Whether the worker has yet to answer a request to read a file, a save or the clipboard.
    is_loading: bool,
    /// The pattern file that was opened last.
    pattern_file: Option<PathBuf>,
    /// The notices of failed reads, which are withdrawn when a later read succeeds.
    load_errors: Vec<Message>,
    /// The [`Status::scene_step`] just before the last undo or redo, which is itself `None` outside a gallery
    /// scene. The outer `None` means that no undo or redo is being watched for a change of scene.
    scene_before_undo: Option<Option<u64>>,
    /// Whether the latest status has another topology than the one before.
    topology_changed: bool,
    /// Whether the algorithm is fixed ("pinned") to HashLife for the open scene alone.
    has_scene_pin: bool,
    /// While another world is being opened, the one that it is to replace.
    replaced_world: Option<WorldId>,
    /// Whether the worker has yet to send the text of a copy.
    is_copying: bool,
    /// What the parts of the tab want opened, each in a tab of its own.
    tab_requests: Vec<TabRequest>,
}

impl DocumentClient {
    /// Starts a worker with an empty world.
    pub fn start(backends: Backends, saves: Saves, cx: &Context) -> Result<Self, Message> {
        // The last argument says whether frames are drawn by the processor that also computes generations.
        let (worker, status) = Worker::start(backends, saves, cx.waker.clone(), !cx.gpu.is_hardware())?;
        Ok(Self {
            worker,
            status,
            speed: Speed::DEFAULT,
            chosen_speed: Speed::DEFAULT,
            events: Vec::new(),
            holds_events: false,
            is_loading: false,
            pattern_file: None,
            load_errors: Vec::new(),
            scene_before_undo: None,
            topology_changed: false,
            has_scene_pin: false,
            replaced_world: None,
            is_copying: false,
            tab_requests: Vec::new(),
        })
    }

    /// Returns the pattern file that was opened last, beside which rules are looked for.
    pub fn pattern_file(&self) -> Option<&Path> {
        self.pattern_file.as_ref().or(self.status.identity.path()).map(PathBuf::as_path)
    }

    /// Waits up to [`FIRST_WORLD_WAIT`] for an event, and fails if the event is an error.
    pub fn wait_for_first_world(&mut self) -> Result<(), Message> {
        match self.worker.wait_for_event(FIRST_WORLD_WAIT) {
            Some(Event::Notice(Severity::Error, error)) => return Err(error),
            event => self.events.extend(event),
        }
        Ok(())
    }

    /// Returns a handle with which another thread can autosave and close the world.
    pub fn closer(&self) -> Closer {
        self.worker.closer()
    }

    /// Ends the worker, which has to have saved. See [`Closer::save`].
    pub fn end(&mut self) {
        self.worker.end();
    }

    /// See [`Worker::script_link`].
    pub fn script_link(&mut self) -> ScriptLink {
        self.worker.script_link()
    }

    pub(super) fn hold_events(&mut self, holds_events: bool) {
        self.holds_events = holds_events;
    }

    pub(super) fn set_resting(&self, is_resting: bool) {
        self.worker.set_resting(is_resting);
    }

    /// See [`Worker::put_away`].
    pub fn put_away(&self) {
        self.worker.put_away();
    }

    pub fn status(&self) -> &Status {
        &self.status
    }

    /// Returns the progress of the worker's current task, or of its current advance of a running world.
    pub fn progress(&self) -> Option<LongWork> {
        self.worker.progress()
    }

    /// Returns the same as [`Self::progress`], but only once the work has lasted long enough to be shown.
    pub fn long_work(&self) -> Option<LongWork> {
        self.worker.long_work()
    }

    /// Returns the population's history, thinned out for a graph that is `width` points wide.
    pub fn population_graph(&self, width: usize) -> Vec<GraphPoint> {
        self.worker.population_log().graph(width)
    }

    pub fn export_populations(&self, path: PathBuf, cx: &mut Context) {
        let population_log = self.worker.population_log().clone();
        screenshot::write_in_background(cx, path, move |out| population_log.write_csv(out));
    }

    pub fn speed(&self) -> Speed {
        self.speed
    }

    /// Returns the highest speed on offer. Speeds beyond full speed are for worlds that HashLife may take over.
    pub fn top_speed(&self) -> Speed {
        let Status { ref world, pinned, .. } = self.status;
        let may_use_hashlife = Algorithm::HashLife.supports(world) && pinned != Some(Algorithm::Tiles);
        if may_use_hashlife { Speed::LAST } else { Speed::FULL }
    }

    pub fn chosen_speed(&self) -> Speed {
        self.chosen_speed
    }

    pub fn choose_speed(&mut self, speed: Speed) {
        self.set_speed(speed);
        self.chosen_speed = self.speed;
    }

    pub(super) fn set_speed(&mut self, speed: Speed) {
        self.speed = speed.min(self.top_speed());
        self.worker.control(Control::Speed(self.speed));
    }

    pub fn control(&self, control: Control) {
        self.worker.control(control);
    }

    /// Sends a command that answers the user's input. The delay until its effect shows is measured.
    pub fn command(&self, command: Command, cx: &Context) {
        self.worker.command(command, cx.times.unanswered_input);
    }

    /// Starts a task as an undo step of its own. A task shows its progress, so its delay is not measured.
    pub fn task(&mut self, task: Task) {
        self.is_copying |= matches!(task, Task::Copy { .. } | Task::CopyAll);
        self.is_loading |= matches!(task, Task::Open(_) | Task::Parse(_) | Task::ParseFile(_));
        let step = self.worker.new_step();
        self.worker.command(Command::Task { step, task }, None);
    }

    /// Returns the number of a new undo step.
    pub(super) fn new_step(&mut self) -> u64 {
        self.worker.new_step()
    }

    /// Makes `edits` as one undo step.
    pub(super) fn edit(&mut self, edits: Vec<Edit>, cx: &Context) {
        let step = self.worker.new_step();
        self.command(Command::Edit { step, edits }, cx);
    }

    /// Changes the name, the comments or a label as one undo step. The status changes at once, so that a label that has
    /// been dragged does not jump back for a frame, and closing the tab in this frame asks first.
    pub fn edit_about(&mut self, edit: AboutEdit, cx: &Context) {
        // The worker reports it if the edit is refused.
        if let Ok(Some(_)) = edit.clone().apply(Arc::make_mut(&mut self.status.about)) {
            self.status.identity.note_change();
        }
        let step = self.worker.new_step();
        self.command(Command::EditAbout { step, edit }, cx);
    }

    /// Starts the world again at generation 0, empty or with a soup.
    pub(super) fn restart(&mut self, soup: Option<Soup>, cx: &Context) {
        let step = self.worker.new_step();
        self.command(Command::Restart { step, soup }, cx);
    }

    /// Starts the timeline again from the current cells, and calls their generation `generation`.
    pub fn renumber(&mut self, generation: Count, cx: &Context) {
        let step = self.worker.new_step();
        self.command(Command::Renumber { step, generation }, cx);
    }

    /// Sends [`Command::Undo`] or [`Command::Redo`].
    pub(super) fn undo_or_redo(&mut self, command: Command, cx: &Context) {
        self.scene_before_undo = Some(self.status.scene_step);
        self.command(command, cx);
    }

    /// Starts running on behalf of a script. No input is answered, so no delay is measured.
    pub(super) fn run_if_paused(&self) {
        if !self.status.running {
            self.worker.command(Command::ToggleRun, None);
        }
    }

    /// Has `request` opened in a tab of its own before the frame ends.
    pub fn open(&mut self, request: impl Into<TabRequest>) {
        self.tab_requests.push(request.into());
    }

    pub fn take_tab_requests(&mut self) -> Vec<TabRequest> {
        std::mem::take(&mut self.tab_requests)
    }

    /// Opens another world in this document.
    pub(super) fn load(&mut self, request: OpenRequest) {
        self.lift_scene_pin();
        self.replaced_world = Some(self.status.identity.id);
        self.task(Task::Open(request));
    }

    /// Whether a world is being opened, which the status does not describe yet.
    pub fn is_opening(&self) -> bool {
        self.replaced_world.is_some()
    }

    /// Whether the clipboard is about to get cells from this document.
    pub fn is_copying(&self) -> bool {
        self.is_copying
    }

    /// Stops a seek, a search or a slow task, and drops the waiting commands.
    pub fn cancel(&mut self) {
        self.is_copying = false;
        self.control(Control::Cancel);
    }

    /// Takes over the notices of another document's failed reads, to withdraw them when a read succeeds here.
    pub fn take_load_errors_from(&mut self, other: &mut Self) {
        self.load_errors.append(&mut other.load_errors);
    }

    /// Lets the notices of failed reads stay, whatever is read next.
    pub fn forget_load_errors(&mut self) {
        self.load_errors.clear();
    }

    /// Handles `event` with the worker's own.
    pub fn add_event(&mut self, event: Event) {
        self.events.push(event);
    }

    /// Pins HashLife until the open scene ends, unless the user has pinned an algorithm.
    pub(super) fn pin_hashlife_for_scene(&mut self) {
        self.has_scene_pin = self.status.pinned.is_none();
        if self.has_scene_pin {
            self.control(Control::Pin(Some(Algorithm::HashLife)));
        }
    }

    /// This must happen before another world opens, or a huge soup would be built as a tree.
    pub(super) fn lift_scene_pin(&mut self) {
        if std::mem::take(&mut self.has_scene_pin) && self.status.pinned != Some(Algorithm::Tiles) {
            self.control(Control::Pin(None));
        }
    }

    /// Returns the [`Status::scene_step`] that the world will have once the scene is open.
    pub(super) fn open_scene(&mut self, scene: SceneRequest) -> u64 {
        self.replaced_world = Some(self.status.identity.id);
        let step = self.worker.new_step();
        self.worker.command(Command::Task { step, task: Task::Scene(scene) }, None);
        step
    }

    /// Has the worker parse the clipboard's text. The pattern comes back as an [`Event::Parsed`].
    pub fn parse_clipboard(&mut self, text: String, cx: &Context) {
        if text.trim().is_empty() {
            self.load_errors.push(msg!("life-clipboard-empty"));
            cx.notices.warn(msg!("life-clipboard-empty"));
        } else {
            self.task(Task::Parse(text));
        }
    }

    /// Puts `text` on the clipboard when the events are next handled.
    pub fn copy_text(&mut self, text: String) {
        self.events.push(Event::Copied(text));
    }

    /// Changes the bookmarks in the status too, so that they show before the worker confirms them.
    pub fn set_bookmarks(&mut self, bookmarks: Vec<Bookmark>) {
        self.status.bookmarks = bookmarks.into();
        let bookmarks = self.status.bookmarks.clone();
        self.worker.control(Control::SetBookmarks { branch: self.status.branch, bookmarks });
    }

    /// Tells the worker which view to store in saves.
    pub(super) fn set_saved_view(&self, view: SavedView) {
        self.worker.set_view(view);
    }

    /// Returns the worker's newest update, whose status the caller passes to [`Self::set_status`].
    pub(super) fn take_update(&mut self) -> Option<Update> {
        self.worker.take_update()
    }

    pub(super) fn set_status(&mut self, status: Status) {
        self.topology_changed = status.world.topology != self.status.world.topology;
        self.replaced_world.take_if(|replaced| *replaced != status.identity.id);
        self.status = status;
        if self.speed > self.top_speed() {
            self.set_speed(self.top_speed());
        }
    }

    /// Returns the bounds in the newest [`Event::LiveBounds`] that has yet to be handled, if there is such an
    /// event. The bounds are `None` for an empty world.
    pub(super) fn peek_live_bounds(&mut self) -> Option<Option<Rect>> {
        self.events.extend(self.worker.take_events());
        self.events.iter().rev().find_map(|event| match event {
            Event::LiveBounds(bounds) => Some(*bounds),
            _ => None,
        })
    }

    /// Returns the events to handle. The caller passes each to [`Self::note_event`] as it gets to it.
    pub(super) fn take_events(&mut self) -> Vec<Event> {
        self.events.extend(self.worker.take_events());
        for event in self.events.iter_mut().filter(|_| self.holds_events) {
            // A script may change the world after it has been written, so its tab has to stay open.
            if let Event::FileWritten { closes_tab, .. } = event {
                *closes_tab = false;
            }
        }
        let can_pass = |event: &mut Event| !self.holds_events || event.only_informs();
        self.events.extract_if(.., can_pass).collect()
    }

    /// Keeps track of the reads that succeed and fail.
    pub(super) fn note_event(&mut self, event: &Event, cx: &mut Context) {
        match event {
            Event::Opened { .. } | Event::Parsed(_) | Event::OtherContents(_) => {
                self.is_loading = false;
                cx.notices.withdraw(&std::mem::take(&mut self.load_errors));
            }
            Event::Notice(Severity::Error, message) if self.is_loading => {
                self.is_loading = false;
                self.load_errors.push(message.clone());
            }
            _ => {}
        }
        match event {
            Event::Opened { .. } => self.scene_before_undo = None,
            Event::NotOpened => self.replaced_world = None,
            Event::Copied(_) | Event::Notice(Severity::Error, _) => self.is_copying = false,
            Event::OpenedFrom { file: Some(file), .. } => self.pattern_file = Some(file.clone()),
            _ => {}
        }
    }

    /// Returns true once after an undo or redo has entered or left a gallery scene.
    pub(super) fn take_scene_change(&mut self) -> bool {
        self.scene_before_undo.take_if(|before| *before != self.status.scene_step).is_some()
    }

    /// Returns true once after a status has changed the topology.
    pub(super) fn take_topology_change(&mut self) -> bool {
        std::mem::take(&mut self.topology_changed)
    }
}
