//! A second copy of the pattern in [nodes with bytes](Nodes::with_bytes), in which the leaps of a rule file are solved.
//!
//! A tree's own leaves suit rules that step 64 x 64 cells in a microsecond. A rule file may take fifty times as long, but
//! its patterns are usually made of few kinds of small parts. So its recursion goes on down to 8 x 8 cells, and only
//! those are looked up in the decision tree. The inputs of a leap are copied here, and its results are copied back. Both
//! copies are remembered, so only what is new in the pattern costs any time.

use std::time::Instant;

use rustc_hash::FxHashMap;

use crate::life::world::decision::DecisionTree;
use crate::life::world::tree::{BYTES_LEVEL, EMPTY, Id, LEAF_LEVEL, LEAF_SIDE, Leaf, Memo, Node, Nodes};
use crate::life::world::{MOST_PLANES, pack_states, planes_for, unpack_states};
use crate::shared::memory::Shortage;

/// The level of the nodes that are stepped directly.
pub const STEPPED_LEVEL: u32 = BYTES_LEVEL + 1;
/// The time and the memory are checked after copying this many nodes, which takes under a millisecond.
const NODES_BETWEEN_CHECKS: usize = 64;
/// The most bytes that a map takes for each copy that it remembers.
const BYTES_FOR_A_COPY: u64 = 32;

/// The cells of a node of [`BYTES_LEVEL`]: four rows, with the leftmost cell in the lowest byte.
pub type Rows = [Id; 4];
/// The states of the cells of a leaf, row by row.
type LeafStates = [u8; LEAF_SIDE * LEAF_SIDE];

pub struct ByteNodes {
    pub nodes: Nodes,
    /// The copy here of each node of the tree, and the other way round.
    copies: FxHashMap<Node, Id>,
    originals: Memo<Node>,
    /// Whether the last call of [`Self::copy_from`] was cut short.
    is_copying: bool,
}

impl ByteNodes {
    pub fn new() -> Self {
        Self {
            nodes: Nodes::with_bytes(),
            copies: FxHashMap::default(),
            originals: Memo::default(),
            is_copying: false,
        }
    }

    pub fn memory(&self) -> u64 {
        self.nodes.memory() + (self.copies.len() + self.originals.count()) as u64 * BYTES_FOR_A_COPY
    }

    /// Returns the copies of `inputs`, which are nodes of `tree`. Returns `None` once the `deadline` has passed or the
    /// copies take more than `most_bytes`. The next call then goes on from there.
    pub fn copy_from(
        &mut self,
        tree: &Nodes,
        inputs: &[Node],
        deadline: Instant,
        most_bytes: u64,
    ) -> Option<Vec<Node>> {
        let may_go_on = |this: &Self| Instant::now() < deadline && this.memory() <= most_bytes;
        let copy = |node: &Node| Some(Node { id: self.copy_node(tree, *node, &may_go_on)?, ..*node });
        let copies: Option<Vec<_>> = inputs.iter().map(copy).collect();
        self.is_copying = copies.is_none();
        copies
    }

    fn copy_node(&mut self, tree: &Nodes, node: Node, may_go_on: &impl Fn(&Self) -> bool) -> Option<Id> {
        if node.id == EMPTY {
            return Some(EMPTY);
        }
        if let Some(copy) = self.copies.get(&node) {
            return Some(*copy);
        }
        let copy = if node.level == LEAF_LEVEL {
            self.add_square(&states_of_leaf(tree, node.id), LEAF_LEVEL)
        } else {
            let mut quarters = tree.quarters(node);
            for id in &mut quarters {
                *id = self.copy_node(tree, Node { level: node.level - 1, id: *id }, may_go_on)?;
            }
            self.nodes.add_branch(node.level, quarters).id
        };
        self.copies.insert(node, copy);
        (!self.copies.len().is_multiple_of(NODES_BETWEEN_CHECKS) || may_go_on(self)).then_some(copy)
    }

    /// Adds the square of `level` at the start of `states`, whose rows are as far apart as those of a leaf.
    fn add_square(&mut self, states: &[u8], level: u32) -> Id {
        let parts = std::array::from_fn(|index| match level {
            BYTES_LEVEL => Id::from_le_bytes(states[index * LEAF_SIDE..].as_chunks().0[0]),
            _ => self.add_square(&states[start_of_quarter(index, level)..], level - 1),
        });
        self.nodes.add_branch(level, parts).id
    }

    /// Adds `results`, which are nodes of this store, to `tree`.
    pub fn copy_back(&mut self, tree: &mut Nodes, results: &[Node]) -> Result<Vec<Node>, Shortage> {
        let originals =
            results.iter().map(|node| Node { id: self.original_of(tree, *node), ..*node }).collect();
        self.originals.check().inspect_err(|_| self.forget_copies())?;
        Ok(originals)
    }

