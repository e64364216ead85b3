//! Picking a gun or a puffer, and finding it again while the world runs.

use super::*;
use crate::life::analysis::{Classification, Identification};
use crate::life::document::Trajectory;
use crate::life::engine::{Engine, Fill};
use crate::life::pattern::library::cells_of;
use crate::life::world::World;
use crate::life::world::reference::{rule, topology};

fn pick(engine: &mut Engine, spot: Option<CellPos>, selection: Option<Rect>) -> Option<Identification> {
    let (reply, answer) = mpsc::channel();
    let spot = spot.map(|spot| (spot, 4));
    Inspection::Pick { spot, selection, patience: TIMEOUT, reply }.answer(engine).unwrap();
    match answer.recv().unwrap().0 {
        Sighting::Nothing => None,
        Sighting::Pointed(seen, around) => around.unwrap().look_closer(&seen, &|| true).or(Some(seen)),
        Sighting::Selected(cells) => cells.most_notable(&|| true),
    }
}

fn name(found: Option<Identification>) -> Option<&'static str> {
    match found?.classification {
        Classification::Object(object) => object.name,
        Classification::Mechanism(mechanism) => mechanism.name,
        _ => None,
    }
}

fn engine_with(rule_text: &str, suffix: &str, parts: &[(&str, CellPos)]) -> Engine {
    let mut engine = Engine::scratch(&World { topology: topology(suffix), rule: rule(rule_text) }).unwrap();
    for (id, corner) in parts {
        engine.paste(&cells_of(id), corner.col, corner.row, PasteMode::Or).unwrap();
    }
    engine
}

#[test]
fn a_mechanism_is_followed_across_seams_until_it_is_damaged() {
    let corner = CellPos { col: 290, row: 20 };
    for (id, rule_text, suffix) in [
        ("gosper-gun", "LifeHistory", "T300,300"),
        ("space-rake", "Life", "T300,300"),
        ("space-rake", "Life", ""),
    ] {
        let mut engine = engine_with(rule_text, suffix, &[(id, corner)]);
        let Identification { place, classification, .. } =
            pick(&mut engine, Some(corner.moved(10, 4)), None).unwrap();
        let Classification::Mechanism(mechanism) = classification else { panic!("{id}: {classification:?}") };
        assert_eq!(mechanism.settles_within, 0, "{id}");
        let trajectory = Trajectory { place, period: mechanism.motion.period, generation: 0.into() };
        let find = |engine: &mut Engine| {
            let (reply, answer) = mpsc::channel();
            let request = Inspection::FindMechanism {
                mechanism: mechanism.clone(),
                trajectory: trajectory.clone(),
                reply,
            };
            request.answer(engine).unwrap();
            answer.recv().unwrap().map(|found| found.rect)
        };
        for _ in 0..12 {
            engine.advance(7).unwrap();
            assert!(find(&mut engine).is_some(), "{id} at {}", engine.generation());
        }
        let rect = find(&mut engine).unwrap();
        engine.fill(rect.moved(rect.size.width / 2, 0), Fill::Dead).unwrap();
        assert_eq!(find(&mut engine), None, "{id}");
    }
}

#[test]
fn the_selection_counts_unless_the_pointer_is_on_something_outside_it() {
    let boat = CellPos { col: -30, row: 0 };
    let mut engine = engine_with("Life", "", &[("gosper-gun", CellPos::ORIGIN), ("boat", boat)]);
    let selection = Some(Size { width: 40, height: 12 }.rect());
    for spot in [None, Some(CellPos { col: 40, row: 12 }), Some(CellPos { col: 500, row: 0 })] {
        assert_eq!(name(pick(&mut engine, spot, selection)), Some("Gosper glider gun"));
    }
    assert_eq!(name(pick(&mut engine, Some(boat), selection)), Some("Boat"));
    assert_eq!(name(pick(&mut engine, None, Some(boat.rect().grown(5)))), Some("Boat"));
    assert_eq!(pick(&mut engine, None, Some(CellPos { col: 0, row: 99 }.rect().grown(5))), None);
}

#[test]
fn a_gun_that_a_dead_edge_disturbs_is_not_named() {
    // The gun needs two more rows below its first phase.
    let mut engine = engine_with("Life", "P60,9", &[("gosper-gun", CellPos { col: 10, row: 0 })]);
    assert_eq!(name(pick(&mut engine, Some(CellPos { col: 20, row: 4 }), None)), None);
}
