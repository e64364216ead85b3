//! The scratch buffer in which one *plane* of a tile, with one bit for each cell, is stepped.
//!
//! Each *line* of the buffer has a row of the tile with its margins: 512 cells, with the leftmost in bit 0 of word
//! 0. The next state of a cell is stored in the place of its top right neighbour, so the whole pattern *drifts* one
//! line up and one cell to the right in each generation. That allows stepping in place, with shifts in one direction
//! only.

use super::gates::STRIP;
use super::lanes::{EXTRA_LINES, ScratchLine};
use super::rows::{LINES, TILING};

/// Room for a tile and for the margins above and below it. Lines are stepped up to `STRIP` at a time, so there is
/// also room for the last of those runs, and the lines that it reads, to pass the end.
pub const PLANE_LINES: usize = LINES + 2 * TILING.margin as usize + STRIP + EXTRA_LINES;

/// About 36 KiB.
pub type Plane = [ScratchLine; PLANE_LINES];
