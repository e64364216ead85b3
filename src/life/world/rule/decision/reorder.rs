//! Rebuilding a [`DecisionTree`] so that it looks at its cells in another order, and finding its symmetries that way.
//!
//! Equal subtrees of a [`Diagram`] are one node. So a rule has a symmetry exactly if looking at the cells in their
//! rotated or reflected order gives the same root.

use rustc_hash::FxHashMap;

use super::diagram::{Choice, Diagram, TooLarge, UNCHANGED, UNMATCHED};
use super::tree::{DecisionTree, MIDDLE};
use crate::life::world::rule::symmetry::Symmetry;

/// The work for testing one symmetry, which takes some tens of milliseconds.
const WORK_FOR_A_SYMMETRY: u64 = 1 << 22;

impl DecisionTree {
    /// Lists the cells that the tree looks at, without the middle one.
    pub fn neighbours(&self) -> Vec<usize> {
        self.cells().iter().copied().filter(|cell| *cell != MIDDLE).collect()
    }

    /// Adds the rule to `diagram`, and returns a tree for each state of the middle cell. Those look at the
    /// [neighbours](Self::neighbours) in the given `order`, and have only states as outcomes.
    pub fn by_middle_state(&self, diagram: &mut Diagram, order: &[usize]) -> Result<Vec<Choice>, TooLarge> {
        let mut reorderer = Reorderer {
            width: self.states().into(),
            with_state: FxHashMap::default(),
            reordered: FxHashMap::default(),
        };
        let neighbours = self.neighbours();
        let for_middle = |middle: Choice| {
            let mut copies = FxHashMap::default();
            let mut tree = UNMATCHED;
            for root in self.roots() {
                let copy = self.copy_into(diagram, *root, 0, middle, &mut copies)?;
                tree = diagram.first_match(tree, copy)?;
            }
            let tree = diagram.first_match(tree, middle)?;
            reorderer.reordered(diagram, tree, &neighbours, order)
        };
        (0..self.states().into()).map(for_middle).collect()
    }

    /// Copies the node that `entry` leads to, which is `depth` levels down, for a middle cell in the state `middle`.
    fn copy_into(
        &self,
        diagram: &mut Diagram,
        entry: u32,
        depth: usize,
        middle: Choice,
        copies: &mut FxHashMap<u32, Choice>,
    ) -> Result<Choice, TooLarge> {
        let Some(cell) = self.cells().get(depth) else {
            return Ok(if entry == UNCHANGED { middle } else { entry });
        };
        let children = &self.entries()[entry as usize..];
        if *cell == MIDDLE {
            return self.copy_into(diagram, children[middle as usize], depth + 1, middle, copies);
        }
        if let Some(copy) = copies.get(&entry) {
            return Ok(*copy);
        }
        let copy = diagram.node_from(self.states().into(), |diagram, state| {
            self.copy_into(diagram, children[state], depth + 1, middle, copies)
        })?;
        copies.insert(entry, copy);
        Ok(copy)
    }

    /// Tells whether the rule is the same if its [neighbours](Self::neighbours) are exchanged for those in `order`. The
    /// answer is no if that takes too long to find out.
    pub fn is_unchanged_in_order(&self, order: &[usize]) -> bool {
        let mut diagram = Diagram::new(WORK_FOR_A_SYMMETRY);
        let Ok(original) = self.by_middle_state(&mut diagram, &self.neighbours()) else { return false };
        self.by_middle_state(&mut diagram, order).is_ok_and(|reordered| reordered == original)
    }

    /// Returns where `symmetry` takes each of the [neighbours](Self::neighbours), or `None` if one becomes a cell that the
    /// tree does not look at.
    pub fn order_under(&self, symmetry: Symmetry) -> Option<Vec<usize>> {
        let moved = |cell: usize| {
            let [col, row] = symmetry.step([cell as i64 % 3 - 1, cell as i64 / 3 - 1]);
            let is_in_square = col.abs().max(row.abs()) <= 1;
            is_in_square
                .then(|| (3 * (row + 1) + col + 1) as usize)
                .filter(|cell| self.cells().contains(cell))
        };
        self.neighbours().into_iter().map(moved).collect()
    }
}

struct Reorderer {
    /// The number of states.
    width: usize,
    /// The results of the methods of the same names.
    with_state: FxHashMap<(Choice, usize, usize), Choice>,
    reordered: FxHashMap<(Choice, usize), Choice>,
}

impl Reorderer {
    /// Returns `tree` without the cell that it looks at `depth` levels down, whose state is known to be `state`.
    fn with_state(
        &mut self,
        diagram: &mut Diagram,
        tree: Choice,
        depth: usize,
        state: usize,
    ) -> Result<Choice, TooLarge> {
        if depth == 0 || Diagram::is_outcome(tree) {
            return Ok(diagram.child(tree, state));
        }
        if let Some(known) = self.with_state.get(&(tree, depth, state)) {
            return Ok(*known);
        }
        let result = diagram.node_from(self.width, |diagram, value| {
            self.with_state(diagram, diagram.child(tree, value), depth - 1, state)
        })?;
        self.with_state.insert((tree, depth, state), result);
        Ok(result)
    }

    /// Takes a tree that looks at `cells`, and returns one that looks at the same ones in the `wanted` order.
    fn reordered(
        &mut self,
        diagram: &mut Diagram,
        tree: Choice,
        cells: &[usize],
        wanted: &[usize],
    ) -> Result<Choice, TooLarge> {
        if cells == wanted || Diagram::is_outcome(tree) {
            return Ok(tree);
        }
        if let Some(known) = self.reordered.get(&(tree, wanted.len())) {
            return Ok(*known);
        }
        let depth = cells.iter().take_while(|cell| **cell != wanted[0]).count();
        let others = [&cells[..depth], &cells[depth + 1..]].concat();
        let result = diagram.node_from(self.width, |diagram, state| {
            let rest = self.with_state(diagram, tree, depth, state)?;
            self.reordered(diagram, rest, &others, &wanted[1..])
        })?;
        self.reordered.insert((tree, wanted.len()), result);
        Ok(result)
    }
}
