//! Ending the worker without losing what the user did, from any thread.

use std::sync::atomic::Ordering;
use std::sync::{Arc, mpsc};
use std::thread::ThreadId;
use std::time::{Duration, Instant};

use super::outbox::Staleness;
use super::protocol::{Command, Request, SharedState, Task};
use super::state::WorkerState;
use crate::life::document::recovery::WorkError;
use crate::shared::text::Message;

/// How long closing goes on towards the goals of journeys, before it takes what is nearest.
const PATIENCE: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub struct Closer {
    pub(super) requests: mpsc::Sender<Request>,
    pub(super) shared: Arc<SharedState>,
    pub(super) thread: Option<ThreadId>,
}

impl Closer {
    /// Blocks until the autosave, and any save under way, is written. If that fails, the world lives on.
    pub fn close(&self) -> Result<(), Message> {
        // The worker cannot wait for itself, should a driver call back on its thread.
        if self.thread == Some(std::thread::current().id()) {
            return Ok(());
        }
        let (reply, outcome) = mpsc::channel();
        self.shared.closing.store(true, Ordering::Relaxed);
        self.shared.has_pending_requests.store(true, Ordering::Relaxed);
        // No answer comes if someone else has closed it already.
        self.requests.send(Request::Close(reply)).unwrap_or_default();
        let outcome = outcome.recv().unwrap_or(Ok(()));
        self.shared.closing.store(false, Ordering::Relaxed);
        outcome
    }
}

impl WorkerState {
    /// Fails only for what should have been written.
    pub fn close(&mut self) -> Result<(), Message> {
        let deadline = Instant::now() + PATIENCE;
        let mut written = Ok(());
        self.outbox.mark(Staleness::Urgent);
        self.outbox.end_progress();
        while let Some((command, _)) = self.queue.pop() {
            let writes = match &command {
                Command::Task { task: Task::Open(_), .. } => continue,
                Command::Task { task, .. } => task.writes(),
                Command::Step
                | Command::PauseOrStep
                | Command::StepBack
                | Command::Seek(_)
                | Command::BackToStart
                    if Instant::now() > deadline =>
                {
                    continue;
                }
                _ => false,
            };
            self.document.settled(deadline, |_| Ok(()))?;
            match self.guarded(|state| state.execute(command)) {
                Err(WorkError::Other(cause)) if writes => written = written.and(Err(cause)),
                outcome => self.report(outcome),
            }
        }
        self.document.close(deadline).and(written)
    }
}
