//! The tile algorithm, which computes every cell near a change. The world is cut into rectangular tiles, and a tile
//! is created only where cells are alive or may soon be born. Tiles that have become empty are released in batches.
//!
//! These terms are used throughout the module:
//!
//! - A *back end* ([`TileStore`]) stores tiles and steps those that it is given. There is one for the CPU and one
//!   for GPUs. Everything else is written once, in the [`Scheduler`].
//! - A *slot* is the index of a tile in the back end's storage.
//! - A *pass* loads a tile together with a *margin* of the cells around it, and advances it by several generations,
//!   which are the pass's *depth*. The margin becomes wrong from the outside in, by one cell in each generation.
//!   Under Larger than Life a pass has one generation, and takes in as many cells as the rule reaches.
//! - The *front copy* of a tile holds the current generation. The result of a pass goes into a second copy, and the
//!   two are swapped once all tiles have been stepped.
//! - A tile is *awake* if the next pass has to compute it. Other tiles *sleep*, because their result is known.
//! - *Paired* passes compare each result with the cells of two passes ago, so that longer periods can sleep.
//! - A *round* is one or more passes over the same tiles, which the back end runs without the scheduler.
//! - A *patch* is a square of 32 x 32 cells whose population is stored, for drawing the world from far away.
//! - A *plane* has one bit for each cell. Rules with more than two states need several planes.
//! - A *report* is a tile's population, the bounds of its live cells, and the bounds of its last changes. Here every
//!   cell that is not in state 0 counts as live.
//! - A *seam* is a pair of joined edges of the world, as on a torus. Beyond it lies a *copy* of the world.
//! - A rule *alternates* if even and odd generations run different tables, as under some B0 rules.
//! - A *texel* is a pixel of a picture of the world. At zoom level n it is 2^n cells wide.

mod activity;
mod advance;
mod area;
mod changes;
mod cpu;
mod depth_choice;
mod edit;
mod gpu;
mod kernel_shape;
mod logic;
mod map;
mod processor;
mod read;
mod round_length;
mod sample;
mod scheduler;
mod steady;
mod store;
mod throughput;
mod tiling;

use std::time::Duration;

use cpu::CpuTiles;
pub use cpu::{BlockStepper, Cpu, Simd, SmallTile, SmallTilePass, SmallTileStepper, WindowTiles};
#[cfg(test)]
pub use gpu::sample_of_kernels;
pub use gpu::{
    Access, Card, ComputeProgram, KernelCheck, KernelSelector, Tuning, check_kernels, row_functions,
    storage_of, unroll,
};
#[cfg(test)]
pub use kernel_shape::KernelShape;
pub use processor::Processor;
use scheduler::Scheduler;
use store::TileStore;
use throughput::Throughput;

use super::allowance::Allowance;
use super::edit_modes::{Fill, PasteMode};
use super::fault::Fault;
use super::sample::{Sample, SampleArea};
use super::stepper::{Algorithm, KernelReport, RoundLimit, Stepper};
use crate::life::world::{BLOCK_SIDE, CellPos, Cells, Count, Rect, Rule, World};

/// The tile algorithm, on whichever processor it was created for.
pub(super) type Tiled = Scheduler<Processor>;

impl Tiled {
    pub fn new(world: &World, processor: &Processor, memory_limit: Option<u64>) -> Result<Self, Fault> {
        let allowance = Allowance::new(memory_limit);
        let store: Box<dyn TileStore> = match processor {
            Processor::Cpu(cpu) => Box::new(CpuTiles::new(cpu.clone(), world.rule.clone(), allowance)),
            Processor::Gpu(card) => Box::new(gpu::tiles_on_card(card, world, allowance)?),
        };
        let mut tiled = Self::with_store(world, store, processor.clone());
        if let Processor::Gpu(card) = processor
            && let Tuning::DryRun { cell_updates_per_second } = card.tuning
        {
            tiled.throughput =
                Throughput::fixed(cell_updates_per_second, tiled.store.tiling(), tiled.store.max_depth());
        }
        Ok(tiled)
    }
}

impl Stepper for Tiled {
    fn supports(_: &World) -> bool {
        true
    }

    fn algorithm(&self) -> Algorithm {
        Algorithm::Tiles
    }

    fn set_rule(&mut self, rule: &Rule) -> Result<(), Fault> {
        self.change_rule(rule)
    }

    fn prepare(&mut self) -> Result<(), Fault> {
        self.store.prepare()
    }

    fn free_caches(&mut self) {
        self.drop_results();
    }

    fn awake_fraction(&self) -> f64 {
        (self.activity.last_awake() as f64 / self.map.count().max(1) as f64).min(1.0)
    }

    fn kernel(&self) -> Option<KernelReport> {
        let kernel = self.store.kernel()?;
        Some(KernelReport { shape: kernel.shape.to_string(), is_on_trial: kernel.is_on_trial })
    }

    fn occupied(&self) -> Count {
        self.occupied_cells().into()
    }

    fn in_even_states(&self) -> Count {
        self.cells_in_even_states().into()
    }

    fn is_extinct(&self) -> bool {
        self.occupied_cells() == 0 && !self.rule.fills_empty_space()
    }

    fn memory(&self) -> u64 {
        self.store.memory()
    }

    fn cell_updates(&self) -> u64 {
        self.cell_updates
    }

    fn is_odd(&self) -> bool {
        self.is_odd
    }

    fn set_parity(&mut self, is_odd: bool) {
        self.change_parity(is_odd);
    }

    fn repeats_after(&self) -> Option<Count> {
        self.activity.period().map(|period| u64::from(period).into())
    }

    fn round(&mut self, limit: &RoundLimit, time: Duration) -> Result<Count, Fault> {
        self.advance(limit.generations.saturating_u64(), time).map(Count::from)
    }

    fn read(&mut self, rect: Rect) -> Result<Cells, Fault> {
        self.read_rect(rect)
    }

    fn strip_from(&mut self, row: i64) -> Result<Option<(Cells, i64)>, Fault> {
        self.read_strip(row)
    }

    fn block_count(&mut self) -> Result<u64, Fault> {
        self.catch_up()?;
        let blocks = self.activity.occupied().map(|(_, report)| {
            // A tile's blocks are estimated from the bounds of its live cells, with at least four cells to a block.
            let within = report.live.grown(BLOCK_SIDE as i32 / 2).rect(CellPos::ORIGIN).size.area() as u64;
            (within / (BLOCK_SIDE * BLOCK_SIDE) as u64).min(report.population.div_ceil(4).into())
        });
        Ok(blocks.sum())
    }

    fn bounds(&mut self) -> Result<Option<Rect>, Fault> {
        Ok(self.tile_bounds()?.reduce(Rect::union))
    }

    fn live_rects(&mut self) -> Result<Vec<Rect>, Fault> {
        Ok(self.tile_bounds()?.collect())
    }

    fn fill(
        &mut self,
        rect: Rect,
        fill: Fill,
        progress: &mut dyn FnMut(f32) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        self.fill_rect(rect, fill, progress)
    }

    fn paste(&mut self, cells: &Cells, cols: i64, rows: i64, mode: PasteMode) -> Result<(), Fault> {
        self.paste_cells(cells, cols, rows, mode)
    }

    fn clear(&mut self) {
        self.remove_all_tiles();
    }

    fn sample(&mut self, area: SampleArea) -> Result<Sample, Fault> {
        self.picture(area)
    }

    fn sample_activity(&mut self, area: SampleArea) -> Result<Sample, Fault> {
        self.picture_of_changes(area)
    }
}
