//! Computing generations: by tiles on the GPU or the CPU, or by HashLife.
//!
//! [`Engine`] is the whole interface: it advances towards a goal within a time budget, edits cells, samples a view
//! and lists the occupied blocks. It counts the generations itself, and leaves the cells to a *stepper*, which is
//! the implementation of one algorithm. The cost of a call follows the live cells and not the size of the world,
//! except that a fill, or a rule that fills empty space, has to create the cells of its whole area.
//!
//! | File | Job |
//! |---|---|
//! | `stepper`, `stepper_list` | The trait that each algorithm implements, and the steppers of one world |
//! | `tiled/`, `hashlife/` | The two steppers |
//! | `auto_select/` | Measuring which stepper is the fastest for the pattern at hand |
//! | `repeats` | Noticing that a world repeats |
//! | `scheduled`, `escaping_gliders` | Pasting and removing cells on the way, as a pattern's commands ask |
//! | `backend`, `fallback` | Choosing the GPU or the CPU, and what to try next when one fails |
//! | `state`, `create`, `setup`, `advance`, `edit`, `read`, `live_cells`, `bounds`, `stand_in`, `scratch` | [`Engine`] and its methods |

mod advance;
mod allowance;
mod auto_select;
mod backend;
mod bounds;
mod checksum;
mod create;
mod edit;
mod edit_modes;
mod escaping_gliders;
mod fallback;
mod fault;
mod hashlife;
mod live_cells;
mod pending_gpu;
mod read;
mod repeats;
mod sample;
mod scheduled;
mod scratch;
mod setup;
mod stand_in;
mod state;
mod stepper;
mod stepper_list;
#[cfg(test)]
pub mod tests;
mod tiled;

pub use backend::Backend;
pub use edit_modes::{Fill, PasteMode};
pub use fallback::{BackendChoice, Fallback};
pub use fault::Fault;
pub use repeats::RepeatDetector;
pub use sample::{Sample, SampleArea};
pub use scratch::Recurrence;
pub use stand_in::COMPILER_POLL;
pub use state::Engine;
pub use stepper::Algorithm;
#[cfg(test)]
pub use tiled::sample_of_kernels;
pub use tiled::{
    Access, Card, ComputeProgram, Cpu, KernelCheck, Processor, Simd, SmallTile, SmallTilePass,
    SmallTileStepper, Tuning, WindowTiles, check_kernels, row_functions, storage_of, unroll,
};
