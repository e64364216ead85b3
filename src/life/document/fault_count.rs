//! Counting the faults of graphics devices, so that recovery knows when to stop trying new ones.

use super::history::HistoryPosition;

#[derive(Default)]
pub struct FaultCount {
    pub total: u32,
    /// The number of consecutive faults between which the world made no progress.
    pub without_progress: u32,
    last_at: Option<HistoryPosition>,
}

impl FaultCount {
    /// Counts a fault. `at` is the position in the history that the world was at, or was seeking to, when the device
    /// failed.
    pub fn record(&mut self, at: HistoryPosition) {
        self.total += 1;
        self.without_progress =
            if Some(&at) == self.last_at.as_ref() { self.without_progress + 1 } else { 1 };
        self.last_at = Some(at);
    }
}
