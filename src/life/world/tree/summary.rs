//! A cache of each node's population and bounds. Most nodes are intermediate results of HashLife and are never
//! asked about, so summaries are computed on demand and stored apart from the nodes.

use rustc_hash::FxHashMap;

use super::colours::ColourSummaries;
use super::nodes::BLOCK_LEVEL;
use super::states::StateSummaries;
use super::{Corner, EMPTY, Id, LEAF_LEVEL, Node, Nodes};
use crate::life::world::{CellPos, Rect};

/// Below this level, which is a side of 2^16 cells, a population fits in 32 bits and an offset in 16.
const SMALL_LEVELS: usize = 16;

/// What is known about the live cells of one node, which here are all that are not in state 0.
#[derive(Clone, Copy)]
pub struct NodeSummary {
    pub population: u128,
    /// The number of 64 x 64 nodes within it that have a live cell. The count saturates.
    pub blocks: u64,
    /// The first and the last live column and row, from the node's top left.
    first: [u64; 2],
    last: [u64; 2],
}

impl NodeSummary {
    const EMPTY: Self = Self { population: 0, blocks: 0, first: [u64::MAX; 2], last: [0; 2] };

    /// Returns the top left of the live cells of a node at `corner`, and the corner just past their bottom right.
    pub fn bounds_from(self, corner: Corner) -> [Corner; 2] {
        let at =
            |offset: [u64; 2], past: i128| [0, 1].map(|axis| corner[axis] + i128::from(offset[axis]) + past);
        [at(self.first, 0), at(self.last, 1)]
    }

    /// Returns the same bounds as a rectangle. The node must be part of a tree's pattern, and not empty.
    pub fn rect(self, corner: Corner) -> Rect {
        let [start, end] =
            self.bounds_from(corner).map(|[col, row]| CellPos { col: col as i64, row: row as i64 });
        Rect::spanning(start, end.moved(-1, -1))
    }
}

/// A summary in a quarter of the memory, for nodes below [`SMALL_LEVELS`], which nearly all are.
#[derive(Clone, Copy)]
struct SmallSummary {
    population: u32,
    blocks: u32,
    first: [u16; 2],
    last: [u16; 2],
}

impl SmallSummary {
    fn of(summary: NodeSummary) -> Self {
        Self {
            population: summary.population as u32,
            blocks: summary.blocks as u32,
            first: summary.first.map(|offset| offset as u16),
            last: summary.last.map(|offset| offset as u16),
        }
    }

    fn widened(self) -> NodeSummary {
        NodeSummary {
            population: self.population.into(),
            blocks: self.blocks.into(),
            first: self.first.map(u64::from),
            last: self.last.map(u64::from),
        }
    }
}

#[derive(Default)]
pub struct Summaries {
    /// The summaries of small nodes, by level.
    small: [FxHashMap<Id, SmallSummary>; SMALL_LEVELS],
    large: FxHashMap<Node, NodeSummary>,
    pub states: StateSummaries,
    pub colours: ColourSummaries,
}

impl Summaries {
    pub fn memory(&self) -> u64 {
        let small: usize = self.small.iter().map(FxHashMap::capacity).sum();
        (small * size_of::<(Id, SmallSummary)>() + self.large.capacity() * size_of::<(Node, NodeSummary)>())
            as u64
            + self.states.memory()
            + self.colours.memory()
    }

    /// Returns the bytes for the summaries of `count` nodes of `level`, in a map that is half full. A tree that
    /// `has_stacks` also has summaries of its states, and may have those of its colours.
    pub fn bytes_for(level: u32, count: u64, has_stacks: bool) -> u64 {
        let of_states = if has_stacks && level > LEAF_LEVEL { StateSummaries::bytes_for(count) } else { 0 };
        let is_small = (level as usize) < SMALL_LEVELS;
        let of_colours = if has_stacks { 2 * count * ColourSummaries::ENTRY_BYTES } else { 0 };
        of_states
            + of_colours
            + 2 * count
                * if is_small { size_of::<(Id, SmallSummary)>() } else { size_of::<(Node, NodeSummary)>() }
                    as u64
    }

    /// Returns the summary of `node`, which is computed and cached if it is not known yet.
    pub fn of(&mut self, nodes: &Nodes, node: Node) -> NodeSummary {
        if node.id == EMPTY {
            return NodeSummary::EMPTY;
        }
        let known = match self.small.get(node.level as usize) {
            Some(small) => small.get(&node.id).copied().map(SmallSummary::widened),
            None => self.large.get(&node).copied(),
        };
        if let Some(known) = known {
            return known;
        }
        let summary = if node.level == LEAF_LEVEL {
            of_leaf(&nodes.leaf(node.id).0)
        } else {
            self.of_branch(nodes, node)
        };
        match self.small.get_mut(node.level as usize) {
            Some(small) => _ = small.insert(node.id, SmallSummary::of(summary)),
            None => _ = self.large.insert(node, summary),
        }
        summary
    }

    fn of_branch(&mut self, nodes: &Nodes, node: Node) -> NodeSummary {
        let mut sum = NodeSummary { blocks: (node.level == BLOCK_LEVEL).into(), ..NodeSummary::EMPTY };
        for (quarter, corner) in nodes.live_quarters(node, [0, 0]) {
            let part = self.of(nodes, quarter);
            sum.population += part.population;
            sum.blocks = sum.blocks.saturating_add(part.blocks);
            sum.first = [0, 1].map(|axis| sum.first[axis].min(corner[axis] as u64 + part.first[axis]));
            sum.last = [0, 1].map(|axis| sum.last[axis].max(corner[axis] as u64 + part.last[axis]));
        }
        sum
    }
}

impl Nodes {
    /// Returns about how many more bytes the summaries of all these nodes would take.
    pub fn summary_bytes(&self) -> u64 {
        (LEAF_LEVEL..self.levels())
            .map(|level| Summaries::bytes_for(level, self.count(level) as u64, self.has_stacks()))
            .sum()
    }
}

fn of_leaf(rows: &[u32]) -> NodeSummary {
    // These masks have a bit for each column and for each row that has a live cell.
    let live_cols = rows.iter().fold(0, |all, row| all | row);
    let live_rows = rows.iter().rev().fold(0, |all, row| all << 1 | u32::from(*row != 0));
    NodeSummary {
        population: rows.iter().map(|row| row.count_ones()).sum::<u32>().into(),
        blocks: 0,
        first: [live_cols, live_rows].map(|bits| bits.trailing_zeros().into()),
        last: [live_cols, live_rows].map(|bits| bits.ilog2().into()),
    }
}
