//! One generation of one tile under a Larger than Life rule. `logic/range.rs` defines the terms.

mod bit_sliced;
mod prefixes;
mod step;
mod window;

pub use step::{RangeBuffers, step_range};
