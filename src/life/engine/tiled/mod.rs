//! The tile algorithm, which computes every cell near a change. The world is cut into rectangular tiles, and only
//! those exist in which cells are alive or may soon be born.
//!
//! These terms are used throughout the module:
//!
//! - A *back end* ([`TileStore`]) stores tiles and steps those that it is given. There is one for the CPU and one
//!   for GPUs. Everything else is written once, in the [`Scheduler`].
//! - A *slot* is the index of a tile in the back end's storage.
//! - A *pass* loads a tile together with a *margin* of the cells around it, and advances it by several generations,
//!   which are the pass's *depth*. The margin becomes wrong from the outside in, by one cell in each generation.
//! - The *front copy* of a tile holds the current generation. The result of a pass goes into a second copy, and the
//!   two are swapped once all tiles have been stepped.
//! - A tile is *awake* if the next pass may change it. Other tiles *sleep*, and are not stepped.
//! - A *round* is one or more passes over the same tiles, which the back end runs without the scheduler.
//! - A *patch* is a square of 32 x 32 cells whose population is stored, for drawing the world from far away.
//! - A *plane* has one bit for each cell. Rules with dying states need several planes.

mod activity;
mod advance;
mod area;
mod changes;
mod cpu;
mod edit;
mod gpu;
mod kernel_shape;
mod logic;
mod map;
mod processor;
mod read;
mod sample;
mod scheduler;
mod steady;
mod store;
mod throughput;
mod tiling;

use std::time::Duration;

use activity::Activity;
use cpu::CpuTiles;
pub use cpu::{Cpu, Simd};
#[cfg(test)]
pub use gpu::sample_of_kernels;
pub use gpu::{Card, KernelCheck, Kernels, Tuning, check_kernels};
pub use kernel_shape::KernelChoice;
#[cfg(test)]
pub use kernel_shape::Shape;
pub use logic::Logic;
pub use processor::Processor;
use scheduler::Scheduler;
use store::TileStore;
use throughput::Throughput;

use super::allowance::Allowance;
use super::edit::PasteMode;
use super::fault::Fault;
use super::sample::{Sample, SampleArea};
use super::stepper::{Aim, Stepper};
use crate::life::world::{BLOCK_SIDE, Cells, Count, Rect, Spot, World};

/// The tile algorithm, on whichever processor it was created for.
pub(super) type Tiled = Scheduler<Processor>;

impl Tiled {
    pub fn new(world: World, processor: &Processor, memory_limit: Option<u64>) -> Result<Self, Fault> {
        let allowance = Allowance::new(memory_limit);
        let store: Box<dyn TileStore> = match processor {
            Processor::Cpu(cpu) => Box::new(CpuTiles::new(cpu.clone(), world.rule, allowance)),
            Processor::Gpu(card) => Box::new(gpu::tiles_on_card(card, world, allowance)?),
        };
        let mut tiled = Self::with_store(world, store, processor.clone());
        if let Processor::Gpu(card) = processor
            && let Tuning::Rehearsal { cell_updates_per_second } = card.tuning
        {
            tiled.throughput =
                Throughput::fixed(cell_updates_per_second, tiled.store.tiling(), tiled.store.max_depth());
        }
        Ok(tiled)
    }
}

impl Stepper for Tiled {
    fn population(&self) -> Count {
        self.live_cells().into()
    }

    fn is_extinct(&self) -> bool {
        self.live_cells() == 0 && !self.rule.fills_empty_space()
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
        if is_odd != self.is_odd && self.rule.alternates() {
            // The next pass starts with the other rule, so a tile that slept through the last one may change.
            self.activity.forget_depth();
        }
        self.is_odd = is_odd;
    }

    fn repeats_after(&self) -> Option<Count> {
        self.activity
            .depth()
            .filter(|_| self.activity.changed().is_empty())
            .map(|depth| u64::from(depth).into())
    }

    fn round(&mut self, aim: &Aim, time: Duration) -> Result<Count, Fault> {
        self.advance(aim.most.saturating_u64(), time).map(Count::from)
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
            let within = report.live.grown(BLOCK_SIDE as i32 / 2).rect(Spot::ORIGIN).size.area() as u64;
            (within / (BLOCK_SIDE * BLOCK_SIDE) as u64).min(report.population.div_ceil(4).into())
        });
        Ok(blocks.sum())
    }

    fn bounds(&mut self) -> Result<Option<Rect>, Fault> {
        Ok(self.live_rects()?.reduce(Rect::union))
    }

    fn paste(&mut self, cells: &Cells, cols: i64, rows: i64, mode: PasteMode) -> Result<(), Fault> {
        self.paste_cells(cells, cols, rows, mode)
    }

    fn clear(&mut self) {
        self.store.clear();
        self.map.clear();
        (self.activity, self.depth_ceiling) = (Activity::default(), u32::MAX);
        (self.unfinished, self.steady) = (None, None);
    }

    fn sample(&mut self, area: SampleArea) -> Result<Sample, Fault> {
        self.picture(area)
    }

    fn sample_activity(&mut self, area: SampleArea) -> Result<Sample, Fault> {
        self.picture_of_changes(area)
    }
}
