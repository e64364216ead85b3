//! Noticing that a pattern has come back, so that any number of its periods can be skipped.
//!
//! On a torus it may also have come back in another place, as a spaceship does. That is noticed far sooner than its
//! return to the same place, which takes up to as many periods as the world has cells.

use crate::life::world::tree::{Node, Tree};
use crate::life::world::{CellPos, Count, CycleFinder, Rect, Size};
use crate::shared::memory::Shortage;

struct SavedPattern {
    root: Node,
    /// The population and the bounds, which only a torus needs.
    outline: Option<(Count, Rect)>,
}

#[derive(Default)]
pub struct Recurrence {
    cycle: CycleFinder<SavedPattern, Count>,
    /// A number of generations after which the pattern comes back, and how far it has then moved.
    found: Option<(Count, CellPos)>,
}

impl Recurrence {
    /// Returns a number of generations after which every cell is as it is now, if one is known.
    pub fn period(&self) -> Option<&Count> {
        self.found.as_ref().filter(|(_, moved)| *moved == CellPos::ORIGIN).map(|(period, _)| period)
    }

    /// Call this when the nodes get new ids.
    pub fn forget_nodes(&mut self) {
        self.cycle.forget();
    }

    /// Looks at the tree after a leap of `generations`. `torus` is the size of the world, or `None` for the plane.
    /// If the rule `alternates`, equal cells have the same future only in generations of the same parity.
    pub fn observe(&mut self, tree: &mut Tree, torus: Option<Size>, generations: &Count, alternates: bool) {
        if self.found.is_some() {
            return;
        }
        let root = tree.root();
        let outline = torus.and_then(|_| Some((tree.population(), tree.bounds()?)));
        self.cycle.advance(generations);
        if let Some((saved, elapsed)) = self.cycle.saved()
            && !(alternates && elapsed.is_odd())
        {
            if saved.root == root {
                self.found = Some((elapsed.clone(), CellPos::ORIGIN));
            } else if let (Some(size), Some((old_population, old)), Some((population, new))) =
                (torus, &saved.outline, &outline)
                && (old_population, old.size) == (population, new.size)
                && old != new
            {
                let moved = CellPos { col: new.col - old.col, row: new.row - old.row };
                if tree.rolled(saved.root, size, moved) == Ok(root) {
                    self.found = Some((elapsed.clone(), moved));
                }
            }
        }
        self.cycle.save_if_due(|| SavedPattern { root, outline });
    }

    /// If the pattern is known to travel round the torus, returns the root after as many of its periods as fit in
    /// `generations`, and the generations that they take.
    pub fn travel(
        &self,
        tree: &mut Tree,
        size: Size,
        generations: &Count,
    ) -> Result<Option<(Node, Count)>, Shortage> {
        let Some((period, moved)) = self.found.as_ref().filter(|(period, _)| period <= generations) else {
            return Ok(None);
        };
        let periods = generations.divided_by(period);
        // Both factors are less than a side, so their product fits.
        let along = |cells: i64, side: i64| (&periods % side as u64) as i64 * cells;
        let by = CellPos { col: along(moved.col, size.width), row: along(moved.row, size.height) };
        Ok(Some((tree.rolled(tree.root(), size, by)?, generations.rounded_down_to(period))))
    }
}
