//! The cells of many small worlds on the endless plane, which are stepped together so that they fill the CPU's
//! registers. Each world is a set of [`SmallTile`]s, whose documentation explains passes, windows and halves.
//!
//! A tile is *awake* if the next pass has to step it, because its window differs from what it was two passes ago. With
//! four generations in a pass, everything whose period divides 8 therefore sleeps.

use rustc_hash::FxHashMap;
use wide::{i8x16, u32x4};

use crate::life::engine::{SmallTile, SmallTilePass, SmallTileStepper, WindowTiles};
use crate::life::world::CellPos;

pub const SIDE: i32 = SmallTile::SIDE as i32;
/// The tile that stands in for every missing one. It stays empty and is never stepped.
const MISSING: u32 = 0;
/// For each half, the steps in columns and rows from a tile to each of its [`WindowTiles`].
const STEPS: [[[i32; 2]; 4]; 2] = [[[0, 0], [-1, 0], [0, -1], [-1, -1]], [[0, 0], [1, 0], [0, 1], [1, 1]]];

/// For each value of four bits, four words that have all their bits set where it has one.
const LANE_MASKS: [[u32; 4]; 16] = {
    let mut masks = [[0; 4]; 16];
    let mut index = 0;
    while index < 64 {
        masks[index / 4][index % 4] = u32::MAX * ((index / 4) >> (index % 4) & 1) as u32;
        index += 1;
    }
    masks
};

/// The number of a world in its arena.
pub type WorldNumber = usize;

/// The signs of the columns and the rows of the four diagonal *headings*. A cell's *progress* along one is its column
/// plus its row, each with its sign. The *front* of some cells is their greatest progress.
pub const HEADINGS: [[i32; 2]; 4] = [[1, 1], [-1, 1], [1, -1], [-1, -1]];
/// The front of no cells.
pub const NO_FRONT: i32 = i32::MIN / 2;

#[derive(Clone, Copy)]
pub struct Tile {
    /// Its column and row among the tiles.
    pub place: [i32; 2],
    /// This and `fronts` count dying cells too, and are as of the last [`Arena::survey`].
    pub population: u32,
    pub fronts: [i32; 4],
}

/// The sums over the tiles of a world.
pub struct Survey {
    pub population: u32,
    pub fronts: [i32; 4],
    pub awake_tiles: usize,
}

#[derive(Default)]
struct WorldTiles {
    list: Vec<u32>,
    by_place: FxHashMap<[i32; 2], u32>,
}

impl Tile {
    fn empty(place: [i32; 2]) -> Self {
        Self { place, population: 0, fronts: [NO_FRONT; 4] }
    }
}

pub struct Arena {
    stepper: SmallTileStepper,
    plane_count: usize,
    /// Laid out as [`SmallTilePass::cells`].
    cells: Vec<SmallTile>,
    tiles: Vec<Tile>,
    /// For each tile, its world, the tiles that each half is computed from, and whether it has changed since the last
    /// survey. They are apart from `tiles` so that a pass touches little memory.
    owners: Vec<WorldNumber>,
    links: Vec<[WindowTiles; 2]>,
    has_changed: Vec<bool>,
    /// All bits are set in the byte of a tile that is awake. The length is a multiple of 64.
    marks: Vec<u8>,
    free_tiles: Vec<u32>,
    worlds: Vec<WorldTiles>,
    free_worlds: Vec<WorldNumber>,
    awake: Vec<u32>,
    /// The half that holds the current generation. Worlds can be added, changed or removed only while it is 0.
    half: usize,
    windows: Vec<WindowTiles>,
    changes: Vec<u8>,
    /// The tiles whose changes a missing tile would read, with those changes.
    at_frontier: Vec<(u32, u8)>,
}

