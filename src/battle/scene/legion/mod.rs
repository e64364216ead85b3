//! Composes the picture of a legion battle, the mode with whole armies: a plain in perspective under the sky,
//! the soldiers, and the effects over them. `ambient` is the clock of decorative motion, in seconds.

mod banners;
mod camera;
mod director;
mod ground;
mod powers;
mod stand_ins;
mod standings;
mod still_frame;
mod troops;
mod viewpoint;

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicU32;

use image::RgbaImage;

pub use camera::{CONTROLS_HEIGHT, Camera};
pub use director::{Director, PointsOfInterest, Shot};
pub use standings::Standings;
pub use still_frame::StillFrame;
pub use viewpoint::Viewpoint;

use self::stand_ins::Overview;
use super::{Picture, Scenery, effects, weather};
use crate::battle::game::legion::LegionRun;
use crate::battle::sprites::{Atlas, DrawPart, Layer, SpriteRenderer, TroopView, Troops};
use crate::shared::gpu::Gpu;
use crate::shared::text::Message;

/// The speed of normal playback.
pub const TICKS_PER_SECOND: f32 = 30.0;

/// The battlefield as it is drawn in one frame. Composing it does not go through the soldiers one by one.
pub struct LegionPicture {
    /// The scenery under the soldiers.
    pub backdrop: Picture,
    still_frame: Arc<StillFrame>,
    /// The parameters of the soldiers' shader.
    view: TroopView,
    draw_calls: Vec<(DrawPart, Range<u32>)>,
    /// The banners, effects and weather over the soldiers.
    foreground: Picture,
}

impl LegionPicture {
    pub fn new(still_frame: &Arc<StillFrame>, viewpoint: &Viewpoint) -> LegionPicture {
        let mut backdrop = Picture::new(viewpoint.pixels);
        let mut foreground = Picture::new(viewpoint.pixels);
        let lens = viewpoint.camera.lens(backdrop.size);
        let scenery = Scenery::of_seed(Some(still_frame.setup.seed));
        let attacks = still_frame.commander.as_ref().map_or(&[][..], |commander| &commander.attacks);
        let time = still_frame.tick as f32 - viewpoint.lag;
        let overview = Overview::new(still_frame.setup.units, viewpoint.camera.zoom);
        ground::draw(&mut backdrop, &lens, overview, scenery, viewpoint.ambient);
        powers::draw_scars(&mut backdrop, &lens, attacks, time, ground::colour(scenery));
        ground::draw_woods(&mut backdrop, &lens, still_frame, overview, scenery);
        banners::draw(&mut foreground, still_frame, &lens, viewpoint, overview);
        troops::draw_health(&mut foreground, still_frame, &lens, viewpoint.lag);
        if still_frame.winner.is_none() {
            powers::draw(&mut foreground, &lens, attacks, time);
        }
        weather::draw(&mut foreground, scenery, viewpoint.ambient);
        LegionPicture {
            view: troops::shader_view(still_frame, &lens, viewpoint, overview, scenery),
            draw_calls: troops::draw_calls(still_frame, &lens, overview, backdrop.pixels_per_unit),
            still_frame: Arc::clone(still_frame),
            backdrop,
            foreground,
        }
    }

    pub fn layers(&self) -> [Layer<'_>; 2] {
        let StillFrame { troopers, serial, .. } = &*self.still_frame;
        let troops = Troops { troopers, serial: *serial, view: &self.view, draws: &self.draw_calls };
        [Layer { troops: Some(troops), ..self.backdrop.layer() }, self.foreground.layer()]
    }
}

/// Draws each side's strength over the field, and confetti if there is a winner.
pub fn draw_standings(picture: &mut Picture, standings: &Standings, ambient: f32) {
    if let Some(winner) = standings.winner {
        effects::draw_confetti(picture, winner, ambient);
    }
    standings.draw_bars(picture);
}

/// Renders the battle's current tick without a window. `shot` says how closely to look.
pub fn screenshot(run: &LegionRun, shot: Shot, size: [u32; 2]) -> Result<RgbaImage, Message> {
    let gpu = Gpu::headless()?;
    let legion = run.legion();
    let mut standings_picture = Picture::new(size.into());
    let camera = shot.camera(&PointsOfInterest::of(legion, None), standings_picture.size);
    let ambient = legion.tick() as f32 / TICKS_PER_SECOND;
    let legion_picture = LegionPicture::new(
        &StillFrame::of(legion).into(),
        &Viewpoint { pixels: size.into(), camera, lag: 0.0, ambient },
    );
    draw_standings(&mut standings_picture, &Standings::of(run), ambient);
    let atlas = Atlas::build(&gpu, standings_picture.pixels_per_unit, &AtomicU32::new(0));
    let [backdrop, foreground] = legion_picture.layers();
    SpriteRenderer::capture(
        &gpu,
        &atlas,
        size.into(),
        legion_picture.backdrop.background,
        &[backdrop, foreground, standings_picture.layer()],
    )
}

#[cfg(test)]
mod tests;
