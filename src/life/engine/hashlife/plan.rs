//! Which nodes a leap has to solve, and how their results are put together into the next root.
//!
//! On the plane that is one node: the pattern with enough empty space around it. A torus is *unfolded*, which means
//! surrounded by a margin from its copies beyond the seams. Where that margin ends, the pattern is cut, and the cut
//! would burn like a soup. So near the edge the world is divided into smaller nodes, which stop short of the cut.
//!
//! A *leap* is an advance by a power of two of generations. A node's *result* is what its middle square becomes.

use crate::life::world::tree::{BLOCK_LEVEL, Corners, EMPTY, Id, Memo, Node, Nodes, Tree};
use crate::life::world::{BLOCK_SIDE, Rect, Size};
use crate::shared::memory::Shortage;

/// The copies of a torus lie in as many positions relative to large nodes as the odd factor of its side: 15 for a side
/// of 15 * 2^11. Up to this many, they soon repeat.
const MOST_ALIGNMENTS: i64 = 16;
/// Along any other side, a leap is at most one part in this many of the side, because each copy in the margin has to
/// be computed anew.
const SIDE_DIVISOR: i64 = 16;

/// Returns the exponent of the longest leap that pays on a torus. Longer ones would only visit the same states of
/// the world in turn.
pub fn greatest_exponent_on(size: Size) -> u32 {
    let longest_side = size.width.max(size.height);
    let along = |side: i64| {
        let power_of_two = 1 << side.trailing_zeros();
        if side / power_of_two <= MOST_ALIGNMENTS {
            longest_side
        } else {
            power_of_two.max(side / SIDE_DIVISOR)
        }
    };
    along(size.width).min(along(size.height)).max(BLOCK_SIDE).ilog2()
}

pub struct LeapPlan {
    /// The leap is 2^this generations.
    pub exponent: u32,
    /// The nodes to solve.
    pub inputs: Vec<Node>,
    /// The squares of the next root. Each refers only to earlier ones, and the first is empty.
    parts: Vec<Part>,
    /// The level of the next root, and its index in `parts`.
    root: (u32, Id),
    /// The world, if the results reach beyond it.
    crop: Option<Rect>,
}

enum Part {
    Empty,
    /// The result of the input that has this index.
    Result(usize),
    /// A node of this level, with the indices of its quarters in `LeapPlan::parts`.
    Branch(u32, [Id; 4]),
}

impl LeapPlan {
    /// `torus` is the size of the world, or `None` for the plane.
    pub fn new(tree: &mut Tree, torus: Option<Size>, exponent: u32) -> Result<Self, Shortage> {
        match torus {
            Some(size) if can_reach_seam(tree, size, exponent)? => Self::across_seams(tree, size, exponent),
            _ => Ok(Self::in_empty_space(tree, exponent)),
        }
    }

    fn in_empty_space(tree: &mut Tree, exponent: u32) -> Self {
        let mut node = tree.root();
        // A result is only the middle of a node, so the pattern gets enough empty space to stay inside that.
        let level = (node.level + 2).max(exponent + 3);
        while node.level < level {
            node = tree.nodes.surrounded(node);
        }
        Self {
            exponent,
            inputs: vec![node],
            parts: vec![Part::Empty, Part::Result(0)],
            root: (level - 1, 1),
            crop: None,
        }
    }

    fn across_seams(tree: &mut Tree, size: Size, exponent: u32) -> Result<Self, Shortage> {
        // A node of the smallest level that allows the leap must fit in the margin if its middle touches the world.
        let least_level = (exponent + 2).max(BLOCK_LEVEL);
        let margin = 3 << (least_level - 2);
        let unfolded = tree.unfolded(size, margin)?;
        let world = size.rect();
        let mut plan =
            Self { exponent, inputs: Vec::new(), parts: vec![Part::Empty], root: (0, 0), crop: Some(world) };
        let world = tree.corners_in(unfolded.level, world);
        let mut divider =
            Divider { nodes: &mut tree.nodes, plan: &mut plan, margin: margin.into(), done: Memo::default() };
        let root = divider.part_for(unfolded, world);
        divider.done.check()?;
        plan.root = (unfolded.level - 1, root);
        Ok(plan)
    }

    /// Returns the pattern after the leap, around the tree's centre. `results` are those of the inputs.
    pub fn assemble(&self, tree: &mut Tree, results: &[Node]) -> Result<Node, Shortage> {
        let mut ids: Vec<Id> = Vec::with_capacity(self.parts.len());
        for part in &self.parts {
            ids.push(match part {
                Part::Empty => EMPTY,
                Part::Result(index) => results[*index].id,
                Part::Branch(level, quarters) => {
                    tree.nodes.add_branch(*level, quarters.map(|part| ids[part as usize])).id
                }
            });
        }
        let (level, part) = self.root;
        let root = Node { level, id: ids[part as usize] };
        self.crop.map_or(Ok(root), |world| tree.cropped_node(root, world))
    }
}

/// Whether a live cell is so near an edge of the torus that the seam matters within a leap.
fn can_reach_seam(tree: &mut Tree, size: Size, exponent: u32) -> Result<bool, Shortage> {
    let reach = 1 << exponent;
    if size.width.min(size.height) <= 2 * reach {
        return Ok(true);
    }
    Ok(tree.cropped_node(tree.root(), size.rect().grown(-reach))? != tree.root())
}

/// Divides an unfolded torus into the inputs of a plan.
struct Divider<'a> {
    nodes: &'a mut Nodes,
    plan: &'a mut LeapPlan,
    margin: i128,
    /// The index of the part for each node and position of the world.
    done: Memo<(Node, Corners)>,
}

impl Divider<'_> {
    /// Adds the parts that make up the result of `node` within the world, and returns the index of the last. `world`
    /// counts from the node's top left.
    fn part_for(&mut self, node: Node, world: Corners) -> Id {
        let side = node.side();
        // Edges outside the node are all alike, which lets equal nodes along an edge share their parts.
        let world @ [start, end] = world.map(|corner| corner.map(|cells| cells.clamp(0, side)));
        let touches_middle = (0..2).all(|axis| start[axis] < side / 4 * 3 && end[axis] > side / 4);
        if node.id == EMPTY || !touches_middle {
            return 0;
        }
        if let Some(part) = self.done.get(&(node, world)) {
            return part;
        }
        let is_within_margin =
            (0..2).all(|axis| start[axis] <= self.margin && side - end[axis] <= self.margin);
        let part = if is_within_margin {
            self.plan.inputs.push(node);
            Part::Result(self.plan.inputs.len() - 1)
        } else {
            let mut quarters = self.nodes.around_quarters_of_middle(node);
            for (index, quarter) in (0..).zip(&mut quarters) {
                let [left, top] = [index % 2, index / 2].map(|place| side / 8 + place * side / 4);
                let around = Node { level: node.level - 1, id: *quarter };
                *quarter = self.part_for(around, world.map(|[col, row]| [col - left, row - top]));
            }
            Part::Branch(node.level - 1, quarters)
        };
        self.plan.parts.push(part);
        let index = self.plan.parts.len() as Id - 1;
        self.done.insert((node, world), index);
        index
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn leaps_are_as_long_as_the_world_only_if_its_copies_line_up() {
        let longest = |width, height| 1 << greatest_exponent_on(Size { width, height });
        assert_eq!(
            [longest(65536, 65536), longest(15 << 11, 3 << 11), longest(1 << 20, 7)],
            [65536, 16384, 1 << 20]
        );
        assert_eq!([longest(65537, 65536), longest(17 << 12, 17 << 12), longest(1, 1)], [4096, 4096, 64]);
    }
}
