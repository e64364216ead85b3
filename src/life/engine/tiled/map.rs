//! The tiles that exist: for each, its position in the world, its *slot* (its index in the back end's storage), and
//! its neighbours. The [glossary](super) defines the other terms.
//!
//! A tile is stepped together with a margin, which comes from the eight tiles around it on the grid. A *seam* is a
//! pair of joined edges of the world, as on a torus. Near a seam the margin also comes from *imports*, which are
//! parts of tiles elsewhere, moved, rotated or mirrored as the topology requires. Cells outside the world are stored
//! as dead, so the two sources can be combined with a bitwise OR.
//!
//! A [`TileAt`] counts tiles on the grid. A [`CellPos`] or a [`Rect`] counts cells of the world, and an [`Area`]
//! counts cells from the top left of one tile.

use std::cmp::Reverse;
use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BinaryHeap};

use super::area::Area;
use super::tiling::{TileAt, Tiling};
use crate::life::world::{CellPos, Rect, Topology, Transform};
use crate::shared::memory::{self, Shortage};

pub type Slot = u32;
/// The slot that stands for every tile that does not exist. It always holds dead cells.
pub const NO_TILE: Slot = 0;
/// The imports of fewer new tiles than this are too small to be checked against the memory budget.
const MIN_TILES_TO_CHECK_IMPORTS: u64 = 64;

/// A rectangle of cells that a tile takes from beyond a seam.
#[derive(Clone, Copy, Debug)]
pub struct SeamImport {
    pub from: TileAt,
    /// Where the cells go, relative to the importing tile. This may be in its margin.
    pub area: Area,
    /// Maps coordinates in the importing tile to coordinates in the tile `from`.
    pub to_source: Transform,
}

#[derive(Clone, Default)]
pub struct Tile {
    pub at: TileAt,
    /// The slots of the 3 x 3 tiles around this one, row by row, with its own in the middle.
    pub near: [[Slot; 3]; 3],
    /// The extent of the world, relative to this tile.
    pub world: Area,
    pub imports: Box<[SeamImport]>,
}

pub struct TileMap {
    pub topology: Topology,
    pub tiling: Tiling,
    slots: BTreeMap<TileAt, Slot>,
    /// Indexed by slot.
    tiles: Vec<Tile>,
    /// The unused slots. The lowest is reused first, which keeps the back end's storage compact.
    free: BinaryHeap<Reverse<Slot>>,
    /// The number of tiles that exist in each row of the grid.
    row_lengths: BTreeMap<i64, u32>,
    /// The highest value that any of `row_lengths` has had.
    longest_row: u32,
    /// Goes up with each change of the map, so that a back end can tell when its own tables are out of date.
    pub version: u64,
}

impl TileMap {
    /// Roughly what the map and the scheduler keep for each tile.
    pub const BYTES_PER_TILE: u64 = 320;

    pub fn new(topology: Topology, tiling: Tiling) -> Self {
        Self {
            topology,
            tiling,
            slots: BTreeMap::new(),
            tiles: vec![Tile::default()],
            free: BinaryHeap::new(),
            row_lengths: BTreeMap::new(),
            longest_row: 0,
            version: 0,
        }
    }

    pub fn clear(&mut self) {
        *self = Self { version: self.version + 1, ..Self::new(self.topology, self.tiling) };
    }

    /// Returns the number of tiles that exist.
    pub fn count(&self) -> usize {
        self.slots.len()
    }

    /// Returns the number of slots that the back end needs once `new_tiles` tiles have been created.
    pub fn slot_count(&self, new_tiles: u64) -> u64 {
        new_tiles.saturating_sub(self.free.len() as u64).saturating_add(self.tiles.len() as u64)
    }

    /// Fails if the imports of `new_tiles` tiles would not fit in memory. In a world that is narrower than a margin,
    /// each tile has hundreds of imports, which take more memory than its cells. In other worlds few tiles have
    /// any.
    pub fn check_room_for_imports(&self, new_tiles: u64) -> Result<(), Shortage> {
        let extent = self.topology.extent();
        if new_tiles < MIN_TILES_TO_CHECK_IMPORTS
            || extent.size.width.min(extent.size.height) >= self.tiling.margin.into()
        {
            return Ok(());
        }
        let at = self.tiling.holding(extent.middle_cell());
        let imports = self.imports(at, Area::of(extent, self.tiling.corner(at)));
        memory::check(0, new_tiles.saturating_mul(size_of_val(&*imports) as u64))
    }

    /// Returns an upper bound on the number of tiles in any row.
    pub fn longest_row(&self) -> u64 {
        self.longest_row.into()
    }

    /// Returns the number of tiles that would cover the whole world.
    pub fn tiles_to_cover_world(&self) -> u128 {
        self.tiling.span(self.topology.extent()).area()
    }

    pub fn tile(&self, slot: Slot) -> &Tile {
        &self.tiles[slot as usize]
    }

