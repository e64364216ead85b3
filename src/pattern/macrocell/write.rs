//! From a world to lines. All are numbered before the first is written, so that a refusal leaves nothing.

use std::collections::BTreeMap;
use std::io::{self, Write};

use rustc_hash::FxHashMap;

use super::{CENTRE, MAX_LEVEL, MAX_NODES, SQUARE_LEVEL, Square, square_in_leaf};
use crate::life::tree::{EMPTY, LEAF_LEVEL, Leaf, Node, Nodes, Tree};
use crate::life::{BLOCK_SIDE, BlockAt, MAX_COORDINATE, MAX_SIDE, Rule, Source, Spot, Supply, Topology};
use crate::pattern::Heading;
use crate::pattern::limits::too_far;
use crate::pattern::rle::LINE_LENGTH;
use crate::pattern::rows::cropped;
use crate::pattern::write_limits::within_memory;
use crate::text::{Message, msg};

const FIRST_LINE: &str = "[M2] (Lifefield)";

/// Writes a world so that Golly opens it at the same position, generation and topology.
pub fn write(heading: &Heading, supply: &mut Supply, out: &mut dyn Write) -> io::Result<()> {
    let (topology, generation) = (heading.world.topology, heading.generation_digits()?);
    // The format has no position, so the squares have to be cut anew around its centre.
    let centre = topology.extent().middle_cell().moved(CENTRE.col, CENTRE.row);
    let rule = &heading.world.rule;
    let list = match supply.tree {
        _ if rule.has_dying_states() => {
            NodeList::of_states(&mut within_memory(rule, &mut supply.strips), centre)?
        }
        Some(tree) => NodeList::of_tree(&tree.recut(centre, MAX_NODES).ok_or_else(too_many_nodes)?)?,
        None if topology == Topology::PLANE => NodeList::of_strips(&mut supply.strips, centre)?,
        // A reader has to flatten it to fill such a world.
        None => NodeList::of_strips(&mut within_memory(rule, &mut supply.strips), centre)?,
    };
    writeln!(out, "{FIRST_LINE}\n#R {}", heading.rule_and_suffix())?;
    if !heading.generation.is_zero() {
        writeln!(out, "#G {generation}")?;
    }
    heading.write_about(["#N ", "#O ", "#C "], LINE_LENGTH, out)?;
    list.write(out)
}

/// `tree` alone and at no particular position, for the clipboard.
pub fn text(tree: &Tree, rule: Rule) -> Result<String, Message> {
    let mut text = format!("{FIRST_LINE}\n#R {rule}\n").into_bytes();
    // A root of the highest level may reach past the plane from any centre but its own.
    let recut = (tree.root().level >= MAX_LEVEL - 1)
        .then(|| tree.recut(CENTRE, MAX_NODES).ok_or_else(too_many_nodes));
    NodeList::of_tree(recut.transpose()?.as_ref().unwrap_or(tree))?.write(&mut text)?;
    Ok(String::from_utf8_lossy(&text).into_owned())
}

