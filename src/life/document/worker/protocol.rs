//! What passes between the screen and the worker.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::time::Instant;

use super::clock::Rates;
use super::inspection::Inspection;
use super::population_log::PopulationLog;
use super::speed::Speed;
use crate::life::analysis::SnapshotCells;
use crate::life::document::edit::{Edit, Turn};
use crate::life::document::reseed::Reseeding;
use crate::life::document::start::Start;
use crate::life::engine::{Algorithm, Backend, Sample, SampleArea};
use crate::life::gallery::Scene;
use crate::life::paint::{Mark, Paint};
use crate::life::pattern::{About, Pattern};
use crate::life::store::{Bookmark, SavedView};
use crate::life::world::{Content, Count, Rect, Soup, Topology, World};
use crate::shared::gpu::Gpu;
use crate::shared::text::{Language, Message, Severity};

/// Takes effect at once.
pub enum Control {
    Look(ViewRequest),
    /// The last update has been taken.
    Ready,
    Speed(Speed),
    Pause,
    /// For this world and later ones. `None` leaves the choice to the engine.
    Pin(Option<Algorithm>),
    /// Stops a journey through time or a long step, and drops the commands that waited, except saves.
    Cancel,
    /// The graphics device has been replaced, and an engine that was on it moves here.
    Recover(Gpu),
    Inspect(Inspection),
    /// Replaces the bookmarks, unless the world of this [`Status::branch`] has been left meanwhile.
    SetBookmarks {
        branch: u64,
        bookmarks: Arc<[Bookmark]>,
    },
}

/// Waits its turn behind a journey through time.
pub enum Command {
    ToggleRun,
    PauseOrStep,
    Step,
    StepBack,
    Seek(Count),
    BackToStart,
    /// Runs until the world settles, and pauses at the exact generation. Any command but a task stops that.
    Settle,
    Undo,
    Redo,
    /// Edits with the same step are undone together.
    Edit {
        step: u64,
        edits: Vec<Edit>,
    },
    /// A part of a stroke. See [`Status::parts_painted`].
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
}

pub enum Task {
    Open(Opening),
    Scene(SceneOpening),
    Save {
        name: String,
    },
    Export {
        path: PathBuf,
    },
    /// Moves the pattern into a world of another size or kind. Unless `may_cut`, it stops short of losing cells.
    Reshape {
        topology: Topology,
        may_cut: bool,
    },
    Copy {
        rect: Rect,
        cut: bool,
    },
    /// Reads the clipboard's text.
    Parse(String),
    /// The same for a file.
    ParseFile(PathBuf),
    /// Takes the cells of `rect` to `to`, and perhaps turns them.
    Move {
        rect: Rect,
        turn: Option<Turn>,
        to: Rect,
    },
    /// Asks for [`Event::Lifted`].
    Lift(Rect),
    /// Runs the cells of a rectangle by themselves for a generation. [`Event::Bounds`] then has the rectangle,
    /// grown to hold them.
    Advance(Rect),
    FindBounds,
    /// Copies the cells of `rect`, or all, for a census. They come with their [`Status::revision`].
    TakeSnapshotCells {
        rect: Option<Rect>,
        reply: mpsc::Sender<(SnapshotCells, u64)>,
    },
}

impl Task {
    /// A copy of a task that writes, to do again if the device fails under it.
    pub(super) fn retry_copy(&self) -> Option<Self> {
        match self {
            Self::Save { name } => Some(Self::Save { name: name.clone() }),
            Self::Export { path } => Some(Self::Export { path: path.clone() }),
            _ => None,
        }
    }

    pub fn writes(&self) -> bool {
        matches!(self, Self::Save { .. } | Self::Export { .. })
    }
}

#[derive(Default)]
pub struct Opening {
    pub start: Start,
    /// Takes the place of the start's origin.
    pub pattern: Option<Box<Pattern>>,
    pub runs: bool,
    /// Whether the user asked for it in the window. Otherwise the history starts afresh.
    pub chosen: bool,
}

