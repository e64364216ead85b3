//! Which tiles can sleep.
//!
//! If a tile and its neighbours came out of a pass as they went in, another pass of the same depth
//! will do the same, and both copies of the tile already hold that result. So only tiles around a
//! change are stepped. A new depth or rule voids the argument for every tile that is not empty.

use super::tile_set::TileSet;
use super::tiles::Report;
use super::tiling::{TileId, Tiling};

pub struct Activity {
    tiling: Tiling,
    /// Of each tile's front copy.
    populations: Vec<u32>,
    population: u64,
    occupied: TileSet,
    /// Tiles that were edited, or whose two copies may differ.
    changed: TileSet,
    /// The depth for which the other tiles are known to repeat.
    depth: Option<u32>,
    last_awake: usize,
}

impl Activity {
    pub fn new(tiling: Tiling) -> Self {
        let none = TileSet::new(tiling.count());
        let populations = vec![0; tiling.count()];
        Self {
            tiling,
            populations,
            population: 0,
            occupied: none.clone(),
            changed: none,
            depth: None,
            last_awake: 0,
        }
    }

    pub fn population(&self) -> u64 {
        self.population
    }

    pub fn populations(&self) -> &[u32] {
        &self.populations
    }

    pub fn occupied(&self) -> &TileSet {
        &self.occupied
    }

    pub fn awake_share(&self) -> f64 {
        self.last_awake as f64 / self.tiling.count() as f64
    }

    /// The tiles that passes of `depth` can change within [`Tiling::reach`] generations, in order.
    pub fn wake(&mut self, depth: u32, empty_space_changes: bool) -> Vec<TileId> {
        if self.depth.replace(depth) != Some(depth) {
            self.changed.add_all(&self.occupied);
            if empty_space_changes {
                (0..self.tiling.count() as u32).for_each(|id| self.changed.set(id, true));
            }
        }
        let changed = self.changed.members();
        let awake = if changed.len() == self.tiling.count() {
            changed
        } else {
            let mut awake = TileSet::new(self.tiling.count());
            changed.into_iter().for_each(|id| self.tiling.around(id, |near| awake.set(near, true)));
            awake.members()
        };
        self.last_awake = awake.len();
        awake
    }

    pub fn forget_depth(&mut self) {
        self.depth = None;
    }

    /// Notes that the back copies of `tiles` were written to no purpose.
    pub fn disturb(&mut self, tiles: &[TileId]) {
        tiles.iter().for_each(|id| self.changed.set(*id, true));
    }

    pub fn record(&mut self, id: TileId, report: Report) {
        let before = std::mem::replace(&mut self.populations[id as usize], report.population);
        self.population = self.population - u64::from(before) + u64::from(report.population);
        self.occupied.set(id, report.population > 0);
        self.changed.set(id, report.changed);
    }

    /// Whether every live cell is in one of `tiles`, which has no tile twice.
    pub fn lives_only_in(&self, tiles: impl Iterator<Item = TileId>) -> bool {
        tiles.map(|id| u64::from(self.populations[id as usize])).sum::<u64>() == self.population
    }
}
