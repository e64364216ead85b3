//! The cells of many small worlds on the endless plane, which are stepped together so that they fill the CPU's
//! registers. Each world is a set of [`SmallTile`]s, whose documentation explains passes, windows and halves.
//!
//! A tile is *awake* if the next pass has to step it, because its window differs from what it was two passes ago. With
//! four generations in a pass, everything whose period divides 8 therefore sleeps.

use rustc_hash::FxHashMap;

use crate::life::engine::{SmallTile, SmallTilePass, SmallTileStepper, WindowTiles};
use crate::life::world::{CellPos, Cells, EMPTY_BLOCK, Rect, Topology};

pub const SIDE: i32 = SmallTile::SIDE as i32;
/// The tile that stands in for every missing one. It stays empty, and counts as awake so that it is never listed.
const MISSING: u32 = 0;
/// For each half, the steps in columns and rows from a tile to each of its [`WindowTiles`].
const STEPS: [[[i32; 2]; 4]; 2] = [[[0, 0], [-1, 0], [0, -1], [-1, -1]], [[0, 0], [1, 0], [0, 1], [1, 1]]];

/// The number of a world in its arena.
pub type WorldNumber = usize;

#[derive(Clone, Copy, Default)]
pub struct Tile {
    /// The tiles that each half is computed from.
    windows: [WindowTiles; 2],
    /// Its column and row among the tiles.
    pub place: [i32; 2],
    world: u32,
    pub is_awake: bool,
    is_summary_stale: bool,
    /// See [`Arena::update_summaries`].
    pub summary: Summary,
}

/// What is known of a tile's cells without reading them. Dying cells count too.
#[derive(Clone, Copy, Default)]
pub struct Summary {
    pub population: u32,
    /// Bit `column + row` is set if any cell on that diagonal is.
    pub rising_diagonals: u64,
    /// The same for bit `column + 23 - row`.
    pub falling_diagonals: u64,
}

#[derive(Default)]
struct WorldTiles {
    list: Vec<u32>,
    by_place: FxHashMap<[i32; 2], u32>,
}

pub struct Arena {
    stepper: SmallTileStepper,
    plane_count: usize,
    /// Laid out as [`SmallTilePass::cells`].
    cells: Vec<SmallTile>,
    tiles: Vec<Tile>,
    free_tiles: Vec<u32>,
    worlds: Vec<WorldTiles>,
    free_worlds: Vec<WorldNumber>,
    awake: Vec<u32>,
    /// The half that holds the current generation. Worlds can be added, changed or removed only while it is 0.
    half: usize,
    windows: Vec<WindowTiles>,
    changes: Vec<u8>,
    /// How many tiles have been stepped in all.
    pub tiles_stepped: u64,
}

