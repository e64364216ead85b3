//! How much a pattern may hold.

use crate::life::world::{Block, Cells, MAX_COORDINATE, Size};
use crate::shared::memory;
use crate::shared::text::{Message, bytes, msg};

/// The most that a pattern file may hold once unpacked.
pub const MAX_BYTES: u64 = 1 << 30;
/// The most memory that the cells of a pattern may take.
pub const MAX_MEMORY: u64 = 1 << 30;
pub const MAX_BLOCKS: u64 = MAX_MEMORY / size_of::<Block>() as u64;
/// The most cells along a side of a pattern: the whole plane.
pub const MAX_SPAN: u64 = 2 * MAX_COORDINATE as u64;
/// The longest side of the formats that spell out every cell, and of a world that is sized to suit a pattern.
pub const MAX_DENSE_SIDE: i64 = 1 << 18;
const PREVIEW_BYTES: u64 = 8 << 20;
const PREVIEW_BLOCKS: u64 = 1 << 17;

pub fn too_wide() -> Message {
    msg!("pattern-too-wide", limit = MAX_SPAN)
}

pub fn too_far() -> Message {
    msg!("pattern-too-far", limit = MAX_COORDINATE)
}

pub fn too_long() -> Message {
    msg!("pattern-too-long", limit = bytes(MAX_BYTES))
}

/// What reading one file may cost.
#[derive(Clone, Copy)]
pub enum ReadLimits {
    Full,
    /// A fraction of a second.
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

    /// For blocks that have been counted, but not made yet.
    pub fn check_planned_blocks(self, blocks: u64) -> Result<(), Message> {
        self.check_blocks(blocks)?;
        Ok(memory::check(0, blocks * Cells::BLOCK_BYTES)?)
    }

    /// Of the file once it is unpacked.
    pub fn check_bytes(self, length: u64) -> Result<(), Message> {
        match self {
            Self::Full if length > MAX_BYTES => Err(too_long()),
            Self::Preview if length > PREVIEW_BYTES => Err(msg!("pattern-no-preview")),
            _ => Ok(()),
        }
    }
}

/// For a side of a file with a character or a pixel for each cell.
pub fn check_dense_side(side: u64) -> Result<(), Message> {
    if side > MAX_DENSE_SIDE as u64 {
        return Err(msg!("pattern-too-wide-to-spell", limit = MAX_DENSE_SIDE));
    }
    Ok(())
}

pub fn fits_dense_side(size: Size) -> bool {
    size.width.max(size.height) <= MAX_DENSE_SIDE
}
