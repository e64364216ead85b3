//! Lifefield: very large Game of Life worlds on the GPU or the CPU.
#![allow(dead_code, unused_imports)]

mod app;
mod battle;
mod cli;
mod engine;
mod gpu;
mod life;
mod pattern;
mod render;
mod scene;
mod start;
mod store;
mod text;

pub use cli::command_line;
