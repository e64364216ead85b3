//! Running the world until it settles, one batch at a time, with progress shown on the screen.
//!
//! A world has *settled* once its cells repeat, or it consists of objects that never interact again. A
//! *batch* is the few milliseconds of computing between two checks for requests.

use std::time::{Duration, Instant};

use super::outbox::{KEEP_LOG, Outbox, Staleness};
use super::protocol::LongWork;
use super::recount::Recount;
use crate::life::document::settling::{SettledCycle, SettlingSearch};
use crate::life::document::state::Document;
use crate::life::engine::Engine;
use crate::life::world::Count;
use crate::shared::text::{Message, msg};

/// A search in progress for the generation in which the world settles.
pub struct Settling {
    pub search: SettlingSearch,
    /// The generation at which the search began. The world returns there if it never settles.
    pub origin: Count,
    since: Instant,
}

impl Settling {
    pub fn begin(document: &mut Document) -> Result<Self, Message> {
        let origin = document.goal();
        let search = document.begin_search(&origin + SettlingSearch::MAX_GENERATIONS)?;
        Ok(Self { search, origin, since: Instant::now() })
    }

    /// Searches for about `budget`. With `commands_wait`, it stops as soon as no seek is in progress, so
    /// that those commands get their turn.
    pub fn work(
        &mut self,
        document: &mut Document,
        outbox: &mut Outbox,
        recount: &mut Recount,
        budget: Duration,
        commands_wait: bool,
    ) -> Result<(), Message> {
        let started = Instant::now();
        let search = &mut self.search;
        outbox.show_progress(LongWork {
            label: if search.is_running_forward() {
                msg!("settle-running")
            } else {
                msg!("settle-narrowing")
            },
            share: search.fraction_done(),
            since: self.since,
            writes: false,
            cancellable: true,
            is_step: false,
        });
        while !search.is_over() && started.elapsed() < budget {
            if search.is_running_forward() {
                recount.follow(&mut document.timeline);
            }
            let (revision, generation) = document.timeline.state_id();
            document.search_on(search, budget, &mut |_| outbox.check_interrupt())?;
            let timeline = &document.timeline;
            recount.carry_over(revision, timeline.revision);
            // Only the run forwards is shown. The later stages jump back and forth, which would flicker.
            if search.is_running_forward() && *timeline.engine.generation() != generation {
                outbox.log_population(&timeline.engine, KEEP_LOG);
                outbox.mark(Staleness::Routine);
            }
            if timeline.active_seek.is_none() && commands_wait {
                break;
            }
        }
        Ok(())
    }
}

/// Returns the notice that the world has settled into `cycle`. A world that has died out gets none, because
/// the screen shows Game Over.
pub fn settled_notice(cycle: &SettledCycle, engine: &Engine) -> Option<Message> {
    if engine.has_died_out() {
        return None;
    }
    // In an endless world, the period is that of the population.
    let is_finite = engine.world().topology.size().is_some();
    let notice = match (is_finite, cycle.period) {
        _ if cycle.is_told_by_objects(engine.world()) => {
            msg!("settle-objects-periodic", period = cycle.object_period)
        }
        (true, 1) => msg!("settle-still"),
        (true, period) => msg!("settle-periodic", period = period),
        (false, 1) => msg!("settle-constant", population = &engine.population()),
        (false, period) => msg!("settle-population-periodic", period = period),
    };
    Some(notice.with("generation", &cycle.first_generation))
}
