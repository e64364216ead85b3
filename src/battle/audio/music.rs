//! Endless quiet music: a zither or at times a flute over a drone, in the same pentatonic scale as the other tunes.
//! Pitches are given as steps of that scale, five to the octave.
//!
//! A phrase is eight beats long, and four phrases make a verse: a tune, the same tune a step higher but for its last
//! note, a different tune, and the first again.

use super::instruments::{FLUTE, Track};
use super::scale::note;
use crate::battle::game::Random;

/// The length of a beat, in seconds.
const BEAT: f32 = 0.6;
pub const PHRASE_SECONDS: f32 = 8.0 * BEAT;
/// The half beats on which the notes of a tune fall.
const RHYTHMS: [&[u8]; 5] = [
    &[0, 2, 3, 4, 8, 10, 12],
    &[0, 3, 4, 6, 8, 12],
    &[0, 1, 2, 6, 8, 9, 10],
    &[0, 4, 6, 7, 8, 12],
    &[2, 3, 4, 8, 11, 12],
];

/// Adds the phrase with this number to `track`. The same number always gives the same phrase.
pub fn add_phrase(track: &mut Track, number: u32) {
    let verse = u64::from(number / 4);
    let index_in_verse = number as usize % 4;
    // All phrases of a verse but the third share a seed, and so a tune.
    let mut random = Random::new(Random::nth(verse, u64::from(index_in_verse == 2)));
    let rhythm = random.pick(&RHYTHMS);
    let mut step = random.pick(&[2, 3, 4, 5]);
    // The step on which the accompaniment is built. The tune ends an octave above it.
    let root = [0, -1, -2, 0][index_in_verse];
    for (index, half_beats) in rhythm.iter().enumerate() {
        let is_last = index + 1 == rhythm.len();
        let played_step = if is_last { root + 5 } else { step + i32::from(index_in_verse == 1) };
        let start = f32::from(*half_beats) * BEAT / 2.0;
        let pitch = note(played_step);
        // Every third verse is played on the flute, which holds each note until the next.
        if verse % 3 == 2 {
            let end = rhythm.get(index + 1).map_or(15.0, |next| f32::from(*next)) * BEAT / 2.0;
            track.add_pipe(start, end - start + 0.1, [pitch * 0.985, pitch], FLUTE, 0.45);
        } else {
            let level = if half_beats % 4 == 0 { 0.9 } else { 0.65 };
            track.add_zither(start, pitch, level);
        }
        // The tune is a random walk.
        step = (step + random.pick(&[-2, -1, -1, 1, 1, 2])).clamp(0, 7);
    }
    // The accompaniment is four low zither notes, and a drone an octave below the root.
    for (beat, steps_from_root) in [(0.0, -5), (1.0, -2), (4.0, -5), (5.0, 0)] {
        track.add_zither(beat * BEAT, note(root + steps_from_root), 0.55);
    }
    // The drone lasts into the next phrase, or the music would fall silent between the two.
    track.add_drone(PHRASE_SECONDS, 0.4, note(root - 5), 0.26);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battle::audio::instruments::RATE;
    use crate::battle::audio::score::render;
    use crate::battle::audio::{IDLE_TIMEOUT, Sound};

    #[test]
    fn phrases_differ_are_quiet_and_end_before_the_device_stops() {
        let phrases: Vec<_> =
            [0, 1, 2, 4, 8].into_iter().map(|number| render(Sound::Phrase(number))).collect();
        for (index, phrase) in phrases.iter().enumerate() {
            assert!((PHRASE_SECONDS..IDLE_TIMEOUT.as_secs_f32()).contains(&(phrase.len() as f32 / RATE)));
            assert!(phrase.iter().all(|sample| sample.abs() < 0.25) && !phrases[..index].contains(phrase));
        }
    }
}
