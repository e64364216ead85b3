//! The cycle of the population, from that of the cells or the shapes. It may be shorter, as a blinker's is, and
//! may begin sooner. The generations around the start are counted one by one.

use super::{Cycle, Step};
use crate::document::period::divisors;
use crate::engine::Engine;
use crate::life::Count;

/// How far back the first scan goes beyond one period. Each that finds no break goes four times as far.
const FIRST_REACH: u64 = 16;

pub struct PopulationScan {
    /// No scan starts sooner.
    first: Count,
    /// Of the cells or the shapes. It may have begun up to a period before.
    known: Cycle,
    reach: u64,
    /// From [`Self::start`] on.
    populations: Vec<u128>,
}

impl PopulationScan {
    pub const LONGEST_PERIOD: u64 = 1 << 20;

    pub fn new(first: Count, known: Cycle) -> Self {
        Self { first, reach: known.period + FIRST_REACH, known, populations: Vec::new() }
    }

    fn start(&self) -> Count {
        self.known.first_generation.saturating_sub(&self.reach.into()).max(self.first.clone())
    }

    pub fn next(&mut self, engine: &Engine) -> Step<Cycle> {
        let end = &self.known.first_generation + self.known.period;
        loop {
            let wanted = &self.start() + self.populations.len() as u64;
            if wanted == end {
                match self.cycle() {
                    Some(cycle) => return Step::Done(cycle),
                    None => (self.reach, self.populations) = (self.reach * 4, Vec::new()),
                }
            } else if wanted == *engine.generation() {
                self.populations.push(engine.population().to_u128().unwrap_or(u128::MAX));
            } else {
                return Step::Visit(wanted);
            }
        }
    }

    /// Unless it may have begun before the scan did.
    fn cycle(&self) -> Option<Cycle> {
        let last_break = |populations: &[u128], period: u64| {
            populations.iter().zip(&populations[period as usize..]).rposition(|(one, later)| one != later)
        };
        let last_lap = &self.populations[self.populations.len() - self.known.period as usize..];
        let mut periods = divisors(self.known.period).into_iter().rev();
        let period = periods.find(|period| last_break(last_lap, *period).is_none())?;
        let first_generation = match last_break(&self.populations, period) {
            Some(index) => &self.start() + (index as u64 + 1),
            None => Some(self.start()).filter(|start| *start == self.first)?,
        };
        Some(Cycle { first_generation, period })
    }
}
