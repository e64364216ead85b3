//! Keeping the population of every generation, for a run that wants them all.

use std::time::Duration;

use crate::life::engine::{Engine, Fault};
use crate::life::world::Count;

/// A call counts no more generations, so that the list stays small between two takings.
const MAX_GENERATIONS_PER_CALL: u64 = 1 << 16;

pub struct PopulationRecorder {
    /// The last generation that has been counted.
    reached: Count,
    /// Up to there, from where they were last taken.
    pub populations: Vec<Count>,
}

impl PopulationRecorder {
    pub fn starting_with(engine: &Engine) -> Self {
        Self { reached: engine.generation().clone(), populations: vec![engine.population()] }
    }

    /// What is computed again, as after a device fault, goes at full speed and is not counted twice.
    pub fn advance(&mut self, engine: &mut Engine, goal: &Count, budget: Duration) -> Result<(), Fault> {
        if *engine.generation() < self.reached {
            return engine.advance_towards(goal.min(&self.reached), budget);
        }
        engine.advance_singly(goal.min(&(&self.reached + MAX_GENERATIONS_PER_CALL)), budget, |population| {
            self.populations.push(population);
            self.reached += 1;
        })
    }
}
