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

mod analysis;
mod api;
mod app;
mod battle;
mod cli;
mod crash_log;
mod document;
mod engine;
mod gallery;
mod gpu;
mod hunt;
mod life;
mod memory;
mod paint;
mod partial;
mod pattern;
mod platform;
mod random;
mod render;
mod scene;
#[cfg(test)]
mod shader_check;
mod store;
mod text;
mod waker;

pub use api::{BackendChoice, Edges, Error, Rule, Simulation, Size, command_line};
pub use memory::CountingAllocator;
