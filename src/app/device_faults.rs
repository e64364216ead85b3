//! Decides when the window stops trying to replace a faulty graphics device.

use std::time::{Duration, Instant};

use crate::shared::gpu::DEVICE_RESET_TIMEOUT;

/// A device that has been replaced this often within a minute is not replaced again.
const MOST_REPLACEMENTS: usize = 5;

#[derive(Default)]
pub struct DeviceFaults {
    replaced_at: Vec<Instant>,
    /// When the current run of failures to open a device began.
    absent_since: Option<Instant>,
}

impl DeviceFaults {
    /// Call this after a fault. Returns whether the device may be replaced once more.
    pub fn may_replace(&mut self) -> bool {
        self.replaced_at.retain(|time| time.elapsed() < Duration::from_secs(60));
        self.recent() < MOST_REPLACEMENTS
    }

    /// Call this when no device could be opened. Returns whether to try again, since a driver that resets is
    /// unavailable for some seconds.
    pub fn may_wait(&mut self) -> bool {
        self.absent_since.get_or_insert_with(Instant::now).elapsed() < DEVICE_RESET_TIMEOUT
    }

    pub fn note_replacement(&mut self) {
        self.replaced_at.push(Instant::now());
        self.absent_since = None;
    }

    /// Returns the number of replacements since one minute before the last fault.
    pub fn recent(&self) -> usize {
        self.replaced_at.len()
    }
}
