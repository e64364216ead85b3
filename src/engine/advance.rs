//! Advancing in rounds that are sized by time.
//!
//! Where a pass is quick, a round is many passes. Where one pass takes longer than the time allowed,
//! it is done in slices; the front copy stays whole meanwhile, so it can be drawn, read and edited.
//! A pass that leaves nothing alive is thrown away and repeated at half the depth, which finds the
//! exact generation of extinction at no cost to worlds that live.

use std::time::{Duration, Instant};

use super::Engine;
use super::tile_set::TileSet;
use super::tiles::{Outcome, Report, Round};
use super::tiling::TileId;
use crate::text::Message;

/// How long the GPU is kept from other work, such as drawing the desktop.
const SUBMISSION_TIME: Duration = Duration::from_millis(8);
const LONGEST_ROUND: Duration = Duration::from_millis(500);

/// One pass, done a slice at a time.
pub struct Pass {
    depth: u32,
    waiting: Vec<TileId>,
    is_waiting: TileSet,
    /// In the order stepped: a tile that an edit sent round again is here twice.
    stepped: Vec<(TileId, Report)>,
}

impl Pass {
    /// Has `id` stepped (again) before the pass ends.
    pub fn enqueue(&mut self, id: TileId) {
        if !self.is_waiting.contains(id) {
            self.is_waiting.set(id, true);
            self.waiting.push(id);
        }
    }

    /// Of a finished pass.
    fn leaves_nothing(&self) -> bool {
        let mut superseded = self.is_waiting.clone();
        self.stepped.iter().rev().all(|(id, report)| {
            let empty = report.population == 0 || superseded.contains(*id);
            superseded.set(*id, true);
            empty
        })
    }
}

impl Engine {
    /// As a number of generations: as many as there is time for.
    pub const FULL_SPEED: u64 = u64::MAX;

    /// Waits for shaders to compile, so that the next generations run at full speed.
    pub fn prepare(&mut self) -> Result<(), Message> {
        self.store.prepare()
    }

    /// Returns the generations that passed, which are fewer only if the last cell died.
    pub fn advance(&mut self, generations: u64) -> Result<u64, Message> {
        self.prepare()?;
        self.advance_for(generations, Duration::MAX)
    }

    /// Like [`Self::advance`], but returns soon after `budget`, perhaps before one generation is complete.
    /// Every call makes progress.
    pub fn advance_for(&mut self, generations: u64, budget: Duration) -> Result<u64, Message> {
        // From inside the thread pool, short passes do not each wait for threads to wake.
        self.backend.clone().in_parallel(|| self.run_rounds(generations, budget))
    }

    fn run_rounds(&mut self, generations: u64, budget: Duration) -> Result<u64, Message> {
        let (started, first) = (Instant::now(), self.generation);
        let last = first.saturating_add(generations);
        while self.generation < last && !self.is_extinct() {
            let time = budget.saturating_sub(started.elapsed()).min(LONGEST_ROUND);
            self.round(last - self.generation, time, generations == Self::FULL_SPEED)?;
            // The last eighth is too short to be worth a round's overhead.
            if started.elapsed() >= budget - budget / 8 {
                break;
            }
        }
        Ok(self.generation - first)
    }

