//! The *window* of a tile: its cells and all that are within reach of them, from whichever tiles and copies of the world
//! they lie in. `logic/range.rs` defines *layer*.

use std::ops::Range;

use crate::life::engine::tiled::area::Area;
use crate::life::engine::tiled::cpu::rows::{TILING, TileRows, WORDS, Words};
use crate::life::engine::tiled::logic::{Layer, RangeLogic};
use crate::life::engine::tiled::map::{Slot, TileMap};
use crate::life::world::{plane_bits, word_from};

#[derive(Default)]
pub struct Window {
    /// For each row, the words of each layer.
    pub words: Vec<u64>,
    /// The part of the unfolded world that the words hold, relative to the tile. It starts at a multiple of 64 columns.
    pub area: Area,
    layer_words: usize,
    /// The words from one row to the next.
    pub pitch: usize,
}

/// Returns the cells of a word in `row` whose column plus row is odd, or the others.
#[inline(always)]
pub fn checkerboard(row: i64, is_odd: bool) -> u64 {
    0x5555_5555_5555_5555 << ((row + i64::from(is_odd)) & 1)
}

impl Window {
    /// Returns the index of the word that has a cell of the tile's `row` and `col`, and the cell's bit in it.
    #[inline(always)]
    pub fn place(&self, layer: usize, row: i32, col: i32) -> (usize, u32) {
        let col = (col - self.area.left) as usize;
        ((row - self.area.top) as usize * self.pitch + layer * self.layer_words + col / 64, col as u32 % 64)
    }

    /// Returns the words of one row of a layer.
    #[inline(always)]
    pub fn row(&self, layer: usize, row: i32) -> &[u64] {
        &self.words[self.place(layer, row, self.area.left).0..][..self.layer_words]
    }

    /// Copies in the cells within reach of `rows` of the tile in `slot`. Above those come as many empty
    /// rows as the mask is high, from which a sum can slide in. Returns whether any cell was found.
    #[inline(always)]
    pub fn gather(
        &mut self,
        logic: &RangeLogic,
        map: &TileMap,
        front: &[TileRows],
        slot: Slot,
        rows: Range<usize>,
    ) -> bool {
        let corner = map.corner(slot);
        let across = logic.reach_across as i32;
        let down = logic.reach_down as i32;
        let needed = Area {
            left: -across,
            top: rows.start as i32 - down,
            right: map.inside(slot).right + across,
            bottom: rows.end as i32 + down,
        };
        // A line of the scratch buffer starts a word left of the tile, and an unaligned load takes one more word.
        let margin = logic.reach_across.next_multiple_of(64) as i32 + 64;
        self.area =
            Area { left: -margin, top: needed.top - 2 * down - 1, right: TILING.width + margin, ..needed };
        self.layer_words = (self.area.right - self.area.left) as usize / 64;
        self.pitch = self.layer_words * logic.layers.len();
        self.words.clear();
        self.words.resize(self.pitch * (self.area.bottom - self.area.top) as usize, 0);
        let mut has_cells = false;
        for piece in map.topology.pieces(needed.rect(corner)) {
            for slot in map.under(piece.rect) {
                let tile = &front[slot as usize];
                let part = tile.report.live.intersection(Area::of(piece.rect, map.corner(slot)));
                if part.is_empty() {
                    continue;
                }
                has_cells = true;
                let landing = piece.to_copy.position(map.corner(slot)).moved(-corner.col, -corner.row);
                for (index, layer) in logic.layers.iter().enumerate() {
                    self.add(index, layer, tile, part, [landing.col as i32, landing.row as i32]);
                }
            }
        }
        has_cells
    }

    /// Adds `part` of a `tile` whose top left lies `cols` and `rows` from that of the window's own tile. Whole words are
    /// copied, since any further cells in them belong there too.
    #[inline(always)]
    fn add(&mut self, index: usize, layer: &Layer, tile: &TileRows, part: Area, [cols, rows]: [i32; 2]) {
        let selected: Vec<_>;
        let lines = if layer.states == [1] && tile.report_with(part).ages.sum == 0 {
            &tile.run_from(part.top as usize).0[..part.rows().len()]
        } else {
            selected = part.rows().map(|row| cells_in_states(tile, row, &layer.states)).collect();
            &selected
        };
        let top = part.top + rows;
        let kept = [0, 1].map(|down| {
            layer.only_odd.map_or(u64::MAX, |is_odd| checkerboard(i64::from(top + down), is_odd))
        });
        let first_col = (part.left + cols) & !63;
        let word_count = ((part.right + cols - first_col) as usize).div_ceil(64);
        let source_col = i64::from(first_col - cols);
        let (start, _) = self.place(index, top, first_col);
        // A busy tile lands on whole words of its own window, and is copied a row at a time.
        if source_col == 0 && word_count == WORDS {
            for (down, (line, words)) in
                lines.iter().zip(self.words[start..].chunks_mut(self.pitch)).enumerate()
            {
                words[..WORDS].iter_mut().zip(line).for_each(|(word, cells)| *word |= cells & kept[down % 2]);
            }
            return;
        }
        for word in 0..word_count {
            let col = source_col + 64 * word as i64;
            let column = self.words[start + word..].iter_mut().step_by(self.pitch);
            for (down, (line, word)) in lines.iter().zip(column).enumerate() {
                *word |= word_from(line, col) & kept[down % 2];
            }
        }
    }
}

#[inline(always)]
fn cells_in_states(tile: &TileRows, row: usize, states: &[u8]) -> Words {
    let mut found = [0; WORDS];
    for state in states {
        let set_planes = plane_bits(*state);
        let mut alike = [u64::MAX; WORDS];
        for plane in 0..tile.plane_count().max(set_planes.ilog2() as usize + 1) {
            let flipped = if set_planes >> plane & 1 == 1 { 0 } else { u64::MAX };
            alike
                .iter_mut()
                .zip(tile.plane(plane).line(row))
                .for_each(|(alike, word)| *alike &= word ^ flipped);
        }
        found.iter_mut().zip(alike).for_each(|(found, alike)| *found |= alike);
    }
    found
}
