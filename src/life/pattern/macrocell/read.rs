//! Reading a macrocell file as a tree. For a pattern of two states, time and memory depend on the number of lines, not
//! on the number of cells. A pattern with more states is expanded into blocks of cells.
//!
//! Each line of the file defines one node of a quadtree. A node of level n is 2^n cells a side. It is either a
//! *tile* of 8 x 8 cells, drawn as in `.*$..*$***$`, or a *branch*, `level nw ne sw se`, which gives the numbers of
//! four earlier nodes. Nodes are numbered from 1, 0 is the empty node of any level, and the last node is the root.
//! A [`Leaf`] of the tree that is built is larger than a tile: it has 32 x 32 cells, and is of level 5.

use super::{CENTRE, MAX_LEVEL, MAX_NODES, TILE_LEVEL, TILE_SIDE, Tile, tile_in_leaf};
use crate::life::pattern::boundary::{skip_second_pattern, starts_pattern};
use crate::life::pattern::draft::Draft;
use crate::life::pattern::limits::too_far;
use crate::life::pattern::lines::Lines;
use crate::life::pattern::tokens::{excerpt, unexpected};
use crate::life::world::planes_of;
use crate::life::world::tree::{EMPTY, Id, LEAF_LEVEL, LEAF_SIDE, Leaf, Node, Nodes, Tree};
use crate::shared::memory;
use crate::shared::text::{Message, msg};

/// The number of nodes between checks of the memory budget.
const CHECK_INTERVAL: usize = 4096;

/// The node that one line of the file defines.
#[derive(Clone, Copy)]
enum ParsedNode {
    /// A node no larger than a tile. A smaller one lies in the top left corner of `cells`.
    Bits { level: u32, cells: Tile },
    /// A node of 16 x 16 cells, given by the numbers of its four tiles.
    FourTiles([u32; 4]),
    /// A leaf or a branch of the tree that is being built.
    Node(Node),
}

impl ParsedNode {
    fn level(self) -> u32 {
        match self {
            Self::Bits { level, .. } | Self::Node(Node { level, .. }) => level,
            Self::FourTiles(_) => TILE_LEVEL + 1,
        }
    }

    // Node 0 is the empty node of every level, so the next three methods treat a node of another variant as empty.
    fn cells(self) -> Tile {
        if let Self::Bits { cells, .. } = self { cells } else { 0 }
    }

    fn tiles(self) -> [u32; 4] {
        if let Self::FourTiles(numbers) = self { numbers } else { [0; 4] }
    }

    fn id(self) -> Id {
        if let Self::Node(node) = self { node.id } else { EMPTY }
    }
}

/// Builds the tree of one bit plane. Plane 0 has the cells that are not dead, and rules with more than two states have
/// further planes for the bits of the state less one.
struct PlaneReader {
    plane: usize,
    /// The file's nodes so far, indexed by their numbers. The first entry is the empty node.
    entries: Vec<ParsedNode>,
    /// The leaves and branches of the tree that is being built.
    nodes: Nodes,
}

