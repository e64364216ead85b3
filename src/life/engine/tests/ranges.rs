//! Larger than Life.

use super::families::{assert_all_agree, world_for};
use super::*;
use crate::life::world::Shape;
use crate::life::world::random_ranges::{all_shapes, any_range_rule, random_range_rule};
use crate::life::world::reference::{rule, soup_cells};

const BOSCO: &str = "R5,C2,S33-57,B34-45";

fn every_simd_level() -> Vec<Backend> {
    Simd::available().into_iter().map(cpu).collect()
}

#[test]
fn random_rules_equal_the_reference_in_every_kind_of_world() {
    let backends = every_simd_level();
    let suffixes = ["", "T0,31", "P45,0", "T455,21", "P17,520", "T61+7,40", "T3,5", "T1", "P2,9", "T64"];
    let inputs = (any_range_rule(1u32..7), prop::sample::select(suffixes.to_vec()), any::<u64>());
    check(80, inputs, |(rule, suffix, seed)| {
        assert_all_agree(&world_for(rule, topology(suffix)), &backends, seed, 4)
    });
}

#[test]
fn every_neighbourhood_equals_the_reference_on_both_back_ends() {
    let backends = both();
    for (seed, shape) in (0..).zip(all_shapes()) {
        // At range 16, the sums of the Gaussian need more than 16 bits.
        let range = if shape == Shape::Gaussian { 16 } else { 3 };
        let world = world_for(
            random_range_rule(shape, range, 2 + seed as u16 % 4, seed),
            topology(["T229,23", "P29,485", ""][seed as usize % 3]),
        );
        assert_all_agree(&world, &backends, seed, 3);
    }
}

#[test]
fn long_ranges_equal_the_reference_in_worlds_that_are_narrower() {
    let backends = and_gpu(every_simd_level(), gpu);
    for (shape, range, suffix) in [
        (Shape::Moore, 45, "T70,37"),
        (Shape::Moore, 130, "T19,23"),
        (Shape::Circular, 100, "T23,31"),
        (Shape::Triangular, 70, "T24,18"),
        (Shape::Checkerboard, 64, "T31,27"),
        (Shape::Cross, 500, "T230,40"),
        (Shape::Star, 500, "P500,20"),
    ] {
        assert_all_agree(
            &world_for(random_range_rule(shape, range, 2, 3), topology(suffix)),
            &backends,
            1,
            2,
        );
    }
}

#[test]
fn weights_for_256_states_do_not_overrun_a_software_adapter() {
    let text = format!("R2,C256,S100-150,B120-200,NW{},0{}", "1".repeat(25), "F".repeat(255));
    assert_all_agree(&world_for(rule(&text), topology("T9,480")), &both(), 1, 1);
}

#[test]
fn a_cell_wakes_tiles_beyond_the_nearest_ones() {
    // Each cell of a cross is born, and so the first cell's arms cross several tiles and pages.
    let world = conway("").with_rule(rule("R500,C2,S,B1,N+"));
    let mut expected = Cells::over(world.topology.extent());
    for distance in (-500..=500).filter(|distance| *distance != 0) {
        expected.overlay(&drawn("O"), 7 + distance, 9);
        expected.overlay(&drawn("O"), 7, 9 + distance);
    }
    for backend in and_gpu([cpu(Simd::best())], paged_gpu_for_ranges) {
        let mut engine = engine_with(&world, &backend, &drawn("O"), 7, 9);
        engine.advance(1).unwrap();
        assert_holds(&mut engine, &expected);
    }
}

/// Returns a device whose buffers hold about as many tiles as one window of the longest range.
fn paged_gpu_for_ranges() -> Backend {
    let limits = wgpu::Limits { max_storage_buffer_binding_size: 512 << 10, ..Default::default() };
    on_tiles(card(Gpu::private_for_tests(limits), Tuning::Fixed(KernelShape::FOR_HARDWARE[0])))
}

#[test]
fn a_world_of_several_pages_and_batches_is_the_same_on_both_back_ends() {
    let backends = and_gpu([cpu(Simd::best())], paged_gpu_for_ranges);
    for text in [BOSCO, "R30,C3,S900-1900,B1700-1860"] {
        let world = conway("T2000,2100").with_rule(rule(text));
        let checksums = backends.iter().map(|backend| {
            let mut engine = Engine::new(&world, backend).unwrap();
            engine.fill(world.topology.extent(), Fill::Soup(SOUP)).unwrap();
            engine.advance(5).unwrap();
            assert!(engine.population() > 10_000);
            engine.checksum().unwrap()
        });
        assert_eq!(checksums.collect::<std::collections::HashSet<_>>().len(), 1);
    }
}

#[test]
fn edits_and_new_counts_take_effect_and_the_last_cell_ends_the_world() {
    let soup = soup_cells(Size { width: 40, height: 40 }, 0.5, 2);
    for backend in both() {
        let mut engine = engine_with(&conway("").with_rule(rule(BOSCO)), &backend, &soup, 205, 465);
        assert_steps_exactly(&mut engine, &[9]);
        engine.paste(&soup, 230, 500, PasteMode::Xor).unwrap();
        for text in ["R5,C2,S30-60,B0-3,34-45", "B3/S23", "R5,C2,S30-60,B34-45", "R5,C5,S60-61,B61"] {
            engine.set_rule(&rule(text)).unwrap();
            assert_steps_exactly(&mut engine, &[1, 2]);
        }
        assert_steps_exactly(&mut engine, &[30]);
        assert!(engine.is_extinct());
    }
}

#[test]
fn only_the_surroundings_of_a_change_are_computed() {
    // Under this rule a square of 4 x 4 cells is still, and a lone cell in state 1 takes 200 generations to fade.
    let world = conway("").with_rule(rule("R3,C201,S15,B30"));
    for backend in both() {
        let mut engine = engine_with(&world, &backend, &drawn("O"), 100, 100);
        for place in 1..40 {
            engine.paste(&drawn("OOOO OOOO OOOO OOOO"), 100 + 4480 * place, 100, PasteMode::Or).unwrap();
        }
        engine.advance(2).unwrap();
        let before = engine.cell_updates();
        engine.advance(10).unwrap();
        assert_eq!(engine.population(), Count::from(39 * 16 + 1u64));
        assert!(engine.cell_updates() - before <= 10 * 224 * 480);
    }
}
