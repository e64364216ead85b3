//! Work on a rectangle within a node: cropping to it, and changing the states inside it. The cost follows the distinct
//! nodes that the rectangle's edges cut, and for a change of states those inside it.

use super::{Corner, EMPTY, Id, LEAF_LEVEL, Leaf, Memo, Node, Nodes, Tree};
use crate::life::world::{CellPos, Rect, StateMap, square_mask};
use crate::shared::memory::Shortage;

/// A rectangle, as its top left and the corner just past its bottom right.
pub type Corners = [Corner; 2];

impl Tree {
    /// Returns `rect` in the coordinates of a node of `level` that has the tree's centre.
    pub fn corners_in(&self, level: u32, rect: Rect) -> Corners {
        let [left, top] = self.corner(level);
        [[rect.col, rect.row], [rect.right(), rect.bottom()]]
            .map(|[col, row]| [i128::from(col) - left, i128::from(row) - top])
    }

    /// Returns `node`, which has the tree's centre, without its cells outside `rect`.
    pub fn cropped_node(&mut self, node: Node, rect: Rect) -> Result<Node, Shortage> {
        let mut done = Memo::default();
        let id = self.nodes.cropped(node, self.corners_in(node.level, rect), &mut done);
        done.check().map(|()| Node { id, ..node })
    }
}

impl Nodes {
    /// Returns `node` without its cells outside `corners`, which count from its top left.
    fn cropped(&mut self, node: Node, corners: Corners, done: &mut Memo<(Node, Corners)>) -> Id {
        let Some(corners) = part_within(node, corners).filter(|_| node.id != EMPTY) else { return EMPTY };
        if corners == [[0; 2], [node.side(); 2]] {
            return node.id;
        }
        if let Some(id) = done.get(&(node, corners)) {
            return id;
        }
        let id = if node.level == LEAF_LEVEL {
            let mask = leaf_mask(corners);
            self.add_by_planes([node.id], |[leaf]| Leaf(std::array::from_fn(|row| leaf.0[row] & mask.0[row])))
        } else {
            self.by_quarters(node, corners, |nodes, quarter, within| nodes.cropped(quarter, within, done))
        };
        done.insert((node, corners), id);
        id
    }

    /// Returns `node` with the states changed inside `corners`, which count from its top left.
    pub(super) fn mapped(
        &mut self,
        node: Node,
        corners: Corners,
        map: &StateMap,
        done: &mut Memo<(Node, Corners)>,
    ) -> Id {
        let Some(corners) = part_within(node, corners) else { return node.id };
        let is_cleared = corners == [[0; 2], [node.side(); 2]] && map.kills_all();
        if is_cleared || (node.id == EMPTY && map.of(0) == 0) {
            return EMPTY;
        }
        if let Some(id) = done.get(&(node, corners)) {
            return id;
        }
        let id = if node.level == LEAF_LEVEL {
            self.mapped_leaf(node.id, &leaf_mask(corners), map)
        } else {
            self.by_quarters(node, corners, |nodes, quarter, within| nodes.mapped(quarter, within, map, done))
        };
        done.insert((node, corners), id);
        id
    }

    fn mapped_leaf(&mut self, id: Id, mask: &Leaf, map: &StateMap) -> Id {
        let old = self.stack(id).0.map(|plane| *self.leaf(plane));
        let new = self.mapped_planes(id, map);
        self.add_planes(old.iter().zip(new).map(|(old, new)| {
            Leaf(std::array::from_fn(|row| old.0[row] & !mask.0[row] | new.0[row] & mask.0[row]))
        }))
    }

    /// Builds a branch from what `change` makes of each quarter of `node`, given `corners` from that quarter's top left.
    fn by_quarters(
        &mut self,
        node: Node,
        corners: Corners,
        mut change: impl FnMut(&mut Self, Node, Corners) -> Id,
    ) -> Id {
        let half = node.side() / 2;
        let mut quarters = self.quarters(node);
        for (index, id) in (0..).zip(&mut quarters) {
            let within = corners.map(|[col, row]| [col - index % 2 * half, row - index / 2 * half]);
            *id = change(self, Node { level: node.level - 1, id: *id }, within);
        }
        self.add_branch(node.level, quarters).id
    }
}

/// Returns the part of `corners` that is inside `node`, unless that is empty.
fn part_within(node: Node, corners: Corners) -> Option<Corners> {
    let corners @ [start, end] = corners.map(|corner| corner.map(|cells| cells.clamp(0, node.side())));
    (start[0] < end[0] && start[1] < end[1]).then_some(corners)
}

fn leaf_mask(corners: Corners) -> Leaf {
    let [start, end] = corners.map(|[col, row]| CellPos { col: col as i64, row: row as i64 });
    Leaf::cut_from(&square_mask(CellPos::ORIGIN, Rect::spanning(start, end.moved(-1, -1))), 0, 0)
}
