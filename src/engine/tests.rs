//! Every back end against the per-cell reference.

use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use super::*;
use crate::gpu::Gpu;
use crate::life::reference::{self, any_edges, any_rule, cells_from, drawn, seeded, soup_cells, spots};
use crate::life::{Cells, Density, Edges, Rect, Size, Soup, Spot};

const GLIDER: &str = ".O. ..O OOO";

fn cpu(simd: Simd) -> Backend {
    Backend::Cpu(Cpu::new(Some(3), simd).unwrap())
}

/// A device whose buffers hold 15 tiles, so that small worlds are cut into bands.
fn banded_gpu(shape: Shape) -> Backend {
    let limits = wgpu::Limits { max_storage_buffer_binding_size: 15 * 8448, ..Default::default() };
    Backend::Gpu(Gpu::private_for_tests(limits), Tuning::Fixed(shape))
}

fn both() -> [Backend; 2] {
    [cpu(Simd::best()), Backend::Gpu(Gpu::for_tests(), Tuning::by_trial(None))]
}

fn conway(width: u32, height: u32, edges: Edges) -> World {
    World { size: Size { width, height }, edges, rule: Rule::CONWAY }
}

fn engine_with(world: World, backend: &Backend, cells: &Cells, col: i64, row: i64) -> Engine {
    let mut engine = Engine::new(world, backend).unwrap();
    engine.paste(cells, col, row, PasteMode::Or).unwrap();
    engine
}

fn everything(engine: &mut Engine) -> Cells {
    engine.read(engine.world().size.rect()).unwrap()
}

fn assert_exact(world: World, backend: &Backend, seed: u64, steps: &[u64]) {
    let mut expected = soup_cells(world.size, 0.4, seed);
    let mut engine = engine_with(world, backend, &expected, 0, 0);
    for &generations in steps {
        let passed;
        (expected, passed) = reference::advance(&expected, world.edges, world.rule, generations);
        assert_eq!(engine.advance(generations), Ok(passed), "{world:?}");
        assert!(everything(&mut engine) == expected, "{world:?}, {steps:?} on {}", backend.name());
        assert_eq!(engine.population(), expected.population());
    }
}

/// Sides that are tiny, or near a multiple of a word or a tile.
fn awkward_side(borders: &[u32]) -> impl Strategy<Value = u32> + use<> {
    let near = (prop::sample::select(borders.to_vec()), prop_oneof![-1..=1, -34..=34]);
    prop_oneof![1u32..6, 1u32..70, near.clone().prop_map(offset), near.prop_map(offset)]
}

fn offset((border, by): (u32, i32)) -> u32 {
    border.saturating_add_signed(by)
}

fn any_world(widths: &[u32], heights: &[u32]) -> impl Strategy<Value = World> + use<> {
    (awkward_side(widths), awkward_side(heights), any_edges(), any_rule())
        .prop_map(|(width, height, edges, rule)| World { size: Size { width, height }, edges, rule })
}

