//! Timing the battles' legion mode at two sizes. Simulating and drawing are timed separately.

use std::sync::atomic::AtomicU32;
use std::time::Instant;

use glam::{UVec2, uvec2};

use super::case::BenchCase;
use super::measurement::{CaseInfo, PreparedCase};
use crate::battle::game::Formation;
use crate::battle::game::legion::{Legion, LegionSetup, RULES_VERSION};
use crate::battle::scene::Picture;
use crate::battle::scene::legion::{LegionPicture, PointsOfInterest, Shot, StillFrame, Viewpoint};
use crate::battle::sprites::{Atlas, RenderTarget, SpriteRenderer};
use crate::life::engine::{Cpu, Simd};
use crate::shared::gpu::Gpu;
use crate::shared::gpu::target_texture;
use crate::shared::text::Message;

/// After this many ticks the front lines have met, and the ranks behind them are crowding.
const WARM_UP_TICKS: u32 = 120;
/// The simulation surveys the field every few ticks. This is a multiple of that period, so that all samples
/// do the same work.
const SAMPLE_TICKS: u32 = 24;
const SAMPLE_FRAMES: u32 = 4;
const PIXELS: UVec2 = uvec2(1920, 1080);

/// `shrink` divides the number of units. A name with no suffix stands for version 1 of the rules, and the drawing cases
/// use the newest.
pub fn cases(shrink: u32) -> Vec<BenchCase> {
    let mut cases = Vec::new();
    for units in [100_000, 1_000_000] {
        for (rules_version, suffix, baseline_units) in [(1, "", 100_000), (2, "/rules-2", units)] {
            let name = format!("legion/{units}{suffix}");
            let baseline = format!("legion/{baseline_units}");
            cases.push(BenchCase::new(name, &[&baseline], move || {
                prepare_simulation(rules_version, units / shrink)
            }));
        }
    }
    for (units, shot, name) in [
        (100_000, Shot::Armies, "armies"),
        (100_000, Shot::Fighters, "fighters"),
        (1_000_000, Shot::Armies, "armies"),
    ] {
        let name = format!("legion/{units}/draw-{name}");
        cases.push(BenchCase::new(name, &[], move || prepare_drawing(units / shrink, shot)));
    }
    cases
}

/// Returns a battle that has been played for [`WARM_UP_TICKS`].
fn in_battle(rules_version: u32, units: u32) -> Legion {
    let mut legion = Legion::new(LegionSetup {
        rules: rules_version,
        ..LegionSetup::new(1, [Formation::CraneWing, Formation::Arrowhead], units)
    });
    for _ in 0..WARM_UP_TICKS {
        legion.step();
    }
    legion
}

/// Does `work` `count` times, and returns how many times a second that was.
fn measure_rate(count: u32, mut work: impl FnMut() -> Result<(), Message>) -> Result<f64, Message> {
    let started = Instant::now();
    (0..count).try_for_each(|_| work())?;
    Ok(f64::from(count) / started.elapsed().as_secs_f64())
}

fn prepare_simulation(rules_version: u32, units: u32) -> Result<PreparedCase, Message> {
    let mut legion = in_battle(rules_version, units);
    let hardware =
        format!("{}, {} threads", Cpu::new(None, Simd::best())?.name(), rayon::current_num_threads());
    let info =
        CaseInfo::new(hardware, "ticks/s").with("units", units).with("state_bytes", legion.state_bytes());
    let mut tick = move || {
        legion.step();
        Ok(())
    };
    Ok(info.sampled_by(move || measure_rate(SAMPLE_TICKS, &mut tick)))
}

/// Times composing and drawing a frame, always of the same tick. Each frame is finished before the next begins.
fn prepare_drawing(units: u32, shot: Shot) -> Result<PreparedCase, Message> {
    let gpu = Gpu::headless()?;
    let legion = in_battle(RULES_VERSION, units);
    let stage = Picture::new(PIXELS);
    let format = wgpu::TextureFormat::Rgba8Unorm;
    let texture = target_texture(&gpu, PIXELS.into(), format).create_view(&Default::default());
    let atlas = Atlas::build(&gpu, stage.pixels_per_unit, &AtomicU32::new(0));
    let mut renderer = SpriteRenderer::new(&gpu, format);
    let still_frame = StillFrame::of(&legion).into();
    let camera = shot.camera(&PointsOfInterest::of(&legion, None), stage.size);
    let view = Viewpoint { pixels: PIXELS, camera, lag: 0.5, ambient: 0.0 };
    let picture = LegionPicture::new(&still_frame, &view);
    let draws = picture.layers()[0].troops.map_or(&[][..], |troops| troops.draws);
    let info = CaseInfo::new(gpu.name(), "frames/s")
        .with("units", units)
        .with("quads", draws.iter().map(|(_, run)| run.len()).sum::<usize>())
        .with("draw_calls", draws.len() + 2);
    let mut frame = move || {
        let picture = LegionPicture::new(&still_frame, &view);
        let mut encoder = gpu.encoder();
        let target = RenderTarget { view: &texture, size: PIXELS, background: picture.backdrop.background };
        renderer.draw(&mut encoder, &target, &atlas, &picture.layers());
        gpu.wait(gpu.submit([encoder.finish()])).map_err(Message::from)
    };
    frame()?;
    Ok(info.sampled_by(move || measure_rate(SAMPLE_FRAMES, &mut frame)))
}
