//! Writing a macrocell file, from a tree or from strips of blocks. Each node is written as soon as its
//! quarters have been, so the file is never held in memory.
//!
//! Each line is one node of a quadtree: a *tile* of 8 x 8 cells, or a branch with the numbers of its four quarters.
//! A node of level n is 2^n cells a side, and a tree's [`Leaf`] has 32 x 32. A *block* is 64 x 64 cells, and a
//! *strip* is some complete rows of blocks.

use std::io::{self, Write};

use rustc_hash::FxHashMap;

use super::{CENTRE, MAX_LEVEL, MAX_NODES, TILE_LEVEL, TILE_SIDE, Tile};
use crate::life::pattern::WorldMetadata;
use crate::life::pattern::limits::MAX_BLOCKS;
use crate::life::pattern::rows::cropped;
use crate::life::pattern::write_limits::with_block_limit;
use crate::life::world::tree::{EMPTY, LEAF_LEVEL, LEAF_SIDE, Leaf, Node, Nodes, Tree};
use crate::life::world::{
    BLOCK_SIDE, Block, CellPos, CellSource, MAX_COORDINATE, MAX_SIDE, Rule, StripProducer, Topology, World,
};
use crate::shared::memory;
use crate::shared::text::{Message, msg};

const FIRST_LINE: &str = "[M2] (Lifefield)";
const BLOCK_LEVEL: u32 = BLOCK_SIDE.ilog2();
/// The most bytes that an entry of `known_lines` takes, which is while the map is growing.
const BYTES_PER_KNOWN_LINE: u64 = 112;
/// An entry of `known_leaves` takes as much memory as this many entries of `known_lines`.
const LINES_PER_LEAF: usize = 4;

/// Writes a world so that Golly opens it at the same position, generation and topology.
pub fn write(metadata: &WorldMetadata, cell_source: &mut CellSource, out: &mut dyn Write) -> io::Result<()> {
    let World { topology, ref rule } = metadata.world;
    let generation = metadata.generation_digits()?;
    // The format has no position: its root is always centred on the origin. So a tree is rebuilt around that
    // centre.
    let centre = topology.extent().middle_cell().moved(CENTRE.col, CENTRE.row);
    let recentred = match cell_source.tree.map(|tree| (tree, tree.recut(centre, MAX_NODES))) {
        Some((_, Ok(recentred))) => Some(recentred.ok_or_else(too_many_nodes)?),
        // There is no memory for a second tree, and the tree is too large to be read as strips.
        Some((tree, Err(shortage))) if tree.check_flat_size().is_err() => {
            return Err(Message::from(shortage).into());
        }
        // If there is no memory for a second tree, the world is written from its strips.
        Some((_, Err(_))) | None => None,
    };
    // For a world that a tree cannot hold, the reader expands the tree into blocks, so its limit
    // on blocks applies. If the world is large enough to pass that limit, a first pass counts its blocks.
    let is_read_as_blocks = !topology.suits_trees() || rule.fills_empty_space();
    let (rows, cols) = topology.extent().block_ranges();
    let blocks = rows.end.abs_diff(rows.start).saturating_mul(cols.end.abs_diff(cols.start));
    if is_read_as_blocks && blocks.saturating_mul(rule.plane_count() as u64) > MAX_BLOCKS {
        with_block_limit(rule, &mut cell_source.strips)(&mut |_| Ok(()))?;
    }
    writeln!(out, "{FIRST_LINE}\n#R {}", metadata.rule_and_suffix())?;
    if !metadata.generation.is_zero() {
        writeln!(out, "#G {generation}")?;
    }
    let layout = metadata.layout(topology.extent().middle_cell(), None);
    metadata.write_about(["#N ", "#O ", "#C "], layout, str::to_owned, out)?;
    match recentred {
        Some(tree) => LineWriter::new(out, rule).add_tree(&tree),
        None => LineWriter::new(out, rule).add_strips(&mut cell_source.strips, centre),
    }
}

/// Returns `tree` and the rule as a macrocell file, without a position or comments, for the clipboard.
pub fn clipboard_text(tree: &Tree, rule: &Rule) -> Result<String, Message> {
    let mut text = format!("{FIRST_LINE}\n#R {rule}\n").into_bytes();
    // A root this large might reach beyond the plane once the reader centres it, so it is rebuilt around that
    // centre.
    let recentred = if tree.root().level >= MAX_LEVEL - 1 {
        Some(tree.recut(CENTRE, MAX_NODES)?.ok_or_else(too_many_nodes)?)
    } else {
        None
    };
    LineWriter::new(&mut text, rule).add_tree(recentred.as_ref().unwrap_or(tree))?;
    Ok(String::from_utf8_lossy(&text).into_owned())
}

fn too_many_nodes() -> Message {
    msg!("export-too-many-nodes", limit = MAX_NODES)
}

/// The content of one line of the file.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum NodeLine {
    Tile(Tile),
    Branch { level: u32, quarters: [u32; 4] },
}

/// A node's `[row, column]` and its number in the file. The position is counted from the centre, in nodes of
/// its level.
type PlacedNode = ([i64; 2], u32);

