//! The notes and instruments of each sound of a battle.
//!
//! `note(step)` is a pitch of the pentatonic scale D E F♯ A B: step 0 is the D above middle C, and five steps
//! make an octave. Other pitches are in hertz, and times are in seconds. The instruments take these arguments:
//!
//! | Instrument                            | Arguments                                          |
//! |---------------------------------------|----------------------------------------------------|
//! | bell, bubble, drum, woodblock, zither | start, pitch, level                                |
//! | gong                                  | start, length, pitch, bend, level                  |
//! | noise                                 | start, length, first and last pitch, level         |
//! | pipe                                  | start, length, first and last pitch, reed, level   |
//!
//! `level` is relative loudness. A gong's pitch falls if `bend` is below 1, and rises if it is above. `reed` blends
//! from [`FLUTE`] (0) to [`SHAWM`] (1), which is a harsh oboe.

use super::instruments::{FLUTE, RATE, SHAWM, Track};
use super::scale::note;
use super::{Sound, music};
use crate::battle::game::{Character, Side, Skill};

/// Returns the time and pitch of each of `steps`, played `beat` seconds apart from `start`.
fn notes(start: f32, beat: f32, steps: &[i32]) -> impl Iterator<Item = (f32, f32)> {
    steps.iter().zip(0..).map(move |(&step, index)| (start + beat * index as f32, note(step)))
}

/// Synthesises the samples of a sound.
pub fn render(sound: Sound) -> Vec<f32> {
    let mut track = Track::default();
    match sound {
        // Four drum beats, with a gong on the last.
        Sound::Start => {
            for (time, level) in [(0.0, 1.0), (0.26, 0.6), (0.39, 0.6), (0.52, 1.0)] {
                track.add_drum(time, note(-7), level);
            }
            track.add_gong(0.52, 2.0, note(-2), 0.94, 0.8);
        }
        Sound::Strike => {
            track.add_noise(0.0, 0.07, [3200.0, 1200.0], 0.6);
            track.add_woodblock(0.012, 780.0, 0.8);
            track.add_drum(0.012, 150.0, 0.7);
        }
        Sound::Clash => {
            track.add_noise(0.0, 0.05, [2600.0, 1400.0], 0.5);
            track.add_woodblock(0.008, 1040.0, 0.7);
            track.add_drum(0.008, 260.0, 0.45);
        }
        Sound::Miss => track.add_noise(0.0, 0.26, [600.0, 2400.0], 1.0),
        Sound::Death => {
            track.add_drum(0.06, note(-10), 0.8);
            track.add_gong(0.06, 1.1, note(-2), 0.84, 0.7);
        }
        Sound::Skill(skill) => add_skill(&mut track, skill),
        Sound::Call(character) => add_call(&mut track, character),
        Sound::Phrase(number) => music::add_phrase(&mut track, number),
        Sound::Victory(side) => add_fanfare(&mut track, side),
    }
    // Equal peaks are not equally loud: a held note sounds far louder than a pluck. So each kind of sound has a
    // loudness in decibels below full scale, and its peak is only limited.
    let (decibels, peak) = match sound {
        Sound::Phrase(_) => (-27.5, 0.249),
        Sound::Clash => (-28.0, 0.3),
        Sound::Miss => (-25.0, 0.35),
        Sound::Call(_) => (-20.5, 0.4),
        Sound::Strike => (-18.0, 0.6),
        Sound::Death => (-19.5, 0.5),
        Sound::Skill(_) => (-20.5, 0.5),
        Sound::Start | Sound::Victory(_) => (-15.0, 0.65),
    };
    // Music is heard as a whole, and an effect by its loudest moment.
    let seconds = if sound.is_music() { music::PHRASE_SECONDS } else { 0.4 };
    let mut samples = track.finish();
    let loudest = samples.iter().fold(f32::EPSILON, |loudest, sample| sample.abs().max(loudest));
    let gain = 10.0_f32.powf((decibels - loudness(&samples, seconds)) / 20.0).min(peak / loudest);
    samples.iter_mut().for_each(|sample| *sample *= gain);
    samples
}

