//! A film that is being made, a frame at a time.

use std::sync::Arc;

use super::camera_path::{CameraPath, Moment};
use super::painter::Painter;
use super::plan::{FilmOutput, Look, Run, Subject};
use super::stage::{Captions, Stage};
use super::timetable::Timetable;
use crate::life::engine::{Engine, Fault};
use crate::life::pattern::About;
use crate::life::render::Camera;
use crate::life::world::{CellGrid, Count};
use crate::shared::gpu::Gpu;
use crate::shared::memory;
use crate::shared::text::Message;
use crate::shared::video::{FilmError, FilmFormat, FilmProgress, FilmSpec, FilmWriter, FrameRate};

/// The size of an MP4 or WebM film whose size is left open.
const USUAL_VIDEO_SIZE: [u32; 2] = [1280, 720];
pub const USUAL_DELAY_MS: u64 = 50;
/// A longer GIF whose camera moves has no grid lines, since they would make it several times as large.
const MOST_FRAMES_OF_MOVING_GRID: u64 = 64;
/// At most this many frames are in memory at once, on their way from the painter to the encoder.
const FRAMES_IN_MEMORY: u64 = 4;
/// Frames that take no more bytes than this in all are always allowed, so that a full world can still be filmed.
const FREE_FRAME_BYTES: u64 = 16 << 20;

impl From<Fault> for FilmError {
    fn from(fault: Fault) -> Self {
        Message::from(fault).into()
    }
}

/// All that decides what the frames show.
pub struct Direction {
    pub camera: CameraPath,
    pub timetable: Timetable,
    pub captions: Captions,
    /// The frame rate, unless the user has chosen one.
    pub usual_rate: FrameRate,
    /// The camera of the window, in points, if the film is of its view.
    pub view: Option<Camera>,
}

pub struct Filming {
    writer: FilmWriter,
    painter: Painter,
    camera: CameraPath,
    timetable: Timetable,
    spec: FilmSpec,
    grid: CellGrid,
    frames_done: u64,
    /// The generation of the latest frame.
    shown: Option<Count>,
}

impl Filming {
    /// Starts a film of `run` from the engine's generation. Without a `gpu`, the frames are drawn in plain colours.
    pub fn of_run(
        run: &Run,
        output: &FilmOutput,
        engine: &mut Engine,
        about: Arc<About>,
        gpu: Option<Gpu>,
        progress: &FilmProgress,
    ) -> Result<Self, Message> {
        let grid = Painter::grid_for(&engine.world().rule, gpu.as_ref());
        let direction = Direction {
            timetable: Timetable::of_steps(engine.generation(), &run.step, &run.generations)?,
            camera: CameraPath::of_run(run, engine, grid)?,
            captions: Captions::Labels(about),
            usual_rate: FrameRate::from_delay_ms(USUAL_DELAY_MS),
            view: if let Subject::View(camera) = run.subject { Some(camera) } else { None },
        };
        Self::start(direction, output, engine, gpu, progress)
    }

    pub(super) fn start(
        direction: Direction,
        output: &FilmOutput,
        engine: &Engine,
        gpu: Option<Gpu>,
        progress: &FilmProgress,
    ) -> Result<Self, Message> {
        let Direction { camera, timetable, captions, usual_rate, view } = direction;
        let is_gif = FilmFormat::of(&output.path) == Some(FilmFormat::Gif);
        let size = output.size.unwrap_or(if is_gif { camera.fitting_size() } else { USUAL_VIDEO_SIZE });
        let frame_bytes = FRAMES_IN_MEMORY * 4 * u64::from(size[0]) * u64::from(size[1]);
        if frame_bytes > FREE_FRAME_BYTES {
            memory::check(0, frame_bytes)?;
        }
        // Text is as large beside the frame as it is beside the window's view, or a window of the usual size.
        let points = view.map_or(glam::UVec2::from(USUAL_VIDEO_SIZE).as_dvec2(), |view| view.viewport.size);
        let pixels_per_point = (glam::UVec2::from(size).as_dvec2() / points).min_element().clamp(0.75, 8.0);
        // A camera that moves may cross a joined edge.
        let look = Look { shows_copies: output.look.shows_copies || !camera.is_still(), ..output.look };
        let shows_grid = !is_gif || camera.is_still() || timetable.frames() <= MOST_FRAMES_OF_MOVING_GRID;
        let stage = Stage { size, pixels_per_point, look, shows_grid, captions };
        let painter = Painter::new(stage, &engine.world().rule, gpu);
        let grid = painter.grid(&engine.world().rule);
        let spec = FilmSpec { size, rate: output.rate.unwrap_or(usual_rate), sound: None };
        let writer = FilmWriter::create(&output.path, spec, progress.clone())?;
        progress.expect_frames(timetable.frames());
        Ok(Self { writer, painter, camera, timetable, spec, grid, frames_done: 0, shown: None })
    }

    /// Returns the generation of the next frame, or `None` once the film has all its frames.
    pub fn next_generation(&self) -> Option<Count> {
        self.timetable.generation_of(self.frames_done)
    }

    /// Adds the frames that show the engine's generation. After a failure of the graphics device it may be called
    /// again.
    pub fn add_due_frames(&mut self, engine: &mut Engine) -> Result<(), FilmError> {
        while self.next_generation().is_some_and(|next| next <= *engine.generation()) {
            self.add_frame(engine)?;
        }
        Ok(())
    }

    /// Makes sure that the film ends with the engine's generation, for a run that has ended early.
    pub fn add_last_frame(&mut self, engine: &mut Engine) -> Result<(), FilmError> {
        if self.shown.as_ref() == Some(engine.generation()) { Ok(()) } else { self.add_frame(engine) }
    }

    fn add_frame(&mut self, engine: &mut Engine) -> Result<(), FilmError> {
        let camera = self.next_camera(engine)?;
        let frame = self.painter.paint(engine, camera, self.moment().seconds)?;
        self.writer.add_frame(frame)?;
        self.frames_done += 1;
        self.shown = Some(engine.generation().clone());
        Ok(())
    }

    /// Lets the ages and trails take in the engine's generation, without adding a frame.
    pub(super) fn rehearse(&mut self, engine: &mut Engine) -> Result<(), Message> {
        let camera = self.next_camera(engine)?;
        self.painter.observe(engine, camera)
    }

    /// Sets the frames anew, before the first is added.
    pub(super) fn set_timetable(&mut self, timetable: Timetable) {
        self.timetable = timetable;
    }

    pub(super) fn next_camera(&mut self, engine: &mut Engine) -> Result<Camera, Message> {
        let moment = self.moment();
        Ok(self.camera.advance(engine, moment, self.spec.size, self.grid)?)
    }

    fn moment(&self) -> Moment {
        let seconds_per_frame = self.spec.rate.seconds_per_frame();
        Moment {
            fraction: (self.frames_done as f64 / (self.timetable.frames() - 1).max(1) as f64).min(1.0),
            seconds: self.frames_done as f64 * seconds_per_frame,
            seconds_per_frame,
        }
    }

    /// Completes the file. Dropping the film instead leaves an older file as it was.
    pub fn finish(self) -> Result<(), FilmError> {
        self.writer.finish()
    }
}
