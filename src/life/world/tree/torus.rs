//! A tree that holds a torus: its live cells all lie in the rectangle from (0, 0) that has the torus's size.
//!
//! A *seam* is a pair of joined edges. Beyond it lies a *copy* of the world, and *unfolding* adds parts of those
//! copies around the world. The cost of these operations follows the distinct nodes that they cut or move.

use super::{Combine, Corner, Memo, Node, Tree, TreeFault};
use crate::life::world::{CellPos, Rect, Size, Topology};
use crate::shared::memory::Shortage;

impl Tree {
    /// Returns the cells that are seen in `rect`, which may cross the seams of `topology`, at the coordinates at
    /// which they are seen. `topology` must be one that [suits trees](Topology::suits_trees).
    pub fn seen_in(&self, topology: Topology, rect: Rect) -> Result<Self, TreeFault> {
        if topology.extent().holds(rect) || !topology.has_seams() {
            return self.cropped(rect);
        }
        let mut seen = Self::default();
        for piece in topology.pieces_once(rect) {
            let CellPos { col, row } = piece.to_copy.origin;
            seen.paste(&self.cropped(piece.rect)?, col, row, Combine::Or)?;
        }
        Ok(seen)
    }

    /// Returns a node with the tree's centre that has the torus of `size`, and `margin` cells of its copies on all
    /// sides. The node's middle covers the torus.
    pub fn unfolded(&mut self, size: Size, margin: i64) -> Result<Node, Shortage> {
        let mut valid = size.rect();
        let mut node = self.padded_root(valid.grown(margin));
        node = self.nodes.surrounded(node);
        for axis in [Axis::Across, Axis::Down] {
            let side = axis.side_of(size);
            // So far, the cells from `-reach` up to `side + reach` are filled in along this axis.
            let mut reach = 0;
            // Each turn repeats whole periods of what is there, so a margin of many sides takes few turns.
            while reach < margin {
                let period = (side + 2 * reach) / side * side;
                let more = period.min(margin - reach);
                let before = self.moved_part(
                    node,
                    axis.part(valid, period - reach - more, more),
                    axis.offset(-period),
                )?;
                let after = self.moved_part(
                    node,
                    axis.part(valid, side + reach - period, more),
                    axis.offset(period),
                )?;
                node = self.overlaid(node, before)?;
                node = self.overlaid(node, after)?;
                reach += more;
            }
            valid = axis.part(valid, -margin, side + 2 * margin);
        }
        Ok(node)
    }

    /// Returns `root`, which has the tree's centre, with its cells moved right and down around the torus of `size`.
    pub fn rolled(&mut self, mut root: Node, size: Size, by: CellPos) -> Result<Node, Shortage> {
        let world = size.rect();
        let level = self.padded_root(world).level;
        while root.level < level {
            root = self.nodes.surrounded(root);
        }
        for (axis, distance) in [(Axis::Across, by.col), (Axis::Down, by.row)] {
            let side = axis.side_of(size);
            let distance = distance.rem_euclid(side);
            if distance > 0 {
                let stays =
                    self.moved_part(root, axis.part(world, 0, side - distance), axis.offset(distance))?;
                let wraps = self.moved_part(
                    root,
                    axis.part(world, side - distance, distance),
                    axis.offset(distance - side),
                )?;
                root = self.overlaid(stays, wraps)?;
            }
        }
        Ok(self.trimmed(root))
    }

    fn moved_part(&mut self, node: Node, part: Rect, offset: Corner) -> Result<Node, Shortage> {
        let part = self.cropped_node(node, part)?;
        self.moved_node(part, offset)
    }

    /// Returns the union of two nodes of one level.
    fn overlaid(&mut self, one: Node, other: Node) -> Result<Node, Shortage> {
        let mut done = Memo::default();
        let id = self.nodes.combined(one.level, [one.id, other.id], Combine::Or, &mut done);
        done.check().map(|()| Node { id, ..one })
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Axis {
    Across,
    Down,
}

impl Axis {
    fn side_of(self, size: Size) -> i64 {
        if self == Self::Across { size.width } else { size.height }
    }

    fn offset(self, cells: i64) -> Corner {
        if self == Self::Across { [cells.into(), 0] } else { [0, cells.into()] }
    }

    /// Returns `rect` with another start and length along this axis.
    fn part(self, rect: Rect, start: i64, length: i64) -> Rect {
        match self {
            Self::Across => Rect { col: start, size: Size { width: length, ..rect.size }, ..rect },
            Self::Down => Rect { row: start, size: Size { height: length, ..rect.size }, ..rect },
        }
    }
}
