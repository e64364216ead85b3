//! Ways to discover rules: presets with animated previews, and a random search that tries each rule on a
//! soup.

mod presets;
mod search;
mod trial;

pub use presets::{Clip, Preset, presets};
pub use search::{SearchMode, search};
