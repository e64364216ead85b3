//! Finds the period of the population by visiting each generation of one cycle of the cells. It may be
//! shorter than the cells' period: a blinker's population has period 1.

use super::stage::{SettledCycle, StageStep};
use crate::life::document::period::shortest_period;
use crate::life::engine::Engine;

pub struct PopulationScan {
    /// The cycle of the cells.
    cycle: SettledCycle,
    /// The population of each generation visited so far, from the cycle's first.
    populations: Vec<u128>,
}

impl PopulationScan {
    /// Longer cycles are not scanned.
    pub const LONGEST_PERIOD: u64 = 1 << 20;

    pub fn new(cycle: SettledCycle) -> Self {
        Self { cycle, populations: Vec::new() }
    }

    /// Records the current population if it is the next one needed. Returns the generation to visit next, or
    /// the cycle with the population's period.
    pub fn next(&mut self, engine: &Engine) -> StageStep<SettledCycle> {
        while (self.populations.len() as u64) < self.cycle.period {
            let wanted = &self.cycle.first_generation + self.populations.len() as u64;
            if wanted != *engine.generation() {
                return StageStep::Visit(wanted);
            }
            self.populations.push(engine.population().to_u128().unwrap_or(u128::MAX));
        }
        let populations = &self.populations;
        let period = shortest_period(self.cycle.period, |period| {
            populations.iter().zip(&populations[period as usize..]).all(|(one, later)| one == later)
        });
        StageStep::Done(SettledCycle { period, ..self.cycle.clone() })
    }
}
