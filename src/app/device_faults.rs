//! When the window gives up on getting a graphics device.

use std::time::{Duration, Instant};

use crate::shared::gpu::LONGEST_ABSENCE;

/// A device that has been replaced this often within a minute is not replaced again.
const MOST_REPLACEMENTS: usize = 5;

#[derive(Default)]
pub struct DeviceFaults {
    replaced_at: Vec<Instant>,
    absent_since: Option<Instant>,
}

impl DeviceFaults {
    pub fn may_replace(&mut self) -> bool {
        self.replaced_at.retain(|time| time.elapsed() < Duration::from_secs(60));
        self.recent() < MOST_REPLACEMENTS
    }

    /// Call when no device could be opened. A driver that resets is away for some seconds.
    pub fn may_wait(&mut self) -> bool {
        self.absent_since.get_or_insert_with(Instant::now).elapsed() < LONGEST_ABSENCE
    }

    pub fn note_replacement(&mut self) {
        self.replaced_at.push(Instant::now());
        self.absent_since = None;
    }

    pub fn recent(&self) -> usize {
        self.replaced_at.len()
    }
}
