//! Running HashLife's recursion (see `worker`) on one thread or on many, and keeping its cached results valid.
//!
//! A *leap* is an advance by a power of two of generations. A node's *result* is what its middle square becomes.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use super::byte_nodes::ByteNodes;
use super::job::{Job, SHORT, Stop, result_index};
use super::thread_choice::{ThreadChoice, Work};
use super::worker::Worker;
use crate::life::engine::tiled::BlockStepper;
use crate::life::world::tree::{EMPTY, Node, Nodes, Tree, UNKNOWN};
use crate::shared::memory::Shortage;

/// The nodes that a thread solves between two checks of the time and the memory, which take about half a millisecond.
const MOST_NODES_BETWEEN_CHECKS: u64 = 1024;
/// A small budget is checked sooner: after one node for each this many bytes of it, over all threads.
const BUDGET_BYTES_FOR_A_NODE: u64 = 8 << 10;

/// One attempt at a leap.
#[derive(Clone, Copy)]
pub struct Attempt {
    /// The leap is 2^this generations.
    pub exponent: u32,
    /// Whether it starts from an odd generation of a rule that alternates.
    pub is_odd: bool,
    pub deadline: Instant,
    /// The work stops when the nodes and the solver take more memory than this.
    pub most_bytes: u64,
}

/// The state of the recursion for one store of nodes. It must be used with no other store.
#[derive(Default)]
pub struct Solver {
    /// The exponent and the parity that the [`SHORT`] results are for.
    short_results: (u32, bool),
    /// One for each thread that has taken part.
    workers: Vec<Worker>,
    /// The nodes of an unfinished leap, sorted by level.
    inputs: Vec<Node>,
    /// Under a rule file, the nodes that are really solved. The fields above then refer to those.
    byte_nodes: Option<ByteNodes>,
}

impl Solver {
    pub fn memory(&self) -> u64 {
        let lists = self.workers.iter().map(|worker| size_of_val(&worker.with_short_result[..]) as u64);
        lists.sum::<u64>() + self.byte_nodes.as_ref().map_or(0, ByteNodes::memory)
    }

    /// Returns the cell updates that were really computed. The number wraps at 2^64.
    pub fn cell_updates(&self) -> u64 {
        self.workers.iter().fold(0, |sum, worker| sum.wrapping_add(worker.cell_updates))
    }

    /// Returns the result of each of `inputs`, which must be branches of `nodes`. The leap must be at most a quarter of
    /// the side of each. Returns `None` if time or memory runs out first.
    pub fn solve(
        &mut self,
        nodes: &mut Nodes,
        blocks: &BlockStepper,
        inputs: &[Node],
        attempt: &Attempt,
        choice: &mut ThreadChoice,
    ) -> Result<Option<Vec<Node>>, Shortage> {
        if blocks.rule().file().is_none() {
            return Ok(self.solve_in(nodes, blocks, inputs, attempt, choice));
        }
        let mut bytes = self.byte_nodes.take().unwrap_or_else(ByteNodes::new);
        let most_bytes = attempt.most_bytes.saturating_sub(nodes.memory());
        let results = bytes.copy_from(nodes, inputs, attempt.deadline, most_bytes).and_then(|inputs| {
            let most_bytes = most_bytes.saturating_sub(bytes.memory() - bytes.nodes.memory());
            self.solve_in(&mut bytes.nodes, blocks, &inputs, &Attempt { most_bytes, ..*attempt }, choice)
        });
        let bytes = self.byte_nodes.insert(bytes);
        results.map(|results| bytes.copy_back(nodes, &results)).transpose()
    }