    fn round(&mut self, wanted: u64, time: Duration, open_ended: bool) -> Result<(), Message> {
        if let Some(depth) = self.unfinished.as_ref().map(|pass| pass.depth) {
            if u64::from(depth) <= wanted && self.store.depth(depth) == depth {
                return self.resume_pass(time);
            }
            self.abandon_pass();
        }
        let depth = self.store.depth(wanted.min(self.depth_ceiling.into()) as u32);
        let tiles = self.activity.wake(depth, self.world.rule.has_b0());
        let passes_wanted = wanted / u64::from(depth);
        if tiles.is_empty() {
            self.generation += u64::from(depth) * if open_ended { 1 } else { passes_wanted };
            return Ok(());
        }
        let (mut most_passes, most_tiles) = self.store.round_limits();
        if tiles.len() < self.tiling.count() {
            most_passes = most_passes.min(self.tiling.reach() / depth);
        }
        let passes_in_time = self.pace.tiles_in(time, depth).min(most_tiles) / tiles.len();
        let passes = passes_wanted.min(passes_in_time as u64).min(most_passes.into()) as u32;
        if passes > 1 {
            return self.run_passes(&tiles, depth, passes);
        }
        let mut pass = Pass {
            depth,
            waiting: Vec::new(),
            is_waiting: TileSet::new(self.tiling.count()),
            stepped: Vec::new(),
        };
        tiles.into_iter().rev().for_each(|id| pass.enqueue(id));
        self.unfinished = Some(pass);
        self.resume_pass(time)
    }

    fn run_passes(&mut self, tiles: &[TileId], depth: u32, passes: u32) -> Result<(), Message> {
        let may_die = !self.world.rule.has_b0() && self.activity.lives_only_in(tiles.iter().copied());
        let outcome = self.step(tiles, depth, passes, may_die)?;
        if outcome.passes % 2 == 1 {
            self.store.flip();
        }
        self.generation += u64::from(outcome.passes * depth);
        if outcome.passes == passes {
            tiles.iter().zip(outcome.reports).for_each(|(id, report)| self.activity.record(*id, report));
            return Ok(());
        }
        // The counts are of the empty world that was thrown away; rewriting the tiles recounts them.
        self.depth_ceiling = (depth / 2).max(1);
        self.rewrite(tiles)?;
        if depth == 1 { self.round(1, Duration::ZERO, false) } else { Ok(()) }
    }

    fn resume_pass(&mut self, time: Duration) -> Result<(), Message> {
        let Some(mut pass) = self.unfinished.take() else { return Ok(()) };
        let count = self.pace.tiles_in(time, pass.depth).min(self.store.round_limits().1);
        let mut slice = pass.waiting.split_off(pass.waiting.len().saturating_sub(count));
        slice.sort_unstable();
        slice.iter().for_each(|id| pass.is_waiting.set(*id, false));
        let outcome = self.step(&slice, pass.depth, 1, false)?;
        pass.stepped.extend(slice.into_iter().zip(outcome.reports));
        if pass.waiting.is_empty() {
            self.finish_pass(pass);
        } else {
            self.unfinished = Some(pass);
        }
        Ok(())
    }

    fn finish_pass(&mut self, pass: Pass) {
        if pass.depth > 1 && !self.world.rule.has_b0() && pass.leaves_nothing() {
            let mut tiles: Vec<_> = pass.stepped.iter().map(|(id, _)| *id).collect();
            tiles.sort_unstable();
            tiles.dedup();
            if self.activity.lives_only_in(tiles.iter().copied()) {
                self.depth_ceiling = pass.depth / 2;
                return self.activity.disturb(&tiles);
            }
        }
        self.store.flip();
        self.generation += u64::from(pass.depth);
        pass.stepped.into_iter().for_each(|(id, report)| self.activity.record(id, report));
    }

    pub(super) fn abandon_pass(&mut self) {
        if let Some(pass) = self.unfinished.take() {
            self.activity.disturb(&pass.stepped.iter().map(|(id, _)| *id).collect::<Vec<_>>());
        }
    }

    fn step(
        &mut self,
        tiles: &[TileId],
        depth: u32,
        passes: u32,
        stop_when_empty: bool,
    ) -> Result<Outcome, Message> {
        let tiles_at_a_time = self.pace.tiles_in(SUBMISSION_TIME, depth);
        let started = Instant::now();
        let outcome = self.store.step(&Round { tiles, depth, passes, stop_when_empty, tiles_at_a_time })?;
        self.pace.learn(tiles.len() * passes as usize, started.elapsed());
        self.cell_updates = self.cell_updates.wrapping_add(outcome.cell_updates);
        Ok(outcome)
    }
}
