//! Keeping the [preview](crate::life::document::preview) of a paste up to date.
//!
//! The *worker*, which is the thread that owns the world, only copies the surroundings of the paste. Another thread
//! runs them, and always takes up the latest *job*.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use crate::life::document::placement::{Placement, PlacingSteps};
use crate::life::document::preview::{Forecaster, GivenUp, Preview, Surroundings};
use crate::life::document::timeline::Timeline;
use crate::life::world::{Count, Rect};
use crate::shared::text::Message;

/// A job that has been replaced may still take this long in all. Otherwise no preview would ever be finished while the
/// pointer keeps moving.
const GRACE: Duration = Duration::from_millis(30);
/// A job that takes longer is given up.
const TIME_LIMIT: Duration = Duration::from_secs(10);

pub struct PreviewRequest {
    pub subject: PreviewSubject,
    /// The area to show, which must be no larger than the world.
    pub area: Rect,
    pub generations_ahead: u64,
    /// It is called on another thread, and again whenever the world has changed.
    pub reply: Arc<dyn Fn(PreviewOutcome) + Send + Sync>,
}

#[derive(Clone, PartialEq)]
pub enum PreviewSubject {
    Paste(Placement),
    /// The pattern that has just been placed in this rectangle.
    JustPlaced(Rect),
}

pub enum PreviewOutcome {
    Ready(Preview),
    /// The preview would take too much time or memory.
    TooLarge,
    /// The world has moved on since the pattern was placed.
    NoSubject,
}

struct Job {
    /// Jobs are numbered from 1 up.
    number: u64,
    surroundings: Arc<Surroundings>,
    placement: Placement,
    reply: Arc<dyn Fn(PreviewOutcome) + Send + Sync>,
}

/// The numbers of the last job that is wanted, and of the last that has ended.
#[derive(Default)]
struct JobNumbers {
    wanted: AtomicU64,
    ended: AtomicU64,
}

#[derive(Default)]
pub struct Previewer {
    request: Option<PreviewRequest>,
    /// The [`Timeline::state_id`] for which the request has been dealt with.
    served_for: Option<(u64, Count)>,
    /// The last surroundings, with the state of the world and the reach for which they were copied.
    copied: Option<((u64, Count), i64, Arc<Surroundings>)>,
    /// The thread lives only while there is a request, so that its memory is freed afterwards.
    jobs: Option<mpsc::Sender<Job>>,
    last_sent: u64,
    numbers: Arc<JobNumbers>,
}

impl Previewer {
    pub fn set_request(&mut self, request: Option<PreviewRequest>) {
        self.served_for = None;
        self.request = request;
        if self.request.is_none() {
            self.numbers.wanted.fetch_add(1, Ordering::Relaxed);
            *self = Self::default();
        }
    }

    /// Starts a job if the request or the world has changed. In a world that `is_running`, a new generation waits for
    /// the job that is under way, which might otherwise never be finished.
    pub fn update(
        &mut self,
        timeline: &mut Timeline,
        placing_steps: &PlacingSteps,
        is_running: bool,
    ) -> Result<(), Message> {
        let Some(request) = &self.request else { return Ok(()) };
        let state_id = timeline.state_id();
        let is_busy = self.numbers.ended.load(Ordering::Relaxed) < self.last_sent;
        if self.served_for.as_ref().is_some_and(|served| *served == state_id || is_running && is_busy) {
            return Ok(());
        }
        self.served_for = Some(state_id.clone());
        let number = self.numbers.wanted.fetch_add(1, Ordering::Relaxed) + 1;
        let placement = match &request.subject {
            PreviewSubject::Paste(placement) => Some(placement.clone()),
            PreviewSubject::JustPlaced(rect) => {
                placing_steps.just_placed(timeline).filter(|placed| placed.rect() == *rect)
            }
        };
        let Some(placement) = placement else {
            (request.reply)(PreviewOutcome::NoSubject);
            return Ok(());
        };
        let reach = placement.rule.as_ref().unwrap_or(&timeline.engine.world().rule).reach();
        let kept = self.copied.take().filter(|(copied_in, copied_reach, copied)| {
            let has_same_extent =
                copied.area == request.area && copied.generations_ahead == request.generations_ahead;
            has_same_extent && *copied_in == state_id && *copied_reach == reach
        });
        let surroundings = match kept {
            Some((.., surroundings)) => Some(surroundings),
            None => Surroundings::copy(&mut timeline.engine, request.area, request.generations_ahead, reach)?
                .map(Arc::new),
        };
        let Some(surroundings) = surroundings else {
            (request.reply)(PreviewOutcome::TooLarge);
            return Ok(());
        };
        self.copied = Some((state_id, reach, Arc::clone(&surroundings)));
        let job = Job { number, surroundings, placement, reply: Arc::clone(&request.reply) };
        let jobs = match &self.jobs {
            Some(jobs) => jobs,
            None => self.jobs.insert(start_thread(Arc::clone(&self.numbers))?),
        };
        self.last_sent = number;
        // Sending fails only if the thread has panicked, which the crash log records.
        jobs.send(job).unwrap_or_default();
        Ok(())
    }
}

/// Starts the thread, which ends when the returned sender is dropped.
fn start_thread(numbers: Arc<JobNumbers>) -> Result<mpsc::Sender<Job>, Message> {
    let (sender, jobs) = mpsc::channel::<Job>();
    let mut forecaster = Forecaster::new()?;
    std::thread::Builder::new().name("preview".into()).spawn(move || {
        while let Ok(first) = jobs.recv() {
            let job = jobs.try_iter().last().unwrap_or(first);
            let started = Instant::now();
            let is_latest = || numbers.wanted.load(Ordering::Relaxed) == job.number;
            let is_wanted = || started.elapsed() < if is_latest() { TIME_LIMIT } else { GRACE };
            let outcome = forecaster.preview(&job.surroundings, &job.placement, &is_wanted);
            numbers.ended.store(job.number, Ordering::Relaxed);
            match outcome {
                Ok(preview) => (job.reply)(PreviewOutcome::Ready(preview)),
                Err(GivenUp) if is_latest() => (job.reply)(PreviewOutcome::TooLarge),
                Err(GivenUp) => {}
            }
        }
    })?;
    Ok(sender)
}
