//! How long frames take, and how long input waits for its frame.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

/// How many of the latest durations are kept.
const KEPT: usize = 120;

/// The latest durations of one kind.
#[derive(Clone, Default)]
pub struct Durations(VecDeque<Duration>);

impl Durations {
    pub fn record(&mut self, duration: Duration) {
        if self.0.len() == KEPT {
            self.0.pop_front();
        }
        self.0.push_back(duration);
    }

    /// Returns the median and the 95th percentile, in milliseconds.
    pub fn median_and_p95_ms(&self) -> Option<[f64; 2]> {
        let mut sorted = Vec::from(self.0.clone());
        sorted.sort_unstable();
        let at = |percent: usize| Some(sorted.get(sorted.len() * percent / 100)?.as_secs_f64() * 1e3);
        Some([at(50)?, at(95)?])
    }
}

#[derive(Default)]
pub struct FrameTimes {
    /// The time from the start of a frame until it has been presented.
    pub frame: Durations,
    /// The time from a key or mouse event until the frame that answers it has been presented.
    pub input: Durations,
    /// The time from input that the engine has to act on until its effect has been presented.
    pub command: Durations,
    /// When the oldest input that this frame answers arrived.
    pub unanswered_input: Option<Instant>,
    /// When the oldest input whose effect on the engine shows in this frame arrived.
    pub answered_command: Option<Instant>,
}

impl FrameTimes {
    /// Records this frame's durations. `started` is `None` for a frame that was not presented, which records
    /// nothing.
    pub fn end_frame(&mut self, started: Option<Instant>) {
        for (durations, since) in [
            (&mut self.frame, started),
            (&mut self.input, self.unanswered_input.take()),
            (&mut self.command, self.answered_command.take()),
        ] {
            if let Some(since) = started.and(since) {
                durations.record(since.elapsed());
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_recent_durations_count() {
        let mut durations = Durations::default();
        assert_eq!(durations.median_and_p95_ms(), None);
        (0..KEPT as u64 + 1000).for_each(|seconds| durations.record(Duration::from_secs(seconds)));
        assert_eq!(durations.median_and_p95_ms(), Some([1_060_000.0, 1_114_000.0]));
    }
}
