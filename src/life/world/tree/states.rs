//! A cache of what each node holds in the states from 2 up. It stays empty for a tree of two states.

use rustc_hash::FxHashMap;

use super::entry::{EMPTY, Id};
use super::leaf::{LEAF_LEVEL, LeafWords};
use super::nodes::{Node, Nodes};
use crate::life::world::{PictureKind, Salience, highest_state_in};

#[derive(Clone, Copy, Default)]
pub struct StateSummary {
    /// The number of cells in the even states from 2 up.
    pub in_even_states: u128,
    /// The sum over all cells of their *age*, which is the state minus one. It is for pictures, and may be rounded.
    pub sum_of_ages: f64,
    pub highest_state: u8,
    pub highest_odd_state: u8,
}

impl StateSummary {
    /// Returns the salience of the node's most salient state.
    pub fn salience(&self, kind: PictureKind) -> Salience {
        kind.salience(self.highest_state).max(kind.salience(self.highest_odd_state))
    }
}

#[derive(Default)]
pub struct StateSummaries(FxHashMap<Node, StateSummary>);

impl StateSummaries {
    pub fn memory(&self) -> u64 {
        (self.0.capacity() * size_of::<(Node, StateSummary)>()) as u64
    }

    /// Returns the bytes for the summaries of `count` branches, while a full map is copied into one of twice the size.
    pub fn bytes_for(count: u64) -> u64 {
        3 * count * size_of::<(Node, StateSummary)>() as u64
    }

    /// Returns the summary of `node`, which is computed and cached if it is not known yet.
    pub fn of(&mut self, nodes: &Nodes, node: Node) -> StateSummary {
        if node.id == EMPTY || !nodes.has_stacks() {
            let state = u8::from(node.id != EMPTY);
            return StateSummary {
                highest_state: state,
                highest_odd_state: state,
                ..StateSummary::default()
            };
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
            sum.highest_odd_state = sum.highest_odd_state.max(part.highest_odd_state);
            sum.sum_of_ages += part.sum_of_ages;
        }
        self.0.insert(node, sum);
        sum
    }
}

fn of_leaf(nodes: &Nodes, id: Id) -> StateSummary {
    let stack = nodes.stack(id);
    let mut planes: [LeafWords; _] = stack.0.map(|plane| bytemuck::cast(nodes.leaf(plane).0));
    let planes = &mut planes[..stack.height().max(2)];
    let population = |plane: &[u64; _]| plane.iter().map(|word| word.count_ones()).sum::<u32>();
    let highest_state = highest_state_in(planes);
    // From here on plane 0 has only the cells in odd states.
    planes[0] = std::array::from_fn(|word| planes[0][word] & !planes[1][word]);
    let in_even_states = population(&planes[1]);
    let higher_digits = planes[2..].iter().rfold(0, |sum, plane| 2 * (sum + population(plane)));
    StateSummary {
        in_even_states: in_even_states.into(),
        sum_of_ages: (in_even_states + higher_digits).into(),
        highest_state,
        highest_odd_state: highest_state_in(planes),
    }
}
