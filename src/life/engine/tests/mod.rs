//! Tests of every back end and algorithm against the per-cell reference, and the helpers that they share.

mod ash;
mod b0;
pub mod drivers;
mod edits;
mod families;
mod hashlife;
mod history;
mod limits;
mod ranges;
mod rule_files;
mod samples;
mod stand_in;
mod stepping;
mod tori;

use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use super::tiled::KernelShape;
use super::*;
use crate::life::world::reference::{self, drawn, seeded, topology};
use crate::life::world::tree::Tree;
use crate::life::world::{Cells, Count, Density, Rect, Rule, RuleTable, Size, Soup, Topology, World};
use crate::shared::gpu::Gpu;

const GLIDER: &str = ".O. ..O OOO";
const PULSAR: &str = "..OOO...OOO.. ............. O....O.O....O O....O.O....O O....O.O....O ..OOO...OOO.. \
    ............. ..OOO...OOO.. O....O.O....O O....O.O....O O....O.O....O ............. ..OOO...OOO..";
/// The periods of these two are 5 and 15.
const OCTAGON: &str = "...OO... ..O..O.. .O....O. O......O O......O .O....O. ..O..O.. ...OO...";
const PENTADECATHLON: &str = "..O....O.. OO.OOOO.OO ..O....O..";
const SOUP: Soup = Soup { density: Density::HALF, seed: 3 };

fn on_tiles(processor: Processor) -> Backend {
    Backend { algorithm: Some(Algorithm::Tiles), ..processor.into() }
}

fn hashlife(simd: Simd) -> Backend {
    Backend { algorithm: Some(Algorithm::HashLife), ..cpu(simd) }
}

fn cpu(simd: Simd) -> Backend {
    on_tiles(Processor::Cpu(Cpu::new(Some(3), simd).unwrap()))
}

/// A back end made from this has no CPU as a stand-in, so the GPU's kernels do all the stepping.
fn card(gpu: Gpu, tuning: Tuning) -> Processor {
    Processor::Gpu(Card::new(gpu, tuning))
}

fn gpu() -> Backend {
    on_tiles(card(Gpu::for_tests(), Tuning::by_trial(None)))
}

/// Returns a device whose buffers of tiles, called *pages*, hold only five tiles under a rule of two states, so that
/// small worlds take many pages.
fn paged_gpu(shape: KernelShape) -> Backend {
    let limits = wgpu::Limits { max_storage_buffer_binding_size: 6 << 14, ..Default::default() };
    on_tiles(card(Gpu::private_for_tests(limits), Tuning::Fixed(shape)))
}

/// Returns `backends` and the one that `on_gpu` makes. Only `scripts/cross` leaves the GPU out, for an emulated
/// processor.
fn and_gpu(backends: impl IntoIterator<Item = Backend>, on_gpu: impl FnOnce() -> Backend) -> Vec<Backend> {
    let has_gpu = std::env::var_os("LIFEFIELD_TESTS_LEAVE_OUT_GPU").is_none();
    backends.into_iter().chain(has_gpu.then(on_gpu)).collect()
}

/// Returns tiles on the CPU and on the GPU.
fn both() -> Vec<Backend> {
    and_gpu([cpu(Simd::best())], gpu)
}

/// Returns tiles on the CPU, HashLife, and tiles on the GPU.
fn all_three() -> Vec<Backend> {
    and_gpu([cpu(Simd::best()), hashlife(Simd::best())], gpu)
}

fn all_three_with_pages() -> Vec<Backend> {
    and_gpu([cpu(Simd::best()), hashlife(Simd::best())], || paged_gpu(KernelShape::FOR_HARDWARE[1]))
}

/// Returns a world with Conway's rule. `suffix` is Golly's name for the topology, and empty for the plane.
fn conway(suffix: &str) -> World {
    World { topology: topology(suffix), rule: Rule::CONWAY }
}

fn rect(col: i64, row: i64, width: i64, height: i64) -> Rect {
    Rect { col, row, size: Size { width, height } }
}

fn engine_with(world: &World, backend: &Backend, cells: &Cells, col: i64, row: i64) -> Engine {
    let mut engine = Engine::new(world, backend).unwrap();
    engine.paste(cells, col, row, PasteMode::Or).unwrap();
    engine
}

/// Returns all cells, in the world's coordinates.
fn everything(engine: &mut Engine) -> Cells {
    let mut cells = Cells::over(engine.world().topology.extent());
    let add = |strip: &Cells| {
        cells.overlay(strip, 0, 0);
        Ok::<_, Fault>(())
    };
    engine.strips(add).unwrap();
    cells
}

fn assert_holds(engine: &mut Engine, expected: &Cells) {
    let place = format!("{:?} at {} on {}", engine.world(), engine.generation(), engine.backend().name());
    assert_eq!(engine.occupied(), expected.population(), "{place}");
    assert_eq!(engine.population(), expected.population_under(&engine.world().rule), "{place}");
    assert!(everything(engine) == *expected, "{place}");
    assert_eq!(engine.bounds(), Ok(expected.bounds()), "{place}");
}

/// Advances by each of `steps` in turn, and compares the cells with the reference each time.
fn assert_steps_exactly(engine: &mut Engine, steps: &[u64]) {
    let mut expected = everything(engine);
    for &generations in steps {
        let passed;
        (expected, passed) =
            reference::advance_from(engine.generation() % 2, &expected, engine.world(), generations);
        assert_eq!(engine.advance(generations), Ok(passed), "{:?}", engine.world());
        assert_holds(engine, &expected);
    }
}

const PASTE_MODES: [PasteMode; 5] =
    [PasteMode::Or, PasteMode::Copy, PasteMode::Xor, PasteMode::Erase, PasteMode::And];

fn pasted(mode: PasteMode, old: bool, new: bool) -> bool {
    match mode {
        PasteMode::Or => old | new,
        PasteMode::Copy => new,
        PasteMode::Xor => old ^ new,
        PasteMode::Erase => old & !new,
        PasteMode::And => old & new,
    }
}

fn check<T: std::fmt::Debug>(cases: u32, inputs: impl Strategy<Value = T>, test: impl Fn(T)) {
    let outcome = TestRunner::new(seeded(cases)).run(&inputs, |input| {
        test(input);
        Ok(())
    });
    outcome.unwrap();
}
