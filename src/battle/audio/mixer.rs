//! Mixes the sounds that are playing. [`Mixer::fill`] runs in the audio device's callback, so it allocates nothing.

use std::sync::Arc;

use crate::battle::game::Random;

/// The most sounds that play at once. A voice is one playing sound.
const VOICES: usize = 24;
/// The sum of the voices is left as it is up to `KNEE`, and above that is bent to stay under `CEILING`. The room above
/// that is for the peaks that a film's encoder adds.
const KNEE: f32 = 0.6;
const CEILING: f32 = 0.84;
/// The fraction of the difference from a new gain that is made up at each sample. A jump would click.
const GAIN_GLIDE: f32 = 0.002;
/// The `decay` of music that is fading out. It halves the volume about every 30 ms.
const FADE_DECAY: f32 = 0.9995;

pub struct Mixer {
    /// The wanted volume, towards which `present_gain` glides.
    pub gain: f32,
    present_gain: f32,
    voices: Vec<Voice>,
    random: Random,
}

struct Voice {
    samples: Arc<[f32]>,
    /// The fractional index into `samples`, which advances by `speed` for each sample of output.
    position: f64,
    speed: f64,
    is_music: bool,
    /// The volume, which is multiplied by `decay` after each sample.
    level: f32,
    decay: f32,
}

impl Default for Mixer {
    fn default() -> Mixer {
        Mixer { gain: 0.0, present_gain: 0.0, voices: Vec::with_capacity(VOICES), random: Random::new(0) }
    }
}

impl Mixer {
    /// Plays `samples` at a random pitch up to `spread` percent higher or lower. If all voices are busy, the
    /// one that is nearest to its end is dropped, since it is only an echo by then and makes no click.
    pub fn start(&mut self, samples: Arc<[f32]>, spread: u32, is_music: bool) {
        match self.voices.len() {
            // Nothing is playing, so the gain can jump without a click.
            0 => self.present_gain = self.gain,
            VOICES => {
                let samples_left = |voice: &Voice| (voice.samples.len() as f64 - voice.position) as i64;
                let ending = (0..VOICES).min_by_key(|&index| samples_left(&self.voices[index]));
                self.voices.remove(ending.unwrap_or(0));
            }
            _ => {}
        }
        let speed = f64::from(100 - spread + self.random.below(2 * spread + 1)) / 100.0;
        self.voices.push(Voice { samples, position: 0.0, speed, is_music, level: 1.0, decay: 1.0 });
    }

    pub fn fade_music(&mut self) {
        self.voices.iter_mut().filter(|voice| voice.is_music).for_each(|voice| voice.decay = FADE_DECAY);
    }

    pub fn fill(&mut self, out: &mut [f32]) {
        for sample in out {
            self.present_gain += (self.gain - self.present_gain) * GAIN_GLIDE;
            let sum: f32 = self.voices.iter_mut().filter_map(Voice::next).sum();
            *sample = round_off_peak(sum) * self.present_gain;
        }
        self.voices.retain(|voice| voice.position < (voice.samples.len() - 1) as f64);
    }
}

/// Keeps many simultaneous sounds from clipping, without distorting a quieter mix.
fn round_off_peak(sample: f32) -> f32 {
    let excess = sample.abs() - KNEE;
    let room = CEILING - KNEE;
    if excess > 0.0 { (KNEE + room * (excess / room).tanh()).copysign(sample) } else { sample }
}

impl Voice {
    /// Returns the next sample, interpolated linearly, or `None` once the sound has ended.
    fn next(&mut self) -> Option<f32> {
        let &[before, after] = self.samples.get(self.position as usize..)?.first_chunk()?;
        let sample = before + (after - before) * self.position.fract() as f32;
        self.position += self.speed;
        self.level *= self.decay;
        Some(sample * self.level)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sound_alone_is_not_distorted_and_a_pile_does_not_cut_it_off() {
        let mut mixer = Mixer { gain: 1.0, ..Mixer::default() };
        mixer.start([0.55; 100].into(), 0, false);
        (0..40).for_each(|_| mixer.start([0.0; 50].into(), 0, false));
        let mut out = [9.0; 90];
        mixer.fill(&mut out);
        assert_eq!(out, [0.55; 90]);
    }

    #[test]
    fn a_pile_of_sounds_stays_within_the_volume_and_ends() {
        let mut mixer = Mixer { gain: 0.5, ..Mixer::default() };
        (0..40).for_each(|_| mixer.start([0.8; 100].into(), 10, false));
        assert_eq!(mixer.voices.len(), VOICES);
        let mut out = [9.0; 200];
        mixer.fill(&mut out);
        assert!(out[0] > 0.4 && out.iter().all(|sample| (0.0..=0.5).contains(sample)));
        assert_eq!((out[199], mixer.voices.len()), (0.0, 0));
    }
}
