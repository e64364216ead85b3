//! The rotations and reflections of a grid of squares or of hexagons.

use crate::life::world::Orientation;

/// A rotation or reflection, given by what it makes of a step to the right and of a step down, in columns and rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry(pub(super) [[i64; 2]; 2]);

impl Symmetry {
    pub const IDENTITY: Self = Self([[1, 0], [0, 1]]);
    /// The reflection in the main diagonal, which is a symmetry of squares and of hexagons.
    pub(super) const DIAGONAL: Self = Self([[0, 1], [1, 0]]);

    /// Applies the symmetry to an offset in columns and rows.
    pub fn step(self, [cols, rows]: [i64; 2]) -> [i64; 2] {
        let Self([right, down]) = self;
        [cols * right[0] + rows * down[0], cols * right[1] + rows * down[1]]
    }

    /// Returns this symmetry followed by `next`.
    pub fn then(self, next: Self) -> Self {
        Self(self.0.map(|step| next.step(step)))
    }

    /// Applies the symmetry to a 3x3 square of cells, whose bits run in reading order from bit 8 down. A rotation of
    /// hexagons moves the two corners that are not neighbours out of the square, so they are dropped.
    pub(super) fn arrangement(self, cells: u16) -> u16 {
        // Each bit becomes a column and a row from -1 to 1, counted from the middle cell at bit 4, and then a bit
        // again.
        let live = (0..9).filter(|bit| cells >> bit & 1 == 1);
        let moved = live.map(|bit| self.step([1 - bit % 3, 1 - bit / 3]));
        moved
            .filter(|[col, row]| col.abs().max(row.abs()) <= 1)
            .map(|[col, row]| 1 << (4 - col - 3 * row))
            .sum()
    }
}

impl From<Orientation> for Symmetry {
    fn from(orientation: Orientation) -> Self {
        Self([orientation.step(1, 0), orientation.step(0, 1)])
    }
}
