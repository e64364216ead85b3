//! Tests of a document without a worker: autosaves, and recovery from device faults.
//!
//! In `document.edit(step, edit, at_rest)`, `step` numbers the undo step, and `at_rest` says that the world
//! is paused.

mod commands;
mod ranges;
mod rule_files;

use std::time::{Duration, Instant};

use super::*;
use crate::life::engine::tests::drivers::{miscompiling, shorten_passes};
use crate::life::engine::{BackendChoice, Fallback, Fill, Processor};
use crate::life::pattern::Overrides;
use crate::life::store::{AUTOSAVE, Saves, StoreChoice};
use crate::life::world::{Density, Size, Soup};
use crate::shared::gpu::{DeviceFault, Gpu};

/// Returns the options for a soup that fills a square torus.
pub fn soup(side: i64) -> StartOptions {
    let overrides = Overrides { size: Some(Size { width: side, height: side }), ..Default::default() };
    StartOptions { overrides, soup: Some(Soup { density: Density::new(0.4), seed: 3 }), ..Default::default() }
}

pub fn cpu() -> Backends {
    Backends::new(BackendChoice::Cpu, Some(1), None, None).unwrap()
}

/// Returns back ends that treat `gpu` as hardware, so that `auto` uses it even if it is a software adapter.
pub fn on(gpu: &Gpu, choice: BackendChoice) -> Backends {
    Backends::from_fallback(choice, Fallback::on(gpu, choice))
}

pub fn invert(side: i64) -> Edit {
    Edit::Fill { rect: Size { width: side, height: side }.rect(), fill: Fill::Invert }
}

fn destroy_device(gpu: &Gpu) {
    gpu.device.destroy();
    gpu.wait(gpu.submit([])).unwrap_err();
}

struct DataDir(tempfile::TempDir);

impl DataDir {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn saves(&self) -> Saves {
        Saves::new(self.0.path(), StoreChoice::Files)
    }

    fn open(&self, start: &StartOptions, backends: Backends, budget: HistoryBudget) -> Document {
        Document::open(start, backends, self.saves(), budget, &mut |_| Ok(())).unwrap()
    }

    fn open_with_timeline(&self, start: &StartOptions, backends: Backends) -> Document {
        self.open(start, backends, HistoryBudget::for_timeline(self.0.path()))
    }

    /// Returns the [`state`] of every save, the newest first.
    fn states(&self) -> Vec<(u64, u64)> {
        let load = |name| StartOptions { origin: WorldOrigin::Save(name), ..Default::default() };
        let names = self.saves().list().saves.into_iter().map(|save| save.name);
        names.map(|name| state(&mut self.open_with_timeline(&load(name), cpu()))).collect()
    }
}

/// Returns the generation and the checksum.
fn state(document: &mut Document) -> (u64, u64) {
    (document.engine().generation().saturating_u64(), document.engine().checksum().unwrap())
}

fn run(document: &mut Document, generations: u64) {
    let goal = document.engine().generation() + generations;
    document.run(Some(&goal), Duration::MAX).unwrap();
}

/// Writes any autosave that would ever become due, and waits for it.
fn force_autosave(document: &mut Document) {
    document.autosave_if_due(Instant::now() + Duration::from_secs(1_000_000), &mut |_| Ok(()));
    document.wait_for_autosave();
}

#[test]
fn work_is_autosaved_as_it_goes_and_only_when_it_has_changed() {
    for memory_bytes in [1 << 30, 0] {
        let folder = DataDir::new();
        let budget = HistoryBudget { memory_bytes, ..HistoryBudget::for_timeline(folder.0.path()) };
        let mut document = folder.open(&soup(1100), cpu(), budget);
        assert_eq!(document.next_autosave(), None);
        for step in 0..2 {
            document.edit(step, invert(5), true).unwrap();
            run(&mut document, 3);
            force_autosave(&mut document);
            assert_eq!((folder.states(), document.next_autosave()), (vec![state(&mut document)], None));
        }
        // The intermediate states of a seek are not saved.
        let kept = folder.states();
        if document.seek(5.into()).is_ok() {
            force_autosave(&mut document);
            assert_eq!(folder.states(), kept);
        }
    }
}

#[test]
fn an_autosave_waits_until_it_is_due_and_input_postpones_it() {
    let folder = DataDir::new();
    let budget = HistoryBudget { memory_bytes: 0, ..HistoryBudget::for_timeline(folder.0.path()) };
    let mut document = folder.open(&soup(600), cpu(), budget);
    let before = Instant::now();
    run(&mut document, 1);
    document.keep_autosaving();
    let due = document.next_autosave().unwrap();
    document.autosave_if_due(due - Duration::from_millis(1), &mut |_| panic!("too early"));
    document.autosave_if_due(due, &mut |_| Err(Cancelled));
    assert!(folder.states().is_empty() && document.next_autosave().is_some_and(|next| next > before));
    assert_eq!(document.take_warnings(), []);
}

