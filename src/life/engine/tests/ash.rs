//! Worlds that have nearly or wholly settled, whose cost must follow what still changes.

use super::*;
use crate::life::world::reference::{any_topology, rule, soup_cells};

/// Returns a world of old ash under `world`'s rule, with a few fresh spots in it.
fn ash_with_sparks(world: &World, seed: u64) -> Cells {
    let size = world.topology.extent().size;
    let mut engine = engine_with(world, &cpu(Simd::best()), &soup_cells(size, 0.3, seed), 0, 0);
    engine.advance(1500).unwrap();
    let spark = soup_cells(Size { width: 12, height: 12 }, 0.4, seed);
    for (col, row) in [(-6, -6), (440, 200), (100, 505), (size.width / 3, size.height - 3)] {
        engine.paste(&spark, col, row, PasteMode::Copy).unwrap();
    }
    everything(&mut engine)
}

#[test]
fn stepping_only_what_changes_equals_the_reference() {
    // These rules settle. They have each form of logic, a dying state, and a background that flashes.
    let rules = ["B3/S23", "B36/S23", "tlife", "23/3/3", "B3/S12345", "B01245678/S012345"];
    let backends: Vec<_> = Simd::available().into_iter().map(cpu).collect();
    let worlds = (any_topology(450i64..600, 513i64..600), prop::sample::select(rules.to_vec()), any::<u64>());
    check(14, worlds, |(topology, text, seed)| {
        let world = World { topology, rule: rule(text) };
        let cells = ash_with_sparks(&world, seed);
        let (expected, _) = reference::advance(&cells, &world, 90);
        for backend in &backends {
            let mut engine = engine_with(&world, backend, &cells, 0, 0);
            engine.advance(90).unwrap();
            assert_holds(&mut engine, &expected);
        }
    });
}

/// Single generations always step whole rows, so they stand in for the reference over a run that is too long for it.
#[test]
fn a_soup_becomes_the_same_ash_in_long_passes_as_in_single_generations() {
    let cells = soup_cells(Size { width: 500, height: 560 }, 0.4, 2);
    let [mut long, mut single] =
        [0, 1].map(|_| engine_with(&conway(""), &cpu(Simd::best()), &cells, -30, -20));
    for _ in 0..8 {
        long.advance(300).unwrap();
        single.advance_one_by_one(long.generation(), Duration::MAX, drop).unwrap();
        assert_holds(&mut long, &everything(&mut single));
    }
}

#[test]
fn a_glider_in_ash_costs_a_fraction_of_its_tile() {
    let world = conway("T448,512");
    let blinkers =
        reference::cells_from(world.topology.extent().size, |spot| spot.row % 16 == 0 && spot.col % 64 < 3);
    let mut engine = engine_with(&world, &cpu(Simd::best()), &blinkers, 0, 0);
    for row in [30, 250, 450] {
        engine.paste(&drawn(GLIDER), 10, row, PasteMode::Or).unwrap();
    }
    assert_steps_exactly(&mut engine, &[120]);
    assert!(engine.cell_updates() < 120 * 448 * 512 / 6, "{}", engine.cell_updates());
}

/// Returns a world in which a glider is far from many copies of `oscillator`, each in a tile of its own.
fn oscillators_and_a_glider(backend: &Backend, oscillator: &str) -> Engine {
    let mut engine = engine_with(&conway(""), backend, &drawn(GLIDER), 0, 1000);
    for index in 0..12 {
        engine.paste(&drawn(oscillator), 450 * index, -300, PasteMode::Or).unwrap();
    }
    engine
}

