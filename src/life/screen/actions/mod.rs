//! The actions that keys and controls ask of the Life screen, their key bindings, and the help that lists
//! them.

mod default_keys;
mod help;
mod key_presets;
mod kinds;
mod script;
mod search;

pub use default_keys::{SECTIONS, bindings};
pub use help::help;
pub use key_presets::{GOLLY_PRESET, changeable, keymap};
pub use kinds::*;
pub use script::{SCRIPT_PREFIX, ScriptAction};
pub use search::{SearchAction, SoupAction};
