//! How a world is cut into tiles. Tiles are numbered row by row; the last of a row or column may be
//! only partly inside the world.

use std::ops::Range;

use crate::life::{BLOCK_SIDE, BlockAt, Edges, Rect, Size, Spot};

pub type TileId = u32;

#[derive(Clone, Copy, Debug)]
pub struct Tiling {
    pub world: Size,
    pub edges: Edges,
    /// Both sides are multiples of [`BLOCK_SIDE`].
    pub tile: Size,
    pub cols: u32,
    pub rows: u32,
}

impl Tiling {
    pub fn new(world: Size, edges: Edges, tile: Size) -> Self {
        Self {
            world,
            edges,
            tile,
            cols: world.width.div_ceil(tile.width),
            rows: world.height.div_ceil(tile.height),
        }
    }

    pub fn count(self) -> usize {
        (self.cols * self.rows) as usize
    }

    pub fn words_per_line(self) -> usize {
        (self.tile.width / u64::BITS) as usize
    }

    pub fn words_per_tile(self) -> usize {
        self.words_per_line() * self.tile.height as usize
    }

    /// The part of a tile that is inside the world.
    pub fn rect(self, id: TileId) -> Rect {
        let corner = Spot { col: id % self.cols * self.tile.width, row: id / self.cols * self.tile.height };
        let width = self.tile.width.min(self.world.width - corner.col);
        Rect::new(corner, Size { width, height: self.tile.height.min(self.world.height - corner.row) })
    }

    pub fn holding(self, block: BlockAt) -> TileId {
        let corner = block.top_left();
        corner.row / self.tile.height * self.cols + corner.col / self.tile.width
    }

    /// The tiles under a rectangle that is inside the world.
    pub fn under(self, rect: Rect) -> impl Iterator<Item = TileId> {
        let range = |start: i64, end: i64, side: u32| -> Range<u32> {
            start as u32 / side..(end as u32).div_ceil(side)
        };
        let cols = range(rect.col, rect.right(), self.tile.width);
        range(rect.row, rect.bottom(), self.tile.height)
            .flat_map(move |row| cols.clone().map(move |col| row * self.cols + col))
    }

    /// The blocks of a tile that `rect` touches, each with the index of its first word in the tile.
    pub fn blocks(self, id: TileId, rect: Rect) -> impl Iterator<Item = (BlockAt, usize)> {
        let (rows, cols) = self.rect(id).intersection(rect).map_or((0..0, 0..0), Rect::block_ranges);
        rows.flat_map(move |row| cols.clone().map(move |col| BlockAt { row, col })).map(move |at| {
            let corner = at.top_left();
            let (line, word) = (corner.row % self.tile.height, corner.col % self.tile.width / BLOCK_SIDE);
            (at, line as usize * self.words_per_line() + word as usize)
        })
    }

    /// How many generations it takes a change to cross a whole tile.
    pub fn reach(self) -> u32 {
        self.tile.width.min(self.tile.height)
    }

    /// Visits every tile within [`Self::reach`] cells of `id`, itself included, some more than once.
    pub fn around(self, id: TileId, mut visit: impl FnMut(TileId)) {
        let cols = self.beside(id % self.cols, self.cols, !self.world.width.is_multiple_of(self.tile.width));
        let rows =
            self.beside(id / self.cols, self.rows, !self.world.height.is_multiple_of(self.tile.height));
        for row in rows.into_iter().flatten() {
            cols.into_iter().flatten().for_each(|col| visit(row * self.cols + col));
        }
    }

    /// Neighbours along one axis. A short last tile does not shield the two on either side of it.
    fn beside(self, index: u32, count: u32, last_is_short: bool) -> [Option<u32>; 4] {
        let torus = self.edges == Edges::Torus;
        let before = index.checked_sub(1).or(torus.then_some(count - 1));
        let after = if index + 1 < count { Some(index + 1) } else { torus.then_some(0) };
        let beyond = match index {
            _ if !(torus && last_is_short) => None,
            0 => count.checked_sub(2),
            _ => (index + 2 == count).then_some(0),
        };
        [before, Some(index), after, beyond]
    }
}
