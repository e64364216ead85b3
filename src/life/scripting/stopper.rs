//! Stopping a script from any thread.
//!
//! The script is first told, so that it can tidy up. If it has not ended soon after, it is killed.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::life::document::Cancelled;

#[derive(Clone, Default)]
pub struct Stopper(Arc<Flags>);

#[derive(Default)]
struct Flags {
    is_stopped: AtomicBool,
    is_told: AtomicBool,
    is_killed: AtomicBool,
}

impl Stopper {
    pub fn stop(&self) {
        self.0.is_stopped.store(true, Relaxed);
    }

    pub fn is_stopped(&self) -> bool {
        self.0.is_stopped.load(Relaxed)
    }

    /// Fails if long work should be cut short. Once the script has been told, its work is carried out again.
    pub(super) fn check(&self) -> Result<(), Cancelled> {
        let is_untold = self.is_stopped() && !self.0.is_told.load(Relaxed);
        if is_untold || self.is_killed() { Err(Cancelled) } else { Ok(()) }
    }

    pub(super) fn note_told(&self) {
        self.0.is_told.store(self.is_stopped(), Relaxed);
    }

    pub(super) fn note_killed(&self) {
        self.0.is_killed.store(true, Relaxed);
    }

    pub(super) fn is_killed(&self) -> bool {
        self.0.is_killed.load(Relaxed)
    }

    /// Forgets the stop, for a connection that outlasts it.
    pub(super) fn clear(&self) {
        self.0.is_stopped.store(false, Relaxed);
    }
}
