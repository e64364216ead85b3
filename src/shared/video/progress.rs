//! How far a film has come, and the request to cancel it, shared between the thread that makes it and its owner.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use crate::shared::text::{Message, msg};

/// Why a film was not written. In either case an older file of its name is as it was.
#[derive(Clone, Debug, PartialEq)]
pub enum FilmError {
    Cancelled,
    Failed(Message),
}

impl From<Message> for FilmError {
    fn from(cause: Message) -> Self {
        Self::Failed(cause)
    }
}

impl From<io::Error> for FilmError {
    fn from(error: io::Error) -> Self {
        Self::Failed(error.into())
    }
}

impl From<FilmError> for Message {
    fn from(error: FilmError) -> Self {
        match error {
            FilmError::Cancelled => msg!("video-cancelled"),
            FilmError::Failed(cause) => cause,
        }
    }
}

/// Clones share their state.
#[derive(Clone, Default)]
pub struct FilmProgress(Arc<State>);

#[derive(Default)]
struct State {
    frames_done: AtomicU64,
    frames_expected: AtomicU64,
    is_cancelled: AtomicBool,
}

impl FilmProgress {
    pub fn expect_frames(&self, count: u64) {
        self.0.frames_expected.store(count, Ordering::Relaxed);
    }

    pub(super) fn count_frame(&self) {
        self.0.frames_done.fetch_add(1, Ordering::Relaxed);
    }

    pub fn frames_done(&self) -> u64 {
        self.0.frames_done.load(Ordering::Relaxed)
    }

    pub fn frames_expected(&self) -> u64 {
        self.0.frames_expected.load(Ordering::Relaxed)
    }

    /// Returns how much is done, from 0 to 1. It is 0 until the number of frames is known.
    pub fn fraction(&self) -> f32 {
        match self.frames_expected() {
            0 => 0.0,
            expected => (self.frames_done() as f32 / expected as f32).min(1.0),
        }
    }

    /// Makes the writer's current or next call fail with [`FilmError::Cancelled`].
    pub fn cancel(&self) {
        self.0.is_cancelled.store(true, Ordering::Relaxed);
    }

    /// Fails once the film has been cancelled.
    pub fn check(&self) -> Result<(), FilmError> {
        if self.0.is_cancelled.load(Ordering::Relaxed) { Err(FilmError::Cancelled) } else { Ok(()) }
    }
}
