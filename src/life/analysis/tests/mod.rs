//! Checks the census against known objects, known ash and the per-cell reference implementation.
//!
//! Worlds are written as `rule:topology` in Golly's notation, and objects as apgcodes. A *seam* is where two
//! edges of the world are joined. A *chunk* is one of the squares of 2048 cells a side into which a census
//! cuts the world.

mod measures;
mod rule_files;
mod states;

use std::collections::BTreeMap;

use proptest::prelude::*;

use super::object_rule::ObjectRule;
use super::shape::BitShape;
use super::*;
use crate::life::engine::{Backend, Engine, PasteMode};
use crate::life::pattern::apgcode;
use crate::life::world::reference::{
    self, any_rule, any_topology, drawn, positions, seeded, soup_cells, topology,
};
use crate::life::world::{
    CellPos, Cells, Count, Neighbourhood, Orientation, Rule, RuleTable, Size, Topology, World,
};

const BLOCK: &str = "xs4_33";
const BLINKER: &str = "xp2_7";
const GLIDER: &str = "xq4_153";
const SHUTTLE: &str = "xp30_w33z8kqrqk8zzzx33";
const PLANE: World = World { topology: Topology::PLANE, rule: Rule::CONWAY };

fn world(text: &str) -> World {
    let (rule, suffix) = text.split_once(':').unwrap_or((text, ""));
    World { topology: topology(suffix), rule: rule.parse().unwrap() }
}

/// Returns a world's cells with `pattern` at `corner`, folded over any seam.
fn placed(world: &World, pattern: &Cells, corner: CellPos) -> Cells {
    let mut cells = Cells::over(world.topology.extent());
    let live = positions(pattern.size()).filter(|pos| pattern.get(*pos));
    for pos in live {
        if let Some(folded) = world.topology.fold(pos.moved(corner.col, corner.row)) {
            reference::put(&mut cells, folded, pattern.state(pos));
        }
    }
    cells
}

fn snapshot_after(world: &World, cells: &Cells, generations: u64) -> SnapshotCells {
    let mut engine = Engine::new(world, &Backend::one_core().unwrap()).unwrap();
    engine.paste(cells, 0, 0, PasteMode::Or).unwrap();
    engine.advance(generations).unwrap();
    crate::life::document::snapshot_cells::take(&mut engine, None, &mut |_| Ok(())).unwrap()
}

fn snapshot_of(world: &World, cells: &Cells) -> SnapshotCells {
    SnapshotCells {
        world: world.clone(),
        generation: Count::ZERO,
        population: cells.population().into(),
        areas: vec![world.topology.extent()],
        cells: cells.clone(),
        fixed: Cells::over(world.topology.extent()),
        threads: 2,
    }
}

fn census(world: &World, cells: &Cells) -> Census {
    snapshot_of(world, cells).census(&|_| true).unwrap().unwrap()
}

fn counts(census: &Census) -> Vec<(&str, u64)> {
    census.entries.iter().map(|entry| (entry.object.apgcode.as_str(), entry.count)).collect()
}

/// Asserts that `cells` consist of exactly the `expected` apgcodes and counts.
#[track_caller]
fn assert_holds(world: &World, cells: &Cells, expected: &[(&str, u64)]) {
    let census = census(world, cells);
    assert_eq!((&counts(&census)[..], census.active.cells, census.unidentified.cells), (expected, 0, 0));
}

fn advanced(world: &World, cells: &Cells, generations: u64) -> Cells {
    snapshot_after(world, cells, generations).cells
}

#[test]
fn every_named_object_is_known_in_every_phase() {
    assert!(apgcode::named().count() >= 100);
    // The three lowest bits of `turn` choose among the eight orientations.
    for ((code, name), turn) in apgcode::named().zip(0..) {
        let orientation =
            Orientation { transposed: turn & 4 > 0, flips_cols: turn & 2 > 0, flips_rows: turn & 1 > 0 };
        let mut cells =
            placed(&PLANE, &apgcode::decode(code).unwrap().oriented(orientation), CellPos::ORIGIN);
        let period = census(&PLANE, &cells).entries.first().map_or(1, |entry| entry.object.period);
        for phase in 0..period {
            let census = census(&PLANE, &cells);
            assert_eq!(
                (counts(&census), census.active.cells),
                (vec![(code, 1)], 0),
                "{name} in phase {phase}"
            );
            assert_eq!(census.entries[0].object.name, Some(name));
            cells = reference::advance(&cells, &PLANE, 1).0;
        }
    }
}

