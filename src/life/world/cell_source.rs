//! How all the cells of a world pass between an engine, a file and a save: as *strips*, each a few rows of 64 x 64
//! blocks, or as a quadtree.

#[cfg(test)]
use super::Cells;
use super::tree::Tree;
use super::{StripProducer, StripVisitor};
use crate::shared::text::Message;

/// The cells of a whole world, for a writer or a picture. A consumer that can use the tree need not read the
/// strips.
pub struct CellSource<'a> {
    pub strips: Box<StripProducer<'a>>,
    /// The same cells as a tree, if the world is stored as one. See [`super::Topology::suits_trees`].
    pub tree: Option<&'a Tree>,
}

impl<'a> CellSource<'a> {
    pub fn new(strips: impl FnMut(&mut StripVisitor<'_>) -> Result<(), Message> + 'a) -> Self {
        Self { strips: Box::new(strips), tree: None }
    }
}

impl Tree {
    pub fn cell_source(&self) -> CellSource<'_> {
        CellSource { tree: Some(self), ..CellSource::new(self.source()) }
    }
}

#[cfg(test)]
impl Cells {
    pub fn cell_source(&self) -> CellSource<'_> {
        CellSource::new(self.source())
    }
}
