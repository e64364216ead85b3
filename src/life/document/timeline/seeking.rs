//! Taking a [`Timeline`] to another position in its history: restoring a checkpoint, then stepping and
//! replaying edits in short slices. Undo, redo and recovery from a device fault all work this way.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::checkpoints::Occasion;
use super::seek::{LAST_STRETCH, Seek};
use super::state::Timeline;
use crate::life::document::history::{HistoryEntry, HistoryPosition};
use crate::life::engine::{Algorithm, Engine};
use crate::life::world::Count;
use crate::shared::text::{Message, msg};

impl Timeline {
    /// Sets out for a generation, before or after this one. It may take over from a journey under way.
    pub fn seek(&mut self, generation: Count) -> Result<(), Message> {
        if let Some(Seek { to, truncates_timeline: true, .. }) = &self.active_seek {
            self.history.furthest = to.clone();
        }
        self.begin_seek(self.history.position_at(generation), false)
    }

    /// Whether the present is a state that the user had or asked for, or lies beyond one with every edit.
    pub fn is_safe_to_autosave(&self) -> bool {
        self.active_seek.as_ref().is_none_or(|seek| {
            self.history.leads_to(&seek.origin, &self.now()) && self.history.applied == seek.to.applied
        })
    }

    pub(super) fn begin_seek(
        &mut self,
        to: HistoryPosition,
        truncates_timeline: bool,
    ) -> Result<(), Message> {
        let now = self.now();
        let checkpoint = self.history.checkpoint_before(&to).map(|checkpoint| &checkpoint.at);
        // A checkpoint just ahead is not worth losing the ages of the cells on screen.
        let is_far_ahead = |at: &HistoryPosition| *at > now && at.generation.since(&now.generation) > 1;
        let goes_back = self.lacks_cells || !self.history.leads_to(&now, &to);
        let restores = goes_back || checkpoint.is_some_and(is_far_ahead);
        if goes_back && checkpoint.is_none() {
            return Err(msg!("life-beyond-history"));
        }
        if goes_back && checkpoint != Some(&to) && self.active_seek.is_none() {
            self.checkpoint_if_due(Occasion::Leaving, &mut |_| Ok(()))?;
        }
        // Noted first, so that recovery knows the goal if the device fails during the restoring.
        self.plan(to, truncates_timeline);
        if restores { self.restore(false) } else { Ok(()) }
    }

    fn plan(&mut self, to: HistoryPosition, truncates_timeline: bool) {
        let origin = self.active_seek.take().map_or_else(|| self.now(), |seek| seek.origin);
        let from_generation = self.engine.generation().clone();
        self.active_seek = Some(Seek { origin, from_generation, to, truncates_timeline });
    }

