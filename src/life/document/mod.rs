//! A world that is being worked on, in the window or on the command line: how it starts, its edits,
//! its history and checkpoints, and what keeps it from being lost.
//!
//! [`Document`] does each thing at once, on its caller's thread. `lifefield run` calls it directly;
//! the window reaches it through a [`Worker`].

mod autosave;
mod backends;
mod batch;
mod bookmarks;
mod branch;
mod edit;
mod fault_count;
mod fingerprint;
mod history;
mod past;
mod past_cache;
mod period;
mod progress;
mod recovery;
mod reseed;
mod reshape;
mod saving;
mod selection;
mod settling;
pub mod snapshot_cells;
mod soup_patch;
mod start;
mod state;
mod stored_cells;
#[cfg(test)]
mod tests;
mod timeline;
mod trajectory;
mod worker;

pub use backends::Backends;
pub use batch::Halt;
pub use edit::{Edit, Turn};
pub use past::export_start;
pub use progress::Cancelled;
pub use reseed::Reseeding;
pub use selection::advanced;
pub use settling::{Cycle, Search, period_without_laps};
pub use soup_patch::SoupPatch;
pub use start::{Origin, Start};
pub use state::Document;
pub use timeline::Budget;
pub use trajectory::Trajectory;
pub use worker::{
    CSV_HEADER, Closer, Command, Control, Event, Found, GraphPoint, Inspection, LongWork, Opening, Pace,
    SceneOpening, Speed, Status, Tally, Task, Update, ViewRequest, Worker,
};
