//! Rules, which decide what becomes of each cell.
//!
//! [`Rule`] is the handle that the rest of the program passes around, and [`RuleTable`] is the kind of rule that it can
//! hold: the outcomes for a cell's 3x3 square.

mod b0;
mod colours;
pub mod family;
mod handle;
mod many_states;
mod names;
mod neighbourhood;
mod notation;
mod symmetry;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod write;

pub use colours::StateColour;
pub use family::Family;
pub use handle::Rule;
pub use neighbourhood::{Arrangement, CENTRE, Class, Neighbourhood};
pub use symmetry::Symmetry;
pub use table::RuleTable;
pub use text::RuleText;
