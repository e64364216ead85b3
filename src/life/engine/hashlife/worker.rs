//! HashLife's recursion, which computes the *result* of a node: what its middle square becomes.
//!
//! A node of *level* n is 2^n cells wide, and its middle is half as wide. Its cells decide that middle for 2^(n-2)
//! generations. That result is computed in two stages: first from the results of nine overlapping squares of the level
//! below, and then from those of four squares. For a shorter leap, the second stage cuts out the middles of its four
//! squares without stepping them.
//! Nodes are solved a batch at a time, each stage for the whole batch, so that the waits for memory overlap.
//!
//! When time or memory runs out, the recursion returns early. Finished results stay in their nodes, and garbage
//! collection keeps the squares that unfinished nodes need, so the next attempt continues from there.
//!
//! A *leap* is one advance of the whole pattern, by a power of two of generations.

use std::time::Instant;

use crate::life::engine::tiled::{Logic, Simd};
use crate::life::world::RuleTable;
use crate::life::world::tree::{Id, InnerNode, LEAF_LEVEL, Leaf, Node, Nodes, Tree, UNKNOWN};

/// The nodes solved at a time. Larger batches gain nothing more, and push each other out of the cache.
const BATCH: usize = 32;
/// Stands in for the result of a node that is being solved now.
const PENDING: Id = UNKNOWN - 1;
/// The index in [`InnerNode::results`] of the result for the longest leap that the node's level allows.
const FULL: usize = 0;
/// The index of the result for the current leap, if that is shorter.
const SHORT: usize = 1;

/// Why the work stopped.
#[derive(Clone, Copy, PartialEq)]
pub enum Stop {
    Time,
    Memory,
}

/// The buffers for solving a batch of one level. The ids in them name nodes of the level below.
#[derive(Default)]
struct Workspace {
    /// The squares of the first stage and of the second.
    squares: [Vec<Id>; 2],
    /// The output of the latest stage or lookup.
    results: Vec<Id>,
    /// The squares of the current stage that had no result yet.
    unsolved: Vec<Id>,
    /// The nodes to find or create in the next lookup.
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
    /// Indexed by level.
    workspaces: Vec<Workspace>,
    leaves: Vec<Leaf>,
    /// Every node that has a `SHORT` result, which must be forgotten when the length of the leap changes.
    with_short_result: Vec<Node>,
    /// The number of nodes to solve before the time and the memory are checked again.
    countdown: usize,
    pub deadline: Option<Instant>,
    /// The work stops when the nodes and the solver take more memory than this.
    pub most_bytes: u64,
    /// Cell updates that were really computed. The number wraps at 2^64.
    pub cell_updates: u64,
}

impl Solver {
    pub fn new(simd: Simd, rule: RuleTable) -> Self {
        Self {
            simd,
            logic: Logic::new(rule),
            exponent: 0,
            is_odd: false,
            workspaces: Vec::new(),
            leaves: Vec::new(),
            with_short_result: Vec::new(),
            countdown: 0,
            deadline: None,
            most_bytes: 0,
            cell_updates: 0,
        }
    }

    pub fn memory(&self) -> u64 {
        size_of_val(&self.with_short_result[..]) as u64
    }

    pub fn set_rule(&mut self, nodes: &mut Nodes, rule: RuleTable) {
        self.logic = Logic::new(rule);
        self.drop_unfinished_work();
        // Entry 0 of each table is the empty node, which stays empty under any rule that HashLife runs.
        let branches = nodes.branches.iter_mut().flat_map(|table| &mut table.entries[1..]);
        branches.for_each(|branch| branch.results = [UNKNOWN; 2]);
    }

