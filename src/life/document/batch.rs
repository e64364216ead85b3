//! Advancing a document without a window, as `lifefield run` does. Each call does one batch of work, takes
//! the checkpoints and autosaves that are due, and recovers from device faults.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use super::backends::Backends;
use super::progress::{Cancelled, OnProgress};
use super::recovery::WorkError;
use super::settling::{SettledCycle, SettlingSearch, may_count_laps, shorter_object_period};
use super::snapshot_cells::census_of_world;
use super::state::Document;
use super::timeline::{HistoryBudget, PopulationRecorder};
use crate::life::engine::Engine;
use crate::life::store::{Saves, StoreChoice};
use crate::life::world::Count;
use crate::shared::gpu::Gpu;
use crate::shared::text::{Message, msg};

/// Why a run cannot continue.
pub enum RunError {
    /// The world is intact, and [`Document::with_intact_world`] gives access to the generation that was reached.
    Stopped(Message),
    /// The device failed, and the world could not be rebuilt.
    WorldLost(Message),
}

/// Runs the world of `engine` until it settles or reaches the generation `limit`, with nothing to report on the way.
/// Returns the engine at that generation, and the cycle if there is one. Checkpoints that do not fit in memory go
/// to the system's folder for temporary files.
pub fn run_until_settled(
    engine: Engine,
    backends: Backends,
    limit: Count,
    check_stop: &(dyn Fn() -> Result<(), Cancelled> + Sync),
) -> Result<(Engine, Option<SettledCycle>), Message> {
    const BATCH: Duration = Duration::from_millis(100);
    let folder = std::env::temp_dir();
    // The document is never edited, so it writes nothing to these saves.
    let saves = Saves::new(&folder, StoreChoice::Files);
    let mut document = Document::of_engine(engine, backends, saves, HistoryBudget::for_timeline(&folder))?;
    let mut search = document.begin_search(limit)?;
    while !search.is_over() {
        check_stop()?;
        let outcome = document.search_for(&mut search, BATCH, &mut |_| check_stop());
        outcome.map_err(|(RunError::Stopped(cause) | RunError::WorldLost(cause))| cause)?;
    }
    document.with_intact_world(Instant::now(), |_| Ok(()))?;
    let mut engine = document.timeline.engine;
    let mut cycle = search.cycle().cloned();
    // Without room for a census or a copy, the longer period stays. It is still common to all objects.
    if let Some(SettledCycle { object_period, .. }) = &mut cycle
        && may_count_laps(engine.world().topology, *object_period)
        && let Ok(Some(census)) = census_of_world(&mut engine, &|_| check_stop().is_ok())
        && let Ok(Some(shorter)) =
            shorter_object_period(&mut engine, &census, *object_period, || check_stop().is_ok())
    {
        *object_period = shorter;
    }
    Ok((engine, cycle))
}

impl Document {
    /// Starts recording the population of every generation, beginning with the current one.
    pub fn count_every_generation(&mut self) {
        self.timeline.recorder = Some(PopulationRecorder::starting_with(&self.timeline.engine));
    }

    /// Returns the populations recorded since the last call, one for each generation, in order.
    pub fn take_populations(&mut self) -> Vec<Count> {
        self.timeline
            .recorder
            .as_mut()
            .map(|recorder| std::mem::take(&mut recorder.populations))
            .unwrap_or_default()
    }

    /// Goes back to the first generation of the timeline.
    pub fn rewind(&mut self) -> Result<(), Message> {
        self.timeline.seek(self.timeline.history.earliest().cloned().unwrap_or_default())?;
        self.timeline.continue_seek(Duration::MAX)
    }

    /// Advances towards `target` for about `budget`. After a device fault the engine may be at an earlier
    /// generation than before.
    ///
    /// If `interrupt` cancels, checkpoints and autosaves are postponed and the wait for a new device ends.
    pub fn advance_towards(
        &mut self,
        target: &Count,
        budget: Duration,
        interrupt: &mut OnProgress,
    ) -> Result<(), RunError> {
        self.run_batch_with_recovery(interrupt, |document, _| match document.timeline.active_seek {
            Some(_) => document.timeline.continue_seek(budget),
            None => Ok(document.timeline.run(Some(target), budget)?),
        })
    }

    /// Like [`Self::advance_towards`], but towards the next generation that `search` needs to examine.
    pub fn search_for(
        &mut self,
        search: &mut SettlingSearch,
        budget: Duration,
        interrupt: &mut OnProgress,
    ) -> Result<(), RunError> {
        self.run_batch_with_recovery(interrupt, |document, interrupt| {
            document.search_on(search, budget, interrupt)
        })
    }

    fn run_batch_with_recovery(
        &mut self,
        interrupt: &mut OnProgress,
        work: impl FnOnce(&mut Self, &mut OnProgress) -> Result<(), Message>,
    ) -> Result<(), RunError> {
        let outcome = catch_unwind(AssertUnwindSafe(|| self.batch(interrupt, work)));
        let fault = match self.diagnose(outcome) {
            Ok(()) => return Ok(()),
            Err(WorkError::Other(cause)) => return Err(RunError::Stopped(cause)),
            Err(WorkError::Device(fault)) => fault,
        };
        let new_device = || Gpu::reopen_headless(|| interrupt(0.0).is_ok());
        let recovery = self.recover(&fault, new_device).map_err(RunError::WorldLost)?;
        let fault = Message::from(fault);
        let generation = &recovery.from_generation;
        if recovery.is_rescue {
            return Err(RunError::Stopped(msg!("run-no-other-device", fault = fault)));
        }
        self.warnings.push(msg!(
            "run-carries-on",
            fault = fault,
            generation = generation,
            backend = recovery.backend
        ));
        Ok(())
    }

    fn batch(
        &mut self,
        interrupt: &mut OnProgress,
        work: impl FnOnce(&mut Self, &mut OnProgress) -> Result<(), Message>,
    ) -> Result<(), Message> {
        // Cells that cannot be opened again, such as those from a pipe, need a checkpoint before they first
        // run.
        let is_only_copy = self.branch().source.is_none() && self.stepping_time().is_zero();
        self.timeline.checkpoint_for_recovery(is_only_copy, interrupt);
        self.autosave_if_due(Instant::now(), interrupt);
        self.timeline.engine.prepare()?;
        work(self, interrupt)
    }
}
