//! Projects a legion battle's field onto the stage, the drawing area. The battle is simulated in field units, and
//! drawn in [stage units](crate::battle::scene::Picture). A parameter named `stage` is the stage's size.
//!
//! Zoomed out, the view has little perspective. The closer the camera comes, the more it has, until the ranks
//! recede to the horizon. "Ground" is the part of the stage between the horizon and the controls.

use std::ops::Range;

use glam::{Vec2, vec2};

use crate::battle::scene::ease;
use crate::battle::sprites::{Art, Colour, Quad};

/// The fraction of the ground's height that lies above the camera's centre.
const GROUND_ABOVE_CENTRE: f32 = 0.5;
/// Nothing on the ground is drawn at more than this many times the scale at which its art is sharp.
const MAX_BLUR: f32 = 2.0;
/// The limit on the zoom of a wide shot, which keeps a few survivors from filling the stage.
const MAX_WIDE_ZOOM: f32 = 0.3;
/// The height that the keys and the timeline cover at the bottom, in stage units.
pub const CONTROLS_HEIGHT: f32 = 90.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The point of the field that appears in the middle of the ground.
    pub centre: Vec2,
    /// Stage units per field unit at `centre`. A soldier is about 200 field units tall.
    pub zoom: f32,
}

impl Camera {
    pub const MAX_ZOOM: f32 = 1.0;

    /// Returns a camera that shows the whole rectangle of the field from `min` to `max`.
    pub fn fitting(min: Vec2, max: Vec2, stage: Vec2) -> Camera {
        /// The fraction of the ground's height to fill on either side of the centre.
        const REACH: f32 = 0.44;
        let mut camera = Camera { centre: min, zoom: f32::MIN_POSITIVE };
        // The available room depends on the tilt, and the tilt on the zoom. A few iterations converge on
        // both.
        for _ in 0..5 {
            // Things at the near edge are larger by the fraction `growth`, and those at the far edge smaller.
            // `near` and `far` are the depths that fit on either side of the centre, as fractions of the
            // ground's height.
            let growth = camera.tilt() * REACH;
            let near = REACH / (1.0 + growth);
            let far = (REACH / (1.0 - growth)).min(near * 1.5);
            let available = vec2(
                stage.x * 0.97 / (1.0 + growth),
                Lens::ground_height(stage) * (near + far) / camera.foreshortening().y,
            );
            let zoom = (available / (max - min).max(Vec2::ONE)).min_element().min(MAX_WIDE_ZOOM);
            camera = Camera { centre: min + (max - min) * vec2(0.5, far / (near + far)), zoom };
        }
        camera
    }

    /// Returns the camera that comes as close as it can with all `points` of the field in view. Armies leave the near
    /// corners of their rectangle empty, so this is closer than [`Camera::fitting`].
    pub(super) fn framing(points: &[Vec2], stage: Vec2) -> Camera {
        let bounds = |points: &mut dyn Iterator<Item = Vec2>| {
            points.fold((Vec2::MAX, Vec2::MIN), |(min, max), at| (min.min(at), max.max(at)))
        };
        let (min, max) = bounds(&mut points.iter().copied());
        let mut camera = Camera::fitting(min, max, stage);
        // The margins are for the figures and banners that stand on the outermost points.
        let room_min = vec2(90.0, camera.lens(stage).horizon + 80.0);
        let room_max = stage - vec2(90.0, CONTROLS_HEIGHT + 30.0);
        // The perspective changes with the zoom, so each step goes only half of the way.
        for _ in 0..10 {
            let lens = camera.lens(stage);
            let (min, max) = bounds(&mut points.iter().map(|&point| lens.project(point).0));
            let factor = ((room_max - room_min) / (max - min).max(Vec2::ONE)).min_element();
            camera = camera.dragged(min.midpoint(max), room_min.midpoint(room_max), stage);
            camera.zoom = (camera.zoom * factor.sqrt().min(1.2)).min(MAX_WIDE_ZOOM);
        }
        camera
    }

    /// Zooms by `factor`, but no further out than `min_zoom`. The ground under the stage point `about` stays
    /// still.
    pub fn zoomed(self, factor: f32, min_zoom: f32, about: Vec2, stage: Vec2) -> Camera {
        let zoom = (self.zoom * factor).min(Camera::MAX_ZOOM).max(min_zoom.min(self.zoom));
        Camera { zoom, ..self }.with_point_at(self.lens(stage).field_point(about), about, stage)
    }

    /// Pans so that the ground under the stage point `from` moves to `to`.
    pub fn dragged(self, from: Vec2, to: Vec2, stage: Vec2) -> Camera {
        self.with_point_at(self.lens(stage).field_point(from), to, stage)
    }

    /// Pans so that the field's `point` appears at the stage point `under`.
    fn with_point_at(self, point: Vec2, under: Vec2, stage: Vec2) -> Camera {
        Camera { centre: self.centre + point - self.lens(stage).field_point(under), ..self }
    }

    /// Returns the strength of the perspective: how much things grow from the top of the ground to its bottom, as a
    /// multiple of their size at the camera's centre.
    fn tilt(self) -> f32 {
        0.4 + 1.2 * self.closeness()
    }

    /// Returns the factors by which width and depth are shortened. Armies are about as deep as they are wide, so from
    /// afar the depth is shortened most, and they then fill the width of the stage.
    fn foreshortening(self) -> Vec2 {
        vec2(1.0, 0.6 + 0.2 * self.closeness())
    }

    /// Eases from 0 to 1 as the zoom goes from 0.035 to 0.4 on a logarithmic scale.
    fn closeness(self) -> f32 {
        ease((self.zoom / 0.035).ln() / (0.4_f32 / 0.035).ln())
    }

