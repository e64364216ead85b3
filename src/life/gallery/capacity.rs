//! Measures how large a world this machine can run at a given speed.

use std::time::{Duration, Instant};

use super::aspect::screen_shaped;
use crate::life::engine::{Backend, Engine, Fault, Fill};
use crate::life::world::{Density, Rule, Size, Soup, Topology, World};
use crate::shared::gpu::Gpu;
use crate::shared::{memory, platform};

const WARM_UP_TIME: Duration = Duration::from_millis(30);
const MEASURING_TIME: Duration = Duration::from_millis(70);
/// The fraction of the measured rate that a scene may count on. The rest is for drawing, and for rules that are slower
/// than Conway's.
const USABLE_FRACTION_OF_RATE: f64 = 0.4;
/// Under a rule of two states, each cell takes one bit in each of two buffers.
const CELLS_PER_BYTE: f64 = 4.0;
/// The free bytes needed to measure a GPU with the large world, since a GPU may share the system's memory.
const ROOM_FOR_GPU: u64 = 128 << 20;
/// The width of the smallest world, in cells.
const NARROWEST: i64 = 1024;

#[derive(Clone, Copy, Debug)]
pub struct Capacity {
    pub cell_updates_per_second: f64,
    /// The memory that the cells of one scene may take.
    pub bytes: u64,
}

impl Capacity {
    /// Runs a soup for a tenth of a second. If the GPU's kernels are still compiling, it measures the CPU
    /// that stands in for it.
    pub fn measure(backend: &Backend) -> Result<Self, Fault> {
        let unlimited = Backend { memory_limit: None, algorithm: None, ..backend.clone() };
        // A one-cell engine reveals which processor would really do the stepping.
        let empty = World { topology: Topology::torus(Size::ONE_CELL), rule: Rule::CONWAY };
        let backend_in_use = Engine::new(&empty, &unlimited)?.backend_in_use();
        // A GPU needs a large world to be kept busy.
        let suits_gpu = backend_in_use.gpu().is_some_and(Gpu::is_hardware) && memory::room() >= ROOM_FOR_GPU;
        let side = if suits_gpu { 16384 } else { 4096 };
        let size = Size { width: side, height: side };
        let world = World { topology: Topology::torus(size), rule: Rule::CONWAY };
        let mut engine = Engine::new(&world, &backend_in_use)?;
        engine.fill(size.rect(), Fill::Soup(Soup { density: Density::HALF, seed: 0 }))?;
        engine.prepare()?;
        engine.advance_freely(WARM_UP_TIME)?;
        let updates = engine.cell_updates();
        let started = Instant::now();
        engine.advance_freely(MEASURING_TIME)?;
        // A scene gets a sixth of the free memory or a third of the user's limit, because the old scene is still in
        // memory while the next is made, and the timeline and other programs need room too.
        let bytes =
            (platform::memory::free() / 6).min(backend.memory_limit.map_or(u64::MAX, |limit| limit / 3));
        let updates = (engine.cell_updates() - updates) as f64;
        Ok(Self { cell_updates_per_second: updates / started.elapsed().as_secs_f64(), bytes })
    }

    /// Returns the largest of a few round sizes, at most `widest` cells wide, that fits in memory and runs at `rate`
    /// generations a second. If none does, it returns the smallest.
    pub(super) fn size_for(self, widest: i64, rate: f64) -> Size {
        let max_cells = (self.cell_updates_per_second * USABLE_FRACTION_OF_RATE / rate)
            .min(self.bytes as f64 * CELLS_PER_BYTE);
        // The widths are 1, 1.25 and 1.5 times each power of two, from `NARROWEST` up.
        let widths =
            (0..).flat_map(|doublings| [4, 5, 6].map(|quarters| (NARROWEST / 4 * quarters) << doublings));
        let sizes = widths.take_while(|width| *width <= widest).map(screen_shaped);
        sizes.filter(|size| size.area() as f64 <= max_cells).last().unwrap_or(screen_shaped(NARROWEST))
    }
}
