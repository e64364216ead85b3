//! Cells as a quadtree in which equal squares are stored once, so that a regular pattern of any size is small.
//!
//! A node of *level* n has a side of 2^n cells. The leaves, of level 5, hold cells; a branch holds the ids of
//! its four quarters. HashLife steps such a tree, and files and saves keep it. Everything here costs by the
//! distinct nodes, except *flattening*, which lists each occupied block and has a limit.

mod collect;
mod edit;
mod fault;
mod flatten;
mod leaf;
mod memo;
mod nodes;
mod summary;
mod table;
#[cfg(test)]
mod tests;

use std::sync::Mutex;

pub use collect::ids_of_marked;
pub use edit::Combine;
pub use fault::TreeFault;
pub use leaf::{LEAF_LEVEL, LEAF_SIDE, Leaf};
pub use memo::Memo;
pub use nodes::{InnerNode, Node, Nodes, UNKNOWN};
pub use summary::{Summaries, Summary};
pub use table::{EMPTY, Id};

use super::{Count, MAX_COORDINATE, Rect, Spot};
use crate::shared::memory::Shortage;

/// The quarters of a root are then whole blocks.
const LEAST_ROOT_LEVEL: u32 = 7;

/// A column and a row. Nodes reach further than an `i64` does, though live cells never do.
pub type Corner = [i128; 2];

pub struct Tree {
    pub nodes: Nodes,
    /// No larger than it takes to hold every live cell.
    root: Node,
    /// The top left cell of the root's last quarter.
    centre: Spot,
    summaries: Mutex<Summaries>,
}

impl Default for Tree {
    fn default() -> Self {
        let root = Node { level: LEAST_ROOT_LEVEL, id: EMPTY };
        Self { nodes: Nodes::default(), root, centre: Spot::ORIGIN, summaries: Mutex::default() }
    }
}

impl Tree {
    /// `root` is a branch among `nodes`, and `centre` is within the limit of coordinates.
    pub fn new(nodes: Nodes, root: Node, centre: Spot) -> Result<Self, TreeFault> {
        let mut tree = Self { nodes, ..Self::default() };
        tree.set_root_around(root, centre)?;
        Ok(tree)
    }

    #[cfg(test)]
    pub fn of_cells(cells: &super::Cells) -> Result<Self, TreeFault> {
        let mut tree = Self::default();
        tree.paste_cells(cells, 0, 0, Combine::Or)?;
        Ok(tree)
    }

    /// Takes only the nodes of the pattern, without HashLife's results.
    pub fn copied(&self) -> Result<Self, Shortage> {
        let mut nodes = Nodes::default();
        let root = nodes.copy(&self.nodes, self.root, Default::default())?;
        Ok(Self { nodes, root, centre: self.centre, summaries: Mutex::default() })
    }

    pub fn root(&self) -> Node {
        self.root
    }

    pub fn centre(&self) -> Spot {
        self.centre
    }

    /// Takes a branch with the same centre as the whole pattern, or changes nothing.
    pub fn set_root(&mut self, mut root: Node) -> Result<(), TreeFault> {
        while root.level < LEAST_ROOT_LEVEL {
            root = self.nodes.surrounded(root);
        }
        while root.level > LEAST_ROOT_LEVEL && self.nodes.lives_only_in_middle(root) {
            root = self.nodes.middle(root);
        }
        let limit = i128::from(MAX_COORDINATE);
        let is_inside =
            |start: Corner, end: Corner| (0..2).all(|axis| -limit <= start[axis] && end[axis] <= limit);
        // From any centre, this level reaches every coordinate.
        if root.level > MAX_COORDINATE.ilog2() + 2 {
            return Err(TreeFault::PastLimit);
        }
        let corner = self.corner(root.level);
        if root.id != EMPTY && !is_inside(corner, corner.map(|start| start + root.side())) {
            let [start, end] = self.summary(root).bounds_from(corner);
            if !is_inside(start, end) {
                return Err(TreeFault::PastLimit);
            }
        }
        self.root = root;
        Ok(())
    }

    pub fn set_root_around(&mut self, root: Node, centre: Spot) -> Result<(), TreeFault> {
        let before = std::mem::replace(&mut self.centre, centre);
        self.set_root(root).inspect_err(|_| self.centre = before)
    }

    /// Kills every cell. The nodes stay.
    pub fn clear(&mut self) {
        self.root = Node { level: LEAST_ROOT_LEVEL, id: EMPTY };
    }

    /// The top left of a root of this level.
    pub fn corner(&self, level: u32) -> Corner {
        [self.centre.col, self.centre.row].map(|middle| i128::from(middle) - (1 << (level - 1)))
    }

    pub fn is_empty(&self) -> bool {
        self.root.id == EMPTY
    }

    pub fn population(&self) -> Count {
        Count::from_u128(self.summary(self.root).population)
    }

    /// The smallest rectangle that holds every live cell.
    pub fn bounds(&self) -> Option<Rect> {
        (!self.is_empty()).then(|| self.summary(self.root).rect(self.corner(self.root.level)))
    }

    /// Roughly the bytes held.
    pub fn memory(&self) -> u64 {
        self.nodes.memory() + self.with_summaries(|summaries| summaries.memory())
    }

    fn summary(&self, node: Node) -> Summary {
        self.with_summaries(|summaries| summaries.of(&self.nodes, node))
    }

    /// They are kept from one call to the next. `work` must not call the tree's own methods.
    pub fn with_summaries<T>(&self, work: impl FnOnce(&mut Summaries) -> T) -> T {
        work(&mut self.summaries.lock().unwrap_or_else(std::sync::PoisonError::into_inner))
    }
}

/// By the live cells, however the squares lie.
impl PartialEq for Tree {
    fn eq(&self, other: &Self) -> bool {
        let Ok(mut difference) = self.copied() else { return false };
        difference.paste(other, 0, 0, Combine::Xor).is_ok() && difference.is_empty()
    }
}

impl std::fmt::Debug for Tree {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "Tree of {} cells in {:?}", self.population(), self.bounds())
    }
}
