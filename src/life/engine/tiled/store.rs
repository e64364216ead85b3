//! The interface of a back end, which stores tiles and steps those that the scheduler gives it.
//!
//! For each tile, a back end holds the front copy and room for the result of a pass. It also holds the population
//! of every patch, so that a distant view never has to read cells. With more than two states it holds all of that
//! for each plane. Reports describe plane 0, except that their changes cover all planes.
//!
//! The [glossary](super) defines front copy, pass, round, patch, plane, slot and texel.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::area::Area;
use super::kernel_shape::KernelChoice;
use super::map::{Slot, TileMap};
use super::tiling::Tiling;
use crate::life::engine::fault::Fault;
use crate::life::engine::sample::{SampleArea, Texels};
use crate::life::world::{CellPos, PictureKind, Rule, Soup, Transform};

/// A patch is 2^this cells wide.
pub const PATCH_LEVEL: u32 = 5;
pub const PATCH_SIDE: usize = 1 << PATCH_LEVEL;

/// A tile to step. The pass is known to leave its cells outside `dirty` unchanged.
#[derive(Clone, Copy, Debug)]
pub struct AwakeTile {
    pub slot: Slot,
    pub dirty: Area,
}

/// Some passes of a *series*, which is a run of passes over the same tiles with no `flip` between them. Pass 0 of a
/// series reads the front copy and writes the other, pass 1 does the reverse, and so on.
pub struct Round<'a> {
    pub map: &'a TileMap,
    /// In ascending order of slots.
    pub tiles: &'a [AwakeTile],
    /// The generations in each pass.
    pub depth: u32,
    /// Whether each pass starts from an odd generation. See `Logic::is_inverted`.
    pub is_odd: bool,
    /// The numbers of these passes within their series.
    pub passes: Range<u32>,
    /// Whether to stop after a pass that leaves these tiles empty, so that the state before that pass is kept.
    pub stop_when_empty: bool,
    /// Whether the reports compare each result with the copy that it overwrote, and not with the front copy. Such a
    /// round has one pass, which does not stop when empty.
    pub is_paired: bool,
    /// About how many tiles can be stepped in a few milliseconds, which is as long as one submission to a GPU
    /// should take.
    pub tiles_per_submission: usize,
}

/// Sums over the tiles of a round, at its end.
#[derive(Clone, Copy, Default)]
pub struct RoundTotals {
    /// The passes completed in the whole series. There are fewer than requested if the next one left nothing alive.
    pub passes: u32,
    pub population: u64,
    pub in_even_states: u64,
    pub changed_tiles: usize,
    pub cell_updates: u64,
}

/// A summary of one tile. `survey.wgsl` has the same struct.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct TileReport {
    pub population: u32,
    pub ages: AgeCounts,
    /// The exact bounds of the live cells.
    pub live: Area,
    /// An area that contains every cell in which the tile's two copies differ. See also [`Round::is_paired`].
    pub changed: Area,
}

/// What a tile has in the planes from 1 on, which hold the binary digits of each cell's *age*: its state minus one.
/// `survey.wgsl` has the same struct.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct AgeCounts {
    /// The number of cells in the even states from 2 up, which is the population of plane 1.
    pub in_even_states: u32,
    /// The sum of the ages of all cells.
    pub sum: u32,
}

impl AgeCounts {
    pub const ZERO: Self = Self { in_even_states: 0, sum: 0 };

    /// Takes the population of each plane from 1 on.
    #[inline(always)]
    pub fn of(populations: impl DoubleEndedIterator<Item = u32>) -> Self {
        populations
            .rfold(Self::ZERO, |higher, count| Self { in_even_states: count, sum: 2 * higher.sum + count })
    }
}

/// One plane of a tile, in a format that is the same for all back ends. It has rows of [`Tiling::words_per_line`]
/// words from the row `top` down, with the leftmost cell in bit 0. All other cells are dead, as are those outside
/// the world.
#[derive(Clone, Debug, Default)]
pub struct TileCells {
    pub top: usize,
    pub words: Vec<u64>,
}

impl TileCells {
    pub fn rows(&self, tiling: Tiling) -> Range<usize> {
        self.top..self.top + self.words.len() / tiling.words_per_line()
    }
}

/// One appearance of a tile in a picture.
pub struct VisibleTile {
    pub slot: Slot,
    /// The part of the tile that may be visible.
    pub area: Area,
    /// Maps the tile's coordinates to cells from the top left of the picture.
    pub to_view: Transform,
}

/// Which cells a picture counts.
#[derive(Clone, Copy, PartialEq)]
pub enum Counted {
    Live,
    /// The cells whose state differs from the result of the tile's last pass. Only tiles that have such cells may be
    /// listed.
    Changes,
}

