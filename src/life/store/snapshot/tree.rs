//! The chunks that hold a quadtree, whose leaves are 32 x 32 cells: an outline with the number of nodes at each level,
//! then the nodes level by level from the leaves up, compressed with zstd.
//!
//! The nodes of each level are distinct and numbered from 1, and 0 is the empty node. The last level has only
//! the root. They are written in the order in which the level above first refers to them, so that the bytes do not
//! depend on the order in which threads have created them.

use std::io::{self, Read, Write};

use super::chunk::{self, damaged};
use crate::life::world::tree::{EMPTY, Id, LEAF_LEVEL, LEAF_SIDE, Leaf, Node, Nodes, Summaries, Tree};
use crate::life::world::{CellPos, MAX_COORDINATE};
use crate::shared::text::{Message, bytes, msg};

/// A chunk of this many leaves is 2 MiB before compression.
const NODES_PER_CHUNK: usize = 1 << 14;
const ZSTD_LEVEL: i32 = 1;
/// The highest level of a root. A node of level n is 2^n cells a side.
const MAX_LEVEL: u32 = 63;
/// The most memory that the nodes may take.
const MAX_MEMORY: u64 = 8 << 30;

/// Returns the number of 32-bit words in a node: a leaf's rows, or the numbers of a branch's quarters.
fn words_per_node(level: u32) -> usize {
    if level == LEAF_LEVEL { LEAF_SIDE } else { 4 }
}

/// The content of the chunk that comes before the nodes.
pub struct TreeOutline {
    centre: CellPos,
    /// The number of nodes at each level, from the leaves up. An empty tree has no levels.
    counts: Vec<u32>,
}

impl TreeOutline {
    /// Counts the nodes that the root reaches, leaving out any others that the tree still stores. Fails if there are
    /// too many to read back.
    pub fn of(tree: &Tree) -> Result<Self, Message> {
        let counts = ids_by_level(tree).iter().map(|ids| ids.len() as u32).collect();
        Self { centre: tree.centre(), counts }.within_limit()
    }

    pub fn decode(payload: &[u8]) -> Result<Self, Message> {
        let (centre, counts) = payload.split_first_chunk::<16>().ok_or_else(damaged)?;
        let [col, row] = [0, 1].map(|axis| i64::from_le_bytes(centre.as_chunks().0[axis]));
        let (counts, rest) = counts.as_chunks();
        let counts: Vec<_> = counts.iter().copied().map(u32::from_le_bytes).collect();
        // The root is a branch, so there are at least two levels, and the top one has a single node.
        let has_root =
            (2..=(MAX_LEVEL - LEAF_LEVEL + 1) as usize).contains(&counts.len()) && counts.last() == Some(&1);
        let is_near = col.unsigned_abs().max(row.unsigned_abs()) <= MAX_COORDINATE as u64;
        if !(rest.is_empty() && is_near && (has_root || counts.is_empty())) {
            return Err(damaged());
        }
        Self { centre: CellPos { col, row }, counts }.within_limit()
    }

    /// Returns the bytes that the nodes take once they are read.
    pub fn memory(&self) -> u64 {
        self.levels().map(|(level, count)| Nodes::bytes_for(level, count.into())).sum()
    }

    /// Like [`Self::memory`], plus the per-node summaries that the tree needs to count its population.
    pub fn memory_with_summaries(&self) -> u64 {
        self.memory()
            + self.levels().map(|(level, count)| Summaries::bytes_for(level, count.into())).sum::<u64>()
    }

    fn within_limit(self) -> Result<Self, Message> {
        if self.memory() > MAX_MEMORY {
            return Err(msg!("snapshot-tree-too-large", limit = bytes(MAX_MEMORY)));
        }
        Ok(self)
    }

    fn levels(&self) -> impl Iterator<Item = (u32, u32)> {
        (LEAF_LEVEL..).zip(self.counts.iter().copied())
    }