fn too_many_nodes() -> Message {
    msg!("export-too-many-nodes", limit = MAX_NODES)
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Line {
    Square(Square),
    Branch { level: u32, quarters: [u32; 4] },
}

#[derive(Default)]
struct NodeList {
    /// The first has the number 1.
    lines: Vec<Line>,
    /// Of the lines that are none of our nodes, which would know their equals.
    small_numbers: FxHashMap<Line, u32>,
    numbers: FxHashMap<Node, u32>,
}

impl NodeList {
    fn of_tree(tree: &Tree) -> Result<Self, Message> {
        let mut list = Self::default();
        list.add_node(&tree.nodes, tree.root())?;
        Ok(list)
    }

    /// Each block is numbered as it comes, so that a world with too many nodes is refused early.
    fn of_strips(source: &mut Source, centre: Spot) -> Result<Self, Message> {
        let (mut list, mut nodes, mut placed) = (Self::default(), Nodes::default(), Vec::new());
        // Around `centre` this holds any world. The root reaches further than a rectangle can.
        let area = Topology::PLANE.extent().grown(MAX_SIDE).moved(centre.col, centre.row);
        let blocks_before_area = (MAX_COORDINATE - MAX_SIDE) / BLOCK_SIDE;
        cropped(area, source)(&mut |strip| {
            strip.blocks().try_for_each(|(at, block)| {
                let node = nodes.add_block(block);
                placed.push(([at.row, at.col].map(|blocks| (blocks_before_area + blocks) as u64), node.id));
                list.add_node(&nodes, node).map(drop)
            })
        })?;
        let root = nodes.assemble(placed, MAX_LEVEL);
        let tree = Tree::new(nodes, root, centre).map_err(|_| too_far())?;
        list.add_node(&tree.nodes, tree.root())?;
        Ok(list)
    }

    /// In Golly's form for many states, which has no squares: the quarters of level 1 are states.
    fn of_states(source: &mut Source, centre: Spot) -> Result<Self, Message> {
        let (mut list, mut numbers, mut level) = (Self::default(), BTreeMap::new(), BLOCK_SIDE.ilog2());
        let area = Topology::PLANE.extent().grown(MAX_SIDE).moved(centre.col, centre.row);
        let blocks_to_centre = (MAX_COORDINATE + MAX_SIDE) / BLOCK_SIDE;
        cropped(area, source)(&mut |strip| {
            for (at @ BlockAt { row, col }, _) in strip.blocks() {
                let number = list.add_states(&strip.states_in(at), level, [0, 0]);
                numbers.insert([row, col].map(|blocks| blocks - blocks_to_centre), number);
                list.check_length()?;
            }
            Ok(())
        })?;
        while !numbers.is_empty() {
            // The root lies around the centre, and every other node beside it.
            let is_root = numbers.keys().flatten().all(|place| (-1..=0).contains(place));
            let mut parents = BTreeMap::<_, [u32; 4]>::new();
            for (place, number) in std::mem::take(&mut numbers) {
                let [row, col] = place.map(|place| place + i64::from(is_root));
                parents.entry([row >> 1, col >> 1]).or_default()[((row & 1) * 2 + (col & 1)) as usize] =
                    number;
            }
            level += 1;
            numbers.extend(
                parents
                    .into_iter()
                    .map(|(place, quarters)| (place, list.add_small(Line::Branch { level, quarters }))),
            );
            numbers.retain(|_, _| !is_root);
        }
        list.check_length().map(|()| list)
    }

    fn add_states(&mut self, states: &[[u8; 64]; 64], level: u32, [col, row]: [usize; 2]) -> u32 {
        let Some(below) = level.checked_sub(1) else { return states[row][col].into() };
        let quarters = [0, 1, 2, 3].map(|index| {
            self.add_states(states, below, [col + ((index % 2) << below), row + ((index / 2) << below)])
        });
        self.add_small(Line::Branch { level, quarters })
    }

    fn check_length(&self) -> Result<(), Message> {
        if self.lines.len() > MAX_NODES { Err(too_many_nodes()) } else { Ok(()) }
    }

    /// Returns its number.
    fn add_node(&mut self, nodes: &Nodes, node: Node) -> Result<u32, Message> {
        if let Some(number) = (node.id == EMPTY).then_some(&0).or_else(|| self.numbers.get(&node)) {
            return Ok(*number);
        }
        let mut quarters = [0; 4];
        for (index, number) in quarters.iter_mut().enumerate() {
            *number = if node.level == LEAF_LEVEL {
                self.add_quarter_of(nodes.leaf(node.id), index)
            } else {
                self.add_node(nodes, Node { level: node.level - 1, id: nodes.quarters(node)[index] })?
            };
        }
        self.lines.push(Line::Branch { level: node.level, quarters });
        self.check_length()?;
        self.numbers.insert(node, self.lines.len() as u32);
        Ok(self.lines.len() as u32)
    }

    fn add_quarter_of(&mut self, leaf: &Leaf, outer: usize) -> u32 {
        let quarters = [0, 1, 2, 3].map(|inner| {
            let [col, row] = square_in_leaf(outer, inner);
            let bytes = std::array::from_fn(|line| (leaf.0[8 * row + line] >> (8 * col)) as u8);
            self.add_small(Line::Square(Square::from_le_bytes(bytes)))
        });
        self.add_small(Line::Branch { level: SQUARE_LEVEL + 1, quarters })
    }

    fn add_small(&mut self, line: Line) -> u32 {
        if matches!(line, Line::Square(0) | Line::Branch { quarters: [0, 0, 0, 0], .. }) {
            return 0;
        }
        *self.small_numbers.entry(line).or_insert_with(|| {
            self.lines.push(line);
            self.lines.len() as u32
        })
    }

    fn write(self, out: &mut dyn Write) -> io::Result<()> {
        let mut text = Vec::new();
        for line in self.lines {
            match line {
                Line::Square(square) => spell(square, &mut text),
                Line::Branch { level, quarters: [nw, ne, sw, se] } => {
                    writeln!(text, "{level} {nw} {ne} {sw} {se}")?
                }
            }
            out.write_all(&text)?;
            text.clear();
        }
        Ok(())
    }
}

/// Dead cells at the end of a row, and dead rows at the end, are left out.
fn spell(mut square: Square, text: &mut Vec<u8>) {
    while square != 0 {
        let row = square as u8;
        text.extend((0..8 - row.leading_zeros()).map(|col| b".*"[usize::from(row >> col & 1)]));
        text.push(b'$');
        square >>= 8;
    }
    text.push(b'\n');
}
