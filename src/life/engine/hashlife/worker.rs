//! HashLife's recursion, which computes the *result* of a node: what its middle square becomes.
//!
//! A node of *level* n is 2^n cells wide, and its middle is half as wide. Its cells decide that middle for 2^(n-2)
//! generations. That result is computed in two stages: first from the results of nine overlapping squares of the level
//! below, and then from those of four squares. For a shorter leap, the second stage cuts out the middles of its four
//! squares without stepping them.
//! Nodes are solved a batch at a time, each stage for the whole batch, so that the waits for memory overlap.
//!
//! Every thread runs the same recursion from the top. It *claims* the nodes that it starts on, and passes over those
//! that another thread has claimed. When only such nodes are left, it solves them too. That repeats a few lookups, and
//! leads it down to the squares that the other thread has not claimed yet. So there is no queue of tasks, and no thread
//! ever depends on another: two that do solve the same node find the same result.
//!
//! When the work is stopped, the recursion returns early. Finished results stay in their nodes, and garbage
//! collection keeps the squares that unfinished nodes need, so the next attempt continues from there.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::byte_nodes::{STEPPED_LEVEL, middle_of_rows, step_square};
use super::job::{FULL, Job, SHORT, Stop};
use super::thread_choice::Work;
use crate::life::engine::tiled::BlockStepper;
use crate::life::world::decision::DecisionTree;
use crate::life::world::tree::{
    BLOCK_LEVEL, BYTES_LEVEL, Id, LEAF_LEVEL, Leaf, LeafCursor, Node, TableCursor, UNKNOWN,
};

/// The nodes solved at a time. Larger batches gain nothing more, and push each other out of the cache.
const BATCH: usize = 32;
const _: () = assert!(BATCH <= BlockStepper::MOST_BLOCKS);
/// Stands in for the result of a node that a thread has claimed.
const CLAIMED: Id = UNKNOWN - 1;
/// Smaller nodes are never left for another thread, because handing them over would take as long as solving them.
const LEAST_SHARED_LEVEL: u32 = 8;
/// A thread waits for this many turns of a loop, some tens of microseconds, for smaller nodes that another has claimed.
const TURNS_TO_WAIT: u32 = 2000;

/// The buffers for solving a batch of one level. The ids in them name nodes of the level below.
#[derive(Default)]
struct Workspace {
    /// The squares of the first stage and of the second.
    squares: [Vec<Id>; 2],
    /// The output of the latest stage or lookup.
    results: Vec<Id>,
    /// The squares of the current stage that had no result yet.
    unsolved: Vec<Id>,
    /// The quarters of the nodes to find or create in the next lookup.
    wanted: Vec<[Id; 4]>,
}

/// What one thread keeps from one attempt to the next. Each has cache lines of its own.
#[derive(Default)]
#[repr(align(128))]
pub struct Worker {
    /// These two are indexed by level.
    workspaces: Vec<Workspace>,
    cursors: Vec<TableCursor>,
    leaf_cursor: LeafCursor,
    /// The leaves to look up, each with all its bit planes.
    leaves: Vec<Leaf>,
    /// Every node to which this thread has given a [`SHORT`] result.
    pub with_short_result: Vec<Node>,
    /// A node that this thread has left for later, so that another may claim it.
    offered: Option<Node>,
    /// The number of nodes to solve before the time and the memory are checked again.
    countdown: usize,
    /// What this thread has done since the solver last looked.
    pub work: Work,
    /// Cell updates that were really computed. The number wraps at 2^64.
    pub cell_updates: u64,
}

impl Worker {
    /// Solves `inputs`, which are sorted by level, and then stops the other threads.
    pub fn run(&mut self, job: &Job<'_>, inputs: &[Node]) {
        self.offered = None;
        let levels = inputs.last().map_or(0, |top| top.level as usize + 1);
        self.workspaces.resize_with(self.workspaces.len().max(levels), Workspace::default);
        self.cursors.resize_with(self.cursors.len().max(levels), TableCursor::default);
        let outcome = inputs.chunk_by(|one, next| one.level == next.level).try_for_each(|nodes| {
            let ids: Vec<_> = nodes.iter().map(|node| node.id).collect();
            self.resolve(job, nodes[0].level, &ids, &mut Vec::new(), &mut Vec::new())
        });
        job.stop(outcome.err().unwrap_or(Stop::Finished));
    }

