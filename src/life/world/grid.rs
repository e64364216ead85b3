//! How the cells lie on the screen: as squares, or as hexagons, each row half a cell left of the one above.

use glam::{DMat2, DVec2};

use super::{Neighbourhood, Rule, Size};

/// Between rows of hexagons, in their widths.
const ROW_PITCH: f64 = 0.866_025_403_784_438_6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grid {
    Squares,
    Hexagons,
}

impl Grid {
    pub fn of(rule: &Rule) -> Self {
        if rule.neighbourhood() == Neighbourhood::Hexagonal { Self::Hexagons } else { Self::Squares }
    }

    /// From columns and rows to the right and down, in widths of a cell.
    pub fn to_plane(self) -> DMat2 {
        match self {
            Self::Squares => DMat2::IDENTITY,
            Self::Hexagons => DMat2::from_cols(DVec2::X, DVec2::new(-0.5, ROW_PITCH)),
        }
    }

    pub fn to_cells(self) -> DMat2 {
        self.to_plane().inverse()
    }

    /// The width and the height that a rectangle of cells takes up, in widths of a cell.
    pub fn extent(self, size: Size) -> DVec2 {
        self.to_plane().abs() * size.as_vector()
    }

    /// The columns and the rows that it takes to cover an upright rectangle.
    pub fn cells_over(self, size: DVec2) -> DVec2 {
        self.to_cells().abs() * size
    }

    /// The step from a cell to the one whose middle is nearest to a point, given as a `fraction` of the first.
    pub fn nearest(self, fraction: DVec2) -> DVec2 {
        let distance = |step: &DVec2| (self.to_plane() * (fraction - 0.5 - *step)).length_squared();
        let steps = [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y].into_iter();
        steps.min_by(|one, other| distance(one).total_cmp(&distance(other))).unwrap_or_default()
    }
}
