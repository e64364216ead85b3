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

use super::depth_choice::RoundOutcome;
use super::scheduler::{HostThreads, Scheduler};
use super::store::Round;
use crate::life::engine::fault::Fault;

const LONGEST_ROUND: Duration = Duration::from_millis(500);

/// What the back end is asked to do in one round.
#[derive(Clone, Copy)]
enum Series {
    /// One pass over up to this many of the waiting tiles.
    Slice { tiles: usize },
    /// This many passes over all of them. If one leaves no live cell, it and the rest are discarded.
    Passes(u32),
}

impl<P: HostThreads> Scheduler<P> {
    /// Works for about `time` at most, and returns the number of generations that passed, from 0 to `wanted`.
    pub(super) fn advance(&mut self, wanted: u64, time: Duration) -> Result<u64, Fault> {
        self.check_room_to_save()?;
        let outcome = self.try_round(wanted, time.min(LONGEST_ROUND));
        match outcome {
            Ok(generations) => {
                self.change_parity(self.is_odd != (generations % 2 == 1));
                self.reconsider_depth(generations);
            }
            Err(_) => {
                self.steady = None;
                self.abandon_pass();
                self.activity.release_all_idle_tiles(&mut self.map);
            }
        }
        outcome
    }

    /// Returns the depth of paired passes, if this world can have them. Their depth is odd, which would make a rule
    /// that alternates start every other pass with its other table.
    fn paired_depth(&self) -> Option<u32> {
        self.store.paired_depth().filter(|depth| *depth <= self.max_depth && !self.rule.alternates())
    }

    /// Returns the depth of the passes in a long run.
    fn chosen_depth(&self) -> u32 {
        self.paired_depth().filter(|_| self.depth_choice.is_paired()).unwrap_or(self.max_depth)
    }

    /// Tells `depth_choice` what a round of this many generations has found.
    fn reconsider_depth(&mut self, generations: u64) {
        if generations == 0
            || self.paired_depth().is_none()
            || self.activity.depth() != Some(self.chosen_depth())
        {
            return;
        }
        let passes_to_settle = if self.activity.is_paired() { 2 } else { 1 };
        let changed_while_steady =
            self.steady.as_ref().map(|steady| steady.totals.changed_tiles.min(steady.tiles.len()));
        self.depth_choice.learn(RoundOutcome {
            work: generations / u64::from(self.chosen_depth()) * self.activity.last_awake() as u64,
            changed_tiles: changed_while_steady.unwrap_or(self.activity.changed().len()),
            occupied_tiles: self.activity.occupied_count(),
            is_settled: self.unfinished.is_none() && self.activity.passes_at_depth() >= passes_to_settle,
            is_steady: self.steady.is_some(),
        });
    }

