//! The nodes of a quadtree as a snapshot stores them: in *layers*, from the leaves up to the root.
//!
//! A node's *record* is some 32-bit words. A leaf's are its 32 rows of cells, and any other node's are the numbers of its
//! *parts* in the layer below. The nodes of a layer are distinct and numbered from 1, and 0 is the empty node. They are
//! numbered in the order in which the layer above first refers to them, so that the bytes do not depend on the order in
//! which threads have created them.

use crate::life::world::MOST_PLANES;
use crate::life::world::tree::{
    BLOCK_LEVEL, EMPTY, Id, LEAF_LEVEL, LEAF_SIDE, Leaf, Node, Nodes, STACKED, Stack, Summaries, Tree,
};

#[derive(Clone, Copy, PartialEq)]
pub enum Layer {
    /// Squares of 32 x 32 bits.
    Leaves,
    /// Squares of 32 x 32 cells in any states, whose parts are a leaf for each bit plane. Only a tree with a state
    /// above 1 has this layer, and all its squares of that size are then in it.
    Stacks,
    /// The branches of one level, whose parts are their four quarters. A node of level n is 2^n cells a side.
    Branches(u32),
}

impl Layer {
    /// Lists the layers from the leaves up, without end.
    pub fn upwards(has_stacks: bool) -> impl Iterator<Item = Self> {
        let lowest = [Self::Leaves].into_iter().chain(has_stacks.then_some(Self::Stacks));
        lowest.chain((BLOCK_LEVEL..).map(Self::Branches))
    }

    pub fn record_words(self) -> usize {
        match self {
            Self::Leaves => LEAF_SIDE,
            Self::Stacks => MOST_PLANES,
            Self::Branches(_) => 4,
        }
    }

    /// Returns the bytes that `count` nodes take in memory.
    pub fn memory(self, count: u64) -> u64 {
        if self == Self::Stacks { count * Nodes::STACK_BYTES } else { Nodes::bytes_for(self.level(), count) }
    }

    /// Returns the bytes for the summaries of `count` nodes, which the tree needs to count its population.
    pub fn summary_memory(self, count: u64, has_stacks: bool) -> u64 {
        Summaries::bytes_for(self.level(), count, has_stacks)
    }

    fn level(self) -> u32 {
        if let Self::Branches(level) = self { level } else { LEAF_LEVEL }
    }

    /// Returns the ids of a node's parts. A leaf has none.
    fn parts(self, nodes: &Nodes, id: Id) -> impl Iterator<Item = Id> + use<> {
        let planes = (self == Self::Stacks).then(|| nodes.stack(id).0);
        let quarters =
            matches!(self, Self::Branches(_)).then(|| nodes.quarters(Node { level: self.level(), id }));
        planes.into_iter().flatten().chain(quarters.into_iter().flatten())
    }

    /// Appends the record of a node to `records`.
    pub fn write_record(self, nodes: &Nodes, id: Id, below: &Numbering, records: &mut Vec<[u8; 4]>) {
        if self == Self::Leaves {
            records.extend(nodes.leaf(id).0.map(u32::to_le_bytes));
        } else {
            records.extend(self.parts(nodes, id).map(|part| below.number_of(part).to_le_bytes()));
        }
    }

    /// Adds a node from its record and returns its id, or `None` if the record is invalid. `id_below` gives the id for a
    /// number in the layer below, if there is such a node.
    pub fn add_record(
        self,
        nodes: &mut Nodes,
        record: &[[u8; 4]],
        id_below: impl Fn(u32) -> Option<Id>,
    ) -> Option<Id> {
        let word = |index: usize| u32::from_le_bytes(record[index]);
        let part = |index: usize| id_below(word(index));
        match self {
            Self::Leaves => Some(nodes.add_leaf(Leaf(std::array::from_fn(word)))),
            Self::Stacks => {
                let mut planes = [EMPTY; MOST_PLANES];
                for (index, plane) in planes.iter_mut().enumerate() {
                    *plane = part(index)?;
                }
                are_states(planes.map(|id| nodes.leaf(id))).then(|| nodes.add_stack(Stack(planes)))
            }
            Self::Branches(level) => {
                Some(nodes.add_branch(level, [part(0)?, part(1)?, part(2)?, part(3)?]).id)
            }
        }
    }
}

/// Tells whether bit planes describe cells, of which at least one is not in state 0. The planes after the first are the
/// binary digits of the state less one. So a cell in state 0 has no digit set, and no cell has all eight.
fn are_states([occupied, digits @ ..]: [&Leaf; MOST_PLANES]) -> bool {
    let is_valid = |row: usize| {
        let with_any_digit = digits.iter().fold(0, |cells, digit| cells | digit.0[row]);
        let with_all_digits = digits.iter().fold(u32::MAX, |cells, digit| cells & digit.0[row]);
        with_any_digit & !occupied.0[row] == 0 && with_all_digits == 0
    };
    occupied.0 != [0; LEAF_SIDE] && (0..LEAF_SIDE).all(is_valid)
}

/// The numbers that the nodes of one layer have in the file.
#[derive(Default)]
pub struct Numbering {
    /// The number for each id, or 0 if it has none. The ids of stacks come after those of the leaves.
    numbers: Vec<u32>,
    first_stack: usize,
}

impl Numbering {
    /// Numbers `ids`, which are nodes of `layer`, from 1.
    pub fn new(nodes: &Nodes, layer: Layer, ids: &[Id]) -> Self {
        let mut numbering = Self::empty(nodes, layer.level());
        (1..).zip(ids).for_each(|(number, id)| numbering.set(*id, number));
        numbering
    }

    fn empty(nodes: &Nodes, level: u32) -> Self {
        let stacks = if level == LEAF_LEVEL { nodes.stacks.entries.len() } else { 0 };
        Self { numbers: vec![0; nodes.count(level) + stacks], first_stack: nodes.count(level) }
    }

    fn index(&self, id: Id) -> usize {
        if id < STACKED { id as usize } else { self.first_stack + (id - STACKED) as usize }
    }

    fn number_of(&self, id: Id) -> u32 {
        self.numbers[self.index(id)]
    }

    fn set(&mut self, id: Id, number: u32) {
        let index = self.index(id);
        self.numbers[index] = number;
    }
}

/// Lists the layers of `tree` from the leaves up, each with the ids of the pattern's nodes in the order of the file.
pub fn layers_of(tree: &Tree) -> Vec<(Layer, Vec<Id>)> {
    if tree.is_empty() {
        return Vec::new();
    }
    let mut layers = vec![(Layer::Branches(tree.root().level), vec![tree.root().id])];
    while let Some((above, ids_above)) = layers.last().filter(|(layer, _)| *layer != Layer::Leaves) {
        let level = (above.level() - 1).max(LEAF_LEVEL);
        let mut listed = Numbering::empty(&tree.nodes, level);
        let mut ids = Vec::new();
        for part in ids_above.iter().flat_map(|id| above.parts(&tree.nodes, *id)) {
            if part != EMPTY && listed.number_of(part) == 0 {
                ids.push(part);
                listed.set(part, ids.len() as u32);
            }
        }
        let layer = match level {
            BLOCK_LEVEL.. => Layer::Branches(level),
            _ if ids.iter().any(|id| *id >= STACKED) => Layer::Stacks,
            _ => Layer::Leaves,
        };
        layers.push((layer, ids));
    }
    layers.reverse();
    layers
}