    fn solve_in(
        &mut self,
        nodes: &mut Nodes,
        blocks: &BlockStepper,
        inputs: &[Node],
        attempt: &Attempt,
        choice: &mut ThreadChoice,
    ) -> Option<Vec<Node>> {
        let Attempt { exponent, is_odd, deadline, most_bytes } = *attempt;
        let threads = choice.threads();
        if std::mem::replace(&mut self.short_results, (exponent, is_odd)) != (exponent, is_odd) {
            for Node { level, id } in
                self.workers.iter_mut().flat_map(|worker| worker.with_short_result.drain(..))
            {
                nodes.branches[level as usize].entries[id as usize].results[SHORT] = UNKNOWN;
            }
        }
        self.workers.resize_with(self.workers.len().max(threads), Worker::default);
        self.inputs.clear();
        self.inputs.extend(inputs.iter().filter(|node| node.id != EMPTY));
        self.inputs.sort_by_key(|node| node.level);
        assert!(self.inputs.iter().all(|node| (node.id as usize) < nodes.count(node.level)));
        let mut time = Duration::ZERO;
        let is_finished = loop {
            let Some(top) = self.inputs.last() else { break true };
            if !nodes.prepare_to_share(top.level, choice.most(), deadline) {
                break false;
            }
            // A sixth of the room is left for the list of short results.
            let room = most_bytes.saturating_sub(nodes.memory() + self.memory()) / 6 * 5;
            let job = Job {
                // SAFETY: the inputs have been checked, and a worker takes every other id from the nodes or from a
                // lookup. It passes ids to other threads only as results, with release and acquire ordering. Its
                // cursors are for these nodes, and `collect_garbage` resets them.
                nodes: unsafe { nodes.share(top.level, threads == 1) },
                blocks,
                decision_tree: blocks.rule().file().map(|file| file.tree()),
                exponent,
                is_odd,
                threads,
                deadline,
                room,
                nodes_between_checks: (most_bytes / BUDGET_BYTES_FOR_A_NODE / threads as u64)
                    .min(MOST_NODES_BETWEEN_CHECKS) as usize,
                stop: OnceLock::new(),
            };
            let started = Instant::now();
            run_workers(&mut self.workers[..threads], &job, &self.inputs);
            time += started.elapsed();
            // A full table grows in the next turn.
            match job.stop.get() {
                Some(Stop::TableFull) => {}
                stop => break stop == Some(&Stop::Finished),
            }
        };
        choice.record(self.take_work_done(), time);
        if !is_finished {
            return None;
        }
        self.drop_unfinished_work();
        let result_of = |&Node { level, id }: &Node| Node {
            level: level - 1,
            id: if id == EMPTY {
                EMPTY
            } else {
                nodes.branches[level as usize].entries[id as usize].results[result_index(level, exponent)]
            },
        };
        Some(inputs.iter().map(result_of).collect())
    }

    /// Returns the work of all threads since the last call.
    fn take_work_done(&mut self) -> Work {
        let mut total = Work::default();
        for worker in &mut self.workers {
            let Work { claimed, repeated } = std::mem::take(&mut worker.work);
            total.claimed += claimed;
            total.repeated += repeated;
        }
        total
    }

    /// Forgets every result, after a change of rule.
    pub fn forget_results(&mut self, nodes: &mut Nodes) {
        *self = Self::default();
        // Entry 0 of each table is the empty node, which stays empty under any rule that HashLife runs.
        let branches = nodes.branches.iter_mut().flat_map(|table| &mut table.entries[1..]);
        branches.for_each(|branch| branch.results = [UNKNOWN; 2]);
    }

    /// Runs [`Tree::collect_garbage`] with a target of `bytes`. It keeps `also_kept` and the nodes that unfinished
    /// work needs, and updates their ids.
    pub fn collect_garbage(&mut self, tree: &mut Tree, also_kept: &mut [Node], bytes: u64) {
        let squares = self.workers.iter_mut().flat_map(Worker::needed_squares);
        let inputs = self.inputs.iter_mut().map(|node| (node.level, &mut node.id));
        let (mut pinned, id_refs): (Vec<_>, Vec<_>) =
            squares.chain(inputs).map(|(level, id)| (Node { level, id: *id }, id)).unzip();
        if let Some(byte_nodes) = &mut self.byte_nodes {
            tree.collect_garbage(also_kept, 0);
            byte_nodes.collect_garbage(&mut pinned, bytes.saturating_sub(tree.memory()));
        } else {
            pinned.extend_from_slice(also_kept);
            tree.collect_garbage(&mut pinned, bytes);
            also_kept.copy_from_slice(&pinned[id_refs.len()..]);
        }
        id_refs.into_iter().zip(pinned).for_each(|(id, node)| *id = node.id);
        for worker in &mut self.workers {
            worker.reset_cursors();
            worker.with_short_result = Vec::new();
        }
        let Some(first) = self.workers.first_mut() else { return };
        let solved = self.byte_nodes.as_ref().map_or(&tree.nodes, |bytes| &bytes.nodes);
        for (level, table) in (0..).zip(&solved.branches) {
            let known =
                (0..).zip(&table.entries).skip(1).filter(|(_, branch)| branch.results[SHORT] != UNKNOWN);
            first.with_short_result.extend(known.map(|(id, _)| Node { level, id }));
        }
    }

    pub fn drop_unfinished_work(&mut self) {
        self.inputs.clear();
        self.workers.iter_mut().for_each(Worker::drop_unfinished_work);
    }
}

/// Runs the first worker on this thread, and the others on the current pool of threads.
fn run_workers(workers: &mut [Worker], job: &Job<'_>, inputs: &[Node]) {
    match workers {
        [] => {}
        [only] => only.run(job, inputs),
        [first, others @ ..] => rayon::in_place_scope(|scope| {
            for worker in others {
                scope.spawn(move |_| worker.run(job, inputs));
            }
            first.run(job, inputs);
        }),
    }
}
