//! A rectangle of the unfolded world as plain rows of bits.

use super::shape::Shape;
use crate::life::world::{BLOCK_SIDE, BlockAt, Cells, Rect, Spot, Topology, word_from};

pub struct Grid {
    /// Whole blocks.
    pub rect: Rect,
    /// Each row has a dead word more at its end.
    words: Vec<u64>,
    words_per_row: usize,
}

impl Grid {
    /// What shows in the blocks under `area`. If `inverted`, the dead cells of the world are the ones.
    pub fn of(cells: &Cells, topology: Topology, area: Rect, inverted: bool) -> Self {
        let rect = area.whole_blocks();
        let words_per_row = (rect.size.width / BLOCK_SIDE) as usize + 1;
        let mut words = vec![0; words_per_row * rect.size.height as usize];
        let flip = if inverted { u64::MAX } else { 0 };
        for piece in topology.pieces(rect) {
            let (shown, to_world) = (piece.to_copy.rect(piece.rect), piece.to_copy.inverse());
            let (rows, cols) = shown.block_ranges();
            for at in rows.flat_map(|row| cols.clone().map(move |col| BlockAt { row, col })) {
                let corner = at.top_left();
                let first =
                    (corner.row - rect.row) * words_per_row as i64 + (corner.col - rect.col) / BLOCK_SIDE;
                let square = cells.square_through(corner, to_world).into_iter().zip(at.mask(shown));
                for (target, (word, mask)) in
                    words[first as usize..].iter_mut().step_by(words_per_row).zip(square)
                {
                    *target |= (word ^ flip) & mask;
                }
            }
        }
        Self { rect, words, words_per_row }
    }

    /// The words of a row, or none outside the grid.
    pub fn row(&self, row: i64) -> &[u64] {
        self.words.chunks_exact(self.words_per_row).nth((row - self.rect.row) as usize).unwrap_or_default()
    }

    /// The 128 cells from `start` rightwards.
    pub fn line(&self, start: Spot) -> u128 {
        let (words, col) = (self.row(start.row), start.col - self.rect.col);
        u128::from(word_from(words, col)) | u128::from(word_from(words, col + 64)) << 64
    }

    /// `spot` is inside the grid.
    pub fn erase(&mut self, spot: Spot) {
        let (col, row) = ((spot.col - self.rect.col) as usize, (spot.row - self.rect.row) as usize);
        self.words[row * self.words_per_row + col / 64] &= !(1 << (col % 64));
    }

    /// The cells in a rectangle that is at most 128 wide.
    pub fn shape(&self, rect: Rect) -> Shape {
        Shape::over(rect, |start| self.line(start))
    }
}
