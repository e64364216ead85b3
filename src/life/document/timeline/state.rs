//! The [`Timeline`]: its state, and running or replacing its world.
//!
//! A `step` parameter is the number of an undo step. Branches and positions are explained in
//! [`history`](crate::life::document::history).
//!
//! A *checkpoint* is a copy of the cells from which later generations can be recomputed. A *seek* is a move
//! to another generation, which may take many slices of work. An *epoch* is a stretch in which the cells
//! evolve, or are edited, without being replaced.

use std::time::{Duration, Instant};

use super::checkpoints::{Checkpointer, HistoryBudget, Occasion};
use super::population_recorder::PopulationRecorder;
use super::seek::Seek;
use crate::life::document::backends::Backends;
use crate::life::document::edit::Edit;
use crate::life::document::history::{Checkpoint, History, HistoryEntry, HistoryPosition, PERMANENT_STEP};
use crate::life::document::past::LoadedPast;
use crate::life::document::progress::OnProgress;
use crate::life::document::soup_patch::SoupPatch;
use crate::life::document::stored_cells::StoredCells;
use crate::life::engine::{Algorithm, Engine, Fault};
use crate::life::world::{Count, Schedule};
use crate::shared::gpu::DeviceFault;
use crate::shared::text::Message;

/// An engine, with the history that led to its cells.
pub struct Timeline {
    pub engine: Engine,
    pub backends: Backends,
    /// The number of the current branch. See [`BranchStart::branch`].
    pub branch: u64,
    pub history: History,
    /// Increases whenever the cells are replaced by ones that did not evolve from them: by a load, a reset, a
    /// change of topology or a restored checkpoint.
    pub epoch: u64,
    /// Increases with every change other than the passing of generations.
    pub revision: u64,
    /// The total time spent computing generations.
    pub stepping_time: Duration,
    pub active_seek: Option<Seek>,
    /// Set if there was no room to restore the checkpoint of this position, so that the engine is empty
    /// instead.
    pub lacks_cells: bool,
    /// If present, runs to a goal compute every generation and record its population.
    pub recorder: Option<PopulationRecorder>,
    pub(super) checkpointer: Checkpointer,
}

/// The first state of a branch.
pub struct BranchStart {
    /// The branch's number, which is unique in the document.
    pub branch: u64,
    pub engine: Engine,
    /// The soup that produced the engine's cells, if they contain nothing else.
    pub soup: Option<SoupPatch>,
    /// The history that led to the engine's cells, if they come from a save.
    pub past: Option<LoadedPast>,
}

impl From<Engine> for BranchStart {
    fn from(engine: Engine) -> Self {
        Self { branch: 0, engine, soup: None, past: None }
    }
}

impl Timeline {
    /// `progress` reports the copying of the first checkpoint, and can cancel it without failing this call.
    /// The same holds for the other methods that replace the world.
    pub fn new(
        first: BranchStart,
        backends: Backends,
        budget: HistoryBudget,
        progress: &mut OnProgress,
    ) -> Result<Self, Message> {
        let mut timeline = Self {
            history: History::new(first.engine.generation().clone(), budget.memory_bytes),
            engine: first.engine,
            backends,
            branch: first.branch,
            epoch: 0,
            revision: 0,
            stepping_time: Duration::ZERO,
            active_seek: None,
            lacks_cells: false,
            recorder: None,
            checkpointer: Checkpointer::new(budget),
        };
        timeline.add_past(PERMANENT_STEP, first.past);
        timeline.begin_epoch(first.soup.map(|soup| StoredCells::Recipe(Some(soup))), progress)?;
        Ok(timeline)
    }

    /// Replaces the world and clears the history.
    pub fn replace_and_forget(
        &mut self,
        first: BranchStart,
        progress: &mut OnProgress,
    ) -> Result<(), Message> {
        let fresh = Self::new(first, self.backends.clone(), self.checkpointer.budget().clone(), progress)?;
        *self = Self { epoch: self.epoch + 1, revision: self.revision + 1, ..fresh };
        Ok(())
    }

