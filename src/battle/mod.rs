//! The Calabash Brothers battles, in which seven brothers and their grandfather fight two spirits and their
//! minions. There are three modes: a real-time game and a turn-based game, each with up to twenty units on a
//! field of cells, and legion mode, with whole armies.
//!
//! [`game`] simulates a battle, [`scene`] turns it into textured quads, and [`sprites`] draws the quads.
//! `screen` is the window's Battles tab, and `audio` makes its sound.

#[cfg(feature = "window")]
pub mod audio;
pub mod game;
pub mod scene;
#[cfg(feature = "window")]
pub mod screen;
mod seed;
pub mod sprites;

pub use seed::random_seed;