fn check<T: std::fmt::Debug>(cases: u32, inputs: impl Strategy<Value = T>, test: impl Fn(T)) {
    let outcome = TestRunner::new(seeded(cases)).run(&inputs, |input| {
        test(input);
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn every_simd_level_equals_the_reference() {
    let steps = prop::collection::vec(0u64..45, 1..3);
    let backends: Vec<_> = Simd::available().into_iter().map(cpu).collect();
    check(100, (any_world(&[64, 128, 448, 896], &[64, 512]), any::<u64>(), steps), |(world, seed, steps)| {
        backends.iter().for_each(|backend| assert_exact(world, backend, seed, &steps));
    });
}

#[test]
fn the_gpu_equals_the_reference() {
    let backend = Backend::Gpu(Gpu::for_tests(), Tuning::by_trial(None));
    let steps = prop::collection::vec(0u64..50, 1..3);
    check(12, (any_world(&[64, 128, 256, 512], &[128, 256]), any::<u64>(), steps), |(world, seed, steps)| {
        assert_exact(world, &backend, seed, &steps);
    });
}

#[test]
fn every_kernel_shape_is_exact_across_buffers() {
    for (index, shape) in (0..).zip([Shape::FOR_HARDWARE, Shape::FOR_SOFTWARE].concat()) {
        let backend = banded_gpu(shape);
        let b0 = Rule::from_masks(0b1_0100_1001, 0b0_0101_1100);
        assert_exact(conway(520 + 37 * index, 1283 + 60 * index, Edges::Torus), &backend, 1, &[35]);
        assert_exact(World { rule: b0, ..conway(300 - index, 1800, Edges::Dead) }, &backend, 2, &[17]);
    }
}

/// These worlds are large enough for a second kernel, and too large for the reference.
#[test]
fn inland_tiles_agree_with_the_cpu() {
    let limits = wgpu::Limits { max_storage_buffer_binding_size: 100 * 8448, ..Default::default() };
    let gpu = Gpu::private_for_tests(limits);
    // The last tiles are narrower than a margin, just wide enough, or whole.
    let worlds =
        [conway(4101, 4128, Edges::Torus), conway(4128, 4111, Edges::Dead), conway(4096, 4096, Edges::Torus)];
    for (world, shape) in worlds.into_iter().zip(Shape::FOR_SOFTWARE.iter().cycle()) {
        let outcomes = [cpu(Simd::best()), Backend::Gpu(gpu.clone(), Tuning::Fixed(*shape))].map(|backend| {
            let mut engine = Engine::new(world, &backend).unwrap();
            engine.fill(world.size.rect(), Fill::Soup(Soup { density: Density::HALF, seed: 7 })).unwrap();
            engine.advance(49).unwrap();
            // Uneven populations show a report that is put down to the wrong tile.
            engine.fill(Size { width: 3000, height: 2500 }.rect(), Fill::Dead).unwrap();
            engine.advance(48).unwrap();
            (engine.population(), engine.checksum().unwrap())
        });
        assert_eq!(outcomes[0], outcomes[1], "{world:?}");
    }
}

#[test]
fn the_general_kernel_runs_any_rule_in_any_world() {
    let backend = banded_gpu(Shape::Single);
    check(24, (any_world(&[64, 256, 768], &[256, 1536]), any::<u64>()), |(world, seed)| {
        let cells = soup_cells(world.size, 0.5, seed);
        let mut engine = engine_with(world, &backend, &cells, 0, 0);
        // Without `prepare`, the rule's own kernel is not ready for the first generation.
        let passed = engine.advance_for(1, Duration::MAX).unwrap();
        assert!((everything(&mut engine), passed) == reference::advance(&cells, world.edges, world.rule, 1));
    });
}

#[derive(Clone, Debug)]
enum Action {
    Advance(u64),
    /// Leaves a pass half done, where the world has enough tiles awake.
    Slice(u64),
    Paste(Rect, PasteMode, u64),
    Fill(Rect, Fill),
    SetRule(Rule),
}

fn any_action(world: Size, rules: Vec<Rule>) -> impl Strategy<Value = Action> {
    // Near the corners of both back ends' tiles, and of the world.
    let near = |borders: [u32; 4]| {
        (prop::sample::select(borders.to_vec()), -40i64..10).prop_map(|(at, by)| i64::from(at) + by)
    };
    let rect = (near([0, 256, 448, world.width]), near([0, 512, 1024, world.height]), 1u32..30, 1u32..30)
        .prop_map(|(col, row, width, height)| Rect { col, row, size: Size { width, height } });
    let mode = prop::sample::select(vec![PasteMode::Or, PasteMode::Copy, PasteMode::Xor, PasteMode::Erase]);
    let fill = prop::sample::select(vec![
        Fill::Dead,
        Fill::Invert,
        Fill::Soup(Soup { density: Density::HALF, seed: 3 }),
    ]);
    prop_oneof![
        3 => prop_oneof![1u64..4, Just(32), Just(60), 1u64..70].prop_map(Action::Advance),
        4 => prop_oneof![Just(1), Just(60)].prop_map(Action::Slice),
        3 => (rect.clone(), mode, any::<u64>()).prop_map(|(rect, mode, seed)| Action::Paste(rect, mode, seed)),
        1 => (rect, fill).prop_map(|(rect, fill)| Action::Fill(rect, fill)),
        1 => prop::sample::select(rules).prop_map(Action::SetRule),
    ]
}

/// `cells` after `edit` has been given each cell under `rect`: its place in `rect`, in the world, and its state.
fn edited(cells: &Cells, edges: Edges, rect: Rect, edit: impl Fn(Spot, Spot, bool) -> bool) -> Cells {
    let size = cells.size();
    let mut new = std::collections::HashMap::new();
    for within in spots(rect.size) {
        let (col, row) = (rect.col + i64::from(within.col), rect.row + i64::from(within.row));
        let spot = size.wrap(col, row);
        if edges == Edges::Torus || (i64::from(spot.col), i64::from(spot.row)) == (col, row) {
            new.insert((spot.col, spot.row), edit(within, spot, cells.get(spot)));
        }
    }
    let mut result = Cells::new(size);
    for (at, block) in cells.blocks() {
        let (mut block, corner) = (*block, at.top_left());
        for (col, row) in new.keys().filter(|(col, row)| (col / 64, row / 64) == (at.col, at.row)) {
            block[(row - corner.row) as usize] &= !(1 << (col - corner.col));
        }
        result.add_block(at, &block);
    }
    new.into_iter()
        .filter(|(_, alive)| *alive)
        .for_each(|((col, row), _)| result.add_run(Spot { col, row }, 1));
    result
}

fn assert_sleep_changes_nothing(backend: &Backend, size: Size, cases: u32) {
    let rules =
        ["B3/S23", "B36/S23", "B3/S012345678", "B/S", "B0123478/S01234678"].map(|text| text.parse().unwrap());
    let actions = prop::collection::vec(any_action(size, rules.to_vec()), 14);
    check(cases, (any_edges(), actions), |(edges, actions)| {
        let mut engine = Engine::new(World { size, edges, rule: Rule::CONWAY }, backend).unwrap();
        // Blinkers all over, which sleep in deep passes and wake in single ones.
        let mut expected = cells_from(size, |spot| spot.row % 400 == 100 && spot.col % 300 < 3);
        engine.paste(&expected, 0, 0, PasteMode::Or).unwrap();
        for action in actions {
            let rule = engine.world().rule;
            match action {
                Action::Advance(generations) => {
                    let passed;
                    (expected, passed) = reference::advance(&expected, edges, rule, generations);
                    assert_eq!(engine.advance(generations), Ok(passed));
                }
                Action::Slice(generations) => {
                    let passed = engine.advance_for(generations, Duration::ZERO).unwrap();
                    expected = reference::advance(&expected, edges, rule, passed).0;
                }
                Action::Paste(rect, mode, seed) => {
                    let cells = soup_cells(rect.size, 0.4, seed);
                    engine.paste(&cells, rect.col, rect.row, mode).unwrap();
                    expected = edited(&expected, edges, rect, |within, _, old| match mode {
                        PasteMode::Or => old | cells.get(within),
                        PasteMode::Copy => cells.get(within),
                        PasteMode::Xor => old ^ cells.get(within),
                        PasteMode::Erase => old & !cells.get(within),
                    });
                }
                Action::Fill(rect, fill) => {
                    engine.fill(rect, fill).unwrap();
                    let soup = soup_cells(size, 0.5, 3);
                    expected = edited(&expected, edges, rect, |_, spot, old| match fill {
                        Fill::Dead => false,
                        Fill::Invert => !old,
                        Fill::Soup(_) => soup.get(spot),
                    });
                }
                Action::SetRule(rule) => engine.set_rule(rule),
            }
            assert!(everything(&mut engine) == expected);
            assert_eq!(engine.population(), expected.population());
        }
    });
}

#[test]
fn sleeping_never_changes_a_result_on_the_cpu() {
    assert_sleep_changes_nothing(&cpu(Simd::best()), Size { width: 1795, height: 1540 }, 5);
}

#[test]
fn sleeping_never_changes_a_result_on_the_gpu() {
    assert_sleep_changes_nothing(&banded_gpu(Shape::FOR_SOFTWARE[0]), Size { width: 1030, height: 1285 }, 5);
}

#[test]
fn a_stroke_in_the_middle_of_a_pass_is_stepped_with_it() {
    for backend in both() {
        let world = conway(2000, 2000, Edges::Torus);
        let [mut sliced, mut whole] =
            [0, 1].map(|_| engine_with(world, &backend, &soup_cells(world.size, 0.3, 5), 0, 0));
        sliced.prepare().unwrap();
        assert_eq!(sliced.advance_for(32, Duration::ZERO), Ok(0));
        for engine in [&mut sliced, &mut whole] {
            engine
                .fill(Rect { col: -9, row: -9, size: Size { width: 20, height: 20 } }, Fill::Invert)
                .unwrap();
            engine.advance(32).unwrap();
        }
        assert_eq!(sliced.checksum(), whole.checksum());
    }
}

#[test]
fn a_glider_crosses_sleeping_tiles_and_a_thin_last_one() {
    for backend in both() {
        let side = 3585;
        let mut engine = engine_with(conway(side, side, Edges::Torus), &backend, &drawn(GLIDER), -300, -300);
        engine.advance(4 * 600).unwrap();
        let expected = Rect { col: 300, row: 300, size: Size { width: 3, height: 3 } };
        assert_eq!((engine.bounds(), engine.read(expected)), (Ok(Some(expected)), Ok(drawn(GLIDER))));
        assert!(engine.cell_updates() < 2400 * engine.world().size.area() / 8);
    }
}

#[test]
fn extinction_is_exact_in_worlds_of_every_kind() {
    let diehard = drawn("......O. OO...... .O...OOO");
    for backend in both() {
        for side in [100, 1500] {
            let mut engine = engine_with(conway(side, side, Edges::Torus), &backend, &diehard, -4, -1);
            assert_eq!((engine.advance(100_000), engine.is_extinct()), (Ok(130), true));
            assert_eq!((engine.advance(5), engine.generation()), (Ok(0), 130));
        }
    }
}

#[test]
fn a_still_world_costs_nothing() {
    for backend in both() {
        let mut engine = engine_with(conway(90, 90, Edges::Dead), &backend, &drawn("OO OO"), 5, 5);
        assert_eq!((engine.advance(1 << 60), engine.population()), (Ok(1 << 60), 4));
    }
}

#[test]
fn bounds_cross_the_seams() {
    for backend in both() {
        for size in [Size { width: 3, height: 2 }, Size { width: 8200, height: 8100 }] {
            let mut engine = Engine::new(conway(10_000, 10_000, Edges::Torus), &fixed(&backend)).unwrap();
            assert_eq!(engine.bounds(), Ok(None));
            let rect = Rect { col: 9998, row: 9999, size };
            engine.fill(rect, Fill::Invert).unwrap();
            assert_eq!((engine.bounds(), engine.population()), (Ok(Some(rect)), size.area()));
        }
    }
}

/// The same back end without the trial that a large world would start.
fn fixed(backend: &Backend) -> Backend {
    match backend {
        Backend::Gpu(gpu, _) => Backend::Gpu(gpu.clone(), Tuning::Fixed(Shape::Single)),
        cpu => cpu.clone(),
    }
}

#[test]
fn samples_show_the_density_at_every_level() {
    for backend in [cpu(Simd::best()), banded_gpu(Shape::FOR_SOFTWARE[0])] {
        let gpu = if let Backend::Gpu(gpu, _) = &backend { gpu.clone() } else { Gpu::for_tests() };
        let world = conway(1000, 1100, Edges::Torus);
        let mut engine =
            engine_with(world, &backend, &soup_cells(Size { width: 600, height: 800 }, 0.3, 1), 700, 500);
        engine.advance(33).unwrap();
        engine.paste(&drawn("O"), 450, 300, PasteMode::Or).unwrap();
        let cells = everything(&mut engine);
        for level in 0..12 {
            let extent = View::extent(world.size, level);
            let sample = engine
                .sample(View { level, col: 900 >> level, row: 1050 >> level, width: 301, height: 99 })
                .unwrap();
            let view = sample.view;
            let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
                label: None,
                size: wgpu::Extent3d { width: view.width, height: view.height, depth_or_array_layers: 1 },
                mip_level_count: 1,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format: wgpu::TextureFormat::R8Unorm,
                usage: wgpu::TextureUsages::COPY_DST | wgpu::TextureUsages::COPY_SRC,
                view_formats: &[],
            });
            sample.copy_to(&gpu, &texture);
            let mut counts = vec![0u64; extent.area() as usize];
            let index =
                |col: u32, row: u32| (row % extent.height * extent.width + col % extent.width) as usize;
            spots(world.size).for_each(|spot| {
                counts[index(spot.col >> level, spot.row >> level)] += u64::from(cells.get(spot))
            });
            let expected = spots(Size { width: view.width, height: view.height }).map(|texel| {
                (counts[index(view.col + texel.col, view.row + texel.row)] * 255).div_ceil(1 << (2 * level))
                    as u8
            });
            assert!(gpu.read_texture(&texture).unwrap() == expected.collect::<Vec<_>>(), "level {level}");
        }
    }
}

#[test]
fn a_lost_device_is_an_error_and_no_panic() {
    let gpu = Gpu::private_for_tests(wgpu::Limits::default());
    let backend = Backend::Gpu(gpu.clone(), Tuning::by_trial(None));
    let mut engine = engine_with(conway(40, 40, Edges::Torus), &backend, &drawn(GLIDER), 0, 0);
    engine.advance(4).unwrap();
    gpu.device.destroy();
    assert!(engine.advance(4).is_err());
    assert!(engine.read(engine.world().size.rect()).is_err());
    assert!(engine.paste(&drawn(GLIDER), 9, 9, PasteMode::Or).is_err());
    assert!(engine.sample(View { level: 0, col: 0, row: 0, width: 40, height: 40 }).is_err());
    assert!(Engine::new(engine.world(), &backend).is_err());
}
