//! The GPU back end. The cells stay in the device's buffers, in the layout that `shaders/tiles/tile.wgsl`
//! describes. After a round only totals are read back, unless the scheduler asks for each tile's report.
//!
//! A *kernel* is the compute shader that steps tiles; each rule has its own. The *survey* is the shader that ends
//! each round: it counts the cells of each tile and finds out what changed.
//!
//! The [glossary](super) defines the terms that both back ends use.

mod cache;
mod calls;
mod card;
mod check;
mod circuit;
mod dispatch;
mod kernel;
mod layout;
mod plan;
mod pool;
mod program;
mod proof;
mod range;
mod sample;
mod selector;
mod soup;
mod source;
mod stamp;
mod tiles;
mod transfer;
mod tuning;
mod unroll;

pub use card::Card;
pub use check::{KernelCheck, check_kernels};
pub use program::{Access, ComputeProgram, storage_of};
pub use selector::{KernelSelector, tiles_on_card};
pub use source::row_functions;
#[cfg(test)]
pub use source::sample_of_kernels;
pub use tuning::Tuning;
pub use unroll::unroll;
