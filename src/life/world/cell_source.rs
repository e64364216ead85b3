//! How all the cells of a world pass between an engine, a file and a save: as strips of blocks, or as a tree.

#[cfg(test)]
use super::Cells;
use super::tree::Tree;
use super::{Source, StripVisitor};
use crate::shared::text::Message;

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

#[cfg(test)]
impl Cells {
    pub fn supply(&self) -> Supply<'_> {
        Supply::new(self.source())
    }
}
