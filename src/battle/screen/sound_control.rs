//! The battle screen's sound and music, with the volume that the settings remember. The music is synthesised
//! as a sequence of phrases, each [`PHRASE_SECONDS`] long and determined by its number.

use super::actions::Action;
use crate::battle::audio::{Audio, PHRASE_SECONDS, Sound};
use crate::shared::text::{Message, msg};
use crate::shared::ui::context::Context;

pub struct SoundControl {
    audio: Audio,
    /// The volume, from 0 to 1.
    pub volume: f32,
    pub muted: bool,
    pub has_music: bool,
    /// The number of the music's next phrase.
    next_phrase: u32,
    seconds_until_phrase: f32,
}

impl SoundControl {
    /// `mute` applies to this run only, and is not saved. `seed` selects the music.
    pub fn new(cx: &Context, mute: bool, seed: u64) -> SoundControl {
        let volume = cx.settings.volume;
        let muted = cx.settings.muted || mute;
        SoundControl {
            audio: Audio::new(volume, muted),
            volume,
            muted,
            has_music: cx.settings.music,
            // Consecutive seeds start 16 phrases apart.
            next_phrase: (seed as u32) << 4,
            seconds_until_phrase: 0.0,
        }
    }

    pub fn play(&mut self, sound: Sound) {
        self.audio.play(sound);
    }

    /// Plays the next phrase of the music when it is due. The music ends when this is no longer called.
    pub fn advance(&mut self, seconds: f32) {
        self.seconds_until_phrase -= seconds;
        if self.seconds_until_phrase <= 0.0 && self.has_music {
            self.audio.play(Sound::Phrase(self.next_phrase));
            self.next_phrase = self.next_phrase.wrapping_add(1);
            // Up to 0.1 seconds of lateness is made up, so that the music keeps its tempo.
            self.seconds_until_phrase = PHRASE_SECONDS + self.seconds_until_phrase.max(-0.1);
        }
    }

    /// Fades the current phrase out. The next one begins at the next call of `advance`.
    pub fn stop_music(&mut self) {
        self.audio.stop_music();
        self.seconds_until_phrase = 0.0;
    }

    /// Returns a message that describes the sound settings after `action`.
    pub fn status(&self, action: Action) -> Message {
        match action {
            Action::Music => msg!(if self.has_music { "arena-music-on" } else { "arena-music-off" }),
            _ if self.muted => msg!("arena-muted"),
            _ => msg!("arena-volume-at", percent = (self.volume * 100.0).round() as u32),
        }
    }

    /// Applies a sound action and stores the result in the settings. Changing the volume unmutes.
    pub fn apply(&mut self, action: Action, cx: &mut Context) {
        match action {
            Action::ChangeVolume(change) => {
                self.volume = (self.volume + change).clamp(0.0, 1.0);
                self.muted = false;
            }
            Action::Mute => self.muted = !self.muted,
            Action::Music => {
                self.has_music = !self.has_music;
                cx.settings.music = self.has_music;
                return self.stop_music();
            }
            _ => return,
        }
        cx.settings.volume = self.volume;
        cx.settings.muted = self.muted;
        self.audio.set_volume(self.volume);
        self.audio.set_muted(self.muted);
    }
}
