//! Computing one batch of generations, whether for a seek, a running world or a search for settling, and
//! reporting the outcome to the screen.
//!
//! A *batch* is the few milliseconds of computing between two checks for requests. A *seek* is a move to
//! another generation, which may take many slices of work. A *long step* advances a running world by many
//! generations, and is shown only when it is complete.

use std::time::Instant;

use super::clock::LongStep;
use super::outbox::{KEEP_LOG, Staleness};
use super::protocol::LongWork;
use super::settling::{Settling, settled_notice};
use super::state::{BATCH, WorkerState};
use crate::life::document::dying_out::has_nothing_to_run;
use crate::life::engine::Fault;
use crate::life::world::Count;
use crate::shared::text::{Message, Severity, msg};

impl WorkerState {
    /// Continues the seek in progress by one batch.
    pub fn continue_seek(&mut self) -> Result<(), Message> {
        let timeline = &mut self.document.timeline;
        let outbox = &mut self.outbox;
        let before = timeline.engine.generation().clone();
        // Generations are about to be skipped, so a copy must count their populations for the graph.
        if timeline.goal().generation > &before + 1 {
            self.recount.follow(timeline);
        }
        timeline.continue_seek(BATCH).inspect_err(|_| outbox.mark(Staleness::Urgent))?;
        let generation = timeline.engine.generation();
        match &timeline.active_seek {
            // A cancellation is ignored here, because `Control::Cancel` ends the seek.
            Some(seek) => outbox.report_progress(seek.fraction_done(generation)).unwrap_or_default(),
            None => {
                outbox.end_progress();
                outbox.mark(Staleness::Urgent);
            }
        }
        if *generation == before { Ok(()) } else { self.after_generations() }
    }

    /// Computes the generations that the clock says are due, if the world is running.
    pub fn advance(&mut self) -> Result<(), Message> {
        let started = Instant::now();
        let exponent = self.step_exponent();
        let Some(clock) = &mut self.clock else { return Ok(()) };
        let document = &mut self.document;
        let from = document.engine().generation().clone();
        // The generation to stop at, or `None` to run for the entire batch.
        let in_powers_of_two = document.engine().tree().is_some() && self.step_size == 1;
        let goal = match (clock.due(started, in_powers_of_two), exponent) {
            (due, _) if self.step_size > 1 => {
                Some(clock.goal_in_whole_steps(&from, &self.step_size, due, exponent, started))
            }
            (None, Some(exponent)) => {
                let to = &from + &Count::power_of_two(exponent);
                let step = clock.step.get_or_insert(LongStep { from: from.clone(), to, since: started });
                Some(step.to.clone())
            }
            (due, _) => {
                clock.step = None;
                // The period detector may need to see a particular generation on the way.
                let stop =
                    document.periods().and_then(|periods| periods.next_stop(&document.timeline.engine));
                let last_due = due.map(|due| &from + due);
                [last_due, stop].into_iter().flatten().min()
            }
        };
        let pause_at = self.pause_at.clone().filter(|pause_at| *pause_at > from);
        let goal = [goal, pause_at.clone()].into_iter().flatten().min();
        let skips_generations = goal.as_ref().is_none_or(|goal| *goal > &from + 1);
        if skips_generations {
            self.recount.follow(&mut document.timeline);
        }
        if goal.as_ref() != Some(&from) {
            match document.run(goal.as_ref(), BATCH) {
                Err(fault @ (Fault::MemoryFull(_) | Fault::PastLimit)) => return self.pause_for(fault),
                outcome => outcome?,
            }
        }
        let engine = document.engine();
        let advanced = engine.generation().saturating_sub(&from);
        clock.count(advanced.to_f64(), engine.cell_updates(), Instant::now());
        if let Some(step) = clock.step.take_if(|step| step.to == *engine.generation()) {
            clock.end_long_step(&step);
        } else if goal.is_none() && engine.tree().is_some() && started.elapsed() < BATCH / 2 {
            // At full speed, HashLife has reached its limit of generations for one call, so it waits for the
            // next frame.
            clock.wait_for_next_frame(started);
        }
        let has_result_to_show = !advanced.is_zero() && clock.step.is_none();
        let has_to_pause = pause_at.as_ref() == Some(engine.generation());
        if has_to_pause {
            self.clock = None;
            self.outbox.mark(Staleness::Urgent);
        }
        if has_result_to_show || has_to_pause || engine.is_extinct() {
            self.after_generations()
        } else {
            Ok(())
        }
    }

