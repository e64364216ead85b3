//! A [`Tree`]: a store of nodes, and the root among them that holds the pattern at its position in the plane. A node of
//! *level* n has a side of 2^n cells.

use std::sync::Mutex;

use super::{BLOCK_LEVEL, Corner, EMPTY, Node, NodeSummary, Nodes, Summaries, TreeFault};
use crate::life::world::{CellPos, Count, MAX_COORDINATE, Rect, planes_for};
use crate::shared::memory::Shortage;

/// From this level up, the quarters of a root consist of whole blocks.
const LEAST_ROOT_LEVEL: u32 = 7;

pub struct Tree {
    pub nodes: Nodes,
    /// The node that holds every live cell. It is the smallest around `centre` that does, but of at least
    /// [`LEAST_ROOT_LEVEL`].
    pub(super) root: Node,
    /// The top left cell of the root's bottom right quarter.
    pub(super) centre: CellPos,
    /// The cache of each node's population and bounds.
    pub(super) summaries: Mutex<Summaries>,
}

impl Default for Tree {
    fn default() -> Self {
        let root = Node { level: LEAST_ROOT_LEVEL, id: EMPTY };
        Self { nodes: Nodes::default(), root, centre: CellPos::ORIGIN, summaries: Mutex::default() }
    }
}

impl Tree {
    /// `root` must be a branch in `nodes`, and `centre` must be within the limit of coordinates.
    pub fn new(nodes: Nodes, root: Node, centre: CellPos) -> Result<Self, TreeFault> {
        let mut tree = Self { nodes, ..Self::default() };
        tree.set_root_around(root, centre)?;
        Ok(tree)
    }

    /// Copies only the nodes of the pattern, without HashLife's results.
    pub fn copied(&self) -> Result<Self, Shortage> {
        let mut nodes = Nodes::default();
        let root = nodes.copy(&self.nodes, self.root, Default::default())?;
        Ok(Self { nodes, root, centre: self.centre, summaries: Mutex::default() })
    }

    pub fn root(&self) -> Node {
        self.root
    }

    pub fn centre(&self) -> CellPos {
        self.centre
    }

    /// Makes `root`, a branch around the same centre, the whole pattern. On failure the pattern is unchanged.
    pub fn set_root(&mut self, root: Node) -> Result<(), TreeFault> {
        let root = self.trimmed(root);
        let limit = i128::from(MAX_COORDINATE);
        let is_inside =
            |start: Corner, end: Corner| (0..2).all(|axis| -limit <= start[axis] && end[axis] <= limit);
        // A root of this level reaches every coordinate from any centre, so a larger one has cells past the limit.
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

    /// Returns the node that the cells of the branch `root` have as a root, so that equal cells give equal nodes.
    pub(super) fn trimmed(&mut self, mut root: Node) -> Node {
        while root.level < LEAST_ROOT_LEVEL {
            root = self.nodes.surrounded(root);
        }
        while root.level > LEAST_ROOT_LEVEL && self.nodes.lives_only_in_middle(root) {
            root = self.nodes.middle(root);
        }
        root
    }

    /// Like [`Self::set_root`], for a root around a new `centre`.
    pub fn set_root_around(&mut self, root: Node, centre: CellPos) -> Result<(), TreeFault> {
        let before = std::mem::replace(&mut self.centre, centre);
        self.set_root(root).inspect_err(|_| self.centre = before)
    }

    /// Kills every cell, without freeing any nodes.
    pub fn clear(&mut self) {
        self.root = Node { level: LEAST_ROOT_LEVEL, id: EMPTY };
    }

    /// Returns the top left that a root of `level` has.
    pub fn corner(&self, level: u32) -> Corner {
        [self.centre.col, self.centre.row].map(|middle| i128::from(middle) - (1 << (level - 1)))
    }

    pub fn is_empty(&self) -> bool {
        self.root.id == EMPTY
    }

    /// Returns the number of cells that are not in state 0.
    pub fn population(&self) -> Count {
        Count::from_u128(self.summary(self.root).population)
    }

    /// Returns the number of cells in the even states from 2 up.
    pub fn in_even_states(&self) -> Count {
        self.with_summaries(|summaries| {
            Count::from_u128(summaries.states.of(&self.nodes, self.root).in_even_states)
        })
    }

    pub fn highest_state(&self) -> u8 {
        self.with_summaries(|summaries| summaries.states.of(&self.nodes, self.root).highest_state)
    }

    /// Returns the number of bit planes that the cells need.
    pub fn plane_count(&self) -> usize {
        planes_for(self.highest_state())
    }

    /// Returns the smallest rectangle that holds every live cell.
    pub fn bounds(&self) -> Option<Rect> {
        (!self.is_empty()).then(|| self.summary(self.root).rect(self.corner(self.root.level)))
    }

    /// Returns rectangles that together hold every live cell, each as small as its cells allow. The tree is divided
    /// until there are more than `count`, or down to its blocks.
    pub fn live_rects(&self, count: usize) -> Vec<Rect> {
        let mut parts: Vec<_> = self.nodes.live_quarters(self.root, self.corner(self.root.level)).collect();
        while parts.len() <= count && parts.first().is_some_and(|(node, _)| node.level > BLOCK_LEVEL) {
            parts =
                parts.into_iter().flat_map(|(node, corner)| self.nodes.live_quarters(node, corner)).collect();
        }
        parts.into_iter().map(|(node, corner)| self.summary(node).rect(corner)).collect()
    }

    /// Returns the approximate bytes held.
    pub fn memory(&self) -> u64 {
        self.nodes.memory() + self.with_summaries(|summaries| summaries.memory())
    }

    pub(super) fn summary(&self, node: Node) -> NodeSummary {
        self.with_summaries(|summaries| summaries.of(&self.nodes, node))
    }

    /// Gives `work` the cache of summaries. The cache is locked meanwhile, so `work` must not call the tree's
    /// methods.
    pub fn with_summaries<T>(&self, work: impl FnOnce(&mut Summaries) -> T) -> T {
        work(&mut self.summaries.lock().unwrap_or_else(std::sync::PoisonError::into_inner))
    }
}

impl std::fmt::Debug for Tree {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "Tree of {} cells in {:?}", self.population(), self.bounds())
    }
}
