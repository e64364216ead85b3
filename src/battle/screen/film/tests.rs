//! Tests of what a film of a battle lasts and how it sounds. They take its samples, and draw nothing.

use super::options::FilmSound;
use super::timeline::Timeline;
use crate::battle::audio::SoundTrack;
use crate::battle::game::legion::LegionRun;
use crate::battle::game::{Mode, Record, Replay, Setup};
use crate::shared::text::Message;
use crate::shared::video::FilmProgress;

const SECOND: usize = SoundTrack::RATE as usize;

fn record(mode: Mode) -> Record {
    let setup = Setup { skills: true, units: Some(1000), ..Setup::new(mode, 4) };
    if mode != Mode::Legion {
        return Record::Events(Replay::play(&setup));
    }
    let mut run = LegionRun::fight(setup.legion());
    while !run.is_over() {
        run.step().unwrap();
    }
    Record::Legion(run.record())
}

fn sound_track(mode: Mode, sound: FilmSound) -> Vec<f32> {
    let mut timeline = Timeline::new(record(mode), 30, sound, &FilmProgress::default()).unwrap();
    let samples: Vec<_> = (0..timeline.frames).flat_map(|_| timeline.next_frame().unwrap()).collect();
    assert_eq!(samples.len(), timeline.frames as usize * SECOND / 30);
    samples
}

/// Returns the mean power, in decibels of full scale.
fn level(samples: &[f32]) -> f32 {
    10.0 * (samples.iter().map(|&sample| f64::from(sample).powi(2)).sum::<f64>() / samples.len() as f64)
        .log10() as f32
}

fn spread(levels: &[f32]) -> f32 {
    levels.iter().copied().fold(f32::MIN, f32::max) - levels.iter().copied().fold(f32::MAX, f32::min)
}

/// Returns the level of the quietest twentieth of a second, leaving out the start and the closing fade.
fn quietest(samples: &[f32]) -> f32 {
    samples[SECOND / 2..samples.len() - 3 * SECOND / 2].chunks(SECOND / 20).map(level).fold(0.0, f32::min)
}

#[test]
fn every_mode_is_equally_loud_and_neither_clips_nor_falls_silent() {
    let levels = Mode::ALL.map(|mode| {
        let samples = sound_track(mode, FilmSound::Both);
        assert!(samples.iter().all(|sample| sample.abs() < 0.85), "{mode:?}");
        // Fewer than one sample in 2000 is loud enough for the mixer to bend it.
        let bent = samples.iter().filter(|sample| sample.abs() > 0.6).count();
        assert!(bent * 2000 < samples.len(), "{mode:?}: {bent}");
        assert!(quietest(&samples) > -45.0, "{mode:?}: {}", quietest(&samples));
        assert!(samples[0] == 0.0 && samples[samples.len() - 1].abs() < 0.001, "{mode:?}");
        level(&samples)
    });
    assert!(spread(&levels) < 2.5 && (-24.0..-18.0).contains(&levels[0]), "{levels:?}");
}

#[test]
fn the_music_is_even_has_no_clicks_and_stays_under_the_effects() {
    let music = sound_track(Mode::Realtime, FilmSound::Music);
    // These phrases are played on the zither and then on the flute.
    let phrases: Vec<_> = music.chunks(SECOND * 48 / 10).take(8).map(level).collect();
    assert!(spread(&phrases) < 1.5, "{phrases:?}");
    assert!(quietest(&music) > -45.0, "{}", quietest(&music));
    // A click is a sudden bend in the wave, which the second difference shows.
    let sharpest =
        music.windows(3).map(|three| (three[0] - 2.0 * three[1] + three[2]).abs()).fold(0.0, f32::max);
    assert!(sharpest < 0.01, "{sharpest}");
    let lead = level(&sound_track(Mode::Realtime, FilmSound::Effects)) - level(&music);
    assert!((3.0..9.0).contains(&lead), "{lead}");
}

#[test]
fn a_record_that_lasts_for_hours_is_refused() {
    let Record::Events(mut replay) = record(Mode::Realtime) else { unreachable!() };
    replay.events.truncate(2);
    replay.events[1].tick = u32::MAX;
    let refusal = Timeline::new(Record::Events(replay), 20, FilmSound::Silent, &FilmProgress::default());
    assert!(Message::from(refusal.err().unwrap()).to_string().contains("60 minutes"));
}
