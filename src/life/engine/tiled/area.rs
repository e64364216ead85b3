//! Small rectangles of cells, relative to the top left of a tile.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use crate::life::world::{CellPos, Rect, Size};

/// `right` and `bottom` are exclusive. `shaders/tiles/tile.wgsl` has the same struct.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
pub struct Area {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

/// A coordinate far outside any tile and its margin, and small enough that moving it cannot overflow.
const FAR: i32 = 1 << 20;

impl Default for Area {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Area {
    /// The one value that stands for an empty area. Its sides are inverted, so that it adds nothing to a union.
    pub const EMPTY: Self = Self { left: FAR, top: FAR, right: -FAR, bottom: -FAR };

    /// Returns `rect` relative to `corner`, with its sides limited to [`FAR`].
    pub fn of(rect: Rect, corner: CellPos) -> Self {
        let local = |position: i64, from: i64| (position - from).clamp((-FAR).into(), FAR.into()) as i32;
        Self {
            left: local(rect.col, corner.col),
            top: local(rect.row, corner.row),
            right: local(rect.right(), corner.col),
            bottom: local(rect.bottom(), corner.row),
        }
    }

    /// Returns the bounds of the set bits in `rows`. `columns` is the bitwise OR of those rows, and must not be
    /// zero.
    pub fn around(columns: &[u64], rows: Range<usize>) -> Self {
        let first = columns.iter().position(|word| *word != 0).unwrap_or_default();
        let last = columns.iter().rposition(|word| *word != 0).unwrap_or_default();
        Self {
            left: (64 * first as u32 + columns[first].trailing_zeros()) as i32,
            top: rows.start as i32,
            right: (64 * last as u32 + 64 - columns[last].leading_zeros()) as i32,
            bottom: rows.end as i32,
        }
    }

    /// Converts to world coordinates, for a tile whose top left is at `corner`. The area must not be empty.
    pub fn rect(self, corner: CellPos) -> Rect {
        let size = Size { width: (self.right - self.left).into(), height: (self.bottom - self.top).into() };
        Rect::new(corner.moved(self.left.into(), self.top.into()), size)
    }

    pub fn is_empty(self) -> bool {
        self.left >= self.right || self.top >= self.bottom
    }

    /// Returns the area's rows as indices. The area must lie inside its tile.
    pub fn rows(self) -> Range<usize> {
        if self.is_empty() { 0..0 } else { self.top as usize..self.bottom as usize }
    }

    pub fn moved(self, cols: i32, rows: i32) -> Self {
        Self {
            left: self.left + cols,
            top: self.top + rows,
            right: self.right + cols,
            bottom: self.bottom + rows,
        }
    }

    pub fn grown(self, margin: i32) -> Self {
        Self {
            left: self.left - margin,
            top: self.top - margin,
            right: self.right + margin,
            bottom: self.bottom + margin,
        }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub fn intersection(self, other: Self) -> Self {
        let shared = Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        };
        if shared.is_empty() { Self::EMPTY } else { shared }
    }

    /// Whether `other` lies entirely inside this area.
    pub fn holds(self, other: Self) -> bool {
        self.union(other) == self
    }
}
