//! Counts the objects of a world that has fallen asleep, as nearly every soup of Life does.
//!
//! A *group* is a set of cells that are linked by being within two cells of each other. Each is counted with the tile
//! that has its first cell in reading order, and is traced in a copy of that tile and of the cells around it.

use super::arena::{Arena, WorldNumber};
use super::catalogue::{Catalogue, Kind};
use crate::life::engine::SmallTile;

const SIDE: usize = SmallTile::SIDE;
/// The copy has this many columns on each side of the tile.
const COLUMNS_BESIDE: usize = 20;
/// The copy starts with four empty rows, so that no index needs clamping. Two rows of the tile above follow, then the
/// tile itself from this row on, then the tile below, and four more empty rows.
const FIRST_OWN_ROW: usize = 6;
const END_OF_CELLS: usize = FIRST_OWN_ROW + 2 * SIDE;
const ROWS: usize = END_OF_CELLS + 4;
const OWN_COLUMNS: u64 = (SmallTile::ROW_MASK as u64) << COLUMNS_BESIDE;
/// A group that has a cell in these columns may go on outside the copy.
const OUTER_COLUMNS: u64 = 0b11 << 62 | 0b11;

/// Adds the objects of `world` to `found`. Returns `None` if a group is too large, has dying cells, or does not repeat
/// alone within a few generations. The world must have been surveyed.
pub fn count(
    arena: &Arena,
    world: WorldNumber,
    catalogue: &mut Catalogue,
    found: &mut Vec<Kind>,
) -> Option<()> {
    for tile in arena.tiles_of(world).iter().filter(|tile| arena.tile(**tile).population > 0) {
        if arena.planes(*tile)[1..].iter().any(|ages| *ages != SmallTile::EMPTY) {
            return None;
        }
        let mut cells = copy_around(arena, world, arena.tile(*tile).place);
        for row in FIRST_OWN_ROW..FIRST_OWN_ROW + SIDE {
            while cells[row] & OWN_COLUMNS != 0 {
                let first_cell = 1 << (cells[row] & OWN_COLUMNS).trailing_zeros();
                let mut group = [0; ROWS];
                group[row] = first_cell;
                let [top, bottom] = take_group(&mut cells, &mut group, row);
                if top < row || group[row] & (first_cell - 1) != 0 {
                    // The group belongs to another tile.
                    continue;
                }
                let columns = group[top..=bottom].iter().fold(0, |all, row| all | row);
                let left = columns.trailing_zeros();
                if columns & OUTER_COLUMNS != 0
                    || bottom + 2 >= END_OF_CELLS
                    || columns >> left > u32::MAX.into()
                {
                    return None;
                }
                let mut cropped = [0; ROWS];
                cropped
                    .iter_mut()
                    .zip(&group[top..=bottom])
                    .for_each(|(cropped, row)| *cropped = (row >> left) as u32);
                catalogue.add_group(&cropped[..=bottom - top], found)?;
            }
        }
    }
    Some(())
}

fn copy_around(arena: &Arena, world: WorldNumber, [col, row]: [i32; 2]) -> [u64; ROWS] {
    let mut cells = [0; ROWS];
    for (tiles_down, first_row, rows) in [
        (-1, SIDE - 2, FIRST_OWN_ROW - 2..FIRST_OWN_ROW),
        (0, 0, FIRST_OWN_ROW..FIRST_OWN_ROW + SIDE),
        (1, 0, FIRST_OWN_ROW + SIDE..END_OF_CELLS),
    ] {
        let live = |tiles_right: i32| {
            &arena.planes(arena.tile_at(world, [col + tiles_right, row + tiles_down]))[0].0[first_row..]
        };
        for (((cells, left), middle), right) in cells[rows].iter_mut().zip(live(-1)).zip(live(0)).zip(live(1))
        {
            *cells = u64::from(*left) >> (SIDE - COLUMNS_BESIDE)
                | u64::from(*middle) << COLUMNS_BESIDE
                | u64::from(*right) << (COLUMNS_BESIDE + SIDE);
        }
    }
    cells
}

/// Moves the cells that are linked to `group` from `cells` into it. At first it has one cell, in `first_row`. Returns
/// its first and its last row.
fn take_group(cells: &mut [u64; ROWS], group: &mut [u64; ROWS], first_row: usize) -> [usize; 2] {
    cells[first_row] ^= group[first_row];
    let mut top = first_row;
    let mut bottom = first_row;
    loop {
        let mut has_grown = false;
        let mut row = top - 2;
        while row <= bottom + 2 {
            let near = group[row - 2..=row + 2].iter().fold(0, |all, row| all | row);
            let near = near | near << 1 | near >> 1;
            let linked = cells[row] & (near | near << 1 | near >> 1);
            cells[row] ^= linked;
            group[row] |= linked;
            if linked != 0 {
                has_grown = true;
                top = top.min(row);
                bottom = bottom.max(row);
            }
            row += 1;
        }
        if !has_grown {
            return [top, bottom];
        }
    }
}
