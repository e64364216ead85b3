//! Counting the faults of graphics devices, so that recovery knows when to stop trying new ones.

use super::history::HistoryPosition;

#[derive(Default)]
pub struct FaultCount {
    pub total: u32,
    /// The number of consecutive faults between which the world made no progress.
    pub in_place: u32,
    last_at: Option<HistoryPosition>,
}

impl FaultCount {
    pub fn record(&mut self, at: HistoryPosition) {
        self.total += 1;
        self.in_place = if Some(&at) == self.last_at.as_ref() { self.in_place + 1 } else { 1 };
        self.last_at = Some(at);
    }
}
