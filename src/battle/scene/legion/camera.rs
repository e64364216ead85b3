//! Where the field lies on the stage. Seen whole it is nearly a map; the closer the camera comes, the lower
//! it looks, until the ranks run away to the horizon.

use std::ops::Range;

use glam::{Vec2, vec2};

use crate::battle::scene::ease;

/// The share of the ground's height that lies beyond the camera's centre.
const BEYOND: f32 = 0.5;
/// Depth looks shorter than width.
const FORESHORTENING: f32 = 0.8;
/// The stage units at the bottom that the keys and the timeline cover.
pub const FOOT: f32 = 90.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The point of the field in the middle of the ground.
    pub centre: Vec2,
    /// Stage units to a unit of the field there. A soldier is about 200 of those tall.
    pub zoom: f32,
}

impl Camera {
    pub const CLOSEST: f32 = 1.0;

    /// Shows the whole of a rectangle of the field.
    pub fn fitting(min: Vec2, max: Vec2, stage: Vec2) -> Camera {
        /// The share of the ground's height to fill on either side of the centre.
        const REACH: f32 = 0.46;
        let mut camera = Camera { centre: min, zoom: f32::MIN_POSITIVE };
        // The room depends on the tilt, and the tilt on the zoom; a few rounds settle both.
        for _ in 0..5 {
            let growth = camera.tilt() * REACH;
            let near = REACH / (1.0 + growth);
            let far = (REACH / (1.0 - growth)).min(near * 1.5);
            let room = vec2(
                stage.x * 0.94 / (1.0 + growth),
                Lens::ground_height(stage) * (near + far) / FORESHORTENING,
            );
            let zoom = (room / (max - min).max(Vec2::ONE)).min_element().min(0.3);
            camera = Camera { centre: min + (max - min) * vec2(0.5, far / (near + far)), zoom };
        }
        camera
    }

    /// Zooms by `factor`, but no further out than `widest`, keeping the ground under a point of the stage still.
    pub fn zoomed(self, factor: f32, widest: f32, about: Vec2, stage: Vec2) -> Camera {
        let zoom = (self.zoom * factor).min(Camera::CLOSEST).max(widest.min(self.zoom));
        Camera { zoom, ..self }.holding(self.lens(stage).field_point(about), about, stage)
    }

    /// Moves so that the ground under one point of the stage comes to another.
    pub fn dragged(self, from: Vec2, to: Vec2, stage: Vec2) -> Camera {
        self.holding(self.lens(stage).field_point(from), to, stage)
    }

    fn holding(self, point: Vec2, under: Vec2, stage: Vec2) -> Camera {
        Camera { centre: self.centre + point - self.lens(stage).field_point(under), ..self }
    }

    /// By how much things grow over the height of the ground.
    fn tilt(self) -> f32 {
        0.4 + 1.2 * ease((self.zoom / 0.035).ln() / (0.4_f32 / 0.035).ln())
    }

    pub(super) fn lens(self, stage: Vec2) -> Lens {
        let ground = Lens::ground_height(stage);
        let horizon = stage.y - FOOT - ground;
        let middle = vec2(stage.x / 2.0, horizon + ground * BEYOND);
        Lens { camera: self, stage, horizon, middle, convergence: self.tilt() / ground }
    }
}

/// A camera's projection onto one stage.
#[derive(Clone, Copy)]
pub(super) struct Lens {
    camera: Camera,
    pub stage: Vec2,
    /// Where the mountains stand; the plain's own vanishing line is above that.
    pub horizon: f32,
    middle: Vec2,
    /// By how much things grow for each stage unit downwards.
    convergence: f32,
}

impl Lens {
    fn ground_height(stage: Vec2) -> f32 {
        stage.y - FOOT - (stage.y * 0.21).min(400.0)
    }

    /// A point of the field on the stage, and the scale of things there. It must not be far below the stage.
    #[inline]
    pub fn project(&self, point: Vec2) -> (Vec2, f32) {
        let flat = (point - self.camera.centre) * vec2(1.0, FORESHORTENING) * self.camera.zoom;
        let nearness = (1.0 - self.convergence * flat.y).recip();
        (self.middle + flat * nearness, self.camera.zoom * nearness)
    }

    /// [`Self::project`] for any point, unless it is behind the mountains or far below the stage.
    pub fn show(&self, point: Vec2) -> Option<(Vec2, f32)> {
        Some(self.project(point))
            .filter(|(at, scale)| *scale > 0.0 && (self.horizon..2.0 * self.stage.y).contains(&at.y))
    }

    /// For the shader: the field's centre, its place on the stage, the zoom along each axis, and the convergence.
    pub fn projection(&self) -> (Vec2, Vec2, Vec2, f32) {
        (self.camera.centre, self.middle, vec2(1.0, FORESHORTENING) * self.camera.zoom, self.convergence)
    }

    /// The scale of things at a height of the stage.
    pub fn scale_at(&self, stage_y: f32) -> f32 {
        self.camera.zoom * (1.0 + self.convergence * (stage_y.max(self.horizon) - self.middle.y))
    }

    /// The ground under a point of the stage; for the sky, that at the horizon.
    pub fn field_point(&self, at: Vec2) -> Vec2 {
        let offset = vec2(at.x, at.y.max(self.horizon)) - self.middle;
        self.camera.centre + offset / vec2(1.0, FORESHORTENING) / self.scale_at(at.y)
    }

    /// The depths of the field that show, for things that are `height` tall.
    pub fn depths(&self, height: f32) -> Range<f32> {
        let lowest = self.stage.y + (height * self.scale_at(self.stage.y)).min(self.stage.y);
        self.field_point(vec2(0.0, self.horizon)).y..self.field_point(vec2(0.0, lowest)).y
    }

    /// The part of the field's width that shows at a depth, with a margin on both sides.
    pub fn across(&self, depth: f32, margin: f32) -> Range<f32> {
        let reach = self.middle.x / self.project(vec2(0.0, depth)).1 + margin;
        self.camera.centre.x - reach..self.camera.centre.x + reach
    }

    /// How clearly a thing shows at a height of the stage: it fades into the foot of the mountains.
    #[inline]
    pub fn clarity(&self, stage_y: f32) -> f32 {
        ((stage_y - self.horizon) / 36.0).clamp(0.0, 1.0)
    }
}