/// Reads the lines after the `[M2]` header into `draft`.
pub fn read(lines: &mut Lines, draft: &mut Draft) -> Result<(), Message> {
    let new_reader = |plane| PlaneReader {
        plane,
        entries: vec![ParsedNode::Bits { level: TILE_LEVEL, cells: 0 }],
        nodes: Nodes::default(),
    };
    let mut readers = vec![new_reader(0)];
    while lines.advance()? {
        let line = lines.text();
        let has_nodes = readers[0].entries.len() > 1;
        draft.is_past_heading = has_nodes;
        if let Some(generation) = line.strip_prefix("#G ") {
            draft.set_generation(generation)?;
        } else if has_nodes && starts_pattern(line) {
            skip_second_pattern(lines, draft)?;
        } else if !draft.take_comment_line(line)? {
            // The rule comes before the first node, and decides how many planes there are.
            if !has_nodes {
                draft.apply_rule_hints()?;
                readers = (0..draft.rule().plane_count()).map(new_reader).collect();
            }
            readers.iter_mut().try_for_each(|reader| reader.add_line(line, draft))?;
        }
    }
    // An empty file still has a position, the root's corner, which decides the size of a world that is fitted
    // to it.
    let half_side = 1 << (readers[0].last_node().level() - 1);
    draft.origin = Some([CENTRE.col - half_side, CENTRE.row - half_side]);
    let mut trees = readers.into_iter().map(PlaneReader::into_tree).collect::<Result<Vec<_>, _>>()?;
    let has_two_states = trees[1..].iter().all(Tree::is_empty);
    if has_two_states {
        draft.tree = Some(trees.swap_remove(0)).filter(|tree| !tree.is_empty());
        return Ok(());
    }
    // A tree holds only two states, so a pattern with more is expanded into blocks of cells, plane by plane.
    draft.limits.check_planned_blocks(trees[0].block_count().saturating_mul(trees.len() as u64))?;
    draft.origin = Some([0, 0]);
    for (plane, tree) in trees.iter().enumerate() {
        let mut for_each_strip = tree.source();
        for_each_strip(&mut |strip| {
            draft.cells.plane_mut(plane).overlay(strip, 0, 0);
            Ok(())
        })?;
    }
    Ok(())
}

/// Parses a tile's line, such as `.*$..*$***$`, in which `.` is dead, `*` is alive and `$` ends a row.
fn parse_tile(line: &str) -> Result<ParsedNode, Message> {
    let mut cells = 0;
    let mut x = 0;
    let mut y = 0;
    for (index, byte) in line.bytes().enumerate() {
        match byte {
            b'$' => {
                x = 0;
                y += 1;
            }
            b'.' => x += 1,
            b'*' if x < TILE_SIDE && y < TILE_SIDE => {
                cells |= 1 << (TILE_SIDE * y + x);
                x += 1;
            }
            b'*' => return Err(msg!("pattern-node", text = excerpt(line))),
            b' ' | b'\t' => {}
            _ => return Err(unexpected(&line[index..], "macrocell")),
        }
    }
    Ok(ParsedNode::Bits { level: TILE_LEVEL, cells })
}

/// Parses a branch's line, `level nw ne sw se`, into the level and the numbers of the four quarters.
fn parse_branch(line: &str) -> Option<(u32, [u32; 4])> {
    let mut words = line.split_ascii_whitespace();
    let mut number = || words.next()?.parse().ok();
    let level = number().filter(|level| *level > 0)?;
    let quarters = [number()?, number()?, number()?, number()?];
    words.next().is_none().then_some((level, quarters))
}

impl PlaneReader {
    /// Returns the node that was defined last, which at the end of the file is the root.
    fn last_node(&self) -> ParsedNode {
        self.entries[self.entries.len() - 1]
    }

    /// Adds the node that `line` defines.
    fn add_line(&mut self, line: &str, draft: &mut Draft) -> Result<(), Message> {
        if self.entries.len() > MAX_NODES {
            return Err(msg!("pattern-too-many-nodes", limit = MAX_NODES));
        }
        if self.entries.len().is_multiple_of(CHECK_INTERVAL) {
            let held = size_of_val(&self.entries[..]) as u64 + self.nodes.memory();
            // The list grows by an eighth at a time, since doubling it could pass the memory budget.
            let more = CHECK_INTERVAL.max(self.entries.len() / 8);
            memory::check(held, (more * size_of::<ParsedNode>()) as u64)?;
            if self.entries.capacity() < self.entries.len() + CHECK_INTERVAL {
                self.entries.reserve_exact(more);
            }
        }
        let entry = if line.starts_with(['.', '*', '$']) {
            // A tile has only the states 0 and 1, so it is empty in the higher planes.
            parse_tile(if self.plane == 0 { line } else { "" })?
        } else {
            self.build_branch(line, draft)?
        };
        self.entries.push(entry);
        Ok(())
    }

