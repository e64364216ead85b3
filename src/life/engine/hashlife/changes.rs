//! Finding the cells of a tree that are about to change, for the activity view. These are the cells that differ
//! after [`ACTIVITY_SPAN`] generations. The results that HashLife caches in the nodes are for other numbers of
//! generations, so they are neither used nor changed here.
//!
//! The *middle* of a node is the square at its centre that is half as wide.

use crate::life::engine::sample::ACTIVITY_SPAN;
use crate::life::engine::tiled::BlockStepper;
use crate::life::world::tree::{Corner, EMPTY, Id, LEAF_LEVEL, LEAF_SIDE, Leaf, Memo, Node, Nodes, Tree};
use crate::life::world::{Rect, Size};
use crate::shared::memory::Shortage;

/// Returns a node with the same centre as the tree, whose live cells are the changes. It is complete only within
/// `view`. `torus` is the size of the world, or `None` for the plane.
pub fn find_changes(
    tree: &mut Tree,
    torus: Option<Size>,
    blocks: &BlockStepper,
    is_odd: bool,
    view: Rect,
) -> Result<Node, Shortage> {
    let padded = match torus {
        Some(size) => tree.unfolded(size, ACTIVITY_SPAN.into())?,
        // Two more levels of empty space leave the pattern room to grow inside the middle.
        None => (0..2).fold(tree.root(), |node, _| tree.nodes.surrounded(node)),
    };
    let corner = tree.corner(padded.level - 1);
    let view = [[view.col, view.right()], [view.row, view.bottom()]].map(|ends| ends.map(i128::from));
    let mut finder = Finder { nodes: &mut tree.nodes, blocks, is_odd, view, memo: Memo::default() };
    let id = finder.changes_in_middle(padded, corner);
    finder.memo.check()?;
    let changes = Node { level: padded.level - 1, id };
    torus.map_or(Ok(changes), |size| tree.cropped_node(changes, size.rect()))
}

struct Finder<'a> {
    nodes: &'a mut Nodes,
    blocks: &'a BlockStepper,
    is_odd: bool,
    /// The start and the end of the columns, and of the rows.
    view: [[i128; 2]; 2],
    memo: Memo<Node>,
}

impl Finder<'_> {
    /// Returns the changes in the middle square of `node`. `corner` is the top left corner of that square.
    fn changes_in_middle(&mut self, node: Node, corner: Corner) -> Id {
        let side = node.side() / 2;
        let visible_size = [0, 1].map(|axis| {
            let [start, end] = self.view[axis];
            end.min(corner[axis] + side) - start.max(corner[axis])
        });
        if node.id == EMPTY || visible_size.iter().any(|length| *length <= 0) {
            return EMPTY;
        }
        if let Some(id) = self.memo.get(&node) {
            return id;
        }
        let id = if node.level == LEAF_LEVEL + 1 {
            self.changes_in_block(node)
        } else {
            self.changes_by_quarters(node, corner)
        };
        // A node at the edge of the view has been done only in part, so its result cannot be reused.
        if visible_size == [side; 2] {
            self.memo.insert(node, id);
        }
        id
    }

    /// The base case: `node` has 64 x 64 cells, which are stepped directly.
    fn changes_in_block(&mut self, node: Node) -> Id {
        let leaves = self.nodes.quarters(node);
        let mut later = Vec::new();
        self.blocks.step(
            1,
            |_, plane| self.nodes.block(leaves, plane),
            self.is_odd,
            ACTIVITY_SPAN as usize,
            &mut later,
        );
        let mut changed = Leaf([0; LEAF_SIDE]);
        for (plane, later) in later.iter().enumerate() {
            let now = Leaf::cut_from(&self.nodes.block(leaves, plane), LEAF_SIDE / 2, LEAF_SIDE / 2);
            changed = Leaf(std::array::from_fn(|row| changed.0[row] | (now.0[row] ^ later.0[row])));
        }
        self.nodes.add_leaf(changed)
    }

    /// Finds the changes in each quarter of the middle of `node`, from the half-size node that is centred on that
    /// quarter.
    fn changes_by_quarters(&mut self, node: Node, [col, row]: Corner) -> Id {
        let level = node.level - 1;
        let quarter_side = node.side() / 4;
        let mut quarters = self.nodes.around_quarters_of_middle(node);
        for (index, id) in (0..).zip(&mut quarters) {
            let corner = [col + index % 2 * quarter_side, row + index / 2 * quarter_side];
            *id = self.changes_in_middle(Node { level, id: *id }, corner);
        }
        self.nodes.add_branch(level, quarters).id
    }
}
