//! Imitations of drivers that miscompile, hang, or silently drop work.

use super::*;
use crate::shared::gpu::DeviceFault;

pub fn miscompiling(miscompile: fn(String) -> String) -> Gpu {
    let mut gpu = Gpu::private_for_tests(wgpu::Limits::default());
    gpu.miscompile = Some(miscompile);
    gpu
}

/// Makes every stepping kernel compute one generation too few.
pub fn shorten_passes(source: String) -> String {
    source.replace("dispatch.depth", "max(dispatch.depth - 1u, 1u)")
}

fn shorten_passes_of_eight_rows(source: String) -> String {
    if source.contains("const ROWS = 8u") { shorten_passes(source) } else { source }
}

fn small_soup(gpu: Gpu, tuning: Tuning) -> Engine {
    let cells = SOUP.cells(Size { width: 90, height: 70 });
    engine_with(&conway("T90,70"), &on_tiles(card(gpu, tuning)), &cells, 0, 0)
}

#[test]
fn a_kernel_that_gives_wrong_cells_is_never_used() {
    let gpu = miscompiling(shorten_passes_of_eight_rows);
    let tuning = Tuning::by_trial(None);
    tuning.remember(&gpu.adapter, KernelShape::FOR_HARDWARE[0]);
    let mut engine = small_soup(gpu, tuning);
    assert_steps_exactly(&mut engine, &[35]);
    assert_eq!(engine.kernel().unwrap().shape, KernelShape::FOR_HARDWARE[1].to_string());
}

#[test]
fn with_no_right_kernel_the_world_stays_as_it_was() {
    for miscompile in [shorten_passes, |source: String| source.replace("dispatch.depth", "no WGSL")] {
        let mut engine = small_soup(miscompiling(miscompile), Tuning::Fixed(KernelShape::FOR_HARDWARE[1]));
        let before = everything(&mut engine);
        assert!(matches!(engine.advance(5), Err(Fault::NoWorkingKernel { .. })));
        assert_holds(&mut engine, &before);
    }
}

#[test]
fn soups_that_the_card_gets_wrong_are_made_by_the_cpu() {
    let gpu = miscompiling(|source| source.replace(".density", ".row"));
    let world = conway("T900,1500");
    let [wrong, right] = [on_tiles(card(gpu, Tuning::by_trial(None))), cpu(Simd::best())].map(|backend| {
        let mut engine = Engine::new(&world, &backend).unwrap();
        engine.fill(world.topology.extent(), Fill::Soup(SOUP)).unwrap();
        engine.checksum()
    });
    assert_eq!(wrong, right);
}

#[test]
fn work_that_is_reported_finished_but_was_not_done_loses_the_device() {
    let gpu = miscompiling(|source| source.replace("stamps += 1u", "stamps += 0u"));
    assert_eq!(
        small_soup(gpu, Tuning::Fixed(KernelShape::FOR_HARDWARE[1])).advance(5),
        Err(Fault::Device(DeviceFault::Lost))
    );
}

#[test]
fn a_wait_for_a_device_that_hangs_times_out() {
    let gpu = Gpu::private_for_tests(wgpu::Limits::default());
    let mut engine = small_soup(gpu.clone(), Tuning::Fixed(KernelShape::FOR_HARDWARE[1]));
    assert_steps_exactly(&mut engine, &[5]);
    gpu.imitate_hang();
    assert_eq!(engine.advance(5), Err(Fault::Device(DeviceFault::TimedOut)));
    assert_eq!(gpu.check(), Err(DeviceFault::TimedOut));
}

#[test]
fn a_driver_that_compiles_no_kernel_is_found_out_and_can_still_draw() {
    let gpu = miscompiling(|_| "no WGSL".to_owned());
    let refusal = Card::new(gpu.clone(), Tuning::by_trial(None)).check_limits_and_compiler();
    assert_eq!((refusal.unwrap_err().key(), gpu.check()), ("gpu-no-shaders", Ok(())));
}

#[test]
fn the_check_names_the_kernels_that_are_wrong_and_no_others() {
    let checks = check_kernels(&miscompiling(shorten_passes_of_eight_rows)).unwrap();
    assert_eq!(checks.iter().filter(|check| check.name.contains("8x8")).count(), 4);
    for KernelCheck { name, is_right } in checks {
        assert_eq!(is_right, Ok(!name.contains("8x8")), "{name}");
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Mesa's GL")]
fn kernels_share_the_device_of_the_window_except_under_opengl() {
    for (interface, is_apart) in [(wgpu::Backend::Vulkan, false), (wgpu::Backend::Gl, true)] {
        let offer = crate::shared::gpu::adapter_candidates(None)
            .find(|offer| offer.adapter.get_info().backend == interface);
        let window = Gpu::open(offer.unwrap().adapter).unwrap();
        let backend =
            Backend::from(Fallback::new(BackendChoice::Gpu, None, Some(&window), None).unwrap().processor());
        let card = backend.card().unwrap();
        assert_eq!((card.gpu.adapter.get_info().backend, card.is_apart_from_window), (interface, is_apart));
    }
}
