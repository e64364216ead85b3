//! One copy of the world: a table of tiles, each in one piece so that it streams from memory.

use bytemuck::Zeroable;

use crate::engine::tiles::{PATCH_SIDE, count_patches};
use crate::engine::tiling::{TileId, Tiling};
use crate::life::Size;

/// With one more word for the margins, a line fills a 512-bit register.
pub const WORDS: usize = 7;
pub const LINES: usize = 512;
pub const TILE: Size = Size { width: WORDS as u32 * u64::BITS, height: LINES as u32 };

#[derive(Zeroable)]
#[repr(C)]
pub struct Tile {
    pub lines: [[u64; WORDS]; LINES],
    pub patches: [[u16; WORDS * 2]; LINES / PATCH_SIDE],
}

static EMPTY: Tile = Tile { lines: [[0; WORDS]; LINES], patches: [[0; WORDS * 2]; LINES / PATCH_SIDE] };

impl Tile {
    pub fn blank() -> Box<Self> {
        bytemuck::zeroed_box()
    }

    /// The tile and its population.
    pub fn from_words(words: &[u64]) -> (Box<Self>, u32) {
        let mut tile = Self::blank();
        tile.lines.as_flattened_mut().copy_from_slice(words);
        let mut population = 0;
        for (lines, patches) in tile.lines.chunks(PATCH_SIDE).zip(&mut tile.patches) {
            for (patch, count) in patches.iter_mut().zip(count_patches(lines).as_flattened()) {
                *patch = *count as u16;
                population += count;
            }
        }
        (tile, population)
    }
}

pub struct Grid {
    pub tiling: Tiling,
    tiles: Vec<Option<Box<Tile>>>,
}

impl Grid {
    pub fn new(tiling: Tiling) -> Self {
        Self { tiling, tiles: std::iter::repeat_with(|| None).take(tiling.count()).collect() }
    }

    /// `None` if the tile is empty or outside the world.
    pub fn occupied(&self, row: u32, col: u32) -> Option<&Tile> {
        let inside = row < self.tiling.rows && col < self.tiling.cols;
        if inside { self.tiles[(row * self.tiling.cols + col) as usize].as_deref() } else { None }
    }

    pub fn at(&self, row: u32, col: u32) -> &Tile {
        self.occupied(row, col).unwrap_or(&EMPTY)
    }

    pub fn tile(&self, id: TileId) -> &Tile {
        self.at(id / self.tiling.cols, id % self.tiling.cols)
    }

    pub fn take(&mut self, id: TileId) -> Option<Box<Tile>> {
        self.tiles[id as usize].take()
    }

    pub fn put(&mut self, id: TileId, tile: Option<Box<Tile>>) {
        self.tiles[id as usize] = tile;
    }
}
