//! The screen's sound, with the volume that the settings remember.

use super::actions::Action;
use crate::app::audio::{Audio, Sound};
use crate::app::context::Context;

pub struct Speaker {
    audio: Audio,
    /// From 0 to 1.
    pub volume: f32,
    pub muted: bool,
}

impl Speaker {
    /// `mute` lasts for this run only.
    pub fn new(cx: &Context, mute: bool) -> Speaker {
        let (volume, muted) = (cx.settings.volume, cx.settings.muted || mute);
        Speaker { audio: Audio::new(volume, muted), volume, muted }
    }

    pub fn play(&mut self, sound: Sound) {
        self.audio.play(sound);
    }

    /// Changing the volume unmutes.
    pub fn apply(&mut self, action: Action, cx: &mut Context) {
        match action {
            Action::Louder(change) => {
                (self.volume, self.muted) = ((self.volume + change).clamp(0.0, 1.0), false)
            }
            Action::Mute => self.muted ^= true,
            _ => return,
        }
        (cx.settings.volume, cx.settings.muted) = (self.volume, self.muted);
        self.audio.set_volume(self.volume);
        self.audio.set_muted(self.muted);
    }
}
