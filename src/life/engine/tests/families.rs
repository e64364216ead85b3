//! Rules beyond birth/survival ones, and cells in more than two states.

use super::*;
use crate::life::world::reference::{
    any_rule_of_any_family, any_states, any_suffixed_rule, any_topology, cells_with_states, rule, state_soup,
    without_low_births,
};

/// Returns an engine with random states all over a bounded world, or around the origin along an endless side.
pub fn with_states(world: &World, backend: &Backend, seed: u64) -> Engine {
    let width = world.topology.width();
    let height = world.topology.height();
    let size = Size { width: width.unwrap_or(90), height: height.unwrap_or(100) };
    engine_with(
        world,
        backend,
        &state_soup(size, world.rule.states(), seed),
        width.map_or(-50, |_| 0),
        height.map_or(-40, |_| 0),
    )
}

/// Steps the cells of [`with_states`] on each of `backends`, and compares them with the reference.
pub fn assert_all_agree(world: &World, backends: &[Backend], seed: u64, generations: u64) {
    let start = everything(&mut with_states(world, &backends[0], seed));
    let (expected, passed) = reference::advance(&start, world, generations);
    for backend in backends {
        let mut engine = engine_with(world, backend, &start, 0, 0);
        assert_eq!(engine.advance(generations), Ok(passed), "{world:?}");
        assert_holds(&mut engine, &expected);
    }
}

/// A rule that fills empty space gets a torus in place of an endless world.
pub fn world_for(rule: Rule, shape: Topology) -> World {
    let needs_size = rule.fills_empty_space() && shape.size().is_none();
    World { topology: if needs_size { topology("T70,33") } else { shape }, rule }
}

fn any_world(widths: std::ops::Range<i64>, heights: std::ops::Range<i64>) -> impl Strategy<Value = World> {
    let bounded = any_topology(prop_oneof![1i64..70, widths], prop_oneof![1i64..70, heights]);
    let endless = prop::sample::select(["", "T0,31", "P45,0"].map(topology).to_vec());
    (prop_oneof![3 => bounded, 1 => endless], any_rule_of_any_family()).prop_map(|(topology, rule)| World {
        topology,
        rule: if topology.size().is_none() && rule.fills_empty_space() {
            without_low_births(&rule, 1)
        } else {
            rule
        },
    })
}

#[test]
fn every_family_equals_the_reference_at_every_simd_level() {
    let backends: Vec<_> = Simd::available().into_iter().map(cpu).collect();
    check(70, (any_world(440..460, 500..520), any::<u64>(), 1u64..40), |(world, seed, generations)| {
        assert_all_agree(&world, &backends, seed, generations);
    });
}

#[test]
fn every_family_equals_the_reference_on_the_gpu() {
    check(10, (any_world(220..240, 470..490), any::<u64>()), |(world, seed)| {
        let mut engine = with_states(&world, &gpu(), seed);
        assert_steps_exactly(&mut engine, &[1, 19]);
    });
}

#[test]
fn planes_are_exact_in_columns_and_across_pages() {
    let world = |suffix, text| World { topology: topology(suffix), rule: rule(text) };
    for (shape, world) in [
        (KernelShape::FOR_SOFTWARE, world("P455,490", "Brian's Brain")),
        (KernelShape::FOR_HARDWARE[0], world("K455*,490", "/2/3")),
    ] {
        assert_steps_exactly(&mut with_states(&world, &paged_gpu(shape), 1), &[35]);
    }
}

#[test]
fn sparse_ships_with_tails_cross_tiles_and_the_last_dying_cell_ends_a_world() {
    for backend in both() {
        let ship = cells_with_states(Size { width: 2, height: 2 }, |spot| 2 - spot.row as u8);
        let mut engine = engine_with(&conway("").with_rule(rule("/2/3")), &backend, &ship, 7, 0);
        engine.paste(&ship.rotated_clockwise(), 0, -200, PasteMode::Or).unwrap();
        engine.advance(1000).unwrap();
        assert_eq!((engine.population(), engine.read(rect(7, 1000, 2, 2))), (8.into(), Ok(ship)));

        let mut engine = engine_with(&conway("T50").with_rule(rule("/3/256")), &backend, &drawn("O"), 0, 0);
        assert_eq!((engine.advance(1000), engine.is_extinct()), (Ok(255), true));
    }
}

