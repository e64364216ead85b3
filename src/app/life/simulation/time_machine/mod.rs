//! An engine together with its [`History`]: every change goes through here, so that it can be taken back.

use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::edit::{Edit, copy_of};
use super::history::{Checkpoint, Entry, History, Moment};
use crate::engine::{Backend, Engine, Fill};
use crate::life::Soup;
use crate::pattern::About;
use crate::text::{Message, msg};

/// Checkpoints lie at least this much computing apart, which is the most that a step back repeats.
const LEAST_SPACING: Duration = Duration::from_millis(40);
/// And at least this many times their own cost.
const SPACING_PER_COST: u32 = 25;

/// A way to a moment that is under way.
#[derive(Clone, Copy)]
pub struct Journey {
    pub from_generation: u64,
    pub to: Moment,
    /// Whether the timeline ends where the journey does, as after undo and redo.
    cuts_timeline: bool,
}

pub struct TimeMachine {
    pub engine: Engine,
    pub about: Arc<About>,
    pub history: History,
    /// Counts the times that the cells were replaced by ones that do not follow from them.
    pub era: u64,
    pub journey: Option<Journey>,
    work_since_checkpoint: Duration,
    checkpoint_cost: Duration,
}

impl TimeMachine {
    /// `soup` is the recipe of the engine's cells, if they are nothing but a soup.
    pub fn new(engine: Engine, about: About, soup: Option<Soup>, budget: u64) -> Result<Self, Message> {
        let mut machine = Self {
            history: History::new(engine.generation(), budget),
            engine,
            about: Arc::new(about),
            era: 0,
            journey: None,
            work_since_checkpoint: Duration::ZERO,
            checkpoint_cost: Duration::ZERO,
        };
        machine.open_chapter(soup)?;
        Ok(machine)
    }

    /// Goes on with another world, and forgets all before it.
    pub fn start_afresh(&mut self, engine: Engine, about: About, soup: Option<Soup>) -> Result<(), Message> {
        *self = Self { era: self.era + 1, ..Self::new(engine, about, soup, self.history.budget)? };
        Ok(())
    }

    pub fn now(&self) -> Moment {
        Moment { applied: self.history.applied, generation: self.engine.generation() }
    }

    /// The most bytes that one copy of cells may take.
    pub fn largest_copy(&self) -> u64 {
        self.history.budget / 3
    }

    /// With `at_rest` the cells under the edit are kept, so that undoing it needs no checkpoint.
    pub fn edit(&mut self, step: u64, edit: Edit, at_rest: bool) -> Result<(), Message> {
        let (started, limit) = (Instant::now(), self.largest_copy());
        let inverse = if at_rest { edit.inverse(&mut self.engine, limit)? } else { None };
        let generation = self.engine.generation();
        self.history.record(Entry { generation, step, edit: Some(edit.clone()), inverse, undone_at: None });
        edit.apply(&mut self.engine)?;
        self.history.trim();
        self.work_since_checkpoint += started.elapsed();
        Ok(())
    }

    /// Generation 0 of the same world, empty or filled with a soup.
    pub fn restart(&mut self, step: u64, soup: Option<Soup>) -> Result<(), Message> {
        self.close_chapter(step)?;
        self.about = Arc::default();
        self.engine.set_generation(0);
        self.engine.fill(self.engine.world().size.rect(), soup.map_or(Fill::Dead, Fill::Soup))?;
        self.open_chapter(soup)
    }

    /// Goes on with another world.
    pub fn adopt(
        &mut self,
        step: u64,
        engine: Engine,
        about: Arc<About>,
        soup: Option<Soup>,
    ) -> Result<(), Message> {
        self.close_chapter(step)?;
        (self.engine, self.about) = (engine, about);
        self.open_chapter(soup)
    }

    fn close_chapter(&mut self, step: u64) -> Result<(), Message> {
        if self.work_since_checkpoint > LEAST_SPACING {
            self.checkpoint(&|| false)?;
        }
        let generation = self.engine.generation();
        self.history.record(Entry { generation, step, edit: None, inverse: None, undone_at: None });
        Ok(())
    }

    fn open_chapter(&mut self, soup: Option<Soup>) -> Result<(), Message> {
        self.era += 1;
        self.history.furthest = self.now();
        match soup {
            Some(soup) => {
                self.keep(vec![Edit::Fill { rect: self.engine.world().size.rect(), fill: Fill::Soup(soup) }])
            }
            None => self.checkpoint(&|| false)?,
        }
        self.history.trim();
        Ok(())
    }

    /// Takes a checkpoint if enough has been computed since the last, unless `interrupted` says that
    /// the user is waiting.
    pub fn checkpoint_if_due(&mut self, interrupted: &dyn Fn() -> bool) -> Result<(), Message> {
        let due = self.work_since_checkpoint > LEAST_SPACING.max(self.checkpoint_cost * SPACING_PER_COST);
        if due { self.checkpoint(interrupted) } else { Ok(()) }
    }

    fn checkpoint(&mut self, interrupted: &dyn Fn() -> bool) -> Result<(), Message> {
        let (started, limit, population) = (Instant::now(), self.largest_copy(), self.engine.population());
        // Once a fair sample is in, its bytes for each live cell tell whether the rest will fit.
        let fits = |bytes: u64, copied: u64| {
            bytes < limit / 32 || bytes as f64 * (population as f64 / copied as f64) <= limit as f64
        };
        let whole = self.engine.world().size.rect();
        // A small copy is finished sooner than anyone could notice.
        let patient = || started.elapsed() < Duration::from_millis(4) || !interrupted();
        if let Some(contents) =
            copy_of(&mut self.engine, whole, |bytes, copied| fits(bytes, copied) && patient())?
        {
            self.keep(contents);
        }
        (self.work_since_checkpoint, self.checkpoint_cost) = (Duration::ZERO, started.elapsed());
        Ok(())
    }