    /// Sets out for the present in a new engine, without touching the old one. `reopened` has the first
    /// cells of the chapter; without it, the way leads from the last checkpoint.
    pub fn rebuild(&mut self, reopened: Option<Engine>) -> Result<(), Message> {
        let goal = self.goal();
        self.plan(goal.clone(), self.active_seek.as_ref().is_some_and(|seek| seek.truncates_timeline));
        let Some(engine) = reopened else { return self.restore(true) };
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

    /// Goes to the last checkpoint before the goal.
    pub(super) fn restore(&mut self, in_new_engine: bool) -> Result<(), Message> {
        let missing = || msg!("life-beyond-history");
        let checkpoint = self.history.checkpoint_before(&self.goal()).ok_or_else(missing)?;
        let at = checkpoint.at.clone();
        let world = checkpoint.world;
        let now = self.engine.world();
        if in_new_engine || world.topology != now.topology || world.rule.states() != now.rule.states() {
            self.engine = self.backends.engine(world)?;
        }
        self.engine.set_rule(world.rule)?;
        self.branch = checkpoint.branch;
        self.about = Arc::clone(&checkpoint.about);
        let restored = self.replay(|timeline| {
            let checkpoint = timeline.history.checkpoint_before(&at).ok_or_else(missing)?;
            // Half a world must not be taken for the user's work, and autosaved.
            checkpoint
                .cells
                .restore_into(&mut timeline.engine, &timeline.backends)
                .inspect_err(|_| timeline.engine.clear())
        });
        self.jump_to(at);
        self.lacks_cells = restored.is_err();
        restored
    }

    /// Repeats something that has succeeded once. On the plane that may have taken a tree, so tiles that
    /// fail at it give way to HashLife, even if they have been pinned since.
    pub(super) fn replay(&mut self, work: impl Fn(&mut Self) -> Result<(), Message>) -> Result<(), Message> {
        let outcome = work(self);
        let may_hand_over = self.engine.tree().is_none() && self.engine.world().suits_hashlife();
        if outcome.is_ok() || !may_hand_over || self.device_fault().is_some() {
            return outcome;
        }
        self.pin_algorithm(Some(Algorithm::HashLife))?;
        let outcome = work(self);
        self.pin_algorithm(None)?;
        outcome
    }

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

    /// Goes on with the journey for about `budget`. It ends at its goal, or where the last cell dies.
    pub fn continue_seek(&mut self, budget: Duration) -> Result<(), Message> {
        let started = Instant::now();
        let to = self.goal();
        while self.now() != to {
            let next = self.history.entries[..to.applied].get(self.history.applied);
            let stop = next.map_or(&to.generation, |entry| &entry.generation).clone();
            if let Some(HistoryEntry { edit: Some(edit), .. }) =
                next.filter(|_| stop == *self.engine.generation())
            {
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

    /// Stays where the journey has got to. The timeline still reaches as far as it would have on arrival.
    pub fn end_seek(&mut self) {
        if let Some(Seek { to, truncates_timeline: true, .. }) = self.active_seek.take()
            && self.history.leads_to(&self.now(), &to)
        {
            self.history.furthest = to;
        }
    }

    /// Turns back if the journey is still behind its departure, and that is near a checkpoint. Else stops.
    pub fn cancel_seek(&mut self) -> Result<(), Message> {
        let Some(Seek { origin, to, .. }) = self.active_seek.clone() else { return Ok(()) };
        let is_behind = origin != to && !self.history.leads_to(&origin, &self.now());
        if is_behind && self.distance(&origin).is_some_and(|distance| distance <= LAST_STRETCH) {
            return self.begin_seek(origin, false);
        }
        self.end_seek();
        Ok(())
    }

    /// Ends the journey in a state that is worth keeping: at its goal if that is reached by `deadline`,
    /// else at the goal or the departure, whichever has more edits and then whichever is nearer.
    /// After the deadline it computes only what has been computed before.
    pub fn finish_seek(&mut self, deadline: Instant) -> Result<(), Message> {
        while self.active_seek.is_some() && Instant::now() < deadline {
            if let Err(cause) = self.continue_seek(deadline.saturating_duration_since(Instant::now())) {
                // A goal that there is no room for is out of reach, like one that there is no time for.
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
            let last_edit = self.history.entries[origin.applied..to.applied].last();
            let enough = last_edit.map_or(&origin.generation, |entry| &entry.generation);
            to.generation = enough.max(self.engine.generation()).clone();
        }
        let ends = [(to, truncates_timeline), (origin, false)].into_iter().filter_map(|(end, truncates)| {
            // To undo is to ask for fewer edits.
            let edits = if truncates_timeline { 0 } else { end.applied };
            let rank = (std::cmp::Reverse(edits), self.distance(&end)?);
            Some((rank, end, truncates))
        });
        if let Some((_, end, truncates)) = ends.min_by(|first, second| first.0.cmp(&second.0)) {
            self.begin_seek(end, truncates)?;
        }
        while self.active_seek.is_some() {
            self.continue_seek(Duration::MAX)?;
        }
        Ok(())
    }

    /// The generations to compute on the shortest way to a moment, if there is a way.
    fn distance(&self, to: &HistoryPosition) -> Option<Count> {
        let now = self.now();
        let checkpoint = self.history.checkpoint_before(to).map(|checkpoint| &checkpoint.at);
        let here = Some(&now).filter(|now| self.history.leads_to(now, to));
        checkpoint.into_iter().chain(here).map(|from| to.generation.saturating_sub(&from.generation)).min()
    }
}