/// Writes nodes as lines. Its `add` methods return the node's number in the file, which is 0 for an empty
/// node.
struct LineWriter<'a> {
    out: &'a mut dyn Write,
    /// Under a rule of many states Golly accepts no tiles, even if only the states 0 and 1 occur.
    has_many_states: bool,
    /// The number of the last node written. The first is 1.
    count: u32,
    /// The nodes that have been written, so that equal ones are written only once. Both maps are cleared when
    /// they take too much memory, which only makes the file longer.
    known_lines: FxHashMap<NodeLine, u32>,
    known_leaves: FxHashMap<[u32; LEAF_SIDE], u32>,
    /// The limit on both maps together, in entries of `known_lines`.
    max_known: usize,
    /// A buffer that is reused for each line.
    text: Vec<u8>,
}

impl<'a> LineWriter<'a> {
    fn new(out: &'a mut dyn Write, rule: &Rule) -> Self {
        Self {
            out,
            has_many_states: rule.states() > 2,
            count: 0,
            known_lines: FxHashMap::default(),
            known_leaves: FxHashMap::default(),
            max_known: (memory::room_with_reserve() / 2 / BYTES_PER_KNOWN_LINE) as usize,
            text: Vec::new(),
        }
    }

    fn add_tree(&mut self, tree: &Tree) -> io::Result<()> {
        self.add_node(&tree.nodes, tree.root(), &mut FxHashMap::default()).map(drop)
    }

    /// Equal nodes of a tree share one id, so `numbers` finds the repeats without a look at their cells.
    fn add_node(&mut self, nodes: &Nodes, node: Node, numbers: &mut FxHashMap<Node, u32>) -> io::Result<u32> {
        if node.id == EMPTY {
            return Ok(0);
        }
        if let Some(number) = numbers.get(&node) {
            return Ok(*number);
        }
        let number = if node.level == LEAF_LEVEL && self.has_many_states {
            self.add_states(&states_of(nodes.planes(node.id)), LEAF_LEVEL, [0, 0])?
        } else {
            let quarters = if node.level == LEAF_LEVEL {
                self.add_quarters_of(nodes.leaf(node.id))?
            } else {
                let ids = nodes.quarters(node);
                number_quarters(|index| {
                    self.add_node(nodes, Node { level: node.level - 1, id: ids[index] }, numbers)
                })?
            };
            self.write_line(NodeLine::Branch { level: node.level, quarters })?
        };
        numbers.insert(node, number);
        Ok(number)
    }

    fn add_strips(&mut self, source: &mut StripProducer, centre: CellPos) -> io::Result<()> {
        // This area holds any world, and its blocks are aligned with `centre`.
        let area = Topology::PLANE.extent().grown(MAX_SIDE).moved(centre.col, centre.row);
        let blocks_to_centre = (MAX_COORDINATE + MAX_SIDE) / BLOCK_SIDE;
        let mut placed = Vec::<PlacedNode>::new();
        cropped(area, source)(&mut |strip| {
            // The list may double its capacity, and the level above it needs a second list.
            let count = placed.len() as u64 + strip.block_count();
            memory::check_with_reserve(0, count * size_of::<PlacedNode>() as u64)?;
            for (at, block) in strip.blocks() {
                let number = if self.has_many_states {
                    self.add_states(&strip.states_in(at), BLOCK_LEVEL, [0, 0])?
                } else {
                    self.add_block(block)?
                };
                placed.push(([at.row - blocks_to_centre, at.col - blocks_to_centre], number));
            }
            Ok(())
        })?;
        self.add_levels_above(placed)
    }

    /// Joins the blocks in `placed` into their parents, level by level, up to the root.
    fn add_levels_above(&mut self, mut placed: Vec<PlacedNode>) -> io::Result<()> {
        for level in BLOCK_LEVEL + 1.. {
            // The root straddles the centre. Every other node lies to one side of it.
            let is_root =
                placed.iter().flat_map(|(position, _)| position).all(|position| (-1..=0).contains(position));
            // The root's quarters are at -1 and 0. Adding 1 gives them the same parent.
            let shifted = |position: &[i64; 2]| position.map(|index| index + i64::from(is_root));
            let parent = |position: &[i64; 2]| shifted(position).map(|index| index >> 1);
            placed.sort_unstable_by_key(|(position, _)| parent(position));
            let mut parents = Vec::new();
            for siblings in placed.chunk_by(|(one, _), (next, _)| parent(one) == parent(next)) {
                let mut quarters = [0; 4];
                for (position, number) in siblings {
                    let [row, col] = shifted(position);
                    quarters[((row & 1) * 2 + (col & 1)) as usize] = *number;
                }
                parents.push((parent(&siblings[0].0), self.add_line(NodeLine::Branch { level, quarters })?));
            }
            if is_root {
                break;
            }
            placed = parents;
        }
        Ok(())
    }

