//! Decides when the window stops trying to replace a faulty graphics device.

use std::time::{Duration, Instant};

use crate::shared::gpu::DEVICE_RESET_TIMEOUT;

/// A device that has been replaced this often within a minute is not replaced again.
const MOST_REPLACEMENTS: usize = 5;

#[derive(Default)]
pub struct DeviceFaults {
    /// How often a device has been replaced in all.
    pub replacements: u32,
    /// The times of the recent replacements.
    replaced_at: Vec<Instant>,
    /// When the current run of failures to open a device began.
    absent_since: Option<Instant>,
}

impl DeviceFaults {
    /// Call this after a fault. Returns whether the device may be replaced once more.
    pub fn may_replace(&mut self) -> bool {
        self.replaced_at.retain(|time| time.elapsed() < Duration::from_secs(60));
        self.replaced_at.len() < MOST_REPLACEMENTS
    }

    /// Call this when no device could be opened. Returns whether to try again, since a driver that resets is
    /// unavailable for some seconds.
    pub fn may_wait(&mut self) -> bool {
        self.absent_since.get_or_insert_with(Instant::now).elapsed() < DEVICE_RESET_TIMEOUT
    }

    pub fn note_replacement(&mut self) {
        self.replacements += 1;
        self.replaced_at.push(Instant::now());
        self.absent_since = None;
    }
}
