//! The ways to share a tile out among threads. Which is fastest depends on the adapter.

use std::fmt;

use super::layout::TILE_SIDE;
use crate::life::Size;

const LINE_WORDS: u32 = TILE_SIDE / 32;
/// The generations that half a word of margin allows.
const DEEPEST: u32 = 16;
/// A thread's share in [`Shape::Single`]: 64 threads, one workgroup, to a tile.
pub const SINGLE_WORDS: u32 = 4;
pub const SINGLE_ROWS: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// `step_single.wgsl`.
    Single,
    /// `step_column.wgsl`: `words` divides 8, `rows` 256, and `pairs` the depth.
    Column { words: u32, rows: u32, depth: u32, pairs: u32, threads: u32 },
    /// `step_block.wgsl`: `words` divides 8, and `rows` is even and divides 288.
    Block { words: u32, rows: u32 },
    /// `step_resident.wgsl`, for a world of at most 128 x 128.
    Resident { row_words: u32, threads: u32 },
}

impl Shape {
    /// The first is the kind that published results on real cards use, and the choice without a trial.
    pub const FOR_HARDWARE: &[Self] = &[
        Self::Block { words: 1, rows: 18 },
        Self::Block { words: 2, rows: 18 },
        Self::Block { words: 4, rows: 6 },
        Self::Block { words: 4, rows: 18 },
        Self::Column { words: 2, rows: 64, depth: 8, pairs: 1, threads: 64 },
    ];

    /// Software adapters run barriers slowly, and have few lanes to fill.
    pub const FOR_SOFTWARE: &[Self] = &[
        Self::Column { words: 4, rows: 256, depth: 16, pairs: 2, threads: 8 },
        Self::Column { words: 8, rows: 256, depth: 16, pairs: 2, threads: 8 },
    ];

    pub fn resident(world: Size) -> Option<Self> {
        let (row_words, threads) = (world.width.div_ceil(32), world.height.next_multiple_of(8));
        (row_words <= 4 && threads <= 128).then_some(Self::Resident { row_words, threads })
    }

    /// The deepest pass of at most `wanted` generations, if this shape has one.
    pub(super) fn depth(self, wanted: u32) -> Option<u32> {
        match self {
            Self::Single => Some(1),
            Self::Column { depth, .. } => (wanted >= depth).then_some(depth),
            Self::Block { .. } => Some(wanted.min(DEEPEST)),
            // A multiple of the common periods, and far from lavapipe's 65,535 loop turns a thread.
            Self::Resident { .. } => Some(wanted.min(960)),
        }
    }

    pub(super) fn workgroups(self, tiles: u32) -> u32 {
        match self {
            Self::Column { words, rows, threads, .. } => {
                (tiles * (LINE_WORDS / words) * (TILE_SIDE / rows)).div_ceil(threads)
            }
            Self::Single | Self::Block { .. } | Self::Resident { .. } => tiles,
        }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Single => write!(out, "single"),
            Self::Column { words, rows, depth, .. } => {
                write!(out, "column {}x{rows}, depth {depth}", words * 32)
            }
            Self::Block { words, rows } => write!(out, "block {}x{rows}", words * 32),
            Self::Resident { .. } => write!(out, "resident"),
        }
    }
}
