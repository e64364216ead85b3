//! The sets of icons that a rule file asks for by name.

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Circles,
    Diamonds,
    Hexagons,
    /// For rules that cut each square in two: the lower left half, the upper right half, and both.
    Triangles,
}

impl Shape {
    pub fn named(name: &str) -> Option<Self> {
        match name.to_ascii_lowercase().as_str() {
            "circles" => Some(Self::Circles),
            "diamonds" => Some(Self::Diamonds),
            "hexagons" => Some(Self::Hexagons),
            "triangles" => Some(Self::Triangles),
            _ => None,
        }
    }

    /// Returns the number of different icons.
    pub fn count(self) -> usize {
        if self == Self::Triangles { 3 } else { 1 }
    }

    /// Tells whether the icon `index` covers a point, which is in cell widths right and down from the cell's middle.
    pub fn covers(self, index: usize, x: f32, y: f32) -> bool {
        match self {
            Self::Circles => x * x + y * y < 0.46 * 0.46,
            Self::Diamonds => x.abs() + y.abs() < 0.49,
            Self::Hexagons => x.abs().max(0.5 * x.abs() + 0.866 * y.abs()) < 0.42,
            Self::Triangles => (index != 1 && y - x > 0.04) || (index != 0 && x - y > 0.04),
        }
    }
}
