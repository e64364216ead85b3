//! Proving that an endless world has settled, although ships fly off and its cells never repeat.
//!
//! A [`Forecast`] is a list of objects that each repeat alone, and that never disturb one another from the present
//! on. It therefore gives the cells of every later generation. Taken backwards, it gives those of the earlier ones
//! since the world settled, which is how that generation is found.
//!
//! | Module | Does |
//! |---|---|
//! | `shape`, `axis` | Splits the cells into groups, whose shapes are the same wherever they lie |
//! | `scratch`, `orbit`, `catalogue` | Runs each distinct shape alone, and remembers its period and shift |
//! | `traffic`, `velocity`, `rect_tree` | Finds out when objects come near each other, and whether they interact then |
//! | `assembly` | Joins pieces until every one is an object that is left alone |
//! | `attempt` | Does all that on a thread, which can be cancelled |

mod assembly;
mod attempt;
mod axis;
mod catalogue;
mod orbit;
mod rect_tree;
mod scratch;
mod shape;
mod traffic;
mod velocity;

use std::collections::BTreeMap;

pub use attempt::{Attempt, Outcome};
use catalogue::{Catalogue, Piece};
use shape::Cell;
use xxhash_rust::xxh3::xxh3_64;

use crate::life::document::period::shortest_period;
use crate::life::engine::{Engine, Fault};
use crate::life::world::{Count, Spot};

pub struct Forecast {
    /// The generation from which it was made.
    pub generation: Count,
    /// The world cannot have settled before this generation. From here on, a world that matches the forecast
    /// once keeps matching it.
    pub earliest: Count,
    /// The least common multiple of the objects' periods.
    pub object_period: u64,
    objects: Vec<Piece>,
    catalogue: Catalogue,
    /// For each period that occurs, the population of the objects with that period in each phase.
    populations: Vec<Vec<u64>>,
}

impl Forecast {
    /// The shortest period of the population.
    pub fn population_period(&self) -> u64 {
        // The population is a sum of periodic sequences. If it agrees with a shifted copy of itself for as many
        // generations as their periods add up to, it does for ever.
        let enough = self.populations.iter().map(Vec::len).sum::<usize>() as i128;
        shortest_period(self.object_period, |period| {
            (0..enough).all(|time| self.population(time) == self.population(time + i128::from(period)))
        })
    }

    fn population(&self, time: i128) -> u64 {
        self.populations.iter().map(|phases| phases[time.rem_euclid(phases.len() as i128) as usize]).sum()
    }

    /// Whether a world has the cells that are forecast for its generation, which lies between [`Self::earliest`]
    /// and [`Self::generation`].
    pub fn matches(&mut self, engine: &mut Engine) -> Result<bool, Fault> {
        let time = -generations_between(engine.generation(), &self.generation);
        if engine.population() != self.population(time) {
            return Ok(false);
        }
        let mut difference = 0u64;
        engine.strips(|strip| {
            difference = shape::list(strip).map(hash).fold(difference, u64::wrapping_add);
            Ok::<_, Fault>(())
        })?;
        for object in &self.objects {
            let ([col, row], phase) = self.catalogue.locate(*object, time);
            let cells =
                self.catalogue.cells(object.kind, phase, Spot { col: col as i64, row: row as i64 })?;
            difference = cells.map(hash).fold(difference, u64::wrapping_sub);
        }
        Ok(difference == 0)
    }
}

/// [`Forecast::populations`].
fn populations_by_period(objects: &[Piece], catalogue: &Catalogue) -> Vec<Vec<u64>> {
    let mut counts = vec![0; catalogue.kind_count()];
    objects.iter().for_each(|object| counts[object.kind] += 1);
    let mut by_period = BTreeMap::new();
    for (kind, count) in counts.into_iter().enumerate().filter(|(_, count)| *count > 0) {
        let phases = &catalogue.orbit(kind).phases;
        let sums = by_period.entry(phases.len()).or_insert_with(|| vec![0; phases.len()]);
        sums.iter_mut().zip(phases).for_each(|(sum, phase)| *sum += count * phase.population);
    }
    by_period.into_values().collect()
}

fn generations_between(earlier: &Count, later: &Count) -> i128 {
    let generations = later.saturating_sub(earlier).to_u128();
    generations.expect("no forecast is attempted further from the first generation") as i128
}

fn hash(cell: Cell) -> u64 {
    xxh3_64(bytemuck::bytes_of(&[cell.col, cell.row, cell.state.into()]))
}
