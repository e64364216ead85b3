//! An engine together with its [`History`]: every change goes through here, so that it can be taken back.

mod checkpoints;
mod population_recorder;
mod seek;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

use checkpoints::Schedule;
pub use checkpoints::{Budget, Occasion};
pub use population_recorder::PopulationRecorder;
use seek::Seek;

use super::backends::{Backends, device_fault};
use super::edit::Edit;
use super::history::{Checkpoint, History, HistoryEntry, HistoryPosition, PERMANENT_STEP};
use super::past::LoadedPast;
use super::progress::OnProgress;
use super::soup_patch::SoupPatch;
use super::stored_cells::StoredCells;
use crate::life::engine::{Algorithm, Engine, Fault};
use crate::life::pattern::About;
use crate::life::world::Count;
use crate::shared::text::Message;

pub struct Timeline {
    pub engine: Engine,
    pub backends: Backends,
    pub about: Arc<About>,
    /// The [`BranchStart::branch`] that the engine is in.
    pub branch: u64,
    pub history: History,
    /// Counts the times that the cells were replaced by ones that do not follow from them.
    pub epoch: u64,
    /// Counts every change other than the passing of generations.
    pub revision: u64,
    /// Spent on generations alone.
    pub stepping_time: Duration,
    pub active_seek: Option<Seek>,
    /// There was no room to restore the checkpoint of this moment, and the engine is empty instead.
    pub lacks_cells: bool,
    /// While there is one, the way to a goal leads through every generation.
    pub recorder: Option<PopulationRecorder>,
    budget: Budget,
    schedule: Schedule,
}

/// The first state of a chapter.
pub struct BranchStart {
    /// A number that no other chapter has.
    pub branch: u64,
    pub engine: Engine,
    pub about: Arc<About>,
    /// The recipe of the engine's cells, if they are nothing but a soup.
    pub soup: Option<SoupPatch>,
    /// What leads to the engine's cells, if they come from a save.
    pub past: Option<LoadedPast>,
}

impl From<Engine> for BranchStart {
    fn from(engine: Engine) -> Self {
        Self { branch: 0, engine, about: Arc::default(), soup: None, past: None }
    }
}

impl Timeline {
    /// Here and below, `progress` is that of the first checkpoint, which it gives up by failing.
    pub fn new(
        first: BranchStart,
        backends: Backends,
        budget: Budget,
        progress: &mut OnProgress,
    ) -> Result<Self, Message> {
        let mut timeline = Self {
            history: History::new(first.engine.generation().clone(), budget.memory_bytes),
            engine: first.engine,
            backends,
            about: first.about,
            branch: first.branch,
            epoch: 0,
            revision: 0,
            stepping_time: Duration::ZERO,
            active_seek: None,
            lacks_cells: false,
            recorder: None,
            budget,
            schedule: Schedule::default(),
        };
        timeline.add_past(PERMANENT_STEP, first.past);
        timeline.begin_epoch(first.soup.map(|soup| StoredCells::Recipe(Some(soup))), progress)?;
        Ok(timeline)
    }

    /// Goes on with another world, and forgets all before it.
    pub fn replace_and_forget(
        &mut self,
        first: BranchStart,
        progress: &mut OnProgress,
    ) -> Result<(), Message> {
        let fresh = Self::new(first, self.backends.clone(), self.budget.clone(), progress)?;
        *self = Self { epoch: self.epoch + 1, revision: self.revision + 1, ..fresh };
        Ok(())
    }

    pub fn now(&self) -> HistoryPosition {
        HistoryPosition { applied: self.history.applied, generation: self.engine.generation().clone() }
    }

    /// The most bytes that one copy of cells may take.
    pub fn largest_copy(&self) -> u64 {
        self.budget.memory_bytes / 3
    }

    /// For this world and later ones, unless the cells cannot be handed over.
    pub fn pin_algorithm(&mut self, algorithm: Option<Algorithm>) -> Result<(), Fault> {
        self.backends.with_room(&mut self.engine, |engine| engine.pin_algorithm(algorithm))?;
        self.backends.algorithm = algorithm;
        Ok(())
    }

    /// With `at_rest` the cells under the edit are kept, so that undoing it needs no checkpoint.
    /// An edit that is refused leaves no trace.
    pub fn edit(&mut self, step: u64, edit: Edit, at_rest: bool) -> Result<(), Message> {
        if self.lacks_cells {
            self.restore(false)?;
        }
        let (started, limit) = (Instant::now(), self.largest_copy());
        let inverse = if at_rest { edit.inverse(&mut self.engine, limit)? } else { None };
        // Recorded first, so that recovery repeats it if the device fails under it.
        let future = self.history.record(HistoryEntry { inverse, ..self.entry(step, Some(edit.clone())) });
        if let Err(cause) = self.apply(&edit) {
            if device_fault(self.engine.backend()).is_none() {
                self.history.retract(future);
            }
            return Err(cause);
        }
        self.history.trim();
        self.schedule.work += started.elapsed();
        Ok(())
    }

    /// Generation 0 of the same world, empty or filled with a soup. A soup that is refused changes nothing.
    pub fn restart(&mut self, step: u64, branch: u64, soup: Option<SoupPatch>) -> Result<(), Message> {
        self.checkpoint_if_due(Occasion::BranchCloses, &mut |_| Ok(()))?;
        StoredCells::Recipe(soup).restore_into(&mut self.engine, &self.backends)?;
        self.history.record(self.entry(step, None));
        (self.branch, self.about) = (branch, Arc::default());
        self.engine.set_generation(Count::ZERO);
        self.begin_epoch(Some(StoredCells::Recipe(soup)), &mut |_| Ok(()))
    }

