//! Compares previews with runs of the whole world.

use proptest::prelude::*;

use super::*;
use crate::life::document::Edit;
use crate::life::document::tests::cpu;
use crate::life::world::reference::{any_topology, cells_from, drawn, rule, seeded, soup_cells, state_soup};
use crate::life::world::{
    CellChanges, CellPos, PasteLogic, Rule, Schedule, Size, TimedPaste, Timing, Topology, World,
};

fn placement(cells: Cells, col: i64, row: i64, mode: PasteMode) -> Placement {
    Placement { removal: None, rule: None, cells: Arc::new(cells.into()), corner: CellPos { col, row }, mode }
}

/// Checks the preview of `placement` against the whole world, which is run once with and once without the paste.
fn check(
    forecaster: &mut Forecaster,
    engine: &mut Engine,
    placement: &Placement,
    area: Rect,
    ahead: u64,
) -> Preview {
    let reach = placement.rule.as_ref().unwrap_or(&engine.world().rule).reach();
    let surroundings = Arc::new(Surroundings::copy(engine, area, ahead, reach).unwrap().unwrap());
    // The first preview is of another place, so that the second uses a baseline that has been kept.
    let elsewhere = Placement { corner: placement.corner.moved(1, 2), ..placement.clone() };
    forecaster.preview(&surroundings, &elsewhere, &|| true).unwrap();
    let preview = forecaster.preview(&surroundings, placement, &|| true).unwrap();
    let edits = placement.edits();
    let [with, without] = [&edits[..], &edits[..edits.len() - 1]].map(|edits| {
        let mut copy = engine.copy_to(&engine.backend().clone()).unwrap();
        edits.iter().for_each(|edit| edit.apply(&mut copy, &cpu()).unwrap());
        let mut generations = Vec::new();
        for _ in 0..=ahead {
            generations.push(copy.read_without_marks(area).unwrap());
            copy.advance(1).unwrap();
        }
        generations
    });
    let last = ahead as usize;
    let differs =
        |index: usize, other: &Cells, pos| with[index].get(pos) && with[index].state(pos) != other.state(pos);
    let size = area.size;
    assert_eq!(preview.caused, cells_from(size, |pos| differs(last, &without[last], pos)));
    assert_eq!(preview.prevented, cells_from(size, |pos| without[last].get(pos) && !with[last].get(pos)));
    let is_unaffected = |pos| differs(last, &with[0], pos) && !preview.caused.get(pos);
    assert_eq!(preview.unaffected, cells_from(size, is_unaffected));
    assert_eq!(preview.paths, cells_from(size, |pos| (1..=last).any(|index| differs(index, &with[0], pos))));
    let is_ever_caused = |pos| (1..=last).any(|index| differs(index, &without[index], pos));
    assert_eq!(preview.caused_paths, cells_from(size, is_ever_caused));
    preview
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn a_preview_is_exact_under_any_rule_and_over_any_edge(
        topology in any_topology(20i64..90, 20i64..90),
        name in prop::sample::select(vec![
            "Life", "B2/S", "B03/S23", "23/03/3", "345/2/4", "LifeHistory", "WireWorld", "R2,C0,S5-9,B6-8",
        ]),
        mode in prop::sample::select(vec![PasteMode::Or, PasteMode::Copy, PasteMode::Xor, PasteMode::And]),
        (col, row) in (-9i64..9, -9i64..9), ahead in 1u64..10, seed: u64,
    ) {
        let rule = rule(name);
        let topology = if rule.reach() > 1 { Topology::torus(topology.extent().size) } else { topology };
        let mut engine = Engine::scratch(&World { topology, rule: rule.clone() }).unwrap();
        engine.paste(&state_soup(topology.extent().size, rule.states(), seed), 0, 0, PasteMode::Or).unwrap();
        engine.set_generation((seed % 2).into());
        let placement = placement(state_soup(Size { width: 6, height: 5 }, rule.states(), !seed), col, row, mode);
        check(&mut Forecaster::new().unwrap(), &mut engine, &placement, placement.rect().grown(4), ahead);
    }
}

#[test]
fn a_signal_at_the_speed_of_light_arrives_from_the_rim_of_the_surroundings() {
    let mut engine = Engine::scratch(&World { topology: Topology::PLANE, rule: rule("/2/3") }).unwrap();
    // The ship's front is 40 cells to the left of the area.
    engine.paste(&drawn("2O 2O"), -41, 0, PasteMode::Or).unwrap();
    let area = Size { width: 9, height: 9 }.rect();
    let preview = check(
        &mut Forecaster::new().unwrap(),
        &mut engine,
        &placement(drawn("O"), 5, 5, PasteMode::Or),
        area,
        40,
    );
    assert_eq!(preview.unaffected.population(), 2);
}

#[test]
fn a_picked_up_object_is_gone_from_its_place_and_an_adopted_rule_counts() {
    let mut engine = Engine::scratch(&World { topology: Topology::PLANE, rule: Rule::CONWAY }).unwrap();
    let soup = soup_cells(Size { width: 20, height: 20 }, 0.4, 5);
    engine.paste(&soup, 0, 0, PasteMode::Or).unwrap();
    let moved = placement(soup.cropped(Size { width: 6, height: 6 }.rect()), 12, 9, PasteMode::Or);
    let removal = Edit::Paste { cells: Arc::clone(&moved.cells), col: 0, row: 0, mode: PasteMode::Erase };
    let mut forecaster = Forecaster::new().unwrap();
    for rule in [None, Some(rule("R2,C0,S5-9,B6-8"))] {
        let placement = Placement { removal: Some(Arc::new(removal.clone())), rule, ..moved.clone() };
        assert!(!check(&mut forecaster, &mut engine, &placement, soup.rect(), 6).prevented.is_empty());
    }
}

#[test]
fn a_preview_that_is_no_longer_wanted_is_given_up() {
    let mut engine = Engine::scratch(&World { topology: Topology::PLANE, rule: Rule::CONWAY }).unwrap();
    let blinker = placement(drawn("OOO"), 0, 0, PasteMode::Or);
    let surroundings = Arc::new(Surroundings::copy(&mut engine, blinker.rect(), 9, 1).unwrap().unwrap());
    assert!(Forecaster::new().unwrap().preview(&surroundings, &blinker, &|| false).is_err());
}

#[test]
fn a_files_timed_pastes_and_its_removal_of_gliders_are_foreseen() {
    let glider = drawn(".O. ..O OOO");
    let timed = TimedPaste {
        cells: Arc::new(drawn("OO OO")),
        corner: CellPos { col: 9, row: 0 },
        evolution: 0,
        logic: PasteLogic::OR,
        timing: Timing { first: 3, repeat: None },
    };
    // The glider has not escaped if a block lies far ahead of it, although that is outside its light cone.
    for (far, caused) in [(-100, 0), (100, 5)] {
        let mut engine = Engine::scratch(&World { topology: Topology::PLANE, rule: Rule::CONWAY }).unwrap();
        let changes = Arc::new(CellChanges::new(vec![timed.clone()], true));
        engine.set_schedule(Schedule { changes, ..Schedule::default() });
        engine.paste(&drawn("OO OO"), 5 * far, 4 * far, PasteMode::Or).unwrap();
        let placement = placement(glider.clone(), 0, 20, PasteMode::Or);
        let preview =
            check(&mut Forecaster::new().unwrap(), &mut engine, &placement, placement.rect().grown(22), 8);
        assert_eq!((preview.caused.population(), preview.unaffected.population()), (caused, 4));
    }
}
