//! The CPU back end. A thread copies a tile and its margin into a workbench that fits the L1 cache,
//! steps it there for up to 30 generations, and copies the result out. Empty tiles take no memory.

mod circuit;
mod gather;
mod grid;
mod lanes;
mod sample;
mod simd;
mod step;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::sync::Arc;

use grid::{Grid, TILE, Tile};
use rayon::prelude::*;
pub use simd::Simd;
use step::Job;

use super::memory::ensure_room;
use super::sample::{Sample, View};
use super::tiles::{Outcome, Round, TileStore};
use super::tiling::{TileId, Tiling};
use crate::life::{Rule, World};
use crate::text::{Message, msg};

/// The margin allows 32. At 30, oscillators of period 2, 3, 5, 6, 10, 15 and 30 all go to sleep.
const DEPTH: u32 = 30;

/// Threads, and the instructions that they use.
#[derive(Clone)]
pub struct Cpu {
    pool: Arc<rayon::ThreadPool>,
    simd: Simd,
}

impl Cpu {
    /// With no count, a thread for each core.
    pub fn new(threads: Option<usize>, simd: Simd) -> Result<Self, Message> {
        let count = threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from));
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(count)
            .build()
            .map_err(|cause| msg!("threads-unavailable", count = count, cause = cause.to_string()))?;
        Ok(Self { pool: Arc::new(pool), simd })
    }

    pub fn threads(&self) -> usize {
        self.pool.current_num_threads()
    }

    pub fn name(&self) -> String {
        let brand = sysinfo::System::new().ok().and_then(|mut system| {
            system.refresh_cpu_list(sysinfo::CpuRefreshKind::nothing());
            Some(system.cpus().first()?.brand().trim().to_owned()).filter(|brand| !brand.is_empty())
        });
        format!("{} ({})", brand.as_deref().unwrap_or(std::env::consts::ARCH), self.simd.name())
    }

    pub(super) fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        self.pool.install(work)
    }
}

pub(super) struct CpuTiles {
    cpu: Cpu,
    rule: Rule,
    front: Grid,
    back: Grid,
}

impl CpuTiles {
    pub fn new(cpu: Cpu, world: World) -> Result<Self, Message> {
        let tiling = Tiling::new(world.size, world.edges, TILE);
        ensure_room(world.size, memory(tiling))?;
        Ok(Self { cpu, rule: world.rule, front: Grid::new(tiling), back: Grid::new(tiling) })
    }
}

fn memory(tiling: Tiling) -> u64 {
    2 * tiling.count() as u64 * size_of::<Tile>() as u64
}

impl TileStore for CpuTiles {
    fn tiling(&self) -> Tiling {
        self.front.tiling
    }

    fn memory(&self) -> u64 {
        memory(self.tiling())
    }

    fn set_rule(&mut self, rule: Rule) {
        self.rule = rule;
    }

    fn depth(&mut self, wanted: u32) -> u32 {
        wanted.min(DEPTH)
    }

    /// An empty tile costs a fraction of a full one, so the pace can mislead: the cap bounds the error.
    fn round_limits(&self) -> (u32, usize) {
        (1, 1024 * self.cpu.threads())
    }

    fn step(&mut self, round: &Round<'_>) -> Result<Outcome, Message> {
        let mut targets: Vec<_> = round.tiles.iter().map(|id| (*id, self.back.take(*id))).collect();
        let (front, rule, simd) = (&self.front, self.rule, self.cpu.simd);
        let step = |(id, target): &mut (TileId, _)| {
            simd.step(&Job { front, id: *id, rule, depth: round.depth }, target)
        };
        // Waking another thread takes longer than a tile does.
        let results: Vec<_> = if targets.len() <= 2 || self.cpu.threads() == 1 {
            targets.iter_mut().map(step).collect()
        } else {
            self.cpu.install(|| targets.par_iter_mut().with_max_len(64).map(step).collect())
        };
        targets.into_iter().for_each(|(id, tile)| self.back.put(id, tile));
        let cell_updates = results.iter().map(|(_, updates)| updates).sum();
        Ok(Outcome {
            reports: results.into_iter().map(|(report, _)| report).collect(),
            passes: 1,
            cell_updates,
        })
    }

    fn flip(&mut self) {
        std::mem::swap(&mut self.front, &mut self.back);
    }

    fn read(&mut self, tiles: &[TileId]) -> Result<Vec<Vec<u64>>, Message> {
        Ok(tiles.iter().map(|id| self.front.tile(*id).lines.as_flattened().to_vec()).collect())
    }

    fn write(&mut self, tiles: &[(TileId, Vec<u64>)]) -> Result<Vec<u32>, Message> {
        let counted: Vec<_> =
            self.cpu.install(|| tiles.par_iter().map(|(_, words)| Tile::from_words(words)).collect());
        let stored = tiles.iter().zip(counted).map(|((id, _), (tile, population))| {
            self.front.put(*id, (population > 0).then_some(tile));
            population
        });
        Ok(stored.collect())
    }

    fn sample(&mut self, view: View, _: &[u32]) -> Result<Sample, Message> {
        Ok(self.cpu.install(|| sample::sample(&self.front, view)))
    }
}