    /// Returns the middle of `node` after 2^`exponent` generations, which must be at most a quarter of its side.
    pub fn leap(&mut self, nodes: &mut Nodes, node: Node, exponent: u32, is_odd: bool) -> Result<Node, Stop> {
        if exponent != self.exponent || is_odd != self.is_odd {
            self.exponent = exponent;
            self.is_odd = is_odd;
            for Node { level, id } in self.with_short_result.drain(..) {
                nodes.branches[level as usize].entries[id as usize].results[SHORT] = UNKNOWN;
            }
        }
        self.workspaces.resize_with(self.workspaces.len().max(node.level as usize + 1), Workspace::default);
        let mut results = Vec::new();
        self.resolve(nodes, node.level, &[node.id], &mut results, &mut Vec::new())?;
        self.drop_unfinished_work();
        Ok(Node { level: node.level - 1, id: results[0] })
    }

    /// Runs [`Tree::collect_garbage`] with a target of `bytes`. It keeps `also_kept` and the squares that unfinished
    /// work needs, and updates their ids.
    pub fn collect_garbage(&mut self, tree: &mut Tree, also_kept: &mut [Node], bytes: u64) {
        let squares = (0..).zip(&mut self.workspaces[..]).flat_map(|(level, workspace): (u32, _)| {
            workspace.squares.iter_mut().flatten().map(move |id| (Node { level: level - 1, id: *id }, id))
        });
        let (mut pinned, id_refs): (Vec<_>, Vec<_>) = squares.unzip();
        pinned.extend_from_slice(also_kept);
        tree.collect_garbage(&mut pinned, bytes);
        also_kept.copy_from_slice(&pinned[id_refs.len()..]);
        id_refs.into_iter().zip(pinned).for_each(|(id, node)| *id = node.id);
        self.with_short_result = Vec::new();
        for (level, table) in (0..).zip(&tree.nodes.branches) {
            let known =
                (0..).zip(&table.entries).skip(1).filter(|(_, branch)| branch.results[SHORT] != UNKNOWN);
            self.with_short_result.extend(known.map(|(id, _)| Node { level, id }));
        }
    }

    pub fn drop_unfinished_work(&mut self) {
        self.workspaces.iter_mut().for_each(|workspace| workspace.squares.iter_mut().for_each(Vec::clear));
    }

    /// Returns which of its two results a node of `level` uses in the current leap.
    #[inline(always)]
    fn result_index(&self, level: u32) -> usize {
        if level - 2 <= self.exponent { FULL } else { SHORT }
    }

    /// Puts the result of each of `ids` into `results`, and first solves the nodes that have none. `unsolved` is
    /// only a buffer.
    #[inline(always)]
    fn resolve(
        &mut self,
        nodes: &mut Nodes,
        level: u32,
        ids: &[Id],
        results: &mut Vec<Id>,
        unsolved: &mut Vec<Id>,
    ) -> Result<(), Stop> {
        let result_index = self.result_index(level);
        let entries = &mut nodes.branches[level as usize].entries;
        unsolved.clear();
        for id in ids {
            let result = &mut entries[*id as usize].results[result_index];
            if *result == UNKNOWN {
                *result = PENDING;
                unsolved.push(*id);
            }
        }
        let outcome = unsolved.chunks(BATCH).try_for_each(|batch| self.solve(nodes, level, batch));
        let entries = &mut nodes.branches[level as usize].entries;
        if outcome.is_err() {
            for id in unsolved {
                let result = &mut entries[*id as usize].results[result_index];
                *result = if *result == PENDING { UNKNOWN } else { *result };
            }
        }
        results.clear();
        results.extend(ids.iter().map(|id| entries[*id as usize].results[result_index]));
        outcome
    }

