//! How many tiles fit into a span of time, learnt from the work just done.

use std::time::Duration;

use super::tiling::Tiling;

pub struct Throughput {
    tiles_per_second: f64,
    depth: u32,
    learns: bool,
}

impl Default for Throughput {
    fn default() -> Self {
        Self { tiles_per_second: Self::SLOWEST, depth: Tiling::GPU.max_depth(), learns: true }
    }
}

impl Throughput {
    /// Enough to keep a few threads busy, and to outrun the tiles that a brush stroke wakes.
    const MIN_TILES: usize = 16;

    /// In tiles a second: slow enough for a software adapter.
    const SLOWEST: f64 = 10_000.0;

    /// Another rule may be many times slower.
    pub fn assume_slow(&mut self) {
        if self.learns {
            self.tiles_per_second = (self.tiles_per_second / 64.0).min(Self::SLOWEST);
        }
    }

    /// Keeps to one rate, whatever happens.
    pub fn fixed(cell_updates_per_second: f64, tiling: Tiling, depth: u32) -> Self {
        let tiles_per_second =
            cell_updates_per_second / f64::from(tiling.width * tiling.height) / f64::from(depth);
        Self { tiles_per_second, depth, learns: false }
    }

    /// Passes over single tiles that should take `time`.
    pub fn tiles_in(&mut self, time: Duration, depth: u32) -> usize {
        // A deeper pass costs at most in proportion; a shallower one may cost nearly the same.
        self.tiles_per_second *= (f64::from(self.depth) / f64::from(depth)).min(1.0);
        self.depth = depth;
        ((self.tiles_per_second * time.as_secs_f64()) as usize).max(Self::MIN_TILES)
    }

    /// For one submission, during which the GPU is kept from other work, such as drawing the desktop.
    pub fn tiles_per_submission(&mut self, depth: u32) -> usize {
        self.tiles_in(Duration::from_millis(8), depth)
    }

    /// Small rounds are mostly overhead, so one that was over in no time says nothing against the estimate.
    pub fn learn(&mut self, tiles: usize, took: Duration) {
        let measured = tiles as f64 / took.as_secs_f64().max(1e-7);
        if self.learns && (measured > self.tiles_per_second || took > Duration::from_millis(2)) {
            self.tiles_per_second = measured.max(self.tiles_per_second / 4.0);
        }
    }
}