    /// Lists the squares that unfinished work needs, each with its level.
    pub fn needed_squares(&mut self) -> impl Iterator<Item = (u32, &mut Id)> {
        let workspaces = (0..).zip(&mut self.workspaces);
        workspaces.flat_map(|(level, workspace)| {
            workspace.squares.iter_mut().flatten().map(move |id| (level - 1, id))
        })
    }

    pub fn drop_unfinished_work(&mut self) {
        self.workspaces.iter_mut().for_each(|workspace| workspace.squares.iter_mut().for_each(Vec::clear));
    }

    /// Call this whenever the nodes get new ids.
    pub fn reset_cursors(&mut self) {
        self.cursors.clear();
        self.leaf_cursor = LeafCursor::default();
    }

    /// Puts the result of each of `ids` into `results`, and first solves the nodes that have none. `unsolved` is
    /// only a buffer.
    #[inline(always)]
    fn resolve(
        &mut self,
        job: &Job<'_>,
        level: u32,
        ids: &[Id],
        results: &mut Vec<Id>,
        unsolved: &mut Vec<Id>,
    ) -> Result<(), Stop> {
        let table = job.nodes.branches(level);
        let result_index = job.result_index(level);
        let result_of = |id: Id| &table.results(id)[result_index];
        unsolved.clear();
        unsolved.extend(ids.iter().filter(|id| !is_solved(result_of(**id))));
        let mut rest = &unsolved[..];
        while !rest.is_empty() {
            let must_share = job.threads > 1 && level >= LEAST_SHARED_LEVEL && !self.has_work_on_offer(job);
            let most = if must_share { rest.len().div_ceil(2).min(BATCH) } else { BATCH };
            let mut batch = [0; BATCH];
            let mut count = 0;
            while count < most
                && let Some(id) = rest.split_off_first()
            {
                // An id that cannot be claimed is overwritten by the next.
                batch[count] = *id;
                count += usize::from(claim(result_of(*id), job.threads == 1));
            }
            self.work.claimed += count as u64;
            if must_share {
                let unclaimed = rest.iter().rfind(|id| result_of(**id).load(Relaxed) == UNKNOWN);
                self.offered = unclaimed.map(|id| Node { level, id: *id });
            }
            if count > 0
                && let Err(stop) = self.solve(job, level, &batch[..count])
            {
                for id in &batch[..count] {
                    _ = result_of(*id).compare_exchange(CLAIMED, UNKNOWN, Relaxed, Relaxed);
                }
                return Err(stop);
            }
        }
        if job.threads > 1 {
            self.help(job, level, unsolved)?;
        }
        results.clear();
        results.extend(ids.iter().map(|id| result_of(*id).load(Acquire)));
        Ok(())
    }

    /// Whether another thread could find a node to claim that this one has passed over. As long as it could, this
    /// thread takes full batches, which are quicker.
    #[inline(always)]
    fn has_work_on_offer(&self, job: &Job<'_>) -> bool {
        self.offered.is_some_and(|Node { level, id }| {
            job.nodes.branches(level).results(id)[job.result_index(level)].load(Relaxed) == UNKNOWN
        })
    }

    /// Sees to it that all of `ids` are solved, although other threads have claimed them.
    #[inline(never)]
    fn help(&mut self, job: &Job<'_>, level: u32, ids: &mut Vec<Id>) -> Result<(), Stop> {
        let result_of = |id: Id| &job.nodes.branches(level).results(id)[job.result_index(level)];
        // Joining in on small nodes would only get in the other thread's way. The wait is limited, because that
        // thread may have lost its core.
        let mut turns_to_wait = if level < LEAST_SHARED_LEVEL { TURNS_TO_WAIT } else { 0 };
        loop {
            ids.retain(|id| !is_solved(result_of(*id)));
            let Some(last) = ids.last() else { return Ok(()) };
            while turns_to_wait > 0 && result_of(*last).load(Relaxed) == CLAIMED {
                turns_to_wait -= 1;
                std::hint::spin_loop();
            }
            if !is_solved(result_of(*last)) {
                ids.sort_unstable();
                ids.dedup();
                let batch = &ids[ids.len().saturating_sub(BATCH)..];
                self.work.repeated += batch.len() as u64;
                self.solve(job, level, batch)?;
            }
        }
    }

