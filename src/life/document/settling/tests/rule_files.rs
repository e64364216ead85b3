//! Tests of settling under rule files. In pictures, a digit is a state.

use super::brute_force::assert_settles_as_by_brute_force;
use super::*;
use crate::life::world::sample_rules::{any_random_rule, as_rule_file, couriers};
use crate::life::world::{Density, Soup};

fn plane(rule: Rule) -> World {
    World { topology: Topology::PLANE, rule }
}

fn cycle(first_generation: u64, period: u64, object_period: u64) -> Option<SettledCycle> {
    Some(SettledCycle { first_generation: first_generation.into(), period, object_period })
}

#[test]
fn life_as_a_table_settles_as_life_does() {
    let mut rig = SettlingRig::with_parts(&plane(as_rule_file("Life")), cpu(), &[(R_PENTOMINO, 0, 0)]);
    assert_eq!(rig.cycle(1 << 60), cycle(1103, 1, 4));
}

#[test]
fn a_circuit_settles_once_its_signals_repeat_although_its_population_never_changes() {
    let world = plane(reference::rule("WireWorld"));
    let clock = ".2O33................ 3....3333333333333333 .3333................";
    let mut start = Cells::over(world.topology.extent());
    start.overlay(&drawn(clock), 0, 0);
    let (first, period) = first_repeat(start, &world, 60).unwrap();
    assert!(first > 5 && period == 10);
    for backends in every_algorithm() {
        let settle =
            |picture| SettlingRig::with_parts(&world, backends.clone(), &[(picture, 0, 0)]).cycle(1 << 60);
        assert_eq!(settle(clock), cycle(first, 1, 10));
        // The wire is still there when the electron has left it, so the world has not died out.
        assert_eq!(settle("2O3333"), cycle(6, 1, 1));
    }
}

#[test]
fn a_ship_at_the_speed_of_light_settles_only_after_whatever_it_will_meet() {
    const FAR: i64 = 1 << 40;
    let settle = |parts: &[_]| SettlingRig::with_parts(&plane(couriers()), cpu(), parts).cycle(1 << 60);
    assert_eq!(settle(&[("O", 0, 0), ("3", FAR, 1), ("2", 5, 5)]), cycle(0, 1, 1));
    // The ship is turned south, and leaves the cell that has turned it a generation later.
    assert_eq!(settle(&[("O", 0, 0), ("3", FAR, 0)]), cycle(FAR as u64 + 1, 1, 1));
    // The two meet in one cell, and the world dies out. One that comes a generation later passes.
    assert_eq!(settle(&[("O", 0, 0), ("2", FAR, -FAR)]), cycle(FAR as u64, 1, 1));
    assert_eq!(settle(&[("O", 0, 0), ("2", FAR, -FAR - 2)]), cycle(0, 1, 1));
}

#[test]
fn soups_of_ships_settle_as_by_brute_force() {
    for (seed, backends) in (0..18).zip(every_algorithm().iter().cycle()) {
        let soup =
            Soup { density: Density::new(0.15), seed }.cells_with_states(Size { width: 12, height: 12 }, 5);
        assert_settles_as_by_brute_force(&couriers(), &soup, backends, &format!("seed {seed}"));
    }
}

#[test]
fn an_empty_world_that_fills_itself_has_not_died_out() {
    // Every cell is born, ages and dies at once, for ever.
    let world = World { topology: topology("T8,8"), rule: as_rule_file("/0/5") };
    assert_eq!(SettlingRig::new(&world, cpu()).settle(1000), Some((0, 5)));
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn a_world_with_edges_settles_under_any_rule_file_where_the_reference_first_repeats(
        topology in any_topology(3i64..12, 3i64..12),
        random in any_random_rule(),
        seed: u64,
    ) {
        const LIMIT: u64 = 100;
        let start = random.soup(topology.extent().size, 0.4, seed);
        let world = World { topology, rule: random.rule };
        let expected = first_repeat(start.clone(), &world, 2 * LIMIT).filter(|(first, period)| *first.max(period) <= LIMIT);
        let mut rig = SettlingRig::new(&world, cpu());
        rig.paste(start, 0, 0);
        prop_assert_eq!(rig.settle(LIMIT), expected);
    }
}
