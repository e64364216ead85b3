//! When a document saves itself: now and then, before its world is replaced, and when it closes.
//!
//! A world that fits is copied, and written from another thread. A larger one is written straight from
//! the engine. Either way the next autosave waits a hundred times as long as this one took.

use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::branch::SaveState;
use super::progress::{Cancelled, OnProgress};
use super::state::Document;
use super::stored_cells::{self, CellCopy, CopyError};
use crate::life::store::{Autosave, Header};
use crate::life::world::{Count, Supply};
use crate::shared::text::{Message, msg};

const REST_PER_COST: u32 = 100;
/// The shortest rest before saving an edit, and before saving only further generations.
const REST_FOR_EDITS: Duration = Duration::from_secs(1);
const REST_FOR_GENERATIONS: Duration = Duration::from_secs(5);
/// Stands in for the speed of saving until that has been timed.
const GUESSED_BYTES_PER_SECOND: f64 = 200e6;
/// How often the writing thread is asked whether it has finished.
const POLL: Duration = Duration::from_millis(100);
/// Closing saves an unchanged world again, for its view and its date, if that takes no longer.
const QUICK: Duration = Duration::from_millis(500);

/// A revision and a generation, which together name a state of the document.
type Stamp = (u64, Count);

pub struct AutosaveSchedule {
    /// What the last autosave holds, or will once it is written.
    saved: Option<Stamp>,
    rested_since: Instant,
    /// Of the last attempt at this world.
    cost: Option<Duration>,
    /// Ends with its outcome and the time that it took.
    writer: Option<JoinHandle<(Result<(), Message>, Duration)>>,
    /// A store that keeps failing is worth one warning.
    has_warned: bool,
}

impl Default for AutosaveSchedule {
    fn default() -> Self {
        Self { saved: None, rested_since: Instant::now(), cost: None, writer: None, has_warned: false }
    }
}

impl AutosaveSchedule {
    /// For a change that is not one of the cells.
    pub fn forget_saved(&mut self) {
        self.saved = None;
    }
}

impl Document {
    fn stamp(&self) -> Stamp {
        (self.timeline.revision, self.timeline.engine.generation().clone())
    }

    /// A world that has died out is not put in the place of what it was.
    fn has_unsaved_work(&self) -> bool {
        self.branch().save_state == SaveState::On
            && self.autosaves.saved != Some(self.stamp())
            && !self.timeline.engine.is_extinct()
            && self.timeline.is_safe_to_autosave()
    }

    /// When [`Self::autosave_if_due`] next has something to do.
    pub(super) fn next_autosave(&self) -> Option<Instant> {
        let AutosaveSchedule { ref saved, rested_since, cost, ref writer, .. } = self.autosaves;
        if writer.is_some() {
            return Some(Instant::now() + POLL);
        }
        let is_edited = self.timeline.history.applied > 0
            && saved.as_ref().is_none_or(|(revision, _)| *revision != self.timeline.revision);
        let shortest = if is_edited { REST_FOR_EDITS } else { REST_FOR_GENERATIONS };
        let rest = cost.unwrap_or_else(|| guessed_cost(stored_cells::guessed_bytes(&self.timeline.engine)))
            * REST_PER_COST;
        self.has_unsaved_work().then(|| rested_since + rest.max(shortest))
    }

    /// `progress` puts it off by failing. A failure of the store is a warning.
    pub(super) fn autosave_if_due(&mut self, now: Instant, progress: &mut OnProgress) {
        if self.autosaves.writer.as_ref().is_some_and(JoinHandle::is_finished) {
            self.wait_for_autosave();
        }
        if self.autosaves.writer.is_none() && self.next_autosave().is_some_and(|due| due <= now) {
            self.begin_autosave(progress).unwrap_or_default();
        }
    }

    /// Saves unsaved work before another world takes its place.
    pub(super) fn leave_branch(&mut self, progress: &mut OnProgress) -> Result<(), Cancelled> {
        if self.branch().save_state == SaveState::On {
            self.wait_for_autosave();
        }
        if self.has_unsaved_work() {
            // This is the last chance, so a failure is news again.
            self.autosaves.has_warned = false;
            self.begin_autosave(progress)?;
        }
        (self.autosaves.rested_since, self.autosaves.cost) = (Instant::now(), None);
        Ok(())
    }

