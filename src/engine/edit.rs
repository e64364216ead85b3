//! The ways in which an edit changes cells.

use crate::life::Soup;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PasteMode {
    /// Live cells are added.
    Or,
    /// The whole rectangle is replaced.
    Copy,
    /// Live cells toggle what is under them.
    Xor,
    /// Live cells kill what is under them.
    Erase,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fill {
    Dead,
    Invert,
    /// The soup's top left goes to that of the rectangle.
    Soup(Soup),
}
