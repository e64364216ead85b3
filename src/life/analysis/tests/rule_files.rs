//! Checks the census under rule files. In pictures, a digit is a state.

use super::states::{assert_accounts_for_every_cell, assert_steps_as_in_the_reference};
use super::*;
use crate::life::world::reference::{cells_with_states, state_soup};
use crate::life::world::sample_rules::{any_random_rule, as_rule_file, couriers, rule_file};

/// A WireWorld loop of ten cells with one electron, and a wire that leads away from it.
const CLOCK: &str = ".2O33.... 3....3333 .3333....";

/// Returns the period, the population and the count of each kind of object, and the cells that belong to none.
fn summary(world: &World, cells: &Cells) -> (Vec<(u32, u64, u64)>, u64) {
    let census = census(world, &placed(world, cells, CellPos::ORIGIN));
    let row = |entry: &CensusEntry| (entry.object.period, entry.object.cells().population(), entry.count);
    (census.entries.iter().map(row).collect(), census.active.cells + census.unidentified.cells)
}

#[test]
fn a_notation_and_its_table_give_the_same_census() {
    for (text, side, age) in [("Life:K120*,120", 120, 600), ("/2/3", 12, 60), ("23/3/3:P99,99", 99, 99)] {
        let notation = world(text);
        let file = notation.with_rule(as_rule_file(&notation.rule.to_string()));
        let ash = advanced(&notation, &soup_cells(Size { width: side, height: side }, 0.3, 3), age);
        let expected = census(&notation, &ash);
        assert!(expected.object_count() > 2, "{text}");
        let found = census(&file, &ash);
        let rows = |census: &Census| {
            let row =
                |entry: &CensusEntry| (entry.object.apgcode.clone(), entry.object.name, entry.places.clone());
            census.entries.iter().map(row).collect::<Vec<_>>()
        };
        assert_eq!(rows(&found), rows(&expected), "{text}");
        assert_eq!((found.active, found.unidentified), (expected.active, expected.unidentified), "{text}");
    }
    // The dying cells of one ship touch the births of the next.
    assert_holds(&PLANE.with_rule(as_rule_file("/2/3")), &drawn("O2.O2 O2.O2"), &[("xq1_03_3", 2)]);
}

#[test]
fn a_circuit_is_one_object_in_every_phase_and_orientation() {
    let world = world("WireWorld");
    let mut cells = drawn(CLOCK);
    let code = census(&world, &cells).entries[0].object.apgcode.clone();
    for _ in 0..11 {
        assert_eq!(summary(&world, &cells), (vec![(10, 13, 1)], 0));
        assert_holds(&world, &cells, &[(&code, 1)]);
        let next = reference::advance(&cells, &world, 1).0;
        cells = next.cropped(next.bounds().unwrap()).rotated_clockwise();
    }
    assert_holds(&world, &census(&world, &cells).entries[0].object.cells(), &[(&code, 1)]);
}

#[test]
fn wires_that_do_not_touch_are_separate_objects() {
    let world = world("WireWorld");
    assert_holds(&world, &drawn("333 ... 333"), &[("xs3_7_7", 2)]);
    assert_eq!(
        summary(&world, &drawn(&format!("{CLOCK} ......... 333333333"))),
        (vec![(1, 9, 1), (10, 13, 1)], 0)
    );
    // This electron runs off the end of its wire.
    assert_eq!(summary(&world, &drawn("2O3333")), (vec![], 6));
}

#[test]
fn a_circuit_too_large_for_an_object_is_unidentified() {
    let wire = cells_with_states(Size { width: 300, height: 1 }, |_| 3);
    let census = census(&world("WireWorld"), &wire);
    assert_eq!((census.entries.len(), census.active.cells, census.unidentified.cells), (0, 0, 300));
}

#[test]
fn states_that_point_in_directions_make_different_ships() {
    let world = PLANE.with_rule(couriers());
    let census = census(&world, &drawn("2.......3 ......... ......... ......... ......... ...O....."));
    let row = |entry: &CensusEntry| {
        (entry.object.apgcode.clone(), entry.object.motion().speed(), entry.places[0].shift)
    };
    let light = || Some("c".to_owned());
    assert_eq!(
        census.entries.iter().map(row).collect::<Vec<_>>(),
        [
            ("xq1_1".into(), light(), [1, 0]),
            ("xq1_0_1".into(), light(), [0, 1]),
            ("xs1_1_1".into(), None, [0, 0])
        ]
    );
    // The rule has no symmetry, so an upright pair of cells is not the same as a level one.
    assert_holds(&world, &drawn("33...3 .....3"), &[("xs2_3_3", 1), ("xs2_11_11", 1)]);
}

#[test]
fn a_part_that_changes_another_cell_by_its_absence_stays_with_its_neighbour() {
    // Beside one cell in state 2 an empty cell gets that state, but between two it stays empty.
    let lines = "0,2,0,2";
    let world = PLANE.with_rule(rule_file(3, "oneDimensional", "reflect", lines));
    assert_holds(&world, &drawn("O2.2O"), &[("xs4_1x1_0101", 1)]);
    assert_holds(&world, &drawn("O2O O2O"), &[("xs3_101_01", 2)]);
}

#[test]
fn only_objects_that_run_as_in_life_have_their_names_there() {
    let name = |rule: Rule| {
        let census = census(&PLANE.with_rule(rule), &drawn("OOO"));
        assert_eq!(counts(&census), [(BLINKER, 1)]);
        census.entries[0].object.name
    };
    let flashing = "1,any0,any1,any2,any3,2\n2,any0,any1,any2,any3,1\n0,1,1,2,2,1";
    assert_eq!(name(rule_file(3, "vonNeumann", "permute", flashing)), None);
    let life = "0,1,1,1,0,0,0,0,0,1\n1,1,0,0,0,0,0,0,0,0";
    assert_eq!(name(rule_file(3, "Moore", "permute", life)), apgcode::name(BLINKER));
}

#[test]
fn where_empty_space_changes_only_two_states_have_a_census() {
    // This is Conway's rule with live and dead exchanged.
    let inverse = world("Life:T30,30").with_rule(as_rule_file("B0123478/S01234678"));
    let glider = placed(&inverse, &apgcode::decode(GLIDER).unwrap(), CellPos { col: 9, row: 9 });
    assert_eq!(check_rule(&inverse.rule), Ok(()));
    assert_holds(&inverse, &reference::cells_from(glider.size(), |pos| !glider.get(pos)), &[(GLIDER, 1)]);
    assert_eq!(check_rule(&as_rule_file("23/03/3")).unwrap_err().key(), "census-space-changes");
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn shapes_of_any_width_step_as_in_the_reference(
        random in any_random_rule(),
        width in prop::sample::select(vec![3, 61, 62, 63, 64, 65, 120]),
        seed: u64,
    ) {
        let world = PLANE.with_rule(random.rule.clone());
        let mut cells = random.soup(Size { width, height: 8 }, 0.4, seed);
        cells = cells.cropped(cells.rect().moved(0, 3));
        // The last two rows also have the states that the rule never uses.
        cells.overlay(&state_soup(Size { width, height: 2 }, world.rule.states(), seed), 0, 6);
        assert_steps_as_in_the_reference(&world, &cells);
    }
}

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn every_cell_is_accounted_for_once_under_any_rule_file(
        topology in any_topology(12i64..30, 12i64..30),
        random in any_random_rule(),
        seed: u64,
    ) {
        let soup = random.soup(topology.extent().size, 0.12, seed);
        assert_accounts_for_every_cell(&snapshot_after(&World { topology, rule: random.rule }, &soup, 30));
    }
}