impl Arena {
    pub fn new(stepper: SmallTileStepper) -> Self {
        let plane_count = stepper.plane_count();
        Self {
            stepper,
            plane_count,
            cells: vec![SmallTile::EMPTY; 2 * plane_count],
            tiles: vec![Tile { is_awake: true, ..Tile::default() }],
            free_tiles: Vec::new(),
            worlds: Vec::new(),
            free_worlds: Vec::new(),
            awake: Vec::new(),
            half: 0,
            windows: Vec::new(),
            changes: Vec::new(),
            tiles_stepped: 0,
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
        if list.iter().any(|tile| self.tiles[*tile as usize].is_awake) {
            self.awake.retain(|tile| self.tiles[*tile as usize].world as usize != world);
        }
        for tile in &list {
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
        self.windows.clear();
        self.windows.extend(self.awake.iter().map(|tile| {
            let tile = &mut self.tiles[*tile as usize];
            tile.is_awake = false;
            tile.is_summary_stale = true;
            tile.windows[half]
        }));
        let count = self.windows.len();
        self.tiles_stepped += count as u64;
        self.changes.resize(count, 0);
        self.stepper.step(&mut SmallTilePass {
            cells: &mut self.cells,
            windows: &self.windows,
            half,
            generations,
            changes: &mut self.changes,
        });

        // Whether a tile wakes cannot be predicted, so this lists the tiles without branching on that.
        self.awake.resize(4 * count + 1, MISSING);
        let mut listed = 0;
        for index in 0..count {
            let changes = self.changes[index];
            let mut readers = self.windows[index];
            let missing =
                (1..4).fold(0, |missing, which| missing | u8::from(readers[which] == MISSING) << which);
            if changes & missing != 0 {
                readers = self.with_readers(readers[0], half, changes);
            }
            for (which, reader) in readers.into_iter().enumerate() {
                let wakes = changes >> which & 1 == 1;
                let is_awake = &mut self.tiles[reader as usize].is_awake;
                self.awake[listed] = reader;
                listed += usize::from(wakes & !*is_awake);
                *is_awake |= wakes;
            }
        }
        self.awake.truncate(listed);
    }

    /// Returns the tiles that read a half of `tile`, after creating those that have a bit in `wanted`.
    #[cold]
    fn with_readers(&mut self, tile: u32, half: usize, wanted: u8) -> WindowTiles {
        let Tile { place: [col, row], world, .. } = self.tiles[tile as usize];
        for (which, [cols, rows]) in STEPS[half].into_iter().enumerate() {
            if wanted >> which & 1 == 1 && self.tiles[tile as usize].windows[half][which] == MISSING {
                self.create_tile(world as usize, [col + cols, row + rows]);
            }
        }
        self.tiles[tile as usize].windows[half]
    }

    fn create_tile(&mut self, world: WorldNumber, place: [i32; 2]) -> u32 {
        let tile = self.free_tiles.pop().unwrap_or_else(|| {
            self.tiles.push(Tile::default());
            self.cells.resize(self.tiles.len() * 2 * self.plane_count, SmallTile::EMPTY);
            self.tiles.len() as u32 - 1
        });
        let mut windows = [[tile; 4]; 2];
        for half in 0..2 {
            for which in 1..4 {
                let [cols, rows] = STEPS[half][which];
                let neighbour = self.tile_at(world, [place[0] + cols, place[1] + rows]);
                windows[half][which] = neighbour;
                self.tiles[neighbour as usize].windows[1 - half][which] = tile;
            }
        }
        self.tiles[tile as usize] = Tile { windows, place, world: world as u32, ..Tile::default() };
        self.worlds[world].list.push(tile);
        self.worlds[world].by_place.insert(place, tile);
        tile
    }

    /// Frees the tiles of `world` that are empty and asleep, such as those that a ship has crossed.
    pub fn free_empty_tiles(&mut self, world: WorldNumber) {
        let mut list = std::mem::take(&mut self.worlds[world].list);
        list.retain(|tile| {
            let Tile { windows, place, is_awake, .. } = self.tiles[*tile as usize];
            if is_awake || self.both_halves(*tile).iter().any(|plane| *plane != SmallTile::EMPTY) {
                return true;
            }
            for (half, neighbours) in windows.iter().enumerate() {
                for (which, neighbour) in neighbours.iter().enumerate().skip(1) {
                    self.tiles[*neighbour as usize].windows[1 - half][which] = MISSING;
                }
            }
            self.worlds[world].by_place.remove(&place);
            self.free_tiles.push(*tile);
            false
        });
        self.worlds[world].list = list;
    }

    pub fn awake_count(&self) -> usize {
        self.awake.len()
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

    /// Returns the cells of a tile that are alive or dying.
    fn occupied(&self, tile: u32) -> SmallTile {
        let mut occupied = SmallTile::EMPTY;
        for plane in self.planes(tile) {
            occupied.0.iter_mut().zip(&plane.0).for_each(|(all, row)| *all |= row);
        }
        occupied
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

    /// Brings the [`Tile::summary`] of each tile of `world` up to date.
    pub fn update_summaries(&mut self, world: WorldNumber) {
        for index in 0..self.worlds[world].list.len() {
            let tile = self.worlds[world].list[index];
            if self.tile(tile).is_summary_stale {
                self.update_summary(tile);
            }
        }
    }

    fn update_summary(&mut self, tile: u32) {
        let rows = self.occupied(tile).0;
        let summary = Summary {
            population: rows.iter().map(|row| row.count_ones()).sum(),
            rising_diagonals: rows.iter().rfold(0, |all, row| all << 1 | u64::from(*row)),
            falling_diagonals: rows.iter().fold(0, |all, row| all << 1 | u64::from(*row)),
        };
        self.tiles[tile as usize].summary = summary;
        self.tiles[tile as usize].is_summary_stale = false;
    }

    /// Returns the number of cells that are alive or dying.
    pub fn population(&self, world: WorldNumber) -> u32 {
        let of_tile = |tile: &u32| self.occupied(*tile).0.iter().map(|row| row.count_ones()).sum::<u32>();
        self.tiles_of(world).iter().map(of_tile).sum()
    }

    /// Replaces one plane of the tile at `place`.
    pub fn set_plane(&mut self, world: WorldNumber, place: [i32; 2], plane: usize, cells: SmallTile) {
        let tile = match self.tile_at(world, place) {
            MISSING => self.create_tile(world, place),
            tile => tile,
        };
        self.both_halves(tile)[plane] = cells;
        self.update_summary(tile);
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
        // No pass gives these rows, so half 1 is sure to change.
        let first_plane_of_half_1 = self.plane_count;
        self.both_halves(tile)[first_plane_of_half_1] = SmallTile([u32::MAX; SmallTile::SIDE]);
        for reader in self.with_readers(tile, 0, 0b1111) {
            if !std::mem::replace(&mut self.tiles[reader as usize].is_awake, true) {
                self.awake.push(reader);
            }
        }
    }

    /// Adds a world that has those of `cells` that lie in `area`.
    pub fn add_cells(&mut self, cells: &Cells, area: Rect) -> WorldNumber {
        let world = self.add_world();
        let cells = cells.cropped(area);
        let tiles_along =
            |start: i64, end: i64| start.div_euclid(SIDE.into())..=(end - 1).div_euclid(SIDE.into());
        for (at, _) in cells.blocks() {
            let block = at.rect().moved(area.col, area.row);
            for row in tiles_along(block.row, block.bottom()) {
                for col in tiles_along(block.col, block.right()) {
                    let corner = CellPos { col: col * i64::from(SIDE), row: row * i64::from(SIDE) };
                    self.copy_tile(
                        world,
                        [col as i32, row as i32],
                        &cells,
                        corner.moved(-area.col, -area.row),
                    );
                }
            }
        }
        world
    }

    /// Fills the tile at `place` with the square of `cells` from `corner` on.
    fn copy_tile(&mut self, world: WorldNumber, place: [i32; 2], cells: &Cells, corner: CellPos) {
        let mut planes: Vec<_> = cells.planes().map(|plane| plane.square(corner)).collect();
        // In `cells`, plane 0 has the dying cells too.
        for row in 0..SmallTile::SIDE {
            planes[0][row] &= !planes[1..].iter().fold(0, |dying, digits| dying | digits[row]);
        }
        for (plane, square) in planes.iter().enumerate() {
            let rows = SmallTile(std::array::from_fn(|row| square[row] as u32 & SmallTile::ROW_MASK));
            if rows != SmallTile::EMPTY {
                self.set_plane(world, place, plane, rows);
            }
        }
    }

    /// Returns a copy of the cells of `tiles`.
    pub fn cells_of(&self, tiles: &[u32]) -> Cells {
        let mut cells = Cells::over(Topology::PLANE.extent());
        for tile in tiles {
            let corner = self.corner(*tile);
            let planes = [self.occupied(*tile)].into_iter().chain(self.planes(*tile)[1..].iter().copied());
            for (plane, rows) in planes.enumerate().filter(|(_, rows)| *rows != SmallTile::EMPTY) {
                let mut block = EMPTY_BLOCK;
                block.iter_mut().zip(rows.0).for_each(|(word, row)| *word = row.into());
                cells.plane_mut(plane).overlay_block(&block, corner.col, corner.row);
            }
        }
        cells
    }
}
