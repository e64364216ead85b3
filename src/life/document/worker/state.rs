//! The state that the worker's thread keeps between requests, and its handling of errors.
//!
//! The *worker* is the thread that owns the world, and the *screen* is the user interface that it serves. A
//! *seek* is a move to another generation, which may take many slices of work. The *revision* is a number
//! that increases with every change other than the passing of generations.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use super::clock::RunClock;
use super::outbox::{KEEP_LOG, Outbox, Staleness};
use super::previewer::Previewer;
use super::protocol::{Command, Event, Status, Task};
use super::queue::CommandQueue;
use super::recount::Recount;
use super::selection_task::CopiedMargins;
use super::settling::Settling;
use super::speed::Speed;
use crate::life::document::period::PeriodDetector;
use crate::life::document::placement::PlacingSteps;
use crate::life::document::recovery::WorkError;
use crate::life::document::state::Document;
use crate::life::document::timeline::Timeline;
use crate::life::world::Count;
use crate::shared::text::{Message, Severity, msg};

/// How long the worker computes generations before it looks for new requests.
pub const BATCH: Duration = Duration::from_millis(8);

pub struct WorkerState {
    pub document: Document,
    pub outbox: Outbox,
    pub queue: CommandQueue,
    /// The save or export in progress, kept so that it can be retried after a device fault.
    pub writing: Option<Task>,
    pub speed: Speed,
    /// See [`Status::step_size`].
    pub step_size: Count,
    /// Present while the world is running.
    pub clock: Option<RunClock>,
    /// Present while the world is being run until it settles.
    pub settling: Option<Settling>,
    /// See [`super::Control::PauseAt`].
    pub pause_at: Option<Count>,
    pub recount: Recount,
    /// The revision in which the world died out as its generations advanced, a state called *Game Over*. A world that
    /// the user cleared is not Game Over.
    pub died_in: Option<u64>,
    pub placing_steps: PlacingSteps,
    pub copied_margins: Option<CopiedMargins>,
    pub previewer: Previewer,
    /// Whether a world was to be opened, and the screen has heard of neither success nor failure.
    pub is_opening: bool,
    /// Whether the world's tab is out of sight.
    pub is_resting: bool,
    /// Whether to take the cells back if they are parked.
    pub wants_cells: bool,
}

impl WorkerState {
    pub fn new(document: Document, outbox: Outbox) -> Self {
        let clears_log = true;
        outbox.log_population(&document.timeline.engine, clears_log);
        Self {
            document,
            outbox,
            queue: CommandQueue::default(),
            writing: None,
            speed: Speed::DEFAULT,
            step_size: 1.into(),
            clock: None,
            settling: None,
            pause_at: None,
            recount: Recount::default(),
            died_in: None,
            placing_steps: PlacingSteps::default(),
            copied_margins: None,
            previewer: Previewer::default(),
            is_opening: false,
            is_resting: false,
            wants_cells: false,
        }
    }

    pub fn status(&self) -> Status {
        let timeline = &self.document.timeline;
        let engine = &timeline.engine;
        let history = &timeline.history;
        Status {
            world: engine.world().clone(),
            generation: engine.generation().clone(),
            population: engine.population(),
            occupied: engine.occupied(),
            about: self.document.branch().about.current().clone(),
            anchor: engine.schedule().anchor.clone(),
            save_name: self.document.branch().save_name.clone(),
            bookmarks: self.document.bookmarks(),
            identity: self.document.identity(),
            scene_step: self.document.branch().scene_step,
            soup: self.document.soup_origin(),
            backend: engine.backend_in_use(),
            algorithm: engine.algorithm(),
            pinned: engine.backend().algorithm,
            step_size: self.step_size.clone(),
            last_edit: history.last_edit().cloned(),
            step_exponent: self.step_exponent(),
            epoch: timeline.epoch,
            branch: timeline.branch,
            revision: timeline.revision,
            parts_painted: self.queue.paints_done(),
            running: self.clock.is_some(),
            game_over: self.is_game_over(),
            period: self.document.periods().and_then(PeriodDetector::period),
            rates: self.clock.as_ref().map(|clock| clock.rates).unwrap_or_default(),
            awake_fraction: engine.awake_fraction(),
            can_undo: timeline.can_undo() || self.document.undoes_about(),
            can_redo: timeline.can_redo() || self.document.redoes_about(),
            timeline: history
                .earliest()
                .map(|earliest| [earliest.clone(), history.furthest.generation.clone()]),
            history_bytes: history.memory(),
        }
    }

