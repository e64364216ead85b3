//! The errors of operations on a tree.

use crate::life::world::{Block, MAX_COORDINATE};
use crate::shared::memory::Shortage;
use crate::shared::text::{Message, bytes, msg};

/// The most blocks that flattening (converting a tree to blocks of cells) may produce, which is 2 GiB for each bit plane.
pub const MOST_FLAT_BLOCKS: u64 = 1 << 22;

/// Why an operation failed. The tree still has the same cells as before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TreeFault {
    /// A live cell would lie beyond [`MAX_COORDINATE`].
    PastLimit,
    /// Flattening would produce more than [`MOST_FLAT_BLOCKS`] blocks.
    TooLargeToFlatten,
    MemoryFull(Shortage),
}

impl From<Shortage> for TreeFault {
    fn from(shortage: Shortage) -> Self {
        Self::MemoryFull(shortage)
    }
}

impl From<TreeFault> for Message {
    fn from(fault: TreeFault) -> Self {
        match fault {
            TreeFault::PastLimit => msg!("world-past-limit", limit = MAX_COORDINATE),
            TreeFault::TooLargeToFlatten => {
                msg!("tree-too-large-to-flatten", limit = bytes(MOST_FLAT_BLOCKS * size_of::<Block>() as u64))
            }
            TreeFault::MemoryFull(shortage) => shortage.into(),
        }
    }
}
