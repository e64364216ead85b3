//! Autosaving: at intervals, and before another world replaces the current one.
//!
//! A world whose copy fits within [`Timeline::largest_copy`] and the free memory is copied, and then written by
//! another thread. Any other is written straight from the engine. Either way, the next regular autosave waits at
//! least a hundred times as long as this one took.
//!
//! A [`Branch`] lasts from one new world, load or reset to the next, and has its own autosave.

use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::branch::{Branch, SaveState};
use super::past_cache::PastCache;
use super::progress::{Cancelled, OnProgress};
use super::stored_cells::{self, CellCopy, CopyError};
use super::timeline::Timeline;
use crate::life::pattern::{About, WorldMetadata};
use crate::life::store::{Autosave, Header, SavedView, WorldLabel};
use crate::life::world::{CellSource, Count};
use crate::shared::text::{Language, Message, msg};

/// The pause after an autosave, as a multiple of the time that the autosave took.
const PAUSE_PER_COST: u32 = 100;
/// The shortest pause before an edit is saved.
const MIN_PAUSE_FOR_EDITS: Duration = Duration::from_secs(1);
/// The shortest pause before a world that has only advanced is saved.
const MIN_PAUSE_FOR_GENERATIONS: Duration = Duration::from_secs(5);
/// The assumed speed of saving, until a save has been timed.
const GUESSED_BYTES_PER_SECOND: f64 = 200e6;
/// How often to check whether the writing thread has finished.
const POLL_INTERVAL: Duration = Duration::from_millis(100);
/// The longest that an autosave may take for [`Autosaver::is_quick`].
const QUICK: Duration = Duration::from_millis(500);

/// The parts of a document that saving needs.
pub struct SaveContext<'a> {
    pub timeline: &'a mut Timeline,
    pub branch: &'a Branch,
    pub view: Option<SavedView>,
    pub language: Language,
    pub past: &'a mut PastCache,
    /// Receives the warning if an autosave fails.
    pub warnings: &'a mut Vec<Message>,
}

impl SaveContext<'_> {
    /// Returns everything that a save stores besides the cells.
    pub fn header(&mut self) -> Header {
        let past = self.past.current(self.timeline);
        let engine = &self.timeline.engine;
        let mut about = About::clone(self.branch.about.current());
        about.script.schedule = engine.schedule().clone();
        let metadata =
            WorldMetadata { world: engine.world().clone(), generation: engine.generation().clone(), about };
        let bookmarks = self.branch.bookmarks.get(metadata.world.topology).to_vec();
        Header { metadata, view: self.view, bookmarks, past }
    }

    fn world_label(&self) -> WorldLabel {
        WorldLabel {
            id: self.branch.id,
            name: self.branch.name().map(|name| name.text(self.language)),
            save_name: self.branch.save_name.clone(),
            file: self.branch.file_label(self.timeline),
        }
    }

    /// Writes the autosave straight from the engine, on this thread.
    pub fn write_autosave(&mut self, progress: &mut OnProgress) -> Result<(), CopyError> {
        let header = self.header();
        let world = self.world_label();
        let autosave = &self.branch.autosave;
        stored_cells::stream(&mut self.timeline.engine, progress, |source| {
            write(autosave, &header, world, source)
        })
    }
}

/// Decides when to autosave, and owns the thread that writes.
pub struct Autosaver {
    /// The [`Timeline::state_id`] that the last autosave holds, or will hold once it is written.
    saved: Option<(u64, Count)>,
    pause_start: Instant,
    /// How long the last attempt to save this world took.
    cost: Option<Duration>,
    /// The thread returns its outcome and the time that it took.
    writer: Option<JoinHandle<(Result<(), Message>, Duration)>>,
    /// Set after a failure, so that a store that keeps failing causes only one warning.
    has_warned: bool,
    /// Whether the next autosave is as urgent as that of an edit.
    is_hurried: bool,
}

impl Autosaver {
    pub fn new() -> Self {
        Self {
            saved: None,
            pause_start: Instant::now(),
            cost: None,
            writer: None,
            has_warned: false,
            is_hurried: false,
        }
    }

    /// Marks the world as unsaved after a change that [`Timeline::revision`] does not count.
    pub fn forget_saved(&mut self) {
        self.saved = None;
    }

    /// Like [`Self::forget_saved`], and has the world saved as soon as after an edit.
    pub fn hurry(&mut self) {
        self.forget_saved();
        self.is_hurried = true;
    }

    /// Records that the world has just been opened from its own autosave, which need not be written again yet.
    pub fn note_resumed(&mut self, timeline: &Timeline) {
        self.saved = Some(timeline.state_id());
        self.cost = Some(guessed_cost(stored_cells::guessed_bytes(&timeline.engine)));
    }

    /// Whether the last autosave holds the current state.
    pub fn has_saved(&self, timeline: &Timeline) -> bool {
        self.saved == Some(timeline.state_id())
    }

    /// Whether another autosave is expected to take little time.
    pub fn is_quick(&self) -> bool {
        self.cost.is_none_or(|cost| cost <= QUICK)
    }

    /// Whether there is something to autosave. A world that has died out does not count, so that it does not
    /// overwrite the autosave of its pattern. One that has only labels and has never run does.
    fn has_unsaved_work(&self, timeline: &Timeline, branch: &Branch) -> bool {
        let is_only_described = branch.about.was_edited() && timeline.engine.generation().is_zero();
        branch.save_state == SaveState::On
            && !self.has_saved(timeline)
            && (!timeline.engine.is_extinct() || is_only_described)
            && timeline.is_safe_to_autosave()
    }

