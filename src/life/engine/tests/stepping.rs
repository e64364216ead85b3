//! Advancing in every kind of world.

use super::*;
use crate::life::world::reference::{any_rule, any_topology, soup_cells};

/// Returns an engine with a soup all over a bounded world, or around the origin along an endless side.
fn with_soup(world: &World, backend: &Backend, seed: u64) -> Engine {
    let width = world.topology.width();
    let height = world.topology.height();
    let cells = soup_cells(Size { width: width.unwrap_or(500), height: height.unwrap_or(600) }, 0.4, seed);
    let engine = engine_with(world, backend, &cells, width.map_or(-250, |_| 0), height.map_or(-70, |_| 0));
    assert_eq!(engine.population(), cells.population());
    engine
}

/// Generates sides that are tiny, or near a multiple of a word or a tile.
fn awkward_side(borders: &[i64]) -> impl Strategy<Value = i64> + use<> {
    let near = (prop::sample::select(borders.to_vec()), prop_oneof![-1i64..=1, -34i64..=34]);
    let near = near.prop_map(|(border, by)| border + by);
    prop_oneof![1 => 1i64..6, 1 => 1i64..70, 2 => near]
}

fn any_world(widths: &[i64], heights: &[i64]) -> impl Strategy<Value = World> + use<> {
    (any_topology(awkward_side(widths), awkward_side(heights)), any_rule())
        .prop_map(|(topology, rule)| World { topology, rule })
}

#[test]
fn every_simd_level_equals_the_reference() {
    let steps = prop::collection::vec(0u64..45, 1..3);
    let backends: Vec<_> = Simd::available().into_iter().map(cpu).collect();
    check(150, (any_world(&[64, 128, 448, 896], &[64, 512]), any::<u64>(), steps), |(world, seed, steps)| {
        for backend in &backends {
            assert_steps_exactly(&mut with_soup(&world, backend, seed), &steps);
        }
    });
}

#[test]
fn the_gpu_equals_the_reference() {
    let steps = prop::collection::vec(0u64..70, 1..3);
    check(12, (any_world(&[64, 224, 448], &[64, 480]), any::<u64>(), steps), |(world, seed, steps)| {
        assert_steps_exactly(&mut with_soup(&world, &gpu(), seed), &steps);
    });
}

#[test]
fn endless_worlds_equal_the_reference() {
    for backend in all_three() {
        for suffix in ["", "T0,7", "T450,0", "P0,490", "P30,0"] {
            assert_steps_exactly(&mut with_soup(&conway(suffix), &backend, 1), &[1, 70]);
        }
    }
}

#[test]
fn every_kernel_shape_is_exact_in_every_topology_and_across_pages() {
    let other: Rule = "B036/S2346".parse().unwrap();
    for (index, shape) in KernelShape::FOR_HARDWARE.iter().chain([&KernelShape::FOR_SOFTWARE]).enumerate() {
        let backend = paged_gpu(*shape);
        for suffix in ["", "T457,965", "T230+41,485", "K450*+1,490", "K229,500*", "C455,483", "S485", "T0,20"]
        {
            assert_steps_exactly(&mut with_soup(&conway(suffix), &backend, 1), &[35]);
        }
        let world =
            World { rule: if index % 2 == 0 { other.clone() } else { Rule::CONWAY }, ..conway("P455,970") };
        assert_steps_exactly(&mut with_soup(&world, &backend, 2), &[17]);
    }
}

#[test]
fn the_gpu_runs_any_rule_in_any_world() {
    let backend = paged_gpu(KernelShape::FOR_HARDWARE[1]);
    check(16, (any_world(&[64, 224, 672], &[480, 960]), any::<u64>()), |(world, seed)| {
        assert_steps_exactly(&mut with_soup(&world, &backend, seed), &[1]);
    });
}

