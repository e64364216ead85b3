//! Makes whole films from a world that nobody else runs: a copy of the window's, a loop, or a scene of the gallery.

use std::sync::Arc;
use std::time::Duration;

use super::camera_path::{CameraPath, Track};
use super::cycle::{self, Cycle};
use super::filming::{Direction, Filming, USUAL_DELAY_MS};
use super::painter::Painter;
use super::plan::{FilmOutput, Look, Run, Subject};
use super::stage::Captions;
use super::timetable::Timetable;
use crate::life::document::{Backends, Cancelled, WorldCopy, open_scene};
use crate::life::engine::{Algorithm, Engine, Fault};
use crate::life::gallery::Scene;
use crate::life::pattern::About;
use crate::life::render::SceneCamera;
use crate::life::world::{Cells, Count, Rect};
use crate::shared::gpu::Gpu;
use crate::shared::text::msg;
use crate::shared::video::{FilmError, FilmFormat, FilmProgress, FrameRate};

/// The world runs for this long between two looks at whether the film is cancelled.
const BATCH: Duration = Duration::from_millis(100);
/// Ages and trails depend on at most this many earlier frames; see life_colour.wgsl.
const FRAMES_OF_MEMORY: u64 = 48;
/// A loop of up to this many frames would be a blur at the usual speed, and gets half of it.
const SHORT_LOOP: u64 = 16;
/// What a gun or a puffer sends out must have crossed the frame within this many generations for each of its cells.
const GENERATIONS_PER_CELL: u64 = 16;

/// Films `run` in a copy of a world. `gpu` is the device to draw with, unless the world is on one.
pub fn film_copy(
    run: &Run,
    output: &FilmOutput,
    copy: WorldCopy,
    gpu: Option<Gpu>,
    progress: &FilmProgress,
) -> Result<(), FilmError> {
    let WorldCopy { mut engine, about, backends } = copy;
    let gpu = engine.backend().gpu().cloned().or(gpu);
    let filming = Filming::of_run(run, output, &mut engine, about, gpu, progress)?;
    run_to_end(filming, &mut engine, &backends, progress)
}

/// Films a scene from its start, as the tour shows it.
pub fn film_scene(
    scene: &'static Scene,
    seed: u64,
    output: &FilmOutput,
    backends: &Backends,
    gpu: Option<Gpu>,
    progress: &FilmProgress,
) -> Result<(), FilmError> {
    let opened = open_scene(scene, seed, backends, &mut |_| progress.check().map_err(|_| Cancelled));
    progress.check()?;
    let mut engine = opened?;
    if scene.hashlife {
        engine.pin_algorithm(Some(Algorithm::HashLife))?;
    }
    // A GIF cannot show 30 frames a second.
    let is_gif = FilmFormat::of(&output.path) == Some(FilmFormat::Gif);
    let usual_rate = FrameRate::per_second(if is_gif { 20 } else { 30 });
    let rate = output.rate.map_or(usual_rate, |rate| if is_gif { rate.in_a_gif() } else { rate });
    let direction = Direction {
        camera: CameraPath::Scene(scene, SceneCamera::default()),
        timetable: Timetable::of_scene(scene, rate),
        captions: Captions::Scene(scene),
        usual_rate,
        view: None,
    };
    let output = FilmOutput {
        look: Look { shows_activity: scene.activity, ..output.look },
        rate: Some(rate),
        ..output.clone()
    };
    let gpu = engine.backend().gpu().cloned().or(gpu);
    let filming = Filming::start(direction, &output, &engine, gpu, progress)?;
    run_to_end(filming, &mut engine, backends, progress)
}

fn run_to_end(
    mut filming: Filming,
    engine: &mut Engine,
    backends: &Backends,
    progress: &FilmProgress,
) -> Result<(), FilmError> {
    backends.retry_with_fallback(engine, Engine::prepare)?;
    while let Some(next) = filming.next_generation() {
        progress.check()?;
        if *engine.generation() >= next {
            filming.add_due_frames(engine)?;
        } else if engine.is_extinct() {
            filming.add_last_frame(engine)?;
            break;
        } else {
            backends.retry_with_fallback(engine, |engine| engine.advance_towards(&next, BATCH))?;
        }
    }
    filming.finish()
}

