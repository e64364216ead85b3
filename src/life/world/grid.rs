//! How cells are laid out on the screen: as squares, or as hexagons with each row half a cell left of the row
//! above.

use glam::{DMat2, DVec2};

use super::{Rule, Size};

/// The distance between rows of hexagons, in cell widths.
const ROW_PITCH: f64 = 0.866_025_403_784_438_6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellGrid {
    Squares,
    Hexagons,
}

impl CellGrid {
    pub fn of(rule: &Rule) -> Self {
        if rule.is_hexagonal() { Self::Hexagons } else { Self::Squares }
    }

    /// Returns the matrix from columns and rows to offsets right and down on the screen, in cell widths.
    pub fn to_plane(self) -> DMat2 {
        match self {
            Self::Squares => DMat2::IDENTITY,
            Self::Hexagons => DMat2::from_cols(DVec2::X, DVec2::new(-0.5, ROW_PITCH)),
        }
    }

    /// Returns the matrix from offsets on the screen, in cell widths, to columns and rows.
    pub fn to_cells(self) -> DMat2 {
        self.to_plane().inverse()
    }

    /// Returns the width and the height that a rectangle of cells takes on the screen, in cell widths.
    pub fn extent(self, size: Size) -> DVec2 {
        self.to_plane().abs() * size.as_vector()
    }

    /// Returns how many columns and rows it takes to cover a rectangle of the screen, whose `size` is in cell
    /// widths.
    pub fn cells_over(self, size: DVec2) -> DVec2 {
        self.to_cells().abs() * size
    }

    /// Returns the step in columns and rows from a cell to the cell whose centre is nearest to a point. `fraction` is
    /// the point's offset from the first cell's top left, from 0 to 1. On squares the step is always zero.
    pub fn nearest(self, fraction: DVec2) -> DVec2 {
        let distance = |step: &DVec2| (self.to_plane() * (fraction - 0.5 - *step)).length_squared();
        let steps = [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y].into_iter();
        steps.min_by(|one, other| distance(one).total_cmp(&distance(other))).unwrap_or_default()
    }
}
