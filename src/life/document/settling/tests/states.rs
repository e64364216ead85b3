//! Tests of settling under Generations, History, Super and Investigator. In pictures, a digit is a state.

use super::*;
use crate::life::world::reference::{any_suffixed_rule, cells_with_states, state_soup};

fn plane(rule: &str) -> World {
    World { topology: Topology::PLANE, rule: reference::rule(rule) }
}

#[test]
fn the_r_pentomino_settles_as_under_life_and_keeps_its_envelope() {
    let rules = ["LifeHistory", "LifeSuper", "LifeHistory"];
    for (rule, backends) in rules.into_iter().zip(every_algorithm()) {
        let start = ".O3 OO4 .5.";
        let mut rig = SettlingRig::with_parts(&plane(rule), backends, &[(start, 0, 0)]);
        let cycle = SettledCycle { first_generation: 1103.into(), period: 1, object_period: 4 };
        assert_eq!(rig.cycle(1 << 60), Some(cycle), "{rule}");
        let mut engine = cpu().engine(&plane(rule)).unwrap();
        engine.paste(&drawn(start), 0, 0, PasteMode::Or).unwrap();
        engine.advance(1103).unwrap();
        assert_eq!(rig.document.engine().checksum(), engine.checksum());
    }
}

#[test]
fn a_world_whose_marks_remain_settles_when_its_last_live_cell_dies() {
    for backends in every_algorithm() {
        let parts = [("......O. OO...... .O...OOO", 0, 0), ("46", 90, 0)];
        let mut rig = SettlingRig::with_parts(&plane("LifeHistory"), backends, &parts);
        assert_eq!(rig.settle(1 << 60), Some((130, 1)));
    }
}

#[test]
fn a_glider_settles_only_after_any_wall_that_it_will_meet_however_far_away() {
    let world = plane("LifeHistory");
    let settle = |lane: i64, distance: i64| {
        let parts = [(GLIDER, 0, 0), ("6", distance + lane, distance)];
        SettlingRig::with_parts(&world, cpu(), &parts).settle(1 << 60).unwrap().0
    };
    let mut hits = 0;
    for lane in -5..5 {
        let mut start = Cells::over(world.topology.extent());
        start.overlay(&drawn(GLIDER), 0, 0);
        start.overlay(&drawn("6"), 8 + lane, 8);
        // A glider that misses the wall never repeats, and has settled from the start.
        let hit = first_repeat(start, &world, 70).map(|(first, _)| first);
        assert_eq!(settle(lane, 8), hit.unwrap_or(0), "lane {lane}");
        if lane % 5 == 0 {
            assert_eq!(settle(lane, 8 + (1 << 30)), hit.map_or(0, |near| near + (4 << 30)), "lane {lane}");
        }
        hits += u32::from(hit.is_some());
    }
    assert!((4..9).contains(&hits));
}

#[test]
fn investigators_blinking_cells_count_towards_the_objects_period() {
    let parts = [(GLIDER, 0, 0), (PENTADECATHLON, -40, 0), ("6", 0, 40)];
    let mut rig = SettlingRig::with_parts(&plane("LifeInvestigator"), cpu(), &parts[1..]);
    assert_eq!(
        rig.cycle(1000),
        Some(SettledCycle { first_generation: 0.into(), period: 15, object_period: 30 })
    );
    let mut rig = SettlingRig::with_parts(&plane("LifeInvestigator"), cpu(), &parts);
    assert_eq!(
        rig.cycle(1000),
        Some(SettledCycle { first_generation: 0.into(), period: 15, object_period: 60 })
    );
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_world_with_edges_and_any_states_settles_where_the_reference_first_repeats(
        topology in any_topology(3i64..12, 3i64..12),
        rule in prop_oneof![3 => any_suffixed_rule(), 1 => Just(reference::rule("345/2/4"))],
        seed in any::<u64>(),
    ) {
        const LIMIT: u64 = 100;
        let size = topology.extent().size;
        let soup = state_soup(size, rule.states(), seed);
        let start = cells_with_states(size, |pos| if pos.row < 2 { soup.state(pos) } else { soup.state(pos) % 2 });
        let world = World { topology, rule };
        let expected = first_repeat(start.clone(), &world, 2 * LIMIT).filter(|(first, period)| *first.max(period) <= LIMIT);
        let mut rig = SettlingRig::new(&world, cpu());
        rig.paste(start, 0, 0);
        prop_assert_eq!(rig.settle(LIMIT), expected);
    }
}
