//! Reading cells. Only occupied tiles are fetched from the back end, a batch at a time.
//!
//! A *block* is a square of 64 x 64 cells. A *strip* is the cells in a band of rows across the whole world. A world
//! is saved one strip at a time. The [glossary](super) defines the other terms.

use rayon::prelude::*;

use super::area::Area;
use super::map::Slot;
use super::scheduler::{HostThreads, Scheduler};
use super::store::TileCells;
use super::tiling::Tiling;
use crate::life::engine::fault::Fault;
use crate::life::world::{
    BLOCK_SIDE, Block, BlockPos, CellPos, Cells, EMPTY_BLOCK, Rect, Size, affordable_strip, word_from,
};
use crate::shared::memory::{self, Shortage};

/// The tiles fetched at a time, which take a few megabytes.
pub const BATCH: usize = 256;

impl<P: HostThreads> Scheduler<P> {
    pub(super) fn read_rect(&mut self, rect: Rect) -> Result<Cells, Fault> {
        self.catch_up()?;
        let mut cells = Cells::new(rect.size);
        for piece in self.map.topology.pieces_once(rect) {
            memory::check(cells.memory(), self.estimate_blocks_under(piece.rect) * Cells::BLOCK_BYTES)?;
            let to_cells = piece.to_copy.moved(-rect.col, -rect.row);
            self.visit_blocks(&self.occupied_under(piece.rect), piece.rect, |plane, at, block| {
                cells.plane_mut(plane).overlay_transformed(&block, at.top_left(), to_cells);
            })?;
        }
        Ok(cells)
    }

    /// Returns the first horizontal strip of cells from `row` down, and the row at which to continue.
    pub(super) fn read_strip(&mut self, mut row: i64) -> Result<Option<(Cells, i64)>, Fault> {
        self.catch_up()?;
        let extent = self.map.topology.extent();
        let mut strip = Cells::over(extent);
        // A strip can turn out empty if it is so thin that it misses the live cells of its tiles.
        while strip.is_empty() {
            let Some(band) = self.first_band_from(row) else { return Ok(None) };
            let band = affordable_strip(band, |band| self.estimate_blocks_under(band))?;
            self.visit_blocks(&self.occupied_under(band), band, |plane, at, block| {
                strip.plane_mut(plane).adopt_block(at, block)
            })?;
            row = band.bottom();
        }
        Ok(Some((strip, row)))
    }

    /// Returns the first band of rows from `row` down that may have a live cell. It ends at a boundary of both
    /// tiles and blocks.
    fn first_band_from(&self, row: i64) -> Option<Rect> {
        let extent = self.map.topology.extent();
        let tile_height = i64::from(self.map.tiling.height);
        if row >= extent.bottom() {
            return None;
        }
        // The least common multiple of the heights of a tile and of a block.
        let height = tile_height * (BLOCK_SIDE >> tile_height.trailing_zeros().min(BLOCK_SIDE.ilog2()));
        let rest =
            Rect::spanning(CellPos { col: extent.col, row: row.max(extent.row) }, extent.bottom_right());
        let first = self.map.under(rest).find(|slot| !self.live_part(*slot, rest).is_empty())?;
        let start = self.map.corner(first).row.div_euclid(height) * height;
        let top = start.max(row);
        Some(Rect { row: top, size: Size { height: start + height - top, ..extent.size }, ..extent })
    }

    /// Estimates the number of occupied blocks in `rect`, summed over all planes.
    fn estimate_blocks_under(&self, rect: Rect) -> u64 {
        let of_tile = |slot: Slot| {
            let part = Some(self.live_part(slot, rect)).filter(|part| !part.is_empty())?;
            let (rows, cols) = part.rect(self.map.corner(slot)).block_ranges();
            let blocks = (rows.end - rows.start) * (cols.end - cols.start);
            Some((blocks as u64).min(self.activity.report(slot).population.into()))
        };
        self.map.under(rect).filter_map(of_tile).sum::<u64>() * self.rule.plane_count() as u64
    }

    /// Fails if the world is so wide that one row of its blocks would not fit in memory. Such a world could never
    /// be saved, so it is not worth advancing.
    pub(super) fn check_room_to_save(&self) -> Result<(), Shortage> {
        let blocks = (self.map.longest_row() * self.map.tiling.width as u64).div_ceil(BLOCK_SIDE as u64);
        memory::check_with_reserve(0, blocks * self.rule.plane_count() as u64 * Cells::BLOCK_BYTES)
    }

    /// Lists the tiles whose live cells may reach into `rect`, row by row.
    pub(super) fn occupied_under(&self, rect: Rect) -> Vec<Slot> {
        self.map.under(rect).filter(|slot| !self.live_part(*slot, rect).is_empty()).collect()
    }

    /// Returns the part of `rect` that is within the bounds of a tile's live cells.
    pub(super) fn live_part(&self, slot: Slot, rect: Rect) -> Area {
        self.activity.report(slot).live.intersection(Area::of(rect, self.map.corner(slot)))
    }

    /// Calls `visit` with the plane, position and cells of each occupied block of `tiles` within `rect`. A block
    /// that several tiles share is visited once for each.
    fn visit_blocks(
        &mut self,
        tiles: &[Slot],
        rect: Rect,
        mut visit: impl FnMut(usize, BlockPos, Box<Block>),
    ) -> Result<(), Fault> {
        let tiling = self.map.tiling;
        let planes = 0..self.rule.plane_count();
        for (batch, plane) in
            tiles.chunks(BATCH).flat_map(|batch| planes.clone().map(move |plane| (batch, plane)))
        {
            let parts: Vec<_> =
                batch.iter().map(|slot| (self.map.corner(*slot), self.live_part(*slot, rect))).collect();
            let tiles = self.store.read(batch, plane)?.into_par_iter().zip(parts).with_min_len(8);
            let blocks: Vec<_> = self.processor.install(|| {
                tiles.map(|(cells, (corner, part))| cells.blocks(tiling, corner, part)).collect()
            });
            blocks.into_iter().flatten().for_each(|(at, block)| visit(plane, at, block));
        }
        Ok(())
    }
}

impl TileCells {
    /// Returns the blocks of live cells within `part`, for a tile whose top left is at `corner`.
    fn blocks(&self, tiling: Tiling, corner: CellPos, part: Area) -> Vec<(BlockPos, Box<Block>)> {
        let wanted = part.rect(corner);
        let (rows, cols) = wanted.block_ranges();
        let block = |at: BlockPos| {
            let mut block = self.square(tiling, at.top_left().moved(-corner.col, -corner.row));
            block.iter_mut().zip(at.mask(wanted)).for_each(|(word, mask)| *word &= mask);
            (block != EMPTY_BLOCK).then(|| (at, Box::new(block)))
        };
        rows.flat_map(|row| cols.clone().map(move |col| BlockPos { row, col })).filter_map(block).collect()
    }

    /// Returns the 64 x 64 cells whose top left is `corner`, which is relative to the tile and may be a little
    /// outside it.
    pub fn square(&self, tiling: Tiling, corner: CellPos) -> Block {
        let mut square = EMPTY_BLOCK;
        // This is negative if the square starts above the stored rows.
        let skipped = corner.row - self.top as i64;
        let lines = self.words.chunks_exact(tiling.words_per_line()).skip(skipped.max(0) as usize);
        for (word, line) in square.iter_mut().skip((-skipped).max(0) as usize).zip(lines) {
            *word = word_from(line, corner.col);
        }
        square
    }
}
