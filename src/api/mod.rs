//! The public Rust items. Each is a thin wrapper, so that the types inside are free to change.

mod builder;
mod census;
mod choices;
mod count;
mod error;
mod rule;
mod saves;
mod simulation;
mod world;

use std::process::ExitCode;

pub use builder::SimulationBuilder;
pub use census::{Census, ObjectCount};
pub use choices::{Algorithm, BackendChoice};
pub use count::Count;
pub use error::Error;
pub use rule::Rule;
pub use saves::Saves;
pub use simulation::{Bounds, Settled, Simulation};
pub use world::{Edges, Size};

/// Runs the `lifefield` program on this process's arguments.
/// If a GPU kernel is still being compiled when the program is done, it ends the process instead of returning.
pub fn command_line() -> ExitCode {
    crate::cli::command_line()
}
