//! Sets of cells as sorted lists, in a form that is independent of position. Unlike the bit rows of the
//! census, they may have any size and any number of states.
//!
//! A *ring* is an axis that wraps, because the world's edges on it are joined. The *seam* is that join.

use rustc_hash::FxHashMap;

use super::axis::{Axes, Axis, wrapped};
use crate::life::analysis::set_bits;
use crate::life::world::{BLOCK_SIDE, Block, BlockPos, CellPos, Cells, Rect, Size, low_bits};

/// At range 1, two cells that are further apart than this have no neighbour in common. Under a longer range the groups
/// are only a start, and are joined later wherever they interact.
const GROUP_GAP: i64 = 2;

/// A cell that is not dead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub row: i64,
    pub col: i64,
    pub state: u8,
}

impl Cell {
    pub fn pos(self) -> CellPos {
        CellPos { col: self.col, row: self.row }
    }

    pub fn moved(self, axes: Axes, cols: i64, rows: i64) -> Self {
        let CellPos { col, row } = wrapped(axes, self.pos().moved(cols, rows));
        Self { row, col, ..self }
    }
}

/// Cells in reading order, relative to the top left corner of their bounding box.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct SparseShape {
    pub cells: Vec<Cell>,
}

/// A shape and the position of its corner.
#[derive(Clone)]
pub struct PlacedShape {
    pub shape: SparseShape,
    pub corner: CellPos,
}

impl PlacedShape {
    pub fn new(mut cells: Vec<Cell>, axes: Axes) -> Self {
        let col = first_coordinate(cells.iter().map(|cell| cell.col), axes[0]);
        let row = first_coordinate(cells.iter().map(|cell| cell.row), axes[1]);
        for cell in &mut cells {
            *cell = cell.moved(axes, -col, -row);
        }
        cells.sort_unstable();
        Self { shape: SparseShape { cells }, corner: CellPos { col, row } }
    }
}

impl SparseShape {
    pub fn size(&self) -> Size {
        let width = self.cells.iter().map(|cell| cell.col + 1).max().unwrap_or(1);
        Size { width, height: self.cells.last().map_or(1, |cell| cell.row + 1) }
    }

    pub fn cells_at(&self, corner: CellPos, axes: Axes) -> impl Iterator<Item = Cell> {
        self.cells.iter().map(move |cell| cell.moved(axes, corner.col, corner.row))
    }
}

/// Returns where a shape begins along an axis. On a ring, it begins after its widest gap.
fn first_coordinate(coordinates: impl Iterator<Item = i64>, axis: Axis) -> i64 {
    let Axis::Ring(length) = axis else { return coordinates.min().unwrap_or(0) };
    let mut used: Vec<i64> = coordinates.collect();
    used.sort_unstable();
    used.dedup();
    // Pair each coordinate with the one before it. The first is preceded by the last, one turn earlier.
    let before = used.last().map(|last| last - length).into_iter().chain(used.iter().copied());
    let widest = used.iter().zip(before).max_by_key(|(after, before)| *after - before);
    widest.map_or(0, |(after, _)| *after)
}

/// Returns every cell that is not dead, in no particular order.
pub fn list_cells(cells: &Cells) -> impl Iterator<Item = Cell> {
    let has_many_states = cells.planes().count() > 1;
    cells.blocks().flat_map(move |(at, block)| {
        let positions = (0..).zip(block).flat_map(move |(row, word)| {
            set_bits(u128::from(*word)).map(move |col| at.top_left().moved(col, row))
        });
        positions.map(move |pos| Cell {
            row: pos.row,
            col: pos.col,
            state: if has_many_states { cells.state(pos) } else { 1 },
        })
    })
}

/// Returns the sets of cells that are linked by distances of at most [`GROUP_GAP`]. No group reaches over a
/// seam. A group is cut off as soon as it has more than `max_cells`.
pub fn groups(cells: &Cells, max_cells: usize) -> impl Iterator<Item = Vec<Cell>> {
    let mut ungrouped: FxHashMap<BlockPos, Block> = cells.blocks().map(|(at, block)| (at, *block)).collect();
    list_cells(cells).filter_map(move |seed| {
        let mut group: Vec<CellPos> = Vec::new();
        take_cells(&mut ungrouped, seed.pos().rect(), &mut group);
        let mut visited = 0;
        while visited < group.len() && group.len() <= max_cells {
            let near = group[visited].rect().grown(GROUP_GAP);
            take_cells(&mut ungrouped, near, &mut group);
            visited += 1;
        }
        let with_state = |pos: &CellPos| Cell { row: pos.row, col: pos.col, state: cells.state(*pos) };
        (!group.is_empty()).then(|| group.iter().map(with_state).collect())
    })
}

/// Moves the cells of a small rectangle from `blocks` to `taken`.
fn take_cells(blocks: &mut FxHashMap<BlockPos, Block>, rect: Rect, taken: &mut Vec<CellPos>) {
    let (block_rows, block_cols) = rect.block_ranges();
    for at in block_rows.flat_map(|row| block_cols.clone().map(move |col| BlockPos { row, col })) {
        let Some(block) = blocks.get_mut(&at) else { continue };
        let Some(part) = rect.intersection(at.rect()) else { continue };
        let mask = low_bits(part.size.width) << part.col.rem_euclid(BLOCK_SIDE);
        for row in part.row..part.bottom() {
            let word = &mut block[row.rem_euclid(BLOCK_SIDE) as usize];
            taken.extend(
                set_bits(u128::from(*word & mask)).map(|col| CellPos { col: at.top_left().col + col, row }),
            );
            *word &= !mask;
        }
    }
}
