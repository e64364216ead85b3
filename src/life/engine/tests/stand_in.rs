//! The CPU standing in while a slow driver compiles the GPU's kernels.

use std::sync::Mutex;
use std::thread::ThreadId;

use super::drivers::miscompiling;
use super::*;
use crate::life::world::reference::rule;

/// Returns a GPU with a stand-in. Its compiler is blocked while the test holds the lock that `compile` takes.
fn slow_card(compile: fn(String) -> String, memory_limit: Option<u64>) -> Backend {
    let stand_in = Some(Cpu::new(Some(1), Simd::best()).unwrap());
    let processor = card(miscompiling(compile), Tuning::Fixed(KernelShape::FOR_HARDWARE[1]));
    Backend { stand_in, memory_limit, ..on_tiles(processor) }
}

fn after_gate(gate: &Mutex<()>, source: String) -> String {
    drop(gate.lock());
    source
}

fn poll_compiler_until(engine: &mut Engine, is_done: impl Fn(&Engine) -> bool) {
    while !is_done(engine) {
        std::thread::sleep(COMPILER_POLL);
        engine.poll_compiler().unwrap();
    }
}

fn assert_gives_pictures(engine: &mut Engine) {
    let area = SampleArea { level: 5, col: 0, row: 0, width: 64, height: 64, repeats: false };
    assert_eq!(engine.sample(area).err(), None);
    assert_eq!(engine.sample_activity(area).err(), None);
}

fn assert_steps_on(kind: &str, engine: &mut Engine) {
    assert_steps_exactly(engine, &[17]);
    assert_eq!(engine.backend_in_use().kind(), kind);
    assert_eq!(engine.kernel().is_some(), kind == "gpu");
}

#[test]
fn the_cpu_steps_while_kernels_compile_at_the_start_and_after_a_change_of_rule() {
    static GATE: Mutex<()> = Mutex::new(());
    let backend = slow_card(|source| after_gate(&GATE, source), None);
    let world = conway("P300,500");
    let cells = SOUP.cells(Size { width: 300, height: 500 });

    let gate = GATE.lock();
    let mut engine = engine_with(&world, &backend, &cells, 0, 0);
    assert_steps_on("cpu", &mut engine);
    drop(gate);
    let before = everything(&mut engine);
    poll_compiler_until(&mut engine, |engine| !engine.awaits_kernels());
    assert_holds(&mut engine, &before);
    assert_steps_on("gpu", &mut engine);

    let _gate = GATE.lock();
    engine.set_rule(&rule("B36/S23")).unwrap();
    assert_steps_on("cpu", &mut engine);
    // A kernel that has been compiled once serves at once, in a new world too.
    engine.set_rule(&world.rule).unwrap();
    assert_steps_on("gpu", &mut engine);
    assert_steps_on("gpu", &mut engine_with(&world, &backend, &cells, 0, 0));
}

#[test]
fn a_b0_world_moves_to_the_card_in_an_odd_generation() {
    static GATE: Mutex<()> = Mutex::new(());
    let backend = slow_card(|source| after_gate(&GATE, source), None);
    let gate = GATE.lock();
    let world = conway("T90,70").with_rule(rule("B03/S23"));
    let [mut engine, mut on_cpu] = [&backend, &cpu(Simd::best())]
        .map(|backend| engine_with(&world, backend, &SOUP.cells(Size { width: 40, height: 40 }), 0, 0));
    engine.advance(3).unwrap();
    drop(gate);
    poll_compiler_until(&mut engine, |engine| !engine.awaits_kernels());
    engine.advance(4).unwrap();
    on_cpu.advance(7).unwrap();
    assert_eq!(engine.backend_in_use().kind(), "gpu");
    assert_holds(&mut engine, &everything(&mut on_cpu));
}

