//! Finds the objects in one small pattern after another, on the plane. Unlike a census, it works on the caller's thread
//! and remembers the shapes that it has seen.

use std::sync::Arc;

use super::bit_grid::BitGrid;
use super::classify::{ClassifiedGroups, SHORT_PERIOD, SearchBudget};
use super::object::{Object, Place};
use super::object_rule::ObjectRule;
use super::obstacles::Obstacles;
use super::recognizer::Recognizer;
use super::shape::BitShape;
use super::shape_cycle::ShapeCycle;
use crate::life::world::{CellPos, Cells, Topology};

/// How many rows of cells may be stepped without result in search of a long period: about 10 ms of work.
const ROW_BUDGET: u64 = 400_000;
/// A pattern whose bounding box has more cells, or a longer side, is not examined. The grid would take 32 MiB, and
/// the positions of its groups would not fit their 16 bits.
const LARGEST_AREA: u128 = 1 << 28;
const LONGEST_SIDE: i64 = 60_000;

pub struct ObjectFinder<'a> {
    recognizer: Recognizer<'a>,
}

/// An object, or cells that belong to none.
pub struct Finding {
    pub object: Option<Arc<Object>>,
    pub place: Place,
    /// The cells of the object, at any position.
    shape: BitShape,
}

impl<'a> ObjectFinder<'a> {
    pub fn new(rule: &'a ObjectRule) -> Self {
        Self { recognizer: Recognizer::new(rule) }
    }

    /// Returns the objects that a group of live cells is made of, if a census would accept the group whatever lies around
    /// it. The leftmost cell of a row is bit 0.
    pub fn in_group(&mut self, rows: &[u32]) -> Option<Vec<(Arc<Object>, Place)>> {
        let shape = BitShape::new(CellPos::ORIGIN, rows.iter().map(|row| u128::from(*row)).collect());
        let parts = self.recognizer.parts(&shape, SHORT_PERIOD)?;
        Some(parts.iter().map(|part| (part.object.clone(), part.place(shape.corner))).collect())
    }

    /// Sorts all of `cells` into objects and the rest, as a census does.
    pub fn in_cells(&mut self, cells: &Cells) -> Vec<Finding> {
        let Some(rect) = cells.bounds() else { return Vec::new() };
        let rest = |rect, cell| Finding {
            object: None,
            place: Place { rect, cell, shift: [0; 2] },
            shape: BitShape::EMPTY,
        };
        if rect.size.area() > LARGEST_AREA || rect.size.width.max(rect.size.height) > LONGEST_SIDE {
            return vec![rest(rect, rect.top_left())];
        }
        let is_inverted = false;
        let grid = BitGrid::of(cells, Topology::PLANE, rect.grown(2), is_inverted);
        let obstacles = Obstacles::new(Topology::PLANE, self.recognizer.rule, None);
        let budget = SearchBudget { rows: ROW_BUDGET, should_continue: &|| true };
        let classified = ClassifiedGroups::of(grid, rect, obstacles, &mut self.recognizer, budget);
        let objects = classified.objects().map(|(part, origin)| Finding {
            object: Some(part.object.clone()),
            place: part.place(origin),
            shape: part.shape.clone(),
        });
        let groups = &classified.groups;
        objects
            .chain(classified.leftovers().map(|(group, _)| rest(groups.rect(group), groups.first(group))))
            .collect()
    }

    /// Returns the cells of an object in each generation of its period, from the one in which it was found.
    pub fn phases(&self, finding: &Finding) -> Option<Vec<Vec<CellPos>>> {
        let shape = BitShape { corner: finding.place.rect.top_left(), ..finding.shape.clone() };
        let cycle = ShapeCycle::of(&shape, self.recognizer.rule, finding.object.as_ref()?.period)?;
        Some(cycle.phases.iter().map(|phase| phase.positions().collect()).collect())
    }
}
