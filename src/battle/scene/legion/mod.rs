//! Composes the picture of a legion battle: a plain in perspective under the sky, the soldiers, and the
//! effects over them.

mod banners;
mod camera;
mod director;
mod ground;
mod powers;
mod standings;
mod still_frame;
mod troops;
mod viewpoint;

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicU32;

use image::RgbaImage;

pub use camera::{Camera, FOOT};
pub use director::{Director, PointsOfInterest, Shot};
pub use standings::Standings;
pub use still_frame::StillFrame;
pub use viewpoint::Viewpoint;

use super::{Picture, Scenery, effects, weather};
use crate::battle::game::legion::LegionRun;
use crate::battle::sprites::{Atlas, DrawPart, Layer, SpriteRenderer, TroopView, Troops};
use crate::shared::gpu::Gpu;
use crate::shared::text::Message;

/// The speed of normal playback.
pub const TICKS_PER_SECOND: f32 = 30.0;

/// Everything that is drawn in one frame. The time to compose it does not grow with the number of soldiers.
pub struct LegionPicture {
    /// The scenery under the soldiers.
    pub backdrop: Picture,
    still_frame: Arc<StillFrame>,
    view: TroopView,
    draws: Vec<(DrawPart, Range<u32>)>,
    /// The banners, effects and weather over the soldiers.
    air: Picture,
}

impl LegionPicture {
    pub fn new(still_frame: &Arc<StillFrame>, view: &Viewpoint) -> LegionPicture {
        let mut backdrop = Picture::new(view.pixels);
        let mut air = Picture::new(view.pixels);
        let lens = view.camera.lens(backdrop.size);
        let scenery = Scenery::of_seed(Some(still_frame.setup.seed));
        let attacks = still_frame.commander.as_ref().map_or(&[][..], |commander| &commander.attacks);
        let time = still_frame.tick as f32 - view.lag;
        ground::draw(&mut backdrop, &lens, still_frame.field, scenery, view.ambient);
        powers::draw_scars(&mut backdrop, &lens, attacks, time);
        banners::draw(&mut air, still_frame, &lens, view);
        troops::draw_health(&mut air, still_frame, &lens, view.lag);
        if still_frame.winner.is_none() {
            powers::draw(&mut air, &lens, attacks, time);
        }
        weather::draw(&mut air, scenery, view.ambient);
        LegionPicture {
            view: troops::view(still_frame, &lens, view, scenery),
            draws: troops::draws(still_frame, &lens, backdrop.pixels_per_unit),
            still_frame: Arc::clone(still_frame),
            backdrop,
            air,
        }
    }

    pub fn layers(&self) -> [Layer<'_>; 2] {
        let StillFrame { troopers, serial, .. } = &*self.still_frame;
        let troops = Troops { troopers, serial: *serial, view: &self.view, draws: &self.draws };
        [Layer { troops: Some(troops), ..self.backdrop.layer() }, self.air.layer()]
    }
}

/// Draws each side's strength over the field, and confetti if there is a winner.
pub fn draw_standings(picture: &mut Picture, standings: &Standings, ambient: f32) {
    if let Some(winner) = standings.winner {
        effects::celebration(picture, winner, ambient);
    }
    standings.draw_bars(picture);
}

/// Renders the battle's current tick without a window. `shot` says how closely to look.
pub fn screenshot(run: &LegionRun, shot: Shot, size: [u32; 2]) -> Result<RgbaImage, Message> {
    let gpu = Gpu::headless()?;
    let legion = run.legion();
    let mut front = Picture::new(size.into());
    let camera = shot.camera(&PointsOfInterest::of(legion, None), front.size);
    let ambient = legion.tick() as f32 / TICKS_PER_SECOND;
    let legion_picture = LegionPicture::new(
        &StillFrame::of(legion).into(),
        &Viewpoint { pixels: size.into(), camera, lag: 0.0, ambient },
    );
    draw_standings(&mut front, &Standings::of(run), ambient);
    let atlas = Atlas::build(&gpu, front.pixels_per_unit, &AtomicU32::new(0));
    let [backdrop, air] = legion_picture.layers();
    SpriteRenderer::capture(
        &gpu,
        &atlas,
        size.into(),
        legion_picture.backdrop.background,
        &[backdrop, air, front.layer()],
    )
}

#[cfg(test)]
mod tests;
