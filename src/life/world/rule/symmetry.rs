//! The turns and mirrorings of a grid of squares or of hexagons, and which of them a rule is blind to.

use super::{Arrangement, Neighbourhood, Rule};
use crate::life::world::Orientation;

/// What becomes of a step to the right and of a step down, in columns and rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry([[i64; 2]; 2]);

impl Symmetry {
    pub const IDENTITY: Self = Self([[1, 0], [0, 1]]);
    /// A mirror of both grids.
    const DIAGONAL: Self = Self([[0, 1], [1, 0]]);

    pub fn step(self, [cols, rows]: [i64; 2]) -> [i64; 2] {
        let Self([right, down]) = self;
        [cols * right[0] + rows * down[0], cols * right[1] + rows * down[1]]
    }

    pub fn then(self, next: Self) -> Self {
        Self(self.0.map(|step| next.step(step)))
    }

    /// A turn of hexagons takes the two corners that are no neighbours out of the square, and they are dropped.
    pub(super) fn arrangement(self, cells: Arrangement) -> Arrangement {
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

impl Neighbourhood {
    /// Clockwise from none: by quarters, or for hexagons by sixths.
    pub fn turns(self) -> Vec<Symmetry> {
        let turn = Symmetry([if self == Self::Hexagonal { [1, 1] } else { [0, 1] }, [-1, 0]]);
        let next = |last: &Symmetry| Some(last.then(turn)).filter(|next| *next != Symmetry::IDENTITY);
        std::iter::successors(Some(Symmetry::IDENTITY), next).collect()
    }

    /// The turns, and then their mirror images.
    pub fn symmetries(self) -> Vec<Symmetry> {
        let turns = self.turns();
        turns.iter().copied().chain(turns.iter().map(|turn| turn.then(Symmetry::DIAGONAL))).collect()
    }
}

impl Rule {
    /// Whether a pattern that is turned so runs as its own image.
    pub fn is_unchanged_by(&self, symmetry: Symmetry) -> bool {
        (0..512).all(|cells| self.next(cells) == self.next(symmetry.arrangement(cells)))
    }

    /// Those of its grid that it is unchanged by.
    pub fn symmetries(&self) -> Vec<Symmetry> {
        let all = self.neighbourhood.symmetries().into_iter();
        all.filter(|symmetry| self.is_unchanged_by(*symmetry)).collect()
    }
}
