//! The notes and instruments of each sound.

use super::instruments::Track;
use super::scale::note;
use super::{Sound, music};
use crate::battle::game::{Character, Side, Skill};

/// Returns the time and pitch of each of `steps`, played `beat` seconds apart from `start`.
fn notes(start: f32, beat: f32, steps: &[i32]) -> impl Iterator<Item = (f32, f32)> {
    steps.iter().zip(0..).map(move |(&step, index)| (start + beat * index as f32, note(step)))
}

pub fn render(sound: Sound) -> Vec<f32> {
    let mut track = Track::default();
    match sound {
        Sound::Start => {
            for (time, level) in [(0.0, 1.0), (0.26, 0.6), (0.39, 0.6), (0.52, 1.0)] {
                track.drum(time, note(-7), level);
            }
            track.gong(0.52, 2.0, note(-2), 0.94, 0.8);
        }
        Sound::Strike => {
            track.noise(0.0, 0.07, [3200.0, 1200.0], 0.6);
            track.woodblock(0.012, 780.0, 0.8);
            track.drum(0.012, 150.0, 0.7);
        }
        Sound::Miss => track.noise(0.0, 0.26, [600.0, 2400.0], 1.0),
        Sound::Death => {
            track.drum(0.06, note(-10), 0.8);
            track.gong(0.06, 1.1, note(-2), 0.84, 0.7);
        }
        Sound::Skill(skill) => skill_sound(&mut track, skill),
        Sound::Call(character) => call(&mut track, character),
        Sound::Phrase(number) => music::phrase(&mut track, number),
        Sound::Victory(side) => fanfare(&mut track, side),
    }
    track.finish(match sound {
        Sound::Phrase(_) => 0.2,
        Sound::Miss | Sound::Call(_) => 0.35,
        Sound::Strike | Sound::Death | Sound::Skill(_) => 0.55,
        Sound::Start | Sound::Victory(_) => 0.7,
    })
}

fn call(track: &mut Track, character: Character) {
    match character {
        Character::Grandfather => {
            track.pipe(0.0, 0.2, [note(-2), note(0)], 0.1, 1.0);
            track.pipe(0.2, 0.45, [note(1), note(0)], 0.1, 1.0);
        }
        Character::Snake => {
            track.pipe(0.0, 0.22, [note(4), note(7)], 0.6, 0.8);
            track.pipe(0.2, 0.4, [note(7), note(4)], 0.6, 0.8);
            track.noise(0.25, 0.45, [4200.0, 5600.0], 0.2);
        }
        Character::Scorpion => {
            track.pipe(0.0, 0.45, [note(-3), note(-6)], 1.0, 1.0);
            notes(0.0, 0.07, &[9, 9, 7]).for_each(|(time, pitch)| track.woodblock(time, pitch, 0.4));
        }
        Character::Minion => notes(0.0, 0.11, &[2, -1]).for_each(|(time, pitch)| {
            track.pipe(time, 0.12, [pitch * 1.2, pitch], 0.9, 1.0);
        }),
        // Each brother has his own phrase, and the younger he is, the higher it is played.
        brother => {
            let phrases = [[0, 0, 3], [0, 2, 4], [1, 0, 1], [0, 3, 2], [2, 1, 0], [2, 0, 3], [0, 1, 4]];
            let steps = phrases[brother.index()].map(|step| step + brother.index() as i32);
            notes(0.0, 0.09, &steps).for_each(|(time, pitch)| track.zither(time, pitch, 1.0));
            track.pipe(0.18, 0.3, [note(steps[2] - 1), note(steps[2])], 0.0, 0.5);
        }
    }
}

fn skill_sound(track: &mut Track, skill: Skill) {
    match skill {
        Skill::Strength => {
            track.noise(0.0, 0.4, [120.0, 500.0], 0.8);
            notes(0.0, 0.13, &[-7, -7, -10])
                .for_each(|(time, pitch)| track.drum(time, pitch, 0.6 + 2.0 * time));
        }
        Skill::FarSight => {
            notes(0.0, 0.1, &[10, 13]).for_each(|(time, pitch)| track.bell(time, pitch, 0.6));
            track.noise(0.15, 0.3, [3500.0, 1200.0], 0.5);
        }
        Skill::IronBody => {
            track.bell(0.0, note(3), 1.0);
            track.gong(0.0, 0.9, note(5), 1.06, 0.8);
        }
        Skill::Fire => {
            track.noise(0.0, 0.9, [180.0, 900.0], 1.0);
            for spark in [0.17, 0.26, 0.3, 0.43, 0.52, 0.66] {
                track.noise(spark, 0.03, [3000.0, 2000.0], 0.8);
            }
        }
        Skill::Water => {
            track.noise(0.0, 0.9, [1500.0, 400.0], 0.5);
            notes(0.05, 0.08, &[0, 3, 1, 5, 2, 6, 4])
                .for_each(|(time, pitch)| track.bubble(time, pitch, 0.5));
        }
        Skill::Invisibility => {
            notes(0.0, 0.05, &[5, 6, 7, 8, 9, 10, 11, 12])
                .for_each(|(time, pitch)| track.zither(time, pitch, 1.0 - 2.2 * time));
        }
        Skill::Gourd => {
            track.noise(0.0, 0.65, [300.0, 2400.0], 0.6);
            track.pipe(0.0, 0.62, [note(0), note(8)], 0.0, 0.6);
            track.bubble(0.64, note(-2), 1.0);
        }
        Skill::Frost => {
            track.noise(0.0, 0.8, [5200.0, 2400.0], 0.25);
            notes(0.05, 0.07, &[14, 12, 11, 9, 7]).for_each(|(time, pitch)| track.bell(time, pitch, 0.5));
        }
        Skill::Sting => {
            track.noise(0.0, 0.16, [900.0, 4500.0], 0.7);
            track.woodblock(0.15, note(11), 0.7);
            track.pipe(0.16, 0.4, [note(2), note(-1)], 1.0, 0.7);
        }
    }
}

/// The brothers' fanfare rises to D major on the flute, and the monsters' falls to B minor on the shawm.
fn fanfare(track: &mut Track, side: Side) {
    let (tune, chord, reed, gong_bend) = match side {
        Side::Brothers => ([3, 4, 5, 7, 6, 5, 6, 8, 10], [-5, -2, 0, 2, 5], 0.15, 1.05),
        Side::Monsters => ([4, 4, 2, 4, 5, 4, 2, 1, -1], [-6, -3, -1, 0, 2], 0.9, 0.9),
    };
    let start = 0.35;
    let beat = 0.17;
    let last = start + beat * (tune.len() - 1) as f32;
    for (index, (time, pitch)) in notes(start, beat, &tune).enumerate() {
        track.pipe(
            time,
            if index + 1 == tune.len() { 1.2 } else { beat * 1.2 },
            [pitch * 0.985, pitch],
            reed,
            0.8,
        );
        track.zither(time, pitch / 2.0, 0.5);
        if index % 2 == 0 {
            track.drum(time, note(chord[0] - 3), 0.5);
        }
    }
    notes(last, 0.045, &chord).for_each(|(time, pitch)| track.zither(time, pitch, 0.5));
    track.gong(last, 2.2, note(chord[2]), gong_bend, 0.6);
}

#[cfg(test)]
mod tests {
    use super::super::IDLE_TIMEOUT;
    use super::super::instruments::RATE;
    use super::*;

    #[test]
    fn every_sound_is_audible_distinct_and_free_of_clicks() {
        let sounds = [Sound::Start, Sound::Strike, Sound::Miss, Sound::Death]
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
}
