//! Reading a macrocell file as a tree. Time and memory depend on the number of lines, not on the number of
//! cells.

use super::{CENTRE, MAX_LEVEL, MAX_NODES, SQUARE_LEVEL, Square, square_in_leaf};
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
    /// A node no larger than a square. A smaller one lies in the top left corner of `cells`.
    Bits { level: u32, cells: Square },
    /// A node of 16 x 16 cells, given by the numbers of its four squares.
    FourSquares([u32; 4]),
    /// A leaf or a branch of the tree that is being built.
    Node(Node),
}

impl ParsedNode {
    fn level(self) -> u32 {
        match self {
            Self::Bits { level, .. } | Self::Node(Node { level, .. }) => level,
            Self::FourSquares(_) => SQUARE_LEVEL + 1,
        }
    }

    // Node 0 is the empty node of every level, so these three treat a node of another variant as empty.
    fn cells(self) -> Square {
        if let Self::Bits { cells, .. } = self { cells } else { 0 }
    }

    fn squares(self) -> [u32; 4] {
        if let Self::FourSquares(numbers) = self { numbers } else { [0; 4] }
    }

    fn id(self) -> Id {
        if let Self::Node(node) = self { node.id } else { EMPTY }
    }
}

/// Builds the tree of one bit plane of the cells' states.
struct PlaneReader {
    plane: usize,
    /// The nodes so far, indexed by their numbers in the file.
    entries: Vec<ParsedNode>,
    nodes: Nodes,
}

pub fn read(lines: &mut Lines, draft: &mut Draft) -> Result<(), Message> {
    let new = |plane| PlaneReader {
        plane,
        entries: vec![ParsedNode::Bits { level: SQUARE_LEVEL, cells: 0 }],
        nodes: Nodes::default(),
    };
    let mut readers = vec![new(0)];
    while lines.advance()? {
        let line = lines.text();
        if let Some(generation) = line.strip_prefix("#G ") {
            draft.set_generation(generation)?;
        } else if readers[0].entries.len() > 1 && starts_pattern(line) {
            skip_second_pattern(lines, draft)?;
        } else if !draft.take_comment_line(line)? {
            // The rule comes before the first node.
            if readers[0].entries.len() == 1 {
                draft.apply_rule_hints()?;
                readers = (0..draft.rule().plane_count()).map(new).collect();
            }
            readers.iter_mut().try_for_each(|reader| reader.add(line, draft))?;
        }
    }
    // An empty file still has a position, the root's corner, which decides the size of a world that is fitted
    // to it.
    let half = 1 << (readers[0].entries[readers[0].entries.len() - 1].level() - 1);
    draft.origin = Some([CENTRE.col - half, CENTRE.row - half]);
    let mut trees = readers.into_iter().map(PlaneReader::into_tree).collect::<Result<Vec<_>, _>>()?;
    if trees[1..].iter().all(Tree::is_empty) {
        draft.tree = Some(trees.swap_remove(0)).filter(|tree| !tree.is_empty());
        return Ok(());
    }
    // A tree holds only two states, so cells with more are flattened.
    draft.limits.check_planned_blocks(trees[0].block_count().saturating_mul(trees.len() as u64))?;
    draft.origin = Some([0, 0]);
    for (plane, tree) in trees.iter().enumerate() {
        tree.source()(&mut |strip| {
            draft.cells.plane_mut(plane).overlay(strip, 0, 0);
            Ok(())
        })?;
    }
    Ok(())
}

/// Parses a square's line, such as `.*$..*$***$`.
fn square(line: &str) -> Result<ParsedNode, Message> {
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
            b'*' if x < 8 && y < 8 => {
                cells |= 1 << (8 * y + x);
                x += 1;
            }
            b'*' => return Err(msg!("pattern-node", text = excerpt(line))),
            b' ' | b'\t' => {}
            _ => return Err(unexpected(&line[index..], "macrocell")),
        }
    }
    Ok(ParsedNode::Bits { level: SQUARE_LEVEL, cells })
}

/// Parses a branch's line, `level nw ne sw se`.
fn five_numbers(line: &str) -> Option<(u32, [u32; 4])> {
    let mut words = line.split_ascii_whitespace();
    let mut number = || words.next()?.parse().ok();
    let level = number().filter(|level| *level > 0)?;
    let quarters = [number()?, number()?, number()?, number()?];
    words.next().is_none().then_some((level, quarters))
}

