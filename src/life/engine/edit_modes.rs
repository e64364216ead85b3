//! The ways in which an edit can change cells.

use crate::life::world::Soup;
use crate::life::world::tree::Combine;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PasteMode {
    /// Live cells are added, each in its own state.
    Or,
    /// The whole rectangle is replaced.
    Copy,
    /// Live cells toggle the cells under them.
    Xor,
    /// Live cells kill the cells under them.
    Erase,
}

impl PasteMode {
    /// Returns the matching operation on a tree. For `Copy`, the caller must clear the rectangle first.
    pub(super) fn combine(self) -> Combine {
        match self {
            Self::Or | Self::Copy => Combine::Or,
            Self::Xor => Combine::Xor,
            Self::Erase => Combine::AndNot,
        }
    }
}

/// What a rectangle is filled with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fill {
    Dead,
    /// Dead cells come alive, and all others die.
    Invert,
    /// The soup's top left corner goes to the top left corner of the rectangle.
    Soup(Soup),
}