    pub fn long_step(&self) -> Option<&LongStep> {
        self.clock.as_ref()?.step.as_ref()
    }

    pub fn show_long_step_progress(&self) {
        let Some(LongStep { from, to, since }) = self.long_step() else {
            return self.outbox.end_progress();
        };
        let so_far = |generation: &Count| generation.saturating_sub(from).to_f64();
        self.outbox.show_progress(LongWork {
            label: msg!("life-leaping", generation = to),
            share: Some((so_far(self.document.timeline.engine.generation()) / so_far(to)) as f32),
            since: *since,
            writes: false,
            cancellable: true,
            is_step: true,
        });
    }

    /// Returns the error that pauses a world that cannot grow any further.
    fn pause_for(&mut self, fault: Fault) -> Result<(), Message> {
        let engine = &self.document.timeline.engine;
        self.outbox.log_population(engine, KEEP_LOG);
        self.outbox.mark(Staleness::Urgent);
        Err(msg!("life-cannot-grow", generation = engine.generation(), cause = Message::from(fault)))
    }

    /// Continues the search for settling by one batch, and reports the result once there is one.
    pub fn settle(&mut self) -> Result<(), Message> {
        let Some(settling) = &mut self.settling else { return Ok(()) };
        let commands_wait = !self.queue.is_empty();
        settling.work(&mut self.document, &mut self.outbox, &mut self.recount, BATCH, commands_wait)?;
        match self.settling.take_if(|settling| settling.search.is_over()) {
            Some(finished) => self.finish_settling(finished),
            None => Ok(()),
        }
    }

    fn finish_settling(&mut self, Settling { search, origin, .. }: Settling) -> Result<(), Message> {
        self.outbox.end_progress();
        self.outbox.mark(Staleness::Urgent);
        let Some(cycle) = search.cycle() else {
            self.outbox.notify(Severity::Info, msg!("settle-never"));
            let timeline = &mut self.document.timeline;
            timeline.history.end_timeline_at(&origin);
            let epoch = timeline.epoch;
            timeline.seek(origin)?;
            self.after_change(epoch);
            return Ok(());
        };
        let has_died = self.document.engine().has_died_out();
        self.report_generation(has_died)?;
        if let Some(notice) = settled_notice(cycle, self.document.engine()) {
            self.outbox.notify(Severity::Info, notice);
        }
        Ok(())
    }

    fn after_generations(&mut self) -> Result<(), Message> {
        let timeline = &self.document.timeline;
        // The engine stops by itself in the generation in which the world becomes empty.
        if timeline.engine.is_extinct() || !timeline.engine.world().rule.family().keeps_history() {
            let has_died = timeline.engine.is_extinct();
            return self.report_generation(has_died);
        }
        let has_died = timeline.active_seek.is_none() && has_nothing_to_run(&timeline.engine);
        // The engine has run on after the last live cell, so a search goes back to the generation in which that died.
        if has_died && let Ok(settling) = Settling::begin(&mut self.document) {
            self.clock = None;
            self.settling = Some(settling);
            return Ok(());
        }
        self.report_generation(has_died)
    }

    /// Logs the population, and reports if the world has died out or become periodic.
    fn report_generation(&mut self, has_died: bool) -> Result<(), Message> {
        let timeline = &self.document.timeline;
        let outbox = &mut self.outbox;
        outbox.log_population(&timeline.engine, KEEP_LOG);
        outbox.mark(Staleness::Routine);
        self.died_in = has_died.then_some(timeline.revision);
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
