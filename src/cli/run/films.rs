//! The films of `lifefield run`: those that get a frame as the run passes their generations, loops of its result, and
//! scenes of the gallery.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::film_options::FilmOptions;
use crate::cli::progress::ProgressBar;
use crate::cli::{interrupt, warn};
use crate::life::document::{Backends, Document};
use crate::life::engine::Engine;
use crate::life::film::{self, FilmOutput, Filming, Run};
use crate::life::gallery::Scene;
use crate::life::world::Count;
use crate::shared::gpu::Gpu;
use crate::shared::text::{Message, msg};
use crate::shared::video::{FilmError, FilmProgress};

/// The time between two updates of the progress bar.
const POLL_TIME: Duration = Duration::from_millis(50);
/// How long the films may take to end after a signal.
const TIME_TO_END: Duration = Duration::from_secs(20);

pub struct Films<'a> {
    options: &'a FilmOptions,
    outputs: Vec<FilmOutput>,
    /// Whether the limit of memory has room for a graphics driver.
    may_load_driver: bool,
    /// One for each output, once the run's frames have begun.
    filmings: Vec<Filming>,
    /// Why the films were given up.
    failure: Option<Message>,
    /// Dropping this ends the thread of [`cancel_if_stalled`].
    watched: Option<mpsc::Sender<()>>,
}

impl<'a> Films<'a> {
    pub fn new(options: &'a FilmOptions, outputs: Vec<FilmOutput>, may_load_driver: bool) -> Self {
        Self { options, outputs, may_load_driver, filmings: Vec::new(), failure: None, watched: None }
    }

    /// Whether the run has to stop for frames.
    pub fn need_frames_of_run(&self) -> bool {
        !self.outputs.is_empty() && !self.options.loops
    }

    /// Returns the device to draw with, and says so if there is none.
    fn adapter(&self, in_use: Option<&Gpu>) -> Option<Gpu> {
        let opened = match in_use {
            Some(gpu) => Ok(Some(gpu.clone())),
            None if self.may_load_driver => film::open_adapter(),
            None => Ok(None),
        };
        opened.inspect_err(|_| warn(&msg!("film-plain"))).ok().flatten()
    }

    /// Starts the films of a run from the document's generation to `last`.
    pub fn begin(&mut self, document: &mut Document, last: &Count) -> Result<(), Message> {
        let about = document.about();
        let engine = document.engine();
        let generations = last.saturating_sub(engine.generation());
        let run = Run {
            subject: self.options.subject(engine)?,
            camera: self.options.camera(engine.world().topology),
            step: self.options.step.clone().unwrap_or_else(|| film::usual_step(&generations)),
            generations,
        };
        let gpu = self.adapter(engine.backend().gpu());
        let progress = FilmProgress::default();
        let (working, ended) = mpsc::channel();
        let cancellable = progress.clone();
        std::thread::Builder::new().spawn(move || cancel_if_stalled(&cancellable, &ended))?;
        self.watched = Some(working);
        let start = |output| Filming::of_run(&run, output, engine, about.clone(), gpu.clone(), &progress);
        self.filmings = self.outputs.iter().map(start).collect::<Result<_, _>>()?;
        Ok(())
    }

    /// Adds the frames that are due, and returns the generation of the next. If that fails, all films are given up, and
    /// [`Self::finish`] returns the reason.
    pub fn add_frames(&mut self, document: &mut Document, is_last: bool) -> Option<Count> {
        let add = |filming: &mut Filming, engine: &mut Engine| {
            filming.add_due_frames(engine)?;
            if is_last { filming.add_last_frame(engine) } else { Ok(()) }
        };
        let added = document.with_intact_world(Instant::now(), |document| {
            Ok(self.filmings.iter_mut().try_for_each(|filming| add(filming, document.engine()))?)
        });
        if let Err(cause) = added {
            self.give_up(cause);
        }
        self.filmings.first().and_then(Filming::next_generation)
    }

    pub fn give_up(&mut self, cause: Message) {
        self.filmings.clear();
        self.failure = Some(cause);
    }

    /// Whether [`Self::finish`] would write any film of a run that is cut short.
    pub fn would_keep_unfinished(&self) -> bool {
        !self.filmings.is_empty() && self.outputs.iter().any(|output| !output.path.exists())
    }

    pub fn have_failed(&self) -> bool {
        self.failure.is_some()
    }

    /// Completes the films, or makes the loops of the run's result. Returns the failures. What a run that
    /// `is_cut_short` has filmed is kept only where it replaces no file.
    pub fn finish(mut self, document: &mut Document, is_cut_short: bool) -> Vec<Message> {
        if let Some(cause) = self.failure {
            return vec![cause];
        }
        if self.options.loops && !is_cut_short {
            return self.make_loops(document).err().into_iter().collect();
        }
        let mut failures = Vec::new();
        for (filming, output) in std::mem::take(&mut self.filmings).into_iter().zip(&self.outputs) {
            if is_cut_short && output.path.exists() {
                warn(&msg!("film-older-kept", path = output.path.as_path()));
            } else if let Err(error) = filming.finish() {
                failures.push(error.into());
            }
        }
        failures
    }

    fn make_loops(&self, document: &mut Document) -> Result<(), Message> {
        let step = self.options.step.clone().unwrap_or(1.into());
        document.with_intact_world(Instant::now(), |document| {
            let about = document.about();
            let engine = document.engine();
            let subject = self.options.subject(engine)?;
            let gpu = self.adapter(engine.backend().gpu());
            self.make_each(|output, progress| {
                film::film_loop(&subject, &step, output, engine, about.clone(), gpu.clone(), progress)
            })
        })
    }

    pub fn make_of_scene(
        &self,
        scene: &'static Scene,
        seed: u64,
        backends: &Backends,
    ) -> Result<(), Message> {
        let gpu = self.adapter(None);
        self.make_each(|output, progress| {
            film::film_scene(scene, seed, output, backends, gpu.clone(), progress)
        })
    }

    /// Calls `make` for each output, while another thread shows its progress and cancels it on a signal.
    fn make_each(
        &self,
        mut make: impl FnMut(&FilmOutput, &FilmProgress) -> Result<(), FilmError>,
    ) -> Result<(), Message> {
        for output in &self.outputs {
            let progress = FilmProgress::default();
            std::thread::scope(|scope| {
                // Nothing is sent. The channel disconnects when the film has ended.
                let (_working, ended) = mpsc::channel::<()>();
                let watched = &progress;
                scope.spawn(move || watch(watched, &ended));
                make(output, &progress)
            })?;
        }
        Ok(())
    }
}

fn watch(progress: &FilmProgress, ended: &mpsc::Receiver<()>) {
    let mut bar = ProgressBar::new("Filming");
    while ended.recv_timeout(POLL_TIME) == Err(RecvTimeoutError::Timeout) {
        if interrupt::requested() {
            progress.cancel();
        }
        bar.show(progress.fraction().into(), || format!("frame {}", progress.frames_done()));
    }
}

/// Cancels the films of a run that a signal has not ended in time, as happens if ffmpeg has stalled.
fn cancel_if_stalled(progress: &FilmProgress, ended: &mpsc::Receiver<()>) {
    while ended.recv_timeout(POLL_TIME) == Err(RecvTimeoutError::Timeout) {
        if interrupt::requested() && ended.recv_timeout(TIME_TO_END) == Err(RecvTimeoutError::Timeout) {
            return progress.cancel();
        }
    }
}
