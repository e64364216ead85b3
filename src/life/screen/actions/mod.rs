//! The actions that keys and controls ask of the Life screen, their key bindings, and the help that lists
//! them.

mod default_keys;
mod kinds;

pub use default_keys::{bindings, help};
pub use kinds::*;
