//! Rules, which decide what becomes of each cell.
//!
//! [`Rule`] is the handle that the rest of the program passes around. It holds one of three kinds of rule: a [`RuleTable`],
//! which has the outcomes for the live cells of a 3x3 square, a [`RuleFile`], which may give any meaning to its states, or a
//! [`RangeRule`], which counts the live cells of a wider neighbourhood.

mod b0;
pub mod built_in;
mod colours;
pub mod decision;
pub mod family;
mod file;
mod handle;
mod many_states;
mod names;
mod neighbourhood;
mod notation;
pub(super) mod range;
mod symmetry;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod wolfram;
mod write;

pub use colours::StateColour;
pub use family::Family;
pub use file::{Icons, RuleFile, RuleSource};
pub use handle::Rule;
pub use neighbourhood::{Arrangement, CENTRE, Class, Neighbourhood};
pub use range::{CountSet, Grid, Mask, RangeRule, Shape};
pub use symmetry::Symmetry;
pub use table::RuleTable;
pub use text::RuleText;
