//! Engines for small side jobs, such as previewing a paste. They use one core of the CPU.

use super::backend::Backend;
use super::fault::Fault;
use super::state::Engine;
use super::stepper::Algorithm;
use crate::life::world::{Count, MAX_COORDINATE, Rule, Size, Topology, World};

/// The search for a period ends at this many cells, since under Larger than Life a pattern may soon have billions.
const MOST_CELLS_IN_SEARCH: u64 = 32_000;
/// It also ends once the cells of all its generations add up to this many, which takes a few milliseconds.
const MOST_CELLS_STEPPED: u64 = 1 << 20;

/// How a pattern comes back to its first shape.
#[derive(Clone, Copy)]
pub struct Recurrence {
    pub period: u64,
    /// The columns and rows that it moves in one period.
    pub shift: [i64; 2],
}

impl Recurrence {
    /// Returns the columns and rows moved in the whole periods of so many `generations`, up to the limit of
    /// coordinates.
    pub fn shift_in_whole_periods(self, generations: &Count) -> [i64; 2] {
        let periods =
            i64::try_from(generations.divided_by(&self.period.into()).saturating_u64()).unwrap_or(i64::MAX);
        self.shift.map(|cells| cells.saturating_mul(periods).clamp(-MAX_COORDINATE, MAX_COORDINATE))
    }
}

impl Engine {
    /// Makes an empty world for running a pattern of `size` at (0, 0) by itself. That world is the plane, unless the
    /// rule would fill the plane.
    pub fn scratch_for_pattern(rule: &Rule, size: Size) -> Result<Self, Fault> {
        let topology =
            if rule.fills_empty_space() { Topology::with_dead_edges(size) } else { Topology::PLANE };
        Self::new(&World { topology, rule: rule.clone() }, &Backend::one_core().map_err(Fault::Refused)?)
    }

    /// Runs a small pattern until it has its present shape again, for at most `longest_period` generations.
    pub fn run_until_shape_recurs(&mut self, longest_period: u64) -> Result<Option<Recurrence>, Fault> {
        let mut cells_stepped = 0;
        self.run_until_shape_recurs_while(longest_period, |count| {
            cells_stepped += count.min(MOST_CELLS_STEPPED);
            count <= MOST_CELLS_IN_SEARCH && cells_stepped <= MOST_CELLS_STEPPED
        })
    }

    /// Does the same for a pattern of any size. Before each step, `should_continue` gets the number of its cells.
    pub fn run_until_shape_recurs_while(
        &mut self,
        longest_period: u64,
        mut should_continue: impl FnMut(u64) -> bool,
    ) -> Result<Option<Recurrence>, Fault> {
        let Some(start) = self.bounds()? else { return Ok(None) };
        let shape = self.read(start)?;
        let first_count = self.occupied();
        for period in 1..=longest_period {
            if !should_continue(self.occupied().saturating_u64()) {
                break;
            }
            self.advance(1)?;
            // If two rules alternate, the same shape has another future after an odd number of generations.
            let has_same_rule = period % 2 == 0 || !self.world.rule.alternates();
            if has_same_rule
                && self.occupied() == first_count
                && let Some(bounds) = self.bounds()?
                && self.read(bounds)? == shape
            {
                let shift = [bounds.col - start.col, bounds.row - start.row];
                if self.world.rule.is_unchanged_by_move(shift[0], shift[1]) {
                    return Ok(Some(Recurrence { period, shift }));
                }
            }
        }
        Ok(None)
    }

    /// Makes an empty world that always uses tiles, which suits a few cells that are read after each step.
    pub fn scratch(world: &World) -> Result<Self, Fault> {
        let backend = Backend::one_core().map_err(Fault::Refused)?;
        Self::new(world, &Backend { algorithm: Some(Algorithm::Tiles), ..backend })
    }
}
