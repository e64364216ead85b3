//! Naming and following objects under Larger than Life.

use super::*;
use crate::life::analysis::{Classification, Identification};
use crate::life::document::Trajectory;
use crate::life::engine::Engine;
use crate::life::world::World;
use crate::life::world::reference::{drawn, rule, soup_cells, topology};
use crate::life::world::sample_rules::{BOSCO, BUG, TRIANGLE_DRIFT};

fn engine_with(suffix: &str, rule_text: &str, parts: &[(&str, i64, i64)]) -> Engine {
    let mut engine = Engine::scratch(&World { topology: topology(suffix), rule: rule(rule_text) }).unwrap();
    for (picture, col, row) in parts {
        engine.paste(&drawn(picture), *col, *row, PasteMode::Or).unwrap();
    }
    engine
}

fn identify(engine: &mut Engine, col: i64, row: i64) -> Option<Identification> {
    let (reply, answer) = mpsc::channel();
    Inspection::Identify { spot: CellPos { col, row }, reach: 1, patience: TIMEOUT, reply }
        .answer(engine)
        .unwrap();
    answer.recv().unwrap().map(|(found, _)| found)
}

#[test]
fn a_bug_is_named_from_its_hollow_and_followed_across_seams_until_it_is_damaged() {
    for (suffix, col) in [("", -1 << 50), ("T64,40", 59)] {
        let mut engine = engine_with(suffix, BOSCO, &[(BUG, col, 10)]);
        engine.set_generation(50.into());
        assert_eq!(identify(&mut engine, col + 30, 30), None);
        let Identification { place, cells, classification } = identify(&mut engine, col + 2, 14).unwrap();
        let Classification::Wide(object) = classification else { panic!("{classification:?}") };
        assert_eq!((object.motion.period, object.motion.speed().as_deref()), (6, Some("5c/6")));
        assert_eq!((cells, place.shift), (drawn(BUG), [5, 0]));

        let trajectory = Trajectory { place, period: 6, generation: 50.into() };
        let find = |engine: &mut Engine| {
            let (reply, answer) = mpsc::channel();
            let request =
                Inspection::FindWide { object: object.clone(), trajectory: trajectory.clone(), reply };
            request.answer(engine).unwrap();
            answer.recv().unwrap().map(|found| found.rect)
        };
        for _ in 0..12 {
            engine.advance(13).unwrap();
            assert!(find(&mut engine).is_some());
        }
        let Rect { col, row, .. } = find(&mut engine).unwrap();
        engine.paste(&drawn("O"), col + 2, row + 4, PasteMode::Or).unwrap();
        assert_eq!(find(&mut engine), None);
    }
}

#[test]
fn a_wide_oscillator_and_triangles_of_both_kinds_are_named() {
    // This is a blinker: only the cells of the middle row or column see the whole line.
    let row = "O".repeat(141);
    let mut engine = engine_with("", "R70,C2,S140,B141", &[(&row, 0, 0)]);
    let motion = identify(&mut engine, 70, 50).unwrap().classification.motion().unwrap();
    assert_eq!((motion.period, motion.speed()), (2, None));

    let mut engine = engine_with("", TRIANGLE_DRIFT, &[("O", 0, 0), ("O", 20, 21)]);
    let shifts = [(0, 0), (20, 21)].map(|(col, row)| identify(&mut engine, col, row).unwrap().place.shift);
    assert_eq!(shifts, [[1, 1], [1, -1]]);
}

#[test]
fn what_is_no_object_is_not_named() {
    let named =
        |suffix, parts: &[_]| identify(&mut engine_with(suffix, BOSCO, parts), 3, 3).unwrap().classification;
    assert_eq!(named("", &[("OOO OOO", 2, 2)]), Classification::Active);
    // In its next phases the bug would reach over the dead edge, or meet its own image.
    assert_eq!(named("P50,50", &[(BUG, 0, 0)]), Classification::Unidentified);
    assert_eq!(named("T50,15", &[(BUG, 0, 0)]), Classification::Unidentified);

    let mut engine = engine_with("", BOSCO, &[]);
    engine.paste(&soup_cells(Size { width: 600, height: 20 }, 0.5, 1), 0, 0, PasteMode::Or).unwrap();
    assert_eq!(identify(&mut engine, 300, 10).unwrap().classification, Classification::Unidentified);
    assert_eq!(identify(&mut engine_with("T9,9", "R2,C3,S1,B0", &[("O", 3, 3)]), 3, 3), None);
}