#[test]
fn the_r_pentomino_leaves_its_known_ash() {
    let ash = [
        (BLOCK, 8),
        (GLIDER, 6),
        (BLINKER, 4),
        ("xs6_696", 4),
        ("xs5_253", 1),
        ("xs6_356", 1),
        ("xs7_2596", 1),
    ];
    assert_holds(&PLANE, &advanced(&PLANE, &drawn(".OO OO. .O."), 1103), &ash);
}

#[test]
fn pseudo_objects_are_taken_apart() {
    assert_holds(&PLANE, &drawn("OO.OO OO.OO"), &[(BLOCK, 2)]);
    let traffic_light = "..OOO.. ....... O.....O O.....O O.....O ....... ..OOO..";
    assert_holds(&PLANE, &drawn(traffic_light), &[(BLINKER, 4)]);
    // The table needs the block next to it, but not the second block.
    assert_holds(&PLANE, &drawn("..OO ..OO .... ..OO ..OO .... OOOO O..O"), &[(BLOCK, 1), ("xs10_32qr", 1)]);
    let convoy = ".O...... ..O..... OOO...O. .......O .....OOO";
    assert_holds(&PLANE, &drawn(convoy), &[(GLIDER, 2)]);
}

#[test]
fn objects_that_touch_or_need_each_other_are_one() {
    assert_holds(&PLANE, &drawn("OO.... O.O... .OO... ...OO. ...O.O ....OO"), &[("xs12_g8o653z11", 1)]);
    assert_holds(&PLANE, &drawn("OO.. OO.. ..OO ..OO"), &[("xp2_318c", 1)]);
    assert_holds(&PLANE, &drawn("OO.OO .O.O. .O.O. OO.OO"), &[("xs12_raar", 1)]);
}

#[test]
fn an_object_on_the_border_of_chunks_counts_once() {
    let shuttle = apgcode::decode(SHUTTLE).unwrap();
    for col in [-8, -3, 0, 2045] {
        for row in [-22, -21, -10, -1, 0, (1 << 40) - 5] {
            assert_holds(&PLANE, &placed(&PLANE, &shuttle, CellPos { col, row }), &[(SHUTTLE, 1)]);
        }
    }
}

#[test]
fn an_object_over_a_seam_counts_once() {
    for suffix in ["T60,50", "T60+7,50", "T0,50", "K60*,50", "K60,50*+1", "C60,50", "S60", "T2147483648,50"] {
        let world = world(&format!("Life:{suffix}"));
        for code in [GLIDER, "xs14_69bqic", SHUTTLE] {
            for (col, row) in [(20, -1), (20, -2), (-1, 15), (-2, 15)] {
                let cells = placed(&world, &apgcode::decode(code).unwrap(), CellPos { col, row });
                assert_holds(&world, &cells, &[(code, 1)]);
                assert!(cells.get(census(&world, &cells).entries[0].places[0].cell));
            }
        }
    }
    let tiny = world("Life:T4,4");
    assert_holds(&tiny, &placed(&tiny, &drawn("OO OO"), CellPos { col: -1, row: -1 }), &[(BLOCK, 1)]);
}

#[test]
fn cells_outside_objects_are_active_or_unidentified() {
    // The number of kinds of object, then `[groups, cells]` that are active, and that are unidentified.
    let summary = |world, cells: &Cells| {
        let Census { entries, active, unidentified, .. } = census(world, cells);
        (entries.len(), [active.groups, active.cells], [unidentified.groups, unidentified.cells])
    };
    assert_eq!(summary(&PLANE, &drawn(".OO OO. .O.")), (0, [1, 5], [0, 0]));
    let torus = world("Life:T300,200");
    let walled = world("Life:P20,20");
    let soup = soup_cells(Size { width: 300, height: 200 }, 0.5, 1);
    assert_eq!(summary(&torus, &soup), (0, [1, soup.population()], [0, 0]));
    // Along a dead edge, a blinker dies and a table is stable.
    assert_eq!(
        summary(&walled, &placed(&walled, &drawn("OOO"), CellPos { col: 5, row: 0 })),
        (0, [1, 3], [0, 0])
    );
    assert_eq!(
        summary(&walled, &placed(&walled, &drawn("OOOO O..O"), CellPos { col: 5, row: 0 })),
        (0, [0, 0], [1, 6])
    );
    let stripes = reference::cells_from(soup.size(), |pos| pos.row % 2 == 0);
    assert_eq!(summary(&torus, &stripes), (0, [0, 0], [1, 30_000]));
}

