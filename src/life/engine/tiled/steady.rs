//! Keeping a GPU busy while nearly all of a world is changing.
//!
//! In this *steady state* every round steps all tiles. The next round can therefore be submitted before the last
//! has ended, and the host needs only the totals of each. The tiles' reports stay on the device until an edit or a
//! query needs them, or the totals show that much of the world could sleep.
//!
//! The [glossary](super) defines round, pass, depth, report and sleep.

use std::time::{Duration, Instant};

use super::scheduler::{HostThreads, Scheduler, SteadyState};
use super::store::{Round, RoundTotals};
use crate::life::engine::fault::Fault;

/// The most rounds that have been submitted and whose totals have not been read.
const ROUNDS_IN_FLIGHT: u32 = 2;
/// Each round ends with a survey, a shader that reads both copies of every tile to make the reports. Where time
/// allows, this minimum and `MIN_PASSES` keep the survey a small part of the round.
const SHORTEST_ROUND: Duration = Duration::from_millis(16);
const MIN_PASSES: u32 = 16;
/// A pass that takes longer is done a few tiles at a time instead, unless the caller allows that much time, so that
/// the program still responds to input.
const LONGEST_PASS: Duration = Duration::from_millis(40);

pub struct PassCount {
    pub started: u32,
    /// How many of those passes left a live cell.
    pub survived: u32,
}

impl<P: HostThreads> Scheduler<P> {
    /// Whether every tile of the world exists and three quarters of them changed, so that letting the rest sleep
    /// would save little.
    fn is_busy_all_over(&self, changed_tiles: usize) -> bool {
        self.map.count() as u128 == self.map.tiles_to_cover_world()
            && changed_tiles >= self.map.count() - self.map.count() / 4
    }

    pub(super) fn can_step_steadily(&mut self, depth: u32, time: Duration) -> bool {
        let (max_passes, max_tiles) = self.store.round_limits();
        max_passes > 1
            && self.activity.depth() == Some(depth)
            && !self.activity.is_paired()
            && (self.steady.is_some() || self.is_busy_all_over(self.activity.changed().len()))
            && self.map.count() <= self.throughput.tiles_in(time.max(LONGEST_PASS), depth).min(max_tiles)
    }

    /// Runs at least one pass, and more for about `time`, but no more than `wanted` generations.
    pub(super) fn step_steadily(
        &mut self,
        depth: u32,
        wanted: u64,
        time: Duration,
    ) -> Result<PassCount, Fault> {
        let SteadyState { tiles, totals } = self.steady.get_or_insert_with(|| {
            self.activity.wake_all(&self.map);
            SteadyState { tiles: self.activity.take_waiting(usize::MAX), totals: RoundTotals::default() }
        });
        let wanted_passes = u32::try_from(wanted / u64::from(depth)).unwrap_or(u32::MAX);
        let started = Instant::now();
        let mut submitted = 0;
        let mut in_flight = 0;
        let mut is_busy = true;
        loop {
            let mut passes_in =
                |time| (self.throughput.tiles_in(time, depth) / tiles.len()).min(u32::MAX as usize) as u32;
            let passes_left = passes_in(time).max(1).min(wanted_passes).saturating_sub(submitted);
            let round_time = SHORTEST_ROUND.max(time / 4);
            let (max_passes, _) = self.store.round_limits();
            let passes = passes_left.min(passes_in(round_time).clamp(MIN_PASSES, max_passes));
            if passes > 0
                && in_flight < ROUNDS_IN_FLIGHT
                && is_busy
                && (submitted == 0 || started.elapsed() < time)
            {
                self.store.start(&Round {
                    map: &self.map,
                    tiles,
                    depth,
                    is_odd: self.is_odd,
                    passes: submitted..submitted + passes,
                    stop_when_empty: !self.rule.fills_empty_space(),
                    is_paired: false,
                    tiles_per_submission: self.throughput.tiles_per_submission(depth),
                })?;
                submitted += passes;
                in_flight += 1;
            } else if in_flight > 0 {
                *totals = self.store.totals()?;
                in_flight -= 1;
                self.cell_updates = self.cell_updates.wrapping_add(totals.cell_updates);
                is_busy = totals.changed_tiles > 0;
            } else {
                break;
            }
        }
        self.throughput.learn(tiles.len() * submitted as usize, started.elapsed());
        let RoundTotals { passes: survived, changed_tiles, .. } = *totals;
        // Passes alternate between the two copies, so an odd number leaves the world in the second. A GPU swaps all
        // tiles at once, and needs no list of them.
        if survived % 2 == 1 {
            self.store.flip(&[]);
        }
        if survived < submitted || !self.is_busy_all_over(changed_tiles) {
            self.catch_up()?;
        }
        Ok(PassCount { started: submitted, survived })
    }
}