    pub(super) fn lens(self, stage: Vec2) -> Lens {
        let ground = Lens::ground_height(stage);
        let horizon = stage.y - CONTROLS_HEIGHT - ground;
        let middle = vec2(stage.x / 2.0, horizon + ground * GROUND_ABOVE_CENTRE);
        Lens {
            camera: self,
            stage,
            horizon,
            middle,
            foreshortening: self.foreshortening(),
            convergence: self.tilt() / ground,
        }
    }
}

/// A camera's projection onto one stage.
#[derive(Clone, Copy)]
pub(super) struct Lens {
    camera: Camera,
    pub stage: Vec2,
    /// The y of the foot of the mountains. The plain's own vanishing line is above it.
    pub horizon: f32,
    /// The point of the stage at which the camera's centre appears.
    middle: Vec2,
    foreshortening: Vec2,
    /// How much things grow for each stage unit downwards.
    convergence: f32,
}

impl Lens {
    fn ground_height(stage: Vec2) -> f32 {
        let sky_height = (stage.y * 0.21).min(400.0);
        stage.y - CONTROLS_HEIGHT - sky_height
    }

    /// Converts a point of the field to the stage, and returns it with the scale of things there. The point
    /// must not be far below the stage.
    #[inline]
    pub fn project(&self, point: Vec2) -> (Vec2, f32) {
        let offset_without_perspective =
            (point - self.camera.centre) * self.foreshortening * self.camera.zoom;
        let nearness = (1.0 - self.convergence * offset_without_perspective.y).recip();
        (self.middle + offset_without_perspective * nearness, self.camera.zoom * nearness)
    }

    /// Like [`Self::project`], but returns `None` for a point behind the mountains or far below the stage.
    pub fn project_visible(&self, point: Vec2) -> Option<(Vec2, f32)> {
        Some(self.project(point))
            .filter(|(at, scale)| *scale > 0.0 && (self.horizon..2.0 * self.stage.y).contains(&at.y))
    }

    /// Returns `art` lying on the ground at `point`, where it covers `radius` field units. There is none if it is out
    /// of sight. It fades out as the camera comes so close that it would be blurred.
    pub fn flat_quad(&self, art: Art, point: Vec2, radius: f32, colour: Colour) -> Option<Quad> {
        /// The radius of the art at scale 1.
        const ART_RADIUS: f32 = 115.0;
        let (far, _) = self.project_visible(point - Vec2::Y * radius)?;
        let (near, _) = self.project_visible(point + Vec2::Y * radius)?;
        let scale = vec2(radius * self.project(point).1, (near.y - far.y) / 2.0) / ART_RADIUS;
        let blur = scale.max_element() / art.sharp_scale();
        let opacity = self.opacity(far.y) * ease((MAX_BLUR - blur) / 0.6);
        Some(Quad::new(art, far.midpoint(near)).stretched(scale).tinted(colour.faded(opacity)))
    }

    /// Returns the shader's parameters: the camera's centre on the field, the same point on the stage, the
    /// zoom along each axis, and the convergence.
    pub fn shader_parameters(&self) -> (Vec2, Vec2, Vec2, f32) {
        (self.camera.centre, self.middle, self.foreshortening * self.camera.zoom, self.convergence)
    }

    /// Returns the scale of things at a y of the stage.
    pub fn scale_at(&self, stage_y: f32) -> f32 {
        self.camera.zoom * (1.0 + self.convergence * (stage_y.max(self.horizon) - self.middle.y))
    }

    /// Returns the point of the field under a point of the stage. A point in the sky counts as on the
    /// horizon.
    pub fn field_point(&self, at: Vec2) -> Vec2 {
        let offset = vec2(at.x, at.y.max(self.horizon)) - self.middle;
        self.camera.centre + offset / self.foreshortening / self.scale_at(at.y)
    }

    /// Returns the range of the field's y in which things that are `height` tall are visible.
    pub fn visible_y_range(&self, height: f32) -> Range<f32> {
        let lowest = self.stage.y + (height * self.scale_at(self.stage.y)).min(self.stage.y);
        self.field_point(vec2(0.0, self.horizon)).y..self.field_point(vec2(0.0, lowest)).y
    }

    /// Returns the range of the field's x that is visible at the field's y `depth`, widened by `margin` on
    /// both sides.
    pub fn visible_x_range(&self, depth: f32, margin: f32) -> Range<f32> {
        let (_, scale) = self.project(vec2(0.0, depth));
        let reach = self.middle.x / scale + margin;
        self.camera.centre.x - reach..self.camera.centre.x + reach
    }

    /// Returns the opacity of a champion and its banner, whose feet are `at` a point of the stage. One that is near
    /// the camera would fill much of the picture with a part of its head, so it fades out before an edge cuts through
    /// it. This must match `troops.wgsl`.
    pub fn champion_opacity(&self, at: Vec2, scale: f32) -> f32 {
        // A champion reaches 280 field units to either side, and the keys hide the lowest 60 stage units.
        let room = (at.x.min(self.stage.x - at.x) - 280.0 * scale).min(self.stage.y - 60.0 - at.y);
        // Below a scale of 0.3 it is one of the crowd, which the edges may cut.
        (room / 30.0).max((0.3 - scale) / 0.05).clamp(0.0, 1.0)
    }

    /// Returns the opacity of things at a y of the stage. They fade out at the foot of the mountains.
    #[inline]
    pub fn opacity(&self, stage_y: f32) -> f32 {
        ((stage_y - self.horizon) / 36.0).clamp(0.0, 1.0)
    }
}
