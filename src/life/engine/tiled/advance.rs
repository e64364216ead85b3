//! Advancing the world in rounds that fit a given time.
//!
//! If a pass is quick, a round has many passes. If one pass takes longer than the time allowed, it is done in
//! *slices* of a few tiles each. The front copy stays complete meanwhile, so it can be drawn, read and edited.
//!
//! A pass that leaves nothing alive is discarded and repeated at half the depth. That finds the exact generation of
//! extinction, and costs nothing while a world lives.
//!
//! The [glossary](super) defines round, pass, depth, front copy and awake.

use std::time::{Duration, Instant};

use super::scheduler::{HostThreads, Scheduler};
use super::store::Round;
use crate::life::engine::fault::Fault;

const LONGEST_ROUND: Duration = Duration::from_millis(500);

impl<P: HostThreads> Scheduler<P> {
    /// Works for about `time` at most, and returns the number of generations that passed, from 0 to `wanted`.
    pub(super) fn advance(&mut self, wanted: u64, time: Duration) -> Result<u64, Fault> {
        self.check_room_to_save()?;
        let outcome = self.try_round(wanted, time.min(LONGEST_ROUND));
        match outcome {
            Ok(generations) => self.change_parity(self.is_odd != (generations % 2 == 1)),
            Err(_) => {
                self.steady = None;
                self.abandon_pass();
                self.activity.release_all_idle_tiles(&mut self.map);
            }
        }
        outcome
    }

    fn try_round(&mut self, wanted: u64, time: Duration) -> Result<u64, Fault> {
        if let Some(depth) = self.unfinished {
            if u64::from(depth) <= wanted && self.activity.depth() == Some(depth) {
                self.activity.wake_around_edits(&mut self.map, depth)?;
                return self.step_slice(depth, time);
            }
            self.abandon_pass();
        }
        let depth = wanted.min(self.depth_ceiling.min(self.max_depth).into()) as u32;
        // A rule that alternates needs all passes of a round to start from the same parity, so a pass of odd depth
        // is a round of its own.
        let wanted = if self.rule.alternates() && depth % 2 == 1 { depth.into() } else { wanted };
        if self.can_step_steadily(depth, time) {
            let passes = self.step_steadily(depth, wanted, time)?;
            return self.narrow_down_extinction(depth, passes.survived, passes.started);
        }
        self.catch_up()?;
        self.activity.release_idle_tiles(&mut self.map);
        let (mut max_passes, max_tiles) = self.store.round_limits();
        if self.activity.depth() != Some(depth) {
            self.change_depth(depth)?;
            // Most tiles that have just been woken may go back to sleep after one pass. A longer round would create
            // tiles around all of them for nothing.
            max_passes = 1;
        }
        // The last pass changed nothing, so neither would this one.
        if self.activity.changed().is_empty() {
            return Ok(depth.into());
        }
        let tile_passes_in_time = self.throughput.tiles_in(time, depth).min(max_tiles);
        let passes_for = |tiles: usize| {
            (wanted / u64::from(depth)).min((tile_passes_in_time / tiles) as u64).clamp(1, max_passes.into())
                as u32
        };
        // The tiles of a round are woken at its start, and only those next to a change. So the round must end before
        // a change can cross a whole tile, unless every tile of the world is awake.
        let passes_in_reach = passes_for(self.activity.changed().len()).min(self.map.tiling.reach() / depth);
        self.activity.wake(&mut self.map, passes_in_reach * depth)?;
        let awake = self.activity.waiting_count();
        let is_all_awake = awake as u128 == self.map.tiles_to_cover_world();
        match passes_for(awake).min(if is_all_awake { max_passes } else { passes_in_reach }) {
            1 => self.step_slice(depth, time),
            passes => self.step_passes(depth, passes),
        }
    }

    fn change_depth(&mut self, depth: u32) -> Result<(), Fault> {
        // If empty space comes alive, every tile of the world has to exist.
        if self.rule.fills_empty_space() {
            let extent = self.map.topology.extent();
            self.reserve_all_under(extent)?;
            for at in self.map.tiling.under(extent) {
                let slot = self.map.get_or_create(at);
                self.activity.mark_changed(slot, self.map.inside(slot));
            }
        }
        self.activity.set_depth(depth);
        Ok(())
    }

    /// Runs several passes over all awake tiles, and returns the number of generations that passed.
    fn step_passes(&mut self, depth: u32, passes: u32) -> Result<u64, Fault> {
        let may_die = !self.rule.fills_empty_space() && self.activity.lives_only_awake();
        // `usize::MAX` takes all the waiting tiles.
        let survived = self.step(usize::MAX, depth, passes, may_die)?;
        self.activity.finish_pass();
        // Passes alternate between the two copies, so an odd number leaves the world in the second.
        if survived % 2 == 1 {
            self.store.flip(self.activity.changed());
        }
        self.narrow_down_extinction(depth, survived, passes)
    }

    /// Ends a series of `passes`, of which the first `survived` left a live cell. If a later one did not, this halves
    /// the depth. Returns the number of generations that passed.
    fn narrow_down_extinction(&mut self, depth: u32, survived: u32, passes: u32) -> Result<u64, Fault> {
        let generations = u64::from(survived) * u64::from(depth);
        if survived == passes {
            return Ok(generations);
        }
        self.depth_ceiling = (depth / 2).max(1);
        if depth > 1 {
            return Ok(generations);
        }
        // The last cell dies in the very next generation, so the discarded pass is repeated and kept.
        self.activity.wake(&mut self.map, 1)?;
        Ok(generations + self.step_slice(1, Duration::ZERO)?)
    }

    /// Steps as many waiting tiles as fit in `time`. Returns `depth` if that completes the pass, and otherwise 0.
    fn step_slice(&mut self, depth: u32, time: Duration) -> Result<u64, Fault> {
        let (_, max_tiles) = self.store.round_limits();
        let count = self.throughput.tiles_in(time, depth).min(max_tiles);
        let stop_when_empty = false;
        self.step(count, depth, 1, stop_when_empty)?;
        self.unfinished = (self.activity.waiting_count() > 0).then_some(depth);
        if self.unfinished.is_some() {
            return Ok(0);
        }
        if depth > 1 && !self.rule.fills_empty_space() && self.activity.pass_leaves_nothing() {
            self.depth_ceiling = depth / 2;
            self.abandon_pass();
            return Ok(0);
        }
        self.activity.finish_pass();
        self.store.flip(self.activity.changed());
        Ok(depth.into())
    }

    /// Steps up to `count` of the waiting tiles, and returns how many passes were kept. That is all of them, unless
    /// `stop_when_empty` is set and one leaves no live cell.
    fn step(&mut self, count: usize, depth: u32, passes: u32, stop_when_empty: bool) -> Result<u32, Fault> {
        let tiles = self.activity.take_waiting(count);
        let map = &self.map;
        let tiles_per_submission = self.throughput.tiles_per_submission(depth);
        let started = Instant::now();
        self.store.start(&Round {
            map,
            tiles: &tiles,
            depth,
            is_odd: self.is_odd,
            passes: 0..passes,
            stop_when_empty,
            tiles_per_submission,
        })?;
        let reports = self.store.reports()?;
        let totals = self.store.totals()?;
        self.throughput.learn(tiles.len() * passes as usize, started.elapsed());
        self.cell_updates = self.cell_updates.wrapping_add(totals.cell_updates);
        for (tile, report) in tiles.iter().zip(reports) {
            self.activity.record_stepped(tile.slot, report);
        }
        Ok(totals.passes)
    }
}
