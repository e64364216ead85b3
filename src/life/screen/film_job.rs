//! Makes a film on a thread of its own, from a copy of the world, while the user goes on with the window.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, TryRecvError};
use std::time::Duration;

use super::film_request::{FilmKind, FilmRequest};
use super::seeds::fresh_seed;
use super::tabs::TabList;
use crate::life::document::{Backends, Task, WorldCopy};
use crate::life::film;
use crate::shared::crash_log;
use crate::shared::gpu::Gpu;
use crate::shared::text::{Severity, msg};
use crate::shared::ui::context::Context;
use crate::shared::video::{FilmError, FilmProgress};

/// The time between two updates of the progress card.
const UPDATE_TIME: Duration = Duration::from_millis(250);

/// The window makes one film at a time.
#[derive(Default)]
pub struct FilmJobs(Option<Job>);

struct Job {
    progress: FilmProgress,
    /// Nothing is sent. The channel disconnects when the thread ends.
    ended: Receiver<()>,
    /// Whether the user has done nothing else since starting the film.
    is_latest_work: bool,
}

impl FilmJobs {
    /// Starts to film the current tab's world. A notice says how it ends.
    pub fn start(&mut self, request: FilmRequest, tabs: &mut TabList, cx: &mut Context) {
        if self.0.is_some() {
            return cx.notices.warn(msg!("film-busy"));
        }
        let (reply, copy) = mpsc::channel();
        if !matches!(request.kind, FilmKind::Scene(_)) {
            tabs.current_mut().document.task(Task::CopyWorld(reply));
        }
        let backends = tabs.backends().clone();
        let gpu = Some(cx.gpu.clone()).filter(|gpu| !gpu.is_single_threaded());
        let pictures = cx.data_dir.join("pictures");
        let notifier = cx.notices.notifier.clone();
        let progress = FilmProgress::default();
        let (working, ended) = mpsc::channel();
        self.0 = Some(Job { progress: progress.clone(), ended, is_latest_work: true });
        cx.writers.push(std::thread::spawn(move || {
            let path = request.output.path.clone();
            if path.starts_with(&pictures) {
                // If the folder cannot be created, the film fails too, with an error that names the file.
                std::fs::create_dir_all(pictures).ok();
            }
            let outcome = crash_log::catch_driver_panic(|| make(request, &copy, &backends, gpu, &progress));
            drop(working);
            match outcome.unwrap_or_else(|| Err(msg!("film-crashed").into())) {
                Ok(()) => notifier.post(Severity::Info, msg!("window-written", path = path.as_path())),
                Err(FilmError::Cancelled) => notifier.post(Severity::Info, FilmError::Cancelled.into()),
                Err(FilmError::Failed(cause)) => notifier.post(Severity::Error, cause),
            }
        }));
    }

    /// Forgets a film that has ended, and otherwise asks for a frame in which to show its progress.
    pub fn update(&mut self, egui: &egui::Context) {
        self.0.take_if(|job| job.ended.try_recv() == Err(TryRecvError::Disconnected));
        if self.0.is_some() {
            egui.request_repaint_after(UPDATE_TIME);
        }
    }

    pub fn progress(&self) -> Option<FilmProgress> {
        self.0.as_ref().map(|job| job.progress.clone())
    }

    /// Whether Esc is meant for the film. Once the user has turned to other work, Esc undoes that first, so that a long
    /// film is not lost to an Esc that was meant for a selection.
    pub fn is_latest_work(&self) -> bool {
        self.0.as_ref().is_some_and(|job| job.is_latest_work)
    }

    pub fn note_other_work(&mut self) {
        if let Some(job) = &mut self.0 {
            job.is_latest_work = false;
        }
    }

    /// Returns whether there was a film to cancel.
    pub fn cancel(&mut self) -> bool {
        self.0.take().map(|job| job.progress.cancel()).is_some()
    }
}

/// `gpu` is the window's device, unless only the window's thread may use that.
fn make(
    request: FilmRequest,
    copy: &Receiver<WorldCopy>,
    backends: &Backends,
    gpu: Option<Gpu>,
    progress: &FilmProgress,
) -> Result<(), FilmError> {
    let FilmRequest { kind, output } = request;
    let gpu = if gpu.is_some() { gpu } else { film::open_adapter()? };
    match kind {
        FilmKind::Run(run) => film::film_copy(&run, &output, wait_for(copy, progress)?, gpu, progress),
        FilmKind::Loop { subject, step } => {
            let WorldCopy { mut engine, about, .. } = wait_for(copy, progress)?;
            film::film_loop(&subject, &step, &output, &mut engine, about, gpu, progress)
        }
        FilmKind::Scene(scene) => film::film_scene(scene, fresh_seed(), &output, backends, gpu, progress),
    }
}

fn wait_for(copy: &Receiver<WorldCopy>, progress: &FilmProgress) -> Result<WorldCopy, FilmError> {
    loop {
        match copy.recv_timeout(UPDATE_TIME) {
            Ok(copy) => return Ok(copy),
            Err(RecvTimeoutError::Timeout) => progress.check()?,
            // If the world could not be copied, its worker has said why.
            Err(RecvTimeoutError::Disconnected) => return Err(FilmError::Cancelled),
        }
    }
}
