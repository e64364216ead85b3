//! The chunks that hold a quadtree: an outline with the number of nodes in each *layer* (see `layers`), then the nodes
//! layer by layer from the leaves up, compressed with zstd. The last layer has only the root.

use std::io::{self, Read, Write};

use super::chunk::{self, damaged};
use super::layers::{Layer, Numbering, layers_of};
use crate::life::world::tree::{EMPTY, Id, Node, Nodes, Tree};
use crate::life::world::{CellPos, MAX_COORDINATE};
use crate::shared::text::{Message, bytes, msg};

/// A chunk of this many leaves is 2 MiB before compression.
const NODES_PER_CHUNK: usize = 1 << 14;
const ZSTD_LEVEL: i32 = 1;
/// The highest level of a root. A node of level n is 2^n cells a side.
const MAX_LEVEL: u32 = 63;
/// The most memory that the nodes may take.
const MAX_MEMORY: u64 = 8 << 30;

/// The content of the chunk that comes before the nodes.
pub struct TreeOutline {
    centre: CellPos,
    /// The layers from the leaves up, each with its number of nodes. An empty tree has none.
    layers: Vec<(Layer, u32)>,
}

impl TreeOutline {
    /// Counts the nodes that the root reaches, leaving out any others that the tree still stores. Fails if there are
    /// too many to read back.
    pub fn of(tree: &Tree) -> Result<Self, Message> {
        let layers = layers_of(tree).iter().map(|(layer, ids)| (*layer, ids.len() as u32)).collect();
        Self { centre: tree.centre(), layers }.within_limit()
    }

    /// Decodes a chunk of `kind`, and fails if that is not an outline.
    pub fn decode(kind: u8, payload: &[u8]) -> Result<Self, Message> {
        if !chunk::is_outline(kind) {
            return Err(chunk::unexpected(kind));
        }
        let (centre, counts) = payload.split_first_chunk::<16>().ok_or_else(damaged)?;
        let [col, row] = [0, 1].map(|axis| i64::from_le_bytes(centre.as_chunks().0[axis]));
        let (counts, rest) = counts.as_chunks();
        let counts = counts.iter().copied().map(u32::from_le_bytes);
        // This is more layers than any tree has, so an outline that is cut here is still refused.
        let layers = Layer::upwards(kind == chunk::TREE_OF_STATES).take(MAX_LEVEL as usize);
        let layers: Vec<_> = layers.zip(counts).collect();
        let ends_in_root = matches!(layers.last(), None | Some((Layer::Branches(..=MAX_LEVEL), 1)));
        let is_near = col.unsigned_abs().max(row.unsigned_abs()) <= MAX_COORDINATE as u64;
        if !(rest.is_empty() && is_near && ends_in_root) {
            return Err(damaged());
        }
        Self { centre: CellPos { col, row }, layers }.within_limit()
    }

    /// Returns the bytes that the nodes take once they are read.
    pub fn memory(&self) -> u64 {
        self.layers.iter().map(|(layer, count)| layer.memory((*count).into())).sum()
    }

    /// Like [`Self::memory`], plus the per-node summaries that the tree needs to count its population.
    pub fn memory_with_summaries(&self) -> u64 {
        let has_stacks = self.layers.iter().any(|(layer, _)| *layer == Layer::Stacks);
        self.memory()
            + self
                .layers
                .iter()
                .map(|(layer, count)| layer.summary_memory((*count).into(), has_stacks))
                .sum::<u64>()
    }

    fn within_limit(self) -> Result<Self, Message> {
        if self.memory() > MAX_MEMORY {
            return Err(msg!("snapshot-tree-too-large", limit = bytes(MAX_MEMORY)));
        }
        Ok(self)
    }

    /// Writes the outline, and then the nodes of `tree`, from which the outline must have been made. The tree
    /// is not copied, so even one that fills the memory can be written.
    pub fn write(&self, tree: &Tree, out: &mut dyn Write) -> io::Result<()> {
        let has_stacks = self.layers.iter().any(|(layer, _)| *layer == Layer::Stacks);
        let kind = if has_stacks { chunk::TREE_OF_STATES } else { chunk::TREE };
        let centre = [self.centre.col, self.centre.row].map(i64::to_le_bytes);
        let counts: Vec<_> = self.layers.iter().flat_map(|(_, count)| count.to_le_bytes()).collect();
        chunk::write(kind, &[centre.as_flattened(), &counts], out)?;
        let mut below = Numbering::default();
        for (layer, ids) in layers_of(tree) {
            for ids in ids.chunks(NODES_PER_CHUNK) {
                let mut records = Vec::new();
                ids.iter().for_each(|id| layer.write_record(&tree.nodes, *id, &below, &mut records));
                chunk::write(
                    chunk::NODES,
                    &[&zstd::bulk::compress(records.as_flattened(), ZSTD_LEVEL)?],
                    out,
                )?;
            }
            below = Numbering::new(&tree.nodes, layer, &ids);
        }
        Ok(())
    }

    /// Reads the nodes that follow the outline in `stream`.
    pub fn read(&self, stream: &mut dyn Read) -> Result<Tree, Message> {
        let mut nodes = Nodes::default();
        // The id of each node of the layer below, by its number.
        let mut ids_below: Vec<Id> = Vec::new();
        for &(layer, count) in &self.layers {
            let record_bytes = size_of::<u32>() * layer.record_words();
            let mut ids = vec![EMPTY];
            for first in (0..count as usize).step_by(NODES_PER_CHUNK) {
                let expected = NODES_PER_CHUNK.min(count as usize - first) * record_bytes;
                let records = chunk::unpack(&chunk::read_kind(chunk::NODES, stream)?, expected)?;
                if records.len() != expected {
                    return Err(damaged());
                }
                for record in records.chunks(record_bytes) {
                    let id_below = |number: u32| ids_below.get(number as usize).copied();
                    let id =
                        layer.add_record(&mut nodes, record.as_chunks().0, id_below).ok_or_else(damaged)?;
                    // Leaves and branches get their numbers as ids. An empty or repeated one would get an earlier id.
                    if layer != Layer::Stacks && id as usize != ids.len() {
                        return Err(damaged());
                    }
                    ids.push(id);
                }
            }
            ids_below = ids;
        }
        let Some(&(Layer::Branches(level), _)) = self.layers.last() else { return Ok(Tree::default()) };
        Tree::new(nodes, Node { level, id: ids_below[1] }, self.centre).map_err(|_| damaged())
    }
}
