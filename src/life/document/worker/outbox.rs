//! Everything that the worker sends to the screen: events, progress, and updates at a rate that the screen
//! can draw.
//!
//! The *worker* is the thread that owns the world, and the *screen* is the user interface that it serves. The
//! *overview* is the small picture of the whole pattern, and the *bounds* are the bounding box of the live
//! cells. The *epoch* changes whenever the cells are replaced, and the *revision* with any edit as well.

use std::sync::atomic::Ordering;
use std::sync::{Arc, MutexGuard, mpsc};
use std::time::{Duration, Instant};

use super::activity_sampler::ActivitySampler;
use super::population_log::{PopulationLog, PopulationSample};
use super::protocol::{Event, LongWork, SharedState, Status, Update, ViewRequest, lock};
use super::view_sampler::ViewSampler;
use crate::life::document::progress::Cancelled;
use crate::life::document::timeline::Timeline;
use crate::life::engine::{Engine, Fault};
use crate::life::store::SavedView;
use crate::life::world::Count;
use crate::shared::text::{Message, Severity};
use crate::shared::waker::Waker;

/// The interval between updates of a running world, if frames are drawn by the processor that also steps it.
const SHARED_FRAME_INTERVAL: Duration = Duration::from_millis(33);
const OVERVIEW_INTERVAL: Duration = Duration::from_millis(200);
const BOUNDS_INTERVAL: Duration = Duration::from_millis(100);
/// For routine updates, sampling the view takes at most one part in this many of the time.
const VIEW_COST_FACTOR: u32 = 4;
/// While the world advances, the overview and the bounds each take at most one part in this many of the time.
const EXTRAS_COST_FACTOR: u32 = 20;
/// The argument with which [`Outbox::log_population`] keeps the earlier samples.
pub const KEEP_LOG: bool = false;

/// Limits how often some work is done: at most once in `interval`, and at most once in `cost_factor` times
/// its own duration.
struct Throttle {
    interval: Duration,
    cost_factor: u32,
    next: Instant,
}

impl Throttle {
    fn new(interval: Duration, cost_factor: u32) -> Self {
        Self { interval, cost_factor, next: Instant::now() }
    }

    /// Calls `work` if it is due or `at_once` is set, and otherwise returns `None`.
    fn run<T>(&mut self, at_once: bool, work: impl FnOnce() -> Result<T, Fault>) -> Result<Option<T>, Fault> {
        let started = Instant::now();
        if !at_once && started < self.next {
            return Ok(None);
        }
        let result = work()?;
        self.next = started + self.interval.max(started.elapsed() * self.cost_factor);
        Ok(Some(result))
    }
}

/// How soon the screen needs an update.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Staleness {
    Fresh,
    /// The world has advanced, which is shown at the next regular update.
    Routine,
    /// The user is waiting to see something.
    Urgent,
}

pub struct Outbox {
    shared: Arc<SharedState>,
    events: mpsc::Sender<Event>,
    waker: Waker,
    request: ViewRequest,
    staleness: Staleness,
    /// The value for the next [`Update::answers`].
    answers: Option<Instant>,
    views: Throttle,
    overviews: Throttle,
    bounds: Throttle,
    pub view_sampler: ViewSampler,
    activity: ActivitySampler,
    /// The epoch of the last overview. It is cleared when the screen asks for another area.
    overview_epoch: Option<u64>,
    /// The revision and the generation for which bounds were last sent, so that moving the camera does not
    /// recompute them.
    bounds_sent_at: Option<(u64, Count)>,
}

impl Outbox {
    pub(super) fn new(
        shared: Arc<SharedState>,
        events: mpsc::Sender<Event>,
        waker: Waker,
        drawing_slows_stepping: bool,
    ) -> Self {
        Self {
            shared,
            events,
            waker,
            request: ViewRequest::default(),
            staleness: Staleness::Urgent,
            answers: None,
            views: Throttle::new(
                if drawing_slows_stepping { SHARED_FRAME_INTERVAL } else { Duration::ZERO },
                VIEW_COST_FACTOR,
            ),
            overviews: Throttle::new(OVERVIEW_INTERVAL, EXTRAS_COST_FACTOR),
            bounds: Throttle::new(BOUNDS_INTERVAL, EXTRAS_COST_FACTOR),
            view_sampler: ViewSampler::default(),
            activity: ActivitySampler::default(),
            overview_epoch: None,
            bounds_sent_at: None,
        }
    }

    pub fn send(&self, event: Event) {
        if self.events.send(event).is_ok() {
            self.waker.wake();
        }
    }

    pub fn wake(&self) {
        self.waker.wake();
    }

    pub fn notify(&self, severity: Severity, message: Message) {
        self.send(Event::Notice(severity, message));
    }

    /// Sets what the screen wants to see.
    pub fn look(&mut self, request: ViewRequest) {
        if request.overview != self.request.overview {
            self.overview_epoch = None;
        }
        if !request.wants_bounds {
            self.bounds_sent_at = None;
        }
        self.request = request;
        self.mark(Staleness::Urgent);
    }

    pub fn saved_view(&self) -> Option<SavedView> {
        *lock(&self.shared.view)
    }

    /// Raises the need for an update to at least `staleness`.
    pub fn mark(&mut self, staleness: Staleness) {
        if staleness > self.staleness {
            self.staleness = staleness;
        }
    }

    /// Records that the next update shows the effect of input from `input_time`.
    pub fn answer(&mut self, input_time: Option<Instant>) {
        self.answers = self.answers.or(input_time);
        self.mark(Staleness::Urgent);
    }

