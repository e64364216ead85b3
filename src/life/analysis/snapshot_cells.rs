//! A copy of a world's cells, which can be analysed while the world keeps running.

use super::bit_grid::BitGrid;
use super::step::ObjectRule;
use crate::life::world::{Cells, Count, Rect, World};

pub struct SnapshotCells {
    pub world: World,
    pub generation: Count,
    /// The population of the whole world. Under some B0 rules empty space really turns on and off, and it is taken to
    /// be on when more than half of the cells are alive.
    pub population: Count,
    /// The parts of the world to examine, which do not overlap.
    pub areas: Vec<Rect>,
    /// The cells in the world's coordinates. They include at least those within [`Self::MARGIN`] of the
    /// areas, also across joined edges.
    pub cells: Cells,
    /// How many threads a census may use.
    pub threads: usize,
}

impl SnapshotCells {
    /// The cells needed around an area: enough for the largest object that has a cell in it, and for whatever
    /// touches that object.
    pub const MARGIN: i64 = 128;

    pub(super) fn rule(&self) -> ObjectRule {
        ObjectRule::new(&self.world, &self.generation, &self.population)
    }

    /// Returns the cells that differ from empty space, in `rect` and its margin.
    pub(super) fn grid_around(&self, rect: Rect) -> BitGrid {
        let is_inverted = self.world.rule.fills_empty_space() && self.rule().is_space_alive(0);
        BitGrid::of(&self.cells, self.world.topology, rect.grown(Self::MARGIN), is_inverted)
    }
}
