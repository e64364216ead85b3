//! How all the cells of a world pass between an engine, a file and a save: as *strips*, each a few rows of occupied
//! blocks, or as a tree.

use super::tree::Tree;
use super::{BLOCK_SIDE, Cells, Rect, Size};
use crate::shared::memory::{self, Shortage};
use crate::shared::text::Message;

/// A callback that receives one strip: some complete rows of blocks with live cells, in the world's coordinates.
pub type StripVisitor<'a> = dyn FnMut(&Cells) -> Result<(), Message> + 'a;

/// A function that passes a world to a visitor in strips, from the top down. Strips share no row of blocks, and
/// empty space is skipped. Every call yields the same world. A source may report progress, and cancels by returning
/// an error.
pub type Source<'a> = dyn FnMut(&mut StripVisitor<'_>) -> Result<(), Message> + 'a;

/// The memory needed at once, in strips: one being read, one being visited, and the visitor's shifted copy, which
/// may have twice as many blocks.
pub const STRIPS_AT_ONCE: u64 = 4;

/// Returns `band`, which is some rows of blocks, if memory allows a strip of that size, and otherwise its first row
/// of blocks. `count_blocks` estimates the blocks in a rectangle, over all planes.
pub fn affordable_strip(band: Rect, count_blocks: impl Fn(Rect) -> u64) -> Result<Rect, Shortage> {
    if memory::check_with_reserve(0, STRIPS_AT_ONCE * count_blocks(band) * Cells::BLOCK_BYTES).is_ok() {
        return Ok(band);
    }
    let first_row = Rect { size: Size { height: BLOCK_SIDE, ..band.size }, ..band };
    memory::check_with_reserve(0, count_blocks(first_row) * Cells::BLOCK_BYTES).map(|()| first_row)
}

/// The cells of a whole world, for a writer or a picture. A consumer that can use the tree need not read the
/// strips.
pub struct Supply<'a> {
    pub strips: Box<Source<'a>>,
    /// The same cells as a tree, if the world is stored as one. Only the plane ever is.
    pub tree: Option<&'a Tree>,
}

impl<'a> Supply<'a> {
    pub fn new(strips: impl FnMut(&mut StripVisitor<'_>) -> Result<(), Message> + 'a) -> Self {
        Self { strips: Box::new(strips), tree: None }
    }
}

impl Tree {
    pub fn supply(&self) -> Supply<'_> {
        Supply { tree: Some(self), ..Supply::new(self.source()) }
    }
}

impl Cells {
    #[cfg(test)]
    pub fn supply(&self) -> Supply<'_> {
        Supply::new(self.source())
    }

    /// Returns these cells as a [`Source`] of one strip.
    pub fn source(&self) -> impl FnMut(&mut StripVisitor<'_>) -> Result<(), Message> {
        |visit| if self.is_empty() { Ok(()) } else { visit(self) }
    }
}
