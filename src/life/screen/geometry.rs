//! Geometry on the screen.

use egui::Rect;

pub use crate::life::render::geometry::{to_point, to_vector};

/// Returns the parts of `area` above, below, left and right of a hole in it.
pub fn parts_around(area: Rect, hole: Rect) -> [Rect; 4] {
    let beside = area.with_min_y(hole.top()).with_max_y(hole.bottom());
    [
        area.with_max_y(hole.top()),
        area.with_min_y(hole.bottom()),
        beside.with_max_x(hole.left()),
        beside.with_min_x(hole.right()),
    ]
}
