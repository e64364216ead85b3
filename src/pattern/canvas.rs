//! Collects the cells of a pattern whose extent is not yet known, and keeps it within the limits.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::rc::Rc;

use crate::life::{BLOCK_SIDE, Block, Cells, EMPTY_BLOCK, MAX_SIDE, Size, low_bits};
use crate::text::{Message, bytes, msg};

const SIDE: i64 = BLOCK_SIDE as i64;
/// The most memory that the cells of a pattern may take.
const MAX_MEMORY: u64 = 1 << 30;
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
pub struct Band {
    block_row: u64,
    blocks: Vec<Option<Box<Block>>>,
    /// The current row within the blocks.
    line: usize,
}

impl Band {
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

    /// Brings the columns from `start` up to `end` to life.
    #[inline]
    pub fn add_run(&mut self, start: u64, end: u64) -> Result<(), Message> {
        if end > MAX_SIDE.into() {
            return Err(too_wide());
        }
        let (mut index, mut word) = (start as usize / 64, u64::MAX << (start % 64));
        while index < end as usize / 64 {
            self.add_word(index, word);
            (index, word) = (index + 1, u64::MAX);
        }
        self.add_word(index, word & low_bits((end % 64) as i64));
        Ok(())
    }

    /// Hands over what has been gathered. Needed after the last row.
    pub fn flush(&mut self, canvas: &mut Canvas) -> Result<(), Message> {
        for (col, block) in self.blocks.drain(..).enumerate() {
            if let Some(block) = block {
                canvas.add_block(col as i64, self.block_row as i64, &block)?;
            }
        }
        Ok(())
    }
}
