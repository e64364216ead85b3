//! Recording the population of every generation, for a run that reports them all.

use std::time::Duration;

use crate::life::engine::{Engine, Fault};
use crate::life::world::Count;

/// Limits one call of [`PopulationRecorder::advance`], so that the list stays small until it is collected.
const MAX_GENERATIONS_PER_CALL: u64 = 1 << 16;

pub struct PopulationRecorder {
    /// The last generation that has been recorded.
    reached: Count,
    /// The populations that have not been collected yet, ending with that of `reached`.
    pub populations: Vec<Count>,
}

impl PopulationRecorder {
    pub fn starting_with(engine: &Engine) -> Self {
        Self { reached: engine.generation().clone(), populations: vec![engine.population()] }
    }

    /// Advances towards `goal` one generation at a time. Generations that are computed again, as after a
    /// device fault, run at full speed and are not recorded twice.
    pub fn advance(&mut self, engine: &mut Engine, goal: &Count, budget: Duration) -> Result<(), Fault> {
        if *engine.generation() < self.reached {
            return engine.advance_towards(goal.min(&self.reached), budget);
        }
        engine.advance_one_by_one(
            goal.min(&(&self.reached + MAX_GENERATIONS_PER_CALL)),
            budget,
            |population| {
                self.populations.push(population);
                self.reached += 1;
            },
        )
    }
}