impl Arena {
    pub fn new(stepper: SmallTileStepper) -> Self {
        let plane_count = stepper.plane_count();
        Self {
            stepper,
            plane_count,
            cells: vec![SmallTile::EMPTY; 2 * plane_count],
            tiles: vec![Tile::empty([0; 2])],
            owners: vec![0],
            links: vec![[[MISSING; 4]; 2]],
            has_changed: vec![false],
            marks: vec![0; 64],
            free_tiles: Vec::new(),
            worlds: Vec::new(),
            free_worlds: Vec::new(),
            awake: Vec::new(),
            half: 0,
            windows: Vec::new(),
            changes: Vec::new(),
            at_frontier: Vec::new(),
        }
    }

    /// Returns an empty arena under the same rule.
    pub fn another(&self) -> Self {
        Self::new(self.stepper.clone())
    }

    pub fn add_world(&mut self) -> WorldNumber {
        self.free_worlds.pop().unwrap_or_else(|| {
            self.worlds.push(WorldTiles::default());
            self.worlds.len() - 1
        })
    }

    pub fn remove_world(&mut self, world: WorldNumber) {
        let mut list = std::mem::take(&mut self.worlds[world].list);
        if list.iter().any(|tile| self.is_awake(*tile)) {
            self.awake.retain(|tile| self.owners[*tile as usize] != world);
        }
        for tile in &list {
            self.marks[*tile as usize] = 0;
            self.both_halves(*tile).fill(SmallTile::EMPTY);
        }
        self.free_tiles.append(&mut list);
        self.worlds[world].list = list;
        // Clearing a map takes as long as it is large, so that of a huge world is not kept.
        self.worlds[world].by_place.clear();
        self.worlds[world].by_place.shrink_to(100);
        self.free_worlds.push(world);
    }

    /// Advances every world by up to [`SmallTile::MARGIN`] generations. Before that number changes, every world must
    /// be [woken](Self::wake_world).
    pub fn pass(&mut self, generations: usize) {
        let half = 1 - self.half;
        self.half = half;
        let links = &self.links[..];
        self.windows.clear();
        self.windows.extend(self.awake.iter().map(|tile| links[*tile as usize][half % 2]));
        self.changes.resize(self.windows.len(), 0);
        self.stepper.step(&mut SmallTilePass {
            cells: &mut self.cells,
            windows: &self.windows,
            half,
            generations,
            changes: &mut self.changes,
        });

        self.mark_readers();
        while let Some((tile, changes)) = self.at_frontier.pop() {
            for (which, reader) in self.with_readers(tile, half, changes).into_iter().enumerate() {
                self.marks[reader as usize] |= u8::MAX * (changes >> which & 1);
            }
        }
        self.marks[MISSING as usize] = 0;
        self.list_marked_tiles();
    }

    /// Marks the tiles that read what the last pass has changed, and fills `at_frontier`.
    fn mark_readers(&mut self) {
        let marks = &mut self.marks[..];
        let has_changed = &mut self.has_changed[..];
        marks.fill(0);
        for (readers, changes) in self.windows.iter().zip(&self.changes) {
            // Whether a tile wakes cannot be predicted. In place of a branch, one that does not turns into the missing one.
            let wakes = u32x4::new(LANE_MASKS[usize::from(changes % 16)]);
            let woken = (u32x4::new(*readers) & wakes).to_array();
            woken.iter().for_each(|tile| marks[*tile as usize] = u8::MAX);
            has_changed[woken[0] as usize] = true;
            if (u32x4::new(*readers).cmp_eq(u32x4::splat(MISSING)) & wakes).any() {
                self.at_frontier.push((readers[0], *changes));
            }
        }
    }

    fn list_marked_tiles(&mut self) {
        self.awake.clear();
        for (first, marks) in (0..).step_by(64).zip(self.marks.as_chunks::<64>().0) {
            let quarters = marks.as_chunks::<16>().0.iter().map(|marks| i8x16::new(bytemuck::cast(*marks)));
            let mut bits = quarters.rfold(0, |bits, quarter| bits << 16 | quarter.move_mask() as u64);
            self.awake.extend((0..bits.count_ones()).map(|_| {
                let tile = first + bits.trailing_zeros();
                bits &= bits - 1;
                tile
            }));
        }
    }

