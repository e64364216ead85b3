//! From lines to a tree, which costs by the lines however many cells they stand for.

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

/// The memory is checked after so many lines.
const CHECK_INTERVAL: usize = 4096;

/// What a line stands for.
#[derive(Clone, Copy)]
enum ParsedNode {
    /// Up to the level of a square, in whose top left it lies.
    Bits {
        level: u32,
        cells: Square,
    },
    /// The level between squares and leaves, by the numbers of its lines.
    FourSquares([u32; 4]),
    Node(Node),
}

impl ParsedNode {
    fn level(self) -> u32 {
        match self {
            Self::Bits { level, .. } | Self::Node(Node { level, .. }) => level,
            Self::FourSquares(_) => SQUARE_LEVEL + 1,
        }
    }

    // The entry numbered 0 is empty at every level, which these three see to.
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

struct PlaneReader {
    /// The one whose cells it takes.
    plane: usize,
    /// By their numbers.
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
    // Without a live cell, the root's corner still decides the size of a world with a margin.
    let half = 1 << (readers[0].entries[readers[0].entries.len() - 1].level() - 1);
    draft.origin = Some([CENTRE.col - half, CENTRE.row - half]);
    let mut trees = readers.into_iter().map(PlaneReader::into_tree).collect::<Result<Vec<_>, _>>()?;
    if trees[1..].iter().all(Tree::is_empty) {
        draft.tree = Some(trees.swap_remove(0)).filter(|tree| !tree.is_empty());
        return Ok(());
    }
    // Only cells of two states can stay a tree.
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

fn square(line: &str) -> Result<ParsedNode, Message> {
    let (mut cells, mut x, mut y) = (0, 0, 0);
    for (index, byte) in line.bytes().enumerate() {
        match byte {
            b'$' => (x, y) = (0, y + 1),
            b'.' => x += 1,
            b'*' if x < 8 && y < 8 => (cells, x) = (cells | 1 << (8 * y + x), x + 1),
            b'*' => return Err(msg!("pattern-node", text = excerpt(line))),
            b' ' | b'\t' => {}
            _ => return Err(unexpected(&line[index..], "macrocell")),
        }
    }
    Ok(ParsedNode::Bits { level: SQUARE_LEVEL, cells })
}

/// `level nw ne sw se`
fn five_numbers(line: &str) -> Option<(u32, [u32; 4])> {
    let mut words = line.split_ascii_whitespace();
    let mut number = || words.next()?.parse().ok();
    let numbers = (number().filter(|level| *level > 0)?, [number()?, number()?, number()?, number()?]);
    words.next().is_none().then_some(numbers)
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
        let entry = match line.starts_with(['.', '*', '$']) {
            true => square(if self.plane == 0 { line } else { "" })?,
            false => self.branch(line, draft)?,
        };
        self.entries.push(entry);
        Ok(())
    }

    /// At level 1 the four numbers are states, as in Golly's files of many states.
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
        let (last, empty) = (self.entries[self.entries.len() - 1], self.entries[0]);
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
        // A root that is no branch becomes the last quarter of one, which starts where it did.
        let (root, half) =
            (self.nodes.add_branch(LEAF_LEVEL + 1, [EMPTY, EMPTY, EMPTY, root]), 1 << (last.level() - 1));
        Tree::new(self.nodes, root, CENTRE.moved(-half, -half)).map_err(|_| too_far())
    }
}

fn draw(square: Square, [col, row]: [usize; 2], leaf: &mut Leaf) {
    for (word, byte) in leaf.0[8 * row..].iter_mut().zip(square.to_le_bytes()) {
        *word |= u32::from(byte) << (8 * col);
    }
}
