//! The battle screen's sound and music, with the volume that the settings remember.

use super::actions::Action;
use crate::battle::audio::{Audio, MusicClock, Sound};
use crate::shared::text::{Message, msg};
use crate::shared::ui::context::Context;

pub struct SoundControl {
    audio: Audio,
    /// The volume, from 0 to 1.
    pub volume: f32,
    pub muted: bool,
    pub has_music: bool,
    music: MusicClock,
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
            music: MusicClock::new(seed),
        }
    }

    pub fn play(&mut self, sound: Sound) {
        if let Sound::Victory(_) = sound {
            self.audio.stop_music();
            self.music.rest_for_fanfare();
        }
        self.audio.play(sound);
    }

    /// Plays the next phrase of the music when it is due. The music ends when this is no longer called.
    pub fn advance(&mut self, seconds: f32) {
        if self.has_music
            && let Some(phrase) = self.music.advance(seconds)
        {
            self.audio.play(phrase);
        }
    }

    /// Fades the current phrase out. The next one begins at the next call of `advance`.
    pub fn stop_music(&mut self) {
        self.audio.stop_music();
        self.music.skip_to_next_phrase();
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