/// Returns the mean power of the loudest stretch of `seconds`, in decibels of full scale.
pub(super) fn loudness(samples: &[f32], seconds: f32) -> f32 {
    const BLOCK_SECONDS: f32 = 0.05;
    let energy = |block: &[f32]| block.iter().map(|sample| sample * sample).sum::<f32>();
    let blocks: Vec<_> = samples.chunks((BLOCK_SECONDS * RATE) as usize).map(energy).collect();
    let stretches = blocks.windows(((seconds / BLOCK_SECONDS).round() as usize).min(blocks.len()));
    let most = stretches.map(|stretch| stretch.iter().sum()).fold(f32::EPSILON, f32::max);
    10.0 * (most / (seconds * RATE)).log10()
}

/// Adds the short tune with which a character starts a fight.
fn add_call(track: &mut Track, character: Character) {
    match character {
        Character::Grandfather => {
            track.add_pipe(0.0, 0.2, [note(-2), note(0)], 0.1, 1.0);
            track.add_pipe(0.2, 0.45, [note(1), note(0)], 0.1, 1.0);
        }
        // A rising and falling wail, then a hiss.
        Character::Snake => {
            track.add_pipe(0.0, 0.22, [note(4), note(7)], 0.6, 0.8);
            track.add_pipe(0.2, 0.4, [note(7), note(4)], 0.6, 0.8);
            track.add_noise(0.25, 0.45, [4200.0, 5600.0], 0.2);
        }
        // A low growl over clicking claws.
        Character::Scorpion => {
            track.add_pipe(0.0, 0.45, [note(-3), note(-6)], SHAWM, 1.0);
            notes(0.0, 0.07, &[9, 9, 7]).for_each(|(time, pitch)| track.add_woodblock(time, pitch, 0.4));
        }
        Character::Minion => notes(0.0, 0.11, &[2, -1]).for_each(|(time, pitch)| {
            track.add_pipe(time, 0.12, [pitch * 1.2, pitch], 0.9, 1.0);
        }),
        // Each brother has his own phrase, and the younger he is, the higher it is played.
        brother => {
            let phrases = [[0, 0, 3], [0, 2, 4], [1, 0, 1], [0, 3, 2], [2, 1, 0], [2, 0, 3], [0, 1, 4]];
            let steps = phrases[brother.index()].map(|step| step + brother.index() as i32);
            notes(0.0, 0.09, &steps).for_each(|(time, pitch)| track.add_zither(time, pitch, 1.0));
            track.add_pipe(0.18, 0.3, [note(steps[2] - 1), note(steps[2])], FLUTE, 0.5);
        }
    }
}

fn add_skill(track: &mut Track, skill: Skill) {
    match skill {
        // A rumble, and three drum beats that grow louder.
        Skill::Strength => {
            track.add_noise(0.0, 0.4, [120.0, 500.0], 0.8);
            notes(0.0, 0.13, &[-7, -7, -10])
                .for_each(|(time, pitch)| track.add_drum(time, pitch, 0.6 + 2.0 * time));
        }
        // Two high bells, then the whoosh of a shot.
        Skill::FarSight => {
            notes(0.0, 0.1, &[10, 13]).for_each(|(time, pitch)| track.add_bell(time, pitch, 0.6));
            track.add_noise(0.15, 0.3, [3500.0, 1200.0], 0.5);
        }
        Skill::IronBody => {
            track.add_bell(0.0, note(3), 1.0);
            track.add_gong(0.0, 0.9, note(5), 1.06, 0.8);
        }
        // A roar with crackling sparks.
        Skill::Fire => {
            track.add_noise(0.0, 0.9, [180.0, 900.0], 1.0);
            for spark in [0.17, 0.26, 0.3, 0.43, 0.52, 0.66] {
                track.add_noise(spark, 0.03, [3000.0, 2000.0], 0.8);
            }
        }
        Skill::Water => {
            track.add_noise(0.0, 0.9, [1500.0, 400.0], 0.5);
            notes(0.05, 0.08, &[0, 3, 1, 5, 2, 6, 4])
                .for_each(|(time, pitch)| track.add_bubble(time, pitch, 0.5));
        }
        // A rising run that fades away.
        Skill::Invisibility => {
            notes(0.0, 0.05, &[5, 6, 7, 8, 9, 10, 11, 12])
                .for_each(|(time, pitch)| track.add_zither(time, pitch, 1.0 - 2.2 * time));
        }
        // A rising suction that ends in a gulp.
        Skill::Gourd => {
            track.add_noise(0.0, 0.65, [300.0, 2400.0], 0.6);
            track.add_pipe(0.0, 0.62, [note(0), note(8)], FLUTE, 0.6);
            track.add_bubble(0.64, note(-2), 1.0);
        }
        // A cold wind, and falling bells.
        Skill::Frost => {
            track.add_noise(0.0, 0.8, [5200.0, 2400.0], 0.25);
            notes(0.05, 0.07, &[14, 12, 11, 9, 7]).for_each(|(time, pitch)| track.add_bell(time, pitch, 0.5));
        }
        // A swish, a stab and a falling groan.
        Skill::Sting => {
            track.add_noise(0.0, 0.16, [900.0, 4500.0], 0.7);
            track.add_woodblock(0.15, note(11), 0.7);
            track.add_pipe(0.16, 0.4, [note(2), note(-1)], SHAWM, 0.7);
        }
    }
}