    /// Returns the position in the world of a tile's top left cell.
    pub fn corner(&self, slot: Slot) -> CellPos {
        self.tiling.corner(self.tile(slot).at)
    }

    /// Returns the part of a tile that is inside the world.
    pub fn inside(&self, slot: Slot) -> Area {
        self.tile(slot).world.intersection(self.tiling.area())
    }

    /// Returns the slot of the tile at `at`, or [`NO_TILE`].
    pub fn find(&self, at: TileAt) -> Slot {
        self.slots.get(&at).copied().unwrap_or(NO_TILE)
    }

    /// Lists the existing tiles, row by row.
    pub fn all(&self) -> impl Iterator<Item = Slot> {
        self.slots.values().copied()
    }

    /// Lists the existing tiles under `rect`, row by row. Empty space takes no time.
    pub fn under(&self, rect: Rect) -> impl Iterator<Item = Slot> {
        let [rows, cols] = self.tiling.ranges(rect);
        let tiles_from = move |row, col| self.slots.range(TileAt { row, col }..);
        let mut rest = tiles_from(*rows.start(), *cols.start());
        std::iter::from_fn(move || {
            loop {
                let (at, slot) = rest.next().filter(|(at, _)| at.row <= *rows.end())?;
                if cols.contains(&at.col) {
                    return Some(*slot);
                }
                // Skip to the first column of `rect`: in this row if the tile is left of it, and otherwise in the
                // next.
                rest = tiles_from(at.row + i64::from(at.col > *cols.end()), *cols.start());
            }
        })
    }

    /// Returns the slot of a tile, and creates the tile if it does not exist. It must overlap the world.
    pub fn get_or_create(&mut self, at: TileAt) -> Slot {
        if let Some(slot) = self.slots.get(&at) {
            return *slot;
        }
        let slot = self.free.pop().map_or(self.tiles.len() as Slot, |Reverse(slot)| slot);
        self.tiles.resize(self.tiles.len().max(slot as usize + 1), Tile::default());
        self.slots.insert(at, slot);
        let length = self.row_lengths.entry(at.row).or_default();
        *length += 1;
        self.longest_row = self.longest_row.max(*length);
        let mut near = [[NO_TILE; 3]; 3];
        for (row, line) in (at.row - 1..).zip(&mut near) {
            for (other, slot) in
                self.slots.range(TileAt { row, col: at.col - 1 }..=TileAt { row, col: at.col + 1 })
            {
                line[(other.col - at.col + 1) as usize] = *slot;
            }
        }
        self.link_neighbours(near, slot);
        let world = Area::of(self.topology.extent(), self.tiling.corner(at));
        self.tiles[slot as usize] = Tile { at, near, world, imports: self.imports(at, world) };
        slot
    }

    /// Removes a tile that has no live cells, and frees its slot.
    pub fn release(&mut self, slot: Slot) {
        let Tile { at, near, .. } = std::mem::take(&mut self.tiles[slot as usize]);
        self.link_neighbours(near, NO_TILE);
        self.slots.remove(&at);
        if let Entry::Occupied(mut length) = self.row_lengths.entry(at.row) {
            *length.get_mut() -= 1;
            if *length.get() == 0 {
                length.remove();
            }
        }
        self.free.push(Reverse(slot));
    }

    /// Makes each tile of `near` refer to `slot` as the tile in their middle.
    fn link_neighbours(&mut self, near: [[Slot; 3]; 3], slot: Slot) {
        for (index, other) in near.as_flattened().iter().enumerate().filter(|(_, other)| **other != NO_TILE) {
            let (row, col) = (index / 3, index % 3);
            // The neighbour sees the middle tile in the opposite direction.
            self.tiles[*other as usize].near[2 - row][2 - col] = slot;
        }
        self.version += 1;
    }

    /// Lists the imports of the tile at `at`. `world` is the extent of the world, relative to that tile.
    fn imports(&self, at: TileAt, world: Area) -> Box<[SeamImport]> {
        let tiling = self.tiling;
        let corner = self.tiling.corner(at);
        let loaded = world.intersection(tiling.area()).grown(tiling.margin);
        if world.holds(loaded) {
            return Box::default();
        }
        // Each piece is a part of the world that appears under the tile or its margin. All but the piece with the
        // identity transform appear beyond a seam.
        let pieces = self.topology.pieces(loaded.rect(corner));
        let imports = pieces.filter(|piece| piece.to_copy != Transform::IDENTITY).flat_map(|piece| {
            tiling.under(piece.rect).map(move |from| {
                let source_corner = tiling.corner(from);
                // This maps coordinates in the source tile to coordinates in the importing tile.
                let to_tile = piece.to_copy.counted_from(source_corner).moved(-corner.col, -corner.row);
                let in_source = tiling.part(from, piece.rect).rect(CellPos::ORIGIN);
                let landing = to_tile.rect(in_source);
                SeamImport { from, area: Area::of(landing, CellPos::ORIGIN), to_source: to_tile.inverse() }
            })
        });
        imports.collect()
    }
}
