//! An engine together with its [`History`](super::history::History). Every change to the world goes through
//! the [`Timeline`], so that it can be undone.
//!
//! `state` holds the timeline and moves it forwards, `seeking` takes it to other positions in the history,
//! and `editing` adds edits, undo and redo. Each of the three calls only those before it.

mod checkpoints;
mod editing;
mod population_recorder;
mod seek;
mod seeking;
mod state;
#[cfg(test)]
mod tests;

pub use checkpoints::{HistoryBudget, Occasion};
pub use population_recorder::PopulationRecorder;
pub use state::{BranchStart, Timeline};