#[test]
fn a_world_too_large_to_hold_twice_waits_on_the_card_without_blocking() {
    static GATE: Mutex<()> = Mutex::new(());
    // The soup takes over a third of this on the CPU.
    let backend = slow_card(|source| after_gate(&GATE, source), Some(2 << 20));
    let world = conway("T2240,2400");
    let [mut engine, mut on_cpu] = [&backend, &cpu(Simd::best())].map(|backend| {
        let mut engine = Engine::new(&world, backend).unwrap();
        engine.fill(world.topology.extent(), Fill::Soup(SOUP)).unwrap();
        engine
    });
    assert_eq!(engine.backend_in_use().kind(), "gpu");

    let gate = GATE.lock();
    engine.set_rule(&rule("B36/S23")).unwrap();
    engine.advance_towards(&5.into(), Duration::from_millis(100)).unwrap();
    assert_gives_pictures(&mut engine);
    assert_eq!((engine.generation(), engine.backend_in_use().kind()), (&Count::ZERO, "gpu"));
    drop(gate);
    on_cpu.set_rule(&rule("B36/S23")).unwrap();
    assert_eq!(engine.advance(5), on_cpu.advance(5));
    assert_eq!(engine.checksum(), on_cpu.checksum());
}

#[test]
fn a_world_that_outgrows_the_stand_in_waits_for_the_card_and_goes_on() {
    static GATE: Mutex<()> = Mutex::new(());
    // The full world takes over a third of this on the CPU, and under half of it on the card.
    let backend = slow_card(|source| after_gate(&GATE, source), Some(1300 << 10));
    let gate = GATE.lock();
    let world = conway("T1344,1440").with_rule(rule("B1/S012345678"));
    let [mut engine, mut on_cpu] =
        [&backend, &cpu(Simd::best())].map(|backend| engine_with(&world, backend, &drawn("O"), 600, 700));
    while !engine.must_wait_for_gpu() {
        assert!(*engine.generation() < 700, "the stand-in had room for the whole world");
        engine.advance_towards(&700.into(), Duration::from_millis(20)).unwrap();
    }
    assert_gives_pictures(&mut engine);
    drop(gate);
    engine.advance_towards(&700.into(), Duration::MAX).unwrap();
    on_cpu.advance(700).unwrap();
    assert_eq!((engine.backend_in_use().kind(), engine.checksum()), ("gpu", on_cpu.checksum()));
}

#[test]
fn a_sparse_world_that_fits_only_on_the_cpu_stays_whole_and_finds_the_card_full() {
    static GATE: Mutex<()> = Mutex::new(());
    let backend = slow_card(|source| after_gate(&GATE, source), Some(2 << 20));
    let gate = GATE.lock();
    let mut engine = Engine::new(&conway(""), &backend).unwrap();
    // A card takes 31 KiB for the tile of each block.
    for place in 0..100 {
        engine.paste(&drawn("OO\nOO"), place * 1000 + 5, 5, PasteMode::Or).unwrap();
    }
    drop(gate);
    let refusal = loop {
        match engine.poll_compiler() {
            Ok(()) => assert!(engine.awaits_kernels(), "the card has taken the world"),
            Err(fault) => break fault,
        }
        std::thread::sleep(COMPILER_POLL);
    };
    assert!(matches!(refusal, Fault::GpuFull { .. }), "{refusal:?}");
    assert_eq!((engine.population(), engine.awaits_kernels()), (400.into(), false));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Mesa's GL")]
fn under_opengl_no_other_thread_compiles_while_a_world_is_on_the_card() {
    static LAST_COMPILER: Mutex<Option<ThreadId>> = Mutex::new(None);
    let offer = crate::shared::gpu::adapter_candidates(None)
        .find(|offer| offer.adapter.get_info().backend == wgpu::Backend::Gl);
    let mut gpu = Gpu::open(offer.unwrap().adapter).unwrap();
    gpu.miscompile = Some(|source| {
        *LAST_COMPILER.lock().unwrap() = Some(std::thread::current().id());
        source
    });
    let has_compiled_here = || LAST_COMPILER.lock().unwrap().unwrap() == std::thread::current().id();
    let stand_in = Some(Cpu::new(Some(1), Simd::best()).unwrap());
    let backend = Backend { stand_in, ..on_tiles(card(gpu, Tuning::Fixed(KernelShape::FOR_HARDWARE[1]))) };
    let mut engine = engine_with(&conway("T90,70"), &backend, &drawn(GLIDER), 5, 5);
    poll_compiler_until(&mut engine, |engine| !engine.awaits_kernels());
    assert!(!has_compiled_here());
    engine.set_rule(&rule("B36/S23")).unwrap();
    assert!(has_compiled_here());
    assert_steps_on("gpu", &mut engine);
}
