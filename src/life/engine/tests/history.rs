//! History, Super and Investigator.

use super::families::with_states;
use super::*;
use crate::life::world::StateMap;
use crate::life::world::reference::{
    any_suffixed_rule, any_topology, cells_with_states, rule, soup_cells, state_soup,
};

fn world(suffix: &str, text: &str) -> World {
    World { topology: topology(suffix), rule: rule(text) }
}

#[test]
fn every_state_equals_the_reference_in_every_world_at_every_simd_level() {
    let backends: Vec<_> = Simd::available().into_iter().map(cpu).collect();
    let endless = prop::sample::select(["", "T0,31", "P45,0"].map(topology).to_vec());
    let topologies = prop_oneof![3 => any_topology(1i64..70, 1i64..70), 1 => endless];
    // A lower limit on the states makes the engine run a narrower rule.
    let states = prop::sample::select(vec![2, 3, 7, 26, 26]);
    check(40, (topologies, any_suffixed_rule(), states, any::<u64>()), |(topology, rule, states, seed)| {
        let size = Size { width: topology.width().unwrap_or(50), height: topology.height().unwrap_or(40) };
        let start = state_soup(size, rule.states().min(states), seed);
        let world = World { topology, rule };
        let generations = 1 + seed % 35;
        let (expected, passed) = reference::advance(&start, &world, generations);
        for backend in &backends {
            let mut engine = engine_with(&world, backend, &start, 0, 0);
            assert_eq!(engine.advance(generations), Ok(passed));
            assert_holds(&mut engine, &expected);
        }
    });
}

#[test]
fn whole_tiles_equal_the_reference_at_every_simd_level() {
    for (suffix, text, states) in [("T460,530", "LifeHistory", 3), ("K70*,530", "B36/S23Super", 26)] {
        let world = world(suffix, text);
        let start = state_soup(world.topology.extent().size, states, 1);
        let (expected, _) = reference::advance(&start, &world, 31);
        for backend in Simd::available().into_iter().map(cpu) {
            let mut engine = engine_with(&world, &backend, &start, 0, 0);
            engine.advance(31).unwrap();
            assert_holds(&mut engine, &expected);
        }
    }
}

#[test]
fn tiles_and_hashlife_agree_on_the_envelope_of_old_ash() {
    let soup = soup_cells(Size { width: 500, height: 550 }, 0.4, 1);
    for marks in [drawn("."), drawn("OOOOOOOO").in_state(6)] {
        let checksums = [cpu(Simd::best()), hashlife(Simd::best())].map(|backend| {
            let mut engine = engine_with(&world("", "LifeHistory"), &backend, &soup, 0, 0);
            engine.paste(&marks, 200, 200, PasteMode::Or).unwrap();
            engine.advance(3000).unwrap();
            (engine.checksum().unwrap(), engine.population())
        });
        assert_eq!(checksums[0], checksums[1]);
    }
}

#[test]
fn hashlife_is_exact_with_logic_for_a_few_of_the_states() {
    let rules = prop::sample::select(["LifeSuper", "LifeSuper", "LifeInvestigator"].map(rule).to_vec());
    check(12, (rules, any::<[u8; 3]>(), any::<u64>()), |(rule, palette, seed)| {
        let to_palette = |state: u8| match state {
            0 | 1 => state,
            _ => palette[usize::from(state) % 3] % rule.states() as u8,
        };
        let start =
            state_soup(Size { width: 200, height: 200 }, 5, seed).mapped(&StateMap::from_fn(to_palette));
        let world = conway("").with_rule(rule);
        let checksums = [cpu(Simd::best()), hashlife(Simd::best())].map(|backend| {
            let mut engine = engine_with(&world, &backend, &start, 0, 0);
            engine.advance(64).unwrap();
            engine.checksum()
        });
        assert_eq!(checksums[0], checksums[1]);
    });
}

