//! The fields of [`HashLife`], and keeping its tree within the budget of memory.
//!
//! A *leap* is an advance by a power of two of generations.

use std::time::{Duration, Instant};

use super::collection::Collection;
use super::plan::LeapPlan;
use super::recurrence::Recurrence;
use super::solver::Solver;
use super::thread_choice::ThreadChoice;
use crate::life::engine::backend::Backend;
use crate::life::engine::fault::Fault;
use crate::life::engine::tiled::BlockStepper;
use crate::life::world::tree::{Node, Nodes, Tree};
use crate::life::world::{Topology, World};
use crate::shared::memory::{self, Shortage};

/// From this size on, a tree's garbage is collected on another thread. A smaller tree takes less time than a frame.
/// Tests have a lower limit, so that small patterns reach that code.
const LEAST_BYTES_FOR_COLLECTOR_THREAD: u64 = if cfg!(test) { 256 << 10 } else { 16 << 20 };

pub struct HashLife {
    pub(super) topology: Topology,
    pub(super) tree: Tree,
    /// Whether the tree belongs to an odd generation.
    pub(super) is_odd: bool,
    pub(super) blocks: BlockStepper,
    pub(super) threads: ThreadChoice,
    pub(super) solver: Solver,
    /// The user's limit in bytes.
    memory_limit: Option<u64>,
    pub(super) pace: LeapPace,
    /// The plan of the leap under way.
    pub(super) plan: Option<LeapPlan>,
    pub(super) recurrence: Recurrence,
    collection: Option<Collection>,
    /// Cell updates that were really computed. The number wraps at 2^64.
    pub(super) cell_updates: u64,
}

/// The size of the next leap, and the measurements since the last edit that decide it.
#[derive(Default)]
pub(super) struct LeapPace {
    /// The next leap is 2^this generations.
    pub exponent: u32,
    /// An upper limit on the exponent. It is lowered whenever a leap kills the whole pattern or takes it out of the
    /// range of coordinates, so that ever shorter leaps find the exact generation in which that happens.
    pub max_exponent: Option<u32>,
    pub finished_leaps: u64,
    /// The time spent on the leap under way, and on all leaps.
    pub current_leap_time: Duration,
    pub total_time: Duration,
}

impl HashLife {
    pub fn new(world: &World, backend: &Backend) -> Self {
        Self {
            topology: world.topology,
            tree: Tree::default(),
            is_odd: false,
            blocks: BlockStepper::new(world.rule.clone(), backend.processor.simd()),
            // Tests use all threads from the start, since their leaps are too short to be timed.
            threads: ThreadChoice::new(if cfg!(test) { backend.threads() } else { 1 }, backend.threads()),
            solver: Solver::default(),
            memory_limit: backend.memory_limit,
            pace: LeapPace::default(),
            plan: None,
            recurrence: Recurrence::default(),
            collection: None,
            cell_updates: 0,
        }
    }

    /// Starts again with short leaps and no known period, after an edit or a change of rule or of parity.
    pub(super) fn restart_leaps(&mut self) {
        self.drop_unfinished_leap();
        self.pace = LeapPace::default();
        self.recurrence = Recurrence::default();
        if let Some(collection) = &mut self.collection {
            collection.note_change();
        }
    }

    pub(super) fn drop_unfinished_leap(&mut self) {
        self.plan = None;
        self.solver.drop_unfinished_work();
    }

    pub(super) fn bytes(&self) -> u64 {
        self.tree.memory() + self.solver.memory() + self.collection.as_ref().map_or(0, Collection::memory)
    }

    /// Returns the bytes that the tree may take. Cached results would fill any amount, so the tree gets only a
    /// fraction of the available memory. If the user has set a limit, at least a quarter is left for checkpoints and
    /// for trying the other algorithm. Otherwise half is left, which is also for other programs.
    pub(super) fn budget(&self) -> u64 {
        let available_bytes = self.bytes().saturating_add(memory::room());
        let allowed_bytes =
            self.memory_limit.map_or(available_bytes / 2, |limit| limit.min(available_bytes / 4 * 3));
        allowed_bytes.min(Nodes::MOST_BYTES)
    }

