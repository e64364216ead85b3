//! Golly's macrocell format: a quadtree with one node on each line. A node refers to its quarters by the
//! numbers of earlier nodes, from 1. The number 0 is the empty node of any level, and the last line is the
//! root.
//!
//! A node of level n is 2^n cells a side. The format's leaves, called *tiles* here, are 8 x 8 cells. The
//! leaves of a `Tree` are 32 x 32, so each holds two levels of the format's branches. A file of many states has no tiles:
//! its branches go down to level 1, whose quarters are the states of four cells.

mod read;
mod write;

pub use read::read;
pub use write::{clipboard_text, write};

use crate::life::world::CellPos;

/// 8 x 8 cells: a byte for each row, with bit 0 at the left.
type Tile = u64;
const TILE_LEVEL: u32 = 3;
const TILE_SIDE: usize = 8;
/// Where the root's bottom right quarter starts, in Golly's coordinates.
const CENTRE: CellPos = CellPos { col: 0, row: 1 };
/// The highest level that is read. It is the lowest at which a root around [`CENTRE`] covers the whole plane.
const MAX_LEVEL: u32 = 63;
/// The most nodes that a file may have.
const MAX_NODES: usize = 1 << 23;