/// Films one period of `subject`, so that the first frame follows the last as any other does. `engine` is not changed.
pub fn film_loop(
    subject: &Subject,
    step: &Count,
    output: &FilmOutput,
    engine: &mut Engine,
    about: Arc<About>,
    gpu: Option<Gpu>,
    progress: &FilmProgress,
) -> Result<(), FilmError> {
    let (mut world, cycle) = cycle::for_loop(subject, engine, progress)?;
    let period = cycle.pace.period;
    let Some(step) = step.to_u64().filter(|step| period.is_multiple_of(*step)) else {
        return Err(msg!("film-step-misses-period", step = step, period = period).into());
    };
    let frames = period / step;
    let one_period_from = |first: &Count| Timetable::of_steps(first, &step.into(), &(period - step).into());
    let topology = world.world().topology;
    let grid = Painter::grid_for(&world.world().rule, gpu.as_ref());
    // Labels would slide past a ship, and those that come and go would not repeat.
    let labels = Captions::FrozenLabels(about, engine.schedule().anchor.clone(), engine.generation().clone());
    let has_labels = cycle.pace.shift == [0, 0] && !matches!(subject, Subject::Object(_));
    let direction = Direction {
        camera: CameraPath::Track(Track::of_cycle(&cycle, topology, grid)),
        timetable: one_period_from(world.generation())?,
        captions: if has_labels { labels } else { Captions::None },
        usual_rate: FrameRate::from_delay_ms(if frames <= SHORT_LOOP {
            2 * USUAL_DELAY_MS
        } else {
            USUAL_DELAY_MS
        }),
        view: None,
    };
    let mut filming = Filming::start(direction, output, &world, gpu, progress)?;

    let [cols, rows] = cycle.pace.shift;
    let in_frame = filming.next_camera(&mut world)?.seen().grown(cols.abs().max(rows.abs()) + 1);
    let watched = WatchedArea { rect: in_frame, since: world.generation().clone(), cycle };
    let repeated = watched.run_until_it_repeats(&mut world, progress)?;

    // The frames before the first are rehearsed, so that it has the ages and trails that the last one leaves.
    let lead_in = FRAMES_OF_MEMORY.next_multiple_of(frames);
    world.advance((lead_in - FRAMES_OF_MEMORY) * step)?;
    for _ in 0..FRAMES_OF_MEMORY {
        progress.check()?;
        filming.rehearse(&mut world)?;
        world.advance(step)?;
    }
    filming.set_timetable(one_period_from(world.generation())?);
    for _ in 0..frames {
        filming.add_due_frames(&mut world)?;
        world.advance(step)?;
    }
    if watched.cells(&mut world)? != repeated || world.has_died_out() {
        return Err(cycle::no_period().into());
    }
    filming.finish()
}

/// The cells in and around the frame of a loop. They are read only after whole periods.
struct WatchedArea {
    rect: Rect,
    since: Count,
    cycle: Cycle,
}

impl WatchedArea {
    fn cells(&self, world: &mut Engine) -> Result<Cells, Fault> {
        let [cols, rows] =
            self.cycle.pace.shift_in_whole_periods(&world.generation().saturating_sub(&self.since));
        world.read(self.rect.moved(cols, rows))
    }

    /// Runs whole periods until one leaves the cells as they were, and returns them. That takes a gun until its first
    /// ships have left the frame.
    fn run_until_it_repeats(&self, world: &mut Engine, progress: &FilmProgress) -> Result<Cells, FilmError> {
        let period = self.cycle.pace.period;
        let side = self.rect.size.width.max(self.rect.size.height) as u64;
        let mut before = self.cells(world)?;
        for _ in 0..GENERATIONS_PER_CELL.saturating_mul(side) / period + 4 {
            progress.check()?;
            world.advance(period)?;
            let now = self.cells(world)?;
            if now == before {
                return Ok(now);
            }
            before = now;
        }
        Err(cycle::no_period().into())
    }
}