/// This world is too large for the reference. It is busy enough for the GPU's steady state, in which the tiles'
/// reports are not read back after each pass.
#[test]
fn a_busy_world_on_the_gpu_agrees_with_the_cpu_between_edits_and_questions() {
    let outcomes = [cpu(Simd::best()), gpu()].map(|backend| {
        let world = conway("T1500,1700");
        let mut engine = Engine::new(&world, &backend).unwrap();
        engine.fill(world.topology.extent(), Fill::Soup(SOUP)).unwrap();
        let mut seen = Vec::new();
        for step in 0..6 {
            engine.advance(16 * (3 + step)).unwrap();
            seen.push((engine.population(), engine.is_extinct()));
            match step {
                1 => engine.fill(rect(-9, -9, 300, 20), Fill::Invert).unwrap(),
                2 => engine.set_rule(&"B36/S23".parse().unwrap()).unwrap(),
                // Uneven populations would reveal a report that is attributed to the wrong tile.
                3 => engine.fill(rect(0, 0, 1000, 1200), Fill::Dead).unwrap(),
                _ => {}
            }
        }
        (seen, engine.bounds(), engine.checksum())
    });
    assert_eq!(outcomes[0], outcomes[1]);
}

#[test]
fn a_glider_crosses_sleeping_tiles_and_a_thin_last_one() {
    for backend in both() {
        let mut engine = engine_with(&conway("T3585,3841"), &backend, &drawn(GLIDER), -300, -300);
        engine.advance(4 * 600).unwrap();
        let expected = rect(300, 300, 3, 3);
        assert_eq!((engine.bounds(), engine.read(expected)), (Ok(Some(expected)), Ok(drawn(GLIDER))));
        assert!(engine.cell_updates() < 2400 * 3585 * 3841 / 8);
    }
}

#[test]
fn gliders_of_every_phase_and_heading_cross_tiles_as_the_reference_does() {
    let mut engine = Engine::new(&conway("T500,1300"), &cpu(Simd::best())).unwrap();
    let mut glider = drawn(GLIDER);
    for index in 0..16 {
        engine.paste(&glider, 430 + 9 * index, 80 * index, PasteMode::Or).unwrap();
        glider = if index % 4 == 3 { glider.rotated_clockwise() } else { glider };
        engine.advance(1).unwrap();
    }
    assert_steps_exactly(&mut engine, &[16, 17, 18, 19, 90]);
}

#[test]
fn a_glider_gives_back_the_tiles_behind_it() {
    for backend in both() {
        let far = -(1 << 60);
        let mut engine = engine_with(&conway(""), &backend, &drawn(GLIDER), far, far);
        engine.advance(8000).unwrap();
        let memory = engine.cell_memory();
        engine.advance(16_000).unwrap();
        assert_eq!(engine.bounds(), Ok(Some(rect(far + 6000, far + 6000, 3, 3))));
        assert!(engine.cell_memory() <= 2 * memory);
    }
}

#[test]
fn extinction_is_exact_in_worlds_of_every_kind() {
    let diehard = drawn("......O. OO...... .O...OOO");
    for backend in all_three() {
        for suffix in ["T100,100", "T1500,1500", "K90*,80", ""] {
            let mut engine = engine_with(&conway(suffix), &backend, &diehard, -4, -1);
            assert_eq!((engine.advance(100_000), engine.is_extinct()), (Ok(130), true));
            assert_eq!((engine.advance(5), engine.generation()), (Ok(0), &130.into()));
        }
    }
}

#[test]
fn a_periodic_world_costs_nothing() {
    let goal = &"2^100".parse::<Count>().unwrap() + 1;
    for backend in both() {
        let mut engine = engine_with(&conway("P90,90"), &backend, &drawn("OOO"), 5, 5);
        engine.advance_towards(&goal, Duration::MAX).unwrap();
        assert_eq!(
            (engine.generation().clone(), engine.bounds()),
            (goal.clone(), Ok(Some(rect(6, 4, 1, 3))))
        );
    }
}
