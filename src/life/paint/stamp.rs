//! A pattern used as a brush. A ship is turned so that it flies in the direction of the drag.

use std::sync::Arc;

use glam::DVec2;

use super::stroke::Mark;
use crate::life::engine::{Engine, Fault, PasteMode, Recurrence};
use crate::life::world::{CellPos, Cells, Orientation, Rule};

/// The dead cells between two stamps, which are enough for the sparks of the common ships.
const GAP: f64 = 5.0;
/// A ship with a longer period is not recognised, and so not turned.
const LONGEST_PERIOD: u64 = 128;
/// A pattern with more live cells is not tested for being a ship.
const MAX_CELLS: u64 = 2000;

pub struct Stamp {
    pub cells: Arc<Cells>,
    /// Each orientation in which the pattern is a ship, with the unit vector of its direction.
    ships: Vec<(Arc<Cells>, DVec2)>,
}

impl Stamp {
    /// `cells` must start at (0, 0) and have no margin.
    pub fn new(cells: Arc<Cells>, rule: &Rule) -> Self {
        // A ship that leaves an envelope never looks the same again, so its live cells are run without one.
        let trial_rule = if rule.family().keeps_history() { rule.two_state_base() } else { rule.clone() };
        let to_trial = trial_rule.conversion_from(rule);
        let mut ships = Vec::new();
        if cells.population_under(rule) <= MAX_CELLS
            && let Ok(mut engine) = Engine::scratch_for_pattern(&trial_rule, cells.size())
        {
            // The three bits select each of the eight orientations, starting with the original.
            for bits in 0..8 {
                let flips_cols = bits & 1 != 0;
                let flips_rows = bits & 2 != 0;
                let transposed = bits & 4 != 0;
                let turned = cells.oriented(Orientation { transposed, flips_cols, flips_rows });
                match travel_direction(&turned.mapped(&to_trial), &mut engine) {
                    Ok(Some(direction)) => ships.push((Arc::new(turned), direction)),
                    // If the original is not a ship, the other orientations are not tried.
                    _ if ships.is_empty() => break,
                    _ => {}
                }
            }
        }
        Self { cells, ships }
    }

    /// Returns the orientation that best suits a drag along `offset`, in columns and rows.
    pub fn aimed(&self, offset: DVec2) -> &Arc<Cells> {
        // `max_by` returns the last of equals, so the list is reversed to prefer the original orientation.
        let best = self
            .ships
            .iter()
            .rev()
            .max_by(|(_, one), (_, other)| one.dot(offset).total_cmp(&other.dot(offset)));
        best.map_or(&self.cells, |(cells, _)| cells)
    }

    /// Returns as many stamps as fit on the line from `from` to `to`, not counting the one at `from`.
    pub fn row(&self, from: CellPos, to: CellPos) -> impl Iterator<Item = Mark> {
        let offset = DVec2::new((to.col - from.col) as f64, (to.row - from.row) as f64);
        let cells = self.aimed(offset);
        let stamps_that_fit = (offset.abs() / (cells.size().as_vector() + GAP)).max_element();
        (1..=stamps_that_fit as i64).map(move |index| {
            let step = (offset * index as f64 / stamps_that_fit).round().as_i64vec2();
            Mark::Stamp { cells: Arc::clone(cells), middle: from.moved(step.x, step.y) }
        })
    }
}

/// Returns the direction in which `cells` travel, if they are a ship under the rule of `engine`.
fn travel_direction(cells: &Cells, engine: &mut Engine) -> Result<Option<DVec2>, Fault> {
    let Some(bounds) = cells.bounds() else { return Ok(None) };
    let cells = &cells.cropped(bounds);
    engine.clear();
    engine.set_generation(0.into());
    engine.paste(cells, 0, 0, PasteMode::Or)?;
    let Some(Recurrence { shift: [cols, rows], .. }) = engine.run_until_shape_recurs(LONGEST_PERIOD)? else {
        return Ok(None);
    };
    // An oscillator does not move, which gives `None`.
    Ok(DVec2::new(cols as f64, rows as f64).try_normalize())
}
