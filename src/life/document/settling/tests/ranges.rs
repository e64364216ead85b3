//! Tests of settling under Larger than Life.

use super::*;
use crate::life::world::random_ranges::any_range_rule;
use crate::life::world::sample_rules::{BOSCO, BUG, TRIANGLE_DRIFT};

const SQUARE: &str = "OOOOOO OOOOOO OOOOOO OOOOOO OOOOOO OOOOOO";

fn world(suffix: &str, rule: &str) -> World {
    World { topology: topology(suffix), rule: reference::rule(rule) }
}

#[test]
fn a_bug_settles_only_if_it_will_pass_a_still_life_at_more_than_its_range() {
    let plane = world("", BOSCO);
    let mut outcomes = Vec::new();
    for row in 12..18 {
        let parts = [(BUG, 0, 0), (SQUARE, 150, row)];
        let [mut both, mut bug] =
            [&parts[..], &parts[..1]].map(|parts| SettlingRig::with_parts(&plane, cpu(), parts));
        let passes = (0..220).all(|_| {
            let [both, bug] = [&mut both, &mut bug].map(|rig| {
                rig.document.engine().advance(1).unwrap();
                rig.document.engine().population()
            });
            both == &bug + 36
        });
        assert_eq!(
            SettlingRig::with_parts(&plane, cpu(), &parts).settle(30),
            passes.then_some((0, 6)),
            "row {row}"
        );
        outcomes.push(passes);
    }
    assert!(outcomes.is_sorted() && !outcomes[1] && outcomes[5], "{outcomes:?}");
}

#[test]
fn a_bug_settles_in_a_tube_and_after_its_laps_on_a_torus() {
    let settle =
        |suffix| SettlingRig::with_parts(&world(suffix, BOSCO), cpu(), &[(BUG, 5, 5)]).settle(1 << 60);
    assert_eq!([settle("T0,40"), settle("T41,40")], [Some((0, 6)), Some((0, 6 * 41))]);
}

#[test]
fn the_same_shape_flies_another_way_on_triangles_that_are_upside_down() {
    for suffix in ["", "T0,50", "T50,0"] {
        let parts = [("O", 0, 0), ("O", 20, 21), ("O", 31, 9)];
        let mut rig = SettlingRig::with_parts(&world(suffix, TRIANGLE_DRIFT), cpu(), &parts);
        assert_eq!(rig.settle(1 << 60), Some((0, 1)), "{suffix}");
    }
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn a_finite_world_settles_under_any_range_rule_where_the_reference_first_repeats(
        edges in prop::sample::select(vec!["T", "P"]),
        (width, height) in (3..12, 3..12),
        rule in any_range_rule(2u32..4),
        seed: u64,
    ) {
        const LIMIT: u64 = 50;
        let world = World { topology: topology(&format!("{edges}{width},{height}")), rule };
        let soup = soup_cells(world.topology.extent().size, 0.4, seed);
        let expected = first_repeat(soup.clone(), &world, 2 * LIMIT).filter(|(first, period)| *first.max(period) <= LIMIT);
        let mut rig = SettlingRig::new(&world, cpu());
        rig.paste(soup, 0, 0);
        prop_assert_eq!(rig.settle(LIMIT), expected);
    }
}
