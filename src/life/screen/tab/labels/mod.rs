//! Adding, moving, editing and deleting the *annotations* of a tab's world, which are its labels, arrows and lines.
//! The overlay draws them, and tells the editor where they are.

mod field;
mod pointer;
mod shown;
mod state;

pub use shown::{Listed, Shown};
pub use state::LabelEditor;
