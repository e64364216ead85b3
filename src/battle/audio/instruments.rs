//! Synthesises a small Chinese band from decaying sines and filtered noise.
//!
//! Times are in seconds, and pitches in hertz. A `level` is a note's loudness relative to the others in its
//! track, where 1 is loud. A `bend` is the ratio of a note's final pitch to its first. The numbers in each
//! instrument are its timbre, and have no meaning beyond how they sound.

use std::f32::consts::{PI, TAU};

use crate::battle::game::Random;

/// The sample rate of the audio device, in hertz.
pub const RATE: f32 = 48_000.0;

/// The `reed` that makes a pipe a pure bamboo flute, and the one that makes it a shawm, which is a harsh oboe.
pub const FLUTE: f32 = 0.0;
pub const SHAWM: f32 = 1.0;

const FADE_IN_SECONDS: f32 = 0.002;
const FADE_OUT_SECONDS: f32 = 0.02;

/// The samples of a sound that is being built up, one note at a time.
#[derive(Default)]
pub struct Track(Vec<f32>);

/// One overtone: its pitch as a multiple of the note's, its level, and how long it rings compared with the note.
type Partial = (f32, f32, f32);

impl Track {
    /// Mixes in `wave`, a function of the time since `start`. Both ends are faded, so that nothing clicks.
    fn add(&mut self, start: f32, length: f32, mut wave: impl FnMut(f32) -> f32) {
        let first = (start * RATE) as usize;
        let count = (length * RATE) as usize;
        self.0.resize(self.0.len().max(first + count), 0.0);
        for (index, sample) in self.0[first..first + count].iter_mut().enumerate() {
            let time = index as f32 / RATE;
            let fade = (time / FADE_IN_SECONDS).min((length - time) / FADE_OUT_SECONDS).min(1.0);
            *sample += wave(time) * fade;
        }
    }

    /// Adds a struck or plucked sound, whose pitch glides from `pitch` to `pitch * bend`.
    fn add_struck(
        &mut self,
        start: f32,
        length: f32,
        (pitch, bend): (f32, f32),
        level: f32,
        partials: &[Partial],
    ) {
        for &(ratio, partial_level, ring) in partials {
            let mut phase = 0.0;
            let length = length * ring;
            self.add(start, length, |time| {
                // The glide goes from 1 to `bend`, and is nearly over after 0.2 seconds.
                let glide = bend + (1.0 - bend) * (-time * 14.0).exp();
                phase = (phase + pitch * ratio * glide / RATE).fract();
                let decay = (-5.0 * time / length).exp();
                (phase * TAU).sin() * level * partial_level * decay
            });
        }
    }

    /// A plucked string, which starts a little flat and rises to `pitch`, as on a guzheng.
    pub fn add_zither(&mut self, start: f32, pitch: f32, level: f32) {
        let partials =
            [(1.0, 1.0, 1.0), (2.0, 0.55, 0.7), (3.0, 0.3, 0.45), (4.01, 0.12, 0.3), (5.02, 0.1, 0.2)];
        self.add_struck(start, 1.1, (pitch / 1.015, 1.015), level * 0.5, &partials);
    }

    pub fn add_bell(&mut self, start: f32, pitch: f32, level: f32) {
        let partials = [(1.0, 1.0, 1.0), (2.0, 0.3, 0.7), (2.76, 0.35, 0.5), (5.4, 0.08, 0.2)];
        self.add_struck(start, 1.0, (pitch, 1.0), level * 0.5, &partials);
    }

    /// An opera gong. Large ones fall in pitch, with a `bend` below 1, and small ones rise. `pitch` is the pitch on
    /// which it ends.
    pub fn add_gong(&mut self, start: f32, length: f32, pitch: f32, bend: f32, level: f32) {
        let partials = [
            (1.0, 1.0, 1.0),
            (1.008, 0.5, 1.0),
            (1.52, 0.4, 0.8),
            (2.03, 0.4, 0.7),
            (2.74, 0.25, 0.5),
            (4.1, 0.12, 0.3),
        ];
        self.add_struck(start, length, (pitch / bend, bend), level * 0.4, &partials);
    }

