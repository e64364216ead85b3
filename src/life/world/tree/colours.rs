//! A cache of the [`ColourSum`] of each node, for pictures under a rule file.

use rustc_hash::FxHashMap;

use super::leaf::{LEAF_LEVEL, LeafWords};
use super::nodes::{Node, Nodes};
use crate::life::world::{ColourSum, ColourWeights, for_each_occupied_state};

#[derive(Default)]
pub struct ColourSummaries {
    weights: ColourWeights,
    sums: FxHashMap<Node, ColourSum>,
}

impl ColourSummaries {
    /// The bytes of one node's entry.
    pub const ENTRY_BYTES: u64 = size_of::<(Node, ColourSum)>() as u64;

    pub fn memory(&self) -> u64 {
        self.sums.capacity() as u64 * Self::ENTRY_BYTES
    }

    /// Sets the weights for later sums. A tree outlives a change of rule, and its sums must not.
    pub fn weigh_by(&mut self, weights: &ColourWeights) {
        if self.weights != *weights {
            *self = Self { weights: weights.clone(), sums: FxHashMap::default() };
        }
    }

    /// Returns the sum of `node`, which is computed and cached if it is not known yet.
    pub fn of(&mut self, nodes: &Nodes, node: Node) -> ColourSum {
        if let Some(known) = self.sums.get(&node) {
            return *known;
        }
        let mut sum = ColourSum::default();
        if node.level == LEAF_LEVEL {
            let stack = nodes.stack(node.id);
            let planes: [LeafWords; _] = stack.0.map(|plane| bytemuck::cast(nodes.leaf(plane).0));
            for_each_occupied_state(&planes[..stack.height().max(1)], &mut |state, cells| {
                let count: u32 = cells.iter().map(|word| word.count_ones()).sum();
                sum += self.weights.of_state(state).times(count as f32);
            });
        } else {
            nodes.live_quarters(node, [0, 0]).for_each(|(quarter, _)| sum += self.of(nodes, quarter));
        }
        self.sums.insert(node, sum);
        sum
    }
}
