//! Endless quiet music: a zither or at times a flute over a drone, in the same scale as all other sounds.
//!
//! Four phrases make a verse: a tune, the same tune a step higher, a different tune, and the first again.

use super::instruments::Track;
use super::scale::note;
use crate::battle::game::Random;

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

pub fn phrase(track: &mut Track, number: u32) {
    let verse = u64::from(number / 4);
    let line = number as usize % 4;
    let mut random = Random::new(Random::nth(verse, u64::from(line == 2)));
    let rhythm = random.pick(&RHYTHMS);
    let mut step = random.pick(&[2, 3, 4, 5]);
    let root = [0, -1, -2, 0][line];
    for (index, half_beats) in rhythm.iter().enumerate() {
        let is_last = index + 1 == rhythm.len();
        let played = if is_last { root + 5 } else { step + i32::from(line == 1) };
        let start = f32::from(*half_beats) * BEAT / 2.0;
        let pitch = note(played);
        if verse % 3 == 2 {
            let end = rhythm.get(index + 1).map_or(15.0, |next| f32::from(*next)) * BEAT / 2.0;
            track.pipe(start, end - start + 0.1, [pitch * 0.985, pitch], 0.0, 0.45);
        } else {
            track.zither(start, pitch, if half_beats % 4 == 0 { 0.9 } else { 0.65 });
        }
        step = (step + random.pick(&[-2, -1, -1, 1, 1, 2])).clamp(0, 7);
    }
    for (beat, above) in [(0.0, -5), (1.0, -2), (4.0, -5), (5.0, 0)] {
        track.zither(beat * BEAT, note(root + above), 0.55);
    }
    track.pipe(0.0, PHRASE_SECONDS, [note(root - 5); 2], 0.0, 0.2);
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
