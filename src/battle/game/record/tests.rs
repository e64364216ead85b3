//! Tests of reading and writing battle records, in Lifefield's own format and in those of the original games,
//! the two older programs that the real-time game and the turn game are remakes of.

use super::*;
use crate::battle::game::legion::LegionRun;
use crate::battle::game::{Cell, Mode, Random, Replay, Setup, Side, State};

const REALTIME_V1: &str = include_str!("../../../../tests/fixtures/battles/realtime-v1.replay");
const TURNS_V1: &str = include_str!("../../../../tests/fixtures/battles/turns-v1.replay");
const LEGION_V2: &str = include_str!("../../../../tests/fixtures/battles/legion-rules-2.replay");
const LEGION_V1: &str = include_str!("../../../../tests/fixtures/battles/legion-rules-1.replay");
const ORIGINAL_REALTIME: &str = include_str!("../../../../tests/fixtures/battles/original-realtime.txt");
const ORIGINAL_TURNS: &str = include_str!("../../../../tests/fixtures/battles/original-turns.txt");
const FIXTURES: [&str; 5] = [REALTIME_V1, TURNS_V1, LEGION_V1, ORIGINAL_REALTIME, ORIGINAL_TURNS];

fn replay_of(text: &str) -> Replay {
    match parse(text.as_bytes()).unwrap().games.remove(0) {
        Record::Events(replay) => replay,
        Record::Legion(_) => panic!("a legion"),
    }
}

fn survivors(state: &State) -> Vec<(&'static str, u32, Cell)> {
    let living = state.units.iter().filter(|unit| unit.is_alive());
    living.map(|unit| (unit.character.key(), unit.hp, unit.cell)).collect()
}

/// Returns `text` with one line replaced. Lines are numbered from 1.
fn with_line(text: &str, number: usize, replacement: &str) -> String {
    text.lines()
        .zip(1..)
        .flat_map(|(line, at)| [if at == number { replacement } else { line }, "\n"])
        .collect()
}

fn error_of(text: &str) -> String {
    parse(text.as_bytes()).unwrap_err().to_string()
}

#[test]
fn a_record_is_small_and_reads_back_unchanged() {
    for seed in 0..60 {
        let mode = [Mode::Realtime, Mode::Turns][seed as usize % 2];
        let record = Record::Events(Replay::play(&Setup { skills: seed % 3 == 0, ..Setup::new(mode, seed) }));
        let text = native::write(&record);
        assert!(text.len() < 20_000, "{} bytes", text.len());
        assert_eq!(parse(text.as_bytes()), Ok(RecordFile { games: vec![record], warnings: vec![] }));
    }
}

#[test]
fn version_1_records_still_play() {
    let [realtime, turns] = [REALTIME_V1, TURNS_V1].map(|text| replay_of(text).outcome());
    assert_eq!((realtime.winner, realtime.fights), (Some(Side::Monsters), 16));
    assert_eq!((turns.winner, turns.fights), (Some(Side::Monsters), 16));
}

#[test]
fn each_version_of_the_legions_rules_still_plays_as_recorded() {
    [LEGION_V1, LEGION_V2].into_iter().for_each(assert_plays_as_recorded);
}

fn assert_plays_as_recorded(text: &str) {
    let Record::Legion(record) = parse(text.as_bytes()).unwrap().games.remove(0) else { panic!("no legion") };
    let mut run = LegionRun::replay(record).unwrap();
    while !run.is_over() {
        run.step().unwrap();
    }
    assert!(run.winner().is_some());
    assert_eq!(
        native::write(&Record::Legion(run.record())).lines().collect::<Vec<_>>(),
        text.lines().collect::<Vec<_>>()
    );
}

#[test]
fn the_original_real_time_format_keeps_the_outcome() {
    for seed in 0..60 {
        let replay = Replay::play(&Setup::new(Mode::Realtime, seed));
        let read = replay_of(&original_realtime::write(&replay));
        let before = replay.outcome();
        let after = read.outcome();
        assert_eq!(
            (after.winner, after.fights, survivors(&after)),
            (before.winner, before.fights, survivors(&before))
        );
        assert_eq!(replay_of(&native::write(&Record::Events(read.clone()))), read);
    }
}

#[test]
fn a_cut_real_time_record_plays_its_whole_frames() {
    let cut = format!("{ORIGINAL_REALTIME}120 150 yellow-right.png\n180 21");
    let whole = parse(ORIGINAL_REALTIME.as_bytes()).unwrap();
    let cut = parse(cut.as_bytes()).unwrap();
    assert_eq!(cut.games, whole.games);
    assert_eq!((whole.warnings.len(), cut.warnings.len()), (1, 2));
    let outcome = replay_of(ORIGINAL_REALTIME).outcome();
    assert_eq!((outcome.winner, survivors(&outcome).len()), (None, 16));
}

