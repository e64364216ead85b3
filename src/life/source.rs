//! How a whole world passes between an engine, a file and a save: as its occupied blocks, a few at a time.

use super::Cells;
use crate::text::Message;

/// Takes one strip: some whole rows of blocks with live cells, in the world's coordinates.
pub type StripVisitor<'a> = dyn FnMut(&Cells) -> Result<(), Message> + 'a;

/// Each call shows a visitor the same world, in strips from the top down that share no row of blocks.
/// Empty space is passed over. A source can show progress, and cancels by failing.
pub type Source<'a> = dyn FnMut(&mut StripVisitor<'_>) -> Result<(), Message> + 'a;

impl Cells {
    /// These cells as a [`Source`] of one strip.
    pub fn source(&self) -> impl FnMut(&mut StripVisitor<'_>) -> Result<(), Message> {
        |visit| if self.is_empty() { Ok(()) } else { visit(self) }
    }
}
