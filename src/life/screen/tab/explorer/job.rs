//! Work on a copy of some cells, which runs on a thread of its own for as long as its result is wanted.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::shared::ui::background::Background;
use crate::shared::waker::Waker;

/// Dropping a job cancels it.
pub struct Job<T> {
    is_cancelled: Arc<AtomicBool>,
    outcome: Background<T>,
}

impl<T: Send + 'static> Job<T> {
    /// `work` is given a function that says whether it should continue.
    pub fn start(waker: &Waker, work: impl FnOnce(&(dyn Fn() -> bool + Sync)) -> T + Send + 'static) -> Self {
        let is_cancelled = Arc::new(AtomicBool::new(false));
        let shared = Arc::clone(&is_cancelled);
        let outcome = Background::start(waker, move || work(&|| !shared.load(Ordering::Relaxed)));
        Self { is_cancelled, outcome }
    }

    /// Takes the result if the job is done. Later calls return `None`.
    pub fn finished(&self) -> Option<T> {
        self.outcome.finished()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }
}