impl PlaneReader {
    fn add(&mut self, line: &str, draft: &mut Draft) -> Result<(), Message> {
        if self.entries.len() > MAX_NODES {
            return Err(msg!("pattern-too-many-nodes", limit = MAX_NODES));
        }
        if self.entries.len().is_multiple_of(CHECK_INTERVAL) {
            let held = size_of_val(&self.entries[..]) as u64 + self.nodes.memory();
            let more = CHECK_INTERVAL.max(self.entries.len() / 8);
            memory::check(held, (more * size_of::<ParsedNode>()) as u64)?;
            if self.entries.capacity() < self.entries.len() + CHECK_INTERVAL {
                self.entries.reserve_exact(more);
            }
        }
        let entry = if line.starts_with(['.', '*', '$']) {
            // A square has only the states 0 and 1, so it is empty in the higher planes.
            square(if self.plane == 0 { line } else { "" })?
        } else {
            self.branch(line, draft)?
        };
        self.entries.push(entry);
        Ok(())
    }

    /// Parses a branch. At level 1, which Golly uses in files of many states, the four numbers are the states
    /// of cells.
    fn branch(&mut self, line: &str, draft: &mut Draft) -> Result<ParsedNode, Message> {
        let (level, numbers) =
            five_numbers(line).ok_or_else(|| msg!("pattern-node", text = excerpt(line)))?;
        if level > MAX_LEVEL {
            return Err(msg!("pattern-too-deep", level = level, limit = MAX_LEVEL));
        }
        let mut quarters = [self.entries[0]; 4];
        for (quarter, number) in quarters.iter_mut().zip(numbers).filter(|(_, number)| *number > 0) {
            *quarter = match self.entries.get(number as usize) {
                _ if level == 1 => {
                    let mut planes = planes_of(draft.state(number.into())?);
                    ParsedNode::Bits { level: 0, cells: planes.any(|plane| plane == self.plane).into() }
                }
                Some(entry) if entry.level() == level - 1 => *entry,
                _ => return Err(msg!("pattern-node-reference", node = number, level = level - 1)),
            };
        }
        Ok(if level <= SQUARE_LEVEL {
            let moved =
                |index: usize| quarters[index].cells() << ((index / 2 * 8 + index % 2) << (level - 1));
            ParsedNode::Bits { level, cells: (0..4).map(moved).sum() }
        } else if level < LEAF_LEVEL {
            ParsedNode::FourSquares(numbers)
        } else if level == LEAF_LEVEL {
            ParsedNode::Node(Node { level, id: self.nodes.add_leaf(self.leaf(quarters)) })
        } else {
            ParsedNode::Node(self.nodes.add_branch(level, quarters.map(ParsedNode::id)))
        })
    }

    fn leaf(&self, quarters: [ParsedNode; 4]) -> Leaf {
        let mut leaf = Leaf([0; LEAF_SIDE]);
        for (outer, quarter) in quarters.into_iter().enumerate() {
            for (inner, number) in quarter.squares().into_iter().enumerate() {
                draw(self.entries[number as usize].cells(), square_in_leaf(outer, inner), &mut leaf);
            }
        }
        leaf
    }

    fn into_tree(mut self) -> Result<Tree, Message> {
        let last = self.entries[self.entries.len() - 1];
        let empty = self.entries[0];
        let mut leaf = self.leaf([last, empty, empty, empty]);
        let root = match last {
            ParsedNode::Node(node) if node.level > LEAF_LEVEL => {
                drop(self.entries);
                memory::check(0, self.nodes.summary_bytes())?;
                return Tree::new(self.nodes, node, CENTRE).map_err(|_| too_far());
            }
            ParsedNode::Node(node) => node.id,
            _ => {
                draw(last.cells(), [0, 0], &mut leaf);
                self.nodes.add_leaf(leaf)
            }
        };
        // A tree's root must be a branch. A smaller root becomes the bottom right quarter of one, at its own
        // position.
        let root = self.nodes.add_branch(LEAF_LEVEL + 1, [EMPTY, EMPTY, EMPTY, root]);
        let half = 1 << (last.level() - 1);
        Tree::new(self.nodes, root, CENTRE.moved(-half, -half)).map_err(|_| too_far())
    }
}

/// Copies `square` into `leaf` at a column and row that are counted in squares.
fn draw(square: Square, [col, row]: [usize; 2], leaf: &mut Leaf) {
    for (word, byte) in leaf.0[8 * row..].iter_mut().zip(square.to_le_bytes()) {
        *word |= u32::from(byte) << (8 * col);
    }
}