    /// Writes the outline, and then the nodes of `tree`, from which the outline must have been made. The tree
    /// is not copied, so even one that fills the memory can be written.
    pub fn write(&self, tree: &Tree, out: &mut dyn Write) -> io::Result<()> {
        let centre = [self.centre.col, self.centre.row].map(i64::to_le_bytes);
        let counts: Vec<_> = self.counts.iter().flat_map(|count| count.to_le_bytes()).collect();
        chunk::write(chunk::TREE, &[centre.as_flattened(), &counts], out)?;
        // This maps the id of a node on the level below to its number in the file.
        let mut numbers_below: Vec<u32> = Vec::new();
        for (level, ids) in (LEAF_LEVEL..).zip(ids_by_level(tree)) {
            for ids in ids.chunks(NODES_PER_CHUNK) {
                let mut records = Vec::new();
                for &id in ids {
                    if level == LEAF_LEVEL {
                        records.extend_from_slice(&tree.nodes.leaf(id).0.map(u32::to_le_bytes));
                    } else {
                        let quarters = tree.nodes.quarters(Node { level, id });
                        records.extend(quarters.map(|id| numbers_below[id as usize].to_le_bytes()));
                    }
                }
                chunk::write(
                    chunk::NODES,
                    &[&zstd::bulk::compress(records.as_flattened(), ZSTD_LEVEL)?],
                    out,
                )?;
            }
            numbers_below = vec![0; tree.nodes.count(level)];
            (1..).zip(ids).for_each(|(number, id)| numbers_below[id as usize] = number);
        }
        Ok(())
    }

    /// Reads the nodes that follow the outline in `stream`.
    pub fn read(&self, stream: &mut dyn Read) -> Result<Tree, Message> {
        let mut nodes = Nodes::default();
        let mut count_below = 0;
        let mut root = None;
        for (level, count) in self.levels() {
            let record_bytes = size_of::<u32>() * words_per_node(level);
            let mut added = 0;
            while added < count {
                let expected = NODES_PER_CHUNK.min((count - added) as usize) * record_bytes;
                let records = chunk::unpack(&chunk::read_kind(chunk::NODES, stream)?, expected)?;
                if records.len() != expected {
                    return Err(damaged());
                }
                for record in records.chunks(record_bytes) {
                    added += 1;
                    // An empty or repeated node would get an earlier id.
                    if add_node(&mut nodes, level, record.as_chunks().0, count_below) != Some(added) {
                        return Err(damaged());
                    }
                }
            }
            count_below = count;
            root = Some(Node { level, id: added });
        }
        let Some(root) = root else { return Ok(Tree::default()) };
        Tree::new(nodes, root, self.centre).map_err(|_| damaged())
    }
}

/// Lists the ids of the pattern's nodes for each level from the leaves up, in the order of the file.
fn ids_by_level(tree: &Tree) -> Vec<Vec<Id>> {
    if tree.is_empty() {
        return Vec::new();
    }
    let mut levels = vec![vec![tree.root().id]];
    for level in (LEAF_LEVEL + 1..=tree.root().level).rev() {
        let mut is_listed = vec![false; tree.nodes.count(level - 1)];
        is_listed[EMPTY as usize] = true;
        let quarters =
            levels[levels.len() - 1].iter().flat_map(|&id| tree.nodes.quarters(Node { level, id }));
        let below = quarters.filter(|id| !std::mem::replace(&mut is_listed[*id as usize], true)).collect();
        levels.push(below);
    }
    levels.reverse();
    levels
}

/// Adds a node from its record and returns its id, or `None` for a branch with a quarter that does not exist.
fn add_node(nodes: &mut Nodes, level: u32, words: &[[u8; 4]], count_below: u32) -> Option<Id> {
    let word = |index: usize| u32::from_le_bytes(words[index]);
    if level == LEAF_LEVEL {
        return Some(nodes.add_leaf(Leaf(std::array::from_fn(word))));
    }
    let quarters = std::array::from_fn(word);
    quarters.iter().all(|id| *id <= count_below).then(|| nodes.add_branch(level, quarters).id)
}
