//! Copying nodes from one tree to another, optionally rotated or mirrored.

use super::{EMPTY, Id, LEAF_LEVEL, LEAF_SIDE, Leaf, Memo, Node, Nodes};
use crate::life::world::{EMPTY_BLOCK, Orientation};
use crate::shared::memory::Shortage;

impl Nodes {
    /// Copies `node` from `source`, rotated or mirrored about its middle.
    pub fn copy(&mut self, source: &Self, node: Node, orientation: Orientation) -> Result<Node, Shortage> {
        let mut done = Memo::default();
        let id = self.copy_once(source, node, orientation, &mut done);
        done.check().map(|()| Node { id, ..node })
    }

    fn copy_once(
        &mut self,
        source: &Self,
        node: Node,
        orientation: Orientation,
        done: &mut Memo<Node>,
    ) -> Id {
        if node.id == EMPTY {
            return EMPTY;
        }
        if let Some(id) = done.get(&node) {
            return id;
        }
        // This maps the index of a quarter to its index after the orientation is applied.
        let moved = |index: usize| {
            let [cols, rows] = orientation.step(index as i64 % 2 * 2 - 1, index as i64 / 2 * 2 - 1);
            usize::from(cols > 0) + 2 * usize::from(rows > 0)
        };
        let id = if node.level == LEAF_LEVEL {
            let mut block = EMPTY_BLOCK;
            block.iter_mut().zip(source.leaf(node.id).0).for_each(|(word, row)| *word = row.into());
            self.add_leaf(Leaf::cut_from(
                &orientation.block(block),
                moved(0) % 2 * LEAF_SIDE,
                moved(0) / 2 * LEAF_SIDE,
            ))
        } else {
            let mut quarters = [EMPTY; 4];
            for (index, id) in source.quarters(node).into_iter().enumerate() {
                quarters[moved(index)] =
                    self.copy_once(source, Node { level: node.level - 1, id }, orientation, done);
            }
            self.add_branch(node.level, quarters).id
        };
        done.insert(node, id);
        id
    }
}
