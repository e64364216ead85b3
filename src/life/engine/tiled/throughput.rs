//! An estimate of how many tiles can be stepped in a given time, updated after each round, and the length
//! of round that makes the best use of it.
//!
//! A *pass* advances a tile by several generations, which are its *depth*. A *round* is one or more passes over the
//! same tiles.

use std::time::Duration;

use super::tiling::Tiling;

/// The rough costs of a round beyond its passes: the wait for the device, the host's work for each tile, and the
/// survey of a tile as a share of a pass over it.
const SECONDS_FOR_ROUND: f64 = 200e-6;
const HOST_SECONDS_FOR_TILE: f64 = 0.5e-6;
const SURVEY_IN_PASSES: f64 = 0.25;
/// The assumed width and height of a change, in cells.
const CHANGE_SIDE: f64 = 32.0;

pub struct Throughput {
    /// Passes over single tiles in a second, at the depth `depth`.
    tiles_per_second: f64,
    depth: u32,
    /// Whether measurements change the estimate.
    is_adaptive: bool,
    /// How many sleeping tiles the changes wake: from 0 if they lie in one crowd, to 1 if each is alone.
    spread: f64,
}

impl Default for Throughput {
    fn default() -> Self {
        Self {
            tiles_per_second: Self::SLOWEST,
            depth: Tiling::GPU.max_depth(),
            is_adaptive: true,
            spread: 0.0,
        }
    }
}

impl Throughput {
    /// The fewest tiles to step at a time. This many keep a few threads busy, and outnumber those that a brush
    /// stroke wakes meanwhile.
    const MIN_TILES: usize = 16;

    /// The first estimate, in tiles a second. It is low enough for a software adapter.
    const SLOWEST: f64 = 10_000.0;

    /// Lowers the estimate after a change of rule, since the new rule may be many times slower.
    pub fn assume_slow(&mut self) {
        if self.is_adaptive {
            self.tiles_per_second = (self.tiles_per_second / 64.0).min(Self::SLOWEST);
        }
    }

    /// Returns an estimate that ignores all measurements.
    pub fn fixed(cell_updates_per_second: f64, tiling: Tiling, depth: u32) -> Self {
        let tiles_per_second =
            cell_updates_per_second / f64::from(tiling.width * tiling.height) / f64::from(depth);
        Self { tiles_per_second, depth, is_adaptive: false, spread: 0.0 }
    }

    /// Returns how many passes over single tiles should fit in `time`, but at least [`Self::MIN_TILES`].
    pub fn tiles_in(&mut self, time: Duration, depth: u32) -> usize {
        // The cost of a deeper pass grows at most in proportion, but a shallower pass may be hardly cheaper.
        self.tiles_per_second *= (f64::from(self.depth) / f64::from(depth)).min(1.0);
        self.depth = depth;
        ((self.tiles_per_second * time.as_secs_f64()) as usize).max(Self::MIN_TILES)
    }

    /// Returns how many tiles to step in one submission to a GPU. It has to be short, because the GPU cannot draw
    /// the desktop meanwhile.
    pub fn tiles_per_submission(&mut self, depth: u32) -> usize {
        self.tiles_in(Duration::from_millis(8), depth)
    }

    /// Returns the number of passes in a round, up to `most`, at which a pass costs least. A long round saves overhead,
    /// but must wake every tile that a change could reach in it.
    pub fn cheapest_passes(&self, changed_tiles: usize, most: u32, tiling: Tiling) -> u32 {
        let seconds_for_pass = |passes: u32| {
            let awake = changed_tiles as f64 * (1.0 + self.spread * self.neighbours_woken(passes, tiling));
            let for_tile =
                (f64::from(passes) + SURVEY_IN_PASSES) / self.tiles_per_second + HOST_SECONDS_FOR_TILE;
            (SECONDS_FOR_ROUND + awake * for_tile) / f64::from(passes)
        };
        (1..most).find(|passes| seconds_for_pass(*passes) < seconds_for_pass(passes + 1)).unwrap_or(most)
    }

    /// Notes that the changes in `changed_tiles` have woken `awake_tiles` for a round of this many passes.
    pub fn learn_spread(&mut self, changed_tiles: usize, awake_tiles: usize, passes: u32, tiling: Tiling) {
        let neighbours = awake_tiles as f64 / changed_tiles as f64 - 1.0;
        self.spread = (neighbours / self.neighbours_woken(passes, tiling)).clamp(0.0, 1.0);
    }

    /// Returns how many other tiles a lone change wakes on average, for a round of this many passes.
    fn neighbours_woken(&self, passes: u32, tiling: Tiling) -> f64 {
        let side = CHANGE_SIDE + f64::from(2 * passes * self.depth);
        (1.0 + side / f64::from(tiling.width)) * (1.0 + side / f64::from(tiling.height)) - 1.0
    }

    /// Updates the estimate from a measured round. A very short round is mostly overhead, so it can only raise the
    /// estimate. No single round lowers the estimate to less than a quarter.
    pub fn learn(&mut self, tiles: usize, took: Duration) {
        let measured = tiles as f64 / took.as_secs_f64().max(1e-7);
        if self.is_adaptive && (measured > self.tiles_per_second || took > Duration::from_millis(2)) {
            self.tiles_per_second = measured.max(self.tiles_per_second / 4.0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounds_are_short_only_where_waking_neighbours_costs_more_than_the_overhead() {
        let passes = |cell_updates_per_second, changed, awake| {
            let mut throughput = Throughput::fixed(cell_updates_per_second, Tiling::GPU, 16);
            throughput.learn_spread(changed, awake, 14, Tiling::GPU);
            throughput.cheapest_passes(changed, 14, Tiling::GPU)
        };
        // The cases are scattered changes on a slow and on a fast device, then a crowd, and then a single change.
        assert_eq!(passes(13e9, 100, 600), 1);
        assert!((4..10).contains(&passes(30e12, 10_000, 60_000)));
        assert_eq!(passes(30e12, 10_000, 10_400), 14);
        assert_eq!(passes(30e12, 1, 6), 14);
    }
}