#[test]
fn oscillators_of_common_periods_sleep_on_the_gpu_while_a_glider_flies() {
    let figure_eight = "OOO... OOO... OOO... ...OOO ...OOO ...OOO";
    for backend in and_gpu([], gpu) {
        for oscillator in [PULSAR, OCTAGON, PENTADECATHLON, figure_eight] {
            let mut engine = oscillators_and_a_glider(&backend, oscillator);
            let mut fewest_awake = 1f64;
            while *engine.generation() < 600 {
                engine.advance_towards(&1000.into(), Duration::ZERO).unwrap();
                fewest_awake = fewest_awake.min(engine.awake_fraction());
            }
            assert!(fewest_awake < 0.3, "{oscillator}: {fewest_awake}");
            engine.advance_to(&1001.into()).unwrap();
            let mut on_cpu = oscillators_and_a_glider(&cpu(Simd::best()), oscillator);
            on_cpu.advance(1001).unwrap();
            assert_holds(&mut engine, &everything(&mut on_cpu));
        }
    }
}

#[test]
fn sleeping_oscillators_are_counted_and_drawn_in_each_phase() {
    let [mut on_cpu, mut on_gpu] = [cpu(Simd::best()), gpu()].map(|backend| {
        let mut engine = engine_with(&conway("T704,992"), &backend, &drawn(PULSAR), 218, 474);
        // Every other pass leaves the tile to the right of this blinker empty.
        engine.paste(&drawn("O O O"), 447, 100, PasteMode::Or).unwrap();
        engine
    });
    let area = SampleArea { level: 5, col: 0, row: 0, width: 22, height: 31, repeats: false };
    let device = on_gpu.backend().gpu().unwrap().clone();
    for pass in 0..7 {
        let updates_before = on_gpu.cell_updates();
        let [expected, seen] = [&mut on_cpu, &mut on_gpu].map(|engine| {
            engine.advance(15).unwrap();
            (
                engine.population(),
                engine.bounds(),
                engine.sample(area).unwrap().bytes(&device).unwrap(),
                everything(engine),
            )
        });
        assert!(seen == expected, "pass {pass}");
        assert_eq!(on_gpu.cell_updates() == updates_before, pass >= 2);
    }
}

#[test]
fn extinction_is_exact_in_paired_passes() {
    let diehard = drawn("......O. OO...... .O...OOO");
    for backend in and_gpu([], gpu) {
        let mut engine = engine_with(&conway(""), &backend, &drawn(PULSAR), 0, 0);
        engine.advance(300).unwrap();
        engine.paste(&diehard, 1000, 1000, PasteMode::Or).unwrap();
        engine.paste(&drawn(PULSAR), 0, 0, PasteMode::Erase).unwrap();
        assert_eq!((engine.advance(100_000), engine.is_extinct()), (Ok(130), true));
    }
}

#[test]
fn any_bounded_world_that_has_come_round_goes_to_any_generation() {
    let goal = &"2^80".parse::<Count>().unwrap() + 7;
    // Each world has the number of generations after which its pattern is back.
    let queen_bee_shuttle = ".........O............ .......O.O............ ......O.O............. \
        OO...O..O...........OO OO....O.O...........OO .......O.O............ .........O............";
    let worlds = [
        ("K40*,30", GLIDER, 480),
        ("T40+10,30", GLIDER, 1920),
        ("P60,60", queen_bee_shuttle, 30),
        ("T37,41", GLIDER, 6068),
    ];
    // The GPU gets only the first world, since it takes a long time over each.
    for (backend, count) in both().into_iter().zip([worlds.len(), 1]) {
        for &(suffix, pattern, period) in &worlds[..count] {
            let [mut far, mut near] = [backend.clone(), cpu(Simd::best())]
                .map(|backend| engine_with(&conway(suffix), &backend, &drawn(pattern), 9, 9));
            let start = everything(&mut near);
            near.advance(period).unwrap();
            assert_holds(&mut near, &start);
            near.advance(&goal % period).unwrap();
            far.advance_to(&goal).unwrap();
            assert_holds(&mut far, &everything(&mut near));
        }
    }
}

#[test]
fn an_edit_ends_a_known_period() {
    let mut engine = engine_with(&conway("K40*,30"), &cpu(Simd::best()), &drawn(GLIDER), 9, 9);
    engine.advance(1 << 40).unwrap();
    assert!(engine.can_leap());
    engine.fill(rect(0, 0, 40, 30), Fill::Soup(SOUP)).unwrap();
    assert!(!engine.can_leap());
    assert_steps_exactly(&mut engine, &[1000]);
}