#[test]
fn each_world_keeps_its_own_autosave_and_opening_makes_none() {
    let folder = DataDir::new();
    let mut document = folder.open_with_timeline(&soup(64), cpu());
    document.edit(1, invert(5), true).unwrap();
    let drawing = state(&mut document);
    for step in 2..5 {
        let start = soup(70 + step as i64);
        let next = start.open(&cpu(), &folder.saves(), &mut |_| Ok(())).unwrap();
        document.replace(Some(step), next, Some(&start), &mut |_| Ok(())).unwrap();
        force_autosave(&mut document);
        assert_eq!(folder.states(), [drawing]);
    }
    document.edit(5, invert(9), true).unwrap();
    let second = state(&mut document);
    document.restart(6, None, &mut |_| Ok(())).unwrap();
    document.close(Instant::now()).unwrap();
    assert_eq!(folder.states(), [second, drawing]);

    // Undo returns to the earlier branch, which overwrites its own autosave instead of adding one.
    document.undo(&mut |_| Ok(())).unwrap();
    document
        .with_intact_world(Instant::now() + Duration::from_secs(60), |document| {
            document.edit(7, invert(2), true)
        })
        .unwrap();
    document.close(Instant::now()).unwrap();
    assert_eq!(folder.states(), [state(&mut document), drawing]);
}

#[test]
fn a_failing_store_causes_only_one_warning() {
    let folder = DataDir::new();
    let mut document = folder.open_with_timeline(&soup(64), cpu());
    std::fs::write(folder.0.path().join("file"), "").unwrap();
    document.saves = Saves::new(folder.0.path().join("file"), StoreChoice::Files);
    document.restart(0, None, &mut |_| Ok(())).unwrap();
    for step in 1..4 {
        document.edit(step, invert(step as i64), true).unwrap();
        force_autosave(&mut document);
    }
    assert_eq!(document.take_warnings().len(), 1);
    assert!(document.close(Instant::now()).is_err());
}

#[test]
fn closing_without_a_device_saves_the_world_from_the_cpu() {
    // With no room for a checkpoint, recovery opens the pattern again.
    for memory_bytes in [1 << 30, 1000] {
        let folder = DataDir::new();
        let gpu = Gpu::private_for_tests(Default::default());
        let budget =
            HistoryBudget { memory_bytes, disk_bytes: 0, ..HistoryBudget::for_timeline(folder.0.path()) };
        let start = StartOptions { origin: WorldOrigin::File("acorn".into()), ..Default::default() };
        let mut document = folder.open(&start, on(&gpu, BackendChoice::Gpu), budget);
        run(&mut document, 20);
        document.edit(1, invert(5), false).unwrap();
        run(&mut document, 20);
        let expected = state(&mut document);
        gpu.device.destroy();
        document.close(Instant::now()).unwrap();
        assert_eq!(folder.states(), [expected]);
        assert!(folder.saves().load(AUTOSAVE).is_ok());
    }
}

#[test]
fn recovery_honours_the_backend_the_threads_and_the_memory() {
    use BackendChoice::{Auto, Gpu as GpuOnly};
    use DeviceFault::{Lost, OutOfMemory};
    for (choice, fault, has_device, is_on_gpu) in
        [(GpuOnly, OutOfMemory, true, true), (GpuOnly, Lost, false, false), (Auto, OutOfMemory, true, false)]
    {
        let folder = DataDir::new();
        let gpu = Gpu::private_for_tests(Default::default());
        let mut document =
            folder.open_with_timeline(&soup(100), on(&gpu, choice).with_memory_limit(Some(9 << 20)));
        run(&mut document, 9);
        let expected = state(&mut document);
        destroy_device(&gpu);
        let recovery = document.recover(&fault, || has_device.then(Gpu::for_tests)).unwrap();
        assert_eq!(recovery.is_rescue, !has_device);
        assert_eq!(document.engine().backend().memory_limit, Some(9 << 20));
        assert_eq!(document.with_intact_world(Instant::now(), |document| Ok(state(document))), Ok(expected));
        match &document.engine().backend().processor {
            Processor::Cpu(cpu) => assert!(!is_on_gpu && cpu.threads() == 1),
            Processor::Gpu(_) => assert!(is_on_gpu),
        }
    }
}

#[test]
fn auto_takes_the_cpu_for_a_world_that_the_card_refuses() {
    let gpu = Gpu::private_for_tests(Default::default());
    gpu.report(DeviceFault::OutOfMemory);
    let world = DataDir::new().open_with_timeline(&soup(64), cpu()).engine().world().clone();
    assert_eq!(on(&gpu, BackendChoice::Auto).engine(&world).unwrap().backend().kind(), "cpu");
    assert!(on(&gpu, BackendChoice::Gpu).engine(&world).is_err());
}