    pub fn now(&self) -> HistoryPosition {
        HistoryPosition { applied: self.history.applied, generation: self.engine.generation().clone() }
    }

    /// Returns the goal of the seek in progress, or else the current position.
    pub fn goal(&self) -> HistoryPosition {
        self.active_seek.as_ref().map_or_else(|| self.now(), |seek| seek.to.clone())
    }

    /// Returns the revision and the generation, which together identify the current cells.
    pub fn state_id(&self) -> (u64, Count) {
        (self.revision, self.engine.generation().clone())
    }

    /// Returns the fault of the engine's graphics device, if the device has failed.
    pub fn device_fault(&self) -> Option<DeviceFault> {
        self.engine.backend().gpu()?.check().err()
    }

    /// Returns the most bytes that one copy of the cells may take in memory.
    pub fn largest_copy(&self) -> u64 {
        self.checkpointer.budget().largest_copy()
    }

    /// Fixes the algorithm for this world and later ones. Nothing changes if the cells cannot be converted.
    pub fn pin_algorithm(&mut self, algorithm: Option<Algorithm>) -> Result<(), Fault> {
        self.backends.retry_with_fallback(&mut self.engine, |engine| engine.pin_algorithm(algorithm))?;
        self.backends.algorithm = algorithm;
        Ok(())
    }

    /// Resets to generation 0 of the same world, empty or filled with a soup. A refused soup changes nothing.
    pub fn restart(&mut self, step: u64, branch: u64, soup: Option<SoupPatch>) -> Result<(), Message> {
        self.checkpoint_if_due(Occasion::BranchCloses, &mut |_| Ok(()))?;
        StoredCells::Recipe(soup).restore_into(&mut self.engine, &self.backends)?;
        self.history.record(self.entry(step, None));
        self.branch = branch;
        self.engine.set_schedule(Schedule::default());
        self.engine.set_generation(Count::ZERO);
        self.begin_epoch(Some(StoredCells::Recipe(soup)), &mut |_| Ok(()))
    }

    /// Replaces the world, as the undo step `step`.
    pub fn replace_world(
        &mut self,
        step: u64,
        next: BranchStart,
        progress: &mut OnProgress,
    ) -> Result<(), Message> {
        self.end_epoch(step, None)?;
        self.branch = next.branch;
        self.engine = next.engine;
        self.add_past(step, next.past);
        self.begin_epoch(next.soup.map(|soup| StoredCells::Recipe(Some(soup))), progress)
    }

    /// Continues in `reshaped`, the result of an [`Edit::Reshape`]. Seeking passes through it like any other
    /// edit.
    pub fn reshape(&mut self, step: u64, reshaped: Engine, progress: &mut OnProgress) -> Result<(), Message> {
        self.end_epoch(step, Some(Edit::Reshape(reshaped.world().topology)))?;
        self.engine = reshaped;
        self.begin_epoch(None, progress)
    }

    fn add_past(&mut self, step: u64, past: Option<LoadedPast>) {
        let Some(LoadedPast { world, generation, anchor, cells, edits }) = past else { return };
        let at = HistoryPosition { applied: self.history.applied, generation };
        let schedule = Schedule { anchor, ..self.engine.schedule().clone() };
        let start = Checkpoint { at, world, schedule, branch: self.branch, cells };
        self.history.add_past(step, start, edits);
    }

    /// Returns a log entry for the current generation. Without an `edit`, it marks the start of a branch.
    pub(super) fn entry(&self, step: u64, edit: Option<Edit>) -> HistoryEntry {
        HistoryEntry {
            generation: self.engine.generation().clone(),
            step,
            edit,
            inverse: None,
            undone_at: None,
        }
    }

    /// Records that the engine is about to be replaced, after a last checkpoint of it if one is due.
    pub(super) fn end_epoch(&mut self, step: u64, edit: Option<Edit>) -> Result<(), Message> {
        self.checkpoint_if_due(Occasion::BranchCloses, &mut |_| Ok(()))?;
        self.history.record(self.entry(step, edit));
        Ok(())
    }

