//! Mixes the sound of a film. It uses the same sounds and mixer as the audio device, at full volume, but its clock is
//! the number of samples that have been taken from it.

use std::time::Duration;

use super::bank::SoundBank;
use super::instruments::RATE;
use super::mixer::Mixer;
use super::sound::Sound;

pub struct SoundTrack {
    bank: SoundBank,
    mixer: Mixer,
    samples_taken: u64,
}

impl SoundTrack {
    /// Samples a second. There is one channel.
    pub const RATE: u32 = RATE as u32;

    pub fn new() -> SoundTrack {
        let mut mixer = Mixer::default();
        mixer.gain = 1.0;
        SoundTrack { bank: SoundBank::default(), mixer, samples_taken: 0 }
    }

    /// Starts a sound at the next sample.
    pub fn play(&mut self, sound: Sound) {
        let now = Duration::from_secs(self.samples_taken) / SoundTrack::RATE;
        if let Some(samples) = self.bank.samples(sound, now) {
            self.mixer.start(samples, sound.pitch_spread(), sound.is_music());
        }
    }

    pub fn stop_music(&mut self) {
        self.mixer.fade_music();
    }

    /// Sets the volume, from 0 to 1. It glides there without a click.
    pub fn set_volume(&mut self, volume: f32) {
        self.mixer.gain = volume;
    }

    /// Returns the next `count` samples.
    pub fn take(&mut self, count: u32) -> Vec<f32> {
        let mut samples = vec![0.0; count as usize];
        self.mixer.fill(&mut samples);
        self.samples_taken += u64::from(count);
        samples
    }
}
