//! An event of a real-time or turn-based battle, with its time in playback.

use crate::battle::game::{Event, Unit};

pub struct ScheduledEvent {
    /// The time at which the event takes effect, in seconds.
    pub at: f32,
    pub event: Event,
    /// The unit that moves, uses a skill, is struck or is healed, as it was just before the event.
    pub before: Option<Unit>,
    /// The event's index in the replay, which seeds its particles.
    pub index: usize,
}
