//! The messages and the shared state between the screen and the worker.
//!
//! The *worker* is the thread that owns the world, and the *screen* is the user interface that it serves. A
//! *seek* is a move to another generation, which may take many slices of work. A *long step* advances
//! a running world by many generations, and is shown only when it is complete. A `step` field is the number of an
//! undo step.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::time::Instant;

use super::clock::Rates;
use super::inspection::Inspection;
use super::other_contents::OtherContents;
use super::population_log::PopulationLog;
use super::previewer::PreviewRequest;
use super::selection_task::{PickedObject, Selection, SelectionTask};
use super::speed::Speed;
use crate::life::analysis::SnapshotCells;
use crate::life::document::about_history::AboutEdit;
use crate::life::document::edit::Edit;
use crate::life::document::file_saving::{FileSave, SaveQuestion};
use crate::life::document::identity::WorldIdentity;
use crate::life::document::placement::Placement;
use crate::life::document::reseed::Reseeding;
use crate::life::document::soup_origin::SoupOrigin;
use crate::life::document::start::{OpenedWorld, StartOptions};
use crate::life::document::state::Document;
use crate::life::document::world_copy::WorldCopy;
use crate::life::engine::{Algorithm, Backend, Sample, SampleArea};
use crate::life::gallery::Scene;
use crate::life::paint::{Mark, Paint};
use crate::life::pattern::{About, Pattern};
use crate::life::store::{Bookmark, SavedView, WorldId};
use crate::life::world::{Anchor, CellPos, Content, Count, Rect, RuleSource, Soup, Topology, World};
use crate::shared::gpu::Gpu;
use crate::shared::text::{Language, Message, Severity};

/// A request that takes effect at once, ahead of any waiting commands.
pub enum Control {
    /// Sets the areas of which updates carry pictures.
    Look(ViewRequest),
    /// The screen has taken the last update, and is ready for another.
    Ready,
    Speed(Speed),
    /// Sets the generations in one step, which must be at least 1. Opening another world sets it back to 1.
    StepSize(Count),
    /// Replaces the request for a preview, or withdraws it.
    Preview(Option<PreviewRequest>),
    Pause,
    /// Makes a run pause when it reaches this generation from below, until another world is opened.
    PauseAt(Option<Count>),
    /// Fixes the algorithm for this world and later ones. `None` leaves the choice to the engine.
    Pin(Option<Algorithm>),
    /// Stops a seek, a search or a long step, and drops the waiting commands except saves, exports and
    /// the jobs of a script.
    Cancel,
    /// The graphics device has been replaced by this one. An engine that was on the old device moves to it.
    Recover(Gpu),
    Inspect(Inspection),
    /// The world's tab has gone out of sight. See [`super::Worker::set_resting`].
    Rest,
    Wake,
    /// Autosaves the world even if the user has not worked on it, since its tab could not come back otherwise.
    Keep,
    /// Replaces the bookmarks, unless [`Status::branch`] has changed from `branch` in the meantime.
    SetBookmarks {
        branch: u64,
        bookmarks: Arc<[Bookmark]>,
    },
}

/// A request that is queued and executed in order. It waits for a seek in progress to finish, except that a
/// [`Command::Seek`] at the head of the queue replaces that seek.
pub enum Command {
    ToggleRun,
    /// Pauses a running world, and advances a paused one by a generation.
    PauseOrStep,
    /// Advances by [`Status::step_size`].
    Step,
    StepBack,
    GenerationBack,
    Seek(Count),
    BackToStart,
    /// Goes to the generation of the last edit, and keeps the edit. Without one, it goes back to the start.
    BackToLastEdit,
    /// Starts the timeline again from the current cells, and calls their generation `generation`.
    Renumber {
        step: u64,
        generation: Count,
    },
    /// Runs until the world settles, and pauses at the exact generation. Any command other than a task stops
    /// the search.
    Settle,
    Undo,
    Redo,
    /// Applies edits. Consecutive commands with the same `step` are undone together.
    Edit {
        step: u64,
        edits: Vec<Edit>,
    },
    /// Puts a pattern down. For an object that was picked up, `picked_in` is its [`PickedObject::state_id`].
    Place {
        step: u64,
        placement: Placement,
        picked_in: Option<(u64, Count)>,
    },
    /// Changes the name, the author, the comments or a label, as the undo step `step`.
    EditAbout {
        step: u64,
        edit: AboutEdit,
    },
    /// Paints one part of a brush stroke. See [`Status::parts_painted`].
    Paint {
        step: u64,
        paint: Paint,
        marks: Vec<Mark>,
    },
    Restart {
        step: u64,
        soup: Option<Soup>,
    },
    /// Restarts from a soup, and runs.
    Reseed {
        step: u64,
        seeding: Reseeding,
    },
    Task {
        step: u64,
        task: Task,
    },
    /// Pauses the world, and does a part of a script. Unlike other commands, it causes no update.
    Script(ScriptJob),
    /// Only causes an update.
    Show,
}

pub type ScriptJob = Box<dyn FnOnce(&mut Document) + Send>;

