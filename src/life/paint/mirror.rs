//! The symmetries in which a stroke can be mirrored.

use crate::life::world::{CellGrid, Orientation, Rect, Transform};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mirror {
    #[default]
    Off,
    /// Mirrors left and right. On hexagons it mirrors in the diagonal that runs down to the right instead.
    Two,
    /// Mirrors top and bottom too. On hexagons it mirrors in both diagonals instead.
    Four,
    /// Mirrors along the diagonals too. On hexagons it is the same as `Four`.
    Eight,
}

impl Mirror {
    pub const ALL: [Self; 4] = [Self::Off, Self::Two, Self::Four, Self::Eight];

    /// Returns the transforms that give the other images of a stroke, about the middle of `square`.
    pub fn transforms(self, square: Rect, grid: CellGrid) -> Vec<Transform> {
        let orient = |transposed, flips_cols, flips_rows| Orientation { transposed, flips_cols, flips_rows };
        let about_axes = [orient(false, true, false), orient(false, false, true), orient(false, true, true)];
        // Hexagons are stored as squares. Of a square's symmetries, they have only the two diagonal reflections and the
        // half turn.
        let about_diagonals =
            [orient(true, false, false), orient(true, true, true), orient(false, true, true)];
        // `first` has the three other images of fourfold symmetry, and `rest` the four more of eightfold symmetry.
        let first = if grid == CellGrid::Squares { about_axes } else { about_diagonals };
        let rest =
            [about_diagonals[0], about_diagonals[1], orient(true, true, false), orient(true, false, true)];
        let count = match (self, grid) {
            (Self::Off, _) => 0,
            (Self::Two, _) => 1,
            (Self::Four, _) | (Self::Eight, CellGrid::Hexagons) => 3,
            (Self::Eight, CellGrid::Squares) => 7,
        };
        let orientations = first.into_iter().chain(rest).take(count);
        orientations.map(|orientation| Transform::placing(square, orientation, square.top_left())).collect()
    }
}
