//! Geometry on the screen, and conversions between egui's `f32` positions and the camera's `f64` vectors.

use egui::{Pos2, Rect, pos2};
use glam::DVec2;

pub fn to_vector(point: Pos2) -> DVec2 {
    DVec2::new(point.x.into(), point.y.into())
}

pub fn to_point(point: DVec2) -> Pos2 {
    pos2(point.x as f32, point.y as f32)
}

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
