//! Hunting for rules: presets with moving previews, and random rules that have been tried on a soup.

mod presets;
mod search;
mod trial;

pub use presets::{Clip, Preset, presets};
pub use search::{Quest, search};