    fn add_block(&mut self, block: &Block) -> io::Result<u32> {
        let quarters = number_quarters(|index| {
            self.add_leaf(&Leaf::cut_from(block, index % 2 * LEAF_SIDE, index / 2 * LEAF_SIDE))
        })?;
        self.add_line(NodeLine::Branch { level: BLOCK_LEVEL, quarters })
    }

    fn add_leaf(&mut self, leaf: &Leaf) -> io::Result<u32> {
        if leaf.0 == [0; LEAF_SIDE] {
            return Ok(0);
        }
        if let Some(number) = self.known_leaves.get(&leaf.0) {
            return Ok(*number);
        }
        let quarters = self.add_quarters_of(leaf)?;
        let number = self.write_line(NodeLine::Branch { level: LEAF_LEVEL, quarters })?;
        self.forget_if_full();
        self.known_leaves.insert(leaf.0, number);
        Ok(number)
    }

    /// Adds the four 16 x 16 quarters of `leaf` and their tiles, and returns the numbers of the quarters.
    fn add_quarters_of(&mut self, leaf: &Leaf) -> io::Result<[u32; 4]> {
        number_quarters(|outer| {
            let quarters = number_quarters(|inner| {
                let top = TILE_SIDE * (outer / 2 * 2 + inner / 2);
                let left = TILE_SIDE * (outer % 2 * 2 + inner % 2);
                let bytes = std::array::from_fn(|y| (leaf.0[top + y] >> left) as u8);
                self.add_line(NodeLine::Tile(Tile::from_le_bytes(bytes)))
            })?;
            self.add_line(NodeLine::Branch { level: TILE_LEVEL + 1, quarters })
        })
    }

    /// Adds a part of a square of cells in Golly's form for many states. That form has no tiles: the quarters of a
    /// node of level 1 are states.
    fn add_states<const SIDE: usize>(
        &mut self,
        states: &[[u8; SIDE]; SIDE],
        level: u32,
        [col, row]: [usize; 2],
    ) -> io::Result<u32> {
        // A node of level 0 is one cell.
        let Some(below) = level.checked_sub(1) else { return Ok(states[row][col].into()) };
        let quarter_side = 1 << below;
        let quarters = number_quarters(|index| {
            self.add_states(states, below, [col + index % 2 * quarter_side, row + index / 2 * quarter_side])
        })?;
        self.add_line(NodeLine::Branch { level, quarters })
    }

    /// Writes `line` unless its node is empty or has been written already.
    fn add_line(&mut self, line: NodeLine) -> io::Result<u32> {
        if matches!(line, NodeLine::Tile(0) | NodeLine::Branch { quarters: [0, 0, 0, 0], .. }) {
            return Ok(0);
        }
        if let Some(number) = self.known_lines.get(&line) {
            return Ok(*number);
        }
        let number = self.write_line(line)?;
        self.forget_if_full();
        self.known_lines.insert(line, number);
        Ok(number)
    }

    fn forget_if_full(&mut self) {
        if self.known_lines.len() + LINES_PER_LEAF * self.known_leaves.len() >= self.max_known {
            self.known_lines.clear();
            self.known_leaves.clear();
        }
    }

    fn write_line(&mut self, line: NodeLine) -> io::Result<u32> {
        if self.count as usize == MAX_NODES {
            return Err(too_many_nodes().into());
        }
        self.text.clear();
        match line {
            NodeLine::Tile(tile) => write_tile(tile, &mut self.text),
            NodeLine::Branch { level, quarters: [nw, ne, sw, se] } => {
                writeln!(self.text, "{level} {nw} {ne} {sw} {se}")?
            }
        }
        self.out.write_all(&self.text)?;
        self.count += 1;
        Ok(self.count)
    }
}

/// Returns the state of each cell of a leaf, row by row, given the leaf's bit planes.
fn states_of<'a>(planes: impl Iterator<Item = &'a Leaf>) -> [[u8; LEAF_SIDE]; LEAF_SIDE] {
    let mut states = [[0; LEAF_SIDE]; LEAF_SIDE];
    for (plane, leaf) in planes.enumerate() {
        // Plane 0 counts 1, and the further planes are the binary digits of the rest.
        let weight = 1 << plane.saturating_sub(1);
        for (line, word) in states.iter_mut().zip(leaf.0) {
            for (col, state) in line.iter_mut().enumerate() {
                *state += (word >> col & 1) as u8 * weight;
            }
        }
    }
    states
}

/// Calls `number_of` for each quarter of a node, row by row, and returns the four numbers.
fn number_quarters(mut number_of: impl FnMut(usize) -> io::Result<u32>) -> io::Result<[u32; 4]> {
    Ok([number_of(0)?, number_of(1)?, number_of(2)?, number_of(3)?])
}

/// Appends the line for a tile. Trailing dead cells and trailing dead rows are left out.
fn write_tile(mut tile: Tile, text: &mut Vec<u8>) {
    while tile != 0 {
        let row = tile as u8;
        let width = u8::BITS - row.leading_zeros();
        text.extend((0..width).map(|col| b".*"[usize::from(row >> col & 1)]));
        text.push(b'$');
        tile >>= TILE_SIDE;
    }
    text.push(b'\n');
}