    /// Returns when [`Self::save_if_due`] next has something to do.
    pub fn next_due(&self, timeline: &Timeline, branch: &Branch) -> Option<Instant> {
        if self.writer.is_some() {
            return Some(Instant::now() + POLL_INTERVAL);
        }
        let is_edited = (timeline.history.applied > 0 || branch.about.was_edited())
            && self.saved.as_ref().is_none_or(|(revision, _)| *revision != timeline.revision);
        let min_pause =
            if is_edited || self.is_hurried { MIN_PAUSE_FOR_EDITS } else { MIN_PAUSE_FOR_GENERATIONS };
        let cost = self.cost.unwrap_or_else(|| guessed_cost(stored_cells::guessed_bytes(&timeline.engine)));
        let pause = min_pause.max(cost * PAUSE_PER_COST);
        self.has_unsaved_work(timeline, branch).then(|| self.pause_start + pause)
    }

    /// Starts an autosave if one is due. If `progress` cancels, the autosave is postponed. A failure of the
    /// store becomes a warning.
    pub fn save_if_due(&mut self, context: &mut SaveContext, now: Instant, progress: &mut OnProgress) {
        if self.writer.as_ref().is_some_and(JoinHandle::is_finished) {
            self.wait(context.warnings);
        }
        let is_due = |due| due <= now;
        if self.writer.is_none() && self.next_due(context.timeline, context.branch).is_some_and(is_due) {
            // The only error is a cancellation, which leaves the work unsaved for the next attempt.
            self.begin_save(context, progress).unwrap_or_default();
        }
    }

    /// Saves unsaved work before another world replaces it.
    pub fn leave_branch(
        &mut self,
        context: &mut SaveContext,
        progress: &mut OnProgress,
    ) -> Result<(), Cancelled> {
        self.save_now(context, progress)?;
        self.pause_start = Instant::now();
        self.cost = None;
        Ok(())
    }

    /// Starts to save any unsaved work, whether or not an autosave is due.
    pub fn save_now(
        &mut self,
        context: &mut SaveContext,
        progress: &mut OnProgress,
    ) -> Result<(), Cancelled> {
        if context.branch.save_state == SaveState::On {
            self.wait(context.warnings);
        }
        if self.has_unsaved_work(context.timeline, context.branch) {
            // This may be the last chance to save the world, so even a repeated failure is reported.
            self.has_warned = false;
            self.begin_save(context, progress)?;
        }
        Ok(())
    }

    fn begin_save(&mut self, context: &mut SaveContext, progress: &mut OnProgress) -> Result<(), Cancelled> {
        let started = Instant::now();
        self.is_hurried = false;
        let limit = context.timeline.largest_copy();
        let outcome = match CellCopy::of(&mut context.timeline.engine, limit, progress) {
            Ok(copy) => self.write_in_background(context, copy),
            Err(CopyError::TooLarge(_)) => context.write_autosave(progress),
            Err(other) => Err(other),
        };
        self.pause_start = Instant::now();
        self.cost = Some(started.elapsed());
        match outcome {
            Ok(()) => self.saved = Some(context.timeline.state_id()),
            Err(CopyError::Cancelled) => return Err(Cancelled),
            // A device fault is reported by the recovery from it.
            Err(_) if context.timeline.device_fault().is_some() => {}
            Err(failure) => self.warn_once(failure.into(), context.warnings),
        }
        Ok(())
    }

    fn write_in_background(&mut self, context: &mut SaveContext, copy: CellCopy) -> Result<(), CopyError> {
        let autosave = Arc::clone(&context.branch.autosave);
        let header = context.header();
        let world = context.world_label();
        // The cost is capped at ten times the guess plus 50 ms. Time beyond that is spent waiting for a lock
        // or a disk, which does not slow the simulation.
        let max_cost = Duration::from_millis(50) + guessed_cost(copy.memory()) * 10;
        let writer = std::thread::Builder::new().name("autosave".into()).spawn(move || {
            let started = Instant::now();
            let outcome = copy.stream(|source| write(&autosave, &header, world, source));
            (outcome, started.elapsed().min(max_cost))
        });
        self.writer = Some(writer.map_err(|cause| CopyError::Failed(cause.into()))?);
        Ok(())
    }

    /// Waits for the writing thread, if there is one.
    pub fn wait(&mut self, warnings: &mut Vec<Message>) {
        let Some(writer) = self.writer.take() else { return };
        let (outcome, took) = writer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        self.cost = self.cost.map(|copying| copying + took);
        match outcome {
            Ok(()) => self.has_warned = false,
            Err(cause) => {
                self.saved = None;
                self.warn_once(cause, warnings);
            }
        }
    }

    fn warn_once(&mut self, cause: Message, warnings: &mut Vec<Message>) {
        if !self.has_warned {
            self.has_warned = true;
            warnings.push(msg!("life-autosave-failed", cause = cause));
        }
    }
}

fn guessed_cost(bytes: u64) -> Duration {
    Duration::from_secs_f64(bytes as f64 / GUESSED_BYTES_PER_SECOND)
}

fn write(
    autosave: &Mutex<Autosave>,
    header: &Header,
    world: WorldLabel,
    source: &mut CellSource,
) -> Result<(), Message> {
    let mut autosave = autosave.lock().unwrap_or_else(PoisonError::into_inner);
    autosave.describe_world(world);
    autosave.write(header, source).map(drop)
}