/// A command that may take long, and therefore shows its progress.
pub enum Task {
    Open(OpenRequest),
    Scene(SceneRequest),
    Save {
        name: String,
    },
    Export {
        path: PathBuf,
    },
    /// Sends [`Event::FileWritten`], or else [`Event::SaveQuestion`].
    SaveFile(FileSave),
    /// Sends [`Event::Duplicated`].
    Duplicate,
    /// Moves the pattern into a world of another size or kind. If cells would be lost and `may_cut` is not
    /// set, it sends [`Event::WouldCut`] instead.
    Reshape {
        topology: Topology,
        may_cut: bool,
    },
    Copy {
        rect: Rect,
        cut: bool,
    },
    /// Copies the rectangle around all the cells.
    CopyAll,
    /// Parses text from the clipboard, and sends [`Event::Parsed`].
    Parse(String),
    /// Parses a file, and sends [`Event::Parsed`].
    ParseFile(PathBuf),
    Selection(SelectionTask),
    /// Changes the cells that are in the same state as `cell` to the state `to`, in `rect` or else in the whole
    /// world.
    ReplaceState {
        cell: CellPos,
        to: u8,
        rect: Option<Rect>,
    },
    FindBounds,
    /// Replies with a copy of the world, for a film.
    CopyWorld(mpsc::Sender<WorldCopy>),
    /// Copies the cells of `rect`, or of the entire world, for a census.
    TakeSnapshotCells {
        rect: Option<Rect>,
        reply: mpsc::Sender<CensusCells>,
    },
}

impl Task {
    /// Returns a copy of a save or an export, to retry if the device fails during it.
    pub(super) fn retry_copy(&self) -> Option<Self> {
        match self {
            Self::Save { name } => Some(Self::Save { name: name.clone() }),
            Self::Export { path } => Some(Self::Export { path: path.clone() }),
            Self::SaveFile(request) => Some(Self::SaveFile(request.clone())),
            _ => None,
        }
    }

    pub fn writes(&self) -> bool {
        matches!(self, Self::Save { .. } | Self::Export { .. } | Self::SaveFile(_))
    }
}

/// The cells for a census, with the fields of the [`Status`] that they had.
pub struct CensusCells {
    pub cells: SnapshotCells,
    pub revision: u64,
    pub soup: Option<SoupOrigin>,
}

/// A request to open another world.
#[derive(Default)]
pub struct OpenRequest {
    pub start: StartOptions,
    /// A pattern to open instead of `start.origin`.
    pub pattern: Option<Box<Pattern>>,
    /// Another document's world, to open instead of `start.origin`.
    pub copy: Option<Box<OpenedWorld>>,
    /// A world from an earlier start. If it has an autosave, it goes on from there instead of from `start`.
    pub resumes: Option<WorldId>,
    /// The name of a world that has no other.
    pub title: Option<Message>,
    /// Whether the world starts running at once.
    pub runs: bool,
    /// Whether the user asked for this world in the window. If so, opening it can be undone. Otherwise the
    /// history is cleared.
    pub chosen: bool,
}

/// A request to open a scene of the gallery.
pub struct SceneRequest {
    pub scene: &'static Scene,
    pub seed: u64,
    pub language: Language,
    /// Whether the current world is dropped from the history if it is an unedited scene, so that a tour of
    /// many scenes is one undo step.
    pub replaces_scene: bool,
}

pub enum Request {
    Control(Control),
    /// A command, with the time of the input that caused it.
    Command(Command, Option<Instant>),
    /// Executes the waiting commands that still matter, autosaves the user's work, and replies with the outcome.
    PrepareToEnd(mpsc::Sender<Result<(), Message>>),
    End,
}

/// What the screen wants to see.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ViewRequest {
    pub view: Option<SampleArea>,
    pub overview: Option<SampleArea>,
    /// Whether to keep sending [`Event::LiveBounds`].
    pub wants_bounds: bool,
    /// Whether to send [`Update::activity`].
    pub wants_activity: bool,
}

#[derive(Clone)]
pub struct Status {
    pub world: World,
    pub generation: Count,
    pub population: Count,
    /// The cells that are not in state 0. Under History and Super, these are more than the live ones.
    pub occupied: Count,
    pub about: Arc<About>,
    /// What the labels and commands count from now. The anchor in `about` is the one that the world was opened with.
    pub anchor: Anchor,
    /// The named save that this world was loaded from, or was last saved to.
    pub save_name: Option<String>,
    pub bookmarks: Arc<[Bookmark]>,
    pub identity: WorldIdentity,
    /// For a scene of the gallery, the undo step of the task that opened it.
    pub scene_step: Option<u64>,
    /// The soup that the world began as.
    pub soup: Option<SoupOrigin>,
    pub backend: Backend,
    /// The algorithm in use.
    pub algorithm: Algorithm,
    /// The algorithm that the user has fixed, which has no effect on a world with edges.
    pub pinned: Option<Algorithm>,
    /// The generations in one step. A running world is shown only after whole steps.
    pub step_size: Count,
    /// The generation of the last edit on the timeline.
    pub last_edit: Option<Count>,
    /// The n of a world that is running in steps of 2^n generations.
    pub step_exponent: Option<u32>,
    /// Increases whenever the cells are replaced by ones that did not evolve from them, as by a load or a
    /// seek backwards.
    pub epoch: u64,
    /// Identifies the current world. Each one that is opened or restarted has its own number.
    pub branch: u64,
    /// Increases with every change other than the passing of generations.
    pub revision: u64,
    /// How many [`Command::Paint`] have been handled, including those that failed or were dropped.
    pub parts_painted: u64,
    pub running: bool,
    /// Whether the world died out as its generations advanced, rather than by an edit.
    pub game_over: bool,
    pub period: Option<u64>,
    pub rates: Rates,
    /// The fraction of the *tiles*, the pieces into which the world is cut, that are being computed, rather than
    /// skipped because they have settled.
    pub awake_fraction: f64,
    pub can_undo: bool,
    pub can_redo: bool,
    /// The earliest generation that the user can go back to, and the furthest that has been reached.
    pub timeline: Option<[Count; 2]>,
    pub history_bytes: u64,
}

