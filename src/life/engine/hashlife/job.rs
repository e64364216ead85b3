//! What the threads share during one attempt at a *leap*, which is an advance by a power of two of generations.
//!
//! A node's *result* is what its middle square becomes; see `worker`.

use std::sync::OnceLock;
use std::time::Instant;

use crate::life::engine::tiled::BlockStepper;
use crate::life::world::decision::DecisionTree;
use crate::life::world::tree::{SharedNodes, TableFull};

/// The index among a node's results of that for the longest leap that its level allows.
pub const FULL: usize = 0;
/// The index of the result for the current leap, if that is shorter.
pub const SHORT: usize = 1;

/// Why the threads stop.
#[derive(Clone, Copy, PartialEq)]
pub enum Stop {
    /// One thread has found every result.
    Finished,
    TableFull,
    Time,
    Memory,
}

impl From<TableFull> for Stop {
    fn from(_: TableFull) -> Self {
        Self::TableFull
    }
}

/// Returns which of its two results a node of `level` uses in a leap of 2^`exponent` generations.
#[inline(always)]
pub fn result_index(level: u32, exponent: u32) -> usize {
    if level - 2 <= exponent { FULL } else { SHORT }
}

pub struct Job<'a> {
    pub nodes: SharedNodes<'a>,
    pub blocks: &'a BlockStepper,
    /// The rule, if the nodes have bytes; see `byte_nodes`.
    pub decision_tree: Option<&'a DecisionTree>,
    /// The leap is 2^this generations.
    pub exponent: u32,
    /// Whether the leap starts from an odd generation of a rule that alternates. It is then one generation long,
    /// so only [`SHORT`] results depend on this.
    pub is_odd: bool,
    pub threads: usize,
    pub deadline: Instant,
    /// The bytes of nodes that may be added.
    pub room: u64,
    /// A thread calls [`Self::check_limits`] whenever it has solved this many nodes.
    pub nodes_between_checks: usize,
    /// The first reason that any thread had to stop.
    pub stop: OnceLock<Stop>,
}

impl Job<'_> {
    #[inline(always)]
    pub fn result_index(&self, level: u32) -> usize {
        result_index(level, self.exponent)
    }

    /// Tells all threads to stop, unless they have been told already.
    pub fn stop(&self, reason: Stop) {
        self.stop.get_or_init(|| reason);
    }

    #[inline(always)]
    pub fn check_for_stop(&self) -> Result<(), Stop> {
        self.stop.get().map_or(Ok(()), |reason| Err(*reason))
    }

    pub fn check_limits(&self) {
        if self.nodes.added_bytes() > self.room {
            self.stop(Stop::Memory);
        } else if Instant::now() >= self.deadline {
            self.stop(Stop::Time);
        }
    }
}
