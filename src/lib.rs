//! Very large Game of Life worlds, on the GPU or the CPU.
//!
//! Lifefield is mainly a program; this library offers its engines through [`Simulation`].
//!
//! ```
//! use lifefield::{BackendChoice, Edges, Rule, Simulation, Size};
//!
//! let mut life = Simulation::new(Size::new(40, 40)?, Edges::Torus, Rule::CONWAY, BackendChoice::Auto)?;
//! for (x, y) in [(1, 2), (2, 1), (0, 0), (1, 0), (2, 0)] {
//!     life.set(x, y, true)?;
//! }
//! // A glider is home after one lap of the torus.
//! life.advance(160)?;
//! assert_eq!(life.population(), 5);
//! assert!(life.is_alive(1, 2)?);
//! # Ok::<(), lifefield::Error>(())
//! ```

mod app;
mod battle;
mod cell_file;
mod cli;
mod engine;
mod gpu;
mod life;
mod pattern;
mod render;
mod scene;
mod simulation;
mod start;
mod store;
mod text;

pub use cli::command_line;
pub use engine::BackendChoice;
pub use life::{Edges, Rule, Size};
pub use simulation::Simulation;
pub use text::Message as Error;
