//! One generation of cells on the plane, sorted into *groups*: sets of cells that are linked by being within two cells
//! of each other.

use std::ops::Range;
use std::sync::Arc;

use crate::life::analysis::bit_grid::BitGrid;
use crate::life::analysis::groups::Groups;
use crate::life::analysis::recognizer::{Part, Recognizer};
use crate::life::analysis::scratch_run::empty_plane;
use crate::life::analysis::shape::{BitShape, is_small, set_bits};
use crate::life::world::{CellPos, Cells, Rect, Topology, planes_of};
use crate::shared::memory;

/// The longest side of a frame, in cells. `Groups` counts columns and rows in 16 bits.
const LONGEST_SIDE: i64 = 1 << 14;
/// The greatest area of a frame, in cells, which take a bit each for two states.
const GREATEST_AREA: u128 = 1 << 26;
/// A group that repeats alone within this many generations is a finished object.
const SHORT_PERIOD: u32 = 4;

pub struct Frame {
    pub groups: Groups,
}

impl Frame {
    /// Returns `None` if the cells are spread too widely, or memory is short.
    pub fn of(cells: &Cells) -> Option<Self> {
        let bounds = cells.bounds().unwrap_or(CellPos::ORIGIN.rect());
        if bounds.size.width.max(bounds.size.height) > LONGEST_SIDE || bounds.size.area() > GREATEST_AREA {
            return None;
        }
        memory::check(0, bounds.size.area() as u64 / 8 * cells.planes().count() as u64).ok()?;
        Some(Self::of_grid(BitGrid::of(cells, Topology::PLANE, bounds, false)))
    }

    pub fn of_grid(grid: BitGrid) -> Self {
        Self { groups: Groups::of(grid) }
    }

    pub fn all(&self) -> Range<usize> {
        0..self.groups.count()
    }

    pub fn rect(&self, group: usize) -> Rect {
        self.groups.rect(group)
    }

    /// Returns the group of the cell at `pos`, if that is not in state 0.
    pub fn group_at(&self, pos: CellPos) -> Option<usize> {
        (self.groups.grid.row_from(pos) & 1 == 1).then(|| self.groups.at(pos))
    }

    pub fn positions(&self, group: usize) -> impl Iterator<Item = CellPos> {
        let words = self.groups.words(group, self.rect(group));
        words.flat_map(|(start, word)| set_bits(word.into()).map(move |col| start.moved(col, 0)))
    }

    pub fn cells_of(&self, groups: impl IntoIterator<Item = usize>) -> Cells {
        let mut cells = empty_plane();
        for pos in groups.into_iter().flat_map(|group| self.positions(group)) {
            for plane in planes_of(1 + self.groups.grid.age(pos)) {
                cells.plane_mut(plane).add_run(pos, 1);
            }
        }
        cells
    }

    /// Returns `None` if the group is too large for an object.
    pub fn shape(&self, group: usize) -> Option<BitShape> {
        is_small(self.rect(group)).then(|| {
            let mut shape = BitShape::EMPTY;
            self.groups.copy_into(group, &mut shape);
            shape
        })
    }

    /// Returns the objects that a group consists of, if it has a short period.
    pub fn finished_objects(&self, group: usize, recognizer: &mut Recognizer) -> Option<Arc<[Part]>> {
        recognizer.parts(&self.shape(group)?, SHORT_PERIOD)
    }

    /// Returns the group of `later` that is the same as `group`, moved by so many columns and rows.
    pub fn twin(&self, group: usize, later: &Self, [cols, rows]: [i64; 2]) -> Option<usize> {
        let twin = later.group_at(self.groups.first(group).moved(cols, rows))?;
        let here = self.positions(group).map(|pos| (pos.moved(cols, rows), self.groups.grid.age(pos)));
        let there = later.positions(twin).map(|pos| (pos, later.groups.grid.age(pos)));
        here.eq(there).then_some(twin)
    }
}
