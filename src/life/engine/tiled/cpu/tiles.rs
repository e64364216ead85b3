//! The CPU's [`TileStore`]: it keeps the rows of each tile, and shares out a pass among the threads.
//!
//! The [glossary](crate::life::engine::tiled) defines pass, round, slot, margin, report and front copy.

use std::cell::RefCell;
use std::sync::OnceLock;

use rayon::prelude::*;

use super::compiled::CompiledCircuit;
use super::rows::{ROW_BYTES, TILING, TileRows};
use super::sample;
use super::scratch::ScratchBuffers;
use super::sparse;
use super::threads::Cpu;
use super::tile_pass::TilePass;
use crate::life::engine::allowance::Allowance;
use crate::life::engine::fault::Fault;
use crate::life::engine::sample::{SampleArea, Texels};
use crate::life::engine::tiled::logic::Logic;
use crate::life::engine::tiled::map::{Slot, TileMap};
use crate::life::engine::tiled::store::{
    AwakeTile, Round, RoundTotals, TileCells, TileReport, TileStore, VisibleTiles,
};
use crate::life::engine::tiled::tiling::Tiling;
use crate::life::world::Rule;

/// The most generations in a pass. The margin would allow 32, but with 30 the oscillators of period 2, 3, 5, 6, 10,
/// 15 and 30 all go to sleep.
const MAX_DEPTH: u32 = 30;
const _: () = assert!(MAX_DEPTH <= TILING.max_depth() && MAX_DEPTH as usize == sparse::DEPTH);
/// A round of up to this many rows stays on one thread, because waking another would take longer.
const MIN_ROWS_FOR_THREADS: usize = 1024;
/// The memory for each slot, apart from its rows.
const SLOT_BYTES: u64 = TileMap::BYTES_PER_TILE + 2 * size_of::<TileRows>() as u64;

thread_local! {
    static SCRATCH: RefCell<ScratchBuffers> = RefCell::default();
}

pub struct CpuTiles {
    cpu: Cpu,
    logic: Logic,
    /// The rule's circuit is compiled at the first pass.
    compiled: OnceLock<Option<CompiledCircuit>>,
    /// These two are indexed by slot. A sleeping tile has no result, so it is stored only once.
    front: Vec<TileRows>,
    results: Vec<TileRows>,
    /// The memory of the rows in `front` and `results`.
    row_bytes: u64,
    allowance: Allowance,
    /// The totals and reports of the last round. On the CPU a round is over when `start` returns.
    totals: RoundTotals,
    reports: Vec<TileReport>,
}

impl CpuTiles {
    pub fn new(cpu: Cpu, rule: Rule, allowance: Allowance) -> Self {
        Self {
            cpu,
            logic: Logic::new(rule),
            compiled: OnceLock::new(),
            front: Vec::new(),
            results: Vec::new(),
            row_bytes: 0,
            allowance,
            totals: RoundTotals::default(),
            reports: Vec::new(),
        }
    }

    /// Returns how many rows a tile's result may need beyond those that it has room for.
    fn extra_result_rows(&self, tile: &AwakeTile) -> u64 {
        let rows = self.front[tile.slot as usize].report.live.union(tile.dirty).rows().len();
        rows.saturating_sub(self.results[tile.slot as usize].lines.capacity()) as u64
    }

    /// Estimates the rows that a pass over the tile computes in each generation: its stored rows and a few for
    /// growth, but no more than can change.
    fn estimate_rows(&self, tile: &AwakeTile) -> usize {
        tile.dirty.rows().len().min(self.front[tile.slot as usize].lines.len() + 8)
    }
}

impl TileStore for CpuTiles {
    fn tiling(&self) -> Tiling {
        TILING
    }

    fn memory(&self) -> u64 {
        self.row_bytes + self.front.len() as u64 * SLOT_BYTES
    }

    fn reserve(&mut self, slots: u64, rows: u64) -> Result<(), Fault> {
        let new_slots = slots.saturating_sub(self.front.len() as u64);
        let more = new_slots
            .saturating_mul(SLOT_BYTES)
            .saturating_add(rows.saturating_mul(ROW_BYTES * self.logic.rule.plane_count() as u64));
        self.allowance.claim(self.memory(), self.memory().saturating_add(more))?;
        for copies in [&mut self.front, &mut self.results] {
            copies.resize_with(copies.len() + new_slots as usize, TileRows::default);
        }
        Ok(())
    }

    fn drop_results(&mut self) {
        self.row_bytes -= self.results.iter_mut().map(|rows| std::mem::take(rows).memory()).sum::<u64>();
    }

    fn clear(&mut self) {
        self.front = Vec::new();
        self.results = Vec::new();
        self.row_bytes = 0;
    }

