//! Points at guns, puffers and rakes in many circumstances, and at things that only look like them.

use super::names::known;
use crate::life::analysis::scratch_run::{ScratchRun, empty_plane, occupied};
use crate::life::analysis::{Classification, Identification, SnapshotCells};
use crate::life::pattern::library::{cells_of, entries};
use crate::life::world::reference::{rule, soup_cells};
use crate::life::world::{CellPos, Cells, Orientation, Rule, Size};

const GOSPER: &str = "Gosper glider gun, Gun, period 30: 1 xq4_153";
/// The top left cell of the left block of Gosper's gun.
const BLOCK_OF_GUN: CellPos = CellPos { col: 0, row: 4 };

/// Returns patterns from the library or RLE, each with its corner at a column and a row.
fn plane(parts: &[(&str, i64, i64)]) -> Cells {
    let mut cells = empty_plane();
    parts.iter().for_each(|(id, col, row)| cells.overlay(&cells_of(id), *col, *row));
    cells
}

fn after(cells: &Cells, generations: u32) -> SnapshotCells {
    let mut run = ScratchRun::new(&Rule::CONWAY, cells, &|| true).unwrap();
    run.advance(generations).unwrap();
    SnapshotCells::on_plane(&Rule::CONWAY, run.cells().unwrap())
}

fn describe(found: Option<Identification>) -> String {
    let Some(Classification::Mechanism(mechanism)) = found.map(|found| found.classification) else {
        return "nothing".to_owned();
    };
    let name = mechanism.name.map_or(String::new(), |name| format!("{name}, "));
    let speed = mechanism.motion.speed().map_or(String::new(), |speed| format!(" {speed}"));
    let output = mechanism.output.iter().map(|(object, count)| format!(" {count} {}", object.apgcode));
    format!(
        "{name}{:?}{speed}, period {}:{}",
        mechanism.kind(),
        mechanism.motion.period,
        String::from_iter(output)
    )
}

fn closer_look(snapshot: &SnapshotCells, pos: CellPos) -> Option<Identification> {
    snapshot.look_closer(&snapshot.object_near(pos, 16).unwrap(), &|| true)
}

fn pointing_at(snapshot: &SnapshotCells, pos: CellPos) -> String {
    describe(closer_look(snapshot, pos))
}

fn selected(snapshot: &SnapshotCells) -> String {
    describe(snapshot.most_notable(&|| true))
}

#[test]
fn gospers_gun_is_named_in_every_phase_and_from_each_of_its_parts() {
    let gun = plane(&[("gosper-gun", 0, 0)]);
    for generation in 0..30 {
        let pos = CellPos { col: [0, 12, 23, 35][generation as usize % 4], row: 3 };
        let found = closer_look(&after(&gun, generation), pos);
        assert!(found.as_ref().is_some_and(|found| found.place.rect.size.width == 36), "{generation}");
        assert_eq!(describe(found), GOSPER, "{generation}");
    }
    let turned = gun.cropped(gun.bounds().unwrap()).oriented(Orientation {
        transposed: true,
        flips_cols: true,
        flips_rows: false,
    });
    assert_eq!(selected(&after(&turned, 7)), GOSPER);
}

#[test]
fn a_gun_is_named_whatever_becomes_of_its_stream_but_the_stream_is_not() {
    let long_stream = after(&plane(&[("gosper-gun", 0, 0)]), 3000);
    assert_eq!(pointing_at(&long_stream, BLOCK_OF_GUN), GOSPER);
    assert_eq!(selected(&long_stream), GOSPER);
    assert_eq!(pointing_at(&long_stream, CellPos { col: 45, row: 31 }), "nothing");

    let eaten = plane(&[("gosper-gun", 0, 0), ("eater", 40, 26)]);
    assert_eq!(after(&eaten, 300).cells, after(&eaten, 600).cells);
    for generation in [0, 311] {
        assert_eq!(pointing_at(&after(&eaten, generation), BLOCK_OF_GUN), GOSPER, "{generation}");
    }
}

#[test]
fn a_gun_is_named_among_other_things_and_they_are_not_taken_for_it() {
    let mut cells = plane(&[
        ("gosper-gun", 0, 0),
        ("block", 6, 14),
        ("pentadecathlon", 10, -12),
        ("pulsar", -20, 0),
        ("simkin-gun", 50, -50),
    ]);
    cells.overlay(&soup_cells(Size { width: 24, height: 24 }, 0.4, 1), -40, 40);
    let snapshot = after(&cells, 45);
    let found = closer_look(&snapshot, BLOCK_OF_GUN).unwrap();
    assert_eq!((found.place.rect.size.width, describe(Some(found))), (36, GOSPER.to_owned()));
    assert_eq!(pointing_at(&snapshot, CellPos { col: 6, row: 14 }), "nothing");
    assert_eq!(pointing_at(&snapshot, CellPos { col: 14, row: -11 }), "nothing");
    assert!(pointing_at(&snapshot, CellPos { col: 50, row: -50 }).starts_with("Simkin"));
}