    /// Returns the tiles that read a half of `tile`, after creating those that have a bit in `wanted`.
    #[cold]
    fn with_readers(&mut self, tile: u32, half: usize, wanted: u8) -> WindowTiles {
        let [col, row] = self.tile(tile).place;
        for (which, [cols, rows]) in STEPS[half].into_iter().enumerate() {
            if wanted >> which & 1 == 1 && self.links[tile as usize][half][which] == MISSING {
                self.create_tile(self.owners[tile as usize], [col + cols, row + rows]);
            }
        }
        self.links[tile as usize][half]
    }

    fn create_tile(&mut self, world: WorldNumber, place: [i32; 2]) -> u32 {
        let tile = self.free_tiles.pop().unwrap_or_else(|| self.add_room());
        let mut links = [[tile; 4]; 2];
        for half in 0..2 {
            for which in 1..4 {
                let [cols, rows] = STEPS[half][which];
                let neighbour = self.tile_at(world, [place[0] + cols, place[1] + rows]);
                links[half][which] = neighbour;
                self.links[neighbour as usize][1 - half][which] = tile;
            }
        }
        self.tiles[tile as usize] = Tile::empty(place);
        self.owners[tile as usize] = world;
        self.links[tile as usize] = links;
        self.worlds[world].list.push(tile);
        self.worlds[world].by_place.insert(place, tile);
        tile
    }

    /// Makes room for one more tile, and returns its number.
    fn add_room(&mut self) -> u32 {
        let count = self.tiles.len() + 1;
        self.cells.resize(count * 2 * self.plane_count, SmallTile::EMPTY);
        self.tiles.push(Tile::empty([0; 2]));
        self.owners.push(0);
        self.links.push([[MISSING; 4]; 2]);
        self.has_changed.push(false);
        self.marks.resize(count.next_multiple_of(64), 0);
        count as u32 - 1
    }

    /// Frees the tiles of `world` that are empty and asleep, such as those that a ship has crossed.
    pub fn free_empty_tiles(&mut self, world: WorldNumber) {
        let mut list = std::mem::take(&mut self.worlds[world].list);
        list.retain(|tile| {
            if self.is_awake(*tile) || self.both_halves(*tile).iter().any(|plane| *plane != SmallTile::EMPTY)
            {
                return true;
            }
            for (half, neighbours) in self.links[*tile as usize].into_iter().enumerate() {
                for (which, neighbour) in neighbours.into_iter().enumerate().skip(1) {
                    self.links[neighbour as usize][1 - half][which] = MISSING;
                }
            }
            self.worlds[world].by_place.remove(&self.tiles[*tile as usize].place);
            self.free_tiles.push(*tile);
            false
        });
        self.worlds[world].list = list;
    }

    pub fn awake_count(&self) -> usize {
        self.awake.len()
    }

    pub fn is_awake(&self, tile: u32) -> bool {
        self.marks[tile as usize] != 0
    }

    pub fn tiles_of(&self, world: WorldNumber) -> &[u32] {
        &self.worlds[world].list
    }

    pub fn tile(&self, tile: u32) -> &Tile {
        &self.tiles[tile as usize]
    }

    /// Returns an empty tile if the world has none at `place`.
    pub fn tile_at(&self, world: WorldNumber, place: [i32; 2]) -> u32 {
        self.worlds[world].by_place.get(&place).copied().unwrap_or(MISSING)
    }

    /// Returns the live cells of a tile, and then the digits of its dying cells' ages.
    pub fn planes(&self, tile: u32) -> &[SmallTile] {
        &self.cells[(2 * tile as usize + self.half) * self.plane_count..][..self.plane_count]
    }

    fn both_halves(&mut self, tile: u32) -> &mut [SmallTile] {
        &mut self.cells[2 * tile as usize * self.plane_count..][..2 * self.plane_count]
    }

    /// Returns the position of a tile's top left cell.
    pub fn corner(&self, tile: u32) -> CellPos {
        let [col, row] = self.tile(tile).place.map(|place| i64::from(place * SIDE + self.offset()));
        CellPos { col, row }
    }