#[test]
fn cells_that_form_an_object_only_with_their_own_images_are_not_identified() {
    let sphere = world("Life:S10");
    for corner in [CellPos::ORIGIN, CellPos { col: 9, row: 9 }] {
        let cells = placed(&sphere, &drawn("O"), corner);
        let census = census(&sphere, &cells);
        assert_eq!((counts(&census), census.active.cells, census.unidentified.cells), (vec![], 0, 1));
        assert_eq!(
            snapshot_of(&sphere, &cells).object_near(corner, 0).unwrap().classification,
            Classification::Unidentified
        );
    }
}

#[test]
fn a_ship_is_separated_from_an_object_that_it_passes() {
    let glider = drawn(".O. ..O OOO");
    for code in [BLOCK, "xp15_4r4z4r4"] {
        let object = apgcode::decode(code).unwrap();
        let mut close_calls = 0;
        for lane in -12..16 {
            let mut cells = placed(&PLANE, &object, CellPos { col: 12, row: 12 });
            cells.overlay(&glider, lane, 0);
            let apart = |generation| {
                let alone = |pattern, corner| {
                    reference::advance(&placed(&PLANE, pattern, corner), &PLANE, generation).0
                };
                let mut both = alone(&object, CellPos { col: 12, row: 12 });
                both.overlay(&alone(&glider, CellPos { col: lane, row: 0 }), 0, 0);
                both
            };
            let next = |cells: &Cells| Some(reference::advance(cells, &PLANE, 1).0);
            let history: Vec<_> = std::iter::successors(Some(cells), next).take(100).collect();
            // Only near misses are of interest: lanes close to the object in which the glider passes
            // untouched.
            let is_untouched =
                (0..100).step_by(11).all(|generation| history[generation] == apart(generation as u64));
            if is_untouched && (-10..12).contains(&lane) {
                close_calls += 1;
                let mut expected = [(code, 1), (GLIDER, 1)];
                expected.sort_by_key(|(code, _)| code.len());
                for cells in &history {
                    assert_holds(&PLANE, cells, &expected);
                }
            }
        }
        assert!(close_calls > 0);
    }
}

#[test]
fn two_shuttles_that_share_a_block_are_one_object() {
    let shuttle = apgcode::decode(SHUTTLE).unwrap();
    let mut cells = placed(&PLANE, &shuttle, CellPos::ORIGIN);
    cells.overlay(&shuttle, 1, shuttle.size().height - 2);
    assert_eq!(cells.population(), 2 * shuttle.population() - 4);
    assert_eq!(reference::advance(&cells, &PLANE, 30).0, cells);
    for _ in 0..30 {
        let census = census(&PLANE, &cells);
        let found: Vec<_> = census.entries.iter().map(|entry| (entry.object.period, entry.count)).collect();
        assert_eq!((found, census.active.cells + census.unidentified.cells), (vec![(30, 1)], 0));
        cells = reference::advance(&cells, &PLANE, 1).0;
    }
}

#[test]
fn ships_have_speeds_and_directions() {
    for (rule, code, speed, direction) in [
        ("Life", GLIDER, "c/4", ShipDirection::Diagonal),
        ("Life", "xq4_6frc", "c/2", ShipDirection::Orthogonal),
        ("B2/S", "xq1_69", "c", ShipDirection::Orthogonal),
    ] {
        let census = census(&world(rule), &apgcode::decode(code).unwrap());
        let ship = &census.entries[0].object;
        assert_eq!((ship.apgcode.as_str(), ship.kind()), (code, ObjectKind::Ship));
        assert_eq!(
            (ship.motion().speed().as_deref(), ship.motion().direction()),
            (Some(speed), Some(direction))
        );
    }
}

