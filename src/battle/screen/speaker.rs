//! The screen's sound, with the volume that the settings remember.

use super::actions::Action;
use crate::battle::audio::{Audio, PHRASE_SECONDS, Sound};
use crate::shared::text::{Message, msg};
use crate::shared::ui::context::Context;

pub struct Speaker {
    audio: Audio,
    /// From 0 to 1.
    pub volume: f32,
    pub muted: bool,
    pub has_music: bool,
    /// The number of the next phrase of the music, and the seconds until it is due.
    phrase: (u32, f32),
}

impl Speaker {
    /// `mute` lasts for this run only. The music follows from `seed`.
    pub fn new(cx: &Context, mute: bool, seed: u64) -> Speaker {
        let (volume, muted) = (cx.settings.volume, cx.settings.muted || mute);
        Speaker {
            audio: Audio::new(volume, muted),
            volume,
            muted,
            has_music: cx.settings.music,
            phrase: ((seed as u32) << 4, 0.0),
        }
    }

    pub fn play(&mut self, sound: Sound) {
        self.audio.play(sound);
    }

    /// Keeps the music going, for as long as it is called.
    pub fn advance(&mut self, seconds: f32) {
        let (number, wait) = &mut self.phrase;
        *wait -= seconds;
        if *wait <= 0.0 && self.has_music {
            self.audio.play(Sound::Phrase(*number));
            (*number, *wait) = (number.wrapping_add(1), PHRASE_SECONDS + wait.max(-0.1));
        }
    }

    /// Lets the phrase die away. The next begins as soon as the music goes on.
    pub fn rest(&mut self) {
        self.audio.stop_music();
        self.phrase.1 = 0.0;
    }

    /// Says how things stand after an action.
    pub fn sign(&self, action: Action) -> Message {
        match action {
            Action::Music => msg!(if self.has_music { "arena-music-on" } else { "arena-music-off" }),
            _ if self.muted => msg!("arena-muted"),
            _ => msg!("arena-volume-at", percent = (self.volume * 100.0).round() as u32),
        }
    }

    /// Changing the volume unmutes.
    pub fn apply(&mut self, action: Action, cx: &mut Context) {
        match action {
            Action::Louder(change) => {
                (self.volume, self.muted) = ((self.volume + change).clamp(0.0, 1.0), false)
            }
            Action::Mute => self.muted ^= true,
            Action::Music => {
                self.has_music ^= true;
                cx.settings.music = self.has_music;
                return self.rest();
            }
            _ => return,
        }
        (cx.settings.volume, cx.settings.muted) = (self.volume, self.muted);
        self.audio.set_volume(self.volume);
        self.audio.set_muted(self.muted);
    }
}
