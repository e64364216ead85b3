//! Reading a macrocell file as a tree. Time and memory depend on the number of lines, not on the number of cells.
//!
//! Each line of the file defines one node of a quadtree. A node of level n is 2^n cells a side. It is either a
//! *tile* of 8 x 8 cells, drawn as in `.*$..*$***$`, or a *branch*, `level nw ne sw se`, which gives the numbers of
//! four earlier nodes. Nodes are numbered from 1, 0 is the empty node of any level, and the last node is the root.
//! A file of many states has no tiles. Its branches go down to level 1, where the four numbers are the states of cells.
//!
//! A [`Leaf`] of the tree that is built is larger than a tile: it has 32 x 32 cells, and is of level 5.

use super::{CENTRE, MAX_LEVEL, MAX_NODES, TILE_LEVEL, TILE_SIDE, Tile};
use crate::life::pattern::boundary::{skip_second_pattern, starts_pattern};
use crate::life::pattern::draft::{Draft, Syntax};
use crate::life::pattern::limits::too_far;
use crate::life::pattern::lines::Lines;
use crate::life::pattern::tokens::{excerpt, unexpected};
use crate::life::world::tree::{EMPTY, Id, LEAF_LEVEL, LEAF_SIDE, Leaf, Node, Nodes, Tree};
use crate::life::world::{MOST_PLANES, planes_for, planes_of};
use crate::shared::memory;
use crate::shared::text::{Message, msg};

/// The number of nodes between checks of the memory budget.
const CHECK_INTERVAL: usize = 4096;

/// The node that one line of the file defines.
#[derive(Clone, Copy)]
enum ParsedNode {
    Tile(Tile),
    /// A branch that is smaller than a leaf. It is drawn only as a part of one.
    Small {
        level: u32,
        numbers: [u32; 4],
    },
    /// A leaf or a branch of the tree that is being built.
    Node(Node),
}

impl ParsedNode {
    fn level(self) -> u32 {
        match self {
            Self::Tile(_) => TILE_LEVEL,
            Self::Small { level, .. } | Self::Node(Node { level, .. }) => level,
        }
    }

    /// Node 0 is the empty node of every level, so a node that is not in the tree counts as empty.
    fn id(self) -> Id {
        if let Self::Node(node) = self { node.id } else { EMPTY }
    }
}

struct TreeReader {
    /// The file's nodes so far, indexed by their numbers. The first entry is the empty node.
    entries: Vec<ParsedNode>,
    /// The leaves and branches of the tree that is being built.
    nodes: Nodes,
    /// The highest state in any line so far, which says how many bit planes a leaf may need.
    highest_state: u8,
}

/// Reads the lines after the `[M2]` header into `draft`.
pub fn read(lines: &mut Lines, draft: &mut Draft) -> Result<(), Message> {
    draft.syntax = Syntax::Macrocell;
    let mut reader =
        TreeReader { entries: vec![ParsedNode::Tile(0)], nodes: Nodes::default(), highest_state: 1 };
    while lines.advance()? {
        let line = lines.text();
        let has_nodes = reader.entries.len() > 1;
        draft.is_past_heading = has_nodes;
        if let Some(generation) = line.strip_prefix("#G ") {
            draft.set_generation(generation)?;
        } else if has_nodes && starts_pattern(line) {
            skip_second_pattern(lines, draft)?;
        } else if !draft.take_comment_line(line)? {
            // The rule comes before the first node, and decides which states there are.
            if !has_nodes {
                draft.apply_rule_hints()?;
            }
            reader.add_line(line, draft)?;
        }
    }
    // An empty file still has a position, the root's corner, which decides the size of a world that is fitted
    // to it.
    let half_side = 1 << (reader.last_node().level() - 1);
    draft.origin = Some([CENTRE.col - half_side, CENTRE.row - half_side]);
    draft.tree = Some(reader.into_tree()?).filter(|tree| !tree.is_empty());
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
    Ok(ParsedNode::Tile(cells))
}

/// Parses a branch's line, `level nw ne sw se`, into the level and the numbers of the four quarters.
fn parse_branch(line: &str) -> Option<(u32, [u32; 4])> {
    let mut words = line.split_ascii_whitespace();
    let mut number = || words.next()?.parse().ok();
    let level = number().filter(|level| *level > 0)?;
    let quarters = [number()?, number()?, number()?, number()?];
    words.next().is_none().then_some((level, quarters))
}

