//! Proves that an endless world has settled, although ships fly off and its cells never repeat.
//!
//! A [`Forecast`] is a list of objects that each repeat alone and never interact from the current generation
//! on. It therefore predicts the cells of every later generation. Run backwards, it also gives every earlier
//! generation since the world settled, which is how the first of them is found.
//!
//! Under History and Super it has only the live cells and the walls, which are objects of period 1.
//!
//! | Modules | Job |
//! |---|---|
//! | `sparse_shape`, `axis` | Split the cells into groups, whose shapes are independent of position |
//! | `scratch`, `orbit`, `shape_cache` | Run each distinct shape alone, and cache its period and movement |
//! | `collisions`, `velocity`, `rect_tree` | Find when objects come near each other, and whether they then interact |
//! | `assembly` | Joins fragments until each is an object that nothing disturbs |
//! | `attempt` | Does all this on a thread that can be cancelled |
//! | `prediction` | Holds the result, and compares a world with it |
//! | `identify` | Runs the cells at one position alone, to name them under Larger than Life |

mod assembly;
mod attempt;
mod axis;
mod collisions;
mod identify;
mod orbit;
mod prediction;
mod rect_tree;
mod scratch;
mod shape_cache;
mod sparse_shape;
mod velocity;

pub use attempt::{ForecastAttempt, ForecastOutcome};
pub use identify::wide_object_near;
pub use prediction::Forecast;