    /// Builds the node for a branch's line. At level 1, which Golly uses in files of many states, the four numbers
    /// are the states of cells rather than the numbers of nodes.
    fn build_branch(&mut self, line: &str, draft: &mut Draft) -> Result<ParsedNode, Message> {
        let (level, numbers) =
            parse_branch(line).ok_or_else(|| msg!("pattern-node", text = excerpt(line)))?;
        if level > MAX_LEVEL {
            return Err(msg!("pattern-too-deep", level = level, limit = MAX_LEVEL));
        }
        let mut quarters = [self.entries[0]; 4];
        for (quarter, number) in quarters.iter_mut().zip(numbers).filter(|(_, number)| *number > 0) {
            *quarter = if level == 1 {
                let state = draft.state(number.into())?;
                let is_in_plane = planes_of(state).any(|plane| plane == self.plane);
                ParsedNode::Bits { level: 0, cells: is_in_plane.into() }
            } else {
                match self.entries.get(number as usize) {
                    Some(entry) if entry.level() == level - 1 => *entry,
                    _ => return Err(msg!("pattern-node-reference", node = number, level = level - 1)),
                }
            };
        }
        Ok(if level <= TILE_LEVEL {
            // Each quarter's cells are shifted to their corner of the node. No two overlap, so the sum is their union.
            let quarter_side = 1 << (level - 1);
            let moved = |index: usize| {
                let row = index / 2 * quarter_side;
                let col = index % 2 * quarter_side;
                quarters[index].cells() << (row * TILE_SIDE + col)
            };
            ParsedNode::Bits { level, cells: (0..4).map(moved).sum() }
        } else if level < LEAF_LEVEL {
            ParsedNode::FourTiles(numbers)
        } else if level == LEAF_LEVEL {
            ParsedNode::Node(Node { level, id: self.nodes.add_leaf(self.build_leaf(quarters)) })
        } else {
            ParsedNode::Node(self.nodes.add_branch(level, quarters.map(ParsedNode::id)))
        })
    }

    /// Draws the sixteen tiles of four 16 x 16 nodes into one leaf.
    fn build_leaf(&self, quarters: [ParsedNode; 4]) -> Leaf {
        let mut leaf = Leaf([0; LEAF_SIDE]);
        for (outer, quarter) in quarters.into_iter().enumerate() {
            for (inner, number) in quarter.tiles().into_iter().enumerate() {
                draw_tile(self.entries[number as usize].cells(), tile_in_leaf(outer, inner), &mut leaf);
            }
        }
        leaf
    }

    /// Makes the tree whose root is the last node of the file.
    fn into_tree(mut self) -> Result<Tree, Message> {
        let last = self.last_node();
        let empty = self.entries[0];
        // A root that is smaller than a leaf goes in the top left of this leaf. One of 16 x 16 cells is drawn here,
        // and a smaller one in the last arm below.
        let mut leaf = self.build_leaf([last, empty, empty, empty]);
        let root = match last {
            ParsedNode::Node(node) if node.level > LEAF_LEVEL => {
                drop(self.entries);
                memory::check(0, self.nodes.summary_bytes())?;
                return Tree::new(self.nodes, node, CENTRE).map_err(|_| too_far());
            }
            ParsedNode::Node(node) => node.id,
            _ => {
                draw_tile(last.cells(), [0, 0], &mut leaf);
                self.nodes.add_leaf(leaf)
            }
        };
        // A tree's root must be a branch. A smaller root becomes the bottom right quarter of one, at its own
        // position.
        let root = self.nodes.add_branch(LEAF_LEVEL + 1, [EMPTY, EMPTY, EMPTY, root]);
        let half_side = 1 << (last.level() - 1);
        Tree::new(self.nodes, root, CENTRE.moved(-half_side, -half_side)).map_err(|_| too_far())
    }
}

/// Copies `tile` into `leaf` at a column and row that are counted in tiles. A row of cells is a byte in the tile,
/// and a word in the leaf.
fn draw_tile(tile: Tile, [col, row]: [usize; 2], leaf: &mut Leaf) {
    for (word, byte) in leaf.0[TILE_SIDE * row..].iter_mut().zip(tile.to_le_bytes()) {
        *word |= u32::from(byte) << (TILE_SIDE * col);
    }
}
