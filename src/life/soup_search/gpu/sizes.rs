//! How much the card holds at a time. The kernels get these figures as constants.

use crate::life::engine::SmallTile;
use crate::life::soup_search::soup::SoupMaker;

/// The threads of a workgroup. The numbers of slots and of tiles are multiples of it.
pub const WORKGROUP: u32 = 64;
/// The passes in a round of the card, which is half as long as one of the CPU.
pub const PASSES: u32 = 8;
/// The most gliders that a soup can lose in one round.
pub const MOST_GLIDERS: u32 = 8;
/// The entries along each side of a slot's directory. All but the outermost may have tiles, which cover 720 cells.
pub const DIRECTORY_SIDE: u32 = 32;
/// The size of the shape table, which is kept at most half full.
pub const SHAPE_PLACES: usize = 1 << 19;
/// The most tiles on a graphics card, which with two states take just under the 128 MiB that every adapter can bind.
const TILES_ON_HARDWARE: u32 = 10 << 16;
const TILES_IN_SOFTWARE: u32 = 10 << 10;
/// The tiles that are set aside for a soup with no symmetry. They are shared, so a soup may take more than its part.
const TILES_PER_SLOT: u32 = 40;

#[derive(Clone, Copy)]
pub struct Sizes {
    pub planes: u32,
    pub tiles: u32,
    pub slots: u32,
}

impl Sizes {
    pub fn new(is_hardware: bool, planes: usize, maker: &SoupMaker) -> Self {
        let planes = planes as u32;
        let tiles = if is_hardware { TILES_ON_HARDWARE } else { TILES_IN_SOFTWARE } / planes;
        // A soup with several images, or a long and thin one, grows as much as several plain ones.
        let cells: usize = maker.tiles.iter().flat_map(|tile| &tile.rows).map(Vec::len).sum();
        let plain_soups = (cells / 256).max(maker.tiles.len() / 3).max(1) as u32;
        let slots = tiles / (TILES_PER_SLOT * plain_soups);
        Self { planes, tiles: tiles / WORKGROUP * WORKGROUP, slots: slots.next_multiple_of(WORKGROUP) }
    }

    pub fn cell_bytes(self) -> u64 {
        u64::from(self.tiles * 2 * self.planes) * size_of::<SmallTile>() as u64
    }

    /// Returns the most tiles that a pass can step.
    pub fn list_length(self) -> u32 {
        self.tiles
    }

    /// Returns the most soups in a batch.
    pub fn batch(self) -> u32 {
        self.slots * 128
    }

    /// Returns the words of output after which the host has to read it.
    pub fn output_words(self) -> u32 {
        self.tiles * 4
    }
}
