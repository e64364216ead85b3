//! Working out what the middle of a node becomes.
//!
//! A branch of level n knows its middle 2^(n-2) generations on: from the results of nine overlapping
//! squares of the level below, and then of four. For a shorter leap the second stage only takes middles.
//! Nodes are solved a batch at a time, each stage for the whole batch, so that the waits for memory overlap.
//!
//! Work stops by unwinding, when time or memory is up. What was finished stays in the nodes, and the
//! squares that the unfinished ones rest on are kept through a collection, so the next try goes on from there.

use std::time::Instant;

use crate::life::engine::tiled::{Logic, Simd};
use crate::life::world::Rule;
use crate::life::world::tree::{Id, InnerNode, LEAF_LEVEL, Leaf, Node, Nodes, Tree, UNKNOWN};

/// Larger batches gain nothing more, and push each other out of the cache.
const BATCH: usize = 32;
/// The result of a node that is in a batch now.
const PENDING: Id = UNKNOWN - 1;
/// Which of [`InnerNode::results`] is for the longest leap of its level, and which for the shorter one in use.
const FULL: usize = 0;
const SHORT: usize = 1;

/// Why the work stopped.
#[derive(Clone, Copy, PartialEq)]
pub enum Stop {
    Time,
    Memory,
}

/// For the batch of one level. The ids are of the level below.
#[derive(Default)]
struct Workspace {
    /// The squares of the first stage and of the second.
    squares: [Vec<Id>; 2],
    results: Vec<Id>,
    unsolved: Vec<Id>,
    wanted: Vec<InnerNode>,
}

pub struct Solver {
    pub simd: Simd,
    pub logic: Logic,
    /// A leap is 2^this generations.
    exponent: u32,
    /// Whether the leap starts from an odd generation of a rule that alternates. It is then one generation long,
    /// so only `SHORT` results depend on this.
    is_odd: bool,
    /// By level.
    workspaces: Vec<Workspace>,
    leaves: Vec<Leaf>,
    /// All that have a `SHORT` result.
    short: Vec<Node>,
    /// The limits are looked at once so many more nodes are solved.
    countdown: usize,
    pub deadline: Option<Instant>,
    pub most_bytes: u64,
    /// Cell updates that were really computed. It wraps.
    pub cell_updates: u64,
}

impl Solver {
    pub fn new(simd: Simd, rule: Rule) -> Self {
        let (workspaces, leaves, short) = Default::default();
        Self {
            simd,
            logic: Logic::new(rule),
            exponent: 0,
            is_odd: false,
            workspaces,
            leaves,
            short,
            countdown: 0,
            deadline: None,
            most_bytes: 0,
            cell_updates: 0,
        }
    }

    pub fn memory(&self) -> u64 {
        size_of_val(&self.short[..]) as u64
    }

    pub fn set_rule(&mut self, nodes: &mut Nodes, rule: Rule) {
        self.logic = Logic::new(rule);
        self.drop_unfinished_work();
        let branches = nodes.branches.iter_mut().flat_map(|table| &mut table.entries[1..]);
        branches.for_each(|branch| branch.results = [UNKNOWN; 2]);
    }

    /// The middle of `node` after 2^`exponent` generations, which are at most a quarter of its side.
    pub fn leap(&mut self, nodes: &mut Nodes, node: Node, exponent: u32, is_odd: bool) -> Result<Node, Stop> {
        if exponent != self.exponent || is_odd != self.is_odd {
            self.exponent = exponent;
            self.is_odd = is_odd;
            for Node { level, id } in self.short.drain(..) {
                nodes.branches[level as usize].entries[id as usize].results[SHORT] = UNKNOWN;
            }
        }
        self.workspaces.resize_with(self.workspaces.len().max(node.level as usize + 1), Workspace::default);
        let mut results = Vec::new();
        self.resolve(nodes, node.level, &[node.id], &mut results, &mut Vec::new())?;
        self.drop_unfinished_work();
        Ok(Node { level: node.level - 1, id: results[0] })
    }

