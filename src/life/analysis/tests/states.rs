//! Checks the census under Generations, History, Super and Investigator. In pictures, a digit is a state.

use super::*;
use crate::life::pattern::Pattern;
use crate::life::world::Family;
use crate::life::world::reference::{any_states, any_suffixed_rule, cells_with_states, state_soup};

fn census_after(world: &World, cells: &Cells, generations: u64) -> Census {
    snapshot_after(world, cells, generations).census(&|_| true).unwrap().unwrap()
}

#[test]
fn generations_objects_are_known_in_every_phase_and_orientation() {
    for (rule, picture, period, speed) in [
        ("/2/3", "O2 O2", 1, Some("c")),
        ("/2/3", ".2O. O..2 2..O .O2.", 3, None),
        ("/2/3", "..O. .2.2 OO.. .2..", 4, Some("c/4")),
        ("/2/3", "O2..... O2.O2.. ..O2..2 ...O2..", 2, Some("c")),
        ("345/2/4", "O23 O23", 1, Some("c")),
        ("345/2/4", "2.32 3OO. .OO3 23.2", 5, None),
        ("345/2/4", ".O.. 2.O. 3OOO ..O.", 12, None),
    ] {
        let world = world(rule);
        let mut cells = drawn(picture);
        let mut codes = std::collections::BTreeSet::new();
        for phase in 0..2 * period {
            let census = census(&world, &placed(&world, &cells, CellPos::ORIGIN));
            assert_eq!((census.entries.len(), census.active.cells), (1, 0), "{picture} in phase {phase}");
            let CensusEntry { object, count, .. } = &census.entries[0];
            assert_eq!(
                (*count, object.period, object.motion().speed().as_deref()),
                (1, period, speed),
                "{picture}"
            );
            assert_holds(&world, &object.cells(), &[(&object.apgcode, 1)]);
            codes.insert(object.apgcode.clone());
            let next = reference::advance(&cells, &world, 1).0;
            cells = next.cropped(next.bounds().unwrap()).rotated_clockwise();
        }
        assert_eq!(codes.len(), 1, "{picture}");
    }
}

#[test]
fn generations_objects_have_the_codes_of_catagolue() {
    // The oscillator and its code are from the tests of lifelib, with which Catagolue's censuses are made.
    let rle = "x = 8, y = 7, rule = 23/3/11\n4.B$2.2AEC$.2A3ED$ABCHJHE$.2AB.2HF$2.AJ2.G$7.J!";
    let pattern = Pattern::read(rle.as_bytes(), "test", None).unwrap();
    let code = "xp32_ss2gzw11_wsfm76cg_x86668_wke2024_ws6i1_x1";
    assert_holds(&world("23/3/11"), &pattern.cells.flattened().unwrap(), &[(code, 1)]);
    assert_holds(&world("/2/3"), &drawn("O2 O2"), &[("xq1_03_3", 1)]);
    assert_holds(&world("23/3/3"), &drawn("OO OO"), &[(BLOCK, 1)]);
}

#[test]
fn generations_ships_are_taken_apart_and_found_over_seams() {
    assert_holds(&world("/2/3"), &drawn("O2.O2 O2.O2"), &[("xq1_03_3", 2)]);
    let ship = drawn("O23 O23");
    assert_holds(&world("345/2/4"), &drawn("O23.O23 O23.O23"), &[("xq1_11_66_22", 2)]);
    for suffix in ["T20,20", "K20*,20", "C20,20", "S20"] {
        let world = world(&format!("345/2/4:{suffix}"));
        let corner = CellPos { col: 18, row: 5 };
        let cells = placed(&world, &ship, corner);
        assert_holds(&world, &cells, &[("xq1_11_66_22", 1)]);
        assert_eq!(snapshot_of(&world, &cells).object_near(corner, 0).unwrap().cells, ship);
    }
}

#[test]
fn marks_and_colours_make_no_difference() {
    let r_pentomino = drawn(".OO OO. .O.");
    let expected = census_after(&PLANE, &r_pentomino, 1103).entries;
    for (rule, start) in [
        ("LifeHistory", r_pentomino.clone()),
        ("LifeHistory", drawn("435 O52 .34")),
        ("LifeSuper", drawn("899 7O. .94")),
        ("LifeInvestigator", r_pentomino),
    ] {
        let census = census_after(&world(rule), &start, 1103);
        assert_eq!((&census.entries, census.active.cells), (&expected, 0), "{rule}");
    }
}

#[test]
fn an_envelope_of_any_length_is_left_behind() {
    let census = census_after(&world("LifeHistory"), &drawn(".O. ..O OOO"), 1 << 42);
    assert_eq!(counts(&census), [(GLIDER, 1)]);
    assert_eq!(census.entries[0].places[0].rect.col, 1 << 40);
}