    /// Returns [`Self::budget`], except that a tiny tree gets the amount that is always granted, which is quicker.
    fn quick_budget(&self) -> u64 {
        let granted = memory::ALWAYS_GRANTED.min(self.memory_limit.unwrap_or(u64::MAX));
        if self.bytes() < granted / 2 { granted } else { self.budget() }
    }

    /// Describes the failure of a tree that needs `bytes`, which is more than its budget.
    pub(super) fn shortage(&self, bytes: u64) -> Shortage {
        let in_process = memory::shortage(bytes.saturating_sub(self.bytes()));
        match self.memory_limit.filter(|limit| *limit < in_process.available) {
            Some(available) => Shortage { needed: bytes, available, is_users_limit: true },
            None => in_process,
        }
    }

    fn is_nearly_full(&self, budget: u64) -> bool {
        self.bytes() >= budget / 8 * 7
    }

    /// Call this after a collection. It fails unless the tree can grow by a sixteenth of the budget before the next one,
    /// because ever smaller gains would leave nearly all the time to collecting.
    fn check_room(&self, budget: u64) -> Result<(), Fault> {
        if self.bytes() >= budget / 16 * 13 { Err(self.shortage(self.bytes()).into()) } else { Ok(()) }
    }

    /// Collects garbage if the tree is nearly full, and fails if it still is afterwards. Returns the budget, or `None`
    /// if the collection has to go on after the `deadline`.
    pub(super) fn make_room_to_leap(&mut self, deadline: Instant) -> Result<Option<u64>, Fault> {
        if self.collection.is_none() {
            let budget = self.quick_budget();
            if !self.is_nearly_full(budget) {
                return Ok(Some(budget));
            }
            if self.bytes() < LEAST_BYTES_FOR_COLLECTOR_THREAD {
                self.collect_now(&mut [], budget / 2);
            } else {
                self.plan = None;
                self.recurrence.forget_nodes();
                self.collection = Some(Collection::new(budget / 2));
            }
        }
        if let Some(collection) = &mut self.collection
            && !collection.continue_until(&mut self.tree, &mut self.solver, deadline)
        {
            return Ok(None);
        }
        self.collection = None;
        let budget = self.quick_budget();
        self.check_room(budget).map(|()| Some(budget))
    }

    /// Fails if an edit has made the pattern too large. `old_root` stays valid, so that the edit can be undone.
    pub(super) fn check_room_after_edit(&mut self, old_root: &mut Node) -> Result<(), Fault> {
        if let Some(collection) = &mut self.collection {
            collection.note_change();
        }
        // A small edit leaves the garbage to the next leap, which collects it without a pause.
        let budget = self.quick_budget();
        if self.bytes() < budget + budget / 8 {
            return Ok(());
        }
        self.collect_now(std::slice::from_mut(old_root), budget / 2);
        self.check_room(budget)
    }

    /// Frees all nodes, which is quicker than collecting them. The pattern must be empty.
    pub(super) fn drop_tree(&mut self) {
        self.restart_leaps();
        self.collection = None;
        self.tree = Tree::default();
        self.solver = Solver::default();
    }

    /// Waits for a collection on another thread, if there is one.
    pub(super) fn end_collection(&mut self) {
        if let Some(collection) = self.collection.take() {
            collection.end(&mut self.tree, &mut self.solver);
        }
    }

    /// Shrinks the tree to about `bytes`. The nodes in `also_kept` survive, and get their new ids.
    pub(super) fn collect_now(&mut self, also_kept: &mut [Node], bytes: u64) {
        self.end_collection();
        self.plan = None;
        self.recurrence.forget_nodes();
        self.solver.collect_garbage(&mut self.tree, also_kept, bytes);
    }
}