#[test]
fn the_original_turn_format_has_its_duels_fought_again() {
    let outcome = replay_of(ORIGINAL_TURNS).outcome();
    assert_eq!((outcome.winner, outcome.round, outcome.fights), (Some(Side::Monsters), 12, 11));
    let left = survivors(&outcome);
    assert_eq!(
        (left.len(), left[0], left[5]),
        (6, ("snake", 200, Cell { row: 1, col: 4 }), ("minion", 100, Cell { row: 2, col: 8 }))
    );
}

#[test]
fn a_turn_record_may_hold_several_games_and_stop_early() {
    let cut = &ORIGINAL_TURNS[..ORIGINAL_TURNS.find("Snake").unwrap() + 2];
    let loaded = parse([ORIGINAL_TURNS, ORIGINAL_TURNS, cut].concat().as_bytes()).unwrap();
    assert_eq!((loaded.games.len(), loaded.warnings.len()), (3, 1));
    assert_eq!(loaded.games[0], loaded.games[1]);
}

#[test]
fn encoding_line_ends_and_spacing_change_nothing() {
    for text in FIXTURES {
        let clean = parse(text.as_bytes()).unwrap();
        let utf16 = "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes);
        let spellings = [
            format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(),
            text.replace('\n', "\r").replace(' ', "\t").into_bytes(),
            format!("\n{}", text.replace('\n', " \n\n")).into_bytes(),
            text.trim_end().into(),
            utf16.collect(),
        ];
        spellings.iter().for_each(|bytes| assert_eq!(parse(bytes).as_ref(), Ok(&clean)));
    }
}

#[test]
fn damage_is_reported_with_its_line() {
    let cases = [
        (TURNS_V1, 30, "9 move 99 1 1"),
        (TURNS_V1, 30, "9 dance 1"),
        (TURNS_V1, 30, "9 end monsters"),
        (REALTIME_V1, 4, "field 0 15"),
        (LEGION_V1, 6, "units 2000001"),
        (ORIGINAL_REALTIME, 25, "240 270 scorpion-left.png"),
        (ORIGINAL_REALTIME, 25, "241 270 red-right.png"),
        (ORIGINAL_REALTIME, 25, "240 270"),
        (ORIGINAL_TURNS, 2, "8"),
        (ORIGINAL_TURNS, 5, "3 1 Two"),
        (ORIGINAL_TURNS, 5, "2 -2 Two"),
        (ORIGINAL_TURNS, 5, "2"),
        (ORIGINAL_TURNS, 5, "2 1 Snake"),
    ];
    for (text, line, replacement) in cases {
        let error = error_of(&with_line(text, line, replacement));
        assert!(error.starts_with(&format!("line {line}:")), "{replacement}: {error}");
    }
    assert!(error_of(&with_line(TURNS_V1, 3, "seed 999")).contains("checksum"));
    assert!(error_of(&TURNS_V1[..TURNS_V1.find("crc").unwrap()]).contains("ends"));
    assert!(error_of(&with_line(TURNS_V1, 1, "lifefield-replay 2")).contains("newer"));
    assert!(error_of(&with_line(LEGION_V1, 5, "rules 99")).contains("newer"));
}

#[test]
fn whatever_survives_random_damage_can_be_played_and_saved() {
    let mut random = Random::new(1);
    for text in FIXTURES.into_iter().cycle().take(2000) {
        let mut bytes = text.as_bytes().to_vec();
        let at = random.below(bytes.len() as u32) as usize;
        match random.below(3) {
            0 => bytes.truncate(at),
            1 => bytes[at] = random.pick(b"0123456789- \n\xFF"),
            _ => drop(bytes.drain(at..bytes.len().min(at + 40))),
        }
        for record in parse(&bytes).map_or(vec![], |loaded| loaded.games) {
            assert_eq!(parse(native::write(&record).as_bytes()).unwrap().games, [record]);
        }
    }
}

#[test]
fn a_new_record_never_overwrites_an_old_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("records/my.battle.replay");
    let records = [1, 2, 3].map(|seed| Record::Events(Replay::play(&Setup::new(Mode::Turns, seed))));
    let paths = records.each_ref().map(|record| save(record, &path).unwrap());
    assert_eq!(paths[2], folder.path().join("records/my.battle-3.replay"));
    for (path, record) in paths.iter().zip(records) {
        assert_eq!(load(path).unwrap().games, [record]);
    }
    assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 3);
}

#[test]
fn saving_removes_the_temporary_file_of_a_killed_write() {
    let folder = tempfile::tempdir().unwrap();
    let left = partial::create_in(folder.path()).unwrap().into_temp_path().keep().unwrap();
    let saved = save(&Record::Events(replay_of(TURNS_V1)), &folder.path().join("new.replay")).unwrap();
    assert!(saved.exists() && !left.exists());
}