#[test]
fn under_b0_objects_are_what_differs_from_the_background() {
    let literal = |world: World| world.with_rule(world.rule.table().unwrap().with_literal_b0());
    // This is Conway's rule with live and dead exchanged.
    let inverse = world("B0123478/S01234678:T30,30");
    let glider = placed(&inverse, &apgcode::decode(GLIDER).unwrap(), CellPos { col: 9, row: 9 });
    assert_holds(&inverse, &glider, &[(GLIDER, 1)]);
    let holes = reference::cells_from(glider.size(), |pos| !glider.get(pos));
    assert_holds(&literal(inverse), &holes, &[(GLIDER, 1)]);

    // If this rule runs literally, every cell flips in every generation.
    let flashing = world("B012345678/S:T30,30");
    let even = placed(&flashing, &drawn("OO"), CellPos { col: 9, row: 9 });
    for world in [flashing.clone(), literal(flashing)] {
        assert_holds(&world, &even, &[("xp2_3", 1)]);
        assert_holds(&world, &reference::advance(&even, &world, 1).0, &[("xp2_3", 1)]);
    }
}

#[test]
fn pointing_at_any_piece_finds_the_whole_object() {
    let shuttle = apgcode::decode(SHUTTLE).unwrap();
    let snapshot = snapshot_of(&PLANE, &placed(&PLANE, &shuttle, CellPos::ORIGIN));
    let found = snapshot.object_near(CellPos { col: 2, row: -2 }, 3).unwrap();
    assert_eq!((found.place.rect, found.cells), (shuttle.rect(), shuttle));
    assert!(matches!(found.classification, Classification::Object(object) if object.apgcode == SHUTTLE));
    assert_eq!(snapshot.object_near(CellPos { col: 2, row: -4 }, 3), None);
}

#[test]
fn a_census_can_be_cancelled_and_is_the_same_on_any_number_of_threads() {
    let torus = world("Life:T4200,100");
    let ash = advanced(&torus, &soup_cells(torus.topology.extent().size, 0.4, 1), 2000);
    let census_on =
        |threads| SnapshotCells { threads, ..snapshot_of(&torus, &ash) }.census(&|_| true).unwrap().unwrap();
    assert_eq!(census_on(1), census_on(3));
    assert_eq!(snapshot_of(&torus, &ash).census(&|done| done == 0.0), Ok(None));
}

#[test]
fn a_census_can_be_cancelled_in_the_middle_of_its_only_chunk() {
    let torus = world("Life:T100,100");
    let calls = std::sync::atomic::AtomicU32::new(0);
    let young = advanced(&torus, &soup_cells(torus.topology.extent().size, 0.4, 1), 100);
    let should_continue = |_| calls.fetch_add(1, std::sync::atomic::Ordering::Relaxed) < 3;
    assert_eq!(snapshot_of(&torus, &young).census(&should_continue), Ok(None));
    assert!(calls.into_inner() < 10);
}

#[test]
fn small_soups_have_the_frequencies_that_catagolue_has() {
    const SOUPS: i64 = 2000;
    // The soups lie so far apart that their gliders do not meet.
    let mut soups = Cells::over(Topology::PLANE.extent());
    for seed in 0..SOUPS {
        soups.overlay(&soup_cells(Size { width: 16, height: 16 }, 0.5, seed as u64), seed * 8960 + 216, 248);
    }
    let census = census(&PLANE, &advanced(&PLANE, &soups, 6000));
    let found: BTreeMap<_, _> = counts(&census).into_iter().collect();
    let total = found.values().sum::<u64>() as f64;
    // On Catagolue, a soup leaves 21.8 objects on average.
    assert!((total / SOUPS as f64 - 21.8).abs() < 1.5, "{total}");
    let percentages = [
        (BLOCK, 30.9),
        (BLINKER, 28.7),
        ("xs6_696", 16.4),
        (GLIDER, 8.8),
        ("xs7_2596", 4.8),
        ("xs5_253", 4.5),
        ("xs6_356", 3.1),
    ];
    for (code, known) in percentages {
        let percentage = 100.0 * found[code] as f64 / total;
        assert!((percentage - known).abs() < 0.15 * f64::sqrt(known), "{code}: {percentage}");
    }
}

