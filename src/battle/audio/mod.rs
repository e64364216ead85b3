//! The battles' sounds, which are all synthesised.
//!
//! The audio device is not opened until a sound is played. A thread then opens it, renders each sound on
//! first use, and passes it to the device's callback. The thread stops the device during silence. If there is
//! no device, the thread simply ends. A film's [`SoundTrack`] needs no device.

mod bank;
mod instruments;
mod mixer;
mod music;
mod music_clock;
mod scale;
mod score;
mod sound;
mod sound_track;

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use bank::SoundBank;
use mixer::Mixer;
pub use music_clock::MusicClock;
pub use sound::Sound;
pub use sound_track::SoundTrack;

use crate::shared::platform::speaker;

/// The device is stopped this long after the last sound began. It is longer than the longest sound.
const IDLE_TIMEOUT: Duration = Duration::from_secs(6);
/// The limit on waiting sounds. Further sounds are dropped, as they would come too late.
const QUEUE_LENGTH: usize = 8;

pub struct Audio {
    volume: f32,
    muted: bool,
    mixer: Arc<Mutex<Mixer>>,
    /// The queue to the audio thread, or `None` until the first sound starts that thread.
    queue: Option<SyncSender<Sound>>,
}

impl Audio {
    /// `volume` is from 0 to 1.
    pub fn new(volume: f32, muted: bool) -> Audio {
        let mut audio = Audio { volume, muted, mixer: Arc::default(), queue: None };
        audio.set_volume(volume);
        audio
    }

    /// Queues a sound without blocking.
    pub fn play(&mut self, sound: Sound) {
        if self.gain() == 0.0 {
            return;
        }
        let queue = self.queue.get_or_insert_with(|| {
            let (queue, sounds) = mpsc::sync_channel(QUEUE_LENGTH);
            let mixer = self.mixer.clone();
            _ = std::thread::Builder::new().name("audio".into()).spawn(move || play_sounds(&sounds, &mixer));
            queue
        });
        _ = queue.try_send(sound);
    }

    pub fn stop_music(&mut self) {
        lock(&self.mixer).fade_music();
    }

    pub fn set_volume(&mut self, volume: f32) {
        self.volume = if volume.is_nan() { 0.0 } else { volume.clamp(0.0, 1.0) };
        lock(&self.mixer).gain = self.gain();
    }

    pub fn set_muted(&mut self, muted: bool) {
        self.muted = muted;
        lock(&self.mixer).gain = self.gain();
    }

    /// Returns the square of the volume, so that the steps of a slider sound about equal.
    fn gain(&self) -> f32 {
        if self.muted { 0.0 } else { self.volume * self.volume }
    }
}

fn lock(mixer: &Mutex<Mixer>) -> MutexGuard<'_, Mixer> {
    mixer.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Plays sounds until the [`Audio`] is dropped.
fn play_sounds(sounds: &Receiver<Sound>, mixer: &Arc<Mutex<Mixer>>) {
    let source = mixer.clone();
    let Some(mut speaker) = speaker::open(move |samples| lock(&source).fill(samples)) else { return };
    let mut bank = SoundBank::default();
    let opened = Instant::now();
    while let Ok(mut sound) = sounds.recv() {
        speaker.set_running(true);
        loop {
            if let Some(samples) = bank.samples(sound, opened.elapsed()) {
                lock(mixer).start(samples, sound.pitch_spread(), sound.is_music());
            }
            match sounds.recv_timeout(IDLE_TIMEOUT) {
                Ok(next) => sound = next,
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => return,
            }
        }
        speaker.set_running(false);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_is_opened_while_there_is_nothing_to_hear() {
        for mut audio in [Audio::new(0.7, true), Audio::new(0.0, false), Audio::new(f32::NAN, false)] {
            audio.play(Sound::Strike);
            assert!(audio.queue.is_none());
        }
    }

    #[test]
    fn muting_silences_what_is_already_playing() {
        let mut audio = Audio::new(0.5, false);
        assert_eq!(lock(&audio.mixer).gain, 0.25);
        audio.set_muted(true);
        assert_eq!(lock(&audio.mixer).gain, 0.0);
    }
}
