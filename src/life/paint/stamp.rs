//! A pattern as a brush. One that travels is turned to fly the way that it is dragged.

use std::sync::Arc;

use glam::DVec2;

use super::Mark;
use crate::life::engine::{Engine, Fault, PasteMode};
use crate::life::world::{Cells, Orientation, Rule, Spot};

/// Dead cells between stamps, which is enough for the sparks of the common ships.
const GAP: f64 = 5.0;
/// Only ships within these limits are turned.
const LONGEST_PERIOD: u32 = 128;
const MOST_CELLS: u64 = 2000;

pub struct Stamp {
    pub cells: Arc<Cells>,
    /// Under which [`Self::ships`] were found.
    pub rule: Rule,
    /// Each way of turning it in which it travels, and its direction.
    ships: Vec<(Arc<Cells>, DVec2)>,
}

impl Stamp {
    /// `cells` start at (0, 0), and have no margin.
    pub fn new(cells: Arc<Cells>, rule: Rule) -> Self {
        let mut ships = Vec::new();
        if let (true, Ok(mut engine)) = (cells.population() <= MOST_CELLS, Engine::apart(rule, cells.size()))
        {
            for bits in 0..8 {
                let [flips_cols, flips_rows, transposed] = [1, 2, 4].map(|bit| bits & bit != 0);
                let turned = cells.oriented(Orientation { transposed, flips_cols, flips_rows });
                match direction(&turned, &mut engine) {
                    Ok(Some(direction)) => ships.push((Arc::new(turned), direction)),
                    _ if ships.is_empty() => break,
                    _ => {}
                }
            }
        }
        Self { cells, rule, ships }
    }

    /// Turned for a drag along `way`, in columns and rows.
    pub fn aimed(&self, way: DVec2) -> &Arc<Cells> {
        // Of equals the last wins, and the pattern as it came is the first.
        let best = self.ships.iter().rev().max_by(|one, other| one.1.dot(way).total_cmp(&other.1.dot(way)));
        best.map_or(&self.cells, |(cells, _)| cells)
    }

    /// As many as fit after one at `from`, on the way to `to`.
    pub fn row(&self, from: Spot, to: Spot) -> impl Iterator<Item = Mark> {
        let way = DVec2::new((to.col - from.col) as f64, (to.row - from.row) as f64);
        let cells = self.aimed(way);
        let room = (way.abs() / (cells.size().as_vector() + GAP)).max_element();
        (1..=room as i64).map(move |index| {
            let step = (way * index as f64 / room).round().as_i64vec2();
            Mark::Stamp { cells: Arc::clone(cells), middle: from.moved(step.x, step.y) }
        })
    }
}

/// The way that `cells` travel, if they are a ship.
fn direction(cells: &Cells, engine: &mut Engine) -> Result<Option<DVec2>, Fault> {
    engine.clear();
    engine.set_generation(0.into());
    engine.paste(cells, 0, 0, PasteMode::Or)?;
    for _ in 0..LONGEST_PERIOD {
        engine.advance(1)?;
        if engine.population() == cells.population()
            && let Some(bounds) = engine.bounds()?
            && engine.read(bounds)? == *cells
        {
            return Ok(DVec2::new(bounds.col as f64, bounds.row as f64).try_normalize());
        }
    }
    Ok(None)
}
