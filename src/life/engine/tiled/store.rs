//! What a back end does: it keeps a pool of tiles, and steps those that it is told to.
//!
//! Each tile has a *front* copy, which is the world, and a place for the result of a pass. It also keeps
//! the count of every 32 x 32 patch, so that a far view never has to read cells. Under Generations it has all
//! that for each plane, and reports are of plane 0, except that a change may be in any.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::area::Area;
use super::kernel_shape::KernelChoice;
use super::map::{Slot, TileMap};
use super::tiling::Tiling;
use crate::life::engine::fault::Fault;
use crate::life::engine::sample::{SampleArea, Texels};
use crate::life::world::{Rule, Soup, Spot, Transform};

pub const PATCH_LEVEL: u32 = 5;
pub const PATCH_SIDE: usize = 1 << PATCH_LEVEL;

/// A tile to step. Outside `dirty` its cells are known to come out as they go in.
#[derive(Clone, Copy, Debug)]
pub struct AwakeTile {
    pub slot: Slot,
    pub dirty: Area,
}

/// Some passes of a *series* over the same tiles. Pass 0 reads the front copy, and they alternate from there.
pub struct Round<'a> {
    pub map: &'a TileMap,
    /// In ascending order of slots.
    pub tiles: &'a [AwakeTile],
    /// Generations a pass.
    pub depth: u32,
    /// Whether each pass starts from an odd generation. See [`super::Logic::is_inverted`].
    pub is_odd: bool,
    pub passes: Range<u32>,
    /// Stop after a pass that leaves these tiles empty, so that the state before it is kept.
    pub stop_when_empty: bool,
    /// About how many tiles can be stepped in a few milliseconds.
    pub tiles_per_submission: usize,
}

/// Of the tiles of a round, at its end.
#[derive(Clone, Copy, Default)]
pub struct RoundTotals {
    /// In the whole series. Fewer than asked if the pass after these left nothing alive.
    pub passes: u32,
    pub population: u64,
    pub changed_tiles: usize,
    pub cell_updates: u64,
}

/// Of one tile. `survey.wgsl` has the same struct.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct TileReport {
    pub population: u32,
    /// The exact bounds of the live cells.
    pub live: Area,
    /// Holds every cell in which the two copies differ.
    pub changed: Area,
}

/// One plane of a tile outside its back end: lines of [`Tiling::words_per_line`] words from the row
/// `top` down, with bit 0 at the left. All other cells are dead, as are those outside the world.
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

/// A tile as it shows in a picture.
pub struct VisibleTile {
    pub slot: Slot,
    /// The part that may show.
    pub area: Area,
    /// To cells from the picture's top left.
    pub to_view: Transform,
}

/// The cells that a picture is of.
#[derive(Clone, Copy, PartialEq)]
pub enum Counted {
    Live,
    /// Those in which a tile differs from the result of its last pass. Only tiles with such cells are listed.
    Changes,
}

impl Counted {
    /// With more than one, the picture has ages too.
    pub fn planes(self, rule: &Rule) -> usize {
        if self == Self::Live { rule.plane_count() } else { 1 }
    }
}

pub struct VisibleTiles<'a> {
    /// Lists the tiles that show in a picture, or in a part of it.
    pub list: &'a (dyn Fn(SampleArea) -> Vec<VisibleTile> + Sync),
    /// While this is the same, and not `None`, so are the lists.
    pub version: Option<u64>,
    pub counted: Counted,
}

/// The part of a tile that a soup fills.
pub struct SoupPart {
    pub slot: Slot,
    pub area: Area,
    /// The tile's top left, counted from the soup's.
    pub corner: Spot,
}

pub trait TileStore: Send {
    fn tiling(&self) -> Tiling;

    /// The bytes held.
    fn memory(&self) -> u64;

    /// Makes room for the slots below `slots`, and for `rows` more rows of cells in them. A slot holds
    /// dead cells when it is first used, and whenever its tile was empty and unchanged.
    fn reserve(&mut self, slots: u64, rows: u64) -> Result<(), Fault>;

    /// Between passes, frees the places for results, if they can be made again as they are needed.
    fn drop_results(&mut self) {}

    /// Forgets every tile.
    fn clear(&mut self);

    /// To one with as many planes.
    fn set_rule(&mut self, rule: Rule);

    /// Waits until the fastest way to step is ready.
    fn prepare(&mut self) -> Result<(), Fault> {
        Ok(())
    }

    /// What steps the tiles, if there is a choice of kernels.
    fn kernel(&self) -> Option<KernelChoice> {
        None
    }

    /// The most generations in a pass.
    fn max_depth(&self) -> u32;

    /// The most passes, and the most tiles, worth putting into one round.
    fn round_limits(&self) -> (u32, usize);

    /// Makes room first, and steps nothing if there is none. It may return before the round is over.
    fn start(&mut self, round: &Round<'_>) -> Result<(), Fault>;

    /// Waits for the oldest round whose totals have not been taken.
    fn totals(&mut self) -> Result<RoundTotals, Fault>;

    /// Waits for the newest round, and reports on each of its tiles.
    fn reports(&mut self) -> Result<Vec<TileReport>, Fault>;

    /// Makes the results of a pass the front copies. `changed` has every tile in which they differ.
    fn flip(&mut self, changed: &[Slot]);

    fn read(&mut self, tiles: &[Slot], plane: usize) -> Result<Vec<TileCells>, Fault>;

    /// Replaces front copies, in slots that were reserved.
    fn write(&mut self, tiles: Vec<(Slot, TileCells, TileReport)>, plane: usize) -> Result<(), Fault>;

    /// Fills parts of front copies, in ascending order of slots, and reports on their tiles. `None` leaves
    /// the work to the caller.
    fn make_soup(&mut self, _: &TileMap, _: Soup, _: &[SoupPart]) -> Result<Option<Vec<TileReport>>, Fault> {
        Ok(None)
    }

    /// For levels at which a texel is smaller than a tile. It is made of squares of 2^level cells, or of
    /// patches, each of which counts for the texel that has its middle.
    fn sample(&mut self, area: SampleArea, tiles: &VisibleTiles<'_>) -> Result<Texels, Fault>;
}

/// The count of each patch in a row of patches, given up to 32 of its lines of `WORDS` words.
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

/// `rows`, cut where one row of patches ends and the next begins.
#[inline(always)]
pub fn patch_rows(rows: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    (rows.start / PATCH_SIDE..rows.end.div_ceil(PATCH_SIDE))
        .map(move |index| rows.start.max(index * PATCH_SIDE)..rows.end.min((index + 1) * PATCH_SIDE))
}

#[cfg(target_endian = "big")]
compile_error!("a word of cells is also read as two u32, low half first");
