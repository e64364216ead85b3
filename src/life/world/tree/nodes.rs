//! Making nodes, and taking them apart.

use super::leaf::{LEAF_LEVEL, LEAF_SIDE, Leaf, joined};
use super::table::{EMPTY, Entry, Id, Table, mixed};
use super::{Corner, Memo, Summaries};
use crate::life::world::{Block, EMPTY_BLOCK, Orientation};
use crate::shared::memory::Shortage;

/// The branches whose quarters are leaves.
pub const BLOCK_LEVEL: u32 = LEAF_LEVEL + 1;
/// A result that has not been worked out.
pub const UNKNOWN: Id = Id::MAX;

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

#[derive(Clone, Copy)]
pub struct InnerNode {
    /// Row by row.
    pub quarters: [Id; 4],
    /// HashLife's: what the middle of the branch becomes, one level down.
    pub results: [Id; 2],
}

impl InnerNode {
    #[inline(always)]
    pub fn new(quarters: [Id; 4]) -> Self {
        Self { quarters, results: [UNKNOWN; 2] }
    }
}

impl Entry for InnerNode {
    const EMPTY: Self = Self { quarters: [EMPTY; 4], results: [EMPTY; 2] };

    #[inline(always)]
    fn hash(&self) -> u64 {
        mixed(bytemuck::cast(self.quarters), 0)
    }

    #[inline(always)]
    fn is_same(&self, other: &Self) -> bool {
        self.quarters == other.quarters
    }
}

/// Nodes are never changed, and go only when a tree collects its garbage.
#[derive(Default)]
pub struct Nodes {
    pub leaves: Table<Leaf>,
    /// By level, as far up as has been needed. Those of the leaves and below stay empty.
    pub branches: Vec<Table<InnerNode>>,
}

impl Nodes {
    /// No table can count further.
    pub const MOST_BYTES: u64 = Table::<InnerNode>::ENTRY_BYTES << 30;

    pub fn memory(&self) -> u64 {
        self.memory_of(|level| self.count(level))
    }

    /// About what a tree of all these nodes takes besides, to know its population and its bounds.
    pub fn summary_bytes(&self) -> u64 {
        (LEAF_LEVEL..self.levels()).map(|level| Summaries::bytes_for(level, self.count(level) as u64)).sum()
    }

    /// The bytes of so many nodes at each level.
    pub(super) fn memory_of(&self, count: impl Fn(u32) -> usize) -> u64 {
        (LEAF_LEVEL..self.levels()).map(|level| Self::bytes_for(level, count(level) as u64)).sum()
    }

    pub fn bytes_for(level: u32, count: u64) -> u64 {
        count * if level == LEAF_LEVEL { Table::<Leaf>::ENTRY_BYTES } else { Table::<InnerNode>::ENTRY_BYTES }
    }

    /// One more than the highest level.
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

    /// `quarters` are of the level below.
    pub fn add_branch(&mut self, level: u32, quarters: [Id; 4]) -> Node {
        if self.branches.len() <= level as usize {
            self.branches.resize_with(level as usize + 1, Table::default);
        }
        Node { level, id: self.branches[level as usize].find(InnerNode::new(quarters)) }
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

    /// Of a branch.
    #[inline(always)]
    pub fn quarters(&self, Node { level, id }: Node) -> [Id; 4] {
        if id == EMPTY { [EMPTY; 4] } else { self.branches[level as usize].entries[id as usize].quarters }
    }

    /// The quarters that have a live cell, with their corners.
    pub fn live_quarters(
        &self,
        node: Node,
        [col, row]: Corner,
    ) -> impl Iterator<Item = (Node, Corner)> + use<> {
        let (level, half) = (node.level - 1, node.side() / 2);
        let quarters = (0..).zip(self.quarters(node)).filter(|(_, id)| *id != EMPTY);
        quarters
            .map(move |(index, id)| (Node { level, id }, [col + index % 2 * half, row + index / 2 * half]))
    }

    /// The cells of four leaves.
    #[inline(always)]
    pub fn block(&self, [a, b, c, d]: [Id; 4]) -> Block {
        joined([self.leaf(a), self.leaf(b), self.leaf(c), self.leaf(d)])
    }

    /// One level up, with a branch in its middle.
    pub fn surrounded(&mut self, node: Node) -> Node {
        let quarters = self.quarters(node);
        let larger = [0, 1, 2, 3].map(|index| {
            let mut inner = [EMPTY; 4];
            inner[3 - index] = quarters[index];
            self.add_branch(node.level, inner).id
        });
        self.add_branch(node.level + 1, larger)
    }

    /// One level down from a branch.
    pub fn middle(&mut self, node: Node) -> Node {
        Node { level: node.level - 1, id: self.middle_of(node.level - 1, self.quarters(node)) }
    }

    /// Where four nodes of `level` meet, at the same level.
    pub fn middle_of(&mut self, level: u32, four: [Id; 4]) -> Id {
        if level == LEAF_LEVEL {
            return self.add_leaf(Leaf::cut_from(&self.block(four), LEAF_SIDE / 2, LEAF_SIDE / 2));
        }
        self.add_branch(level, self.inner_quarters(level, four)).id
    }

    /// Of each of four branches of `level`, the quarter at which they meet.
    #[inline(always)]
    pub fn inner_quarters(&self, level: u32, four: [Id; 4]) -> [Id; 4] {
        std::array::from_fn(|index| self.quarters(Node { level, id: four[index] })[3 - index])
    }

    /// Of a branch whose quarters are branches.
    pub fn lives_only_in_middle(&self, node: Node) -> bool {
        (0..).zip(self.quarters(node)).all(|(index, id)| {
            let parts = (0..).zip(self.quarters(Node { level: node.level - 1, id }));
            parts.filter(|(part, _)| *part != 3 - index).all(|(_, id)| id == EMPTY)
        })
    }

    /// Adds a node of `source`, turned about its middle.
    pub fn copy(&mut self, source: &Self, node: Node, orientation: Orientation) -> Result<Node, Shortage> {
        let mut done = Memo::default();
        let id = self.copy_once(source, node, orientation, &mut done);
        done.check().map(|()| Node { id, ..node })
    }

    fn copy_once(
        &mut self,
        source: &Self,
        node: Node,
        orientation: Orientation,
        done: &mut Memo<Node>,
    ) -> Id {
        if let Some(id) = done.get(&node).or((node.id == EMPTY).then_some(EMPTY)) {
            return id;
        }
        // The quarter to which the one at `index` moves.
        let moved = |index: usize| {
            let [cols, rows] = orientation.step(index as i64 % 2 * 2 - 1, index as i64 / 2 * 2 - 1);
            usize::from(cols > 0) + 2 * usize::from(rows > 0)
        };
        let id = if node.level == LEAF_LEVEL {
            let mut block = EMPTY_BLOCK;
            block.iter_mut().zip(source.leaf(node.id).0).for_each(|(word, row)| *word = row.into());
            self.add_leaf(Leaf::cut_from(
                &orientation.block(block),
                moved(0) % 2 * LEAF_SIDE,
                moved(0) / 2 * LEAF_SIDE,
            ))
        } else {
            let mut quarters = [EMPTY; 4];
            for (index, id) in source.quarters(node).into_iter().enumerate() {
                quarters[moved(index)] =
                    self.copy_once(source, Node { level: node.level - 1, id }, orientation, done);
            }
            self.add_branch(node.level, quarters).id
        };
        done.insert(node, id);
        id
    }
}
