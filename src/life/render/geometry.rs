//! Conversions between egui's `f32` positions and the camera's `f64` vectors.

use egui::{Pos2, pos2};
use glam::DVec2;

pub fn to_vector(point: Pos2) -> DVec2 {
    DVec2::new(point.x.into(), point.y.into())
}

pub fn to_point(point: DVec2) -> Pos2 {
    pos2(point.x as f32, point.y as f32)
}
