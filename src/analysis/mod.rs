//! Finding the still lifes, oscillators and ships in a world, under any rule.
//!
//! Cells within two of each other form a *group*, which nothing else can affect in the next generation. Nearly
//! every group in ash repeats by itself within four generations, and each shape's answer is remembered. Any
//! other is run for longer and *gathers* the groups that it touches. What repeats is split into the objects
//! that would run the same apart.

mod census;
mod cycle;
mod gather;
mod grid;
mod groups;
mod object;
mod partition;
mod recognizer;
mod shape;
mod sighting;
mod specimen;
mod split;
mod step;
mod survey;
#[cfg(test)]
mod tests;

pub use census::{Census, Entry};
pub use object::{Heading, Kind, Object, Place};
pub use sighting::{Sighting, Verdict};
pub use specimen::Specimen;
