//! Copying cells into an arena and out of it, which only unusual soups and scripts need.

use super::arena::{Arena, SIDE, WorldNumber};
use crate::life::engine::SmallTile;
use crate::life::world::{CellPos, Cells, EMPTY_BLOCK, Rect, Topology};

impl Arena {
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
            let planes = [SmallTile::union(self.planes(*tile))]
                .into_iter()
                .chain(self.planes(*tile)[1..].iter().copied());
            for (plane, rows) in planes.enumerate().filter(|(_, rows)| *rows != SmallTile::EMPTY) {
                let mut block = EMPTY_BLOCK;
                block.iter_mut().zip(rows.0).for_each(|(word, row)| *word = row.into());
                cells.plane_mut(plane).overlay_block(&block, corner.col, corner.row);
            }
        }
        cells
    }
}
