//! Laying out the windows for a batch of tiles. Tiles that form a rectangle share one window, so that a wide margin is
//! gathered only once for all of them. `shaders/range/` has the structs of the same names, and explains their fields.

use std::collections::BTreeMap;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use crate::life::engine::tiled::area::Area;
use crate::life::engine::tiled::gpu::layout::TILING;
use crate::life::engine::tiled::gpu::pool::Pool;
use crate::life::engine::tiled::logic::RangeLogic;
use crate::life::engine::tiled::map::{Slot, TileMap};
use crate::life::engine::tiled::tiling::TileAt;
use crate::life::world::{Piece, Rect, Size, Transform};

/// The most tiles along a row of a window, since one thread counts the prefixes of a whole line.
const MOST_TILES_ACROSS: i64 = 64;
const LINES_FOR_A_WORKGROUP: usize = 64;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Part {
    tile: u32,
    area: Area,
    line: u32,
    pitch: u32,
    col: i32,
    is_odd: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Lines {
    start: u32,
    pitch: u32,
    count: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Place {
    start: u32,
    pitch: u32,
    words: u32,
    rows: u32,
}

struct Window {
    /// The columns and the rows of its tiles.
    cols: Range<i64>,
    rows: Range<i64>,
    /// The cells of the unfolded world that are within reach of those tiles.
    needed: Rect,
    /// The column of that world at which a line starts, the words in a line, and the offset of the first line.
    left: i64,
    pitch: u64,
    start: u64,
}

pub struct Windows<'a> {
    map: &'a TileMap,
    layer_count: u64,
    /// The tiles of the batch, each with its index there.
    tiles: BTreeMap<TileAt, usize>,
    windows: Vec<Window>,
    /// The size of all windows together.
    pub words: u64,
}

impl<'a> Windows<'a> {
    pub fn new(map: &'a TileMap, logic: &RangeLogic, slots: &[Slot]) -> Self {
        let tiles: BTreeMap<_, _> = slots.iter().map(|slot| map.tile(*slot).at).zip(0..).collect();
        let layer_count = logic.layers.len() as u64;
        let across = logic.reach_across as i64;
        let down = logic.reach_down as i64;
        let mut words = 0;
        let mut windows = Vec::new();
        for (cols, rows) in rectangles_of(tiles.keys().copied()) {
            let corner = TILING.corner(TileAt { row: rows.start, col: cols.start });
            let end = TILING.corner(TileAt { row: rows.end, col: cols.end });
            let extent = map.topology.extent();
            let width = end.col.min(extent.right()) - corner.col;
            let height = end.row.min(extent.bottom()) - corner.row;
            let needed = Rect::new(
                corner.moved(-across, -down),
                Size { width: width + 2 * across, height: height + 2 * down },
            );
            let left = needed.col & !31;
            // A word that is read across two, at the exclusive end of a run, needs one more word and a bit.
            let pitch = ((needed.right() - left) as u64).div_ceil(32) + 2;
            windows.push(Window { cols, rows, needed, left, pitch, start: words });
            words += pitch * layer_count * needed.size.height as u64;
        }
        Self { map, layer_count, tiles, windows, words }
    }

    /// Returns the offset of a window's line for the world's `row` in layer 0.
    fn line(&self, window: &Window, row: i64) -> u32 {
        (window.start + (row - window.needed.row) as u64 * self.layer_count * window.pitch) as u32
    }

    /// Returns the place of each tile, in the order of the batch.
    pub fn places(&self) -> Vec<Place> {
        let mut places = vec![Place::zeroed(); self.tiles.len()];
        for window in &self.windows {
            for at in
                window.rows.clone().flat_map(|row| window.cols.clone().map(move |col| TileAt { row, col }))
            {
                let corner = TILING.corner(at);
                let inside = TILING.part(at, self.map.topology.extent());
                places[self.tiles[&at]] = Place {
                    start: self.line(window, corner.row) + (corner.col - window.left) as u32 / 32,
                    pitch: window.pitch as u32,
                    words: (inside.right as u32).div_ceil(32),
                    rows: inside.bottom as u32,
                };
            }
        }
        places
    }

    /// Returns the parts that fill the windows, by the page that they come from.
    pub fn parts(&self, pool: &Pool) -> BTreeMap<usize, Vec<Part>> {
        let topology = self.map.topology;
        let mut parts = BTreeMap::<_, Vec<_>>::new();
        for window in &self.windows {
            // Beyond a dead edge there are no tiles, and the empty one is copied there too.
            let pieces: Vec<_> = if topology.has_seams() {
                topology.pieces(window.needed).collect()
            } else {
                vec![Piece { rect: window.needed, to_copy: Transform::IDENTITY }]
            };
            for (piece, at) in
                pieces.iter().flat_map(|piece| TILING.under(piece.rect).map(move |at| (piece, at)))
            {
                let slot = self.map.find(at);
                let area = TILING.part(at, piece.rect);
                let landing = piece.to_copy.position(TILING.corner(at)).moved(0, area.top.into());
                parts.entry(pool.page(slot)).or_default().push(Part {
                    tile: pool.start(slot, 0),
                    area,
                    line: self.line(window, landing.row),
                    pitch: window.pitch as u32,
                    col: (landing.col - window.left) as i32,
                    is_odd: (landing.row & 1) as u32,
                });
            }
        }
        parts
    }

    /// Returns all lines of the windows, in groups.
    pub fn lines(&self) -> Vec<Lines> {
        let mut groups = Vec::new();
        for Window { needed, pitch, start, .. } in &self.windows {
            let line_count = needed.size.height as u64 * self.layer_count;
            groups.extend((0..line_count).step_by(LINES_FOR_A_WORKGROUP).map(|first| Lines {
                start: (start + first * pitch) as u32,
                pitch: *pitch as u32,
                count: (line_count - first).min(LINES_FOR_A_WORKGROUP as u64) as u32,
            }));
        }
        groups
    }
}

/// Covers `tiles`, which come row by row, with rectangles. Returns the columns and the rows of each.
fn rectangles_of(tiles: impl Iterator<Item = TileAt>) -> Vec<(Range<i64>, Range<i64>)> {
    let tiles: Vec<_> = tiles.collect();
    let is_continued = |one: &TileAt, next: &TileAt| {
        one.row == next.row && one.col + 1 == next.col && next.col % MOST_TILES_ACROSS != 0
    };
    let mut rectangles: Vec<(Range<i64>, Range<i64>)> = Vec::new();
    // The index of the lowest rectangle with each first and last column.
    let mut lowest = BTreeMap::<[i64; 2], usize>::new();
    for stretch in tiles.chunk_by(is_continued) {
        let TileAt { row, col } = stretch[0];
        let cols = col..col + stretch.len() as i64;
        match lowest.get(&[cols.start, cols.end]).map(|index| &mut rectangles[*index].1) {
            Some(rows) if rows.end == row => rows.end += 1,
            _ => {
                lowest.insert([cols.start, cols.end], rectangles.len());
                rectangles.push((cols, row..row + 1));
            }
        }
    }
    rectangles
}
