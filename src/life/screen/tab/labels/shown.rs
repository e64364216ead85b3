//! Where an annotation was drawn in the last frame, and finding the one under the pointer.

use std::sync::Arc;

use egui::Pos2;

use crate::life::pattern::viewer::Annotation;

/// How near the pointer must be to a line, and to one of its points, in points.
const LINE_REACH: f32 = 6.0;
const POINT_REACH: f32 = 10.0;

/// An annotation of the world, with its place in the world's list.
#[derive(Clone)]
pub struct Listed {
    pub index: usize,
    pub annotation: Arc<Annotation>,
}

pub struct Shown {
    pub listed: Listed,
    /// The points of a line or an arrow on the screen, or the four corners of a label, clockwise.
    pub outline: Vec<Pos2>,
}

/// The part by which an annotation is held.
#[derive(Clone, Copy, PartialEq)]
pub enum Grip {
    Whole,
    Point(usize),
}

impl Shown {
    pub fn grip_at(&self, pointer: Pos2) -> Option<Grip> {
        let outline = &self.outline;
        if self.listed.annotation.text().is_some() {
            let is_inside = |corner: usize| {
                (outline[(corner + 1) % 4] - outline[corner]).dot(pointer - outline[corner]) >= 0.0
            };
            return (0..4).all(is_inside).then_some(Grip::Whole);
        }
        let is_near = |ends: &[Pos2]| {
            let along = ends[1] - ends[0];
            let fraction =
                (along.dot(pointer - ends[0]) / along.length_sq().max(f32::EPSILON)).clamp(0.0, 1.0);
            pointer.distance(ends[0] + along * fraction) <= LINE_REACH
        };
        let point = outline.iter().rposition(|point| point.distance(pointer) <= POINT_REACH);
        point.map(Grip::Point).or_else(|| outline.windows(2).any(is_near).then_some(Grip::Whole))
    }
}