    fn set_rule(&mut self, rule: Rule) {
        self.logic = Logic::new(rule);
        self.compiled = OnceLock::new();
    }

    fn max_depth(&self) -> u32 {
        MAX_DEPTH
    }

    /// A round has one pass. A nearly empty tile costs a fraction of a full one, so the estimated throughput can be far
    /// too high. The limit on tiles keeps a round from overrunning its time by much.
    fn round_limits(&self) -> (u32, usize) {
        (1, 1024 * self.cpu.threads())
    }

    fn start(&mut self, round: &Round<'_>) -> Result<(), Fault> {
        // The slots are reserved first, because the rows needed for the results are computed from them.
        self.reserve(round.map.slot_count(0), 0)?;
        self.reserve(0, round.tiles.iter().map(|tile| self.extra_result_rows(tile)).sum())?;
        let estimated_rows: usize = round.tiles.iter().map(|tile| self.estimate_rows(tile)).sum();
        let mut targets: Vec<_> =
            round.tiles.iter().map(|tile| std::mem::take(&mut self.results[tile.slot as usize])).collect();
        self.row_bytes -= targets.iter().map(TileRows::memory).sum::<u64>();
        let map = round.map;
        let front = &self.front[..];
        let depth = round.depth as usize;
        let is_odd = round.is_odd;
        let compiled = self.compiled.get_or_init(|| self.cpu.simd().compile(&self.logic)).as_ref();
        let step = |(index, target): (usize, &mut TileRows)| {
            let tile = round.tiles[index];
            let next = round.tiles.get(index + 1).copied();
            let pass = TilePass { map, front, tile, next, logic: &self.logic, compiled, depth, is_odd };
            SCRATCH.with_borrow_mut(|scratch| {
                scratch.fit(&self.logic, compiled);
                self.cpu.simd().step(&pass, scratch, target)
            })
        };
        let stepped: Vec<_> = if estimated_rows <= MIN_ROWS_FOR_THREADS || self.cpu.threads() == 1 {
            targets.iter_mut().enumerate().map(step).collect()
        } else {
            self.cpu
                .pool()
                .install(|| targets.par_iter_mut().enumerate().with_max_len(64).map(step).collect())
        };
        // A result is kept only if it differs from the front copy. An unchanged, empty tile frees its rows.
        for ((target, tile), (report, _)) in targets.into_iter().zip(round.tiles).zip(&stepped) {
            if !report.changed.is_empty() {
                self.row_bytes += target.memory();
                self.results[tile.slot as usize] = target;
            } else if report.population == 0 {
                self.row_bytes -= std::mem::take(&mut self.front[tile.slot as usize]).memory();
            }
        }
        self.reports = stepped.iter().map(|(report, _)| *report).collect();
        self.totals = RoundTotals {
            passes: 1,
            population: self.reports.iter().map(|report| u64::from(report.population)).sum(),
            in_even_states: self.reports.iter().map(|report| u64::from(report.ages.in_even_states)).sum(),
            changed_tiles: self.reports.iter().filter(|report| !report.changed.is_empty()).count(),
            cell_updates: stepped.iter().map(|(_, updates)| updates).sum(),
        };
        Ok(())
    }

    fn totals(&mut self) -> Result<RoundTotals, Fault> {
        Ok(self.totals)
    }

    fn reports(&mut self) -> Result<Vec<TileReport>, Fault> {
        Ok(std::mem::take(&mut self.reports))
    }

    fn flip(&mut self, changed: &[Slot]) {
        for slot in changed.iter().map(|slot| *slot as usize) {
            std::mem::swap(&mut self.front[slot], &mut self.results[slot]);
        }
    }

    fn read(&mut self, tiles: &[Slot], plane: usize) -> Result<Vec<TileCells>, Fault> {
        Ok(tiles.iter().map(|slot| self.front[*slot as usize].plane(plane).cells()).collect())
    }

    fn write(&mut self, tiles: Vec<(Slot, TileCells, TileReport)>, plane: usize) -> Result<(), Fault> {
        let count = |(slot, cells, report)| (slot, TileRows::new(&cells, report));
        let counted: Vec<_> =
            self.cpu.pool().install(|| tiles.into_par_iter().with_min_len(4).map(count).collect());
        for (slot, rows) in counted {
            let tile = &mut self.front[slot as usize];
            self.row_bytes -= tile.memory();
            tile.set_plane(plane, rows);
            self.row_bytes += tile.memory();
        }
        Ok(())
    }

    fn sample(&mut self, area: SampleArea, tiles: &VisibleTiles<'_>) -> Result<Texels, Fault> {
        let copies = [&self.front[..], &self.results[..]];
        Ok(Texels::InMemory(
            self.cpu.pool().install(|| sample::sample(copies, &self.logic.rule, area, tiles)),
        ))
    }
}