    /// Returns how far the current half lies to the right of half 0, and below it.
    fn offset(&self) -> i32 {
        (self.half * SmallTile::MARGIN) as i32
    }

    /// Returns the 24 cells from `start` rightwards that are alive or dying.
    pub fn row_from(&self, world: WorldNumber, start: CellPos) -> u32 {
        let [col, row] = [start.col, start.row].map(|coordinate| coordinate as i32 - self.offset());
        let row_of = |tiles_right: i32| {
            let tile = self.tile_at(world, [col.div_euclid(SIDE) + tiles_right, row.div_euclid(SIDE)]);
            self.planes(tile)
                .iter()
                .fold(0, |all, plane| all | u64::from(plane.0[row.rem_euclid(SIDE) as usize]))
        };
        ((row_of(0) | row_of(1) << SIDE) >> col.rem_euclid(SIDE)) as u32 & SmallTile::ROW_MASK
    }

    /// Returns the number of cells that are alive or dying.
    pub fn population(&self, world: WorldNumber) -> u32 {
        self.tiles_of(world).iter().map(|tile| self.stepper.summary(self.planes(*tile)).population).sum()
    }

    /// Brings each [`Tile`] of `world` up to date, and adds them up. The current half must be 0.
    pub fn survey(&mut self, world: WorldNumber) -> Survey {
        let mut survey = Survey { population: 0, fronts: [NO_FRONT; 4], awake_tiles: 0 };
        for index in 0..self.worlds[world].list.len() {
            let tile = self.worlds[world].list[index];
            if self.has_changed[tile as usize] {
                self.update(tile);
            }
            let Tile { population, fronts, .. } = self.tile(tile);
            survey.population += population;
            survey.fronts = std::array::from_fn(|heading| survey.fronts[heading].max(fronts[heading]));
            survey.awake_tiles += usize::from(self.is_awake(tile));
        }
        survey
    }

    fn update(&mut self, tile: u32) {
        let summary = self.stepper.summary(self.planes(tile));
        let corner = self.corner(tile);
        let first_rising = (corner.col + corner.row) as i32;
        let first_falling = (corner.col - corner.row) as i32 - (SIDE - 1);
        let highest = |diagonals: u64| 63 - diagonals.leading_zeros() as i32;
        let lowest = |diagonals: u64| diagonals.trailing_zeros() as i32;
        let fronts = [
            first_rising + highest(summary.rising_diagonals),
            -first_falling - lowest(summary.falling_diagonals),
            first_falling + highest(summary.falling_diagonals),
            -first_rising - lowest(summary.rising_diagonals),
        ];
        self.has_changed[tile as usize] = false;
        let tile = &mut self.tiles[tile as usize];
        tile.population = summary.population;
        tile.fronts = if summary.population > 0 { fronts } else { [NO_FRONT; 4] };
    }

    /// Replaces one plane of the tile at `place`.
    pub fn set_plane(&mut self, world: WorldNumber, place: [i32; 2], plane: usize, cells: SmallTile) {
        let tile = match self.tile_at(world, place) {
            MISSING => self.create_tile(world, place),
            tile => tile,
        };
        self.both_halves(tile)[plane] = cells;
        self.update(tile);
        self.wake(tile);
    }

    pub fn wake_world(&mut self, world: WorldNumber) {
        for tile in self.tiles_of(world).to_vec() {
            self.wake(tile);
        }
    }

    /// Has `tile` stepped in each of the next two passes, and the other tiles that read it in the first of them.
    fn wake(&mut self, tile: u32) {
        debug_assert_eq!(self.half, 0);
        // Half 1 gets an impossible value, so that the first pass is sure to change it.
        let first_plane_of_half_1 = self.plane_count;
        self.both_halves(tile)[first_plane_of_half_1] = SmallTile([u32::MAX; SmallTile::SIDE]);
        for reader in self.with_readers(tile, 0, 0b1111) {
            if std::mem::replace(&mut self.marks[reader as usize], u8::MAX) == 0 {
                self.awake.push(reader);
            }
        }
    }
}
