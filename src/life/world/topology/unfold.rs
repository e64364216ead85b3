//! The copies of a world that tile the plane around it. Crossing a *seam*, which is a pair of joined edges, leads from
//! one copy into the next.

use std::ops::RangeInclusive;

use super::{Edges, Seam, Topology};
use crate::life::world::{CellPos, Orientation, Rect, Transform};

/// A part of the world, as it appears in one copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    /// The part's rectangle, in the world's own coordinates.
    pub rect: Rect,
    /// The transform from the world to that copy. For the world itself it is the identity.
    pub to_copy: Transform,
}

impl Topology {
    /// Returns one piece for each copy of the world that overlaps `rect`. [`Self::copies_under`] estimates their
    /// number.
    pub fn pieces(self, rect: Rect) -> impl Iterator<Item = Piece> {
        // Copies lie in *lanes*: rows of copies if the top and bottom edges have the twist or shift, and otherwise
        // columns. Each lane is offset along its length. Crossing the seam `across` leads to the next lane, and
        // crossing `along` to the next copy in a lane.
        let across = self.join.seam;
        let along = if across == Seam::TopBottom { Seam::LeftRight } else { Seam::TopBottom };
        let copies = self.crossings(across, rect, 0).flat_map(move |lane| {
            let offset = self.lane_offset(lane);
            self.crossings(along, rect, offset).map(move |index| match across {
                Seam::TopBottom => self.transform_to_copy(index, lane).moved(offset, 0),
                Seam::LeftRight => self.transform_to_copy(lane, index).moved(0, offset),
            })
        });
        copies.filter_map(move |to_copy| {
            let overlap = to_copy.rect(self.extent()).intersection(rect)?;
            Some(Piece { rect: to_copy.inverse().rect(overlap), to_copy })
        })
    }

    /// Like [`Self::pieces`], for editing. In a world with seams, `rect` is first cut to the world's size, keeping its
    /// top left, so that it covers a torus or a Klein bottle at most once. On a cross-surface or a sphere, the pieces
    /// may still overlap.
    pub fn pieces_once(self, rect: Rect) -> impl Iterator<Item = Piece> {
        let size = if self.has_seams() { rect.size.min(self.extent().size) } else { rect.size };
        self.pieces(Rect { size, ..rect })
    }

    /// Returns about how many pieces `rect` has.
    pub fn copies_under(self, rect: Rect) -> u128 {
        let count = |seam| {
            let crossings = self.crossings(seam, rect, 0);
            u128::from(crossings.end().abs_diff(*crossings.start())) + 1
        };
        count(Seam::TopBottom) * count(Seam::LeftRight)
    }

    /// Returns the cell of the world that appears at `pos`, if any does.
    pub fn fold(self, pos: CellPos) -> Option<CellPos> {
        self.pieces(pos.rect()).next().map(|piece| piece.rect.top_left())
    }

    /// Returns the range of copies under `rect` along one axis, each numbered by how often `seam` is crossed to
    /// reach it. Copy 0 starts at `offset`.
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

    /// Returns how far the copies are shifted along the join's seam after `lane` crossings of it.
    fn lane_offset(self, lane: i64) -> i64 {
        let size = self.extent().size;
        let length = if self.join.seam == Seam::TopBottom { size.width } else { size.height };
        match self.edges {
            // Mirroring reverses the shift, so a second crossing undoes the first.
            Edges::Klein => -lane.rem_euclid(2) * self.join.shift,
            _ => (-i128::from(lane) * i128::from(self.join.shift) % i128::from(length)) as i64,
        }
    }

    /// Returns the transform to the copy that lies `right` worlds to the right and `down` worlds down, before any
    /// shift.
    fn transform_to_copy(self, right: i64, down: i64) -> Transform {
        let odd_right = right % 2 != 0;
        let odd_down = down % 2 != 0;
        let orientation = match (self.edges, self.join.seam) {
            (Edges::Torus | Edges::Dead | Edges::Plane, _) => Orientation::UPRIGHT,
            (Edges::Klein, Seam::TopBottom) => Orientation { flips_cols: odd_down, ..Orientation::UPRIGHT },
            (Edges::Klein, Seam::LeftRight) => Orientation { flips_rows: odd_right, ..Orientation::UPRIGHT },
            (Edges::Cross, _) => {
                Orientation { transposed: false, flips_cols: odd_down, flips_rows: odd_right }
            }
            // The copies of a sphere are quarter turns about its poles, the top left and the bottom right corner.
            (Edges::Sphere, _) => {
                Orientation { transposed: odd_right != odd_down, flips_cols: odd_right, flips_rows: odd_down }
            }
        };
        let home = self.extent();
        let corner = home.top_left().moved(right * home.size.width, down * home.size.height);
        Transform::placing(home, orientation, corner)
    }
}
