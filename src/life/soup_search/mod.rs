//! The soup search: runs small random soups by the million, and counts the objects that they leave. The soups, the
//! names of the results and the file of results are those of apgsearch and Catagolue.
//!
//! A soup's *id* is a *root* followed by an *index*. A *kind* is a row of the results, and has a *code*: an apgcode, or
//! a name for something else that a soup did. What a soup leaves is its *ash*. A *haul* is the file of results.
//!
//! The card decides a soup only when its future is certain, so it agrees with the CPU although it works differently.
//!
//! | Modules | Job |
//! |---|---|
//! | `symmetry`, `soup`, `rule` | Which soups are searched, and under which rule |
//! | `codes`, `tally`, `ranges`, `haul` | The results and their file |
//! | `arena`, `arena_cells`, `gliders` | Step many soups side by side on the CPU, and take away the gliders that have escaped |
//! | `catalogue`, `still_ash` | Count the objects of a soup in which nothing moves |
//! | `population_log`, `moving_ash`, `growth`, `replay` | Decide the other soups, and measure the remarkable ones |
//! | `judge`, `counts`, `cpu_searcher` | Take each soup from its start to its result on one thread |
//! | `gpu/` | Does the same on a graphics card, for all but the unusual soups |
//! | `queue`, `search` | Share the soups among the threads and the card, and return the results in order |
//! | `small_pattern` | Runs one pattern of a script in an arena |
//! | `birth` | Finds when and where an object arose |

mod arena;
mod arena_cells;
#[cfg(feature = "window")]
mod birth;
mod catalogue;
pub mod codes;
mod counts;
mod cpu_searcher;
mod gliders;
mod gpu;
mod growth;
mod haul;
mod judge;
mod moving_ash;
mod population_log;
mod queue;
mod ranges;
mod replay;
mod rule;
mod search;
mod small_pattern;
mod soup;
mod still_ash;
mod symmetry;
mod tally;
#[cfg(test)]
mod tests;

#[cfg(feature = "window")]
pub use birth::{Birth, birth_of};
pub use counts::SearchWork;
#[cfg(test)]
pub use gpu::sample_of_kernels;
pub use haul::Haul;
pub use ranges::SoupRange;
pub use rule::SearchRule;
pub use search::{CardUse, Search, SearchEvent, SearchPlan};
pub use small_pattern::SmallPatternRunner;
pub use soup::{Root, SearchSoup};
pub use symmetry::SearchSymmetry;
#[cfg(feature = "window")]
pub use tally::{Sightings, Tally, most_samples};
