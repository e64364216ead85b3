//! The store of a tree's nodes, with the operations that build nodes and take them apart.
//!
//! A node of *level* n is a square with a side of 2^n cells. A *leaf* holds cells, and a *branch* holds the ids of its
//! four quarters. Quarters are numbered 0 to 3 row by row, so `3 - index` is the diagonally opposite one. The *middle*
//! of a node is the square of half its side around its centre.

use super::entry::{EMPTY, Id, TableEntry, mixed};
use super::leaf::{LEAF_LEVEL, LEAF_SIDE, Leaf, joined};
use super::stack::{STACKED, Stack};
use super::table::Table;
use crate::life::world::Block;

/// The level of the branches whose quarters are leaves. Such a branch is one block of cells.
pub const BLOCK_LEVEL: u32 = LEAF_LEVEL + 1;
/// The lowest level of [nodes with bytes](Nodes::with_bytes).
pub const BYTES_LEVEL: u32 = 2;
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
    pub stacks: Table<Stack>,
    /// The tables of branches by level, up to the highest level used so far. The tables up to [`LEAF_LEVEL`] are
    /// unused, except in [nodes with bytes](Self::with_bytes).
    pub branches: Vec<Table<InnerNode>>,
    has_bytes: bool,
}

impl Nodes {
    /// A limit on the bytes of all nodes, which keeps every table within the range of its ids.
    pub const MOST_BYTES: u64 = InnerNode::BYTES << 30;
    /// The bytes of one [`Stack`], without its planes.
    pub const STACK_BYTES: u64 = Stack::BYTES;

    /// Returns a store without leaves, in which branches go down to [`BYTES_LEVEL`]. There they have 4 x 4 cells: in place
    /// of its quarters' ids, such a branch has its rows, with a byte for each cell. No [`Tree`](super::Tree) is made of
    /// these nodes; only HashLife uses them.
    pub fn with_bytes() -> Self {
        let branches = (0..=BLOCK_LEVEL).map(|_| Table::default()).collect();
        Self { branches, has_bytes: true, ..Self::default() }
    }

    pub fn has_bytes(&self) -> bool {
        self.has_bytes
    }

    /// Returns the level of the nodes that hold cells.
    pub fn lowest_level(&self) -> u32 {
        if self.has_bytes { BYTES_LEVEL } else { LEAF_LEVEL }
    }

    /// Returns the lowest level that is kept in [`Self::branches`].
    pub(super) fn first_branch_table(&self) -> u32 {
        if self.has_bytes { BYTES_LEVEL } else { BLOCK_LEVEL }
    }

    pub fn memory(&self) -> u64 {
        self.memory_of(|level| self.count(level), self.stacks.entries.len())
    }

    /// Returns the bytes that the nodes would take if each level had `count(level)` of them, besides the `stacks`.
    pub(super) fn memory_of(&self, count: impl Fn(u32) -> usize, stacks: usize) -> u64 {
        let branches: usize = (self.first_branch_table()..self.levels()).map(&count).sum();
        let leaves = if self.has_bytes { 0 } else { count(LEAF_LEVEL) };
        branches as u64 * InnerNode::BYTES + leaves as u64 * Leaf::BYTES + stacks as u64 * Stack::BYTES
    }

    pub fn bytes_for(level: u32, count: u64) -> u64 {
        count * if level == LEAF_LEVEL { Leaf::BYTES } else { InnerNode::BYTES }
    }

    /// Returns one more than the highest level.
    pub fn levels(&self) -> u32 {
        (self.branches.len() as u32).max(BLOCK_LEVEL)
    }

    pub fn count(&self, level: u32) -> usize {
        if level == LEAF_LEVEL && !self.has_bytes {
            self.leaves.entries.len()
        } else {
            self.branches[level as usize].entries.len()
        }
    }

    /// Adds a leaf whose cells are all in state 1, unless it exists.
    pub fn add_leaf(&mut self, leaf: Leaf) -> Id {
        self.leaves.find(leaf)
    }

    /// Adds a leaf with any states, given the ids of its bit planes.
    pub fn add_stack(&mut self, stack: Stack) -> Id {
        if stack.height() == 1 { stack.0[0] } else { self.stacks.find(stack) | STACKED }
    }

    /// Adds a leaf with any states, given its first bit planes.
    pub fn add_planes(&mut self, planes: impl IntoIterator<Item = Leaf>) -> Id {
        let mut stack = Stack::EMPTY;
        stack.0.iter_mut().zip(planes).for_each(|(id, plane)| *id = self.add_leaf(plane));
        self.add_stack(stack)
    }

    /// Adds a leaf, each of whose planes `make` computes from the same plane of the `sources`.
    pub fn add_by_planes<const N: usize>(
        &mut self,
        sources: [Id; N],
        make: impl Fn([&Leaf; N]) -> Leaf,
    ) -> Id {
        if sources.iter().all(|id| *id < STACKED) {
            return self.add_leaf(make(sources.map(|id| self.leaf(id))));
        }
        let stacks = sources.map(|id| self.stack(id));
        let mut made = Stack::EMPTY;
        for plane in 0..stacks.iter().map(Stack::height).fold(0, usize::max) {
            made.0[plane] = self.add_leaf(make(stacks.map(|stack| self.leaf(stack.0[plane]))));
        }
        self.add_stack(made)
    }

    /// Adds a branch of `level`, unless it exists. `quarters` are ids of the level below.
    pub fn add_branch(&mut self, level: u32, quarters: [Id; 4]) -> Node {
        if self.branches.len() <= level as usize {
            self.branches.resize_with(level as usize + 1, Table::default);
        }
        Node { level, id: self.branches[level as usize].find(quarters) }
    }

    /// Adds a block, given its first bit planes.
    pub fn add_block(&mut self, planes: &[&Block]) -> Node {
        let quarters = [0, 1, 2, 3].map(|index| {
            let quarter =
                |block: &&Block| Leaf::cut_from(block, index % 2 * LEAF_SIDE, index / 2 * LEAF_SIDE);
            self.add_planes(planes.iter().map(quarter))
        });
        self.add_branch(BLOCK_LEVEL, quarters)
    }

    /// Tells whether any node has ever had a state above 1, since the last garbage collection.
    pub fn has_stacks(&self) -> bool {
        self.stacks.entries.len() > 1
    }

    /// Returns the ids of the bit planes of a leaf.
    #[inline(always)]
    pub fn stack(&self, id: Id) -> Stack {
        if id < STACKED { Stack::of(&[id]) } else { self.stacks.entries[(id - STACKED) as usize] }
    }

    /// Returns the cells of a leaf that are not in state 0, which are its plane 0.
    #[inline(always)]
    pub fn leaf(&self, id: Id) -> &Leaf {
        &self.leaves.entries[self.stack(id).0[0] as usize]
    }

    /// Lists the bit planes of a leaf, up to the last that is not empty.
    pub fn planes(&self, id: Id) -> impl Iterator<Item = &Leaf> {
        let stack = self.stack(id);
        stack.0.into_iter().take(stack.height()).map(|id| self.leaf(id))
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

    /// Returns one bit plane of four leaves as a block.
    #[inline(always)]
    pub fn block(&self, four: [Id; 4], plane: usize) -> Block {
        joined(four.map(|id| self.leaf(self.stack(id).0[plane])))
    }

    /// Returns the number of bit planes that these leaves use.
    pub fn height(&self, leaves: [Id; 4]) -> usize {
        leaves.into_iter().map(|id| self.stack(id).height()).fold(1, usize::max)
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
            return self.add_by_planes(four, Leaf::middle_of);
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
