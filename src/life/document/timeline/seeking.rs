//! Taking a [`Timeline`] to another position in its history: restoring a checkpoint, then stepping and
//! replaying edits in short slices. Undo, redo and recovery from a device fault all work this way.
//!
//! Such a move is a *seek*, which leads from its *origin* to its *goal*. A *checkpoint* is a copy of the cells from
//! which later generations can be recomputed. A seek that *truncates* the timeline, as undo and redo do, makes its
//! goal the timeline's end.

use std::time::{Duration, Instant};

use super::checkpoints::Occasion;
use super::seek::{LAST_STRETCH, Seek};
use super::state::Timeline;
use crate::life::document::history::{HistoryEntry, HistoryPosition};
use crate::life::engine::{Algorithm, Engine};
use crate::life::world::Count;
use crate::shared::text::{Message, msg};

impl Timeline {
    /// Starts a seek to an earlier or later generation. It replaces any seek in progress.
    pub fn seek(&mut self, generation: Count) -> Result<(), Message> {
        if let Some(Seek { to, truncates_timeline: true, .. }) = &self.active_seek {
            self.history.furthest = to.clone();
        }
        let truncates_timeline = false;
        self.begin_seek(self.history.position_at(generation), truncates_timeline)
    }

    /// Whether the current state may overwrite the autosave. During a seek, it must follow from the seek's
    /// origin and have the same edits as the goal, or else the user's work would be lost.
    pub fn is_safe_to_autosave(&self) -> bool {
        self.active_seek.as_ref().is_none_or(|seek| {
            self.history.leads_to(&seek.origin, &self.now()) && self.history.applied == seek.to.applied
        })
    }

    /// Starts a seek to `to`. A checkpoint is restored if `to` cannot be reached by going forwards, or if
    /// that saves computing.
    pub(super) fn begin_seek(
        &mut self,
        to: HistoryPosition,
        truncates_timeline: bool,
    ) -> Result<(), Message> {
        let now = self.now();
        let checkpoint = self.history.checkpoint_before(&to).map(|checkpoint| &checkpoint.at);
        // Restoring a checkpoint resets the ages by which cells are coloured, so one that is only a
        // generation ahead is not used.
        let is_far_ahead = |at: &HistoryPosition| *at > now && at.generation.since(&now.generation) > 1;
        let goes_back = self.lacks_cells || !self.history.leads_to(&now, &to);
        let restores = goes_back || checkpoint.is_some_and(is_far_ahead);
        if goes_back && checkpoint.is_none() {
            return Err(msg!("life-beyond-history"));
        }
        if goes_back && checkpoint != Some(&to) && self.active_seek.is_none() {
            self.checkpoint_if_due(Occasion::SeekingBack, &mut |_| Ok(()))?;
        }
        // The seek is recorded first, so that recovery knows the goal if the device fails during the restore.
        self.record_seek(to, truncates_timeline);
        let in_new_engine = false;
        if restores { self.restore(in_new_engine) } else { Ok(()) }
    }

    /// Records a seek. One that replaces another keeps the other's origin.
    fn record_seek(&mut self, to: HistoryPosition, truncates_timeline: bool) {
        let origin = self.active_seek.take().map_or_else(|| self.now(), |seek| seek.origin);
        let from_generation = self.engine.generation().clone();
        self.active_seek = Some(Seek { origin, from_generation, to, truncates_timeline });
    }

    /// Moves to a new engine without using the old one, and starts a seek back to the current goal. The seek
    /// starts from `reopened`, which holds the first cells of the branch, or else from the last checkpoint.
    pub fn rebuild(&mut self, reopened: Option<Engine>) -> Result<(), Message> {
        let goal = self.goal();
        let truncates_timeline = self.active_seek.as_ref().is_some_and(|seek| seek.truncates_timeline);
        self.record_seek(goal.clone(), truncates_timeline);
        let Some(engine) = reopened else {
            let in_new_engine = true;
            return self.restore(in_new_engine);
        };
        let start = self
            .history
            .branch_start(&goal)
            .map(|applied| HistoryPosition { applied, generation: engine.generation().clone() });
        let start = start.filter(|start| self.history.leads_to(start, &goal));
        let start = start.ok_or_else(|| msg!("life-beyond-history"))?;
        self.engine = engine;
        self.jump_to(start);
        Ok(())
    }

    /// Restores the last checkpoint before the goal.
    pub(super) fn restore(&mut self, in_new_engine: bool) -> Result<(), Message> {
        let missing = || msg!("life-beyond-history");
        let checkpoint = self.history.checkpoint_before(&self.goal()).ok_or_else(missing)?;
        let at = checkpoint.at.clone();
        let world = checkpoint.world.clone();
        let current = self.engine.world();
        // Changing to a rule with other states would convert the cells that are about to be replaced.
        let has_other_states =
            world.rule.states() != current.rule.states() || world.rule.family() != current.rule.family();
        if in_new_engine || world.topology != current.topology || has_other_states {
            self.engine = self.backends.engine(&world)?;
        }
        self.engine.set_rule(&world.rule)?;
        self.branch = checkpoint.branch;
        self.engine.set_schedule(checkpoint.schedule.clone());
        let restored = self.replay(|timeline| {
            let checkpoint = timeline.history.checkpoint_before(&at).ok_or_else(missing)?;
            // A partly restored world is cleared, so that it is not mistaken for the user's work and
            // autosaved.
            checkpoint
                .cells
                .restore_into(&mut timeline.engine, &timeline.backends)
                .inspect_err(|_| timeline.engine.clear())
        });
        self.jump_to(at);
        self.lacks_cells = restored.is_err();
        restored
    }

