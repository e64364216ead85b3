//! Ways to discover rules: presets with animated previews, and a random search that tries each rule on a
//! soup.

mod presets;
mod range_search;
mod search;
mod trial;

pub use presets::{Clip, Preset, needed_density, presets};
pub use range_search::search_range_rule;
pub use search::{SearchMode, search};
