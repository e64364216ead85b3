//! Golly's macrocell format: a quadtree whose nodes refer to earlier lines.
//!
//! A few lines can span billions of cells, so each node is measured as it is read, and the tree is
//! expanded only once the root is known to be within the limits.

use super::draft::{Draft, excerpt, unexpected};
use super::limits::check_blocks;
use super::lines::Lines;
use crate::life::{Block, BlockAt, Cells, EMPTY_BLOCK};
use crate::text::{Message, msg};

/// A node of level n has a side of 2^n cells.
const LEAF_LEVEL: u8 = 3;
const BLOCK_LEVEL: u8 = 6;
/// As large as the plane.
const MAX_LEVEL: u8 = 62;
const MAX_NODES: usize = 1 << 23;

#[derive(Clone, Copy)]
enum Content {
    /// Up to the leaf level: a byte a row, with bit 0 at the left.
    Bits(u64),
    /// The numbers of the north-west, north-east, south-west and south-east quarters.
    Quarters([u32; 4]),
}

#[derive(Clone, Copy)]
struct Node {
    level: u8,
    content: Content,
    /// How many blocks have a live cell; it saturates.
    blocks: u32,
}

impl Node {
    fn from_bits(level: u8, bits: u64) -> Self {
        Self { level, content: Content::Bits(bits), blocks: u32::from(bits != 0) }
    }
}

/// The offsets of the four quarters of a node.
fn corners(level: u8) -> [[u64; 2]; 4] {
    let half = 1 << (level - 1);
    [[0, 0], [half, 0], [0, half], [half, half]]
}

/// The nodes by their numbers; 0 is the empty node of any level.
struct Tree(Vec<Node>);

pub fn read(lines: &mut Lines, draft: &mut Draft) -> Result<(), Message> {
    let mut tree = Tree(vec![Node::from_bits(LEAF_LEVEL, 0)]);
    while lines.advance()? {
        let line = lines.text();
        if let Some(generation) = line.strip_prefix("#G ") {
            draft.set_generation(generation);
        } else if tree.0.len() == MAX_NODES {
            return Err(msg!("pattern-too-many-nodes", limit = MAX_NODES));
        } else if !draft.take_aside(line)? {
            let node =
                if line.starts_with(['.', '*', '$']) { leaf(line)? } else { tree.branch(line, draft)? };
            tree.0.push(node);
        }
    }
    let root = tree.0[tree.0.len() - 1];
    check_blocks(root.blocks.into())?;
    // The south-east quarter starts at (0, 1).
    let half = 1 << (root.level - 1);
    draft.origin = Some([-half, 1 - half]);
    tree.expand(&root, [0, 0], &mut draft.cells);
    Ok(())
}

fn leaf(line: &str) -> Result<Node, Message> {
    let (mut bits, mut x, mut y) = (0, 0, 0);
    for (index, byte) in line.bytes().enumerate() {
        match byte {
            b'$' => (x, y) = (0, y + 1),
            b'.' => x += 1,
            b'*' if x < 8 && y < 8 => (bits, x) = (bits | 1 << (8 * y + x), x + 1),
            b'*' => return Err(msg!("pattern-node", text = excerpt(line))),
            b' ' | b'\t' => {}
            _ => return Err(unexpected(&line[index..], "macrocell")),
        }
    }
    Ok(Node::from_bits(LEAF_LEVEL, bits))
}

impl Tree {
    /// Reads `level nw ne sw se`. At level 1 the four are states, as in Golly's files of many states.
    fn branch(&self, line: &str, draft: &Draft) -> Result<Node, Message> {
        let numbers: Result<Vec<u32>, _> = line.split_ascii_whitespace().take(6).map(str::parse).collect();
        let Ok(&[level @ 1..=u32::MAX, nw, ne, sw, se]) = numbers.as_deref() else {
            return Err(msg!("pattern-node", text = excerpt(line)));
        };
        if level > MAX_LEVEL.into() {
            return Err(msg!("pattern-too-deep", level = level, limit = MAX_LEVEL));
        }
        let (level, quarters) = (level as u8, [nw, ne, sw, se]);
        let content = Content::Quarters(quarters);
        let mut node = Node { level, content, blocks: 0 };
        let mut bits = 0;
        for (number, corner) in quarters.into_iter().zip(corners(level)).filter(|(number, _)| *number > 0) {
            let quarter = match self.0.get(number as usize) {
                _ if level == 1 => Node::from_bits(0, draft.is_alive(number.into())?.into()),
                Some(quarter) if quarter.level == level - 1 => *quarter,
                _ => return Err(msg!("pattern-node-reference", node = number, level = level - 1)),
            };
            if let (Content::Bits(cells), ..=LEAF_LEVEL) = (quarter.content, level) {
                bits |= cells << (8 * corner[1] + corner[0]);
            } else if quarter.blocks > 0 {
                node.blocks =
                    if level > BLOCK_LEVEL { node.blocks.saturating_add(quarter.blocks) } else { 1 };
            }
        }
        Ok(if level <= LEAF_LEVEL { Node::from_bits(level, bits) } else { node })
    }

    /// The quarters of `node` that have a live cell, each with its top left.
    fn quarters(&self, node: &Node, [x, y]: [u64; 2]) -> impl Iterator<Item = (&Node, [u64; 2])> {
        let numbers = if let Content::Quarters(numbers) = node.content { numbers } else { [0; 4] };
        let quarters = numbers.into_iter().map(|number| &self.0[number as usize]);
        quarters
            .zip(corners(node.level).map(|[right, down]| [x + right, y + down]))
            .filter(|(quarter, _)| quarter.blocks > 0)
    }

    fn expand(&self, node: &Node, at: [u64; 2], cells: &mut Cells) {
        if node.level > BLOCK_LEVEL {
            return self.quarters(node, at).for_each(|(quarter, at)| self.expand(quarter, at, cells));
        }
        let mut block = EMPTY_BLOCK;
        self.draw(node, [0, 0], &mut block);
        let [col, row] = at.map(|place| (place >> BLOCK_LEVEL) as i64);
        cells.add_block(BlockAt { row, col }, &block);
    }

    fn draw(&self, node: &Node, at: [u64; 2], block: &mut Block) {
        if let Content::Bits(bits) = node.content {
            for (word, row) in block[at[1] as usize..].iter_mut().zip(bits.to_le_bytes()) {
                *word |= u64::from(row) << at[0];
            }
        } else {
            self.quarters(node, at).for_each(|(quarter, at)| self.draw(quarter, at, block));
        }
    }
}