impl Status {
    /// Tells whether the world is paused in the generation of the last edit.
    pub fn is_at_last_edit(&self) -> bool {
        !self.running && self.last_edit.as_ref() == Some(&self.generation)
    }
}

/// The status, with pictures of the areas that the [`ViewRequest`] names.
pub struct Update {
    pub status: Status,
    pub sample: Option<Sample>,
    pub overview: Option<Sample>,
    /// A picture of the visible cells that are about to change. In a large world, not every update has one.
    pub activity: Option<Sample>,
    /// The time of the oldest input whose effect first appears in this update, for measuring latency.
    pub answers: Option<Instant>,
}

pub enum Event {
    Notice(Severity, Message),
    /// Another world has been opened, or the topology has changed. The screen shows its saved view, or else fits the
    /// camera to `bounds`.
    Opened {
        world: World,
        view: Option<SavedView>,
        bounds: Option<Rect>,
    },
    Directed(DirectedWorld),
    /// A world could not be opened. The events before this one say why.
    NotOpened,
    FileWritten {
        path: PathBuf,
        closes_tab: bool,
    },
    SaveQuestion(Box<SaveQuestion>),
    Duplicated(Box<OpenedWorld>),
    /// The bounding box of the live cells, which may cross a joined edge if that makes it smaller.
    Bounds(Option<Rect>),
    /// The new selection, or `None` if it stays as it is.
    Selected(Option<Selection>),
    PickedUp(PickedObject),
    /// The bounding box of the live cells, sent as it changes while [`ViewRequest::wants_bounds`] is set.
    LiveBounds(Option<Rect>),
    /// Text for the clipboard, in RLE or macrocell format.
    Copied(String),
    Parsed(Box<Pattern>),
    /// The file or the text that was to be opened or parsed holds no single world. Nothing has changed.
    OtherContents(OtherContents),
    /// What else is known of the world that has just been opened, if it is from a file or has brought rule files along.
    /// For a pattern in a ZIP archive, `file` is the archive.
    OpenedFrom {
        file: Option<PathBuf>,
        carried_rules: Vec<RuleSource>,
    },
    /// A copy of a selection, to show while it is dragged.
    Lifted(Content),
    /// A [`Task::Reshape`] was not done, because it would lose `lost` cells.
    WouldCut {
        topology: Topology,
        lost: Count,
    },
}

impl Event {
    /// Whether the screen just takes note of the event, and goes on to change no world and to close no tab that has
    /// one.
    pub fn only_informs(&self) -> bool {
        matches!(
            self,
            Self::Notice(..)
                | Self::Opened { .. }
                | Self::NotOpened
                | Self::Bounds(_)
                | Self::LiveBounds(_)
                | Self::Copied(_)
        )
    }
}

/// A pattern that has just been opened, and has commands for the view or the pace. It has been left paused.
pub struct DirectedWorld {
    pub branch: u64,
    /// Whether it is to start running.
    pub runs: bool,
}

/// The progress of work that may take long.
#[derive(Clone)]
pub struct LongWork {
    pub label: Message,
    /// The fraction done, from 0 to 1, if it is known.
    pub share: Option<f32>,
    pub since: Instant,
    /// Whether the work writes a file or a save, in which case closing the window waits for it.
    pub writes: bool,
    pub cancellable: bool,
    /// Whether the work is a long step of a running world. Edits are accepted during such a step, but have to
    /// wait for any other work.
    pub is_step: bool,
}

/// The state that the screen reads or sets without waiting for the worker.
#[derive(Default)]
pub struct SharedState {
    pub update: Mutex<Option<Update>>,
    pub progress: Mutex<Option<LongWork>>,
    pub population_log: Mutex<PopulationLog>,
    /// The camera position, which is stored in saves and autosaves.
    pub view: Mutex<Option<SavedView>>,
    pub cancelled: AtomicBool,
    pub closing: AtomicBool,
    /// Set while requests are waiting, so that the worker can postpone background work.
    pub has_pending_requests: AtomicBool,
}

/// Locks a mutex, ignoring poisoning. That is safe because no lock is held across code that could leave its
/// value half changed.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