    /// Goes on with another world.
    pub fn replace_world(
        &mut self,
        step: u64,
        next: BranchStart,
        progress: &mut OnProgress,
    ) -> Result<(), Message> {
        self.end_epoch(step, None)?;
        (self.branch, self.engine, self.about) = (next.branch, next.engine, next.about);
        self.add_past(step, next.past);
        self.begin_epoch(next.soup.map(|soup| StoredCells::Recipe(Some(soup))), progress)
    }

    /// Goes on with the outcome of an [`Edit::Reshape`]. The timeline runs through it, as through any edit.
    pub fn reshape(&mut self, step: u64, reshaped: Engine, progress: &mut OnProgress) -> Result<(), Message> {
        self.end_epoch(step, Some(Edit::Reshape(reshaped.world().topology)))?;
        self.engine = reshaped;
        self.begin_epoch(None, progress)
    }

    fn add_past(&mut self, step: u64, past: Option<LoadedPast>) {
        let Some(LoadedPast { world, generation, cells, edits }) = past else { return };
        let at = HistoryPosition { applied: self.history.applied, generation };
        let start = Checkpoint { at, world, about: Arc::clone(&self.about), branch: self.branch, cells };
        self.history.add_past(step, start, edits);
    }

    fn entry(&self, step: u64, edit: Option<Edit>) -> HistoryEntry {
        HistoryEntry {
            generation: self.engine.generation().clone(),
            step,
            edit,
            inverse: None,
            undone_at: None,
        }
    }

    fn end_epoch(&mut self, step: u64, edit: Option<Edit>) -> Result<(), Message> {
        self.checkpoint_if_due(Occasion::BranchCloses, &mut |_| Ok(()))?;
        self.history.record(self.entry(step, edit));
        Ok(())
    }

    fn begin_epoch(&mut self, recipe: Option<StoredCells>, progress: &mut OnProgress) -> Result<(), Message> {
        self.lacks_cells = false;
        self.epoch += 1;
        self.revision += 1;
        self.history.furthest = self.now();
        self.schedule = Schedule::default();
        let now = self.now();
        match recipe {
            Some(recipe) => self.keep(recipe),
            // A loaded soup that has not run has its seed as the checkpoint.
            None if self.history.checkpoint_before(&now).is_some_and(|checkpoint| checkpoint.at == now) => {}
            None => self.checkpoint_if_due(Occasion::BranchOpens, progress)?,
        }
        self.history.trim();
        Ok(())
    }

    fn apply(&mut self, edit: &Edit) -> Result<(), Message> {
        edit.apply(&mut self.engine, &self.backends)?;
        self.epoch += u64::from(matches!(edit, Edit::Reshape(_)));
        self.revision += 1;
        Ok(())
    }

    /// Runs for about `budget`, up to `goal` if there is one.
    /// Edits that lay ahead on the timeline are left to redo.
    pub fn run(&mut self, goal: Option<&Count>, budget: Duration) -> Result<(), Fault> {
        self.leave_future_edits();
        self.advance(goal, budget)
    }

    pub fn leave_future_edits(&mut self) {
        if self.history.furthest.applied != self.history.applied {
            self.history.furthest = self.now();
        }
    }

    fn advance(&mut self, goal: Option<&Count>, budget: Duration) -> Result<(), Fault> {
        let started = Instant::now();
        let outcome = self.backends.with_room(&mut self.engine, |engine| match (goal, &mut self.recorder) {
            (Some(goal), Some(recorder)) => recorder.advance(engine, goal, budget),
            (Some(goal), None) => engine.advance_towards(goal, budget),
            (None, _) => engine.advance_freely(budget),
        });
        // The generations before a fault count too.
        self.stepping_time += started.elapsed();
        self.schedule.work += started.elapsed();
        if !self.active_seek.as_ref().is_some_and(|seek| seek.truncates_timeline) {
            self.history.furthest = self.now().max(self.history.furthest.clone());
        }
        outcome
    }

    pub fn can_undo(&self) -> bool {
        self.history.last_step().is_some_and(|step| {
            self.inverse_of(step.clone()).is_some()
                || self.history.checkpoint_before(&self.before(&step)).is_some()
        })
    }

    pub fn can_redo(&self) -> bool {
        let reachable =
            |to| self.history.leads_to(&self.now(), &to) || self.history.checkpoint_before(&to).is_some();
        self.history.after_next_step().is_some_and(reachable)
    }

    /// Returns to the generation and the cells just before the last step.
    pub fn undo(&mut self) -> Result<(), Message> {
        let Some(step) = self.history.last_step() else { return Ok(()) };
        self.history.entries[step.end - 1].undone_at = Some(self.engine.generation().clone());
        let Some(inverse) = self.inverse_of(step.clone()) else {
            return self.begin_seek(self.before(&step), true);
        };
        self.history.applied = step.start;
        self.history.furthest = self.now();
        inverse.iter().try_for_each(|edit| self.replay(|timeline| timeline.apply(edit)))
    }

    pub fn redo(&mut self) -> Result<(), Message> {
        self.history.after_next_step().map_or(Ok(()), |to| self.begin_seek(to, true))
    }

    fn before(&self, step: &Range<usize>) -> HistoryPosition {
        HistoryPosition {
            applied: step.start,
            generation: self.history.entries[step.start].generation.clone(),
        }
    }

    fn inverse_of(&self, step: Range<usize>) -> Option<Vec<Edit>> {
        if self.lacks_cells {
            return None;
        }
        let entries = self.history.entries[step].iter().rev();
        entries
            .map(|entry| entry.inverse.clone().filter(|_| entry.generation == *self.engine.generation()))
            .collect()
    }
}
