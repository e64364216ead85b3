//! Changing an engine's rule, algorithm or back end.

use super::auto_select::policy;
use super::backend::Backend;
use super::fault::Fault;
use super::pending_gpu::PendingGpu;
use super::state::Engine;
use super::stepper::Algorithm;
use crate::life::world::Rule;

impl Engine {
    /// Returns the same world at the same generation, on another back end.
    pub fn copy_to(&mut self, backend: &Backend) -> Result<Self, Fault> {
        let mut copy = Self::with_states_up_to(self.highest_possible_state(), &self.world, backend)?;
        copy.copy_cells_from(self)?;
        Ok(copy)
    }

    /// The states of the cells and of the scheduled pastes are [converted](Rule::conversion_from). If that changes any
    /// cell, or the rule has another number of states or needs other steppers, the world is copied, and stays as it was
    /// if that fails.
    pub fn set_rule(&mut self, rule: &Rule) -> Result<(), Fault> {
        let world = self.world.with_rule(rule.clone());
        world.check().map_err(Fault::Refused)?;
        let map = rule.conversion_from(&self.world.rule);
        let highest = map.highest_result(self.highest_possible_state());
        let stepped = world.with_rule(rule.narrowed_for(highest));
        let keeps_steppers = map.keeps_up_to(self.highest_possible_state())
            && stepped.rule.states() == self.stepped.rule.states()
            && Algorithm::all_for(&stepped) == Algorithm::all_for(&self.stepped);
        if !keeps_steppers {
            return self.rebuild(&world, highest);
        }
        if stepped != self.stepped {
            self.forget_measurements();
            for stepper in self.steppers.iter_mut() {
                stepper.set_rule(&stepped.rule)?;
            }
            self.pending_gpu = PendingGpu::new(&stepped, &self.backend);
            self.stepped = stepped;
            self.poll_compiler_if_possible();
        }
        self.schedule = self.schedule_under(rule);
        self.world = world;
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
