//! Golly's macrocell format: a quadtree with a node a line, each referring to earlier lines by their
//! numbers. 0 is the empty node of any level, and the last line is the root.
//!
//! Its leaves are *squares* of 8 x 8 cells, so two of its levels lie within one of our leaves.

mod read;
mod write;

pub use read::read;
pub use write::{text, write};

use crate::life::world::Spot;

/// A byte a row, with bit 0 at the left.
type Square = u64;
const SQUARE_LEVEL: u32 = 3;
/// The root's last quarter starts here, in Golly's coordinates.
const CENTRE: Spot = Spot { col: 0, row: 1 };
/// The least that covers the plane from that centre.
const MAX_LEVEL: u32 = 63;
const MAX_NODES: usize = 1 << 23;

/// The column and row of a square within a leaf, in squares, by its quarter and its quarter of that.
fn square_in_leaf(outer: usize, inner: usize) -> [usize; 2] {
    [outer % 2 * 2 + inner % 2, outer / 2 * 2 + inner / 2]
}