    /// Computes the results of `batch`, and stores them in its nodes.
    fn solve(&mut self, nodes: &mut Nodes, level: u32, batch: &[Id]) -> Result<(), Stop> {
        let mut workspace = std::mem::take(&mut self.workspaces[level as usize]);
        let outcome = if level == LEAF_LEVEL + 1 {
            self.step_blocks(nodes, batch, &mut workspace.results);
            Ok(())
        } else {
            self.solve_in_stages(nodes, level, batch, &mut workspace)
        };
        if outcome.is_ok() {
            let result_index = self.result_index(level);
            let entries = &mut nodes.branches[level as usize].entries;
            batch
                .iter()
                .zip(&workspace.results)
                .for_each(|(id, result)| entries[*id as usize].results[result_index] = *result);
            if result_index == SHORT {
                self.with_short_result.extend(batch.iter().map(|id| Node { level, id: *id }));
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
        let Workspace { squares: [nine_squares, four_squares], results, unsolved, wanted } = workspace;
        let below = level as usize - 1;
        let [lower, upper] = &mut nodes.branches[below..=below + 1] else { unreachable!("two levels") };
        let quarters = || batch.iter().map(|id| upper.entries[*id as usize].quarters);
        quarters().for_each(|ids| ids.into_iter().for_each(|id| lower.prefetch(id)));
        wanted.clear();
        for ids in quarters() {
            let part = |index: usize| lower.entries[ids[index] as usize].quarters;
            // The corners of the nine squares are the quarters themselves. The other five overlap them.
            let a = part(0);
            let b = part(1);
            let c = part(2);
            let d = part(3);
            wanted.extend([
                InnerNode::new([a[1], b[0], a[3], b[2]]),
                InnerNode::new([a[2], a[3], c[0], c[1]]),
                InnerNode::new([a[3], b[2], c[1], d[0]]),
                InnerNode::new([b[2], b[3], d[0], d[1]]),
                InnerNode::new([c[1], d[0], c[3], d[2]]),
            ]);
        }
        lower.find_all(wanted, results);
        nine_squares.clear();
        for ([a, b, c, d], &[top, left, middle, right, bottom]) in quarters().zip(results.as_chunks().0) {
            nine_squares.extend([a, top, b, left, middle, right, c, bottom, d]);
        }
        self.resolve(nodes, level - 1, nine_squares, results, unsolved)?;

        wanted.clear();
        // The second stage: the nine results form four overlapping squares.
        for &[a, b, c, d, e, f, g, h, i] in results.as_chunks().0 {
            wanted.extend([[a, b, d, e], [b, c, e, f], [d, e, g, h], [e, f, h, i]].map(InnerNode::new));
        }
        if self.result_index(level) == FULL {
            nodes.branches[below].find_all(wanted, four_squares);
            self.resolve(nodes, level - 1, four_squares, results, unsolved)?;
        } else {
            take_middles(nodes, level - 2, wanted, results);
        }
        wanted.clear();
        wanted.extend(results.as_chunks().0.iter().copied().map(InnerNode::new));
        nodes.branches[below].find_all(wanted, results);
        Ok(())
    }

    /// The base case: nodes of 64 x 64 cells are stepped directly.
    fn step_blocks(&mut self, nodes: &mut Nodes, batch: &[Id], results: &mut Vec<Id>) {
        let generations = 1 << self.exponent.min(LEAF_LEVEL - 1);
        let quarters = || batch.iter().map(|id| nodes.quarters(Node { level: LEAF_LEVEL + 1, id: *id }));
        quarters().flatten().for_each(|id| nodes.leaves.prefetch(id));
        self.leaves.clear();
        self.leaves.extend(
            quarters()
                .map(|ids| self.simd.step_block(&nodes.block(ids), &self.logic, self.is_odd, generations)),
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
        // The next check comes after 1024 nodes, which take about half a millisecond. A small budget is checked
        // sooner: it allows one node for each 8 KiB.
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

/// Puts the middle of each of `squares` into `middles`. The squares' quarters are nodes of `level`.
fn take_middles(nodes: &mut Nodes, level: u32, squares: &mut [InnerNode], middles: &mut Vec<Id>) {
    if level == LEAF_LEVEL {
        middles.clear();
        middles.extend(squares.iter().map(|square| nodes.middle_of(level, square.quarters)));
    } else {
        squares.iter_mut().for_each(|square| square.quarters = nodes.inner_quarters(level, square.quarters));
        nodes.branches[level as usize].find_all(squares, middles);
    }
}
