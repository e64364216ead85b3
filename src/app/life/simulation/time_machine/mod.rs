//! An engine together with its [`History`]: every change goes through here, so that it can be taken back.

mod checkpoints;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

use checkpoints::Schedule;
pub use checkpoints::{Budget, Occasion};

use super::edit::Edit;
use super::history::{Contents, Entry, History, Moment};
use crate::engine::{Backend, Engine, Fill};
use crate::life::Soup;
use crate::pattern::About;
use crate::start::Progress;
use crate::text::{Message, msg};

/// In generations. A checkpoint this close to the end of a long journey makes steps back from there quick.
const LAST_STRETCH: u64 = 64;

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
    budget: Budget,
    schedule: Schedule,
}

/// The first state of a chapter.
pub struct Beginning {
    pub engine: Engine,
    pub about: Arc<About>,
    /// The recipe of the engine's cells, if they are nothing but a soup.
    pub soup: Option<Soup>,
}

impl From<Engine> for Beginning {
    fn from(engine: Engine) -> Self {
        Self { engine, about: Arc::default(), soup: None }
    }
}

impl Journey {
    pub fn is_on_last_stretch(&self, generation: u64) -> bool {
        self.to.generation - generation <= LAST_STRETCH && generation - self.from_generation > LAST_STRETCH
    }
}

impl TimeMachine {
    /// Here and below, `progress` is that of the first checkpoint, which it gives up by failing.
    pub fn new(first: Beginning, budget: Budget, progress: &mut Progress) -> Result<Self, Message> {
        let mut machine = Self {
            history: History::new(first.engine.generation(), budget.memory_bytes),
            engine: first.engine,
            about: first.about,
            era: 0,
            journey: None,
            budget,
            schedule: Schedule::default(),
        };
        machine.open_chapter(first.soup, progress)?;
        Ok(machine)
    }

    /// Goes on with another world, and forgets all before it.
    pub fn start_afresh(&mut self, first: Beginning, progress: &mut Progress) -> Result<(), Message> {
        *self = Self { era: self.era + 1, ..Self::new(first, self.budget.clone(), progress)? };
        Ok(())
    }

    pub fn now(&self) -> Moment {
        Moment { applied: self.history.applied, generation: self.engine.generation() }
    }

    /// The most bytes that one copy of cells may take.
    pub fn largest_copy(&self) -> u64 {
        self.budget.memory_bytes / 3
    }

    /// With `at_rest` the cells under the edit are kept, so that undoing it needs no checkpoint.
    pub fn edit(&mut self, step: u64, edit: Edit, at_rest: bool) -> Result<(), Message> {
        let (started, limit) = (Instant::now(), self.largest_copy());
        let inverse = if at_rest { edit.inverse(&mut self.engine, limit)? } else { None };
        let generation = self.engine.generation();
        self.history.record(Entry { generation, step, edit: Some(edit.clone()), inverse, undone_at: None });
        edit.apply(&mut self.engine)?;
        self.history.trim();
        self.schedule.work += started.elapsed();
        Ok(())
    }

    /// Generation 0 of the same world, empty or filled with a soup.
    pub fn restart(&mut self, step: u64, soup: Option<Soup>) -> Result<(), Message> {
        self.close_chapter(step)?;
        self.about = Arc::default();
        self.engine.set_generation(0);
        self.engine.fill(self.engine.world().size.rect(), soup.map_or(Fill::Dead, Fill::Soup))?;
        self.open_chapter(soup, &mut |_| Ok(()))
    }

    /// Goes on with another world.
    pub fn adopt(&mut self, step: u64, next: Beginning, progress: &mut Progress) -> Result<(), Message> {
        self.close_chapter(step)?;
        (self.engine, self.about) = (next.engine, next.about);
        self.open_chapter(next.soup, progress)
    }

    fn close_chapter(&mut self, step: u64) -> Result<(), Message> {
        self.checkpoint_if_due(Occasion::ChapterCloses, &mut |_| Ok(()))?;
        let generation = self.engine.generation();
        self.history.record(Entry { generation, step, edit: None, inverse: None, undone_at: None });
        Ok(())
    }

    fn open_chapter(&mut self, soup: Option<Soup>, progress: &mut Progress) -> Result<(), Message> {
        self.era += 1;
        self.history.furthest = self.now();
        self.schedule = Schedule::default();
        let rect = self.engine.world().size.rect();
        match soup {
            Some(soup) => self.keep(Contents::Edits(vec![Edit::Fill { rect, fill: Fill::Soup(soup) }])),
            None => self.checkpoint_if_due(Occasion::ChapterOpens, progress)?,
        }
        self.history.trim();
        Ok(())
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
        self.schedule.work += started.elapsed();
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
        let filled = match &checkpoint.contents {
            Contents::Edits(edits) => edits.iter().try_for_each(|edit| edit.apply(&mut self.engine)),
            Contents::File(file) => file.restore(&mut self.engine),
        };
        self.history.applied = applied;
        self.era += 1;
        self.schedule.work = Duration::ZERO;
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
