//! The limits on reading a pattern, and the errors for passing them.

use crate::life::world::{Block, Cells, MAX_COORDINATE, Size};
use crate::shared::memory;
use crate::shared::text::{Message, bytes, msg};

/// The greatest length of a pattern file once it is unpacked.
pub const MAX_BYTES: u64 = 1 << 30;
/// The most bytes of memory that the cells of a pattern may take.
pub const MAX_MEMORY: u64 = 1 << 30;
/// The most blocks of 64 x 64 cells that a pattern may take.
pub const MAX_BLOCKS: u64 = MAX_MEMORY / size_of::<Block>() as u64;
/// The most cells along a side of a pattern: the whole plane.
pub const MAX_SPAN: u64 = 2 * MAX_COORDINATE as u64;
/// The longest side, in cells, of the dense formats, which have a character or a pixel for every cell. It is
/// also the preferred longest side of a world whose size is chosen to suit a pattern.
pub const MAX_DENSE_SIDE: i64 = 1 << 18;
/// The limits of [`ReadLimits::Preview`] on the unpacked length and on the blocks.
const PREVIEW_BYTES: u64 = 8 << 20;
const PREVIEW_BLOCKS: u64 = 1 << 17;

/// The most bytes that the comments, with the commands in them, may take by [`comment_cost`].
pub const MAX_COMMENT_BYTES: usize = 8 << 20;

/// Returns the bytes that a line of comment takes in memory.
pub fn comment_cost(line: &str) -> usize {
    size_of::<String>() + line.len()
}

pub fn too_wide() -> Message {
    msg!("pattern-too-wide", limit = MAX_SPAN)
}

pub fn too_far() -> Message {
    msg!("pattern-too-far", limit = MAX_COORDINATE)
}

pub fn too_long() -> Message {
    msg!("pattern-too-long", limit = bytes(MAX_BYTES))
}

/// How much time and memory reading one file may take.
#[derive(Clone, Copy)]
pub enum ReadLimits {
    Full,
    /// Limits that are low enough for reading to take a fraction of a second.
    Preview,
}

impl ReadLimits {
    pub fn check_blocks(self, blocks: u64) -> Result<(), Message> {
        match self {
            Self::Full if blocks > MAX_BLOCKS => {
                Err(msg!("pattern-too-many-cells", limit = bytes(MAX_MEMORY)))
            }
            Self::Preview if blocks > PREVIEW_BLOCKS => Err(msg!("pattern-no-preview")),
            _ => Ok(()),
        }
    }

    /// Checks a number of blocks that are not allocated yet against both the limit and the memory budget.
    pub fn check_planned_blocks(self, blocks: u64) -> Result<(), Message> {
        self.check_blocks(blocks)?;
        Ok(memory::check(0, blocks * Cells::BLOCK_BYTES)?)
    }

    /// Checks the unpacked length of a file.
    pub fn check_bytes(self, length: u64) -> Result<(), Message> {
        match self {
            Self::Full if length > MAX_BYTES => Err(too_long()),
            Self::Preview if length > PREVIEW_BYTES => Err(msg!("pattern-no-preview")),
            _ => Ok(()),
        }
    }
}

/// Checks the width or height of a file that has a character or a pixel for every cell.
pub fn check_dense_side(side: u64) -> Result<(), Message> {
    if side > MAX_DENSE_SIDE as u64 {
        return Err(msg!("pattern-too-wide-to-spell", limit = MAX_DENSE_SIDE));
    }
    Ok(())
}

pub fn fits_dense_side(size: Size) -> bool {
    size.width.max(size.height) <= MAX_DENSE_SIDE
}
