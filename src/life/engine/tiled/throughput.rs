//! An estimate of how many tiles can be stepped in a given time, updated after each round.
//!
//! A *pass* advances a tile by several generations, which are its *depth*. A *round* is one or more passes over the
//! same tiles.

use std::time::Duration;

use super::tiling::Tiling;

pub struct Throughput {
    /// Passes over single tiles in a second, at the depth `depth`.
    tiles_per_second: f64,
    depth: u32,
    /// Whether measurements change the estimate.
    is_adaptive: bool,
}

impl Default for Throughput {
    fn default() -> Self {
        Self { tiles_per_second: Self::SLOWEST, depth: Tiling::GPU.max_depth(), is_adaptive: true }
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
        Self { tiles_per_second, depth, is_adaptive: false }
    }

    /// Returns how many passes over single tiles should fit in `time`, but at least [`Self::MIN_TILES`].
    pub fn tiles_in(&mut self, time: Duration, depth: u32) -> usize {
        // The cost of a deeper pass grows at most in proportion, but a shallower pass may be hardly cheaper.
        self.tiles_per_second *= (f64::from(self.depth) / f64::from(depth)).min(1.0);
        self.depth = depth;
        ((self.tiles_per_second * time.as_secs_f64()) as usize).max(Self::MIN_TILES)
    }

    /// Returns the seconds that a pass over one tile takes, at the depth that was last asked about.
    pub fn seconds_for_tile(&self) -> f64 {
        1.0 / self.tiles_per_second
    }

    /// Returns how many tiles to step in one submission to a GPU. It has to be short, because the GPU cannot draw
    /// the desktop meanwhile.
    pub fn tiles_per_submission(&mut self, depth: u32) -> usize {
        self.tiles_in(Duration::from_millis(8), depth)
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
