//! The population over time, for the graph and for its export as CSV.

use std::io::{self, Write};

use crate::life::world::Count;

pub const CSV_HEADER: &str = "generation,population";
/// When the log reaches this many samples, the one with the lower population in each pair is dropped.
const MAX_SAMPLES: usize = 1 << 17;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PopulationSample {
    pub generation: Count,
    pub population: Count,
}

pub struct GraphPoint {
    pub tally: PopulationSample,
    /// Whether some generations since the previous point were not counted.
    pub follows_gap: bool,
}

/// A sample for each generation at which the engine stopped or that was recounted later, sorted by
/// generation.
#[derive(Clone, Default)]
pub struct PopulationLog(Vec<PopulationSample>);

impl PopulationLog {
    /// Adds a sample, and drops any for the same or later generations.
    pub fn record(&mut self, sample: PopulationSample) {
        self.0.truncate(self.index_of(&sample.generation));
        if self.0.len() == MAX_SAMPLES {
            let higher =
                |pair: &[PopulationSample]| pair.iter().max_by_key(|sample| &sample.population).cloned();
            // The first sample stands alone, so that it is always kept.
            self.0 = self.0[..1].chunks(1).chain(self.0[1..].chunks(2)).filter_map(higher).collect();
        }
        self.0.push(sample);
    }

    /// Whether the log extends beyond `generation`, and has room for [`Self::fill_in`].
    pub fn can_fill_in_after(&self, generation: &Count) -> bool {
        self.0.len() < MAX_SAMPLES / 2 && self.0.last().is_some_and(|last| last.generation > *generation)
    }

    /// Inserts samples of consecutive generations, which must not go beyond the last one in the log.
    pub fn fill_in(&mut self, samples: Vec<PopulationSample>) {
        let (Some(first), Some(last)) = (samples.first(), samples.last()) else { return };
        self.0.splice(self.index_of(&first.generation)..self.index_of(&(&last.generation + 1)), samples);
    }

    /// Returns the index of the first sample that is not before `generation`.
    fn index_of(&self, generation: &Count) -> usize {
        self.0.partition_point(|sample| sample.generation < *generation)
    }

    /// Returns the points to draw: the first and last samples, and the lowest and highest in each of
    /// `columns` equal spans of generations.
    pub fn graph(&self, columns: usize) -> Vec<GraphPoint> {
        let (Some(first), Some(last)) = (self.0.first(), self.0.last()) else { return Vec::new() };
        let span = last.generation.saturating_sub(&first.generation);
        let start_of = |column| {
            self.index_of(&(&first.generation + &span.times_fraction(column as f64 / columns as f64)))
        };
        let mut kept = vec![0, self.0.len() - 1];
        for column in 0..columns {
            let indices = start_of(column)..start_of(column + 1);
            let population = |index: &usize| &self.0[*index].population;
            kept.extend(indices.clone().min_by_key(population));
            kept.extend(indices.max_by_key(population));
        }
        kept.sort_unstable();
        kept.dedup();
        let point = |(before, index): (&usize, &usize)| {
            let sample = self.0[*index].clone();
            let generations_passed = sample.generation.since(&self.0[*before].generation);
            let samples_passed = (index - before) as u64;
            GraphPoint { follows_gap: generations_passed > samples_passed, tally: sample }
        };
        // Pair each index with the one before it, and the first with itself.
        [0].iter().chain(&kept).zip(&kept).map(point).collect()
    }

    pub fn samples(&self) -> &[PopulationSample] {
        &self.0
    }

    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{CSV_HEADER}")?;
        self.0.iter().try_for_each(|sample| writeln!(out, "{},{}", sample.generation, sample.population))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample(generation: u64, population: u64) -> PopulationSample {
        PopulationSample { generation: generation.into(), population: population.into() }
    }

    #[test]
    fn the_graph_keeps_every_extreme_and_knows_its_gaps() {
        let mut log = PopulationLog::default();
        let population = |generation| if generation == 777 { 99 } else { 5 + generation % 2 };
        (0..3000)
            .chain([5000, 5001])
            .for_each(|generation| log.record(sample(generation, population(generation))));
        let gaps = |log: &PopulationLog| log.graph(20).iter().filter(|point| point.follows_gap).count();
        assert!(log.graph(20).iter().any(|point| point.tally == sample(777, 99)));
        assert_eq!(gaps(&log), 1);
        log.fill_in((2990..=5000).map(|generation| sample(generation, 5)).collect());
        assert_eq!((gaps(&log), log.samples().len()), (0, 5002));

        (5002..300_000).for_each(|generation| log.record(sample(generation, 5)));
        assert!(log.samples().len() <= MAX_SAMPLES && log.samples().contains(&sample(777, 99)));
        assert!(gaps(&log) > 0 && log.samples()[0] == sample(0, 5));
    }

    #[test]
    fn recording_an_earlier_generation_drops_the_later_samples() {
        let mut population_log = PopulationLog::default();
        for (generation, population) in [(0, 5), (1, 6), (4, 9), (1, 1000)] {
            population_log.record(sample(generation, population));
        }
        let mut csv = Vec::new();
        population_log.write_csv(&mut csv).unwrap();
        assert_eq!(csv, b"generation,population\n0,5\n1,1000\n");
    }
}
