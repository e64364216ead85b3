//! Tests of endless worlds in which settling depends on where the ships are headed.
//!
//! `SettlingRig::conway` takes a topology in Golly's notation, in which a side of 0 is endless. `settle`
//! takes a limit, and returns the generation in which the world settles and its period.

use super::*;

/// Returns two pentadecathlons that reflect a glider back and forth. Every 15 `extra` cells between them add
/// 120 generations to the period.
fn glider_shuttle(extra: i64) -> [(&'static str, i64, i64); 3] {
    [(PENTADECATHLON, 0, 0), ("O.. .OO OO.", 16, 3), (PENTADECATHLON, 25 + extra, 4 + extra)]
}

#[test]
fn a_glider_on_its_way_to_a_block_has_not_settled() {
    let hit_at = |backends: Backends, suffix, distance: i64| {
        let parts = [(GLIDER, 0, 0), (BLOCK, distance, distance)];
        SettlingRig::conway(suffix, backends, &parts).settle(SettlingSearch::MAX_GENERATIONS).unwrap().0
    };
    let near = hit_at(cpu(), "", 10);
    assert!(near > 20);
    for backends in every_algorithm() {
        assert_eq!(hit_at(backends, "", 3010), near + 4 * 3000);
    }
    assert_eq!(hit_at(cpu(), "T0,4000", 3010), near + 4 * 3000);
    assert_eq!(hit_at(cpu(), "", 10 + (1 << 40)), near + (4 << 40));
}

#[test]
fn a_glider_that_will_just_miss_a_far_block_has_settled_at_once() {
    let result = |lane: i64| {
        let parts = [(GLIDER, 0, 0), (BLOCK, (1 << 50) + lane, 1 << 50)];
        SettlingRig::conway("", cpu(), &parts).settle(100)
    };
    let near =
        |lane: i64| SettlingRig::conway("", cpu(), &[(GLIDER, 0, 0), (BLOCK, 20 + lane, 20)]).settle(10);
    let results: Vec<_> = (-9..9).map(result).collect();
    assert_eq!(results, (-9..9).map(near).collect::<Vec<_>>());
    assert_eq!(results.iter().filter(|result| result.is_none()).count(), 12);
}

#[test]
fn a_ship_that_is_headed_for_a_dead_edge_has_not_settled() {
    let hit_at = |height: i64| {
        let mut rig = SettlingRig::conway(&format!("P0,{height}"), cpu(), &[(GLIDER, 0, 0), (LWSS, -50, 20)]);
        rig.settle(SettlingSearch::MAX_GENERATIONS).unwrap().0
    };
    // A glider takes 4 generations for each row.
    assert_eq!(hit_at(30_000), hit_at(200) + 4 * 29_800);
    assert_eq!(SettlingRig::conway("P0,2000000000", cpu(), &[(GLIDER, 0, 0)]).settle(1000), None);
    assert_eq!(SettlingRig::conway("P0,2000000000", cpu(), &[(LWSS, 0, 9)]).settle(1000), Some((0, 2)));
}

#[test]
fn ships_go_around_a_tube() {
    for suffix in ["T0,30", "T30,0", "T0,2000000000"] {
        assert_eq!(
            SettlingRig::conway(suffix, cpu(), &[(GLIDER, 0, 0)]).settle(100),
            Some((0, 1)),
            "{suffix}"
        );
    }
    // The two gliders stay in the same columns, and meet on the other side of the tube.
    let meet_at = |height: i64| {
        let parts = [("OOO ..O .O.", 0, 10), (GLIDER, 0, 20)];
        SettlingRig::conway(&format!("T0,{height}"), cpu(), &parts).settle(1 << 60).unwrap().0
    };
    assert_eq!(meet_at(5100), meet_at(100) + 2 * 5000);
}

#[test]
fn a_glider_in_a_loop_is_part_of_an_oscillator() {
    for extra in [0, 300] {
        let parts = [&glider_shuttle(extra)[..], &[(GLIDER, 0, 900)]].concat();
        let cycle = SettlingRig::conway("", cpu(), &parts).cycle(1 << 60).unwrap();
        assert_eq!((cycle.first_generation, cycle.object_period), (0.into(), 60 + 8 * extra as u64));
    }
}

#[test]
fn the_limit_bounds_the_work_however_far_apart_ships_are() {
    let result = |left: &str, right: &str| {
        let world = World { topology: Topology::PLANE, rule: reference::rule("/2/3") };
        let mut rig = SettlingRig::new(&world, cpu());
        for (states, col) in [(left, 0), (right, 1_000_000_000)] {
            let state = |pos: crate::life::world::CellPos| states.as_bytes()[pos.col as usize] - b'0';
            rig.paste(reference::cells_with_states(Size { width: 2, height: 2 }, state), col, 0);
        }
        rig.settle(1000)
    };
    // Each digit is the state of one column. The ships fly apart in the first case, and towards each other in
    // the second.
    assert_eq!(result("12", "21"), Some((0, 1)));
    assert_eq!(result("21", "12"), None);
}

#[test]
fn a_constant_population_is_not_enough() {
    let cycle = SettlingRig::conway("", cpu(), &[("OOO OOO", 0, 0), (GLIDER, 50, 50)]).cycle(99).unwrap();
    assert_eq!(cycle, SettledCycle { first_generation: 1.into(), period: 1, object_period: 4 });
}
