//! A seek in progress: a move to another position in the history, which may take many slices of work.
//!
//! A *checkpoint* is a copy of the cells from which later generations can be recomputed.

use crate::life::document::history::HistoryPosition;
use crate::life::world::Count;

/// The number of generations at the end of a long seek in which a checkpoint is taken more readily, so that
/// stepping back from the goal is quick.
pub const LAST_STRETCH: u64 = 64;

#[derive(Clone)]
pub struct Seek {
    /// The position before the seek began. The states on the way are not the user's work, so a seek that is
    /// cut short may have to return here.
    pub(super) origin: HistoryPosition,
    /// The generation from which the seek is computing, usually that of a restored checkpoint.
    pub from_generation: Count,
    pub to: HistoryPosition,
    /// Whether the timeline will end at the goal, as it does after undo and redo.
    pub truncates_timeline: bool,
}

impl Seek {
    pub fn is_on_last_stretch(&self, generation: &Count) -> bool {
        self.to.generation.since(generation) <= LAST_STRETCH
            && generation.since(&self.from_generation) > LAST_STRETCH
    }

    /// Returns the fraction done, from 0 to 1.
    pub fn fraction_done(&self, generation: &Count) -> f32 {
        let so_far = |generation: &Count| generation.saturating_sub(&self.from_generation).to_f64();
        (so_far(generation) / so_far(&self.to.generation).max(1.0)) as f32
    }
}
