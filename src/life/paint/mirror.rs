//! Painting in symmetry.

use crate::life::world::{Grid, Orientation, Rect, Transform};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mirror {
    #[default]
    Off,
    /// Left and right.
    Two,
    Four,
    /// Along the diagonals too. Hexagons get four.
    Eight,
}

impl Mirror {
    pub const ALL: [Self; 4] = [Self::Off, Self::Two, Self::Four, Self::Eight];

    /// The ways to the further images of a stroke, about the middle of a `square`.
    pub fn transforms(self, square: Rect, grid: Grid) -> Vec<Transform> {
        let way = |transposed, flips_cols, flips_rows| Orientation { transposed, flips_cols, flips_rows };
        let upright = [way(false, true, false), way(false, false, true), way(false, true, true)];
        // The only mirrors that hexagons share with the squares in which they are stored.
        let slanted = [way(true, false, false), way(true, true, true), way(false, true, true)];
        let first = if grid == Grid::Squares { upright } else { slanted };
        let rest = [slanted[0], slanted[1], way(true, true, false), way(true, false, true)];
        let count = match (self, grid) {
            (Self::Off, _) => 0,
            (Self::Two, _) => 1,
            (Self::Four, _) | (Self::Eight, Grid::Hexagons) => 3,
            (Self::Eight, Grid::Squares) => 7,
        };
        let ways = first.into_iter().chain(rest).take(count);
        ways.map(|way| Transform::placing(square, way, square.top_left())).collect()
    }
}