    /// [`Tree::collect_garbage`], keeping what unfinished work rests on.
    pub fn collect_garbage(&mut self, tree: &mut Tree, also_kept: &mut [Node], bytes: u64) {
        let squares = (0..).zip(&mut self.workspaces[..]).flat_map(|(level, workspace): (u32, _)| {
            workspace.squares.iter_mut().flatten().map(move |id| (Node { level: level - 1, id: *id }, id))
        });
        let (mut pinned, places): (Vec<_>, Vec<_>) = squares.unzip();
        pinned.extend_from_slice(also_kept);
        tree.collect_garbage(&mut pinned, bytes);
        also_kept.copy_from_slice(&pinned[places.len()..]);
        places.into_iter().zip(pinned).for_each(|(id, node)| *id = node.id);
        self.short = Vec::new();
        for (level, table) in (0..).zip(&tree.nodes.branches) {
            let known =
                (0..).zip(&table.entries).skip(1).filter(|(_, branch)| branch.results[SHORT] != UNKNOWN);
            self.short.extend(known.map(|(id, _)| Node { level, id }));
        }
    }

    pub fn drop_unfinished_work(&mut self) {
        self.workspaces.iter_mut().for_each(|workspace| workspace.squares.iter_mut().for_each(Vec::clear));
    }

    #[inline(always)]
    fn slot(&self, level: u32) -> usize {
        if level - 2 <= self.exponent { FULL } else { SHORT }
    }

    /// Puts the result of each of `ids` into `results`.
    #[inline(always)]
    fn resolve(
        &mut self,
        nodes: &mut Nodes,
        level: u32,
        ids: &[Id],
        results: &mut Vec<Id>,
        unsolved: &mut Vec<Id>,
    ) -> Result<(), Stop> {
        let (slot, entries) = (self.slot(level), &mut nodes.branches[level as usize].entries);
        unsolved.clear();
        for id in ids {
            let result = &mut entries[*id as usize].results[slot];
            if *result == UNKNOWN {
                *result = PENDING;
                unsolved.push(*id);
            }
        }
        let outcome = unsolved.chunks(BATCH).try_for_each(|batch| self.solve(nodes, level, batch));
        let entries = &mut nodes.branches[level as usize].entries;
        if outcome.is_err() {
            for id in unsolved {
                let result = &mut entries[*id as usize].results[slot];
                *result = if *result == PENDING { UNKNOWN } else { *result };
            }
        }
        results.clear();
        results.extend(ids.iter().map(|id| entries[*id as usize].results[slot]));
        outcome
    }

    fn solve(&mut self, nodes: &mut Nodes, level: u32, batch: &[Id]) -> Result<(), Stop> {
        let mut workspace = std::mem::take(&mut self.workspaces[level as usize]);
        let outcome = if level == LEAF_LEVEL + 1 {
            self.step_blocks(nodes, batch, &mut workspace.results);
            Ok(())
        } else {
            self.solve_in_stages(nodes, level, batch, &mut workspace)
        };
        if outcome.is_ok() {
            let (slot, entries) = (self.slot(level), &mut nodes.branches[level as usize].entries);
            batch
                .iter()
                .zip(&workspace.results)
                .for_each(|(id, result)| entries[*id as usize].results[slot] = *result);
            if slot == SHORT {
                self.short.extend(batch.iter().map(|id| Node { level, id: *id }));
            }
        }
        self.workspaces[level as usize] = workspace;
        outcome.and_then(|()| self.check_limits(nodes, batch.len()))
    }

