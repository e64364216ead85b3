//! The CPU back end. A thread copies a tile and its margin into a scratch buffer that fits in the L1 cache, steps
//! it there for up to 30 generations, and copies the result out. `plane` describes the buffer's layout.
//!
//! The [glossary](super) defines the terms that both back ends use.

mod adders;
mod bands;
mod block;
mod block_stepper;
mod block_variants;
#[cfg_attr(not(target_arch = "x86_64"), path = "not_compiled.rs")]
mod compiled;
mod gates;
mod gather;
mod glider;
mod interleave;
mod interpreter;
mod kernel;
mod lanes;
mod lookup;
mod plane;
mod prefetch;
mod range;
mod result;
mod rows;
mod sample;
mod scratch;
mod simd;
mod slanted;
mod small_tile_stepper;
mod small_tiles;
mod sparse;
mod states;
mod step;
mod threads;
mod tile_pass;
mod tiles;
mod working_form;
#[cfg(target_arch = "x86_64")]
mod x86;

pub use block_stepper::BlockStepper;
pub use simd::Simd;
pub use small_tile_stepper::SmallTileStepper;
pub use small_tiles::{SmallTile, SmallTilePass, WindowTiles};
pub use threads::Cpu;
pub use tiles::CpuTiles;