    /// Computes the results of `batch`, and stores them in its nodes.
    fn solve(&mut self, job: &Job<'_>, level: u32, batch: &[Id]) -> Result<(), Stop> {
        let mut workspace = std::mem::take(&mut self.workspaces[level as usize]);
        let outcome = match (job.decision_tree, level) {
            (None, BLOCK_LEVEL) => self.step_blocks(job, batch, &mut workspace.results),
            (Some(tree), STEPPED_LEVEL) => self.step_squares(job, tree, batch, &mut workspace),
            _ => self.solve_in_stages(job, level, batch, &mut workspace),
        };
        if outcome.is_ok() {
            let table = job.nodes.branches(level);
            let result_index = job.result_index(level);
            for (id, result) in batch.iter().zip(&workspace.results) {
                table.results(*id)[result_index].store(*result, Release);
            }
            if result_index == SHORT {
                self.with_short_result.extend(batch.iter().map(|id| Node { level, id: *id }));
            }
        }
        self.workspaces[level as usize] = workspace;
        outcome?;
        self.countdown = self.countdown.saturating_sub(batch.len());
        if self.countdown == 0 {
            self.countdown = job.nodes_between_checks;
            job.check_limits();
        }
        job.check_for_stop()
    }

    #[inline(always)]
    fn solve_in_stages(
        &mut self,
        job: &Job<'_>,
        level: u32,
        batch: &[Id],
        workspace: &mut Workspace,
    ) -> Result<(), Stop> {
        let Workspace { squares: [nine_squares, four_squares], results, unsolved, wanted } = workspace;
        let below = level - 1;
        let lower = job.nodes.branches(below);
        let upper = job.nodes.branches(level);
        let quarters = || batch.iter().map(|id| *upper.key(*id));
        quarters().for_each(|ids| ids.into_iter().for_each(|id| lower.prefetch(id)));
        wanted.clear();
        for ids in quarters() {
            // The corners of the nine squares are the quarters themselves. The other five overlap them.
            let a = lower.key(ids[0]);
            let b = lower.key(ids[1]);
            let c = lower.key(ids[2]);
            let d = lower.key(ids[3]);
            wanted.extend([
                [a[1], b[0], a[3], b[2]],
                [a[2], a[3], c[0], c[1]],
                [a[3], b[2], c[1], d[0]],
                [b[2], b[3], d[0], d[1]],
                [c[1], d[0], c[3], d[2]],
            ]);
        }
        self.find_branches(job, below, wanted, results)?;
        nine_squares.clear();
        for ([a, b, c, d], &[top, left, middle, right, bottom]) in quarters().zip(results.as_chunks().0) {
            nine_squares.extend([a, top, b, left, middle, right, c, bottom, d]);
        }
        self.resolve(job, below, nine_squares, results, unsolved)?;

        wanted.clear();
        // The second stage: the nine results form four overlapping squares.
        for &[a, b, c, d, e, f, g, h, i] in results.as_chunks().0 {
            wanted.extend([[a, b, d, e], [b, c, e, f], [d, e, g, h], [e, f, h, i]]);
        }
        if job.result_index(level) == FULL {
            self.find_branches(job, below, wanted, four_squares)?;
            self.resolve(job, below, four_squares, results, unsolved)?;
        } else {
            self.take_middles(job, level - 2, wanted, results)?;
        }
        wanted.clear();
        wanted.extend_from_slice(results.as_chunks().0);
        self.find_branches(job, below, wanted, results)
    }

