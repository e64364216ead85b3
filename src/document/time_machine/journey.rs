//! Going to another moment: restoring a checkpoint, then stepping and replaying edits a slice at a time.
//!
//! The states on the way are nobody's work, so a journey remembers where it set out from.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{Occasion, TimeMachine};
use crate::document::history::{Entry, Moment};
use crate::engine::Engine;
use crate::text::{Message, msg};

/// In generations. A checkpoint this close to the end of a long journey makes steps back from there quick.
const LAST_STRETCH: u64 = 64;

#[derive(Clone, Copy)]
pub struct Journey {
    /// What the user had before.
    departure: Moment,
    /// Where the computing began.
    pub from_generation: u64,
    pub to: Moment,
    /// Whether the timeline ends where the journey does, as after undo and redo.
    pub(super) cuts_timeline: bool,
}

impl Journey {
    pub fn is_on_last_stretch(&self, generation: u64) -> bool {
        self.to.generation - generation <= LAST_STRETCH && generation - self.from_generation > LAST_STRETCH
    }
}

impl TimeMachine {
    /// Sets out for a generation, before or after this one. It may take over from a journey under way.
    pub fn seek(&mut self, generation: u64) -> Result<(), Message> {
        if let Some(journey) = self.journey.filter(|journey| journey.cuts_timeline) {
            self.history.furthest = journey.to;
        }
        self.set_out(self.history.moment_at(generation), false)
    }

    /// The present, once any journey is over.
    pub fn goal(&self) -> Moment {
        self.journey.map_or(self.now(), |journey| journey.to)
    }

    /// Whether the present is a state that the user had or asked for, or lies beyond one with every edit.
    pub fn is_worth_keeping(&self) -> bool {
        self.journey.is_none_or(|journey| {
            self.history.leads_to(journey.departure, self.now()) && self.history.applied == journey.to.applied
        })
    }

    pub(super) fn set_out(&mut self, to: Moment, cuts_timeline: bool) -> Result<(), Message> {
        let checkpoint = self.history.checkpoint_before(to).map(|checkpoint| checkpoint.at);
        // A checkpoint just ahead is not worth losing the ages of the cells on screen.
        let is_far_ahead =
            |at: Moment| at > self.now() && at.generation > self.engine.generation().saturating_add(1);
        let goes_back = !self.history.leads_to(self.now(), to);
        let restores = goes_back || checkpoint.is_some_and(is_far_ahead);
        if goes_back && checkpoint.is_none() {
            return Err(msg!("life-beyond-history"));
        }
        if goes_back && checkpoint != Some(to) && self.journey.is_none() {
            self.checkpoint_if_due(Occasion::Leaving, &mut |_| Ok(()))?;
        }
        // Noted first, so that recovery knows the goal if the device fails during the restoring.
        self.plan(to, cuts_timeline);
        if restores { self.restore(false) } else { Ok(()) }
    }

    fn plan(&mut self, to: Moment, cuts_timeline: bool) {
        let departure = self.journey.map_or(self.now(), |journey| journey.departure);
        self.journey =
            Some(Journey { departure, from_generation: self.engine.generation(), to, cuts_timeline });
    }

    /// Sets out for the present in a new engine, without touching the old one. `reopened` has the first
    /// cells of the chapter; without it, the way leads from the last checkpoint.
    pub fn rebuild(&mut self, reopened: Option<Engine>) -> Result<(), Message> {
        let goal = self.goal();
        self.plan(goal, self.journey.is_some_and(|journey| journey.cuts_timeline));
        let Some(engine) = reopened else { return self.restore(true) };
        let start = self
            .history
            .chapter_start(goal)
            .map(|applied| Moment { applied, generation: engine.generation() });
        let start = start.filter(|start| self.history.leads_to(*start, goal));
        let start = start.ok_or_else(|| msg!("life-beyond-history"))?;
        self.engine = engine;
        self.jump_to(start);
        Ok(())
    }

    /// Goes to the last checkpoint before the goal.
    fn restore(&mut self, in_new_engine: bool) -> Result<(), Message> {
        let missing = || msg!("life-beyond-history");
        let checkpoint = self.history.checkpoint_before(self.goal()).ok_or_else(missing)?;
        let (at, world, current) = (checkpoint.at, checkpoint.world, self.engine.world());
        if in_new_engine || (world.size, world.edges) != (current.size, current.edges) {
            self.engine = self.backends.engine(world)?;
        }
        self.engine.set_rule(world.rule);
        (self.chapter, self.about) = (checkpoint.chapter, Arc::clone(&checkpoint.about));
        let thawed = checkpoint.cells.thaw(&mut self.engine);
        self.jump_to(at);
        thawed
    }

