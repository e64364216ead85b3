//! Copying nodes from one tree to another, optionally rotated, mirrored or with other states.

use std::time::Instant;

use super::leaf::LeafWords;
use super::{EMPTY, Id, LEAF_LEVEL, LEAF_SIDE, Leaf, Memo, Node, Nodes, Tree, TreeFault};
use crate::life::world::{EMPTY_BLOCK, MOST_PLANES, Orientation, StateMap};
use crate::shared::memory::Shortage;

/// Does what [`Tree::copied`] does, a little at a time.
#[derive(Default)]
pub struct PatternCopy {
    nodes: Nodes,
    done: Memo<Node>,
}

impl PatternCopy {
    /// Works until about `deadline`, and returns the copy once it is complete. `source` must be the same tree in each
    /// call. It may have been edited, but its garbage must not have been collected.
    pub fn continue_from(&mut self, source: &Tree, deadline: Instant) -> Result<Option<Tree>, Shortage> {
        self.done.run_until(deadline);
        let id = self.nodes.copy_memoised(&source.nodes, source.root, Orientation::UPRIGHT, &mut self.done);
        self.done.check()?;
        if self.done.is_late() {
            return Ok(None);
        }
        let nodes = std::mem::take(&mut self.nodes);
        Ok(Some(Tree { nodes, root: Node { id, ..source.root }, centre: source.centre, ..Tree::default() }))
    }
}

impl Tree {
    /// Returns a copy with the states of its cells changed. State 0 must stay as it is.
    pub fn mapped(&self, map: &StateMap) -> Result<Self, TreeFault> {
        let mut nodes = Nodes::default();
        let mut done = Memo::default();
        let id = nodes.copy_mapped(&self.nodes, self.root, map, &mut done);
        done.check()?;
        Self::new(nodes, Node { id, ..self.root }, self.centre)
    }
}

impl Nodes {
    fn copy_mapped(&mut self, source: &Self, node: Node, map: &StateMap, done: &mut Memo<Node>) -> Id {
        if node.id == EMPTY {
            return EMPTY;
        }
        if let Some(id) = done.get(&node) {
            return id;
        }
        let id = if node.level == LEAF_LEVEL {
            self.add_planes(source.mapped_planes(node.id, map))
        } else {
            let copy = |id| self.copy_mapped(source, Node { level: node.level - 1, id }, map, done);
            let quarters = source.quarters(node).map(copy);
            self.add_branch(node.level, quarters).id
        };
        done.insert(node, id);
        id
    }

    /// Returns every plane of a leaf, with the states changed.
    pub(super) fn mapped_planes(&self, id: Id, map: &StateMap) -> [Leaf; MOST_PLANES] {
        let mut planes: [LeafWords; MOST_PLANES] =
            self.stack(id).0.map(|plane| bytemuck::cast(self.leaf(plane).0));
        map.apply(&mut planes);
        planes.map(|words| Leaf(bytemuck::cast(words)))
    }

    /// Copies `node` from `source`, rotated or mirrored about its middle.
    pub fn copy(&mut self, source: &Self, node: Node, orientation: Orientation) -> Result<Node, Shortage> {
        let mut done = Memo::default();
        let id = self.copy_memoised(source, node, orientation, &mut done);
        done.check().map(|()| Node { id, ..node })
    }

    fn copy_memoised(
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
        // This maps the index of a quarter (0 to 3, row by row) to its index after the orientation is applied. It turns
        // the quarter's direction from the middle, which is -1 or 1 along each axis.
        let new_index = |index: usize| {
            let [cols, rows] = orientation.step(index as i64 % 2 * 2 - 1, index as i64 / 2 * 2 - 1);
            usize::from(cols > 0) + 2 * usize::from(rows > 0)
        };
        let id = if node.level == LEAF_LEVEL {
            // Only blocks can be turned, so the leaf becomes quarter 0 of one, and is cut from where that lands.
            let turned = |leaf: &Leaf| {
                let mut block = EMPTY_BLOCK;
                block.iter_mut().zip(leaf.0).for_each(|(word, row)| *word = row.into());
                Leaf::cut_from(
                    &orientation.block(block),
                    new_index(0) % 2 * LEAF_SIDE,
                    new_index(0) / 2 * LEAF_SIDE,
                )
            };
            self.add_planes(source.planes(node.id).map(turned))
        } else {
            let mut quarters = [EMPTY; 4];
            for (index, id) in source.quarters(node).into_iter().enumerate() {
                quarters[new_index(index)] =
                    self.copy_memoised(source, Node { level: node.level - 1, id }, orientation, done);
            }
            self.add_branch(node.level, quarters).id
        };
        done.insert(node, id);
        id
    }
}
