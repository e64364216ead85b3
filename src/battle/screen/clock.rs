//! Playback's pause and speed.

use super::actions::{self, Action, Command};

const SPEEDS: [f32; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];

#[derive(Clone, Copy)]
pub struct Clock {
    pub paused: bool,
    /// An index in [`SPEEDS`].
    gear: usize,
}

impl Default for Clock {
    fn default() -> Clock {
        Clock { paused: false, gear: 2 }
    }
}

impl Clock {
    pub fn speed(&self) -> f32 {
        SPEEDS[self.gear]
    }

    /// Converts seconds of real time to seconds of playback.
    pub fn scale(&self, seconds: f32) -> f32 {
        if self.paused { 0.0 } else { seconds * self.speed() }
    }

    /// Applies an action that concerns the clock, and ignores any other. Stepping pauses playback.
    pub fn apply(&mut self, action: Action) {
        match action {
            Action::Pause => self.paused = !self.paused,
            Action::Step { .. } => self.paused = true,
            Action::Slower => self.gear = self.gear.saturating_sub(1),
            Action::Faster => self.gear = (self.gear + 1).min(SPEEDS.len() - 1),
            _ => {}
        }
    }

    pub fn commands(&self) -> Vec<Command> {
        use actions::{FASTER, PAUSE, RESUME, SLOWER, STEP, STEP_BACK};
        vec![if self.paused { RESUME } else { PAUSE }, STEP_BACK, STEP, SLOWER, FASTER]
    }
}
