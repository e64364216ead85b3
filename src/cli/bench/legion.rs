//! Legion mode's rates: the simulation at two sizes, and the drawing apart from it.

use std::sync::atomic::AtomicU32;
use std::time::Instant;

use glam::{UVec2, uvec2};

use super::{BenchCase, CaseInfo, PreparedCase};
use crate::battle::game::Formation;
use crate::battle::game::legion::{Legion, LegionSetup, RULES_VERSION};
use crate::battle::scene::Picture;
use crate::battle::scene::legion::{LegionPicture, PointsOfInterest, Shot, StillFrame, Viewpoint};
use crate::battle::sprites::{Atlas, RenderTarget, SpriteRenderer};
use crate::life::engine::{Cpu, Simd};
use crate::shared::gpu::Gpu;
use crate::shared::gpu::target_texture;
use crate::shared::text::Message;

/// By then the lines have met and the ranks behind them are crowding.
const WARM_UP_TICKS: u32 = 120;
/// A whole number of the periods in which the simulation surveys the field.
const SAMPLE_TICKS: u32 = 24;
const SAMPLE_FRAMES: u32 = 4;
const PIXELS: UVec2 = uvec2(1920, 1080);

/// `shrink` divides the number of units.
pub fn cases(shrink: u32) -> Vec<BenchCase> {
    let mut cases = Vec::new();
    for units in [100_000, 1_000_000] {
        // The plain name stays that of version 1.
        for (rules, suffix, baseline) in [(1, "", 100_000), (2, "/rules-2", units)] {
            cases.push(BenchCase {
                name: format!("legion/{units}{suffix}"),
                baselines: vec![format!("legion/{baseline}")],
                prepare: Box::new(move || simulation(rules, units / shrink)),
            });
        }
    }
    for (units, shot, name) in [
        (100_000, Shot::Armies, "armies"),
        (100_000, Shot::Fighters, "fighters"),
        (1_000_000, Shot::Armies, "armies"),
    ] {
        let name = format!("legion/{units}/draw-{name}");
        cases.push(BenchCase {
            name,
            baselines: Vec::new(),
            prepare: Box::new(move || drawing(units / shrink, shot)),
        });
    }
    cases
}

fn in_battle(rules: u32, units: u32) -> Legion {
    let mut legion = Legion::new(LegionSetup {
        rules,
        ..LegionSetup::new(1, [Formation::CraneWing, Formation::Arrowhead], units)
    });
    (0..WARM_UP_TICKS).for_each(|_| legion.step());
    legion
}

fn rate(count: u32, mut work: impl FnMut() -> Result<(), Message>) -> Result<f64, Message> {
    let started = Instant::now();
    (0..count).try_for_each(|_| work())?;
    Ok(f64::from(count) / started.elapsed().as_secs_f64())
}

fn simulation(rules: u32, units: u32) -> Result<PreparedCase, Message> {
    let mut legion = in_battle(rules, units);
    let hardware =
        format!("{}, {} threads", Cpu::new(None, Simd::best())?.name(), rayon::current_num_threads());
    let info =
        CaseInfo::new(hardware, "ticks/s").with("units", units).with("state_bytes", legion.state_bytes());
    let mut tick = move || {
        legion.step();
        Ok(())
    };
    Ok(info.sampled_by(move || rate(SAMPLE_TICKS, &mut tick)))
}

/// Whole frames of one tick, one at a time: composing and drawing them.
fn drawing(units: u32, shot: Shot) -> Result<PreparedCase, Message> {
    let (gpu, legion, stage) = (Gpu::headless()?, in_battle(RULES_VERSION, units), Picture::new(PIXELS));
    let format = wgpu::TextureFormat::Rgba8Unorm;
    let texture = target_texture(&gpu, PIXELS.into(), format).create_view(&Default::default());
    let atlas = Atlas::build(&gpu, stage.pixels_per_unit, &AtomicU32::new(0));
    let (mut renderer, still_frame) = (SpriteRenderer::new(&gpu, format), StillFrame::of(&legion).into());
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
    Ok(info.sampled_by(move || rate(SAMPLE_FRAMES, &mut frame)))
}