    /// Takes the first checkpoint of new cells. A `recipe`, such as a soup's seed, is stored instead of a copy.
    pub(super) fn begin_epoch(
        &mut self,
        recipe: Option<StoredCells>,
        progress: &mut OnProgress,
    ) -> Result<(), Message> {
        self.lacks_cells = false;
        self.epoch += 1;
        self.revision += 1;
        self.history.furthest = self.now();
        self.checkpointer.reset();
        let now = self.now();
        match recipe {
            Some(recipe) => self.add_checkpoint(recipe),
            // A loaded soup that has not run already has a checkpoint here, in the form of its seed.
            None if self.history.checkpoint_before(&now).is_some_and(|checkpoint| checkpoint.at == now) => {}
            None => self.checkpoint_if_due(Occasion::BranchOpens, progress)?,
        }
        self.history.trim();
        Ok(())
    }

    /// Applies an edit without recording it in the history.
    pub(super) fn apply(&mut self, edit: &Edit) -> Result<(), Message> {
        edit.apply(&mut self.engine, &self.backends)?;
        if matches!(edit, Edit::Reshape(_)) {
            self.epoch += 1;
        }
        self.revision += 1;
        Ok(())
    }

    /// Runs for about `budget`, but not beyond `goal`. Edits that were ahead on the timeline are not
    /// replayed.
    pub fn run(&mut self, goal: Option<&Count>, budget: Duration) -> Result<(), Fault> {
        self.leave_future_edits();
        self.advance(goal, budget)
    }

    /// Ends the timeline here if there are edits ahead on it. They remain available to redo.
    pub fn leave_future_edits(&mut self) {
        if self.history.furthest.applied != self.history.applied {
            self.history.furthest = self.now();
        }
    }

    pub(super) fn advance(&mut self, goal: Option<&Count>, budget: Duration) -> Result<(), Fault> {
        let started = Instant::now();
        let outcome =
            self.backends.retry_with_fallback(&mut self.engine, |engine| match (goal, &mut self.recorder) {
                (Some(goal), Some(recorder)) => recorder.advance(engine, goal, budget),
                (Some(goal), None) => engine.advance_towards(goal, budget),
                (None, _) => engine.advance_freely(budget),
            });
        // Generations may have been computed before a fault, so the following also applies after an error.
        self.stepping_time += started.elapsed();
        self.checkpointer.work += started.elapsed();
        if !self.active_seek.as_ref().is_some_and(|seek| seek.truncates_timeline) {
            self.history.furthest = self.now().max(self.history.furthest.clone());
        }
        outcome
    }

    /// Takes a checkpoint if one is worth its cost. If `progress` cancels, it is tried again later.
    pub fn checkpoint_if_due(
        &mut self,
        occasion: Occasion,
        progress: &mut OnProgress,
    ) -> Result<(), Message> {
        if let Some(cells) =
            self.checkpointer.copy_if_due(&mut self.engine, &mut self.history, occasion, progress)?
        {
            self.add_checkpoint(cells);
        }
        Ok(())
    }

    /// For a run that keeps no timeline, renews the single checkpoint from which it can recover after a
    /// device fault. With `at_once`, this does not wait for enough computing to have been done.
    pub fn checkpoint_for_recovery(&mut self, at_once: bool, progress: &mut OnProgress) {
        // If no new checkpoint can be written, the old one is still good.
        if let Some(cells) = self.checkpointer.copy_for_recovery(&mut self.engine, at_once, progress) {
            self.history.forget_checkpoints();
            self.add_checkpoint(cells);
        }
    }

    fn add_checkpoint(&mut self, cells: StoredCells) {
        self.history.add_checkpoint(Checkpoint {
            at: self.now(),
            world: self.engine.world().clone(),
            schedule: self.engine.schedule().clone(),
            branch: self.branch,
            cells,
        });
    }
}