    fn original_of(&mut self, tree: &mut Nodes, node: Node) -> Id {
        if node.id == EMPTY {
            return EMPTY;
        }
        if let Some(original) = self.originals.get(&node) {
            return original;
        }
        let original = if node.level == LEAF_LEVEL {
            let mut states = [0; LEAF_SIDE * LEAF_SIDE];
            self.read_square(node, &mut states);
            add_leaf(tree, &states)
        } else {
            let level = node.level - 1;
            let quarters = self.nodes.quarters(node).map(|id| self.original_of(tree, Node { level, id }));
            tree.add_branch(node.level, quarters).id
        };
        self.originals.insert(node, original);
        self.copies.insert(Node { id: original, ..node }, node.id);
        original
    }

    /// Does the opposite of [`Self::add_square`]. The square in `states` must be empty.
    fn read_square(&self, node: Node, states: &mut [u8]) {
        for (index, part) in
            self.nodes.quarters(node).into_iter().enumerate().filter(|(_, part)| *part != EMPTY)
        {
            if node.level == BYTES_LEVEL {
                states[index * LEAF_SIDE..][..4].copy_from_slice(&part.to_le_bytes());
            } else {
                let quarter = Node { level: node.level - 1, id: part };
                self.read_square(quarter, &mut states[start_of_quarter(index, node.level)..]);
            }
        }
    }

    fn forget_copies(&mut self) {
        self.copies = FxHashMap::default();
        self.originals = Memo::default();
    }

    /// See [`Nodes::collect_garbage`]. Call it whenever the tree's nodes get new ids, too.
    pub fn collect_garbage(&mut self, pinned: &mut Vec<Node>, bytes: u64) {
        // Half a copy stays, or a pattern that is too large would be copied and collected for ever.
        if self.is_copying {
            pinned.extend(self.copies.iter().map(|(node, id)| Node { level: node.level, id: *id }));
        }
        self.forget_copies();
        self.nodes.collect_garbage(pinned, bytes);
    }
}

/// Returns where a quarter of a square of `level` starts, in the states of a leaf.
fn start_of_quarter(index: usize, level: u32) -> usize {
    (index / 2 * LEAF_SIDE + index % 2) << (level - 1)
}

fn states_of_leaf(tree: &Nodes, id: Id) -> LeafStates {
    // Two rows of a leaf make a word.
    let word_of = |plane: &Leaf, pair: usize| {
        u64::from(plane.0[2 * pair]) | u64::from(plane.0[2 * pair + 1]) << LEAF_SIDE
    };
    let planes: Vec<_> = tree.planes(id).collect();
    let pairs: [_; LEAF_SIDE / 2] =
        std::array::from_fn(|pair| unpack_states(planes.iter().map(|plane| word_of(plane, pair))));
    bytemuck::cast(pairs)
}

fn add_leaf(tree: &mut Nodes, states: &LeafStates) -> Id {
    let plane_count = planes_for(states.iter().fold(0, |highest, state| highest.max(*state)));
    let mut planes = [Leaf([0; LEAF_SIDE]); MOST_PLANES];
    for (pair, states) in states.as_chunks().0.iter().enumerate() {
        for (plane, word) in planes[..plane_count].iter_mut().zip(pack_states(states, plane_count)) {
            plane.0[2 * pair] = word as u32;
            plane.0[2 * pair + 1] = (word >> LEAF_SIDE) as u32;
        }
    }
    tree.add_planes(planes.into_iter().take(plane_count))
}

/// Returns the middle of 8 x 8 cells, which are given as their `quarters`, after one or two `generations`.
#[inline]
pub fn step_square(tree: &DecisionTree, quarters: [&Rows; 4], generations: usize) -> Rows {
    const SIDE: usize = 8;
    let row =
        |row: usize| [quarters[row / 4 * 2][row % 4], quarters[row / 4 * 2 + 1][row % 4]].map(Id::to_le);
    let cells: [u8; SIDE * SIDE] = bytemuck::cast::<[[Id; 2]; SIDE], _>(std::array::from_fn(row));
    // The result for a cell is put in the place of its top left neighbour, so each generation loses two rows and columns.
    #[inline(always)]
    fn step<const RESULTS: usize>(tree: &DecisionTree, cells: &[u8]) -> [u8; SIDE * SIDE] {
        let mut next = [0; SIDE * SIDE];
        let corners = (0..RESULTS * RESULTS).map(|index| index / RESULTS * SIDE + index % RESULTS);
        tree.look_up(cells, SIDE, corners, |corner, state| next[corner] = state);
        next
    }
    let middle = match generations {
        1 => step::<4>(tree, &cells[SIDE + 1..]),
        _ => step::<4>(tree, &step::<6>(tree, &cells)),
    };
    std::array::from_fn(|row| Id::from_le_bytes(middle.as_chunks().0[2 * row]))
}

/// Returns the middle of a 2 x 2 group of nodes of [`BYTES_LEVEL`], which are given row by row.
#[inline]
pub fn middle_of_rows(four: [&Rows; 4]) -> Rows {
    let joined = |left: usize, row: usize| four[left][row] >> 16 | four[left + 1][row] << 16;
    [joined(0, 2), joined(0, 3), joined(2, 0), joined(2, 1)]
}