#[test]
fn each_gun_of_the_library_has_its_period() {
    let guns: Vec<_> = entries().iter().filter(|entry| entry.category().key() == "shelf-guns").collect();
    assert!(guns.len() >= 12);
    let mut wrong = Vec::new();
    for gun in guns {
        let period: String =
            gun.facts().to_string().chars().skip(7).take_while(char::is_ascii_digit).collect();
        let cells = plane(&[(&gun.id, 0, 0)]);
        for generation in [0, 401] {
            let found = pointing_at(&after(&cells, generation), occupied(&cells).next().unwrap());
            if !found.contains(&format!("Gun, period {period}:")) {
                wrong.push(format!("{} at {generation}: {found}", gun.id));
            }
        }
    }
    assert_eq!(wrong, [""; 0]);
}

#[test]
fn well_known_mechanisms_have_their_names() {
    // The others take long to start, and have tests of their own.
    let quick = known().iter().filter(|known| known.period < 140);
    let found: Vec<_> = quick.map(|known| selected(&after(&plane(&[(&known.cells, 0, 0)]), 333))).collect();
    let expected = [
        GOSPER,
        "New gun, Gun, period 46: 1 xq4_153",
        "AK94 gun, Gun, period 94: 1 xq4_153",
        "B-52 bomber, Gun, period 104: 2 xq4_153",
        "Simkin glider gun, Gun, period 120: 1 xq4_153",
        "Double-barrelled Simkin glider gun, Gun, period 120: 2 xq4_153",
        "Space rake, Rake c/2, period 20: 1 xq4_153",
        "Backrake 1, Rake c/2, period 8: 1 xq4_153",
        "Blinker puffer 1, Puffer c/2, period 8: 1 xp2_7",
        "Pufferfish, Puffer c/2, period 12: 2 xs4_33",
        "Puffer 1, Puffer c/2, period 128: 4 xp2_7 1 xs14_39e0e93",
    ];
    assert_eq!(found, expected);
}

#[test]
fn the_switch_engines_are_told_apart() {
    let time_bomb = "bo11b2o$obo4bo6bo$7bo4bo$2bo2bo3bo2bo$2b2o6bo$3bo!";
    let found = [("ten-cells", 3000), (time_bomb, 4000)]
        .map(|(id, age)| selected(&after(&plane(&[(id, 0, 0)]), age)));
    assert_eq!(found[0], "Block-laying switch engine, Puffer c/12, period 288: 8 xs4_33", "{}", found[1]);
    assert!(found[1].starts_with("Glider-producing switch engine, Puffer c/12, period 384:"), "{}", found[1]);
}

#[test]
fn the_puffer_train_is_named_before_its_smoke_has_settled() {
    let found = closer_look(&after(&plane(&[("puffer-train", 0, 0)]), 0), CellPos::ORIGIN);
    let is_starting = matches!(&found, Some(Identification { classification: Classification::Mechanism(found), .. }) if found.settles_within >= 5533);
    let found = describe(found);
    assert!(is_starting && found.starts_with("Puffer train, Puffer c/2, period 140:"), "{found}");
}

#[test]
fn what_only_looks_like_a_mechanism_for_a_while_is_none() {
    // A lone switch engine returns a dozen times before its exhaust destroys it. A gun without its blocks fires once.
    let switch_engine = "bobo$o$bo2bo$3b3o!";
    let without_blocks = "14bo$12bobo$2b2o6b2o$bo3bo4b2o$o5bo3b2o$o3bob2o4bobo$o5bo7bo$bo3bo$2b2o!";
    for (id, generation) in
        [(switch_engine, 0), (switch_engine, 192), (without_blocks, 0), ("r-pentomino", 100)]
    {
        assert_eq!(selected(&after(&plane(&[(id, 0, 0)]), generation)), "nothing", "{id} at {generation}");
    }
}

#[test]
fn a_gun_has_its_name_only_in_life() {
    let gun = plane(&[("gosper-gun", 0, 0)]);
    assert_eq!(
        pointing_at(&SnapshotCells::on_plane(&rule("LifeHistory"), gun.clone()), BLOCK_OF_GUN),
        GOSPER
    );
    let in_eight_life = pointing_at(&SnapshotCells::on_plane(&rule("B3/S238"), gun), BLOCK_OF_GUN);
    assert_eq!(in_eight_life, "Gun, period 30: 1 xq4_153");
}
