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
//!
//! [`SimulationBuilder`] takes the options of `lifefield run`, and opens pattern files and [`Saves`].
//! [`Simulation::settle`] runs a world until it settles, and [`Simulation::census`] counts its objects.

// Many methods of the model have their only callers in the window. The default build still finds dead code.
#![cfg_attr(not(feature = "window"), allow(dead_code, unused_imports))]

mod api;
#[cfg(feature = "window")]
mod app;
mod battle;
mod cli;
#[cfg(feature = "fuzz")]
#[doc(hidden)]
pub mod fuzz;
mod life;
#[cfg(test)]
mod shader_check;
mod shared;

pub use api::{
    Algorithm, BackendChoice, Bounds, Census, Count, Edges, Error, ObjectCount, Rule, Saves, Settled,
    Simulation, SimulationBuilder, Size, command_line,
};
pub use shared::memory::CountingAllocator;