    /// Repeats work that has succeeded before. The history does not record the algorithm, and the work may have
    /// needed a HashLife tree. So if it fails with *tiles*, the algorithm for plain bitmaps, it is retried with
    /// HashLife, even if the user has fixed the algorithm. After such a retry, no algorithm is fixed any more.
    pub(super) fn replay(&mut self, work: impl Fn(&mut Self) -> Result<(), Message>) -> Result<(), Message> {
        let outcome = work(self);
        let can_switch_to_hashlife =
            self.engine.tree().is_none() && Algorithm::HashLife.supports(self.engine.world());
        if outcome.is_ok() || !can_switch_to_hashlife || self.device_fault().is_some() {
            return outcome;
        }
        self.pin_algorithm(Some(Algorithm::HashLife))?;
        let outcome = work(self);
        self.pin_algorithm(None)?;
        outcome
    }

    /// Updates the bookkeeping after the engine has been given the cells of `position`.
    fn jump_to(&mut self, position: HistoryPosition) {
        self.engine.set_generation(position.generation.clone());
        self.history.applied = position.applied;
        self.lacks_cells = false;
        self.epoch += 1;
        self.revision += 1;
        self.checkpointer.work = Duration::ZERO;
        if let Some(seek) = &mut self.active_seek {
            seek.from_generation = position.generation;
        }
    }

    /// Continues the seek for about `budget`. A seek ends at its goal, or when the last cell dies.
    pub fn continue_seek(&mut self, budget: Duration) -> Result<(), Message> {
        let started = Instant::now();
        let to = self.goal();
        while self.now() != to {
            let next = self.history.entries[..to.applied].get(self.history.applied);
            let stop = next.map_or(&to.generation, |entry| &entry.generation).clone();
            let due_entry = next.filter(|_| stop == *self.engine.generation());
            if let Some(HistoryEntry { edit: Some(edit), .. }) = due_entry {
                let edit = edit.clone();
                self.replay(|timeline| timeline.apply(&edit))?;
                self.history.applied += 1;
            } else if self.engine.is_extinct() {
                break;
            } else {
                self.advance(Some(&stop), budget.saturating_sub(started.elapsed()))?;
            }
            if started.elapsed() >= budget && self.now() != to {
                return Ok(());
            }
        }
        self.end_seek();
        Ok(())
    }

    /// Ends the seek at the current position. The timeline still reaches as far as it would have at the goal.
    pub fn end_seek(&mut self) {
        if let Some(Seek { to, truncates_timeline: true, .. }) = self.active_seek.take()
            && self.history.leads_to(&self.now(), &to)
        {
            self.history.furthest = to;
        }
    }

    /// Cancels the seek. If it is still before its origin and the origin is quick to reach, it returns there.
    /// Otherwise it stops where it is.
    pub fn cancel_seek(&mut self) -> Result<(), Message> {
        let Some(Seek { origin, to, .. }) = self.active_seek.clone() else { return Ok(()) };
        let is_behind = origin != to && !self.history.leads_to(&origin, &self.now());
        if is_behind && self.distance(&origin).is_some_and(|distance| distance <= LAST_STRETCH) {
            let truncates_timeline = false;
            return self.begin_seek(origin, truncates_timeline);
        }
        self.end_seek();
        Ok(())
    }

    /// Ends the seek in a state that is safe to save. That is the goal, if it is reached by `deadline`.
    /// Otherwise it is the goal or the origin: whichever has more edits, or else whichever is nearer. After
    /// the deadline, only generations that have been computed before are computed again.
    pub fn finish_seek(&mut self, deadline: Instant) -> Result<(), Message> {
        while self.active_seek.is_some() && Instant::now() < deadline {
            if let Err(cause) = self.continue_seek(deadline.saturating_duration_since(Instant::now())) {
                // Running out of memory is treated like running out of time.
                if self.device_fault().is_none() {
                    break;
                }
                return Err(cause);
            }
        }
        let Some(Seek { origin, mut to, truncates_timeline, .. }) = self.active_seek.clone() else {
            return Ok(());
        };
        if !truncates_timeline && self.history.leads_to(&origin, &to) {
            // A forward seek need only pass its last edit, so its goal is brought nearer.
            let last_edit = self.history.entries[origin.applied..to.applied].last();
            let enough = last_edit.map_or(&origin.generation, |entry| &entry.generation);
            to.generation = enough.max(self.engine.generation()).clone();
        }
        let ends = [(to, truncates_timeline), (origin, false)].into_iter().filter_map(|(end, truncates)| {
            // In an undo the user has asked for fewer edits, so only the distance counts. Redo is treated
            // alike.
            let edits = if truncates_timeline { 0 } else { end.applied };
            let rank = (std::cmp::Reverse(edits), self.distance(&end)?);
            Some((rank, end, truncates))
        });
        if let Some((_, end, truncates)) = ends.min_by(|(rank, ..), (other_rank, ..)| rank.cmp(other_rank)) {
            self.begin_seek(end, truncates)?;
        }
        while self.active_seek.is_some() {
            self.continue_seek(Duration::MAX)?;
        }
        Ok(())
    }

    /// Returns the fewest generations that must be computed to reach `to`, or `None` if it cannot be reached.
    fn distance(&self, to: &HistoryPosition) -> Option<Count> {
        let now = self.now();
        let checkpoint = self.history.checkpoint_before(to).map(|checkpoint| &checkpoint.at);
        let here = Some(&now).filter(|now| self.history.leads_to(now, to));
        checkpoint.into_iter().chain(here).map(|from| to.generation.saturating_sub(&from.generation)).min()
    }
}
