//! A document on its own thread, so that nothing it does can delay a frame.
//!
//! The *screen*, which is the user interface, sends [`Command`]s and [`Control`]s. The worker answers with
//! [`Event`]s, and with an [`Update`] of the status and the visible cells when those have changed. An update that
//! only shows further generations waits until the screen has taken the previous one.
//!
//! The thread's state is a `WorkerState`. Its methods are in layers, each of which calls only those after it:
//! `main_loop`, `closing`, `resting`, `commands`, `tasks`, `selecting`, `opening`, `stepping` and `state`.

mod activity_sampler;
mod clock;
mod closing;
mod commands;
mod editing;
mod inspection;
mod main_loop;
mod opening;
mod other_contents;
mod outbox;
mod population_log;
mod previewer;
mod protocol;
mod queue;
mod recount;
mod resting;
mod script_link;
mod selecting;
mod selection_task;
mod settling;
mod speed;
mod state;
mod stepping;
mod tasks;
#[cfg(test)]
mod tests;
mod view_sampler;

use std::sync::atomic::Ordering;
use std::sync::{Arc, MutexGuard, mpsc};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

pub use closing::Closer;
pub use inspection::{FoundObject, Inspection, Sighting};
pub use other_contents::OtherContents;
use outbox::Outbox;
pub use population_log::{CSV_HEADER, GraphPoint, PopulationLog, PopulationSample};
pub use previewer::{PreviewOutcome, PreviewRequest, PreviewSubject};
pub use protocol::{
    CensusCells, Command, Control, DirectedWorld, Event, LongWork, OpenRequest, SceneRequest, Status, Task,
    Update, ViewRequest,
};
use protocol::{Request, SharedState, lock};
pub use script_link::ScriptLink;
pub use selection_task::{PickedObject, Selection, SelectionTask};
pub use speed::{Speed, SpeedKind};
use state::WorkerState;

use super::backends::Backends;
use super::memory_sharing::{MemorySharing, Nudge, Release};
use super::state::Document;
use super::timeline::HistoryBudget;
use crate::life::store::{SavedView, Saves};
use crate::shared::text::Message;
use crate::shared::waker::Waker;

/// Progress is shown once work has lasted this long.
const LONG_WORK: Duration = Duration::from_millis(250);

/// The screen's handle on the worker's thread.
pub struct Worker {
    requests: mpsc::Sender<Request>,
    events: mpsc::Receiver<Event>,
    shared: Arc<SharedState>,
    thread: Option<JoinHandle<()>>,
    /// The number of the last undo step that was handed out.
    steps: u64,
    sharing: MemorySharing,
    /// Other workers can reach this one only while this lives, so that they do not keep its thread from ending.
    _nudge: Arc<Nudge>,
}

/// Takes a worker out of the sharing of memory when its thread ends, even by a panic.
struct Membership(MemorySharing);

impl Drop for Membership {
    fn drop(&mut self) {
        self.0.leave();
    }
}

impl Worker {
    /// Starts the thread, with an empty world. `drawing_slows_stepping` says that frames are drawn by the
    /// same processor that computes generations.
    pub fn start(
        mut backends: Backends,
        saves: Saves,
        waker: Waker,
        drawing_slows_stepping: bool,
    ) -> Result<(Self, Status), Message> {
        let (requests, inbox) = mpsc::channel();
        let nudged = requests.clone();
        let nudge: Arc<Nudge> =
            Arc::new(move || nudged.send(Request::Control(Control::Ready)).unwrap_or_default());
        let sharing = backends.sharing.join(Arc::downgrade(&nudge));
        backends.sharing = sharing.clone();
        let mut budget = HistoryBudget::for_timeline(saves.data_dir());
        budget.memory_bytes = sharing.history_budget(budget.memory_bytes);
        let document = Document::blank(backends, saves, budget)?;
        let (sender, events) = mpsc::channel();
        let shared = Arc::new(SharedState::default());
        let state = WorkerState::new(
            document,
            Outbox::new(Arc::clone(&shared), sender, waker, drawing_slows_stepping),
        );
        let status = state.status();
        let membership = Membership(sharing.clone());
        let thread = std::thread::Builder::new().name("life".into()).spawn(move || {
            let _left_at_the_end = membership;
            state.run(&inbox)
        })?;
        Ok((
            Self { requests, events, shared, thread: Some(thread), steps: 0, sharing, _nudge: nudge },
            status,
        ))
    }

