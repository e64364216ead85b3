//! Making an empty engine.

use super::auto_select::AutoSelect;
use super::backend::Backend;
use super::fault::Fault;
use super::pending_gpu::PendingGpu;
use super::repeats::RepeatDetector;
use super::state::Engine;
use super::stepper_list::StepperList;
use crate::life::world::{Count, Schedule, World};

impl Engine {
    /// Makes an empty world at generation 0, which takes almost no memory at any size.
    pub fn new(world: &World, backend: &Backend) -> Result<Self, Fault> {
        Self::with_states_up_to(1, world, backend)
    }

    /// Does the same as [`Self::new`], with steppers that can hold the states up to `highest`.
    pub(super) fn with_states_up_to(highest: u8, world: &World, backend: &Backend) -> Result<Self, Fault> {
        world.check().map_err(Fault::Refused)?;
        let stepped = world.with_rule(world.rule.narrowed_for(highest));
        let mut engine = Self {
            world: world.clone(),
            backend: backend.clone(),
            generation: Count::ZERO,
            steppers: StepperList::new(&stepped, backend)?,
            auto_select: AutoSelect::new(world.topology),
            repeats: RepeatDetector::default(),
            period: None,
            pending_gpu: PendingGpu::new(&stepped, backend),
            cell_updates: 0,
            schedule: Schedule::default(),
            pending_change: None,
            stepped,
        };
        engine.poll_compiler_if_possible();
        Ok(engine)
    }
}
