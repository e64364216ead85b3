//! Snapshots of worlds under rule files.

use super::snapshots::{HEADER_AT, chunk, decoded, encoded, gliders, split_after_header};
use super::*;
use crate::life::pattern::rle_text;
use crate::life::rule_files::tests::sample_rule;
use crate::life::store::snapshot::past::{Past, PastEdit, PastStart, UnpackedPast};
use crate::life::world::reference::rule;

/// Returns a past on the plane that starts under the first of `rules`, and changes to each of the others.
fn past_through(rules: &[Rule]) -> UnpackedPast {
    let world = World { topology: Topology::PLANE, rule: rules[0].clone() };
    let edits = rules[1..].iter().map(|rule| (1.into(), PastEdit::Rule(rule.clone()))).collect();
    UnpackedPast {
        start: PastStart { world, generation: 0.into(), soup: None, anchor: Default::default() },
        cells: None,
        edits,
    }
}

#[test]
fn a_save_and_its_past_keep_each_version_of_a_rule() {
    let versions = [
        sample_rule("Own", 3),
        Rule::CONWAY,
        rule("WireWorld"),
        sample_rule("Own", 3),
        sample_rule("Own", 9),
    ];
    let past = past_through(&versions);
    let (mut header, cells) = gliders("", "7", &[[0, 0]]);
    header.metadata.world.rule = sample_rule("Own", 9);
    header.past = Past::Kept(past.pack().unwrap());
    for choice in BOTH {
        let folder = tempfile::tempdir().unwrap();
        let saves = Saves::new(folder.path(), choice);
        saves.save("first", &header, &mut cells.cell_source()).unwrap();
        saves.rename("first", "second").unwrap();
        assert_eq!(saves.list().saves[0].preview.as_ref().unwrap().header.metadata, header.metadata);
        let (loaded, loaded_cells) = saves.load("second").and_then(read_all).unwrap();
        assert_eq!((&loaded, &loaded_cells), (&header, &cells));
        let Past::Kept(packed) = loaded.past else { panic!("no past is kept") };
        assert_eq!(packed.unpack(&header.metadata.world, &7.into()), Ok(past.clone()));
    }
}

#[test]
fn a_past_with_too_many_rule_files_is_not_kept() {
    let versions: Vec<_> = (0..=100).map(|number| sample_rule(&format!("Own{number}"), 3)).collect();
    assert!(past_through(&versions[1..]).pack().is_some());
    assert!(past_through(&versions).pack().is_none());
}

#[test]
fn a_missing_or_altered_rule_file_is_damage() {
    let (mut header, cells) = gliders("", "7", &[[0, 0]]);
    header.metadata.world.rule = rule("WireWorld");
    let bytes = encoded(&header, &cells);
    let (json, rest) = split_after_header(&bytes);
    let json = str::from_utf8(json).unwrap();
    for (old, new) in [
        ("\"rule_file\":0", "\"rule_file\":1"),
        ("\"rule_files\"", "\"other\""),
        ("\"bytes\":", "\"bytes\":99999999"),
        ("\"bytes\":", "\"bytes\":9,\"other\":"),
        ("\"packed\":\"", "\"packed\":\"AAAA"),
    ] {
        let altered = [&bytes[..HEADER_AT], &chunk(b'H', json.replace(old, new).as_bytes()), rest].concat();
        assert!(decoded(&altered).unwrap_err().to_string().contains("damaged"), "{new}");
    }
}

/// The world began under one rule called Drift, which moves every cell to the right. After two generations it changed to
/// another of that name, which moves them down, and ran for three more.
#[test]
fn the_fixture_with_rule_files_still_opens() {
    let bytes = include_bytes!("../../../../tests/fixtures/rule-files/drift.lifefield");
    let (Header { metadata, past, .. }, cells) = decoded(bytes).unwrap();
    let live = cells.bounds().unwrap();
    assert_eq!(rle_text(&cells.cropped(live), &metadata.world.rule), "x = 2, y = 1, rule = Drift\nAB!\n");
    assert_eq!(live.top_left(), CellPos { col: 2, row: 3 });
    let Past::Kept(packed) = past else { panic!("no past is kept") };
    let first_rule = packed.unpack(&metadata.world, &metadata.generation).unwrap().start.world.rule;
    // The cell above is in state 1, and the one on the left in state 2.
    let square = [0, 1, 0, 2, 0, 0, 0, 0, 0];
    assert_eq!([first_rule.next_state(square), metadata.world.rule.next_state(square)], [2, 1]);
}
