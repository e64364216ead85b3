//! Shutting the worker down from any thread, without losing the user's work.
//!
//! The *worker* is the thread that owns the world. A *seek* is a move to another generation, which may take
//! many slices of work.

use std::sync::atomic::Ordering;
use std::sync::{Arc, mpsc};
use std::thread::ThreadId;
use std::time::{Duration, Instant};

use super::outbox::Staleness;
use super::protocol::{Command, Request, SharedState, Task};
use super::state::WorkerState;
use crate::life::document::recovery::WorkError;
use crate::shared::text::Message;

/// How long closing lets seeks run towards their goals, before it settles for the nearest safe state.
const SEEK_TIMEOUT: Duration = Duration::from_secs(1);

/// A handle with which any thread can shut the worker down.
#[derive(Clone)]
pub struct Closer {
    pub(super) requests: mpsc::Sender<Request>,
    pub(super) shared: Arc<SharedState>,
    pub(super) thread: Option<ThreadId>,
}

impl Closer {
    /// Saves as [`Self::save`] does, and ends the worker if that succeeds.
    pub fn close(&self) -> Result<(), Message> {
        self.save()?;
        self.end();
        Ok(())
    }

    /// Ends the worker without saving.
    pub fn end(&self) {
        self.requests.send(Request::End).unwrap_or_default();
    }

    /// Blocks until the autosave and any waiting saves are written. The worker goes on.
    pub fn save(&self) -> Result<(), Message> {
        // A driver's callback may get here on the worker's own thread, which cannot wait for itself.
        if self.thread == Some(std::thread::current().id()) {
            return Ok(());
        }
        let (reply, outcome) = mpsc::channel();
        self.shared.closing.store(true, Ordering::Relaxed);
        self.shared.has_pending_requests.store(true, Ordering::Relaxed);
        // No reply comes if the worker has already been closed.
        self.requests.send(Request::PrepareToEnd(reply)).unwrap_or_default();
        let outcome = outcome.recv().unwrap_or(Ok(()));
        self.shared.closing.store(false, Ordering::Relaxed);
        outcome
    }
}

impl WorkerState {
    /// Executes the waiting commands that still matter, and writes the final autosave. Fails only if
    /// something could not be saved.
    pub fn flush(&mut self) -> Result<(), Message> {
        let deadline = Instant::now() + SEEK_TIMEOUT;
        let mut written = Ok(());
        self.outbox.mark(Staleness::Urgent);
        self.outbox.end_progress();
        if !self.queue.is_empty() {
            self.document.unpark()?;
        }
        while let Some((command, _)) = self.queue.pop() {
            let writes = match &command {
                // There is no point in opening another world, or in moving in time after the deadline.
                Command::Task { task: Task::Open(_), .. } => continue,
                Command::Task { task, .. } => task.writes(),
                Command::Step
                | Command::PauseOrStep
                | Command::StepBack
                | Command::GenerationBack
                | Command::Seek(_)
                | Command::BackToStart
                    if Instant::now() > deadline =>
                {
                    continue;
                }
                _ => false,
            };
            // Recover from any device fault, and finish any seek, before the command runs.
            self.document.with_intact_world(deadline, |_| Ok(()))?;
            match self.guarded(|state| state.execute(command)) {
                Err(WorkError::Other(cause)) if writes => written = written.and(Err(cause)),
                outcome => self.report(outcome),
            }
        }
        self.document.close(deadline).and(written)
    }
}