#[test]
fn what_a_wall_disturbs_or_holds_is_no_object() {
    // The number of objects, and the cells that are active and that are unidentified.
    let summary = |rule: &str, picture| {
        let census = census_after(&world(rule), &drawn(picture), 0);
        (census.entries.len(), census.active.cells, census.unidentified.cells)
    };
    for rule in ["LifeHistory", "LifeSuper"] {
        assert_eq!(summary(rule, "OO.6 OO.."), (1, 0, 0));
        assert_eq!(summary(rule, "OO6 OO."), (0, 4, 0));
        // A wall does not prevent births beside it, and the ends of a blinker die at once anyway.
        assert_eq!(summary(rule, ".6. ... OOO"), (1, 0, 0));
        assert_eq!(summary(rule, ".6. OOO"), (0, 3, 0));
        assert_eq!(summary(&format!("{rule}:T9,9"), "OO......6 OO......."), (0, 4, 0));
        assert_eq!(summary(rule, "666"), (0, 0, 0));
    }
    // State 4 counts as a live neighbour, so it completes a block. State 5 does nothing, and state 2 kills.
    assert_eq!(summary("LifeInvestigator", "OO O4"), (0, 0, 3));
    assert_eq!(summary("LifeInvestigator", "OO5 OO."), (1, 0, 0));
    assert_eq!(summary("LifeInvestigator", "OO2 OO."), (0, 4, 0));
}

/// Checks that each object has the world's own cells and repeats, and that every cell is counted once.
pub(super) fn assert_accounts_for_every_cell(snapshot: &SnapshotCells) {
    let world = &snapshot.world;
    let census = snapshot.census(&|_| true).unwrap().unwrap();
    // Only the first hundred objects of a kind have places.
    let has_all_places = census.entries.iter().all(|entry| entry.count == entry.places.len() as u64);
    let mut in_objects = std::collections::HashSet::new();
    for CensusEntry { object, places, .. } in &census.entries {
        for Place { rect, cell, shift: [cols, rows] } in places.iter().copied() {
            let found = snapshot.object_near(cell, 0).unwrap();
            assert_eq!(found.classification, Classification::Object(object.clone()));
            let start = placed(&PLANE, &found.cells, rect.top_left());
            let plane = PLANE.with_rule(world.rule.clone());
            let end = snapshot_after(&plane, &start, object.period.into()).cells;
            assert_eq!(end.cropped(rect.moved(cols, rows).grown(9)), start.cropped(rect.grown(9)));

            let own = placed(world, &found.cells, rect.top_left());
            let own_positions = || positions(own.size()).filter(|pos| own.get(*pos));
            assert!(
                own_positions()
                    .all(|pos| own.state(pos) == snapshot.cells.state(pos) && in_objects.insert(pos))
            );
            // Investigator's fixed cells may make cells of their own, which then disturb an object.
            if object.kind() != ObjectKind::Ship && world.rule.family() != Family::Investigator {
                let mut with_walls = own.clone();
                with_walls.overlay(&snapshot.fixed, 0, 0);
                let later = reference::advance(&with_walls, world, object.period.into()).0;
                let state = |pos| match later.state(pos) {
                    state if world.rule.family().keeps_history() => state % 2,
                    state => state,
                };
                assert!(positions(own.size()).all(|pos| state(pos) == own.state(pos)));
            }
        }
    }
    let counted = in_objects.len() as u64 + census.active.cells + census.unidentified.cells;
    assert!(counted == snapshot.cells.population() || !has_all_places);
}

/// Checks three steps of `pattern` as one shape.
pub(super) fn assert_steps_as_in_the_reference(world: &World, pattern: &Cells) {
    let mut cells = placed(world, pattern, CellPos::ORIGIN);
    let area = pattern.rect().grown(4);
    let shape_of = |cells: &Cells| snapshot_of(world, cells).grid_around(area).shape(area);
    let object_rule = snapshot_of(world, &cells).rule();
    for generation in 0..3 {
        let next = object_rule.step(&shape_of(&cells), generation);
        cells = reference::advance(&cells, world, 1).0;
        assert_eq!(next, shape_of(&cells));
    }
}

fn any_generations_rule() -> impl Strategy<Value = Rule> {
    let known = prop::sample::select(vec!["/2/3", "345/2/4", "23/3/3", "23/3/5", "12/34/3", "2/2/8"]);
    let arbitrary = (reference::any_two_state_rule(), 3u16..7).prop_map(|(rule, states)| {
        reference::without_low_births(&rule, 2).table().unwrap().with_states(states).into()
    });
    prop_oneof![known.prop_map(reference::rule), arbitrary]
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn dying_cells_step_as_in_the_reference(rule in any_generations_rule(), states in any_states(), seed: u64) {
        let world = PLANE.with_rule(rule.table().unwrap().with_states(states));
        assert_steps_as_in_the_reference(&world, &state_soup(Size { width: 70, height: 5 }, states, seed));
    }
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn every_dying_cell_is_accounted_for_once(
        side in 6i64..30,
        rule in any_generations_rule(),
        seed: u64,
        age in 0u64..200,
    ) {
        let topology = Topology::with_dead_edges(Size { width: side, height: side });
        let soup = soup_cells(topology.extent().size, 0.3, seed);
        assert_accounts_for_every_cell(&snapshot_after(&World { topology, rule }, &soup, age));
    }

    #[test]
    fn every_live_cell_among_marks_and_walls_is_accounted_for_once(
        side in 6i64..30,
        rule in any_suffixed_rule().prop_map(|rule| reference::without_low_births(&rule, 3)),
        seed: u64,
        age in 0u64..60,
    ) {
        let size = Size { width: side, height: side };
        let topology = Topology::with_dead_edges(size);
        let soup = state_soup(size, rule.states(), seed);
        let marked = soup_cells(size, 0.3, seed);
        let start = cells_with_states(size, |pos| if marked.get(pos) { soup.state(pos) } else { soup.state(pos) % 2 });
        assert_accounts_for_every_cell(&snapshot_after(&World { topology, rule }, &start, age));
    }
}
