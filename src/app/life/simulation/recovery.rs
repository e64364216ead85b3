//! Carrying on after the engine's graphics device has failed.

use super::blank_engine;
use super::tasks::Opening;
use super::worker::Worker;
use crate::app::notices::Severity;
use crate::engine::{Backend, BackendChoice};
use crate::gpu::Gpu;
use crate::text::{Message, msg};

impl Worker {
    /// Restores the last checkpoint and recomputes the generations since. That happens on `gpu`, unless
    /// memory ran out, a device has failed before, or the world does not fit: then on the CPU.
    pub fn recover(&mut self, gpu: &Gpu) -> Result<(), Message> {
        self.desk.outbox.discard_update();
        let Backend::Gpu(old, tuning) = self.desk.machine.engine.backend() else { return Ok(()) };
        let Err(fault) = old.check() else { return Ok(()) };
        let trusted = !std::mem::replace(&mut self.has_recovered, true) && fault != msg!("gpu-out-of-memory");
        let replacement = trusted.then(|| Backend::Gpu(gpu.clone(), tuning.clone()));
        let cpu = Backend::choose(BackendChoice::Cpu, None, None, None)?;
        let machine = &mut self.desk.machine;
        let (generation, era) = (machine.engine.generation(), machine.era);
        let outcome = match replacement.iter().chain([&cpu]).find(|backend| machine.move_to(backend).is_ok())
        {
            Some(backend) => {
                let checkpoint = machine.engine.generation();
                let notice = msg!(
                    "life-recovered",
                    checkpoint = checkpoint,
                    generation = generation,
                    backend = backend.name()
                );
                self.desk.outbox.notify(Severity::Warning, notice);
                Ok(())
            }
            None => self.start_over(&cpu),
        };
        self.after_change(era);
        outcome
    }

    /// For a world with no room for a checkpoint. What replaces it must not replace the autosave.
    fn start_over(&mut self, backend: &Backend) -> Result<(), Message> {
        self.desk.machine.start_afresh(blank_engine(backend)?.into(), &mut |_| Ok(()))?;
        (self.clock, self.desk.touched) = (None, false);
        let start = self.desk.origin.take().ok_or_else(|| msg!("life-world-lost"))?;
        self.desk.perform(0, super::Task::Open(Opening { start, ..Default::default() }))?;
        Err(msg!("life-reopened"))
    }
}
