//! A legion battle as quads: a plain in perspective under the usual sky, and all its soldiers in one layer.

mod camera;
mod director;
mod ground;
mod standings;
mod troops;

use std::sync::atomic::AtomicU32;

use glam::UVec2;
use image::RgbaImage;

pub use camera::{Camera, FOOT};
pub use director::{Director, Shot, Sights};
pub use standings::Standings;

use super::{Mood, Picture, effects};
use crate::battle::legion::{Legion, LegionRun};
use crate::gpu::Gpu;
use crate::render::sprites::{Atlas, Layer, Quad, SpriteRenderer};
use crate::text::Message;

/// The pace of playback.
pub const TICKS_PER_SECOND: f32 = 30.0;

/// How to look at a battle in one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewpoint {
    pub pixels: UVec2,
    pub camera: Camera,
    /// How far before the legion's tick the picture is, from 0 to 1 tick.
    pub lag: f32,
    /// Seconds on the clock of clouds and cheering.
    pub ambient: f32,
}

/// One frame. Composing the next into it reuses its memory.
pub struct Panorama {
    pub backdrop: Picture,
    /// The dead, the living and their effects, back to front.
    pub troops: Vec<Quad>,
}

impl Default for Panorama {
    fn default() -> Panorama {
        Panorama { backdrop: Picture::new(UVec2::ONE), troops: Vec::new() }
    }
}

impl Panorama {
    pub fn compose(&mut self, legion: &Legion, view: &Viewpoint) {
        self.backdrop = Picture::new(view.pixels);
        let lens = view.camera.lens(self.backdrop.size);
        let mood = Mood::of_seed(Some(legion.muster().seed));
        ground::draw(&mut self.backdrop, &lens, legion.size().as_vec2(), mood, view.ambient);
        let pixels_per_unit = self.backdrop.pixels_per_unit;
        troops::Painter { legion, lens, pixels_per_unit, lag: view.lag, ambient: view.ambient }
            .draw(&mut self.troops);
    }

    /// A draw call each.
    pub fn layers(&self) -> [Layer<'_>; 2] {
        [self.backdrop.layer(), Layer { quads: &self.troops, ..self.backdrop.layer() }]
    }
}

/// What lies over the field: each side's strength, and confetti for the winner.
pub fn draw_standings(picture: &mut Picture, standings: &Standings, ambient: f32) {
    if let Some(winner) = standings.winner {
        effects::celebration(picture, winner, ambient);
    }
    standings.draw(picture);
}

/// The battle as it stands, without a window. `shot` says how closely to look.
pub fn screenshot(run: &LegionRun, shot: Shot, size: [u32; 2]) -> Result<RgbaImage, Message> {
    let (gpu, legion) = (Gpu::headless()?, run.legion());
    let mut front = Picture::new(size.into());
    let camera = shot.camera(&Sights::of(legion, None), front.size);
    let ambient = legion.tick() as f32 / TICKS_PER_SECOND;
    let mut panorama = Panorama::default();
    panorama.compose(legion, &Viewpoint { pixels: size.into(), camera, lag: 0.0, ambient });
    draw_standings(&mut front, &Standings::of(run), ambient);
    let atlas = Atlas::build(&gpu, front.pixels_per_unit, &AtomicU32::new(0));
    let [backdrop, troops] = panorama.layers();
    SpriteRenderer::capture(
        &gpu,
        &atlas,
        size.into(),
        panorama.backdrop.background,
        &[backdrop, troops, front.layer()],
    )
}

#[cfg(test)]
mod tests;
