//! How a whole world passes between an engine, a file and a save: as its occupied blocks, a few at a time,
//! or as a tree.

use super::tree::Tree;
use super::{BLOCK_SIDE, Cells, Rect, Size};
use crate::shared::memory::{self, Shortage};
use crate::shared::text::Message;

/// Takes one strip: some whole rows of blocks with live cells, in the world's coordinates.
pub type StripVisitor<'a> = dyn FnMut(&Cells) -> Result<(), Message> + 'a;

/// Each call shows a visitor the same world, in strips from the top down that share no row of blocks.
/// Empty space is passed over. A source can show progress, and cancels by failing.
pub type Source<'a> = dyn FnMut(&mut StripVisitor<'_>) -> Result<(), Message> + 'a;

/// How many strips may be held at once: one that is read, one that is visited, and the visitor's moved copy,
/// which may have twice the blocks.
pub const STRIPS_AT_ONCE: u64 = 4;

/// `band`, which is some rows of blocks, or only the first of them if the memory is too full for such a strip.
/// `count_blocks` tells about how many a rectangle has, over all planes.
pub fn affordable_strip(band: Rect, count_blocks: impl Fn(Rect) -> u64) -> Result<Rect, Shortage> {
    if memory::check_with_reserve(0, STRIPS_AT_ONCE * count_blocks(band) * Cells::BLOCK_BYTES).is_ok() {
        return Ok(band);
    }
    let first_row = Rect { size: Size { height: BLOCK_SIDE, ..band.size }, ..band };
    memory::check_with_reserve(0, count_blocks(first_row) * Cells::BLOCK_BYTES).map(|()| first_row)
}

/// A whole world, for a writer or a picture. Whoever can use the tree leaves the strips alone.
pub struct Supply<'a> {
    pub strips: Box<Source<'a>>,
    /// The same cells. Only the plane is ever a tree.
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

    /// These cells as a [`Source`] of one strip.
    pub fn source(&self) -> impl FnMut(&mut StripVisitor<'_>) -> Result<(), Message> {
        |visit| if self.is_empty() { Ok(()) } else { visit(self) }
    }
}
