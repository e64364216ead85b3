//! Renders a real-time or turn-based battle without a window.

use std::sync::atomic::AtomicU32;

use image::RgbaImage;

use super::{Moment, Picture, Scenery, Script, draw_battle};
use crate::battle::game::Replay;
use crate::battle::sprites::{Atlas, SpriteRenderer};
use crate::shared::gpu::Gpu;
use crate::shared::text::Message;

/// Renders the field as it is after `tick`, in an image of `size` pixels.
pub fn screenshot(replay: &Replay, tick: u32, size: [u32; 2]) -> Result<RgbaImage, Message> {
    let gpu = Gpu::headless()?;
    let script = Script::new(replay.clone());
    let time = script.time_of_tick(tick);
    let mut picture = Picture::new(size.into());
    draw_battle(
        &mut picture,
        Moment {
            script: &script,
            time,
            ambient: time.max(0.0),
            scenery: Scenery::of_seed(replay.seed),
            has_close_ups: false,
            has_controls: false,
        },
    );
    let atlas = Atlas::build(&gpu, picture.pixels_per_unit, &AtomicU32::new(0));
    SpriteRenderer::capture(&gpu, &atlas, size.into(), picture.background, &[picture.layer()])
}
