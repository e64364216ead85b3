//! The store of a tree's nodes, with the operations that build nodes and take them apart.
//!
//! A node of *level* n is a square with a side of 2^n cells. A *leaf* holds cells, and a *branch* holds the ids of its
//! four quarters. Quarters are numbered 0 to 3 row by row, so `3 - index` is the diagonally opposite one. The *middle*
//! of a node is the square of half its side around its centre.

use super::entry::{EMPTY, Id, TableEntry, mixed};
use super::leaf::{LEAF_LEVEL, LEAF_SIDE, Leaf, joined};
use super::table::Table;
use crate::life::world::Block;

/// The level of the branches whose quarters are leaves. Such a branch is one block of cells.
pub const BLOCK_LEVEL: u32 = LEAF_LEVEL + 1;
/// The id of a result that has not been computed.
pub const UNKNOWN: Id = Id::MAX;

/// A column and a row. Nodes can reach beyond the range of an `i64`, though live cells never do.
pub type Corner = [i128; 2];

/// A reference to a node. Each level has its own ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Node {
    pub level: u32,
    pub id: Id,
}

impl Node {
    pub fn side(self) -> i128 {
        1 << self.level
    }
}

/// A branch, as it is stored.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct InnerNode {
    /// The ids of the four quarters, row by row.
    pub quarters: [Id; 4],
    /// HashLife's cache: what the middle of the branch becomes after each of two step sizes, as nodes one level
    /// down.
    pub results: [Id; 2],
}

// SAFETY: the fields are laid out in order.
unsafe impl TableEntry for InnerNode {
    const EMPTY: Self = Self { quarters: [EMPTY; 4], results: [EMPTY; 2] };
    type Key = [Id; 4];

    #[inline(always)]
    fn new(quarters: [Id; 4]) -> Self {
        Self { quarters, results: [UNKNOWN; 2] }
    }

    #[inline(always)]
    fn key(&self) -> &[Id; 4] {
        &self.quarters
    }

    #[inline(always)]
    fn hash_of(quarters: &[Id; 4]) -> u64 {
        mixed(bytemuck::cast(*quarters), 0)
    }
}

/// All the nodes of a tree. Their cells never change, and they are freed only by garbage collection.
#[derive(Default)]
pub struct Nodes {
    pub leaves: Table<Leaf>,
    /// The tables of branches by level, up to the highest level used so far. The tables up to [`LEAF_LEVEL`] are
    /// unused.
    pub branches: Vec<Table<InnerNode>>,
}

impl Nodes {
    /// A limit on the bytes of all nodes, which keeps every table within the range of its ids.
    pub const MOST_BYTES: u64 = InnerNode::BYTES << 30;

    pub fn memory(&self) -> u64 {
        self.memory_of(|level| self.count(level))
    }

    /// Returns the bytes that the nodes would take if each level had `count(level)` of them.
    pub(super) fn memory_of(&self, count: impl Fn(u32) -> usize) -> u64 {
        (LEAF_LEVEL..self.levels()).map(|level| Self::bytes_for(level, count(level) as u64)).sum()
    }

    pub fn bytes_for(level: u32, count: u64) -> u64 {
        count * if level == LEAF_LEVEL { Leaf::BYTES } else { InnerNode::BYTES }
    }

    /// Returns one more than the highest level.
    pub fn levels(&self) -> u32 {
        (self.branches.len() as u32).max(BLOCK_LEVEL)
    }

    pub fn count(&self, level: u32) -> usize {
        if level == LEAF_LEVEL {
            self.leaves.entries.len()
        } else {
            self.branches[level as usize].entries.len()
        }
    }

    pub fn add_leaf(&mut self, leaf: Leaf) -> Id {
        self.leaves.find(leaf)
    }

    /// Adds a branch of `level`, unless it exists. `quarters` are ids of the level below.
    pub fn add_branch(&mut self, level: u32, quarters: [Id; 4]) -> Node {
        if self.branches.len() <= level as usize {
            self.branches.resize_with(level as usize + 1, Table::default);
        }
        Node { level, id: self.branches[level as usize].find(quarters) }
    }

    pub fn add_block(&mut self, block: &Block) -> Node {
        let quarter = |index: usize| Leaf::cut_from(block, index % 2 * LEAF_SIDE, index / 2 * LEAF_SIDE);
        let quarters = [0, 1, 2, 3].map(|index| self.add_leaf(quarter(index)));
        self.add_branch(BLOCK_LEVEL, quarters)
    }

