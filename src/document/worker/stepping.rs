//! One batch of generations, on a journey or by the clock, and what the user is told afterwards.

use std::time::Instant;

use super::outbox::Staleness;
use super::service::{BATCH, Service};
use crate::engine::Fault;
use crate::text::{Message, Severity, msg};

impl Service {
    pub fn travel(&mut self) -> Result<(), Message> {
        let (machine, outbox) = (&mut self.document.machine, &mut self.outbox);
        let before = machine.engine.generation().clone();
        machine.travel(BATCH).inspect_err(|_| outbox.mark(Staleness::Urgent))?;
        let generation = machine.engine.generation();
        match &machine.journey {
            // A cancelled journey ends by `Control::Cancel`.
            Some(journey) => outbox.report_progress(journey.share_done(generation)).unwrap_or_default(),
            None => {
                outbox.end_progress();
                outbox.mark(Staleness::Urgent);
            }
        }
        if *generation == before { Ok(()) } else { self.after_generations() }
    }

    pub fn advance(&mut self) -> Result<(), Message> {
        let (Some(clock), document) = (&mut self.clock, &mut self.document) else { return Ok(()) };
        let now = document.machine.engine.generation();
        let stop = document.periods().and_then(|periods| periods.next_stop(now));
        let goal = clock.due(Instant::now()).map(|due| now + due).into_iter().chain(stop).min();
        let outcome = if goal.as_ref() == Some(now) { Ok(0) } else { document.run(goal.as_ref(), BATCH) };
        let advanced = match outcome {
            Err(fault @ (Fault::MemoryFull { .. } | Fault::PastLimit)) => return self.pause_for(fault),
            outcome => outcome?,
        };
        clock.count(advanced, document.engine().cell_updates(), Instant::now());
        if advanced > 0 || document.engine().is_extinct() { self.after_generations() } else { Ok(()) }
    }

    /// For a world that cannot grow any further.
    fn pause_for(&mut self, fault: Fault) -> Result<(), Message> {
        let engine = &self.document.machine.engine;
        self.outbox.count(engine, false);
        self.outbox.mark(Staleness::Urgent);
        Err(msg!("life-cannot-grow", generation = engine.generation(), cause = Message::from(fault)))
    }

    fn after_generations(&mut self) -> Result<(), Message> {
        let (machine, outbox) = (&self.document.machine, &mut self.outbox);
        outbox.count(&machine.engine, false);
        outbox.mark(Staleness::Routine);
        self.died_in = machine.engine.is_extinct().then_some(machine.revision);
        if self.died_in.is_some() {
            self.clock = None;
            outbox.mark(Staleness::Urgent);
        }
        match self.document.watch_for_period()? {
            Some(1) => outbox.notify(Severity::Info, msg!("life-became-still")),
            Some(period) => outbox.notify(Severity::Info, msg!("life-became-periodic", period = period)),
            None => {}
        }
        Ok(())
    }
}
