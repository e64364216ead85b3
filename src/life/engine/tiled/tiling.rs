//! The grid of tiles: their size on each back end (CPU and GPU), and which tile covers which cell. A tile is stepped
//! together with a *margin* of the cells around it.

use std::ops::RangeInclusive;

use super::area::Area;
use crate::life::world::{CellPos, Rect, Size};

/// The size of a back end's tiles, and the widest margin that it loads, in cells.
#[derive(Clone, Copy, Debug)]
pub struct Tiling {
    pub width: i32,
    pub height: i32,
    pub margin: i32,
}

/// The position of a tile on the grid, where tile (0, 0) starts at cell (0, 0). Positions are ordered row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct TileAt {
    pub row: i64,
    pub col: i64,
}

impl Tiling {
    /// Seven words of cells and one word for both margins fill a 512-bit register.
    pub const CPU: Self = Self { width: 448, height: 512, margin: 32 };
    /// With its margins, a tile is 256 x 512 cells. `shaders/tiles/tile.wgsl` has the same numbers.
    pub const GPU: Self = Self { width: 224, height: 480, margin: 16 };

    /// Returns the most generations of a rule of range 1 that can be computed before errors from outside cross the margin.
    pub const fn max_depth(self) -> u32 {
        self.margin as u32
    }

    /// Returns the number of 64-bit words in a row of a tile.
    pub fn words_per_line(self) -> usize {
        (self.width as usize).div_ceil(64)
    }

    pub fn area(self) -> Area {
        Area { left: 0, top: 0, right: self.width, bottom: self.height }
    }

    pub fn shorter_side(self) -> u32 {
        self.width.min(self.height) as u32
    }

    /// Returns the position in the world of a tile's top left cell.
    pub fn corner(self, at: TileAt) -> CellPos {
        CellPos { col: at.col * i64::from(self.width), row: at.row * i64::from(self.height) }
    }

    /// Returns the tile that contains `cell`.
    pub fn holding(self, cell: CellPos) -> TileAt {
        TileAt { row: cell.row.div_euclid(self.height.into()), col: cell.col.div_euclid(self.width.into()) }
    }

    /// Returns the part of `rect` that is in the tile `at`.
    pub fn part(self, at: TileAt, rect: Rect) -> Area {
        Area::of(rect, self.corner(at)).intersection(self.area())
    }

    /// Returns the rows and the columns of the tiles under `rect`.
    pub fn ranges(self, rect: Rect) -> [RangeInclusive<i64>; 2] {
        let first = self.holding(rect.top_left());
        let last = self.holding(rect.bottom_right());
        [first.row..=last.row, first.col..=last.col]
    }

    /// Returns how many tiles there are under `rect`, across and down.
    pub fn span(self, rect: Rect) -> Size {
        let [height, width] = self.ranges(rect).map(|range| range.end() - range.start() + 1);
        Size { width, height }
    }

    /// Lists every position under `rect`, whether or not a tile exists there.
    pub fn under(self, rect: Rect) -> impl Iterator<Item = TileAt> {
        let [rows, cols] = self.ranges(rect);
        rows.flat_map(move |row| cols.clone().map(move |col| TileAt { row, col }))
    }
}
