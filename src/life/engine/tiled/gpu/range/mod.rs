//! Larger than Life on the GPU. `shaders/range/rule.wgsl` describes the shaders, and `logic/range.rs` defines the terms.
//!
//! | File | Job |
//! |---|---|
//! | `method` | Choosing the shader that finds outcomes, and the height of its strips |
//! | `programs` | The source of the shaders, and compiling them |
//! | `rule_buffer` | The rule as the shaders read it |
//! | `windows` | Grouping tiles into rectangles that share a window, and listing what is copied into each |
//! | `plan` | The buffers and bind groups for the tiles of a round |

mod method;
mod plan;
mod programs;
mod rule_buffer;
mod windows;

pub use method::{Method, rule_for_proof};
pub use plan::{RangeBatch, RangePlan, RangeScratch};
#[cfg(test)]
pub use programs::sample_of_shaders;
pub use programs::{RangePrograms, outcome_program};