/// The brothers' fanfare rises to D major on the flute, and the monsters' falls to B minor on the shawm.
fn add_fanfare(track: &mut Track, side: Side) {
    let (tune, chord, reed, gong_bend) = match side {
        Side::Brothers => ([3, 4, 5, 7, 6, 5, 6, 8, 10], [-5, -2, 0, 2, 5], 0.15, 1.05),
        Side::Monsters => ([4, 4, 2, 4, 5, 4, 2, 1, -1], [-6, -3, -1, 0, 2], 0.9, 0.9),
    };
    let start = 0.35;
    let beat = 0.17;
    // Two drum beats lead in, while the music is being faded out.
    for time in [0.0, beat] {
        track.add_drum(time, note(chord[0] - 3), 0.6);
    }
    let last_note_time = start + beat * (tune.len() - 1) as f32;
    for (index, (time, pitch)) in notes(start, beat, &tune).enumerate() {
        let length = if index + 1 == tune.len() { 1.2 } else { beat * 1.2 };
        // The pipe slides up into each note, and the zither doubles it an octave lower.
        track.add_pipe(time, length, [pitch * 0.985, pitch], reed, 0.8);
        track.add_zither(time, pitch / 2.0, 0.5);
        if index % 2 == 0 {
            track.add_drum(time, note(chord[0] - 3), 0.5);
        }
    }
    notes(last_note_time, 0.045, &chord).for_each(|(time, pitch)| track.add_zither(time, pitch, 0.5));
    track.add_gong(last_note_time, 2.2, note(chord[2]), gong_bend, 0.6);
}

#[cfg(test)]
mod tests {
    use super::super::IDLE_TIMEOUT;
    use super::*;

    #[test]
    fn every_sound_is_audible_distinct_and_free_of_clicks() {
        let sounds = [Sound::Start, Sound::Strike, Sound::Clash, Sound::Miss, Sound::Death]
            .into_iter()
            .chain(Skill::ALL.map(Sound::Skill))
            .chain(Character::ALL.map(Sound::Call))
            .chain(Side::ALL.map(Sound::Victory));
        let mut heard = Vec::new();
        for sound in sounds {
            let samples = render(sound);
            assert!(samples.iter().all(|sample| sample.abs() <= 0.71), "{sound:?}");
            assert!(samples.iter().filter(|sample| sample.abs() > 0.05).count() > 1000, "{sound:?}");
            assert!(samples[0] == 0.0 && samples[samples.len() - 1].abs() < 0.001, "{sound:?}");
            assert!((samples.len() as f32) < IDLE_TIMEOUT.as_secs_f32() * RATE, "{sound:?}");
            assert!(!heard.contains(&samples), "{sound:?}");
            heard.push(samples);
        }
    }

    #[test]
    fn sounds_of_a_kind_are_about_equally_loud() {
        for sounds in [
            &Skill::ALL.map(Sound::Skill)[..],
            &Character::ALL.map(Sound::Call),
            &Side::ALL.map(Sound::Victory),
        ] {
            let levels: Vec<_> = sounds.iter().map(|sound| loudness(&render(*sound), 0.4)).collect();
            assert!(levels.iter().all(|one| levels.iter().all(|other| one - other < 2.0)), "{levels:?}");
        }
    }
}
