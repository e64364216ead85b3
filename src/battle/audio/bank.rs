//! Renders each sound on first use and keeps its samples. It also holds back a sound that has only just been played.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use super::score;
use super::sound::Sound;

/// The samples of each sound, and when it was last played.
#[derive(Default)]
pub struct SoundBank(HashMap<Sound, (Arc<[f32]>, Option<Duration>)>);

impl SoundBank {
    /// Returns the samples of a sound that is to play at the time `now`, or `None` if that is too soon.
    pub fn samples(&mut self, sound: Sound, now: Duration) -> Option<Arc<[f32]>> {
        if sound.is_music() {
            // No phrase of the music is played twice, so none is kept.
            return Some(score::render(sound).into());
        }
        let (samples, last_played) =
            self.0.entry(sound).or_insert_with(|| (score::render(sound).into(), None));
        if last_played.is_some_and(|last| now < last + sound.min_interval()) {
            return None;
        }
        *last_played = Some(now);
        Some(samples.clone())
    }
}
