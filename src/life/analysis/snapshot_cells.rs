//! A copy of the cells to examine, so that the world can go on meanwhile.

use super::grid::Grid;
use super::step::ObjectRule;
use crate::life::world::{Cells, Count, Rect, World};

pub struct SnapshotCells {
    pub world: World,
    pub generation: Count,
    /// Of the whole world. Where B0 runs literally, it tells whether empty space is alive just now.
    pub population: Count,
    /// The parts of the world to examine, which do not overlap.
    pub areas: Vec<Rect>,
    /// In the world's coordinates: at least those within [`Self::MARGIN`] of the areas, across seams too.
    pub cells: Cells,
    /// How many a census may use.
    pub threads: usize,
}

impl SnapshotCells {
    /// Room for the largest object that has a cell in an area, and for what that touches.
    pub const MARGIN: i64 = 128;

    pub(super) fn rule(&self) -> ObjectRule {
        ObjectRule::new(self.world, &self.generation, &self.population)
    }

    /// The cells that differ from empty space, in `rect` and its margin.
    pub(super) fn grid_around(&self, rect: Rect) -> Grid {
        let is_inverted = self.world.rule.fills_empty_space() && self.rule().is_space_alive(0);
        Grid::of(&self.cells, self.world.topology, rect.grown(Self::MARGIN), is_inverted)
    }
}
