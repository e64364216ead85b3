//! Runs a pattern again, alone, to look at each generation instead of at each round.

use super::arena::{Arena, WorldNumber};
use crate::life::engine::SmallTile;
use crate::life::world::{Cells, Rect};

/// A world with more tiles is given up. They take about 2 MB for each plane, and cover a square of 2,000 cells a side.
pub const MOST_TILES: usize = 8192;
/// The empty tiles are freed once in so many passes.
const PASSES_BETWEEN_FREEING: u32 = 128;

pub struct Replay {
    pub arena: Arena,
    pub world: WorldNumber,
    pub generation: u32,
    passes: u32,
}

impl Replay {
    /// Starts from those of `cells` that lie in `area`, under the rule of `arena`. It skips to `generation` at full
    /// speed, or to at most seven generations before it, unless the world grows too large on the way.
    pub fn new(arena: &Arena, cells: &Cells, area: Rect, generation: u32) -> Self {
        let mut arena = arena.another();
        let world = arena.add_cells(cells, area);
        let mut replay = Self { arena, world, generation: 0, passes: 0 };
        while replay.generation + 2 * SmallTile::MARGIN as u32 <= generation && !replay.is_too_large() {
            replay.pass(SmallTile::MARGIN);
            replay.pass(SmallTile::MARGIN);
        }
        replay.arena.wake_world(world);
        replay
    }

    fn is_too_large(&self) -> bool {
        self.arena.tiles_of(self.world).len() > MOST_TILES
    }

    pub fn step(&mut self) {
        self.pass(1);
    }

    fn pass(&mut self, generations: usize) {
        self.arena.pass(generations);
        self.generation += generations as u32;
        self.passes += 1;
        if self.passes.is_multiple_of(PASSES_BETWEEN_FREEING) {
            self.arena.free_empty_tiles(self.world);
        }
    }

    /// Returns the populations of this generation and of the following ones, or `None` if the world grows too large.
    pub fn populations(&mut self, count: u32) -> Option<Vec<i64>> {
        let mut population = || {
            let population = self.arena.population(self.world).into();
            self.step();
            (!self.is_too_large()).then_some(population)
        };
        (0..count).map(|_| population()).collect()
    }
}

/// Returns the first generation from which the population of `cells` has `period`, as apgsearch measures a lifespan.
/// It must lie between `earliest` and `latest`.
pub fn lifespan(arena: &Arena, cells: &Cells, [earliest, latest]: [u32; 2], period: u32) -> u32 {
    let mut replay = Replay::new(arena, cells, cells.rect(), earliest);
    let first = replay.generation;
    let populations = replay.populations(latest - first + period).unwrap_or_default();
    let mut pairs = populations.iter().zip(populations.iter().skip(period as usize));
    pairs.rposition(|(now, later)| now != later).map_or(first, |last| first + last as u32 + 1)
}
