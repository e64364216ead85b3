//! Finding the still lifes, oscillators and ships in a world, under any rule.
//!
//! Cells within two of each other form a *group*, which nothing else can affect in the next generation. Nearly
//! every group in ash repeats by itself within four generations, and each shape's answer is remembered. Any
//! other is run for longer and *gathers* the groups that it touches. What repeats is split into the objects
//! that would run the same apart. If something is left over, the ships near it are set aside, and it is tried again.

mod border;
mod census;
mod cycle;
mod departure;
mod edges;
mod gather;
mod grid;
mod groups;
mod object;
mod partition;
mod recognizer;
mod shape;
mod sighting;
mod snapshot_cells;
mod split;
mod step;
mod survey;
#[cfg(test)]
mod tests;

pub use census::{Census, Entry};
pub use cycle::common_period;
pub use object::{Heading, Kind, Object, Place};
pub use partition::Partition;
pub use shape::set_bits;
pub use sighting::{Sighting, Verdict};
pub use snapshot_cells::SnapshotCells;