    fn begin_autosave(&mut self, progress: &mut OnProgress) -> Result<(), Cancelled> {
        let (started, limit) = (Instant::now(), self.timeline.largest_copy());
        let outcome = match CellCopy::of(&mut self.timeline.engine, limit, progress) {
            Ok(copy) => self.write_in_background(copy),
            Err(CopyError::TooLarge(_)) => self.write_autosave(progress),
            Err(other) => Err(other),
        };
        (self.autosaves.rested_since, self.autosaves.cost) = (Instant::now(), Some(started.elapsed()));
        match outcome {
            Ok(()) => self.autosaves.saved = Some(self.stamp()),
            Err(CopyError::Cancelled) => return Err(Cancelled),
            // Recovery tells of that.
            Err(_) if self.device_fault().is_some() => {}
            Err(failure) => self.warn_of_failure(failure.into()),
        }
        Ok(())
    }

    fn write_in_background(&mut self, copy: CellCopy) -> Result<(), CopyError> {
        let (autosave, header) = (Arc::clone(&self.branch().autosave), self.header());
        // Any longer is spent waiting for a lock or a disk, which costs nothing.
        let most_cost = Duration::from_millis(50) + guessed_cost(copy.memory()) * 10;
        let writer = std::thread::Builder::new().name("autosave".into()).spawn(move || {
            let started = Instant::now();
            (copy.stream(|source| write(&autosave, &header, source)), started.elapsed().min(most_cost))
        });
        self.autosaves.writer = Some(writer.map_err(|cause| CopyError::Failed(cause.into()))?);
        Ok(())
    }

    fn write_autosave(&mut self, progress: &mut OnProgress) -> Result<(), CopyError> {
        let (autosave, header) = (Arc::clone(&self.branch().autosave), self.header());
        stored_cells::stream(&mut self.timeline.engine, progress, |source| write(&autosave, &header, source))
    }

    pub(super) fn wait_for_autosave(&mut self) {
        let Some(writer) = self.autosaves.writer.take() else { return };
        let (outcome, took) = writer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        self.autosaves.cost = self.autosaves.cost.map(|copying| copying + took);
        match outcome {
            Ok(()) => self.autosaves.has_warned = false,
            Err(cause) => {
                self.autosaves.saved = None;
                self.warn_of_failure(cause);
            }
        }
    }

    fn warn_of_failure(&mut self, cause: Message) {
        if !std::mem::replace(&mut self.autosaves.has_warned, true) {
            self.warnings.push(msg!("life-autosave-failed", cause = cause));
        }
    }

    /// The last autosave, which is on disk when this returns.
    pub fn close(&mut self, deadline: Instant) -> Result<(), Message> {
        let warned = self.warnings.len();
        self.wait_for_autosave();
        if self.branch().save_state != SaveState::On {
            // The world before this one may have been on its way to the disk.
            return self.warnings.split_off(warned).pop().map_or(Ok(()), Err);
        }
        let is_saved = self.timeline.active_seek.is_none() && self.autosaves.saved == Some(self.stamp());
        let is_quick = self.device_fault().is_none() && self.autosaves.cost.is_none_or(|cost| cost <= QUICK);
        if is_saved && !is_quick {
            return Ok(());
        }
        self.settled(deadline, |document| match document.branch().save_state {
            SaveState::On if !document.timeline.lacks_cells => Ok(document.write_autosave(&mut |_| Ok(()))?),
            _ => Ok(()),
        })
    }

    /// For a world that only runs from now on. It is autosaved as it goes, and its saves keep its start.
    pub fn keep_autosaving(&mut self) {
        self.fix_past();
        let autosave = Autosave::of_run(self.saves.clone());
        let branch = self.branch_mut();
        branch.autosave = Arc::new(Mutex::new(autosave));
        branch.save_state = SaveState::On;
    }

    /// For when the world is safe somewhere else.
    pub fn discard_autosave(&mut self) {
        self.wait_for_autosave();
        // One that stays is only clutter.
        self.branch().autosave.lock().unwrap_or_else(PoisonError::into_inner).discard().unwrap_or_default();
    }
}

fn guessed_cost(bytes: u64) -> Duration {
    Duration::from_secs_f64(bytes as f64 / GUESSED_BYTES_PER_SECOND)
}

fn write(autosave: &Mutex<Autosave>, header: &Header, source: &mut Supply) -> Result<(), Message> {
    autosave.lock().unwrap_or_else(PoisonError::into_inner).write(header, source).map(drop)
}