    pub fn add_drum(&mut self, start: f32, pitch: f32, level: f32) {
        self.add_struck(
            start,
            0.45,
            (pitch * 1.6, 0.625),
            level * 0.7,
            &[(1.0, 1.0, 1.0), (1.59, 0.4, 0.5), (2.3, 0.25, 0.3)],
        );
        self.add_noise(start, 0.04, [1100.0, 500.0], level * 0.3);
    }

    pub fn add_woodblock(&mut self, start: f32, pitch: f32, level: f32) {
        self.add_struck(
            start,
            0.14,
            (pitch, 0.97),
            level * 0.7,
            &[(1.0, 1.0, 1.0), (2.57, 0.35, 0.5), (4.2, 0.1, 0.3)],
        );
    }

    /// A drop of water.
    pub fn add_bubble(&mut self, start: f32, pitch: f32, level: f32) {
        self.add_struck(start, 0.16, (pitch, 2.2), level, &[(1.0, 1.0, 1.0)]);
    }

    /// A bamboo flute that slides from one pitch to the other. As `reed` goes from 0 to 1, it turns into a
    /// shawm.
    pub fn add_pipe(&mut self, start: f32, length: f32, [from, to]: [f32; 2], reed: f32, level: f32) {
        let mut phase = 0.0;
        self.add(start, length, |time| {
            // The slide takes two thirds of the note, and is eased by a smoothstep.
            let slide = (time / length * 1.5).min(1.0);
            let pitch = from * (to / from).powf(slide * slide * (3.0 - 2.0 * slide));
            // The vibrato is 0.8% deep at 5.5 Hz, and sets in over a quarter of a second.
            let vibrato = 1.0 + 0.008 * (time * 5.5 * TAU).sin() * (time * 4.0).min(1.0);
            phase = (phase + pitch * vibrato / RATE).fract();
            let overtone =
                |number: f32| (phase * number * TAU).sin() * (0.25 + 0.45 * reed).powf(number - 1.0);
            let swell = (time / 0.03).min(1.0) * (1.0 - time / length).sqrt();
            (1..=5).map(|number| overtone(number as f32)).sum::<f32>() * swell * level * 0.4
        });
    }

    /// A steady low note. It swells in `fade` seconds, and dies away in as many after `length`.
    pub fn add_drone(&mut self, length: f32, fade: f32, pitch: f32, level: f32) {
        self.add(0.0, length + fade, |time| {
            let angle = (pitch * time).fract() * TAU;
            let swell = (time.min(length + fade - time) / fade).min(1.0);
            (angle.sin() + 0.4 * (2.0 * angle).sin() + 0.15 * (3.0 * angle).sin()) * swell * level * 0.4
        });
    }

    /// A swell of noise in a band that sweeps from one pitch to the other.
    pub fn add_noise(&mut self, start: f32, length: f32, [from, to]: [f32; 2], level: f32) {
        let mut random = Random::new(self.0.len() as u64);
        let mut low = 0.0;
        let mut band = 0.0;
        self.add(start, length, |time| {
            let progress = time / length;
            // This is a state-variable filter. Its output grows with the square root of the pitch, which the
            // last line undoes.
            let tuning = 2.0 * (PI * from * (to / from).powf(progress) / RATE).sin();
            low += tuning * band;
            let white_noise = random.below(2001) as f32 / 1000.0 - 1.0;
            band += tuning * (white_noise - low - 0.6 * band);
            let swell = (progress.powf(0.6) * PI).sin().powi(2);
            band / tuning.sqrt() * swell * level * 0.4
        });
    }

    /// Adds an echo, and returns the samples.
    pub fn finish(self) -> Vec<f32> {
        let mut dry = self.0;
        // Leave 0.6 seconds for the echo to die away.
        dry.resize(dry.len() + (0.6 * RATE) as usize, 0.0);
        let mut out = dry.clone();
        // Four feedback comb filters make the echo, each with a low-pass filter in its loop. Delays are in
        // samples.
        for delay in [1433, 1787, 2143, 2557] {
            let mut delay_line = vec![0.0; delay];
            let mut low_passed = 0.0;
            for (index, (out, dry)) in out.iter_mut().zip(&dry).enumerate() {
                low_passed += (delay_line[index % delay] - low_passed) * 0.35;
                delay_line[index % delay] = dry + low_passed * 0.62;
                *out += low_passed * 0.09;
            }
        }
        out
    }
}