    fn try_round(&mut self, wanted: u64, time: Duration) -> Result<u64, Fault> {
        let reach = self.rule.reach() as u32;
        if let Some(depth) = self.unfinished {
            if u64::from(depth) <= wanted && self.activity.depth() == Some(depth) {
                self.activity.wake_around_edits(&mut self.map, depth * reach)?;
                return self.step_slice(depth, time);
            }
            self.abandon_pass();
        }
        let depth = if wanted <= self.max_depth.into() { wanted as u32 } else { self.chosen_depth() };
        let depth = depth.min(self.depth_ceiling);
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
        // Every tile sleeps, so swapping the copies is all that is left of the pass.
        if self.activity.changed().is_empty() {
            return Ok(self.finish_pass(depth));
        }
        let tile_passes_in_time = self.throughput.tiles_in(time, depth).min(max_tiles);
        let passes_for = |tiles: usize| {
            (wanted / u64::from(depth)).min((tile_passes_in_time / tiles) as u64).clamp(1, max_passes.into())
                as u32
        };
        // The tiles of a round are woken at its start, and only those next to a change. So the round must end before
        // a change can cross a whole tile, unless every tile of the world is awake.
        let changed = self.activity.changed().len();
        let reach_of_pass = depth * reach;
        let most_passes = passes_for(changed).min((self.map.tiling.shorter_side() / reach_of_pass).max(1));
        let passes_in_reach = self.round_length.cheapest(
            changed,
            reach_of_pass,
            most_passes,
            self.throughput.seconds_for_tile(),
        );
        self.activity.wake(&mut self.map, passes_in_reach * reach_of_pass)?;
        let awake = self.activity.waiting_count();
        self.round_length.learn(changed, awake, passes_in_reach * reach_of_pass);
        let is_all_awake = awake as u128 == self.map.tiles_to_cover_world();
        match passes_for(awake).min(if is_all_awake { max_passes } else { passes_in_reach }) {
            1 => self.step_slice(depth, time),
            // The last of the paired passes is left for the next round.
            passes if self.activity.is_paired() => self.step_paired_passes(depth, passes - 1),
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
                self.activity.disturb(slot, self.map.inside(slot));
            }
        }
        self.activity.set_depth(depth, self.paired_depth() == Some(depth));
        Ok(())
    }

    /// Runs several passes over all awake tiles, and returns the number of generations that passed.
    fn step_passes(&mut self, depth: u32, passes: u32) -> Result<u64, Fault> {
        let survived = self.step(depth, Series::Passes(passes))?;
        self.activity.finish_pass();
        // Passes alternate between the two copies, so an odd number leaves the world in the second.
        if survived % 2 == 1 {
            self.store.flip(self.activity.changed());
        }
        self.narrow_down_extinction(depth, survived, passes)
    }

    /// Does the same as [`Self::step_passes`] while passes are paired. The tiles must have been woken for one more
    /// pass, which is left for the next round, and finds out which of them can sleep.
    fn step_paired_passes(&mut self, depth: u32, passes: u32) -> Result<u64, Fault> {
        let survived = self.step(depth, Series::Passes(passes))?;
        self.activity.continue_after_passes(survived);
        self.unfinished = Some(depth);
        if survived % 2 == 1 {
            self.store.flip(&[]);
        }
        if survived < passes {
            // The back copies hold the discarded pass, which left nothing alive.
            self.activity.disturb_dirty_areas();
            self.abandon_pass();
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
        self.activity.wake(&mut self.map, self.rule.reach() as u32)?;
        Ok(generations + self.step_slice(1, Duration::ZERO)?)
    }

    /// Steps as many waiting tiles as fit in `time`. Returns `depth` if that completes the pass, and otherwise 0.
    fn step_slice(&mut self, depth: u32, time: Duration) -> Result<u64, Fault> {
        let (_, max_tiles) = self.store.round_limits();
        let count = self.throughput.tiles_in(time, depth).min(max_tiles);
        self.step(depth, Series::Slice { tiles: count })?;
        self.unfinished = (self.activity.waiting_count() > 0).then_some(depth);
        if self.unfinished.is_some() {
            return Ok(0);
        }
        if depth > 1 && !self.rule.fills_empty_space() && self.activity.pass_leaves_nothing() {
            self.depth_ceiling = depth / 2;
            self.abandon_pass();
            return Ok(0);
        }
        Ok(self.finish_pass(depth))
    }

    /// Makes the results of a single pass the world, and returns the generations that passed.
    fn finish_pass(&mut self, depth: u32) -> u64 {
        self.activity.finish_pass();
        self.store.flip(self.activity.changed());
        depth.into()
    }

    /// Steps waiting tiles, and returns how many passes were kept.
    fn step(&mut self, depth: u32, series: Series) -> Result<u32, Fault> {
        let (count, passes) = match series {
            Series::Slice { tiles } => (tiles, 1),
            Series::Passes(passes) => (usize::MAX, passes),
        };
        let is_slice = matches!(series, Series::Slice { .. });
        let stop_when_empty = !is_slice && !self.rule.fills_empty_space() && self.activity.lives_only_awake();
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
            is_paired: is_slice && self.activity.is_paired(),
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