    pub fn is_game_over(&self) -> bool {
        self.died_in == Some(self.document.timeline.revision) && self.document.timeline.engine.has_died_out()
    }

    /// Whether the engine's device has failed, so that nothing can be done until it is replaced.
    pub fn is_device_lost(&self) -> bool {
        self.document.timeline.device_fault().is_some()
    }

    /// Returns n if the world is running in steps of 2^n generations.
    pub fn step_exponent(&self) -> Option<u32> {
        let Timeline { engine, history, .. } = &self.document.timeline;
        let runs_in_steps = self.clock.is_some() && self.speed > Speed::FULL && engine.can_leap();
        if !runs_in_steps {
            return None;
        }
        let age = engine.generation().saturating_sub(history.earliest().unwrap_or(&Count::ZERO));
        self.speed.step_exponent(&age)
    }

    /// Updates the population graph and the progress display after a command or a recovery. The graph starts again if
    /// the cells have been replaced, so that [`Timeline::epoch`] differs from `epoch_before`, unless a seek is in
    /// progress.
    pub fn after_change(&mut self, epoch_before: u64) {
        let timeline = &self.document.timeline;
        if let Some(clock) = &mut self.clock {
            clock.step = None;
            if timeline.epoch != epoch_before {
                clock.forget_whole_steps();
            }
        }
        let is_another_world = timeline.epoch != epoch_before && timeline.active_seek.is_none();
        self.outbox.log_population(&timeline.engine, is_another_world);
        if let Some(seek) = &timeline.active_seek {
            let label = msg!("life-travelling", generation = &seek.to.generation);
            let writes = false;
            let cancellable = true;
            self.outbox.begin_progress(label, writes, cancellable);
        } else {
            self.outbox.end_progress();
        }
    }

    /// Ends a search for settling, without returning to where it began. A seek that it has started is not ended.
    /// Returns whether there was a search.
    pub fn stop_settling(&mut self) -> bool {
        let was_settling = self.settling.take().is_some();
        if was_settling {
            self.outbox.log_population(&self.document.timeline.engine, KEEP_LOG);
            self.outbox.end_progress();
        }
        was_settling
    }

    /// Calls `work`, and tells device faults from other errors. A save that a device fault interrupts is
    /// queued again, to run once the device has been replaced.
    pub fn guarded(&mut self, work: impl FnOnce(&mut Self) -> Result<(), Message>) -> Result<(), WorkError> {
        let outcome = catch_unwind(AssertUnwindSafe(|| work(self)));
        let outcome = self.document.diagnose(outcome);
        if let Some(task) = self.writing.take()
            && matches!(outcome, Err(WorkError::Device(_)))
        {
            // A save changes nothing, so the number of its undo step is not used.
            self.queue.retry(Command::Task { step: 0, task });
        }
        outcome
    }

    /// Sends the document's warnings and any error to the screen. An error also ends a seek or a search.
    pub fn report(&mut self, outcome: Result<(), WorkError>) {
        for warning in self.document.take_warnings() {
            self.outbox.notify(Severity::Warning, warning);
        }
        if let Err(fault) = outcome {
            self.report_fault(fault);
        }
        if std::mem::take(&mut self.is_opening) {
            self.outbox.send(Event::NotOpened);
        }
    }

    fn report_fault(&mut self, fault: WorkError) {
        self.outbox.end_progress();
        match fault {
            // The window replaces the device, and tells the user.
            WorkError::Device(_) => self.outbox.wake(),
            WorkError::Other(cause) => {
                self.document.timeline.end_seek();
                if self.stop_settling() {
                    self.outbox.mark(Staleness::Urgent);
                }
                self.outbox.notify(Severity::Error, cause);
            }
        }
    }
}