    #[inline(always)]
    pub fn leaf(&self, id: Id) -> &Leaf {
        &self.leaves.entries[id as usize]
    }

    /// Returns the quarters of a branch.
    #[inline(always)]
    pub fn quarters(&self, Node { level, id }: Node) -> [Id; 4] {
        if id == EMPTY { [EMPTY; 4] } else { self.branches[level as usize].entries[id as usize].quarters }
    }

    /// Returns the quarters that have a live cell, each with its top left, given the top left of the branch.
    pub fn live_quarters(
        &self,
        node: Node,
        [col, row]: Corner,
    ) -> impl Iterator<Item = (Node, Corner)> + use<> {
        let level = node.level - 1;
        let half = node.side() / 2;
        let quarters = (0..).zip(self.quarters(node)).filter(|(_, id)| *id != EMPTY);
        quarters
            .map(move |(index, id)| (Node { level, id }, [col + index % 2 * half, row + index / 2 * half]))
    }

    /// Returns the cells of four leaves as a block.
    #[inline(always)]
    pub fn block(&self, [a, b, c, d]: [Id; 4]) -> Block {
        joined([self.leaf(a), self.leaf(b), self.leaf(c), self.leaf(d)])
    }

    /// Returns a node one level up, with the branch `node` in its middle and empty space around it.
    pub fn surrounded(&mut self, node: Node) -> Node {
        let quarters = self.quarters(node);
        let larger = [0, 1, 2, 3].map(|index| {
            let mut inner = [EMPTY; 4];
            inner[3 - index] = quarters[index];
            self.add_branch(node.level, inner).id
        });
        self.add_branch(node.level + 1, larger)
    }

    /// Returns the middle of a branch, as a node one level down.
    pub fn middle(&mut self, node: Node) -> Node {
        Node { level: node.level - 1, id: self.middle_of(node.level - 1, self.quarters(node)) }
    }

    /// Returns the middle of a 2 x 2 group of nodes of `level`, as a node of the same level.
    pub fn middle_of(&mut self, level: u32, four: [Id; 4]) -> Id {
        if level == LEAF_LEVEL {
            return self.add_leaf(Leaf::cut_from(&self.block(four), LEAF_SIDE / 2, LEAF_SIDE / 2));
        }
        self.add_branch(level, self.inner_quarters(level, four)).id
    }

    /// Returns the quarter of each of four branches of `level` that touches the centre of their 2 x 2 group.
    #[inline(always)]
    pub fn inner_quarters(&self, level: u32, four: [Id; 4]) -> [Id; 4] {
        std::array::from_fn(|index| self.quarters(Node { level, id: four[index] })[3 - index])
    }

    /// Returns the four nodes of half its side whose middles are the quarters of the middle of `node`. Its quarters
    /// must be branches.
    pub fn around_quarters_of_middle(&mut self, node: Node) -> [Id; 4] {
        let level = node.level - 1;
        let parts = self.quarters(node).map(|id| self.quarters(Node { level, id }));
        let sixteenth = |x: usize, y: usize| parts[y / 2 * 2 + x / 2][y % 2 * 2 + x % 2];
        // These are nine squares in three rows, each centred on a point where four sixteenths of the node meet.
        let joints: [[Id; 3]; 3] = std::array::from_fn(|y| {
            std::array::from_fn(|x| self.middle_of(level - 1, four_from(x, y, sixteenth)))
        });
        four_from(0, 0, |x, y| self.add_branch(level, four_from(x, y, |x, y| joints[y][x])).id)
    }

    /// Whether all live cells of `node` lie in its middle. Its quarters must be branches.
    pub fn lives_only_in_middle(&self, node: Node) -> bool {
        (0..).zip(self.quarters(node)).all(|(index, id)| {
            let parts = (0..).zip(self.quarters(Node { level: node.level - 1, id }));
            parts.filter(|(part, _)| *part != 3 - index).all(|(_, id)| id == EMPTY)
        })
    }
}

/// Returns the 2x2 entries of a grid that start at `x` and `y`, row by row.
fn four_from(x: usize, y: usize, mut at: impl FnMut(usize, usize) -> Id) -> [Id; 4] {
    [at(x, y), at(x + 1, y), at(x, y + 1), at(x + 1, y + 1)]
}
