//! What the worker does while its tab is out of sight.
//!
//! A resting world stands still, though it still counts as running if it was. Commands and autosaves are carried out
//! as ever. When asked, it gives its memory back, and may then be *parked*, with its cells outside the engine.

use super::protocol::ViewRequest;
use super::state::WorkerState;
use crate::life::document::memory_sharing::Release;
use crate::life::document::progress::Cancelled;
use crate::shared::text::{Message, msg};

impl WorkerState {
    pub fn rest(&mut self) {
        self.is_resting = true;
        self.wants_cells = false;
        if let Some(clock) = &mut self.clock {
            clock.step = None;
        }
        self.outbox.discard_update();
        self.outbox.look(ViewRequest::default());
    }

    pub fn wake(&mut self) {
        self.is_resting = false;
        self.wants_cells = true;
        // The time at rest is not made up for.
        self.clock = self.clock.take().map(|clock| clock.at_speed(self.speed));
    }

    pub fn is_parked(&self) -> bool {
        self.document.parked.is_some()
    }

    /// Whether no generations are to be computed. A resting world finishes a seek only if commands wait for that, or
    /// if the seek repeats earlier work, as after an undo or the loss of the device.
    pub fn stands_still(&self) -> bool {
        let timeline = &self.document.timeline;
        let must_finish = timeline.active_seek.as_ref().is_some_and(|seek| {
            let repeats = seek.truncates_timeline || seek.to <= timeline.history.furthest;
            !self.queue.is_empty() || repeats && self.settling.is_none()
        });
        self.is_resting && !must_finish
    }

    /// Takes parked cells back if the tab has been shown or a command has come. If they do not fit, the commands are
    /// dropped, and the next one tries again.
    pub fn unpark_if_needed(&mut self) -> Result<(), Message> {
        let is_needed = std::mem::take(&mut self.wants_cells) || !self.queue.is_empty();
        if !self.is_parked() || !is_needed {
            return Ok(());
        }
        let writes = false;
        let cancellable = false;
        self.outbox.begin_progress(msg!("life-loading"), writes, cancellable);
        let outcome = self.document.unpark();
        self.outbox.end_progress();
        outcome.inspect_err(|_| while self.queue.pop().is_some() {})
    }

    /// Gives back the memory that has been asked for, and asks the resting worlds for theirs if they hold too much.
    pub fn share_memory(&mut self) -> Result<(), Message> {
        let sharing = self.document.timeline.backends.sharing.clone();
        let request = sharing.request();
        let outcome = request.map_or(Ok(()), |release| self.release(release, || sharing.request().is_some()));
        sharing.report(self.document.holdings());
        if let Some(release) = request {
            sharing.answer(release);
        }
        sharing.balance(self.document.timeline.backends.memory_limit);
        outcome
    }

    /// Showing the tab again ends the request, and with it any writing to the disk.
    fn release(&mut self, release: Release, is_wanted: impl Fn() -> bool) -> Result<(), Message> {
        if self.is_device_lost() {
            return Ok(());
        }
        if release > Release::Spare {
            self.stop_settling();
        }
        self.document.release(release, &mut |_| if is_wanted() { Ok(()) } else { Err(Cancelled) })
    }
}
