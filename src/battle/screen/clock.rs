//! Whether a battle's playback is paused, and how fast it runs.

use super::actions::{self, Action, KeyBinding};

/// The playback speeds, as multiples of real time.
const SPEEDS: [f32; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const NORMAL_SPEED_INDEX: usize = 2;

#[derive(Clone, Copy)]
pub struct PlaybackClock {
    pub paused: bool,
    /// An index in [`SPEEDS`].
    speed_index: usize,
}

impl Default for PlaybackClock {
    fn default() -> PlaybackClock {
        PlaybackClock { paused: false, speed_index: NORMAL_SPEED_INDEX }
    }
}

impl PlaybackClock {
    pub fn speed(&self) -> f32 {
        SPEEDS[self.speed_index]
    }

    /// Converts seconds of real time to seconds of playback.
    pub fn playback_seconds(&self, seconds: f32) -> f32 {
        if self.paused { 0.0 } else { seconds * self.speed() }
    }

    /// Applies an action that concerns the clock, and ignores any other. Stepping pauses playback.
    pub fn apply(&mut self, action: Action) {
        match action {
            Action::Pause => self.paused = !self.paused,
            Action::Step { .. } => self.paused = true,
            Action::Slower => self.speed_index = self.speed_index.saturating_sub(1),
            Action::Faster => self.speed_index = (self.speed_index + 1).min(SPEEDS.len() - 1),
            _ => {}
        }
    }

    pub fn bindings(&self) -> Vec<KeyBinding> {
        use actions::{FASTER, PAUSE, RESUME, SLOWER, STEP, STEP_BACK};
        vec![if self.paused { RESUME } else { PAUSE }, STEP_BACK, STEP, SLOWER, FASTER]
    }
}
