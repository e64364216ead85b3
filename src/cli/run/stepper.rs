//! Stepping that outlives its GPU. A run on the GPU writes a checkpoint to a temporary file now and
//! then; if the device fails, it carries on from there on a new one, or on the CPU.

use std::time::{Duration, Instant};

use crate::cell_file::CellFile;
use crate::cli::world::WorldOptions;
use crate::cli::{Shared, warn};
use crate::engine::{Backend, BackendChoice, Engine};
use crate::start::{Origin, Start};
use crate::text::{Message, msg};

const SHORTEST_INTERVAL: Duration = Duration::from_secs(60);
/// Checkpoints take at most one part in this many of the time.
const INTERVAL_PER_COST: u32 = 30;

pub struct Stepper<'a> {
    pub engine: Engine,
    /// Spent stepping.
    pub time: Duration,
    /// Serves as the checkpoint until there is another.
    start: Start,
    checkpoint: Option<CellFile>,
    checkpoint_due: Instant,
    faults: u32,
    options: &'a WorldOptions,
    shared: &'a Shared,
}

impl<'a> Stepper<'a> {
    pub fn new(engine: Engine, start: Start, options: &'a WorldOptions, shared: &'a Shared) -> Self {
        // A pipe cannot be read again.
        let is_piped = match &start.origin {
            Origin::File(path) => path.exists() && !path.is_file(),
            origin => *origin == Origin::StandardInput,
        };
        let checkpoint_due = Instant::now() + if is_piped { Duration::ZERO } else { SHORTEST_INTERVAL };
        Self {
            engine,
            time: Duration::ZERO,
            start,
            checkpoint: None,
            checkpoint_due,
            faults: 0,
            options,
            shared,
        }
    }

    /// Works for about `budget`. After a fault the engine is at an earlier generation than before.
    pub fn advance_towards(&mut self, target: u64, budget: Duration) -> Result<(), Message> {
        if self.engine.backend().kind() == "gpu" && Instant::now() >= self.checkpoint_due {
            let started = Instant::now();
            let written = CellFile::write(&mut self.engine, &std::env::temp_dir(), &mut |_| Ok(()));
            // Without room for a new checkpoint, the old one still serves.
            self.checkpoint = written.ok().or(self.checkpoint.take());
            self.checkpoint_due =
                Instant::now() + SHORTEST_INTERVAL.max(started.elapsed() * INTERVAL_PER_COST);
        }
        let stepped = self.engine.prepare().and_then(|()| {
            let started = Instant::now();
            let stepped = self.engine.advance_for(target - self.engine.generation(), budget);
            self.time += started.elapsed();
            stepped
        });
        stepped.map(drop).or_else(|fault| self.recover(fault))
    }

    /// A new device gets one chance. The CPU is not used against the user's word.
    fn recover(&mut self, fault: Message) -> Result<(), Message> {
        self.faults += 1;
        let choices = [
            (self.faults == 1).then(|| self.options.backend()),
            (self.options.backend() == BackendChoice::Auto).then_some(BackendChoice::Cpu),
        ];
        let Some(engine) = choices.into_iter().flatten().find_map(|choice| self.reopen(choice).ok()) else {
            return Err(fault);
        };
        let (generation, backend) = (engine.generation(), engine.backend().name());
        warn(&msg!("run-carries-on", fault = fault, generation = generation, backend = backend));
        self.engine = engine;
        Ok(())
    }

    fn reopen(&self, choice: BackendChoice) -> Result<Engine, Message> {
        let backend = Backend::choose(choice, self.options.threads(), None, Some(&self.shared.data_dir()))?;
        let Some(checkpoint) = &self.checkpoint else {
            return Ok(self.start.open(&backend, &self.shared.saves(), &mut |_| Ok(()))?.engine);
        };
        let mut engine = Engine::new(self.engine.world(), &backend)?;
        checkpoint.restore(&mut engine)?;
        Ok(engine)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Tuning;
    use crate::gpu::Gpu;
    use crate::life::{Density, Soup};
    use crate::pattern::Wishes;

    #[test]
    fn a_run_carries_on_after_its_device_is_lost() {
        let folder = tempfile::tempdir().unwrap();
        let shared = Shared { data_dir: Some(folder.path().into()), store: Default::default(), lang: None };
        let options = WorldOptions::default();
        let wishes = Wishes { size: "100x100".parse().ok(), ..Default::default() };
        let start =
            Start { wishes, soup: Some(Soup { density: Density::HALF, seed: 1 }), ..Default::default() };
        let open = |backend: &Backend| start.open(backend, &shared.saves(), &mut |_| Ok(())).unwrap().engine;
        let mut undisturbed = open(&Backend::choose(BackendChoice::Cpu, None, None, None).unwrap());
        undisturbed.advance(90).unwrap();

        for resumes_at in [0, 30] {
            let gpu = Gpu::private_for_tests(wgpu::Limits::default());
            let mut stepper = Stepper::new(
                open(&Backend::Gpu(gpu.clone(), Tuning::by_trial(None))),
                start.clone(),
                &options,
                &shared,
            );
            stepper.advance_towards(30, Duration::MAX).unwrap();
            if resumes_at > 0 {
                stepper.checkpoint_due = Instant::now();
            }
            stepper.advance_towards(60, Duration::MAX).unwrap();
            gpu.device.destroy();
            stepper.advance_towards(90, Duration::MAX).unwrap();
            assert_eq!(stepper.engine.generation(), resumes_at);
            stepper.advance_towards(90, Duration::MAX).unwrap();
            assert_eq!(stepper.engine.checksum(), undisturbed.checksum());
        }
    }
}
