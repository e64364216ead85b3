//! The GPU back end. The cells stay in its buffers, laid out as `shaders/tiles/tile.wgsl` explains, and
//! after a round only totals come back, unless the scheduler asks for each tile's report.

mod cache;
mod card;
mod check;
mod circuit;
mod dispatch;
mod kernel;
pub(super) mod layout;
mod plan;
mod pool;
mod program;
mod proof;
mod sample;
mod selector;
mod soup;
mod source;
mod stamp;
mod transfer;
mod tuning;

use std::collections::VecDeque;
use std::time::Instant;

pub use card::Card;
use card::WorldGuard;
pub use check::{KernelCheck, check_kernels};
use dispatch::Dispatcher;
use layout::TILING;
use pool::Pool;
use sample::Sampler;
pub use selector::Kernels;
#[cfg(test)]
pub use source::sample_of_kernels;
pub use tuning::Tuning;

use super::kernel_shape::Shape;
use super::map::{Slot, TileMap, Tiling};
use super::store::{AwakeTile, Round, RoundTotals, SoupPart, TileCells, TileReport, TileStore, VisibleTiles};
use crate::life::engine::allowance::Allowance;
use crate::life::engine::fault::Fault;
use crate::life::engine::sample::{SampleArea, Texels};
use crate::life::world::{Rule, Soup, World};

/// Their tasks fit in the smallest binding that an adapter may have.
const MAX_TILES_PER_ROUND: usize = 1 << 21;
/// The CPU makes a smaller soup in less time than the shader takes to compile.
const MIN_TILES_FOR_GPU_SOUP: usize = 16;

pub(super) struct GpuTiles {
    card: Card,
    pool: Pool,
    kernels: Kernels,
    dispatcher: Dispatcher,
    sampler: Sampler,
    /// For the trial: the rounds in flight, and since when the device has been at the oldest.
    timed: VecDeque<Option<TimedRound>>,
    busy_since: Instant,
    /// This comes last, so that it is dropped after the buffers.
    _guard: WorldGuard,
}

struct TimedRound {
    shape: Shape,
    tiles: usize,
    passes: u32,
}

impl GpuTiles {
    /// This, and any later call, waits for a program that the card has not compiled yet.
    pub fn new(card: &Card, world: World, allowance: Allowance) -> Result<Self, Fault> {
        let guard = card.register_world();
        let is_dry_run = matches!(card.tuning, Tuning::Rehearsal { .. });
        let tiles = Self {
            card: card.clone(),
            pool: Pool::new(&card.gpu, world.rule.plane_count() as u32, allowance),
            kernels: Kernels::new(card, world),
            dispatcher: Dispatcher::new(&card.gpu, card.programs.rounds()?, is_dry_run),
            sampler: Sampler::default(),
            timed: VecDeque::new(),
            busy_since: Instant::now(),
            _guard: guard,
        };
        card.gpu.check()?;
        Ok(tiles)
    }
}

impl TileStore for GpuTiles {
    fn tiling(&self) -> Tiling {
        TILING
    }

    fn memory(&self) -> u64 {
        self.pool.memory()
    }

    fn reserve(&mut self, slots: u64, _: u64) -> Result<(), Fault> {
        self.pool.reserve(slots)
    }

    fn clear(&mut self) {
        self.pool.clear();
        self.dispatcher.clear();
    }

    fn set_rule(&mut self, rule: Rule) {
        self.kernels.set_rule(rule);
    }

    fn prepare(&mut self) -> Result<(), Fault> {
        self.kernels.wait(self.pool.slots())?;
        Ok(self.card.gpu.check()?)
    }

    fn kernel(&self) -> Option<KernelChoice> {
        Some(KernelChoice {
            shape: self.kernels.shape()?.fitted(self.kernels.logic()),
            is_on_trial: self.kernels.is_on_trial(),
        })
    }

    fn max_depth(&self) -> u32 {
        TILING.margin as u32
    }

    fn round_limits(&self) -> (u32, usize) {
        (1024, MAX_TILES_PER_ROUND)
    }

