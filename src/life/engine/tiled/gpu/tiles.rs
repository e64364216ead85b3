//! The GPU's [`TileStore`]. It joins the buffers (`pool`), the running of rounds (`dispatch`) and the drawing of
//! pictures (`sample`).
//!
//! A *kernel* is the shader that steps tiles, and a *proof* is a program's self-test against the CPU. The
//! [glossary](crate::life::engine::tiled) defines pass, depth, round, slot and report.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::calls::RoundPrograms;
use super::dispatch::Dispatcher;
use super::kernel::Kernel;
use super::layout::TILING;
use super::pool::Pool;
use super::sample::{PicturePrograms, Sampler};
use super::soup::SoupMaker;
use super::transfer;
use crate::life::engine::allowance::Allowance;
use crate::life::engine::fault::Fault;
use crate::life::engine::sample::{Sample, SampleArea, Texels};
use crate::life::engine::tiled::kernel_shape::{KernelChoice, KernelShape};
use crate::life::engine::tiled::logic::Logic;
use crate::life::engine::tiled::map::{Slot, TileMap};
use crate::life::engine::tiled::store::{
    AwakeTile, Round, RoundTotals, SoupPart, TileCells, TileReport, TileStore, VisibleTiles,
};
use crate::life::engine::tiled::tiling::Tiling;
use crate::life::world::{Rule, Soup};
use crate::shared::gpu::Gpu;

/// Two passes of this depth let the periods 2, 3, 5, 6, 10, 15 and 30 sleep.
pub const PAIRED_DEPTH: u32 = 15;
const MAX_PASSES_PER_ROUND: u32 = 1024;
/// The table that describes this many tiles to a kernel fits in the smallest binding that an adapter may have.
const MAX_TILES_PER_ROUND: usize = 1 << 21;
/// The CPU makes a smaller soup in less time than the shader takes to compile.
const MIN_TILES_FOR_GPU_SOUP: usize = 16;

/// Supplies the programs of one world. An ordinary world gets programs that have passed their proof, and the world
/// of a proof gets the program that is being proved. A method may wait for a program to be compiled.
pub trait ProgramSource: Send {
    fn logic(&self) -> &Logic;
    fn set_rule(&mut self, rule: Rule);

    /// Returns the kernel for the next round of a world that has room for `slots` tiles.
    fn kernel(&mut self, slots: u64) -> Result<Kernel, Fault>;

    /// Like [`Self::kernel`], but waits for a faster kernel that is still to be compiled.
    fn best_kernel(&mut self, slots: u64) -> Result<Kernel, Fault> {
        self.kernel(slots)
    }

    /// Describes the kernel in use, if the source chooses among several.
    fn choice(&self) -> Option<KernelChoice> {
        None
    }

    /// Notes how long a round of passes at full depth took.
    fn record(&mut self, _: TimedRound, _took: Duration) {}

    fn rounds(&self) -> Result<RoundPrograms, Fault>;
    fn pictures(&self) -> Result<PicturePrograms, Fault>;

    /// Returns `None` if the CPU has to make soups.
    fn soup_maker(&self) -> Option<SoupMaker>;
}

#[derive(Default)]
pub struct GpuOptions {
    /// Whether only the host's work is done, in order to time it. See `Tuning::DryRun`.
    pub is_dry_run: bool,
    /// Whether pictures are copied to the host's memory, because another device draws them.
    pub downloads_pictures: bool,
}

pub struct GpuTiles<S> {
    gpu: Gpu,
    downloads_pictures: bool,
    pool: Pool,
    dispatcher: Dispatcher,
    sampler: Sampler,
    /// An entry for each round in flight, oldest first. It is `None` for a round that is not at full depth.
    timed: VecDeque<Option<TimedRound>>,
    /// When the device started on the oldest round in flight.
    busy_since: Instant,
    /// This field comes last so that it is dropped after the buffers: a card counts the world until then.
    programs: S,
}

/// The work in a round whose duration is measured.
pub struct TimedRound {
    pub shape: KernelShape,
    pub tiles: usize,
    pub passes: u32,
}

impl<S: ProgramSource> GpuTiles<S> {
    pub fn new(gpu: &Gpu, programs: S, allowance: Allowance, options: GpuOptions) -> Result<Self, Fault> {
        let tiles = Self {
            gpu: gpu.clone(),
            downloads_pictures: options.downloads_pictures,
            pool: Pool::new(gpu, programs.logic().rule.plane_count() as u32, allowance),
            dispatcher: Dispatcher::new(gpu, programs.rounds()?, options.is_dry_run),
            sampler: Sampler::default(),
            timed: VecDeque::new(),
            busy_since: Instant::now(),
            programs,
        };
        gpu.check()?;
        Ok(tiles)
    }
}

