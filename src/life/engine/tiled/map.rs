//! Where the tiles in use lie. A tile's place in the world and its *slot* in a back end's pool are
//! different things, joined here by a table of neighbours.
//!
//! A tile is stepped together with a margin. That comes from the eight tiles around it on the grid and,
//! near a seam, from its *imports*: parts of tiles elsewhere, turned as the topology says. Cells outside
//! the world are stored as dead, so both kinds can simply be added together.

use std::cmp::Reverse;
use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BinaryHeap};

use super::area::Area;
use super::tiling::{TileAt, Tiling};
use crate::life::world::{Rect, Spot, Topology, Transform};
use crate::shared::memory::{self, Shortage};

pub type Slot = u32;
/// Stands for every tile that is not in use, and always holds dead cells.
pub const NO_TILE: Slot = 0;

/// Cells from beyond a seam.
#[derive(Clone, Copy, Debug)]
pub struct SeamImport {
    pub from: TileAt,
    /// Where they land, which may be in the margin.
    pub area: Area,
    /// From there to the cells of `from`.
    pub to_source: Transform,
}

#[derive(Clone, Default)]
pub struct Tile {
    pub at: TileAt,
    /// Three rows of three, with the tile itself in the middle.
    pub near: [[Slot; 3]; 3],
    /// The whole world, as seen from the tile.
    pub world: Area,
    pub imports: Box<[SeamImport]>,
}

pub struct TileMap {
    pub topology: Topology,
    pub tiling: Tiling,
    slots: BTreeMap<TileAt, Slot>,
    tiles: Vec<Tile>,
    /// The lowest goes first, which keeps the pool compact.
    free: BinaryHeap<Reverse<Slot>>,
    /// How many tiles each row has in use, and the most that one has ever had.
    row_lengths: BTreeMap<i64, u32>,
    longest_row: u32,
    /// Counts the changes to the map, so that a back end can tell when what it derived is out of date.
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

    /// Of the tiles in use.
    pub fn count(&self) -> usize {
        self.slots.len()
    }

    /// One more than the highest slot, once `more` tiles have been taken into use.
    pub fn slot_count(&self, more: u64) -> u64 {
        more.saturating_sub(self.free.len() as u64).saturating_add(self.tiles.len() as u64)
    }

    /// Fails if the imports of `more` tiles would not fit. In a world that is thinner than a margin, each tile has
    /// hundreds, which take more than its cells. In any other, few tiles have any.
    pub fn check_room_for_imports(&self, more: u64) -> Result<(), Shortage> {
        let extent = self.topology.extent();
        if more < 64 || extent.size.width.min(extent.size.height) >= self.tiling.margin.into() {
            return Ok(());
        }
        let at = self.tiling.holding(extent.middle_cell());
        let imports = self.imports(at, Area::of(extent, self.tiling.corner(at)));
        memory::check(0, more.saturating_mul(size_of_val(&*imports) as u64))
    }

    /// No row has more tiles in use.
    pub fn longest_row(&self) -> u64 {
        self.longest_row.into()
    }

    /// How many tiles the whole world has.
    pub fn capacity(&self) -> u128 {
        self.tiling.span(self.topology.extent()).area()
    }

    pub fn tile(&self, slot: Slot) -> &Tile {
        &self.tiles[slot as usize]
    }

    pub fn corner(&self, slot: Slot) -> Spot {
        self.tiling.corner(self.tile(slot).at)
    }

    /// The part of a tile that is inside the world.
    pub fn inside(&self, slot: Slot) -> Area {
        self.tile(slot).world.intersection(self.tiling.area())
    }

    pub fn find(&self, at: TileAt) -> Slot {
        self.slots.get(&at).copied().unwrap_or(NO_TILE)
    }

    /// Row by row.
    pub fn all(&self) -> impl Iterator<Item = Slot> {
        self.slots.values().copied()
    }

    /// The tiles in use under `rect`, row by row. Gaps are leapt over.
    pub fn under(&self, rect: Rect) -> impl Iterator<Item = Slot> {
        let [rows, cols] = self.tiling.ranges(rect);
        let from = move |row, col| self.slots.range(TileAt { row, col }..);
        let mut rest = from(*rows.start(), *cols.start());
        std::iter::from_fn(move || {
            loop {
                let (at, slot) = rest.next().filter(|(at, _)| at.row <= *rows.end())?;
                if cols.contains(&at.col) {
                    return Some(*slot);
                }
                rest = from(at.row + i64::from(at.col > *cols.end()), *cols.start());
            }
        })
    }

    /// The slot of a tile of the world, which is taken into use if need be.
    pub fn claim(&mut self, at: TileAt) -> Slot {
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

    /// Gives the slot of a tile with no live cells back to the pool.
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

    fn link_neighbours(&mut self, near: [[Slot; 3]; 3], slot: Slot) {
        for (index, other) in near.as_flattened().iter().enumerate().filter(|(_, other)| **other != NO_TILE) {
            self.tiles[*other as usize].near[2 - index / 3][2 - index % 3] = slot;
        }
        self.version += 1;
    }

    fn imports(&self, at: TileAt, world: Area) -> Box<[SeamImport]> {
        let tiling = self.tiling;
        let corner = self.tiling.corner(at);
        let loaded = world.intersection(tiling.area()).grown(tiling.margin);
        if world.holds(loaded) {
            return Box::default();
        }
        let pieces = self.topology.pieces(loaded.rect(corner));
        let imports = pieces.filter(|piece| piece.to_copy != Transform::IDENTITY).flat_map(|piece| {
            tiling.under(piece.rect).map(move |from| {
                let source = tiling.corner(from);
                let to_tile = piece.to_copy.counted_from(source).moved(-corner.col, -corner.row);
                let landing = to_tile.rect(tiling.part(from, piece.rect).rect(Spot::ORIGIN));
                SeamImport { from, area: Area::of(landing, Spot::ORIGIN), to_source: to_tile.inverse() }
            })
        });
        imports.collect()
    }
}
