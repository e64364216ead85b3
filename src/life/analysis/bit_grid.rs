//! A rectangle of the unfolded world as plain rows of bits.
//!
//! The *unfolded* world is the plane tiled with copies of the world, which meet at its joined edges, the
//! *seams*. A *block* is an aligned square of 64 x 64 cells. A cell's *age* is its state minus one.

use super::shape::BitShape;
use crate::life::world::{BLOCK_SIDE, BlockPos, CellPos, Cells, Rect, Topology, low_bits, word_from};

pub struct BitGrid {
    /// The area covered. It is aligned to blocks.
    pub rect: Rect,
    /// The rows from the top down, with bit 0 at the left. Each row ends with one extra word of dead cells.
    words: Vec<u64>,
    words_per_row: usize,
    /// For each binary digit of the ages, from the lowest, the cells that have it. With two states there are none.
    ages: Vec<Self>,
}

impl BitGrid {
    /// Copies the blocks under `area`, unfolding the world across its seams. If `inverted`, the set bits are
    /// the world's dead cells.
    pub fn of(cells: &Cells, topology: Topology, area: Rect, inverted: bool) -> Self {
        let rect = area.whole_blocks();
        let words_per_row = (rect.size.width / BLOCK_SIDE) as usize + 1;
        let mut words = vec![0; words_per_row * rect.size.height as usize];
        let flip = if inverted { u64::MAX } else { 0 };
        for piece in topology.pieces(rect) {
            let unfolded = piece.to_copy.rect(piece.rect);
            let to_world = piece.to_copy.inverse();
            let (rows, cols) = unfolded.block_ranges();
            for at in rows.flat_map(|row| cols.clone().map(move |col| BlockPos { row, col })) {
                let corner = at.top_left();
                let grid_row = corner.row - rect.row;
                let word_in_row = (corner.col - rect.col) / BLOCK_SIDE;
                let first_word = grid_row * words_per_row as i64 + word_in_row;
                let masked_rows = cells.square_through(corner, to_world).into_iter().zip(at.mask(unfolded));
                for (target, (word, mask)) in
                    words[first_word as usize..].iter_mut().step_by(words_per_row).zip(masked_rows)
                {
                    *target |= (word ^ flip) & mask;
                }
            }
        }
        let ages = cells.planes().skip(1).map(|digit| Self::of(digit, topology, area, false)).collect();
        Self { rect, words, words_per_row, ages }
    }

    /// Returns the words of a row, or an empty slice for a row outside the grid.
    pub fn row(&self, row: i64) -> &[u64] {
        if !(self.rect.row..self.rect.bottom()).contains(&row) {
            return &[];
        }
        &self.words[(row - self.rect.row) as usize * self.words_per_row..][..self.words_per_row]
    }

    /// Returns the 128 cells from `start` rightwards.
    pub fn row_from(&self, start: CellPos) -> u128 {
        let words = self.row(start.row);
        let col = start.col - self.rect.col;
        // This is the usual case, which needs no padding with dead cells.
        if let Ok(col) = usize::try_from(col)
            && let Some(&[first, second, third]) = words.get(col / 64..col / 64 + 3)
        {
            let skipped = (col % 64) as u32;
            let low = (u128::from(first) | u128::from(second) << 64) >> skipped;
            return low | u128::from(third.unbounded_shl(64 - skipped)) << 64;
        }
        u128::from(word_from(words, col)) | u128::from(word_from(words, col + 64)) << 64
    }

    /// Clears the cell at `pos`, which must be inside the grid.
    pub fn erase(&mut self, pos: CellPos) {
        let (col, row) = ((pos.col - self.rect.col) as usize, (pos.row - self.rect.row) as usize);
        self.words[row * self.words_per_row + col / 64] &= !(1 << (col % 64));
    }

    pub fn has_cells_in(&self, rect: Rect) -> bool {
        (rect.row..rect.bottom()).any(|row| {
            let word_at =
                |col: i64| word_from(self.row(row), col - self.rect.col) & low_bits(rect.right() - col);
            (rect.col..rect.right()).step_by(64).any(|col| word_at(col) != 0)
        })
    }

    /// Returns the age of the cell at `pos`, even if it has been erased.
    pub fn age(&self, pos: CellPos) -> u8 {
        self.ages.iter().rfold(0, |age, digit| age << 1 | digit.row_from(pos) as u8 & 1)
    }

    /// Returns the cells in `rect`, which must be at most 128 cells wide.
    pub fn shape(&self, rect: Rect) -> BitShape {
        let mut shape = BitShape::over(rect, |start| self.row_from(start));
        self.copy_ages_into(&mut shape);
        shape
    }

    /// Gives the cells of `shape` the ages that they have here.
    pub fn copy_ages_into(&self, shape: &mut BitShape) {
        shape.set_ages(self.ages.len(), |digit, start| self.ages[digit].row_from(start));
    }
}
