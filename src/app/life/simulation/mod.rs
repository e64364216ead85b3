//! The world, on a thread of its own so that nothing it does can hold up a frame.
//!
//! The screen sends [`Command`]s. The worker answers with [`Event`]s, and with an [`Update`] of the
//! state and the visible cells whenever those change and the screen has taken the one before.

mod census;
mod clock;
mod commands;
mod edit;
mod history;
mod outbox;
mod period;
mod recovery;
mod resize;
mod tasks;
#[cfg(test)]
mod tests;
mod time_machine;
mod worker;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

pub use census::{Census, Count};
pub use clock::{Rates, Speed};
pub use edit::{Edit, Turn};
use outbox::Outbox;
pub use tasks::{Opening, Task};
use time_machine::{Budget, TimeMachine};
use worker::Worker;

use crate::app::context::Waker;
use crate::app::notices::Severity;
use crate::engine::{Backend, Engine, Sample, View, available_memory};
use crate::gpu::Gpu;
use crate::life::{Edges, Rect, Size, Soup, World};
use crate::pattern::{About, Pattern};
use crate::store::{self, Saves};
use crate::text::Message;

/// The most that undo and the timeline may take, in bytes.
const HISTORY_MEMORY: u64 = 512 << 20;
const HISTORY_DISK: u64 = 8 << 30;
const LONG_WORK: Duration = Duration::from_millis(250);

/// Takes effect at once.
pub enum Control {
    Look(Gaze),
    /// The last update has been taken.
    Ready,
    Speed(Speed),
    Pause,
    /// Stops a journey through time, and drops the commands that waited for it, except saves.
    Cancel,
    /// The graphics device has been replaced, and an engine that was on it moves here.
    Recover(Gpu),
    /// Finishes what waits, saves the world as `autosave` if the user has touched it, and says how that went.
    Close(store::View, mpsc::Sender<Result<(), Message>>),
}

/// Waits its turn behind a journey through time.
pub enum Command {
    ToggleRun,
    PauseOrStep,
    Step,
    StepBack,
    Seek(u64),
    BackToStart,
    Undo,
    Redo,
    /// Edits with the same step are undone together.
    Edit {
        step: u64,
        edits: Vec<Edit>,
    },
    Restart {
        step: u64,
        soup: Option<Soup>,
    },
    Task {
        step: u64,
        task: Task,
    },
}

enum Order {
    Control(Control),
    /// With the time of the input that caused it.
    Command(Command, Option<Instant>),
}

/// What the screen wants to see.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gaze {
    pub view: Option<View>,
    pub overview: Option<View>,
    /// Whether to keep sending [`Event::Followed`].
    pub follows: bool,
}

#[derive(Clone)]
pub struct Status {
    pub world: World,
    pub generation: u64,
    pub population: u64,
    pub about: Arc<About>,
    /// The named save that this world came from, or last went to.
    pub save_name: Option<String>,
    pub backend: Backend,
    /// See [`TimeMachine::era`].
    pub era: u64,
    pub running: bool,
    pub game_over: bool,
    pub period: Option<u64>,
    pub rates: Rates,
    pub awake_share: f64,
    pub can_undo: bool,
    pub can_redo: bool,
    /// The first and the last generation that can be returned to.
    pub timeline: Option<[u64; 2]>,
    pub history_bytes: u64,
}

pub struct Update {
    pub status: Status,
    pub sample: Option<Sample>,
    pub overview: Option<Sample>,
    /// The time of the oldest input whose effect first shows here.
    pub answers: Option<Instant>,
}

pub enum Event {
    Notice(Severity, Message),
    /// Another world has taken over, to be seen from its saved view, or else fitted to these bounds.
    Opened {
        world: World,
        view: Option<store::View>,
        bounds: Option<Rect>,
    },
    Bounds(Option<Rect>),
    /// The bounds of a pattern that is being followed.
    Followed(Rect),
    /// RLE for the clipboard.
    Copied(String),
    Parsed(Box<Pattern>),
    /// A resize that was not done, because it would lose this many cells.
    WouldCut {
        size: Size,
        edges: Edges,
        lost: u64,
    },
}

/// Long work under way.
#[derive(Clone)]
pub struct Progress {
    pub label: Message,
    /// From 0 to 1, where it is known.
    pub share: Option<f32>,
    pub since: Instant,
    /// Whether closing the window waits for it.
    pub writes: bool,
    pub cancellable: bool,
}