    fn start(&mut self, round: &Round<'_>) -> Result<(), Fault> {
        self.pool.reserve(round.map.slot_count(0))?;
        self.dispatcher.prepare(&self.pool, round)?;
        let slots = self.pool.slots();
        let kernel = self.kernels.ready(slots)?.map_or_else(|| self.kernels.wait(slots), Ok)?;
        self.card.gpu.check()?;
        if self.timed.is_empty() {
            self.busy_since = Instant::now();
        }
        self.dispatcher.start(&self.pool, Some(&kernel), self.kernels.logic(), round)?;
        let shape = self.kernels.shape().filter(|_| round.depth == self.max_depth());
        let (tiles, passes) = (round.tiles.len(), round.passes.len() as u32);
        self.timed.push_back(shape.map(|shape| TimedRound { shape, tiles, passes }));
        Ok(())
    }

    fn totals(&mut self) -> Result<RoundTotals, Fault> {
        let mut totals = self.dispatcher.totals()?;
        if self.dispatcher.is_dry_run {
            (totals.population, totals.changed_tiles) = (1, usize::MAX);
        }
        let took = std::mem::replace(&mut self.busy_since, Instant::now()).elapsed();
        if let Some(TimedRound { shape, tiles, passes }) = self.timed.pop_front().flatten() {
            self.kernels.record(shape, tiles, passes, took);
        }
        Ok(totals)
    }

    fn reports(&mut self) -> Result<Vec<TileReport>, Fault> {
        let mut reports = self.dispatcher.reports()?;
        if self.dispatcher.is_dry_run {
            reports.fill(TileReport { population: 1, live: TILING.area(), changed: TILING.area() });
        }
        Ok(reports)
    }

    fn flip(&mut self, _: &[Slot]) {
        self.pool.front ^= 1;
    }

    fn read(&mut self, tiles: &[Slot], plane: usize) -> Result<Vec<TileCells>, Fault> {
        transfer::read(&self.card.gpu, &self.pool, tiles, plane as u32)
    }

    fn write(&mut self, tiles: Vec<(Slot, TileCells, TileReport)>, plane: usize) -> Result<(), Fault> {
        transfer::write(
            &self.card.gpu,
            &self.pool,
            &tiles.iter().map(|(slot, cells, _)| (*slot, cells)).collect::<Vec<_>>(),
            plane as u32,
        )
    }

    fn make_soup(
        &mut self,
        map: &TileMap,
        soup: Soup,
        parts: &[SoupPart],
    ) -> Result<Option<Vec<TileReport>>, Fault> {
        let Some(maker) =
            (parts.len() >= MIN_TILES_FOR_GPU_SOUP).then(|| self.card.programs.soup_maker()).flatten()
        else {
            return Ok(None);
        };
        let tiles: Vec<_> =
            parts.iter().map(|part| AwakeTile { slot: part.slot, dirty: part.area }).collect();
        let survey = Round {
            map,
            tiles: &tiles,
            depth: 0,
            is_odd: false,
            passes: 0..0,
            stop_when_empty: false,
            tiles_per_submission: usize::MAX,
        };
        self.dispatcher.prepare(&self.pool, &survey)?;
        if !self.dispatcher.is_dry_run {
            maker.fill(&self.card.gpu, &self.pool, soup, parts);
        }
        self.dispatcher.start(&self.pool, None, self.kernels.logic(), &survey)?;
        let reports = self.reports()?;
        self.dispatcher.totals()?;
        Ok(Some(reports))
    }

    fn sample(&mut self, area: SampleArea, tiles: &VisibleTiles<'_>) -> Result<Texels, Fault> {
        self.sampler.sample(&self.card, &self.pool, &self.kernels.logic().rule, area, tiles)
    }
}

/// The kernel that steps a world now.
#[derive(Clone, Copy, Debug)]
pub struct KernelChoice {
    pub shape: Shape,
    /// Whether other shapes are still to have their turn.
    pub is_on_trial: bool,
}
