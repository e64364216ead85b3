//! Draws the frames of a battle's film off screen, and writes them with their sound. It runs on any thread.

use std::cell::RefCell;
use std::sync::atomic::AtomicU32;

use egui::Ui;

use super::options::{FilmOptions, FilmSound};
use super::timeline::Timeline;
use crate::battle::audio::SoundTrack;
use crate::battle::game::Record;
use crate::battle::scene::Picture;
use crate::battle::screen::overlay::Overlay;
use crate::battle::sprites::{Atlas, RenderTarget, SpriteRenderer};
use crate::shared::gpu::Gpu;
use crate::shared::text::Language;
use crate::shared::ui::offscreen::Offscreen;
use crate::shared::ui::screen::FrameTarget;
use crate::shared::ui::theme::Theme;
use crate::shared::ui::{fonts, widgets};
use crate::shared::video::{
    FilmError, FilmFormat, FilmProgress, FilmSpec, FilmWriter, FrameRate, SoundFormat,
};

/// A battle has colours of its own, so any theme would do.
const THEME: Theme = Theme::Midnight;
const VIDEO_FRAMES_PER_SECOND: u32 = 30;
/// A GIF counts in hundredths of a second, so it cannot have 30.
const GIF_FRAMES_PER_SECOND: u32 = 20;

/// Films a battle. If that fails or is cancelled through `progress`, an older file of the same name stays as it was.
pub fn make_film(
    record: Record,
    options: &FilmOptions,
    gpu: &Gpu,
    progress: &FilmProgress,
) -> Result<(), FilmError> {
    let (frames_per_second, sound) = match FilmFormat::of(&options.path) {
        Some(FilmFormat::Gif) => (GIF_FRAMES_PER_SECOND, FilmSound::Silent),
        _ => (VIDEO_FRAMES_PER_SECOND, options.sound),
    };
    let timeline = Timeline::new(record, frames_per_second, sound, progress)?;
    let frames = timeline.frames;
    progress.expect_frames(frames.into());
    let spec = FilmSpec {
        size: options.size,
        rate: FrameRate::per_second(frames_per_second),
        sound: (sound != FilmSound::Silent)
            .then_some(SoundFormat { sample_rate: SoundTrack::RATE, channels: 1 }),
    };
    let mut writer = FilmWriter::create(&options.path, spec, progress.clone())?;
    let pixels_per_point = 1.0;
    let mut offscreen = Offscreen::new(gpu, options.size, pixels_per_point, THEME, options.language)?;
    let picture = Picture::new(options.size.into());
    let atlas = Atlas::build(gpu, picture.pixels_per_unit, &AtomicU32::new(0));
    let mut renderer = gpu.try_compile(|| SpriteRenderer::new(gpu, Offscreen::FORMAT))?;

    // One of `Offscreen::frame`'s two closures composes the picture, and the other then draws it.
    let timeline = RefCell::new(timeline);
    let picture = RefCell::new(picture);
    for _ in 0..frames {
        writer.add_sound(&timeline.borrow_mut().next_frame()?)?;
        let compose = |ui: &mut Ui| {
            *picture.borrow_mut() = compose_picture(ui, &mut timeline.borrow_mut(), options);
        };
        let draw = |target: &mut FrameTarget<'_>| {
            let picture = picture.borrow();
            let timeline = timeline.borrow();
            let layers: Vec<_> = timeline.layers().into_iter().flatten().chain([picture.layer()]).collect();
            let surface =
                RenderTarget { view: target.view, size: options.size.into(), background: picture.background };
            renderer.draw(target.encoder, &surface, &atlas, &layers);
        };
        let seconds = timeline.borrow().seconds();
        writer.add_frame(offscreen.frame(seconds.into(), draw, compose)?)?;
    }
    writer.finish()
}

fn compose_picture(ui: &Ui, timeline: &mut Timeline, options: &FilmOptions) -> Picture {
    // As in the window, English stands in for a language that the system has no font for.
    if !fonts::can_show(ui.ctx(), widgets::language(ui)) {
        widgets::set_theme_and_language(ui.ctx(), THEME, Language::English);
    }
    let mut picture = Picture::new(options.size.into());
    timeline.show(&mut Overlay {
        ui,
        picture: &mut picture,
        corner: egui::Pos2::ZERO,
        is_interactive: false,
        hint_opacity: 0.0,
        actions: Vec::new(),
    });
    picture
}
