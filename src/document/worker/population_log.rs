//! The population over time, for the graph and its CSV.

use std::io::{self, Write};

use crate::life::Count;

/// When this many tallies are kept, every other one is dropped.
const MOST_TALLIES: usize = 1 << 17;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    pub generation: Count,
    pub population: Count,
}

/// A tally for each generation at which the engine stopped, in order.
#[derive(Clone, Default)]
pub struct PopulationLog(Vec<Tally>);

impl PopulationLog {
    /// Replaces what was known from this generation on.
    pub fn record(&mut self, tally: Tally) {
        self.0.truncate(self.0.partition_point(|earlier| earlier.generation < tally.generation));
        if self.0.len() == MOST_TALLIES {
            self.0 = self.0.drain(..).step_by(2).collect();
        }
        self.0.push(tally);
    }

    pub fn tallies(&self) -> &[Tally] {
        &self.0
    }

    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "generation,population")?;
        self.0.iter().try_for_each(|tally| writeln!(out, "{},{}", tally.generation, tally.population))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn going_back_rewrites_the_future() {
        let mut population_log = PopulationLog::default();
        for (generation, population) in [(0, 5), (1, 6), (4, 9), (1, 1000)] {
            population_log.record(Tally { generation: generation.into(), population: population.into() });
        }
        let mut csv = Vec::new();
        population_log.write_csv(&mut csv).unwrap();
        assert_eq!(csv, b"generation,population\n0,5\n1,1000\n");
    }
}
