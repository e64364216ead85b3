//! A document on its own thread, so that nothing it does can delay a frame.
//!
//! The *screen*, which is the user interface, sends [`Command`]s and [`Control`]s. The worker answers with
//! [`Event`]s, and with an [`Update`] of the status and the visible cells when those have changed. An update that
//! only shows further generations waits until the screen has taken the previous one.
//!
//! The thread's state is a `WorkerState`. Its methods are in layers, each of which calls only those after it:
//! `main_loop`, `closing`, `commands`, `tasks`, `selecting`, `opening`, `stepping` and `state`.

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
pub use inspection::{FoundObject, Inspection};
pub use other_contents::OtherContents;
use outbox::Outbox;
pub use population_log::{CSV_HEADER, GraphPoint, PopulationLog, PopulationSample};
pub use previewer::{PreviewOutcome, PreviewRequest, PreviewSubject};
pub use protocol::{
    Command, Control, DirectedWorld, Event, LongWork, OpenRequest, SceneRequest, Status, Task, Update,
    ViewRequest,
};
use protocol::{Request, SharedState, lock};
pub use selection_task::{PickedObject, Selection, SelectionTask};
pub use speed::{Speed, SpeedKind};
use state::WorkerState;

use super::backends::Backends;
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
}

impl Worker {
    /// Starts the thread, with an empty world. `drawing_slows_stepping` says that frames are drawn by the
    /// same processor that computes generations.
    pub fn start(
        backends: Backends,
        saves: Saves,
        waker: Waker,
        drawing_slows_stepping: bool,
    ) -> Result<(Self, Status), Message> {
        let budget = HistoryBudget::for_timeline(saves.data_dir());
        let document = Document::blank(backends, saves, budget)?;
        let (requests, inbox) = mpsc::channel();
        let (sender, events) = mpsc::channel();
        let shared = Arc::new(SharedState::default());
        let state = WorkerState::new(
            document,
            Outbox::new(Arc::clone(&shared), sender, waker, drawing_slows_stepping),
        );
        let status = state.status();
        let thread = std::thread::Builder::new().name("life".into()).spawn(move || state.run(&inbox))?;
        Ok((Self { requests, events, shared, thread: Some(thread), steps: 0 }, status))
    }

    /// Returns a new number for an undo step.
    pub fn new_step(&mut self) -> u64 {
        self.steps += 1;
        self.steps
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

    /// See [`Closer::close`].
    pub fn close(&mut self) -> Result<(), Message> {
        self.closer().close()?;
        if let Some(Err(panic)) = self.thread.take().map(JoinHandle::join) {
            std::panic::resume_unwind(panic);
        }
        Ok(())
    }
}
