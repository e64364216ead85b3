//! Points of the world that are exact at any distance. An `f64` loses whole cells past 2^53, so a point is a cell
//! plus a fraction, and only the offset between two points is a float.
//!
//! This file also converts points to the *texels* of a [`SampleArea`], each a square of 2^level by 2^level cells.

use glam::DVec2;

use crate::life::engine::SampleArea;
use crate::life::world::{CellPos, MAX_COORDINATE, Rect, Transform};

/// Points are clamped to this coordinate. It lies past every cell, yet the distance between two points fits an
/// `i64`.
const FARTHEST: i64 = MAX_COORDINATE / 2 * 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WorldPoint {
    pub cell: CellPos,
    /// The offset from the cell's top left corner, each part at least 0 and below 1.
    pub fraction: DVec2,
}

impl WorldPoint {
    pub fn corner_of(cell: CellPos) -> Self {
        Self { cell, fraction: DVec2::ZERO }
    }

    /// Moves the point right and down by an offset in cells.
    pub fn moved(self, by: DVec2) -> Self {
        // The fractions add up to less than 2, and a whole cell of their sum is carried over.
        let fractions = self.fraction + (by - by.floor());
        let along = |cell: i64, whole: f64, carried: f64| {
            (i128::from(cell) + carried as i128)
                .saturating_add(whole as i128)
                .clamp((-FARTHEST).into(), FARTHEST.into()) as i64
        };
        let cell = CellPos {
            col: along(self.cell.col, by.x.floor(), fractions.x),
            row: along(self.cell.row, by.y.floor(), fractions.y),
        };
        Self { cell, fraction: fractions - fractions.floor() }
    }

    /// Returns the offset from `origin` to this point, in cells.
    pub fn minus(self, origin: Self) -> DVec2 {
        let whole = |to: i64, from: i64| (i128::from(to) - i128::from(from)) as f64;
        DVec2::new(whole(self.cell.col, origin.cell.col), whole(self.cell.row, origin.cell.row))
            + (self.fraction - origin.fraction)
    }

    /// Clamps the point to the rectangle from `first` to `last`.
    pub fn clamped(self, first: Self, last: Self) -> Self {
        // A coordinate is a cell and a fraction, which compare in that order.
        let along = |[own, first, last]: [(i64, f64); 3]| match own {
            _ if own < first => first,
            _ if own > last => last,
            _ => own,
        };
        let (col, x) = along([self, first, last].map(|point| (point.cell.col, point.fraction.x)));
        let (row, y) = along([self, first, last].map(|point| (point.cell.row, point.fraction.y)));
        Self { cell: CellPos { col, row }, fraction: DVec2::new(x, y) }
    }

    pub fn transformed(self, transform: Transform) -> Self {
        let from_middle = transform.orientation.vector(self.fraction - 0.5);
        Self::corner_of(transform.position(self.cell)).moved(from_middle + 0.5)
    }
}

impl crate::life::world::Orientation {
    /// Like [`Self::step`], for an offset in fractions of cells.
    pub(crate) fn vector(self, offset: DVec2) -> DVec2 {
        let [across, down] = [self.step(1, 0), self.step(0, 1)].map(|[x, y]| DVec2::new(x as f64, y as f64));
        across * offset.x + down * offset.y
    }
}

impl Rect {
    /// Returns the top left and the bottom right corner of the rectangle's outline.
    pub(crate) fn corners(self) -> [WorldPoint; 2] {
        [self.top_left(), self.bottom_right().moved(1, 1)].map(WorldPoint::corner_of)
    }

    pub(crate) fn middle(self) -> WorldPoint {
        let odd_sides = DVec2::new((self.size.width % 2) as f64, (self.size.height % 2) as f64);
        WorldPoint { cell: self.middle_cell(), fraction: odd_sides / 2.0 }
    }
}

impl SampleArea {
    /// Returns an area that covers `rect` with about `longest_side` texels or fewer along each side.
    pub(crate) fn covering(rect: Rect, longest_side: u32, repeats: bool) -> Self {
        let longest = rect.size.width.max(rect.size.height) as u64;
        let level = longest.div_ceil(longest_side.into()).next_power_of_two().ilog2();
        let (col, row) = (rect.col >> level, rect.row >> level);
        let last = rect.bottom_right();
        let width = (last.col >> level) - col + 1;
        let height = (last.row >> level) - row + 1;
        Self { level, col, row, width: width as u32, height: height as u32, repeats }
    }

    /// Returns the side of a texel, in cells.
    pub(crate) fn texel_side(self) -> f64 {
        f64::from(self.level).exp2()
    }

    /// Returns the width and the height in texels.
    pub(super) fn texels(self) -> DVec2 {
        DVec2::new(self.width.into(), self.height.into())
    }

    /// Returns the position of `point` in texels from the area's top left.
    pub(super) fn position_of(self, point: WorldPoint) -> DVec2 {
        self.texels_to([point.cell.col, point.cell.row].map(i128::from)) + point.fraction / self.texel_side()
    }

    /// Returns the position of another area's top left, in texels from this one's.
    pub(super) fn position_of_corner(self, other: Self) -> DVec2 {
        self.texels_to(other.first_cell())
    }

    /// Returns the area's top left cell. An area includes a margin around the view, so the cell may lie beyond the
    /// range of an `i64`.
    fn first_cell(self) -> [i128; 2] {
        [self.col, self.row].map(|texel| i128::from(texel) << self.level)
    }

    fn texels_to(self, [col, row]: [i128; 2]) -> DVec2 {
        let [left, top] = self.first_cell();
        DVec2::new((col - left) as f64, (row - top) as f64) / self.texel_side()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_steps_add_up_exactly_far_away() {
        let start = WorldPoint::corner_of(CellPos { col: 1 << 60, row: -(1 << 60) });
        let end = (0..10).fold(start, |point, _| point.moved(DVec2::new(0.25, -0.25)));
        assert_eq!(end, WorldPoint { cell: start.cell.moved(2, -3), fraction: DVec2::splat(0.5) });
        assert_eq!(end.minus(start), DVec2::new(2.5, -2.5));
        assert_eq!(start.moved(DVec2::new(1e300, -1e300)).cell, CellPos { col: FARTHEST, row: -FARTHEST });
    }
}