    /// A resting world computes no generations and takes no pictures, and gives its memory to the other workers of
    /// the same [`Backends`] when they need it.
    pub fn set_resting(&self, is_resting: bool) {
        self.sharing.set_resting(is_resting);
        self.control(if is_resting { Control::Rest } else { Control::Wake });
    }

    /// Has a resting world give back all the memory that it can, without being short of it.
    pub fn put_away(&self) {
        self.sharing.ask_for(Release::All);
    }

    /// Returns a new number for an undo step.
    pub fn new_step(&mut self) -> u64 {
        self.steps += 1;
        self.steps
    }

    /// Pauses the world for a script, whose changes will be a new undo step. Nothing else may change the world
    /// meanwhile.
    pub fn script_link(&mut self) -> ScriptLink {
        self.control(Control::Pause);
        ScriptLink { requests: self.requests.clone(), step: self.new_step() }
    }

    pub fn control(&self, control: Control) {
        if matches!(control, Control::Cancel) {
            self.shared.cancelled.store(true, Ordering::Relaxed);
        }
        self.request(Request::Control(control));
    }

    /// Queues a command. `input_time` is when the user gave the input, for measuring latency.
    pub fn command(&self, command: Command, input_time: Option<Instant>) {
        self.request(Request::Command(command, input_time));
    }

    fn request(&self, request: Request) {
        if !matches!(request, Request::Control(Control::Ready)) {
            self.shared.has_pending_requests.store(true, Ordering::Relaxed);
        }
        // Sending fails only if the worker has ended. If that was by a panic, `take_update` passes it on.
        self.requests.send(request).unwrap_or_default();
    }

    pub fn take_update(&mut self) -> Option<Update> {
        // Only a bug ends the worker early. Its panic is passed on, since the window would otherwise just
        // appear frozen.
        if let Some(Err(panic)) = self.thread.take_if(|thread| thread.is_finished()).map(JoinHandle::join) {
            std::panic::resume_unwind(panic);
        }
        let update = lock(&self.shared.update).take();
        if update.is_some() {
            self.control(Control::Ready);
        }
        update
    }

    pub fn take_events(&self) -> Vec<Event> {
        self.events.try_iter().collect()
    }

    pub fn wait_for_event(&self, timeout: Duration) -> Option<Event> {
        self.events.recv_timeout(timeout).ok()
    }

    /// Returns the progress of work that has lasted long enough to be shown.
    pub fn long_work(&self) -> Option<LongWork> {
        self.progress().filter(|progress| progress.since.elapsed() >= LONG_WORK)
    }

    pub fn progress(&self) -> Option<LongWork> {
        lock(&self.shared.progress).clone()
    }

    pub fn population_log(&self) -> MutexGuard<'_, PopulationLog> {
        lock(&self.shared.population_log)
    }

    /// Sets the camera position that saves will store.
    pub fn set_view(&self, view: SavedView) {
        *lock(&self.shared.view) = Some(view);
    }

    pub fn closer(&self) -> Closer {
        let thread = self.thread.as_ref().map(|thread| thread.thread().id());
        Closer { requests: self.requests.clone(), shared: Arc::clone(&self.shared), thread }
    }

    /// Ends the thread without saving, and waits for that. See [`Closer::save`].
    pub fn end(&mut self) {
        self.closer().end();
        if let Some(Err(panic)) = self.thread.take().map(JoinHandle::join) {
            std::panic::resume_unwind(panic);
        }
    }

    #[cfg(test)]
    pub fn close(&mut self) -> Result<(), Message> {
        self.closer().save().inspect(|()| self.end())
    }
}
