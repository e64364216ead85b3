//! The quick way to fill [`Cells`] row by row from (0, 0), within the limits.
//!
//! A row of blocks is gathered at a time. Long runs are only counted until the end, so that a short
//! file of them is refused before it has cost much.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use super::limits::{MAX_SPAN, check_blocks, too_wide};
use crate::life::{BLOCK_SIDE, Block, BlockAt, Cells, EMPTY_BLOCK, low_bits};
use crate::text::Message;

const SIDE: u64 = BLOCK_SIDE as u64;
const HINTS: usize = 4096;

/// Blocks side by side, in which the lines with a bit in `lines` are all alive.
struct Bar {
    row: i64,
    cols: Range<i64>,
    lines: u64,
}

pub struct RowFiller {
    block_row: u64,
    /// The current row within the blocks.
    line: usize,
    /// Those of this row of blocks, each after its column.
    blocks: Vec<(i64, Box<Block>)>,
    /// From a column to its place in `blocks`.
    places: HashMap<i64, usize>,
    /// The place last found for a column, modulo the length. It spares nearly all the hashing.
    hints: Box<[usize; HINTS]>,
    /// A bit here marks a line whose words turn all alive, or stop being so, at this column of blocks.
    full_edges: BTreeMap<i64, u64>,
    bars: Vec<Bar>,
    /// How many blocks only the bars have.
    bar_blocks: u64,
}

impl Default for RowFiller {
    fn default() -> Self {
        Self {
            block_row: 0,
            line: 0,
            blocks: Vec::new(),
            places: HashMap::new(),
            hints: Box::new([0; HINTS]),
            full_edges: BTreeMap::new(),
            bars: Vec::new(),
            bar_blocks: 0,
        }
    }
}

impl RowFiller {
    /// Makes `row` the one that cells are added to.
    pub fn go_to(&mut self, row: u64, cells: &mut Cells) -> Result<(), Message> {
        if row >= MAX_SPAN {
            return Err(too_wide());
        }
        if row / SIDE != self.block_row {
            self.flush(cells)?;
            self.block_row = row / SIDE;
        }
        self.line = (row % SIDE) as usize;
        Ok(())
    }

    /// Adds the 64 cells from column `64 * col` on.
    #[inline]
    pub fn add_word(&mut self, col: i64, word: u64) -> Result<(), Message> {
        if word == 0 {
            return Ok(());
        }
        let place = match self.hints[col as usize % HINTS] {
            hint if self.blocks.get(hint).is_some_and(|(found, _)| *found == col) => hint,
            _ => self.place_of(col)?,
        };
        self.blocks[place].1[self.line] |= word;
        Ok(())
    }

    #[cold]
    fn place_of(&mut self, col: i64) -> Result<usize, Message> {
        let place = *self.places.entry(col).or_insert(self.blocks.len());
        if place == self.blocks.len() {
            check_blocks(place as u64 + 1)?;
            self.blocks.push((col, Box::new(EMPTY_BLOCK)));
        }
        self.hints[col as usize % HINTS] = place;
        Ok(place)
    }

    /// Brings the columns from `start` up to `end`, at most [`MAX_SPAN`], to life. The runs of a row must
    /// not overlap.
    #[inline]
    pub fn add_run(&mut self, start: u64, end: u64) -> Result<(), Message> {
        let (first, last) = ((start / SIDE) as i64, (end / SIDE) as i64);
        let (head, tail) = (u64::MAX << (start % SIDE), low_bits((end % SIDE) as i64));
        if first == last {
            return self.add_word(first, head & tail);
        }
        self.add_word(first, head)?;
        self.add_word(last, tail)?;
        if first + 1 < last {
            for col in [first + 1, last] {
                *self.full_edges.entry(col).or_default() ^= 1 << self.line;
            }
        }
        // Each edge is a side of a block with live cells.
        check_blocks(self.full_edges.len() as u64 / 2)
    }

    fn flush(&mut self, cells: &mut Cells) -> Result<(), Message> {
        let row = self.block_row as i64;
        let mut used: Vec<i64> = std::mem::take(&mut self.places).into_keys().collect();
        used.sort_unstable();
        let used_before = |col| used.partition_point(|used| *used < col) as i64;
        let (mut start, mut lines) = (0, 0);
        for (end, edge) in std::mem::take(&mut self.full_edges) {
            if lines != 0 {
                self.bar_blocks += (end - start - (used_before(end) - used_before(start))) as u64;
                self.bars.push(Bar { row, cols: start..end, lines });
            }
            (start, lines) = (end, lines ^ edge);
        }
        check_blocks(cells.block_count() + self.bar_blocks + used.len() as u64)?;
        self.blocks.drain(..).for_each(|(col, block)| cells.adopt_block(BlockAt { row, col }, block));
        Ok(())
    }

    /// Hands over all that is left.
    pub fn finish(mut self, cells: &mut Cells) -> Result<(), Message> {
        self.flush(cells)?;
        for Bar { row, cols, lines } in self.bars {
            let block = std::array::from_fn(|line| (lines >> line & 1).wrapping_neg());
            cols.for_each(|col| cells.add_block(BlockAt { row, col }, &block));
        }
        Ok(())
    }
}
