//! A rule of any states as a *decision tree*, which looks at one cell of the 3x3 square after another until it knows the
//! next state of the middle one.
//!
//! [`Diagram`] is the form in which such trees are built and compared, and [`DecisionTree`] the one in which they are
//! looked up. The cells of the square are numbered from 0 to 8 in reading order.

mod diagram;
mod reorder;
mod tree;

pub use diagram::{Choice, Diagram, TooLarge, UNCHANGED, UNMATCHED};
pub use tree::{DecisionTree, MIDDLE};
