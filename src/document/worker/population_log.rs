//! The population over time, for the graph and its CSV.

use std::io::{self, Write};

/// When this many counts are kept, every other one is dropped.
const MOST_COUNTS: usize = 1 << 17;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Count {
    pub generation: u64,
    pub population: u64,
}

/// A count for each generation at which the engine stopped, in order.
#[derive(Clone, Default)]
pub struct PopulationLog(Vec<Count>);

impl PopulationLog {
    /// Replaces what was known from this generation on.
    pub fn record(&mut self, count: Count) {
        self.0.truncate(self.0.partition_point(|earlier| earlier.generation < count.generation));
        if self.0.len() == MOST_COUNTS {
            self.0 = self.0.iter().copied().step_by(2).collect();
        }
        self.0.push(count);
    }

    pub fn counts(&self) -> &[Count] {
        &self.0
    }

    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "generation,population")?;
        self.0.iter().try_for_each(|count| writeln!(out, "{},{}", count.generation, count.population))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn going_back_rewrites_the_future() {
        let mut population_log = PopulationLog::default();
        for (generation, population) in [(0, 5), (1, 6), (4, 9), (1, 1000)] {
            population_log.record(Count { generation, population });
        }
        let mut csv = Vec::new();
        population_log.write_csv(&mut csv).unwrap();
        assert_eq!(csv, b"generation,population\n0,5\n1,1000\n");
    }
}