#[test]
fn an_object_has_one_code_in_every_orientation_of_its_grid() {
    // These are the T of tlife, and a glider on hexagons from Golly's manual.
    for (text, picture, period) in
        [("tlife", "OOO .O.", 5), ("B245/S3H", "O.O.... ....O.. ..O.... .O..O.O ...O... .....O.", 10)]
    {
        let world = world(&format!("{text}:T400,400"));
        let ship = reference::drawn(picture);
        let mut cells = Cells::over(world.topology.extent());
        let symmetries = world.rule.table().unwrap().symmetries();
        for (index, symmetry) in (0..).zip(&symmetries) {
            for pos in positions(ship.size()).filter(|pos| ship.get(*pos)) {
                let [col, row] = symmetry.step([pos.col, pos.row]);
                cells.add_run(CellPos { col: col + 20 + 30 * index, row: row + 100 }, 1);
            }
        }
        let census = census(&world, &cells);
        let found: Vec<_> = census.entries.iter().map(|entry| (entry.object.period, entry.count)).collect();
        assert_eq!(found, [(period, symmetries.len() as u64)], "{text}");
    }
}

/// Generates Conway's rule with some outcomes changed, so that it has no symmetry.
fn any_lopsided_life() -> impl Strategy<Value = Rule> {
    let is_changeable = |cells: &u16| cells.count_ones() >= 3;
    prop::collection::vec((0u16..512).prop_filter("crowded", is_changeable), 12).prop_map(|changed| {
        RuleTable::from_fn(Neighbourhood::Moore, |cells| {
            RuleTable::CONWAY.next(cells) != changed.contains(&cells)
        })
        .into()
    })
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn shapes_step_as_the_reference_does(rule in prop_oneof![any_rule(), reference::any_two_state_rule()], rows in prop::collection::vec(any::<u16>(), 1..12), first in 0u64..2) {
        let world = world("Life:T40,40").with_rule(rule);
        let mut shape = BitShape::new(CellPos { col: 12, row: 12 }, rows.into_iter().map(u128::from).collect());
        let object_rule = ObjectRule::new(&world, &first.into(), &Count::ZERO);
        let size = world.topology.extent().size;
        let cells_of = |shape: &BitShape| reference::cells_from(size, |pos| shape.contains(pos));
        for generation in 0..3 {
            let expected = reference::advance_from(first + u64::from(generation), &cells_of(&shape), &world, 1).0;
            shape = object_rule.step(&shape, generation);
            prop_assert_eq!(cells_of(&shape), expected);
        }
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn every_cell_is_accounted_for_once(
        topology in prop_oneof![any_topology(3i64..12, 3i64..12), any_topology(12i64..60, 12i64..60)],
        rule in prop_oneof![any_rule().prop_map(|rule| reference::without_low_births(&rule, 3)), any_lopsided_life()],
        seed: u64,
        age in 0u64..300,
    ) {
        let world = World { topology, rule: rule.clone() };
        let cells = reference::advance(&soup_cells(topology.extent().size, 0.3, seed), &world, age).0;
        let snapshot = snapshot_of(&world, &cells);
        let census = census(&world, &cells);
        prop_assume!(census.entries.iter().all(|entry| entry.count == entry.places.len() as u64));
        let mut in_objects = std::collections::HashSet::new();
        for entry in &census.entries {
            for place in &entry.places {
                let found = snapshot.object_near(place.cell, 0).unwrap();
                prop_assert_eq!(found.classification, Classification::Object(entry.object.clone()));
                let rect = place.rect;
                let [cols, rows] = place.shift;
                let start = placed(&PLANE, &found.cells, rect.top_left());
                let end = reference::advance(&start, &PLANE.with_rule(rule.clone()), entry.object.period.into()).0;
                prop_assert_eq!(end.cropped(rect.moved(cols, rows).grown(9)), start.cropped(rect.grown(9)));
                let own = placed(&world, &found.cells, rect.top_left());
                if entry.object.kind() != ObjectKind::Ship {
                    prop_assert_eq!(&reference::advance(&own, &world, entry.object.period.into()).0, &own);
                }
                for pos in positions(own.size()).filter(|pos| own.get(*pos)) {
                    prop_assert!(cells.get(pos) && in_objects.insert(pos));
                }
            }
        }
        prop_assert_eq!(in_objects.len() as u64 + census.active.cells + census.unidentified.cells, cells.population());
    }
}
