//! Reading a world in *strips*, each a few rows of its occupied blocks, so that it is never copied all at once.

use super::{BLOCK_SIDE, Cells, Rect, Size};
use crate::shared::memory::{self, Shortage};
use crate::shared::text::Message;

/// A callback that receives one strip: some complete rows of blocks with live cells, in the world's coordinates.
pub type StripVisitor<'a> = dyn FnMut(&Cells) -> Result<(), Message> + 'a;

/// A function that passes a world to a visitor in strips, from the top down. Strips share no row of blocks, and empty
/// space is skipped. Every call yields the same world. A producer may report progress, and cancels by returning an
/// error.
pub type StripProducer<'a> = dyn FnMut(&mut StripVisitor<'_>) -> Result<(), Message> + 'a;

/// The memory needed at once, in strips: one being read, one being visited, and the visitor's shifted copy, which
/// may have twice as many blocks.
pub const STRIPS_AT_ONCE: u64 = 4;

/// Returns `band`, which is some rows of blocks, if memory allows a strip of that size, and otherwise its first row of
/// blocks. `count_blocks` estimates the blocks in a rectangle, over all the bit planes that hold the cells' states.
pub fn affordable_strip(band: Rect, count_blocks: impl Fn(Rect) -> u64) -> Result<Rect, Shortage> {
    if memory::check_with_reserve(0, STRIPS_AT_ONCE * count_blocks(band) * Cells::BLOCK_BYTES).is_ok() {
        return Ok(band);
    }
    let first_row = Rect { size: Size { height: BLOCK_SIDE, ..band.size }, ..band };
    memory::check_with_reserve(0, count_blocks(first_row) * Cells::BLOCK_BYTES).map(|()| first_row)
}

impl Cells {
    /// Returns these cells as a [`StripProducer`] of one strip.
    pub fn source(&self) -> impl FnMut(&mut StripVisitor<'_>) -> Result<(), Message> {
        |visit| if self.is_empty() { Ok(()) } else { visit(self) }
    }
}
