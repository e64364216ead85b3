//! Brute force on tiles, which exist only where cells live or are about to.
//!
//! A *pass* loads a tile with a margin, steps it for several generations while the margin goes stale,
//! and keeps the result apart until every awake tile has had its turn. The two back ends only store and
//! step tiles ([`TileStore`]). All the rest is here once: where tiles lie ([`TileMap`]), which are awake,
//! how work is sized by time, edits and reading.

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
mod read;
mod sample;
mod steady;
mod store;
mod throughput;

use std::time::Duration;

use activity::Activity;
pub use cpu::{Cpu, Simd};
#[cfg(test)]
pub use gpu::sample_of_kernels;
pub use gpu::{Card, KernelCheck, KernelChoice, Kernels, Tuning, check_kernels};
#[cfg(test)]
pub use kernel_shape::Shape;
pub use logic::Logic;
use map::TileMap;
use steady::SteadyState;
use store::TileStore;
use throughput::Throughput;

use super::allowance::Allowance;
use super::edit::PasteMode;
use super::fault::Fault;
use super::sample::{Sample, SampleArea};
use super::stepper::{Aim, Stepper};
use crate::life::world::{BLOCK_SIDE, Cells, Count, Rect, Rule, Spot, World};

#[derive(Clone)]
pub enum Processor {
    Cpu(Cpu),
    Gpu(Card),
}

impl Processor {
    /// The instructions for work that stays on the CPU.
    pub(super) fn simd(&self) -> Simd {
        if let Self::Cpu(cpu) = self { cpu.simd() } else { Simd::best() }
    }

    /// Runs rayon work on no more threads than the user allowed.
    pub fn in_parallel<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        match self {
            Self::Cpu(cpu) => cpu.pool().install(work),
            Self::Gpu(_) => work(),
        }
    }

    /// Runs `aside` on another of those threads while this one runs `work`.
    pub(super) fn beside<'a, T>(&self, aside: impl FnOnce() + Send + 'a, work: impl FnOnce() -> T) -> T {
        let both = |scope: &rayon::Scope<'a>| {
            scope.spawn(|_| aside());
            work()
        };
        match self {
            Self::Cpu(cpu) => cpu.pool().in_place_scope(both),
            Self::Gpu(_) => rayon::in_place_scope(both),
        }
    }
}

pub(super) struct Tiled {
    rule: Rule,
    /// Whether the front copy is of an odd generation.
    is_odd: bool,
    /// The most generations in a pass.
    max_depth: u32,
    processor: Processor,
    map: TileMap,
    store: Box<dyn TileStore>,
    activity: Activity,
    /// The depth of a pass that ran out of time, to be resumed.
    unfinished: Option<u32>,
    /// While there is one, `activity` is out of date.
    steady: Option<SteadyState>,
    /// Lowered while closing in on the generation in which the last cell dies.
    depth_ceiling: u32,
    throughput: Throughput,
    cell_updates: u64,
}

impl Tiled {
    pub fn new(world: World, processor: &Processor, memory_limit: Option<u64>) -> Result<Self, Fault> {
        let allowance = Allowance::new(memory_limit);
        let store: Box<dyn TileStore> = match processor {
            Processor::Cpu(cpu) => Box::new(cpu::CpuTiles::new(cpu.clone(), world.rule, allowance)),
            Processor::Gpu(card) => Box::new(gpu::GpuTiles::new(card, world, allowance)?),
        };
        let throughput = match processor {
            Processor::Gpu(Card { tuning: Tuning::Rehearsal { cell_updates_per_second }, .. }) => {
                Throughput::fixed(*cell_updates_per_second, store.tiling(), store.max_depth())
            }
            _ => Throughput::default(),
        };
        Ok(Self {
            rule: world.rule,
            is_odd: false,
            max_depth: max_pass_depth(world, &*store),
            processor: processor.clone(),
            map: TileMap::new(world.topology, store.tiling()),
            store,
            activity: Activity::default(),
            unfinished: None,
            steady: None,
            depth_ceiling: u32::MAX,
            throughput,
            cell_updates: 0,
        })
    }

    /// To one with as many states.
    pub fn set_rule(&mut self, rule: Rule) -> Result<(), Fault> {
        if rule != self.rule {
            self.catch_up()?;
            self.abandon_pass();
            self.rule = rule;
            self.store.set_rule(rule);
            self.max_depth = max_pass_depth(World { topology: self.map.topology, rule }, &*self.store);
            self.throughput.assume_slow();
            self.activity.forget_depth();
            self.depth_ceiling = u32::MAX;
        }
        Ok(())
    }

    pub fn processor(&self) -> &Processor {
        &self.processor
    }

    /// Frees the second copy of the cells, which only stepping needs.
    pub fn drop_results(&mut self) {
        if self.steady.is_none() {
            self.abandon_pass();
            self.store.drop_results();
        }
    }

    pub fn kernel(&self) -> Option<KernelChoice> {
        self.store.kernel()
    }

    pub fn prepare(&mut self) -> Result<(), Fault> {
        self.store.prepare()
    }

    fn live_cells(&self) -> u64 {
        self.steady.as_ref().map_or(self.activity.population(), |steady| steady.totals.population)
    }

    /// The bounds of each occupied tile's cells.
    pub fn live_rects(&mut self) -> Result<impl Iterator<Item = Rect>, Fault> {
        self.catch_up()?;
        Ok(self.activity.occupied().map(|(slot, report)| report.live.rect(self.map.corner(slot))))
    }

    pub fn awake_share(&self) -> f64 {
        (self.activity.last_awake() as f64 / self.map.count().max(1) as f64).min(1.0)
    }
}

/// The cells of a margin are stepped as they lie there. Where that is wrong, they are fetched for each generation.
fn max_pass_depth(world: World, store: &dyn TileStore) -> u32 {
    if world.runs_like_its_copies() { store.max_depth() } else { 1 }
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
