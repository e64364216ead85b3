//! What a back end does: it keeps two copies of every tile, and steps the tiles that it is told to.
//!
//! Across this interface a tile is `u64` words, line by line from the top, with bit 0 at the left.
//! Bits outside the world are zero. Each tile also keeps the count of every 32 x 32 patch, so that
//! a far view never has to read cells.

use super::sample::{Sample, View};
use super::tiling::{TileId, Tiling};
use crate::life::Rule;
use crate::text::Message;

pub const PATCH_LEVEL: u32 = 5;
pub const PATCH_SIDE: usize = 1 << PATCH_LEVEL;

/// A run of passes over the same tiles. The first reads the front copy, and they alternate from there.
pub struct Round<'a> {
    /// In ascending order.
    pub tiles: &'a [TileId],
    /// Generations a pass.
    pub depth: u32,
    pub passes: u32,
    /// Stop after a pass that leaves these tiles empty, so that the state before it is kept.
    pub stop_when_empty: bool,
    /// About how many tiles can be stepped in a few milliseconds.
    pub tiles_at_a_time: usize,
}

pub struct Outcome {
    /// One for each tile of the round, about its last pass.
    pub reports: Vec<Report>,
    /// Fewer than asked if the pass after these left nothing alive; the reports then mean nothing.
    pub passes: u32,
    pub cell_updates: u64,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Report {
    pub population: u32,
    /// Whether the two copies differ.
    pub changed: bool,
}

pub trait TileStore: Send {
    fn tiling(&self) -> Tiling;

    /// The most bytes that the tiles can occupy.
    fn memory(&self) -> u64;

    fn set_rule(&mut self, rule: Rule);

    /// Waits until the fastest way to step is ready.
    fn prepare(&mut self) -> Result<(), Message> {
        Ok(())
    }

    /// The deepest pass on offer of at most `wanted` generations.
    fn depth(&mut self, wanted: u32) -> u32;

    /// The most passes, and the most tiles, worth putting into one round.
    fn round_limits(&self) -> (u32, usize);

    fn step(&mut self, round: &Round<'_>) -> Result<Outcome, Message>;

    /// Exchanges the front and back copies.
    fn flip(&mut self);

    /// The words of the front copies.
    fn read(&mut self, tiles: &[TileId]) -> Result<Vec<Vec<u64>>, Message>;

    /// Replaces front copies, given in ascending order, and returns their populations.
    fn write(&mut self, tiles: &[(TileId, Vec<u64>)]) -> Result<Vec<u32>, Message>;

    /// `populations` has the count of every tile.
    fn sample(&mut self, view: View, populations: &[u32]) -> Result<Sample, Message>;
}

/// The count of each patch in a row of patches, given its 32 lines of `WORDS` words.
#[inline(always)]
pub fn count_patches<const WORDS: usize>(lines: &[[u64; WORDS]]) -> [[u32; 2]; WORDS] {
    let mut counts = [[0; 2]; WORDS];
    for line in lines {
        let halves: &[u32] = bytemuck::cast_slice(line);
        counts
            .as_flattened_mut()
            .iter_mut()
            .zip(halves)
            .for_each(|(count, half)| *count += half.count_ones());
    }
    counts
}

#[cfg(target_endian = "big")]
compile_error!("a word of cells is also read as two u32, low half first");
