//! Collects the cells of a pattern whose extent is not yet known, and keeps it within the limits.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::rc::Rc;

use crate::life::{BLOCK_SIDE, Block, Cells, EMPTY_BLOCK, MAX_SIDE, Size, low_bits};
use crate::text::{Message, bytes, msg};

const SIDE: i64 = BLOCK_SIDE as i64;
/// The most memory that the cells of a pattern may take.
pub const MAX_MEMORY: u64 = 1 << 30;
pub const MAX_BLOCKS: u64 = MAX_MEMORY / size_of::<Block>() as u64;

pub fn too_wide() -> Message {
    msg!("pattern-too-wide", limit = MAX_SIDE)
}

pub fn too_many_cells() -> Message {
    msg!("pattern-too-many-cells", limit = bytes(MAX_MEMORY))
}

/// Live cells anywhere on the plane.
#[derive(Default)]
pub struct Canvas {
    /// By row and column of blocks. Equal neighbours share memory, so that a short file of very
    /// long runs is refused before it has cost much.
    blocks: BTreeMap<(i64, i64), Rc<Block>>,
    latest: Option<Rc<Block>>,
    /// The least and the greatest x and y of a live cell.
    corners: Option<([i64; 2], [i64; 2])>,
}

impl Canvas {
    pub fn add_cell(&mut self, x: i64, y: i64) -> Result<(), Message> {
        let block = self.blocks.entry((y.div_euclid(SIDE), x.div_euclid(SIDE)));
        Rc::make_mut(block.or_insert_with(|| Rc::new(EMPTY_BLOCK)))[y.rem_euclid(SIDE) as usize] |=
            1 << x.rem_euclid(SIDE);
        self.include([x, y], [x, y])
    }

    /// `col` and `row` count blocks.
    pub fn add_block(&mut self, col: i64, row: i64, block: &Block) -> Result<(), Message> {
        let lives = |word: &u64| *word != 0;
        let Some((top, bottom)) = block.iter().position(lives).zip(block.iter().rposition(lives)) else {
            return Ok(());
        };
        match self.blocks.entry((row, col)) {
            Entry::Vacant(entry) => {
                let shared = self.latest.take().filter(|latest| **latest == *block);
                self.latest = Some(entry.insert(shared.unwrap_or_else(|| Rc::new(*block))).clone());
            }
            Entry::Occupied(entry) => {
                Rc::make_mut(entry.into_mut()).iter_mut().zip(block).for_each(|(old, new)| *old |= new);
            }
        }
        let columns = block.iter().fold(0, |all, word| all | word);
        let (x, y) = (col * SIDE, row * SIDE);
        self.include(
            [x + i64::from(columns.trailing_zeros()), y + top as i64],
            [x + i64::from(columns.ilog2()), y + bottom as i64],
        )
    }

    fn include(&mut self, least: [i64; 2], greatest: [i64; 2]) -> Result<(), Message> {
        let (low, high) = self.corners.get_or_insert((least, greatest));
        for axis in 0..2 {
            (low[axis], high[axis]) = (low[axis].min(least[axis]), high[axis].max(greatest[axis]));
            if high[axis].abs_diff(low[axis]) >= MAX_SIDE.into() {
                return Err(too_wide());
            }
        }
        if self.blocks.len() as u64 > MAX_BLOCKS { Err(too_many_cells()) } else { Ok(()) }
    }

    /// The cells cropped to the live ones, and the x and y of their top left.
    pub fn into_cells(self) -> Result<(Cells, [i64; 2]), Message> {
        let (low, high) = self.corners.unwrap_or_default();
        let mut cells = Cells::new(Size::new(high[0].abs_diff(low[0]) + 1, high[1].abs_diff(low[1]) + 1)?);
        for ((row, col), block) in self.blocks {
            cells.overlay_block(&block, col * SIDE - low[0], row * SIDE - low[1]);
            // Moved off the grid of blocks, scattered cells can spread over four times as many.
            if cells.memory() > MAX_MEMORY + MAX_MEMORY / 8 {
                return Err(too_many_cells());
            }
        }
        Ok((cells, low))
    }
}

/// The quick way to fill a canvas row by row from (0, 0): a row of blocks is gathered at a time.
#[derive(Default)]
pub struct RowFiller {
    block_row: u64,
    blocks: Vec<Option<Box<Block>>>,
    /// Long runs are not written out word by word. A bit here marks a line whose words turn all
    /// alive, or stop being so, at this block.
    full_edges: Vec<u64>,
    /// The current row within the blocks.
    line: usize,
}

impl RowFiller {
    /// Makes `row` the one that cells are added to.
    pub fn go_to(&mut self, row: u64, canvas: &mut Canvas) -> Result<(), Message> {
        if row > MAX_SIDE.into() {
            return Err(too_wide());
        }
        if row / SIDE as u64 != self.block_row {
            self.flush(canvas)?;
            self.block_row = row / SIDE as u64;
        }
        self.line = (row % SIDE as u64) as usize;
        Ok(())
    }

    /// Adds the 64 cells from column `64 * index` on.
    #[inline]
    pub fn add_word(&mut self, index: usize, word: u64) {
        if word == 0 {
            return;
        }
        if index >= self.blocks.len() {
            self.blocks.resize(index + 1, None);
        }
        self.blocks[index].get_or_insert_with(|| Box::new(EMPTY_BLOCK))[self.line] |= word;
    }

    /// Brings the columns from `start` up to `end` to life. The runs of a row must not overlap.
    #[inline]
    pub fn add_run(&mut self, start: u64, end: u64) -> Result<(), Message> {
        if end > MAX_SIDE.into() {
            return Err(too_wide());
        }
        let (first, last) = (start as usize / 64, end as usize / 64);
        let (head, tail) = (u64::MAX << (start % 64), low_bits((end % 64) as i64));
        if first == last {
            self.add_word(first, head & tail);
            return Ok(());
        }
        self.add_word(first, head);
        self.add_word(last, tail);
        if self.full_edges.len() <= last {
            self.full_edges.resize(last + 1, 0);
        }
        self.full_edges[first + 1] ^= 1 << self.line;
        self.full_edges[last] ^= 1 << self.line;
        Ok(())
    }

    /// Hands over what has been gathered. Needed after the last row.
    pub fn flush(&mut self, canvas: &mut Canvas) -> Result<(), Message> {
        let columns = self.blocks.len().max(self.full_edges.len());
        let (mut blocks, mut edges) = (self.blocks.drain(..), self.full_edges.drain(..));
        let (mut full_lines, mut full) = (0u64, EMPTY_BLOCK);
        for col in 0..columns as i64 {
            if let Some(edge @ 1..) = edges.next() {
                full_lines ^= edge;
                full = std::array::from_fn(|line| (full_lines >> line & 1).wrapping_neg());
            }
            if let Some(mut block) = blocks.next().flatten() {
                block.iter_mut().zip(&full).for_each(|(word, full)| *word |= full);
                canvas.add_block(col, self.block_row as i64, &block)?;
            } else if full_lines != 0 {
                canvas.add_block(col, self.block_row as i64, &full)?;
            }
        }
        Ok(())
    }
}