    #[inline(always)]
    fn solve_in_stages(
        &mut self,
        nodes: &mut Nodes,
        level: u32,
        batch: &[Id],
        workspace: &mut Workspace,
    ) -> Result<(), Stop> {
        let Workspace { squares: [nine, four], results, unsolved, wanted } = workspace;
        let below = level as usize - 1;
        let [lower, upper] = &mut nodes.branches[below..=below + 1] else { unreachable!("two levels") };
        let quarters = || batch.iter().map(|id| upper.entries[*id as usize].quarters);
        quarters().for_each(|ids| ids.into_iter().for_each(|id| lower.prefetch(id)));
        wanted.clear();
        for ids in quarters() {
            let part = |index: usize| lower.entries[ids[index] as usize].quarters;
            let (a, b, c, d) = (part(0), part(1), part(2), part(3));
            wanted.extend([
                InnerNode::new([a[1], b[0], a[3], b[2]]),
                InnerNode::new([a[2], a[3], c[0], c[1]]),
                InnerNode::new([a[3], b[2], c[1], d[0]]),
                InnerNode::new([b[2], b[3], d[0], d[1]]),
                InnerNode::new([c[1], d[0], c[3], d[2]]),
            ]);
        }
        lower.find_all(wanted, results);
        nine.clear();
        for ([a, b, c, d], &[top, left, middle, right, bottom]) in quarters().zip(results.as_chunks().0) {
            nine.extend([a, top, b, left, middle, right, c, bottom, d]);
        }
        self.resolve(nodes, level - 1, nine, results, unsolved)?;

        wanted.clear();
        for &[a, b, c, d, e, f, g, h, i] in results.as_chunks().0 {
            wanted.extend([[a, b, d, e], [b, c, e, f], [d, e, g, h], [e, f, h, i]].map(InnerNode::new));
        }
        if self.slot(level) == FULL {
            nodes.branches[below].find_all(wanted, four);
            self.resolve(nodes, level - 1, four, results, unsolved)?;
        } else {
            take_middles(nodes, level - 2, wanted, results);
        }
        wanted.clear();
        wanted.extend(results.as_chunks().0.iter().copied().map(InnerNode::new));
        nodes.branches[below].find_all(wanted, results);
        Ok(())
    }

    fn step_blocks(&mut self, nodes: &mut Nodes, batch: &[Id], results: &mut Vec<Id>) {
        let generations = 1 << self.exponent.min(LEAF_LEVEL - 1);
        let quarters = || batch.iter().map(|id| nodes.quarters(Node { level: LEAF_LEVEL + 1, id: *id }));
        quarters().flatten().for_each(|id| nodes.leaves.prefetch(id));
        self.leaves.clear();
        self.leaves.extend(
            quarters()
                .map(|four| self.simd.step_block(&nodes.block(four), &self.logic, self.is_odd, generations)),
        );
        nodes.leaves.find_all(&self.leaves, results);
        self.cell_updates =
            self.cell_updates.wrapping_add(((batch.len() * generations) as u64) << (2 * LEAF_LEVEL));
    }

    #[inline(always)]
    fn check_limits(&mut self, nodes: &Nodes, solved: usize) -> Result<(), Stop> {
        self.countdown = self.countdown.saturating_sub(solved);
        if self.countdown > 0 {
            return Ok(());
        }
        // About half a millisecond, or a small share of the memory.
        self.countdown = (self.most_bytes >> 13).min(1024) as usize;
        if nodes.memory() + self.memory() > self.most_bytes {
            Err(Stop::Memory)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Stop::Time)
        } else {
            Ok(())
        }
    }
}

/// The middle of each of `squares`, whose quarters are of `level`.
fn take_middles(nodes: &mut Nodes, level: u32, squares: &mut [InnerNode], middles: &mut Vec<Id>) {
    if level == LEAF_LEVEL {
        middles.clear();
        middles.extend(squares.iter().map(|square| nodes.middle_of(level, square.quarters)));
    } else {
        squares.iter_mut().for_each(|square| square.quarters = nodes.inner_quarters(level, square.quarters));
        nodes.branches[level as usize].find_all(squares, middles);
    }
}