impl TreeReader {
    /// Returns the node that was defined last, which at the end of the file is the root.
    fn last_node(&self) -> ParsedNode {
        self.entries[self.entries.len() - 1]
    }

    /// Adds the node that `line` defines.
    fn add_line(&mut self, line: &str, draft: &Draft) -> Result<(), Message> {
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
            parse_tile(line)?
        } else {
            self.build_branch(line, draft)?
        };
        self.entries.push(entry);
        Ok(())
    }

    /// Builds the node for a branch's line.
    fn build_branch(&mut self, line: &str, draft: &Draft) -> Result<ParsedNode, Message> {
        let (level, numbers) =
            parse_branch(line).ok_or_else(|| msg!("pattern-node", text = excerpt(line)))?;
        if level > MAX_LEVEL {
            return Err(msg!("pattern-too-deep", level = level, limit = MAX_LEVEL));
        }
        for number in numbers.into_iter().filter(|number| *number > 0) {
            if level == 1 {
                self.note_state(number, draft)?;
            } else if self.entries.get(number as usize).is_none_or(|entry| entry.level() != level - 1) {
                return Err(msg!("pattern-node-reference", node = number, level = level - 1));
            }
        }
        let small = ParsedNode::Small { level, numbers };
        Ok(match level {
            ..LEAF_LEVEL => small,
            LEAF_LEVEL => ParsedNode::Node(Node { level, id: self.add_leaf(small) }),
            _ => {
                let quarters = numbers.map(|number| self.entries[number as usize].id());
                ParsedNode::Node(self.nodes.add_branch(level, quarters))
            }
        })
    }

    /// Fails if the rule does not have `state`.
    fn note_state(&mut self, state: u32, draft: &Draft) -> Result<(), Message> {
        if state > self.highest_state.into() {
            if state >= draft.allowed_states().into() {
                return Err(draft.lacks_state(state.into()));
            }
            self.highest_state = state as u8;
        }
        Ok(())
    }

    /// Adds a leaf that has `node` in its top left corner.
    fn add_leaf(&mut self, node: ParsedNode) -> Id {
        let mut planes = [Leaf([0; LEAF_SIDE]); MOST_PLANES];
        self.draw(node, [0, 0], &mut planes);
        self.nodes.add_planes(planes.into_iter().take(planes_for(self.highest_state)))
    }

    /// Draws `node` into the bit planes of a leaf, with its top left at a column and a row.
    fn draw(&self, node: ParsedNode, [col, row]: [usize; 2], planes: &mut [Leaf; MOST_PLANES]) {
        match node {
            ParsedNode::Tile(tile) => {
                // A row of cells is a byte in the tile, and a word in the leaf.
                for (word, byte) in planes[0].0[row..].iter_mut().zip(tile.to_le_bytes()) {
                    *word |= u32::from(byte) << col;
                }
            }
            ParsedNode::Small { level, numbers } => {
                let quarter_side = 1 << (level - 1);
                for (index, number) in numbers.into_iter().enumerate().filter(|(_, number)| *number > 0) {
                    let col = col + index % 2 * quarter_side;
                    let row = row + index / 2 * quarter_side;
                    if level == 1 {
                        planes_of(number as u8).for_each(|plane| planes[plane].0[row] |= 1 << col);
                    } else {
                        self.draw(self.entries[number as usize], [col, row], planes);
                    }
                }
            }
            ParsedNode::Node(_) => unreachable!("the parts of a leaf are smaller than a leaf"),
        }
    }

    /// Makes the tree whose root is the last node of the file.
    fn into_tree(mut self) -> Result<Tree, Message> {
        let last = self.last_node();
        let leaf = match last {
            ParsedNode::Node(node) if node.level > LEAF_LEVEL => {
                drop(self.entries);
                memory::check(0, self.nodes.summary_bytes())?;
                return Tree::new(self.nodes, node, CENTRE).map_err(|_| too_far());
            }
            ParsedNode::Node(node) => node.id,
            _ => self.add_leaf(last),
        };
        // A tree's root must be a branch. A smaller root becomes the bottom right quarter of one, at its own
        // position.
        let root = self.nodes.add_branch(LEAF_LEVEL + 1, [EMPTY, EMPTY, EMPTY, leaf]);
        let half_side = 1 << (last.level() - 1);
        Tree::new(self.nodes, root, CENTRE.moved(-half_side, -half_side)).map_err(|_| too_far())
    }
}