#[test]
fn edits_and_changes_of_rule_keep_the_states() {
    const SIZE: Size = Size { width: 70, height: 66 };
    let modes = prop::sample::select(PASTE_MODES.to_vec());
    check(12, (any_states(), any_states(), modes, any::<u64>()), |(states, other, mode, seed)| {
        for backend in all_three() {
            let old = state_soup(SIZE, states, seed);
            let new = state_soup(SIZE, other, !seed);
            let world = conway("T460,520").with_rule(RuleTable::CONWAY.with_states(states));
            let mut engine = engine_with(&world, &backend, &old, 420, 470);
            let area = rect(420, 470, 70, 66);
            let within = |state: u8, states: u16| if u16::from(state) < states { state } else { 0 };
            let pasted = |spot| match (mode, old.state(spot), within(new.state(spot), states)) {
                (PasteMode::Copy, _, new) | (PasteMode::Or, _, new @ 1..) | (PasteMode::Xor, 0, new) => new,
                (PasteMode::And, old, _) => old * u8::from(old == new.state(spot)),
                (_, old, 0) => old,
                _ => 0,
            };
            engine.paste(&new, area.col, area.row, mode).unwrap();
            assert_eq!(engine.read(area), Ok(cells_with_states(SIZE, pasted)));
            engine.set_rule(&RuleTable::CONWAY.with_states(other).into()).unwrap();
            assert_eq!(engine.read(area), Ok(cells_with_states(SIZE, |spot| within(pasted(spot), other))));
            engine.fill(area, Fill::Invert).unwrap();
            let inverted = cells_with_states(SIZE, |spot| u8::from(within(pasted(spot), other) == 0));
            assert_eq!(engine.read(area), Ok(inverted.clone()));
            let last = (other - 1) as u8;
            engine.fill(area, Fill::Replace { from: 0, to: last }).unwrap();
            let replaced = cells_with_states(SIZE, |spot| if inverted.get(spot) { 1 } else { last });
            assert_eq!(engine.read(area), Ok(replaced));
            engine.fill(area, Fill::State(last)).unwrap();
            assert_eq!(engine.read(area), Ok(cells_with_states(SIZE, |_| last)));
        }
    });
}

#[test]
fn a_soup_clears_the_ages_under_it() {
    for backend in both() {
        let world = conway("T1000,2000").with_rule(rule("345/2/4"));
        let mut engine =
            engine_with(&world, &backend, &state_soup(Size { width: 99, height: 99 }, 4, 1), 200, 450);
        engine.fill(world.topology.extent(), Fill::Soup(SOUP)).unwrap();
        assert_holds(&mut engine, &SOUP.cells(world.topology.extent().size));
    }
}

#[test]
fn the_checksum_tells_states_apart() {
    for suffix in ["T70", ""] {
        let world = conway(suffix).with_rule(rule("345/2/9"));
        let checksum = |state| {
            engine_with(&world, &cpu(Simd::best()), &drawn(GLIDER).in_state(state), 5, 5).checksum().unwrap()
        };
        assert_eq!((1..9).map(checksum).collect::<std::collections::HashSet<_>>().len(), 8);
    }
}

#[test]
fn hashlife_keeps_the_world_when_the_number_of_states_changes() {
    let mut engine = engine_with(&conway(""), &hashlife(Simd::best()), &drawn(GLIDER), 0, 0);
    for (name, generations) in [("Star Wars", 9), ("tlife", 40)] {
        engine.set_rule(&rule(name)).unwrap();
        assert_eq!(engine.algorithm(), Algorithm::HashLife);
        assert_steps_exactly(&mut engine, &[generations]);
    }
}

#[test]
fn hashlife_equals_the_reference_under_every_family() {
    let topologies = prop::sample::select(["", "T64", "T100,37"].map(topology).to_vec());
    let rules = prop_oneof![any_rule_of_any_family(), any_suffixed_rule()];
    let backends: Vec<_> = Simd::available().into_iter().map(hashlife).collect();
    check(24, (topologies, rules, any::<u64>()), |(topology, rule, seed)| {
        let rule = if rule.fills_empty_space() { without_low_births(&rule, 1) } else { rule };
        let backend = &backends[seed as usize % backends.len()];
        let mut engine = with_states(&World { topology, rule }, backend, seed);
        assert_steps_exactly(&mut engine, &[1, 3, 48]);
        let checksum = engine.checksum();
        assert_eq!(engine.copy_to(&cpu(Simd::best())).unwrap().checksum(), checksum);
    });
}
