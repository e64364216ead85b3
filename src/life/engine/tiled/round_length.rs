//! Choosing how many passes a GPU runs in one round. A long round saves overhead, but must wake every tile that a
//! change could reach in it.
//!
//! The [glossary](super) defines pass, depth, round and awake.

use super::tiling::Tiling;

/// The rough costs of a round beyond its passes: the wait for the device, the host's work for each tile, and counting
/// the cells of a tile, as a share of a pass over it.
const SECONDS_FOR_ROUND: f64 = 200e-6;
const HOST_SECONDS_FOR_TILE: f64 = 0.5e-6;
const COUNTING_IN_PASSES: f64 = 0.25;
/// The assumed width and height of a change, in cells.
const CHANGE_SIDE: f64 = 32.0;

pub struct RoundLength {
    tiling: Tiling,
    /// How many sleeping tiles the changes wake: from 0 if they lie in one crowd, to 1 if each is alone.
    spread: f64,
}

impl RoundLength {
    pub fn new(tiling: Tiling) -> Self {
        Self { tiling, spread: 0.0 }
    }

    /// Returns the number of passes, up to `most`, at which a pass costs least. A change can travel `reach` cells in each,
    /// and the device takes `seconds_for_tile` for a pass over one tile.
    pub fn cheapest(&self, changed_tiles: usize, reach: u32, most: u32, seconds_for_tile: f64) -> u32 {
        let seconds_for_pass = |passes: u32| {
            let awake = changed_tiles as f64 * (1.0 + self.spread * self.neighbours_woken(passes * reach));
            let for_tile =
                (f64::from(passes) + COUNTING_IN_PASSES) * seconds_for_tile + HOST_SECONDS_FOR_TILE;
            (SECONDS_FOR_ROUND + awake * for_tile) / f64::from(passes)
        };
        (1..most).find(|passes| seconds_for_pass(*passes) < seconds_for_pass(passes + 1)).unwrap_or(most)
    }

    /// Notes that the changes in `changed_tiles` have woken `awake_tiles` for a round in which they can travel `reach` cells.
    pub fn learn(&mut self, changed_tiles: usize, awake_tiles: usize, reach: u32) {
        let neighbours = awake_tiles as f64 / changed_tiles as f64 - 1.0;
        self.spread = (neighbours / self.neighbours_woken(reach)).clamp(0.0, 1.0);
    }

    /// Returns how many other tiles a lone change wakes on average, for a round in which it can travel `reach` cells.
    fn neighbours_woken(&self, reach: u32) -> f64 {
        let side = CHANGE_SIDE + f64::from(2 * reach);
        (1.0 + side / f64::from(self.tiling.width)) * (1.0 + side / f64::from(self.tiling.height)) - 1.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounds_are_short_only_where_waking_neighbours_costs_more_than_the_overhead() {
        let passes = |seconds_for_tile, changed, awake| {
            let mut length = RoundLength::new(Tiling::GPU);
            length.learn(changed, awake, 14 * 16);
            length.cheapest(changed, 16, 14, seconds_for_tile)
        };
        // The cases are scattered changes on a slow and on a fast device, then a crowd, and then a single change.
        assert_eq!(passes(130e-6, 100, 600), 1);
        assert!((4..10).contains(&passes(57e-9, 10_000, 60_000)));
        assert_eq!(passes(57e-9, 10_000, 10_400), 14);
        assert_eq!(passes(57e-9, 1, 6), 14);
    }
}
