//! The copies of a world that tile the plane around it.

use std::ops::RangeInclusive;

use super::{Edges, Seam, Topology};
use crate::life::world::{Orientation, Rect, Spot, Transform};

/// A part of the world, as it shows in one copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    /// Inside the world.
    pub rect: Rect,
    /// From the world to that copy. The world itself has the identity.
    pub to_copy: Transform,
}

impl Topology {
    /// What shows in `rect`, a piece for each copy under it. See [`Self::copies_under`] for how many.
    pub fn pieces(self, rect: Rect) -> impl Iterator<Item = Piece> {
        // Copies lie in rows, which a shift of the top and bottom edges moves sideways; or else in columns.
        let across = self.join.seam;
        let along = if across == Seam::TopBottom { Seam::LeftRight } else { Seam::TopBottom };
        let copies = self.crossings(across, rect, 0).flat_map(move |lane| {
            let offset = self.lane_offset(lane);
            self.crossings(along, rect, offset).map(move |place| match across {
                Seam::TopBottom => self.copy(place, lane).moved(offset, 0),
                Seam::LeftRight => self.copy(lane, place).moved(0, offset),
            })
        });
        copies.filter_map(move |to_copy| {
            let seen = to_copy.rect(self.extent()).intersection(rect)?;
            Some(Piece { rect: to_copy.inverse().rect(seen), to_copy })
        })
    }

    /// [`Self::pieces`] for editing: a rectangle larger than a world with seams covers it once, from its
    /// own top left.
    pub fn pieces_once(self, rect: Rect) -> impl Iterator<Item = Piece> {
        let size = if self.has_seams() { rect.size.min(self.extent().size) } else { rect.size };
        self.pieces(Rect { size, ..rect })
    }

    /// About how many pieces `rect` has.
    pub fn copies_under(self, rect: Rect) -> u128 {
        let count = |seam| {
            let crossings = self.crossings(seam, rect, 0);
            u128::from(crossings.end().abs_diff(*crossings.start())) + 1
        };
        count(Seam::TopBottom) * count(Seam::LeftRight)
    }

    /// The cell of the world that shows at `spot`, if any does.
    pub fn fold(self, spot: Spot) -> Option<Spot> {
        self.pieces(spot.rect()).next().map(|piece| piece.rect.top_left())
    }

    /// The copies under `rect`, by how often `seam` is crossed to reach them from one that is moved by `offset`.
    fn crossings(self, seam: Seam, rect: Rect, offset: i64) -> RangeInclusive<i64> {
        let (side, start, end) = match seam {
            Seam::TopBottom => (self.height, rect.row, rect.bottom()),
            Seam::LeftRight => (self.width, rect.col, rect.right()),
        };
        match side.filter(|_| self.has_seams()) {
            Some(side) => (start - offset).div_euclid(side)..=(end - 1 - offset).div_euclid(side),
            None => 0..=0,
        }
    }

    /// How far along the special seam the copies are moved that lie `lane` crossings beyond it.
    fn lane_offset(self, lane: i64) -> i64 {
        let size = self.extent().size;
        let length = if self.join.seam == Seam::TopBottom { size.width } else { size.height };
        match self.edges {
            Edges::Klein => -lane.rem_euclid(2) * self.join.shift,
            _ => (-i128::from(lane) * i128::from(self.join.shift) % i128::from(length)) as i64,
        }
    }

    /// The copy that lies so many worlds to the right and down, before any shift.
    fn copy(self, right: i64, down: i64) -> Transform {
        let (odd_right, odd_down) = (right % 2 != 0, down % 2 != 0);
        let orientation = match (self.edges, self.join.seam) {
            (Edges::Torus | Edges::Dead | Edges::Plane, _) => Orientation::UPRIGHT,
            (Edges::Klein, Seam::TopBottom) => Orientation { flips_cols: odd_down, ..Orientation::UPRIGHT },
            (Edges::Klein, Seam::LeftRight) => Orientation { flips_rows: odd_right, ..Orientation::UPRIGHT },
            (Edges::Cross, _) => {
                Orientation { transposed: false, flips_cols: odd_down, flips_rows: odd_right }
            }
            // Quarter turns about the poles, which are the top left and the bottom right corner.
            (Edges::Sphere, _) => {
                Orientation { transposed: odd_right != odd_down, flips_cols: odd_right, flips_rows: odd_down }
            }
        };
        let home = self.extent();
        let corner = home.top_left().moved(right * home.size.width, down * home.size.height);
        Transform::placing(home, orientation, corner)
    }
}