impl<S: ProgramSource> TileStore for GpuTiles<S> {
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
        self.programs.set_rule(rule);
        self.dispatcher.clear();
    }

    fn prepare(&mut self) -> Result<(), Fault> {
        self.programs.best_kernel(self.pool.slots())?;
        Ok(self.gpu.check()?)
    }

    fn kernel(&self) -> Option<KernelChoice> {
        self.programs.choice()
    }

    fn max_depth(&self) -> u32 {
        TILING.max_depth()
    }

    fn paired_depth(&self) -> Option<u32> {
        Some(PAIRED_DEPTH)
    }

    fn round_limits(&self) -> (u32, usize) {
        (MAX_PASSES_PER_ROUND, MAX_TILES_PER_ROUND)
    }

    fn start(&mut self, round: &Round<'_>) -> Result<(), Fault> {
        self.pool.reserve(round.map.slot_count(0))?;
        self.dispatcher.prepare(&self.pool, self.programs.logic(), round)?;
        let kernel = self.programs.kernel(self.pool.slots())?;
        self.gpu.check()?;
        if self.timed.is_empty() {
            self.busy_since = Instant::now();
        }
        self.dispatcher.start(&self.pool, Some(&kernel), self.programs.logic(), round)?;
        let timed =
            TimedRound { shape: kernel.shape, tiles: round.tiles.len(), passes: round.passes.len() as u32 };
        self.timed.push_back((round.depth == self.max_depth()).then_some(timed));
        Ok(())
    }

    fn totals(&mut self) -> Result<RoundTotals, Fault> {
        let mut totals = self.dispatcher.totals()?;
        if self.dispatcher.is_dry_run {
            // A dry run computes no real cells, so the world is made to look alive and busy everywhere.
            totals.population = 1;
            totals.changed_tiles = usize::MAX;
        }
        let took = std::mem::replace(&mut self.busy_since, Instant::now()).elapsed();
        if let Some(round) = self.timed.pop_front().flatten() {
            self.programs.record(round, took);
        }
        Ok(totals)
    }

    fn reports(&mut self) -> Result<Vec<TileReport>, Fault> {
        let mut reports = self.dispatcher.reports()?;
        if self.dispatcher.is_dry_run {
            reports.fill(TileReport {
                population: 1,
                live: TILING.area(),
                changed: TILING.area(),
                ..TileReport::default()
            });
        }
        Ok(reports)
    }

    fn flip(&mut self, _: &[Slot]) {
        self.pool.front ^= 1;
    }

    fn read(&mut self, tiles: &[Slot], plane: usize) -> Result<Vec<TileCells>, Fault> {
        transfer::read(&self.gpu, &self.pool, tiles, plane as u32)
    }

    fn write(&mut self, tiles: Vec<(Slot, TileCells, TileReport)>, plane: usize) -> Result<(), Fault> {
        let tiles: Vec<_> = tiles.iter().map(|(slot, cells, _)| (*slot, cells)).collect();
        transfer::write(&self.gpu, &self.pool, &tiles, plane as u32)
    }

    fn make_soup(
        &mut self,
        map: &TileMap,
        soup: Soup,
        parts: &[SoupPart],
    ) -> Result<Option<Vec<TileReport>>, Fault> {
        if parts.len() < MIN_TILES_FOR_GPU_SOUP {
            return Ok(None);
        }
        let Some(maker) = self.programs.soup_maker() else { return Ok(None) };
        let tiles: Vec<_> =
            parts.iter().map(|part| AwakeTile { slot: part.slot, dirty: part.area }).collect();
        // A round of no passes only makes the tiles' reports.
        let survey = Round {
            map,
            tiles: &tiles,
            depth: 0,
            is_odd: false,
            passes: 0..0,
            stop_when_empty: false,
            is_paired: false,
            tiles_per_submission: usize::MAX,
        };
        self.dispatcher.prepare(&self.pool, self.programs.logic(), &survey)?;
        if !self.dispatcher.is_dry_run {
            maker.fill(&self.gpu, &self.pool, soup, parts);
        }
        self.dispatcher.start(&self.pool, None, self.programs.logic(), &survey)?;
        let reports = self.reports()?;
        self.dispatcher.totals()?;
        Ok(Some(reports))
    }

    fn sample(&mut self, area: SampleArea, tiles: &VisibleTiles<'_>) -> Result<Texels, Fault> {
        let programs = self.programs.pictures()?;
        let rule = &self.programs.logic().rule;
        let texels = self.sampler.sample(&self.gpu, &programs, &self.pool, rule, area, tiles)?;
        if self.downloads_pictures || tiles.is_for_host {
            return Ok(Texels::InMemory(Sample { area, texels }.bytes(&self.gpu)?));
        }
        Ok(texels)
    }
}