/// What the screen reads or sets without waiting for the worker.
#[derive(Default)]
struct Shared {
    update: Mutex<Option<Update>>,
    progress: Mutex<Option<Progress>>,
    census: Mutex<Census>,
    cancelled: AtomicBool,
    closing: AtomicBool,
    /// Set while orders wait, so that the worker can put off what is not urgent.
    called: AtomicBool,
}

/// No lock is held across anything that could leave its value half changed.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Stands in while there is no world.
fn blank_engine(backend: &Backend) -> Result<Engine, Message> {
    Engine::new(
        World { size: Size { width: 64, height: 64 }, edges: Edges::Torus, rule: Default::default() },
        backend,
    )
}

pub struct Simulation {
    orders: mpsc::Sender<Order>,
    events: mpsc::Receiver<Event>,
    shared: Arc<Shared>,
    thread: Option<JoinHandle<()>>,
    steps: u64,
}

impl Simulation {
    /// Starts with an empty world. `drawing_is_dear` says that frames cost the same processors as generations do.
    pub fn start(
        backend: &Backend,
        saves: Saves,
        waker: Waker,
        drawing_is_dear: bool,
    ) -> Result<(Self, Status), Message> {
        let budget = Budget {
            memory_bytes: HISTORY_MEMORY.min(available_memory() / 4),
            disk_bytes: HISTORY_DISK,
            folder: saves.data_dir().to_owned(),
        };
        let machine = TimeMachine::new(blank_engine(backend)?.into(), budget, &mut |_| Ok(()))?;
        let ((orders, inbox), (sender, events)) = (mpsc::channel(), mpsc::channel());
        let shared = Arc::new(Shared::default());
        let worker =
            Worker::new(machine, saves, Outbox::new(Arc::clone(&shared), sender, waker, drawing_is_dear));
        let status = worker.status();
        let thread = std::thread::Builder::new().name("life".into()).spawn(move || worker.run(&inbox))?;
        Ok((Self { orders, events, shared, thread: Some(thread), steps: 0 }, status))
    }

    /// A number for the edits of one undo step.
    pub fn new_step(&mut self) -> u64 {
        self.steps += 1;
        self.steps
    }

    pub fn control(&self, control: Control) {
        if matches!(control, Control::Cancel) {
            self.shared.cancelled.store(true, Ordering::Relaxed);
        }
        self.order(Order::Control(control));
    }

    pub fn command(&self, command: Command, input_time: Option<Instant>) {
        self.order(Order::Command(command, input_time));
    }

    fn order(&self, order: Order) {
        if !matches!(order, Order::Control(Control::Ready)) {
            self.shared.called.store(true, Ordering::Relaxed);
        }
        // The worker ends early only by a panic, which is passed on.
        self.orders.send(order).unwrap_or_default();
    }

    pub fn take_update(&mut self) -> Option<Update> {
        // Only a bug ends the worker early, and a window without it would just seem frozen.
        if let Some(Err(panic)) = self.thread.take_if(|thread| thread.is_finished()).map(JoinHandle::join) {
            std::panic::resume_unwind(panic);
        }
        let update = lock(&self.shared.update).take();
        update.inspect(|_| self.control(Control::Ready))
    }

    pub fn take_events(&self) -> Vec<Event> {
        self.events.try_iter().collect()
    }

    pub fn wait_for_event(&self, patience: Duration) -> Option<Event> {
        self.events.recv_timeout(patience).ok()
    }

    /// The progress of work that has gone on long enough to be worth showing.
    pub fn long_work(&self) -> Option<Progress> {
        self.progress().filter(|progress| progress.since.elapsed() >= LONG_WORK)
    }

    pub fn progress(&self) -> Option<Progress> {
        lock(&self.shared.progress).clone()
    }

    pub fn census(&self) -> MutexGuard<'_, Census> {
        lock(&self.shared.census)
    }

    /// Blocks until the autosave, and any save under way, is written. If that fails, the world lives on.
    pub fn close(&mut self, view: store::View) -> Result<(), Message> {
        let (reply, outcome) = mpsc::channel();
        self.shared.closing.store(true, Ordering::Relaxed);
        self.control(Control::Close(view, reply));
        let outcome = outcome.recv();
        self.shared.closing.store(false, Ordering::Relaxed);
        let failed = matches!(outcome, Ok(Err(_)));
        if let Some(Err(panic)) = self.thread.take_if(|_| !failed).map(JoinHandle::join) {
            std::panic::resume_unwind(panic);
        }
        outcome.unwrap_or(Ok(()))
    }
}
