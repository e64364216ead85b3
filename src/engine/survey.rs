//! Facts about the whole world, at a cost that follows its occupied area.

use xxhash_rust::xxh3::Xxh3;

use super::Engine;
use super::edit::BATCH;
use crate::life::{Edges, Rect, Size};
use crate::text::Message;

impl Engine {
    /// XXH3 of the width and height, then of each block with a live cell, row by row: its row and
    /// column, and its words. All little-endian. Users compare checksums across releases.
    pub fn checksum(&mut self) -> Result<u64, Message> {
        let size = self.world.size;
        let mut hash = Xxh3::new();
        hash.update(bytemuck::bytes_of(&[size.width, size.height]));
        for strip in size.rect().strips(self.tiling.tile.height) {
            let first_row = strip.block_ranges().0.start;
            for (at, block) in self.read(strip)?.blocks() {
                hash.update(bytemuck::bytes_of(&[first_row + at.row, at.col]));
                hash.update(bytemuck::cast_slice(block));
            }
        }
        Ok(hash.digest())
    }

    /// The smallest rectangle around the live cells; on a torus it may cross the seams.
    /// In a crowded world only the outermost tiles are read, so gaps narrower than a tile go unseen.
    pub fn bounds(&mut self) -> Result<Option<Rect>, Message> {
        let (tiling, wraps) = (self.tiling, self.world.edges == Edges::Torus);
        let mut cols = Axis::new(tiling.world.width, tiling.tile.width);
        let mut rows = Axis::new(tiling.world.height, tiling.tile.height);
        let mut tiles = self.activity.occupied().members();
        if tiles.len() > BATCH {
            let outer_cols = cols.assume_inner_tiles(tiles.iter().map(|id| id % tiling.cols), wraps);
            let outer_rows = rows.assume_inner_tiles(tiles.iter().map(|id| id / tiling.cols), wraps);
            tiles.retain(|id| {
                outer_cols.contains(&(id % tiling.cols)) || outer_rows.contains(&(id / tiling.cols))
            });
        }
        self.visit_blocks(&tiles, tiling.world.rect(), |at, block| {
            let corner = at.top_left();
            cols.mark(corner.col, block.iter().fold(0, |all, word| all | word));
            rows.mark(corner.row, block.iter().rev().fold(0, |all, word| all << 1 | u64::from(*word != 0)));
        })?;
        Ok(span(&cols.used, wraps).zip(span(&rows.used, wraps)).map(|((col, width), (row, height))| Rect {
            col: col.into(),
            row: row.into(),
            size: Size { width, height },
        }))
    }
}

/// Which columns, or which rows, have a live cell.
struct Axis {
    used: Vec<bool>,
    tile_side: usize,
}

impl Axis {
    fn new(length: u32, tile_side: u32) -> Self {
        Self { used: vec![false; length as usize], tile_side: tile_side as usize }
    }

    fn mark(&mut self, first: u32, bits: u64) {
        self.used[first as usize..]
            .iter_mut()
            .zip(0..64)
            .for_each(|(used, bit)| *used |= bits >> bit & 1 == 1);
    }

    /// Takes all but the two outermost of the occupied tile indices as full, and returns those two.
    fn assume_inner_tiles(&mut self, occupied: impl Iterator<Item = u32>, wraps: bool) -> [u32; 2] {
        let mut tiles = vec![false; self.used.len().div_ceil(self.tile_side)];
        occupied.for_each(|index| tiles[index as usize] = true);
        let (first, length) = span(&tiles, wraps).unwrap_or((0, 1));
        let outer = [first, (first + length - 1) % tiles.len() as u32];
        for ((index, cells), occupied) in (0..).zip(self.used.chunks_mut(self.tile_side)).zip(tiles) {
            cells.fill(occupied && !outer.contains(&index));
        }
        outer
    }
}

/// The start and length of the shortest run that covers all that is used.
fn span(used: &[bool], wraps: bool) -> Option<(u32, u32)> {
    let (first, last) = (used.iter().position(|used| *used)?, used.iter().rposition(|used| *used)?);
    let (mut start, mut length) = (first, last - first + 1);
    let mut previous = first;
    for index in (first + 1..=last).filter(|index| wraps && used[*index]) {
        let around = used.len() - (index - previous - 1);
        if around < length {
            (start, length) = (index, around);
        }
        previous = index;
    }
    Some((start as u32, length as u32))
}
