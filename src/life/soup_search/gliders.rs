//! Takes away the gliders that nothing can ever catch, so that the rest of their soup can fall asleep.
//!
//! Under Life and many rules like it, the [front](super::arena::HEADINGS) of any pattern moves by at most 1 in two
//! generations, which is the glider's own speed. A glider that is clear of the front therefore stays clear.

use super::arena::{Arena, HEADINGS, NO_FRONT, SIDE, WorldNumber};
use super::codes;
use super::rule::SearchRule;
use crate::life::analysis::ObjectFinder;
use crate::life::engine::SmallTile;
use crate::life::world::{Arrangement, CENTRE, CellPos};

/// The phases of a glider with the first heading, as three rows each. The leftmost cell is bit 0.
const PHASES: [[u32; 3]; 4] =
    [[0b010, 0b100, 0b111], [0b101, 0b110, 0b010], [0b100, 0b101, 0b110], [0b001, 0b110, 0b011]];
/// How far the rear corner of a glider's box must be ahead of the front. Cells whose progress differs by 5 share no
/// neighbour, and the front can gain 2 on the glider within one of its periods.
pub const CLEARANCE: i32 = 7;
/// The empty cells that a glider needs around its box, so that it cannot touch another with the same heading.
const EMPTY_MARGIN: i64 = 3;

/// Whether the glider flies under `rule`, and no front is faster.
pub fn can_escape(rule: SearchRule, finder: &mut ObjectFinder) -> bool {
    let table = rule.table();
    // To move faster, a front needs a birth with fewer than three neighbours, or the middle one of these to survive:
    //     ooo    .oo
    //     oo.    oo.
    //     o..    o..
    let has_few_neighbours = |cells: &Arrangement| cells & CENTRE == 0 && cells.count_ones() < 3;
    let speeders = (0..512).filter(has_few_neighbours).chain([0o764, 0o364]);
    let mut flies = |phase: &[u32; 3]| match finder.in_group(phase).as_deref() {
        Some([(object, place)]) => object.apgcode == codes::GLIDER && place.shift == [1, 1],
        _ => false,
    };
    table.states() == 2
        && table.symmetries().len() == 8
        && !speeders.into_iter().any(|cells| table.next(cells))
        && PHASES.iter().all(&mut flies)
}

/// Returns the phases of a glider with one of the [`HEADINGS`].
pub fn phases([cols, rows]: [i32; 2]) -> [[u32; 3]; 4] {
    PHASES.map(|phase| {
        let [top, middle, bottom] = phase.map(|row| if cols < 0 { row.reverse_bits() >> 29 } else { row });
        if rows < 0 { [bottom, middle, top] } else { [top, middle, bottom] }
    })
}

/// Removes the gliders of `world` that are clear of everything else along the heading with this number, and returns how
/// many there were. The world must have been surveyed.
pub fn remove_escaped(arena: &mut Arena, world: WorldNumber, heading: usize) -> u32 {
    // Gliders are taken off the front one by one, until it consists of something else.
    let mut taken = Vec::new();
    let mut front = loop {
        let front_of = |tile: &u32| arena.tile(*tile).fronts[heading];
        let Some(tile) = arena.tiles_of(world).iter().copied().max_by_key(front_of) else { break NO_FRONT };
        let front = front_of(&tile);
        let Some(glider) = Glider::at_front(arena, world, tile, heading, front) else { break front };
        glider.toggle(arena, world);
        taken.push(glider);
    };
    // A glider that is not clear stays, and is then part of the front that the others have to be clear of.
    taken.sort_by_key(|glider| -glider.rear);
    while let Some(glider) = taken.pop_if(|glider| glider.rear < front + CLEARANCE) {
        glider.toggle(arena, world);
        front = front.max(glider.rear + 4);
    }
    taken.len() as u32
}

/// A glider that lies within one tile. One that crosses into another is simply found a little later.
struct Glider {
    tile: u32,
    /// The column and the row of its box in the tile.
    left: usize,
    top: usize,
    rows: [u32; 3],
    /// The progress of the rear corner of its box.
    rear: i32,
}

impl Glider {
    /// Returns the glider to which a cell of `tile` with the progress `front` belongs, if nothing is near it.
    fn at_front(arena: &Arena, world: WorldNumber, tile: u32, heading: usize, front: i32) -> Option<Self> {
        if !arena.is_awake(tile) || front == NO_FRONT {
            return None;
        }
        let [col_sign, row_sign] = HEADINGS[heading];
        let corner = arena.corner(tile);
        let progress =
            |col: i32, row: i32| col_sign * (corner.col as i32 + col) + row_sign * (corner.row as i32 + row);
        let SmallTile(cells) = &arena.planes(tile)[0];
        let column_at_front = |row: i32| col_sign * (front - progress(0, row));
        let row = (0..SIDE)
            .find(|row| cells[*row as usize].unbounded_shr(column_at_front(*row) as u32) & 1 == 1)?;
        // In each phase, the uppermost cell at the front is in the box's leading corner, or next to it along an edge.
        let left = column_at_front(row) - (col_sign + 1);
        let top = row - (row_sign + 1);
        let phases = phases(HEADINGS[heading]);
        [[left, top], [left + col_sign, top], [left, top + row_sign]].into_iter().find_map(|[left, top]| {
            if left.min(top) < 0 || left.max(top) > SIDE - 3 {
                return None;
            }
            let rows = [0, 1, 2].map(|down| cells[top as usize + down] >> left & 0b111);
            let is_glider =
                phases.contains(&rows) && is_alone(arena, world, corner.moved(left.into(), top.into()));
            let rear = progress(left + 1, top + 1) - 2;
            is_glider.then_some(Self { tile, left: left as usize, top: top as usize, rows, rear })
        })
    }

    /// Removes the glider, or puts it back.
    fn toggle(&self, arena: &mut Arena, world: WorldNumber) {
        let mut cells = arena.planes(self.tile)[0];
        for (row, own) in cells.0[self.top..].iter_mut().zip(self.rows) {
            *row ^= own << self.left;
        }
        arena.set_plane(world, arena.tile(self.tile).place, 0, cells);
    }
}

/// Whether the box at `corner` and its margin have no cells but a glider's five.
fn is_alone(arena: &Arena, world: WorldNumber, corner: CellPos) -> bool {
    let side = 3 + 2 * EMPTY_MARGIN;
    let row =
        |down: i64| arena.row_from(world, corner.moved(-EMPTY_MARGIN, down - EMPTY_MARGIN)) % (1 << side);
    (0..side).map(|down| row(down).count_ones()).sum::<u32>() == 5
}