    fn keep(&mut self, contents: Vec<Edit>) {
        let (at, world, about) = (self.now(), self.engine.world(), Arc::clone(&self.about));
        self.history.add_checkpoint(Checkpoint { at, world, about, contents });
    }

    /// Runs freely. Edits that lay ahead on the timeline are left to redo.
    pub fn run(&mut self, generations: u64, budget: Duration) -> Result<u64, Message> {
        if self.history.furthest.applied != self.history.applied {
            self.history.furthest = self.now();
        }
        self.advance(generations, budget)
    }

    fn advance(&mut self, generations: u64, budget: Duration) -> Result<u64, Message> {
        let started = Instant::now();
        let advanced = self.engine.advance_for(generations, budget)?;
        self.work_since_checkpoint += started.elapsed();
        if !self.journey.is_some_and(|journey| journey.cuts_timeline) {
            self.history.furthest = self.history.furthest.max(self.now());
        }
        Ok(advanced)
    }

    /// Sets out for a generation, before or after this one.
    pub fn seek(&mut self, generation: u64) -> Result<(), Message> {
        self.set_out(self.history.moment_at(generation), false)
    }

    pub fn can_undo(&self) -> bool {
        self.history.last_step().is_some_and(|step| {
            self.inverse_of(step.clone()).is_some()
                || self.history.checkpoint_before(self.before(&step)).is_some()
        })
    }

    pub fn can_redo(&self) -> bool {
        let reachable =
            |to| self.history.leads_to(self.now(), to) || self.history.checkpoint_before(to).is_some();
        self.history.after_next_step().is_some_and(reachable)
    }

    /// Returns to the generation and the cells just before the last step.
    pub fn undo(&mut self) -> Result<(), Message> {
        let Some(step) = self.history.last_step() else { return Ok(()) };
        self.history.entries[step.end - 1].undone_at = Some(self.engine.generation());
        let Some(inverse) = self.inverse_of(step.clone()) else {
            return self.set_out(self.before(&step), true);
        };
        self.history.applied = step.start;
        self.history.furthest = self.now();
        inverse.iter().try_for_each(|edit| edit.apply(&mut self.engine))
    }

    pub fn redo(&mut self) -> Result<(), Message> {
        self.history.after_next_step().map_or(Ok(()), |to| self.set_out(to, true))
    }

    fn before(&self, step: &Range<usize>) -> Moment {
        Moment { applied: step.start, generation: self.history.entries[step.start].generation }
    }

    fn inverse_of(&self, step: Range<usize>) -> Option<Vec<Edit>> {
        let entries = self.history.entries[step].iter().rev();
        let parts = entries
            .map(|entry| entry.inverse.as_deref().filter(|_| entry.generation == self.engine.generation()));
        Some(parts.collect::<Option<Vec<_>>>()?.concat())
    }

    fn set_out(&mut self, to: Moment, cuts_timeline: bool) -> Result<(), Message> {
        let checkpoint = self.history.checkpoint_before(to).map(|checkpoint| checkpoint.at);
        // A checkpoint just ahead is not worth losing the ages of the cells on screen.
        let is_far_ahead =
            |at: Moment| at > self.now() && at.generation > self.engine.generation().saturating_add(1);
        if !self.history.leads_to(self.now(), to) || checkpoint.is_some_and(is_far_ahead) {
            self.restore(to, None)?;
        }
        self.journey = Some(Journey { from_generation: self.engine.generation(), to, cuts_timeline });
        Ok(())
    }

    /// Rebuilds the last checkpoint on another back end, without touching the engine, and sets out from
    /// there for the present.
    pub fn move_to(&mut self, backend: &Backend) -> Result<(), Message> {
        let (to, cuts_timeline) =
            self.journey.map_or((self.now(), false), |journey| (journey.to, journey.cuts_timeline));
        self.restore(to, Some(backend))?;
        self.journey = Some(Journey { from_generation: self.engine.generation(), to, cuts_timeline });
        Ok(())
    }

    fn restore(&mut self, before: Moment, backend: Option<&Backend>) -> Result<(), Message> {
        let checkpoint = self.history.checkpoint_before(before).ok_or_else(|| msg!("life-beyond-history"))?;
        let (world, current) = (checkpoint.world, self.engine.world());
        if backend.is_some() || (world.size, world.edges) != (current.size, current.edges) {
            self.engine = Engine::new(world, backend.unwrap_or(self.engine.backend()))?;
        }
        self.engine.set_rule(world.rule);
        self.engine.set_generation(checkpoint.at.generation);
        self.about = Arc::clone(&checkpoint.about);
        let applied = checkpoint.at.applied;
        // The contents cover the whole world, so nothing needs clearing first.
        let filled = checkpoint.contents.iter().try_for_each(|edit| edit.apply(&mut self.engine));
        self.history.applied = applied;
        self.era += 1;
        self.work_since_checkpoint = Duration::ZERO;
        filled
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
                edit.apply(&mut self.engine)?;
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

    /// Stays where the journey has got to.
    pub fn end_journey(&mut self) {
        if self.journey.take().is_some_and(|journey| journey.cuts_timeline) {
            self.history.furthest = self.now();
        }
    }
}

#[cfg(test)]
mod tests;
