//! A cache of what each node holds in the states from 2 up. It stays empty for a tree of two states.

use rustc_hash::FxHashMap;

use super::entry::{EMPTY, Id};
use super::leaf::{LEAF_LEVEL, LEAF_SIDE};
use super::nodes::{Node, Nodes};
use crate::life::world::highest_state_in;

#[derive(Clone, Copy, Default)]
pub struct StateSummary {
    /// The number of cells in the even states from 2 up.
    pub in_even_states: u128,
    pub highest_state: u8,
}

#[derive(Default)]
pub struct StateSummaries(FxHashMap<Node, StateSummary>);

impl StateSummaries {
    pub fn memory(&self) -> u64 {
        (self.0.capacity() * size_of::<(Node, StateSummary)>()) as u64
    }

    /// Returns the summary of `node`, which is computed and cached if it is not known yet.
    pub fn of(&mut self, nodes: &Nodes, node: Node) -> StateSummary {
        if node.id == EMPTY || !nodes.has_stacks() {
            return StateSummary { highest_state: (node.id != EMPTY).into(), ..StateSummary::default() };
        }
        // A leaf is quicker to summarise again than to look up.
        if node.level == LEAF_LEVEL {
            return of_leaf(nodes, node.id);
        }
        if let Some(known) = self.0.get(&node) {
            return *known;
        }
        let mut sum = StateSummary::default();
        for (quarter, _) in nodes.live_quarters(node, [0, 0]) {
            let part = self.of(nodes, quarter);
            sum.in_even_states += part.in_even_states;
            sum.highest_state = sum.highest_state.max(part.highest_state);
        }
        self.0.insert(node, sum);
        sum
    }
}

fn of_leaf(nodes: &Nodes, id: Id) -> StateSummary {
    let stack = nodes.stack(id);
    let planes: [[u64; LEAF_SIDE / 2]; _] = stack.0.map(|plane| bytemuck::cast(nodes.leaf(plane).0));
    StateSummary {
        in_even_states: planes[1].iter().map(|word| word.count_ones()).sum::<u32>().into(),
        highest_state: highest_state_in(&planes[..stack.height()]),
    }
}
