//! A copy of a world's cells, which can be analysed while the world keeps running.

use super::bit_grid::BitGrid;
use super::classify::{ClassifiedGroups, SearchBudget};
use super::object_rule::ObjectRule;
use super::obstacles::Obstacles;
use super::recognizer::Recognizer;
use crate::life::world::{Cells, Count, Rect, Rule, Topology, World};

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
    /// The cells that act on their neighbours but belong to no object: the walls of History and Super, and
    /// Investigator's states from 2 up. Under those rules, all of `cells` are in state 1.
    pub fixed: Cells,
    /// How many threads a census may use.
    pub threads: usize,
}

impl SnapshotCells {
    /// The cells needed around an area: enough for the largest object that has a cell in it, and for whatever
    /// touches that object.
    pub const MARGIN: i64 = 128;

    /// Returns a snapshot of a plane that has only `cells`, which have no marks. The rule must leave empty space alone.
    pub fn on_plane(rule: &Rule, cells: Cells) -> Self {
        Self {
            world: World { topology: Topology::PLANE, rule: rule.clone() },
            generation: Count::ZERO,
            population: cells.population().into(),
            areas: vec![Topology::PLANE.extent()],
            cells,
            fixed: Cells::over(Topology::PLANE.extent()),
            threads: 1,
        }
    }

    pub(super) fn rule(&self) -> ObjectRule {
        ObjectRule::new(&self.world, &self.generation, &self.population)
    }

    /// Returns the cells that differ from empty space, in `rect` and its margin.
    pub(super) fn grid_around(&self, rect: Rect) -> BitGrid {
        let is_inverted = self.world.rule.fills_empty_space() && self.rule().is_space_alive(0);
        BitGrid::of(&self.cells, self.world.topology, rect.grown(Self::MARGIN), is_inverted)
    }

    /// Classifies the groups of `grid`, which is the [grid around](Self::grid_around) `rect`.
    pub(super) fn classify(
        &self,
        grid: BitGrid,
        rect: Rect,
        recognizer: &mut Recognizer,
        budget: SearchBudget,
    ) -> ClassifiedGroups {
        let topology = self.world.topology;
        let fixed = (!self.fixed.is_empty()).then(|| BitGrid::of(&self.fixed, topology, grid.rect, false));
        let fixed = fixed.as_ref().filter(|fixed| fixed.has_cells_in(fixed.rect));
        ClassifiedGroups::of(grid, rect, Obstacles::new(topology, recognizer.rule, fixed), recognizer, budget)
    }
}
