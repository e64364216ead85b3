//! Running until the world settles, a batch at a time.

use std::time::Instant;

use super::outbox::Staleness;
use super::protocol::LongWork;
use super::state::{BATCH, WorkerState};
use crate::life::document::settling::{Cycle, Search};
use crate::life::world::Count;
use crate::shared::text::{Message, Severity, msg};

pub struct Settling {
    search: Search,
    /// To return to if the world never settles.
    origin: Count,
    since: Instant,
}

impl WorkerState {
    pub fn begin_settling(&mut self) -> Result<(), Message> {
        self.clock = None;
        if self.document.engine().is_extinct() {
            self.outbox.notify(Severity::Info, msg!("life-empty"));
            return Ok(());
        }
        self.document.branch_mut().note_use();
        let origin = self.document.goal();
        let search = self.document.begin_search(&origin + Search::MOST_GENERATIONS)?;
        self.settling = Some(Settling { search, origin, since: Instant::now() });
        Ok(())
    }

    pub fn settle(&mut self) -> Result<(), Message> {
        let (Some(Settling { search, since, .. }), started) = (&mut self.settling, Instant::now()) else {
            return Ok(());
        };
        let label = if search.is_watching() { msg!("settle-running") } else { msg!("settle-narrowing") };
        let share = search.share_done();
        self.outbox.show_progress(LongWork {
            label,
            share,
            since: *since,
            writes: false,
            cancellable: true,
            is_step: false,
        });
        while !search.is_over() && started.elapsed() < BATCH {
            let timeline = &mut self.document.timeline;
            if search.is_watching() {
                self.recount.follow(timeline);
            }
            let (revision, generation) = (timeline.revision, timeline.engine.generation().clone());
            self.document.search_on(search, BATCH, &mut |_| self.outbox.check_interrupt())?;
            let timeline = &self.document.timeline;
            self.recount.carry_over(revision, timeline.revision);
            // The jumps back and forth that follow are nothing to look at.
            if search.is_watching() && *timeline.engine.generation() != generation {
                self.outbox.log_population(&timeline.engine, false);
                self.outbox.mark(Staleness::Routine);
            }
            // Commands get their turn between journeys.
            if timeline.active_seek.is_none() && !self.waiting.is_empty() {
                break;
            }
        }
        self.settling.take_if(|settling| settling.search.is_over()).map_or(Ok(()), |over| self.announce(over))
    }

    /// Leaves the world at whichever generation the search had got to.
    pub fn stop_settling(&mut self) -> bool {
        let was_settling = self.settling.take().is_some();
        if was_settling {
            self.outbox.log_population(&self.document.timeline.engine, false);
            self.outbox.end_progress();
        }
        was_settling
    }

    fn announce(&mut self, Settling { search, origin, .. }: Settling) -> Result<(), Message> {
        self.outbox.end_progress();
        self.outbox.mark(Staleness::Urgent);
        let Some(Cycle { first_generation, period, .. }) = search.cycle() else {
            self.outbox.notify(Severity::Info, msg!("settle-never"));
            let timeline = &mut self.document.timeline;
            timeline.history.end_timeline_at(&origin);
            let era = timeline.epoch;
            timeline.seek(origin)?;
            self.after_change(era);
            return Ok(());
        };
        self.after_generations()?;
        let engine = self.document.engine();
        let notice = match (engine.world().topology.size(), period) {
            // Game Over says so.
            _ if engine.is_extinct() => return Ok(()),
            (Some(_), 1) => msg!("settle-still"),
            (Some(_), _) => msg!("settle-periodic", period = *period),
            (None, 1) => msg!("settle-constant", population = &engine.population()),
            (None, _) => msg!("settle-population-periodic", period = *period),
        };
        self.outbox.notify(Severity::Info, notice.with("generation", first_generation));
        Ok(())
    }
}
