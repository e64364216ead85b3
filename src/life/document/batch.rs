//! Advancing with nobody watching, as `lifefield run` does.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use super::progress::OnProgress;
use super::recovery::Failure;
use super::settling::Search;
use super::state::Document;
use super::timeline::Counter;
use crate::life::world::Count;
use crate::shared::gpu::Gpu;
use crate::shared::text::{Message, msg};

/// Why a run cannot go on.
pub enum Halt {
    /// [`Document::settled`] still gives the generation that was reached.
    Stopped(Message),
    WorldLost(Message),
}

impl Document {
    /// From the present one on, for [`Self::take_populations`].
    pub fn count_every_generation(&mut self) {
        self.machine.counter = Some(Counter::starting_with(&self.machine.engine));
    }

    /// Of the generations since the last call, each once and in order.
    pub fn take_populations(&mut self) -> Vec<Count> {
        self.machine
            .counter
            .as_mut()
            .map(|counter| std::mem::take(&mut counter.populations))
            .unwrap_or_default()
    }

    /// Goes back to the first generation of the timeline.
    pub fn rewind(&mut self) -> Result<(), Message> {
        self.machine.seek(self.machine.history.earliest().cloned().unwrap_or_default())?;
        self.machine.travel(Duration::MAX)
    }

    /// Works for about `budget`. After a device fault the engine is at an earlier generation than before.
    /// `give_way` puts off checkpoints and autosaves, and ends the wait for a new device.
    pub fn advance_towards(
        &mut self,
        target: &Count,
        budget: Duration,
        give_way: &mut OnProgress,
    ) -> Result<(), Halt> {
        self.carry_on(give_way, |document, _| match document.machine.journey {
            Some(_) => document.machine.travel(budget),
            None => Ok(document.machine.run(Some(target), budget)?),
        })
    }

    /// The same, up to the next generation that a search looks at.
    pub fn search_for(
        &mut self,
        search: &mut Search,
        budget: Duration,
        give_way: &mut OnProgress,
    ) -> Result<(), Halt> {
        self.carry_on(give_way, |document, give_way| document.search_on(search, budget, give_way))
    }

    fn carry_on(
        &mut self,
        give_way: &mut OnProgress,
        work: impl FnOnce(&mut Self, &mut OnProgress) -> Result<(), Message>,
    ) -> Result<(), Halt> {
        let outcome = catch_unwind(AssertUnwindSafe(|| self.batch(give_way, work)));
        let fault = match self.diagnose(outcome) {
            Ok(()) => return Ok(()),
            Err(Failure::Other(cause)) => return Err(Halt::Stopped(cause)),
            Err(Failure::Device(fault)) => fault,
        };
        let new_device = || Gpu::headless_again(|| give_way(0.0).is_ok());
        let recovery = self.recover(&fault, new_device).map_err(Halt::WorldLost)?;
        let (fault, generation) = (Message::from(fault), &recovery.from_generation);
        if recovery.is_rescue {
            return Err(Halt::Stopped(msg!("run-no-other-device", fault = fault)));
        }
        self.warnings.push(msg!(
            "run-carries-on",
            fault = fault,
            generation = generation,
            backend = recovery.backend
        ));
        Ok(())
    }

    fn batch(
        &mut self,
        give_way: &mut OnProgress,
        work: impl FnOnce(&mut Self, &mut OnProgress) -> Result<(), Message>,
    ) -> Result<(), Message> {
        let is_only_copy = self.branch().source.is_none() && self.stepping_time().is_zero();
        self.machine.checkpoint_for_recovery(is_only_copy, give_way);
        self.autosave_if_due(Instant::now(), give_way);
        self.machine.engine.prepare()?;
        work(self, give_way)
    }
}