#[test]
fn every_kernel_equals_the_reference_on_the_gpu() {
    for (shape, suffix, text, states) in [
        (KernelShape::FOR_SOFTWARE, "P230,490", "LifeHistory", 3),
        (KernelShape::FOR_HARDWARE[1], "T230,90", "LifeHistory", 3),
        (KernelShape::FOR_SOFTWARE, "P230,60", "LifeSuper", 26),
        (KernelShape::FOR_HARDWARE[0], "K50*,490", "B2/S34HInvestigator", 21),
    ] {
        let world = world(suffix, text);
        let backend = on_tiles(card(Gpu::for_tests(), Tuning::Fixed(shape)));
        let start = state_soup(world.topology.extent().size, states, 2);
        assert_steps_exactly(&mut engine_with(&world, &backend, &start, 0, 0), &[19]);
    }
}

#[test]
fn a_mark_widens_the_world_and_keeps_its_cells() {
    for backend in [cpu(Simd::best()), hashlife(Simd::best())] {
        let mut engine = engine_with(&world("", "LifeSuper"), &backend, &drawn(GLIDER), 0, 0);
        assert_steps_exactly(&mut engine, &[8]);
        for (state, highest) in [(2, 2), (4, 6), (9, 25)] {
            let mut expected = everything(&mut engine);
            let spot = rect(10 * i64::from(state), -9, 1, 1);
            engine.fill(spot, Fill::State(state)).unwrap();
            reference::put(&mut expected, spot.top_left(), state);
            assert_holds(&mut engine, &expected);
            assert_eq!(engine.highest_possible_state(), highest);
            assert_steps_exactly(&mut engine, &[4]);
        }
        assert_eq!(engine.generation(), &Count::from(20));
        let refusal = Fault::Refused(engine.world().rule.lacks_state(26));
        assert_eq!(engine.fill(rect(0, 0, 1, 1), Fill::State(26)), Err(refusal));
    }
}

#[test]
fn only_live_cells_cancel_in_an_xor_paste() {
    let row =
        |states: [u8; 9]| cells_with_states(Size { width: 9, height: 1 }, |pos| states[pos.col as usize]);
    for backend in [cpu(Simd::best()), hashlife(Simd::best())] {
        let mut engine =
            engine_with(&world("", "LifeHistory"), &backend, &row([0, 0, 0, 3, 3, 3, 2, 2, 2]), 0, 0);
        engine.paste(&row([0, 1, 4, 0, 1, 4, 0, 1, 4]), 0, 0, PasteMode::Xor).unwrap();
        assert_eq!(engine.read(rect(0, 0, 9, 1)), Ok(row([0, 1, 4, 3, 0, 3, 2, 1, 4])));
    }
}

#[test]
fn a_change_of_family_converts_the_states() {
    for backend in [cpu(Simd::best()), hashlife(Simd::best())] {
        let mut engine = with_states(&world("T40", "LifeSuper"), &backend, 1);
        for text in ["LifeHistory", "B36/S23Super", "LifeInvestigator", "LifeHistory", "/2/3"] {
            let map = rule(text).conversion_from(&engine.world().rule);
            let old = everything(&mut engine);
            engine.set_rule(&rule(text)).unwrap();
            assert_holds(&mut engine, &cells_with_states(old.size(), |pos| map.of(old.state(pos))));
            assert_steps_exactly(&mut engine, &[2]);
        }
    }
}

#[test]
fn a_world_with_only_an_envelope_reaches_any_generation() {
    for backend in [cpu(Simd::best()), hashlife(Simd::best())] {
        let mut engine = engine_with(&world("", "LifeHistory"), &backend, &drawn("OO"), 0, 0);
        assert_eq!(engine.advance(1 << 50), Ok(1 << 50));
        assert_eq!((engine.population(), engine.occupied()), (0.into(), 2.into()));
        assert_eq!(engine.read(rect(0, 0, 2, 1)), Ok(drawn("OO").in_state(2)));
    }
}
