//! An event, and the second at which it takes effect.

use crate::battle::game::{Event, Unit};

pub struct Cue {
    pub at: f32,
    pub event: Event,
    /// The unit that moves, is struck or is healed, as it was just before.
    pub before: Option<Unit>,
    /// Its place in the replay, which seeds its particles.
    pub index: usize,
}