pub struct SceneOpening {
    pub scene: &'static Scene,
    pub seed: u64,
    pub language: Language,
    /// Whether a scene that is open and untouched leaves the history, so that a tour is one undo step.
    pub replaces_scene: bool,
}

pub enum Request {
    Control(Control),
    /// With the time of the input that caused it.
    Command(Command, Option<Instant>),
    /// Finishes what waits, autosaves the user's work, and says how that went.
    Close(mpsc::Sender<Result<(), Message>>),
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
    pub about: Arc<About>,
    /// The named save that this world came from, or last went to.
    pub save_name: Option<String>,
    pub bookmarks: Arc<[Bookmark]>,
    /// Names where the world came from, unless that was a named save or a pattern with no file.
    pub title: Option<Message>,
    /// For a scene of the gallery, the step of the task that opened it.
    pub scene_step: Option<u64>,
    pub backend: Backend,
    /// The one at work.
    pub algorithm: Algorithm,
    /// It has no effect on a world with edges.
    pub pinned: Option<Algorithm>,
    /// While the world runs in steps of 2^n generations.
    pub step_exponent: Option<u32>,
    /// Counts the times that the cells were replaced by ones that do not follow from them.
    pub era: u64,
    /// Numbers the worlds that were opened or started anew.
    pub branch: u64,
    /// Counts every change other than the passing of generations.
    pub revision: u64,
    /// How many [`Command::Paint`] are done with, for better or worse.
    pub parts_painted: u64,
    pub running: bool,
    pub game_over: bool,
    pub period: Option<u64>,
    pub rates: Rates,
    pub awake_share: f64,
    pub can_undo: bool,
    pub can_redo: bool,
    /// The first and the last generation that can be returned to.
    pub timeline: Option<[Count; 2]>,
    pub history_bytes: u64,
}

pub struct Update {
    pub status: Status,
    pub sample: Option<Sample>,
    pub overview: Option<Sample>,
    /// Of the cells in view that are about to change. In a large world not every update has one.
    pub activity: Option<Sample>,
    /// The time of the oldest input whose effect first shows here.
    pub answers: Option<Instant>,
}

pub enum Event {
    Notice(Severity, Message),
    /// Another world has taken over, to be seen from its saved view, or else fitted to these bounds.
    Opened {
        world: World,
        view: Option<SavedView>,
        bounds: Option<Rect>,
    },
    /// Of the live cells, across a seam where that is smaller.
    Bounds(Option<Rect>),
    /// The same as they change, while [`ViewRequest::wants_bounds`].
    LiveBounds(Option<Rect>),
    /// For the clipboard: RLE, or macrocell text.
    Copied(String),
    Parsed(Box<Pattern>),
    /// A copy of a selection, to show while it is dragged.
    Lifted(Content),
    /// A reshaping that was not done, because it would lose this many cells.
    WouldCut {
        topology: Topology,
        lost: Count,
    },
}

/// Long work under way.
#[derive(Clone)]
pub struct LongWork {
    pub label: Message,
    /// From 0 to 1, where it is known.
    pub share: Option<f32>,
    pub since: Instant,
    /// Whether closing the window waits for it.
    pub writes: bool,
    pub cancellable: bool,
    /// A step of a running world, which takes edits meanwhile. They would wait for any other work.
    pub is_step: bool,
}

/// What the screen reads or sets without waiting for the worker.
#[derive(Default)]
pub struct SharedState {
    pub update: Mutex<Option<Update>>,
    pub progress: Mutex<Option<LongWork>>,
    pub population_log: Mutex<PopulationLog>,
    /// Goes into autosaves.
    pub view: Mutex<Option<SavedView>>,
    pub cancelled: AtomicBool,
    pub closing: AtomicBool,
    /// Set while orders wait, so that the worker can put off what is not urgent.
    pub has_pending_requests: AtomicBool,
}

/// No lock is held across anything that could leave its value half changed.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