    /// The base case: nodes of 64 x 64 cells are stepped directly.
    fn step_blocks(&mut self, job: &Job<'_>, batch: &[Id], results: &mut Vec<Id>) -> Result<(), Stop> {
        let generations = 1 << job.exponent.min(LEAF_LEVEL - 1);
        let quarters = |id: &Id| *job.nodes.branches(BLOCK_LEVEL).key(*id);
        job.nodes.prefetch_leaves(batch.iter().flat_map(quarters), job.blocks.plane_count());
        let plane_of = |block: usize, plane| job.nodes.block(quarters(&batch[block]), plane);
        job.blocks.step(batch.len(), plane_of, job.is_odd, generations, &mut self.leaves);
        self.cell_updates =
            self.cell_updates.wrapping_add(((batch.len() * generations) as u64) << (2 * LEAF_LEVEL));
        self.find_leaves(job, results)
    }

    /// The base case for nodes with bytes.
    fn step_squares(
        &mut self,
        job: &Job<'_>,
        tree: &DecisionTree,
        batch: &[Id],
        Workspace { wanted, results, .. }: &mut Workspace,
    ) -> Result<(), Stop> {
        let generations = 1 << job.exponent.min(BYTES_LEVEL - 1);
        let lower = job.nodes.branches(BYTES_LEVEL);
        let quarters = || batch.iter().map(|id| *job.nodes.branches(STEPPED_LEVEL).key(*id));
        quarters().flatten().for_each(|id| lower.prefetch(id));
        wanted.clear();
        wanted.extend(quarters().map(|ids| step_square(tree, ids.map(|id| lower.key(id)), generations)));
        self.cell_updates =
            self.cell_updates.wrapping_add(((batch.len() * generations) as u64) << (2 * BYTES_LEVEL));
        self.find_branches(job, BYTES_LEVEL, wanted, results)
    }

    /// Puts the middle of each of `squares` into `middles`. The squares' quarters are nodes of `level`.
    fn take_middles(
        &mut self,
        job: &Job<'_>,
        level: u32,
        squares: &mut [[Id; 4]],
        middles: &mut Vec<Id>,
    ) -> Result<(), Stop> {
        if level == LEAF_LEVEL && job.decision_tree.is_none() {
            self.leaves.clear();
            for four in squares {
                let middle = |plane| Leaf::middle_of(four.map(|id| job.nodes.plane(id, plane)));
                self.leaves.extend((0..job.blocks.plane_count()).map(middle));
            }
            return self.find_leaves(job, middles);
        }
        let table = job.nodes.branches(level);
        for four in squares.iter_mut() {
            *four = match level {
                BYTES_LEVEL => middle_of_rows(four.map(|id| table.key(id))),
                _ => std::array::from_fn(|index| table.key(four[index])[3 - index]),
            };
        }
        self.find_branches(job, level, squares, middles)
    }

    #[inline(always)]
    fn find_branches(
        &mut self,
        job: &Job<'_>,
        level: u32,
        quarters: &[[Id; 4]],
        ids: &mut Vec<Id>,
    ) -> Result<(), Stop> {
        Ok(job.nodes.find_branches(level, quarters, ids, &mut self.cursors[level as usize])?)
    }

    /// Looks up the leaves in the buffer.
    #[inline(always)]
    fn find_leaves(&mut self, job: &Job<'_>, ids: &mut Vec<Id>) -> Result<(), Stop> {
        Ok(job.nodes.find_leaves(&self.leaves, job.blocks.plane_count(), ids, &mut self.leaf_cursor)?)
    }
}

#[inline(always)]
fn is_solved(result: &AtomicU32) -> bool {
    result.load(Relaxed) < CLAIMED
}

/// Claims a node, unless it is solved or claimed already.
#[inline(always)]
fn claim(result: &AtomicU32, is_alone: bool) -> bool {
    if result.load(Relaxed) != UNKNOWN {
        return false;
    }
    if is_alone {
        result.store(CLAIMED, Relaxed);
        return true;
    }
    result.compare_exchange(UNKNOWN, CLAIMED, Relaxed, Relaxed).is_ok()
}