    fn jump_to(&mut self, moment: Moment) {
        self.engine.set_generation(moment.generation);
        self.history.applied = moment.applied;
        self.era += 1;
        self.revision += 1;
        self.schedule.work = Duration::ZERO;
        if let Some(journey) = &mut self.journey {
            journey.from_generation = moment.generation;
        }
    }

    /// Goes on with the journey for about `budget`. It ends at its goal, or where the last cell dies.
    pub fn travel(&mut self, budget: Duration) -> Result<(), Message> {
        let Some(Journey { to, .. }) = self.journey else { return Ok(()) };
        let started = Instant::now();
        while self.now() != to {
            let next = self.history.entries[..to.applied].get(self.history.applied);
            let stop = next.map_or(to.generation, |entry| entry.generation);
            let ahead = stop - self.engine.generation();
            if let Some(Entry { edit: Some(edit), .. }) = next.filter(|_| ahead == 0) {
                self.apply(&edit.clone())?;
                self.history.applied += 1;
            } else if self.engine.is_extinct() {
                break;
            } else {
                self.advance(ahead, budget.saturating_sub(started.elapsed()))?;
            }
            if started.elapsed() >= budget && self.now() != to {
                return Ok(());
            }
        }
        self.end_journey();
        Ok(())
    }

    /// Stays where the journey has got to. The timeline still reaches as far as it would have on arrival.
    pub fn end_journey(&mut self) {
        if let Some(Journey { to, cuts_timeline: true, .. }) = self.journey.take()
            && self.history.leads_to(self.now(), to)
        {
            self.history.furthest = to;
        }
    }

    /// Turns back if the journey is still behind its departure, and that is near a checkpoint. Else stops.
    pub fn cancel_journey(&mut self) -> Result<(), Message> {
        let Some(Journey { departure, to, .. }) = self.journey else { return Ok(()) };
        let is_behind = departure != to && !self.history.leads_to(departure, self.now());
        if is_behind && self.distance(departure).is_some_and(|distance| distance <= LAST_STRETCH) {
            return self.set_out(departure, false);
        }
        self.end_journey();
        Ok(())
    }

    /// Ends the journey in a state that is worth keeping: at its goal if that is reached by `deadline`,
    /// else at the goal or the departure, whichever has more edits and then whichever is nearer.
    /// After the deadline it computes only what has been computed before.
    pub fn finish_journey(&mut self, deadline: Instant) -> Result<(), Message> {
        while self.journey.is_some() && Instant::now() < deadline {
            self.travel(deadline.saturating_duration_since(Instant::now()))?;
        }
        let Some(Journey { departure, mut to, cuts_timeline, .. }) = self.journey else { return Ok(()) };
        if !cuts_timeline && self.history.leads_to(departure, to) {
            let last_edit = self.history.entries[departure.applied..to.applied].last();
            let enough = last_edit.map_or(departure.generation, |entry| entry.generation);
            to.generation = enough.max(self.engine.generation());
        }
        let ends = [(to, cuts_timeline), (departure, false)].into_iter().filter_map(|(end, cuts)| {
            // To undo is to ask for fewer edits.
            let edits = if cuts_timeline { 0 } else { end.applied };
            Some(((std::cmp::Reverse(edits), self.distance(end)?), end, cuts))
        });
        if let Some((_, end, cuts)) = ends.min_by_key(|(rank, ..)| *rank) {
            self.set_out(end, cuts)?;
        }
        while self.journey.is_some() {
            self.travel(Duration::MAX)?;
        }
        Ok(())
    }

    /// The generations to compute on the shortest way to a moment, if there is a way.
    fn distance(&self, to: Moment) -> Option<u64> {
        let checkpoint = self.history.checkpoint_before(to).map(|checkpoint| checkpoint.at);
        let here = Some(self.now()).filter(|now| self.history.leads_to(*now, to));
        checkpoint.into_iter().chain(here).map(|from| to.generation - from.generation).min()
    }
}
