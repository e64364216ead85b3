//! Snapshots taken during a legion battle. A seek backwards rewinds to one of them and simulates forwards
//! again.

use crate::battle::game::legion::{Legion, LegionSnapshot};

/// The initial number of ticks between two snapshots. It doubles each time the snapshots are thinned out.
const FIRST_INTERVAL: u32 = 64;
/// When the snapshots exceed this many bytes, every second one is dropped.
const BUDGET_BYTES: usize = 64 << 20;

pub struct Keyframes {
    /// The snapshots in order of time, starting at tick 0.
    snapshots: Vec<LegionSnapshot>,
    /// The least number of ticks between two snapshots.
    interval: u32,
}

impl Keyframes {
    /// `legion` must be at tick 0.
    pub fn new(legion: &Legion) -> Keyframes {
        Keyframes { snapshots: legion.snapshot().into_iter().collect(), interval: FIRST_INTERVAL }
    }

    /// Takes a snapshot of the current tick if one is due.
    pub fn snapshot_if_due(&mut self, legion: &Legion) {
        if self.snapshots.last().is_some_and(|last| legion.tick() < last.tick() + self.interval) {
            return;
        }
        // A snapshot is not possible at every tick. If there is none, the next call tries again.
        self.snapshots.extend(legion.snapshot());
        if self.snapshots.len() > 2
            && self.snapshots.iter().map(LegionSnapshot::bytes).sum::<usize>() > BUDGET_BYTES
        {
            self.snapshots = self.snapshots.drain(..).step_by(2).collect();
            self.interval *= 2;
        }
    }

    pub fn latest_at_or_before(&self, tick: u32) -> &LegionSnapshot {
        &self.snapshots[self.snapshots.partition_point(|snapshot| snapshot.tick() <= tick) - 1]
    }
}