impl Counted {
    pub fn picture_kind(self, rule: &Rule, level: u32) -> PictureKind {
        if self == Self::Live { PictureKind::of(rule, level) } else { PictureKind::Density }
    }
}

pub struct VisibleTiles<'a> {
    /// Lists the tiles that are visible in a picture, or in a part of it.
    pub list: &'a (dyn Fn(SampleArea) -> Vec<VisibleTile> + Sync),
    /// As long as this is the same, and not `None`, `list` gives the same results, so they may be cached.
    pub version: Option<u64>,
    pub counted: Counted,
    /// Whether the picture has to be [`Texels::InMemory`].
    pub is_for_host: bool,
}

/// The part of a tile that a soup fills.
pub struct SoupPart {
    pub slot: Slot,
    pub area: Area,
    /// The tile's top left, relative to the soup's.
    pub corner: CellPos,
}

pub trait TileStore: Send {
    fn tiling(&self) -> Tiling;

    /// Returns the bytes of memory in use.
    fn memory(&self) -> u64;

    /// Makes room for the slots below `slots`, and for `rows` more rows of cells in them. A slot holds dead cells
    /// when it is first used. It also does when it is reused, because only an empty, unchanged tile is released.
    fn reserve(&mut self, slots: u64, rows: u64) -> Result<(), Fault>;

    /// Frees the memory for results, if it can be allocated again when needed. Call this between passes.
    fn drop_results(&mut self) {}

    /// Removes every tile.
    fn clear(&mut self);

    /// The new rule must have as many planes as the old one.
    fn set_rule(&mut self, rule: Rule);

    /// Waits until the fastest way to step is ready.
    fn prepare(&mut self) -> Result<(), Fault> {
        Ok(())
    }

    /// Describes the kernel that steps the tiles, if the back end has a choice of kernels.
    fn kernel(&self) -> Option<KernelChoice> {
        None
    }

    /// Returns the most generations in a pass.
    fn max_depth(&self) -> u32;

    /// Returns the depth of [paired](Round::is_paired) passes, if the back end has them. It must then keep both copies
    /// of every tile, and swap them all in [`Self::flip`].
    fn paired_depth(&self) -> Option<u32> {
        None
    }

    /// Returns the most passes, and the most tiles, that are worth putting into one round.
    fn round_limits(&self) -> (u32, usize);

    /// Starts a round, and may return before it is over. If memory runs out, nothing is stepped.
    fn start(&mut self, round: &Round<'_>) -> Result<(), Fault>;

    /// Waits for the oldest round whose totals have not been taken.
    fn totals(&mut self) -> Result<RoundTotals, Fault>;

    /// Waits for the newest round, and reports on each of its tiles.
    fn reports(&mut self) -> Result<Vec<TileReport>, Fault>;

    /// Swaps the front copies with the results. `changed` must list every tile in which the two differ, except
    /// for a GPU, which ignores it and swaps all tiles.
    fn flip(&mut self, changed: &[Slot]);

    fn read(&mut self, tiles: &[Slot], plane: usize) -> Result<Vec<TileCells>, Fault>;

    /// Replaces front copies, in slots that were reserved.
    fn write(&mut self, tiles: Vec<(Slot, TileCells, TileReport)>, plane: usize) -> Result<(), Fault>;

    /// Fills parts of front copies with a soup, and reports on their tiles. The parts are in ascending order of
    /// slots. Returns `None` if the caller has to make the soup itself.
    fn make_soup(&mut self, _: &TileMap, _: Soup, _: &[SoupPart]) -> Result<Option<Vec<TileReport>>, Fault> {
        Ok(None)
    }

    /// Draws a picture whose texels are at most 512 cells wide. Cells are counted in squares of 2^level cells
    /// across, or in patches if those are smaller. Each square counts for the texel that contains its middle.
    fn sample(&mut self, area: SampleArea, tiles: &VisibleTiles<'_>) -> Result<Texels, Fault>;
}

/// Returns the population of each patch in a row of patches, given up to 32 of its rows of cells. Each of the
/// `WORDS` words of a row spans two patches.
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

/// Splits `rows` at the boundaries between rows of patches.
#[inline(always)]
pub fn patch_rows(rows: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    (rows.start / PATCH_SIDE..rows.end.div_ceil(PATCH_SIDE))
        .map(move |index| rows.start.max(index * PATCH_SIDE)..rows.end.min((index + 1) * PATCH_SIDE))
}

#[cfg(target_endian = "big")]
compile_error!("a word of cells is also read as two u32, low half first");