#[test]
fn a_run_continues_after_its_device_is_lost_or_hangs() {
    let folder = DataDir::new();
    let advance = |document: &mut Document, target: u64| {
        assert!(document.advance_towards(&target.into(), Duration::MAX, &mut |_| Ok(())).is_ok());
        document.engine().generation().saturating_u64()
    };
    let mut undisturbed = folder.open(&soup(100), cpu(), HistoryBudget::for_recovery());
    advance(&mut undisturbed, 90);
    assert_eq!((undisturbed.timeline.history.memory(), undisturbed.timeline.history.disk_bytes()), (0, 0));

    for (resumes_at, hangs) in [(0, false), (30, false), (30, true)] {
        let gpu = Gpu::private_for_tests(Default::default());
        let mut document =
            folder.open(&soup(100), on(&gpu, BackendChoice::Gpu), HistoryBudget::for_recovery());
        advance(&mut document, 30);
        document.timeline.checkpoint_for_recovery(resumes_at > 0, &mut |_| Ok(()));
        advance(&mut document, 60);
        if hangs {
            gpu.imitate_hang()
        } else {
            gpu.device.destroy()
        }
        // The first call recovers to the checkpoint, the second catches up, and the third reaches the target.
        assert_eq!([0; 3].map(|_| advance(&mut document, 90)), [resumes_at, 60, 90]);
        assert_eq!(state(&mut document), state(&mut undisturbed));
    }
}

fn warnings(document: &mut Document) -> Vec<&'static str> {
    document.take_warnings().iter().map(|warning| warning.key()).collect()
}

/// Waits for the kernels to compile, and returns the graphics API that the world then runs on.
fn graphics_api(document: &mut Document) -> Option<wgpu::Backend> {
    let timeline = &mut document.timeline;
    while timeline.engine.awaits_kernels() {
        std::thread::sleep(crate::life::engine::COMPILER_POLL);
        timeline.backends.retry_with_fallback(&mut timeline.engine, |engine| engine.poll_compiler()).unwrap();
    }
    timeline.engine.backend_in_use().gpu().map(|gpu| gpu.adapter.get_info().backend)
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Mesa's GL")]
fn failing_kernels_cause_a_fallback_to_another_graphics_api_with_one_notice() {
    let folder = DataDir::new();
    let mut expected = folder.open_with_timeline(&soup(100), cpu());
    run(&mut expected, 40);
    let break_kernel = |source: String| source.replace("fn patch_row", "no WGSL");
    for (gpu, choice) in [
        (miscompiling(break_kernel), BackendChoice::Auto),
        (miscompiling(break_kernel), BackendChoice::Gpu),
        (miscompiling(shorten_passes), BackendChoice::Gpu),
    ] {
        let backends = on(&gpu, choice);
        backends.fallback().waits_for_kernels = choice == BackendChoice::Gpu;
        let mut document = folder.open_with_timeline(&soup(100), backends);
        run(&mut document, 20);
        let next = graphics_api(&mut document);
        assert!(next.is_some_and(|next| next != gpu.adapter.get_info().backend), "{next:?}");
        run(&mut document, 20);
        assert_eq!(state(&mut document), state(&mut expected));
        document.restart(1, None, &mut |_| Ok(())).unwrap();
        assert_eq!((graphics_api(&mut document), warnings(&mut document)), (next, vec!["gpu-gave-way"]));
    }
}

#[test]
fn when_every_adapter_has_failed_the_cpu_takes_over_with_a_notice() {
    let folder = DataDir::new();
    let backends = on(&miscompiling(shorten_passes), BackendChoice::Gpu);
    backends
        .fallback()
        .count_as_failed(crate::shared::gpu::adapter_candidates(None).map(|offer| offer.adapter));
    let mut failing = folder.open_with_timeline(&soup(100), backends);
    let mut expected = folder.open_with_timeline(&soup(100), cpu());
    run(&mut failing, 40);
    run(&mut expected, 40);
    assert_eq!(state(&mut failing), state(&mut expected));
    assert_eq!(warnings(&mut failing), ["gpu-gave-way-to-cpu"]);
    failing.restart(1, None, &mut |_| Ok(())).unwrap();
    assert_eq!((graphics_api(&mut failing), failing.take_warnings()), (None, Vec::new()));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Mesa's GL")]
fn two_faults_without_progress_cause_a_fallback_to_another_graphics_api() {
    let folder = DataDir::new();
    let mut gpu = Gpu::private_for_tests(Default::default());
    let first = gpu.adapter.get_info().backend;
    let mut document = folder.open_with_timeline(&soup(100), on(&gpu, BackendChoice::Gpu));
    let expected = state(&mut document);
    for keeps_api in [true, false] {
        destroy_device(&gpu);
        gpu = Gpu::private_for_tests(Default::default());
        assert!(!document.recover(&DeviceFault::Lost, || Some(gpu.clone())).unwrap().is_rescue);
        assert_eq!(graphics_api(&mut document).unwrap() == first, keeps_api);
    }
    assert_eq!(warnings(&mut document), ["gpu-gave-way"]);
    assert_eq!(document.with_intact_world(Instant::now(), |document| Ok(state(document))), Ok(expected));
}
