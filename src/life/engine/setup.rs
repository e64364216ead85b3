//! Making an engine, and changing its rule, algorithm or back end.

use super::auto_select::{AutoSelect, policy};
use super::backend::Backend;
use super::edit_modes::PasteMode;
use super::fault::Fault;
use super::pending_gpu::PendingGpu;
use super::repeats::RepeatDetector;
use super::state::Engine;
use super::stepper::Algorithm;
use super::stepper_list::StepperList;
use crate::life::world::{Count, Rule, World};

impl Engine {
    /// Makes an empty world at generation 0, which takes almost no memory at any size.
    pub fn new(world: &World, backend: &Backend) -> Result<Self, Fault> {
        world.check().map_err(Fault::Refused)?;
        let mut engine = Self {
            world: world.clone(),
            backend: backend.clone(),
            generation: Count::ZERO,
            steppers: StepperList::new(world, backend)?,
            auto_select: AutoSelect::new(world.topology),
            repeats: RepeatDetector::default(),
            period: None,
            pending_gpu: PendingGpu::new(world, backend),
            cell_updates: 0,
        };
        engine.poll_compiler_if_possible();
        Ok(engine)
    }

    /// Returns the same world at the same generation, on another back end.
    pub fn copy_to(&mut self, backend: &Backend) -> Result<Self, Fault> {
        self.copy_into(&self.world.clone(), backend)
    }

    fn copy_into(&mut self, world: &World, backend: &Backend) -> Result<Self, Fault> {
        let mut copy = Self::new(world, backend)?;
        match self.tree() {
            Some(tree) => copy.paste_tree(tree, self.world.topology.extent(), 0, 0, PasteMode::Or)?,
            None => self.strips(|strip| copy.paste(strip, 0, 0, PasteMode::Or))?,
        }
        copy.set_generation(self.generation.clone());
        Ok(copy)
    }

    /// Cells in states that the new rule lacks die. If the rule has another number of states or needs other
    /// steppers, the world is copied, and stays as it was if that fails.
    pub fn set_rule(&mut self, rule: &Rule) -> Result<(), Fault> {
        let world = self.world.with_rule(rule.clone());
        world.check().map_err(Fault::Refused)?;
        let keeps_steppers = rule.states() == self.world.rule.states()
            && Algorithm::all_for(&world) == Algorithm::all_for(&self.world);
        if !keeps_steppers {
            let copy = self.copy_into(&world, &self.backend.clone())?;
            *self = Self { cell_updates: self.cell_updates, ..copy };
        } else if world != self.world {
            self.forget_measurements();
            for stepper in self.steppers.iter_mut() {
                stepper.set_rule(rule)?;
            }
            self.world = world.clone();
            self.pending_gpu = PendingGpu::new(&world, &self.backend);
            self.poll_compiler_if_possible();
        }
        Ok(())
    }

    /// Changes [`Backend::algorithm`]. If the cells cannot be handed to that algorithm, nothing changes.
    pub fn pin_algorithm(&mut self, pinned: Option<Algorithm>) -> Result<(), Fault> {
        self.forget_measurements();
        if let Some(algorithm) = policy::fixed_algorithm(self.steppers.algorithms(), pinned)
            && algorithm != self.algorithm()
        {
            self.add_cells_to(algorithm, |steppers| steppers.hand_over(algorithm))?;
        }
        self.backend.algorithm = pinned;
        Ok(())
    }
}
