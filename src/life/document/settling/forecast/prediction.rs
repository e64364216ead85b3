//! A finished forecast: the objects of a settled world, and the cells and populations that they predict.
//!
//! The objects each repeat alone and never interact. A `time` counts generations from
//! [`Forecast::generation`], and is negative before it.

use std::collections::BTreeMap;

use xxhash_rust::xxh3::xxh3_64;

use super::shape_cache::{Fragment, ShapeCache};
use super::sparse_shape::{self, Cell};
use crate::life::document::period::shortest_period;
use crate::life::engine::{Engine, Fault};
use crate::life::world::{CellPos, Count};

pub struct Forecast {
    /// The generation from which the forecast was made.
    pub generation: Count,
    /// The world cannot have settled before this generation. From this generation on, a world that matches
    /// the forecast once keeps matching it.
    pub earliest: Count,
    /// The least common multiple of the objects' periods.
    pub object_period: u64,
    objects: Vec<Fragment>,
    cache: ShapeCache,
    /// For each period that occurs, the total population of the objects with that period, phase by phase.
    populations: Vec<Vec<u64>>,
}

impl Forecast {
    pub(super) fn new(
        generation: Count,
        earliest: Count,
        object_period: u64,
        objects: Vec<Fragment>,
        cache: ShapeCache,
    ) -> Self {
        let populations = populations_by_period(&objects, &cache);
        Self { generation, earliest, object_period, objects, cache, populations }
    }

    /// Returns the shortest period of the population.
    pub fn population_period(&self) -> u64 {
        // The population is a sum of periodic sequences. If it agrees with a shifted copy of itself for as
        // many generations as their periods add up to, it agrees for ever.
        let sum_of_periods = self.populations.iter().map(Vec::len).sum::<usize>() as i128;
        shortest_period(self.object_period, |period| {
            (0..sum_of_periods)
                .all(|time| self.population(time) == self.population(time + i128::from(period)))
        })
    }

    /// Whether any object has a glider's five cells and diagonal course.
    pub fn has_gliders(&self) -> bool {
        let mut orbits = self.objects.iter().map(|object| self.cache.orbit(object.shape_id));
        orbits.any(|orbit| !orbit.shift.contains(&0) && orbit.phases[0].population == 5)
    }

    fn population(&self, time: i128) -> u64 {
        self.populations.iter().map(|phases| phases[time.rem_euclid(phases.len() as i128) as usize]).sum()
    }

    /// Whether a world has the cells that are forecast for its generation, which must lie between
    /// [`Self::earliest`] and [`Self::generation`].
    pub fn matches(&mut self, engine: &mut Engine) -> Result<bool, Fault> {
        let time = -generations_between(engine.generation(), &self.generation);
        if engine.population() != self.population(time) {
            return Ok(false);
        }
        // The hashes of the real cells are added and those of the predicted ones subtracted, so order does
        // not matter.
        let mut difference = 0u64;
        engine.strips_without_marks(|strip| {
            difference = sparse_shape::list_cells(strip).map(hash).fold(difference, u64::wrapping_add);
            Ok::<_, Fault>(())
        })?;
        for object in &self.objects {
            let ([col, row], phase) = self.cache.locate(*object, time);
            let cells =
                self.cache.cells(object.shape_id, phase, CellPos { col: col as i64, row: row as i64 })?;
            difference = cells.map(hash).fold(difference, u64::wrapping_sub);
        }
        Ok(difference == 0)
    }
}

/// Computes [`Forecast::populations`].
fn populations_by_period(objects: &[Fragment], cache: &ShapeCache) -> Vec<Vec<u64>> {
    let mut counts = vec![0; cache.shape_count()];
    for object in objects {
        counts[object.shape_id] += 1;
    }
    let mut by_period = BTreeMap::new();
    for (shape_id, count) in counts.into_iter().enumerate().filter(|(_, count)| *count > 0) {
        let phases = &cache.orbit(shape_id).phases;
        let sums = by_period.entry(phases.len()).or_insert_with(|| vec![0; phases.len()]);
        for (sum, phase) in sums.iter_mut().zip(phases) {
            *sum += count * phase.population;
        }
    }
    by_period.into_values().collect()
}

pub fn generations_between(earlier: &Count, later: &Count) -> i128 {
    let generations = later.saturating_sub(earlier).to_u128();
    generations.expect("no forecast is attempted further from the first generation") as i128
}

fn hash(cell: Cell) -> u64 {
    xxh3_64(bytemuck::bytes_of(&[cell.col, cell.row, cell.state.into()]))
}