    /// Forgets samples that were taken on a device that is gone.
    pub fn discard_update(&mut self) {
        *lock(&self.shared.update) = None;
        self.view_sampler = ViewSampler::default();
        self.overview_epoch = None;
    }

    /// Whether the screen has been sent the current state.
    pub fn is_fresh(&self) -> bool {
        self.staleness == Staleness::Fresh
    }

    pub fn is_urgent(&self) -> bool {
        self.staleness == Staleness::Urgent
    }

    /// Returns when the next update is due. A routine update is not due until the screen has taken the
    /// previous one.
    pub fn next_update(&self) -> Option<Instant> {
        match self.staleness {
            Staleness::Fresh => None,
            Staleness::Routine => {
                let resume_at = self.activity.resume_at().filter(|_| self.request.wants_activity);
                let due = resume_at.map_or(self.views.next, |end| end.max(self.views.next));
                lock(&self.shared.update).is_none().then_some(due)
            }
            Staleness::Urgent => Some(Instant::now()),
        }
    }

    /// Takes the requested pictures, and hands the screen an update. With `at_rest` no later update is
    /// expected, so the overview and the bounds are not throttled.
    pub fn publish(&mut self, timeline: &mut Timeline, status: Status, at_rest: bool) -> Result<(), Message> {
        let state_id = Some((timeline.revision, status.generation.clone()));
        self.staleness = Staleness::Fresh;
        let ViewRequest { view, overview, wants_bounds, wants_activity } = self.request;
        // `next_update` has already applied the throttle, which here only measures the cost.
        let at_once = true;
        let samples = self.views.run(at_once, || {
            let activity =
                view.filter(|_| wants_activity).map(|view| self.activity.sample(&mut timeline.engine, view));
            let main = view.map(|view| self.view_sampler.sample(timeline, view));
            Ok((main.transpose()?, activity.transpose()?.flatten()))
        })?;
        let engine = &mut timeline.engine;
        let (main, mut activity) = samples.unwrap_or_default();
        if wants_activity && activity.is_none() {
            self.staleness = Staleness::Routine;
        }
        let is_new_epoch = self.overview_epoch.replace(status.epoch) != Some(status.epoch);
        let mut overview = self
            .overviews
            .run(at_rest || is_new_epoch, || overview.map(|area| engine.sample(area)).transpose())?
            .flatten();
        if wants_bounds
            && self.bounds_sent_at != state_id
            && let Some(bounds) = self.bounds.run(at_rest || is_new_epoch, || engine.bounds_across_seams())?
        {
            self.bounds_sent_at = state_id;
            self.send(Event::LiveBounds(bounds));
        }
        let mut slot = lock(&self.shared.update);
        let mut answers = self.answers.take();
        // If the screen has not taken the previous update, what this one lacks is carried over from it.
        if let Some(untaken) = slot.take() {
            overview = overview.or(untaken.overview);
            if untaken.status.epoch == status.epoch {
                activity = activity.or(untaken.activity);
            }
            answers = untaken.answers.or(answers);
        }
        *slot = Some(Update { status, sample: main, overview, activity, answers });
        self.waker.wake();
        Ok(())
    }

    pub fn population_log(&self) -> MutexGuard<'_, PopulationLog> {
        lock(&self.shared.population_log)
    }

    /// Adds the current population to the graph. With `clears_log`, the graph starts again from here.
    pub fn log_population(&self, engine: &Engine, clears_log: bool) {
        let mut population_log = self.population_log();
        if clears_log {
            *population_log = Default::default();
        }
        population_log.record(PopulationSample {
            generation: engine.generation().clone(),
            population: engine.population(),
        });
    }

    /// Fails while requests are waiting, so that background work can be interrupted for them.
    pub fn check_interrupt(&self) -> Result<(), Cancelled> {
        if self.shared.has_pending_requests.load(Ordering::Relaxed) { Err(Cancelled) } else { Ok(()) }
    }

    pub fn clear_pending_flag(&self) {
        self.shared.has_pending_requests.store(false, Ordering::Relaxed);
    }

    pub fn begin_progress(&self, label: Message, writes: bool, cancellable: bool) {
        self.shared.cancelled.store(false, Ordering::Relaxed);
        *lock(&self.shared.progress) =
            Some(LongWork { label, share: None, since: Instant::now(), writes, cancellable, is_step: false });
        self.waker.wake();
    }

    /// Sets the progress of work that is done in batches between requests. Unlike [`Self::begin_progress`],
    /// it does not clear a pending cancellation.
    pub fn show_progress(&self, work: LongWork) {
        if lock(&self.shared.progress).replace(work).is_none() {
            self.waker.wake();
        }
    }

    /// Gives the work in progress a new label, for its next phase.
    pub fn relabel_progress(&self, label: Message) {
        if let Some(progress) = &mut *lock(&self.shared.progress) {
            progress.label = label;
            progress.share = None;
        }
    }

    /// Records the fraction done. Fails once the user has cancelled, or has closed the window during work
    /// that writes nothing.
    pub fn report_progress(&self, share: f32) -> Result<(), Cancelled> {
        if let Some(progress) = &mut *lock(&self.shared.progress) {
            progress.share = Some(share);
        }
        if self.is_cancelled() { Err(Cancelled) } else { Ok(()) }
    }

    pub fn is_cancelled(&self) -> bool {
        let writes = lock(&self.shared.progress).as_ref().is_some_and(|progress| progress.writes);
        self.shared.cancelled.load(Ordering::Relaxed)
            || (self.shared.closing.load(Ordering::Relaxed) && !writes)
    }

    pub fn end_progress(&self) {
        if lock(&self.shared.progress).take().is_some() {
            self.waker.wake();
        }
    }
}
