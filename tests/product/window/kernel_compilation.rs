//! Graphics drivers that compile kernels slowly, or not at all. The window imitates them while its folder holds
//! a file called `slow-compiler` or `no-kernels`.

use super::desktop::Desktop;
use super::driver::Window;
use super::life_screen::{number, run_headless, saved_png};

const SOUP: &str = "--size 300x200 --soup 0.4 --seed 5";

fn open(desktop: &Desktop) -> Window<'_> {
    Window::open(desktop, &format!("{SOUP} --backend gpu"))
}

/// Waits until `backend` steps the world, and checks that it keeps doing so.
fn run_on(window: &mut Window<'_>, backend: &str) {
    let state = window.expect("backend", backend);
    window.run_past(number(&state["generation"]) + 5.0);
    assert_eq!(window.probe()["state"]["backend"], backend);
}

#[test]
fn the_cpu_steps_while_kernels_compile_and_quitting_does_not_wait_for_them() {
    let desktop = Desktop::new();
    std::fs::write(desktop.path("slow-compiler"), "").unwrap();
    let mut window = open(&desktop);
    run_on(&mut window, "cpu");
    std::fs::remove_file(desktop.path("slow-compiler")).unwrap();
    run_on(&mut window, "gpu");

    std::fs::write(desktop.path("slow-compiler"), "").unwrap();
    window.submit_text("r", "B36/S23");
    window.expect("rule", "B36/S23");
    run_on(&mut window, "cpu");
    window.quit();
}

#[test]
fn an_interface_whose_kernels_fail_draws_while_the_next_one_steps() {
    let desktop = Desktop::new();
    std::fs::write(desktop.path("no-kernels"), "").unwrap();
    let mut window = open(&desktop);
    window.expect_notice("gpu-gave-way");
    run_on(&mut window, "gpu");
    window.keys("Return");
    window.expect("running", false);
    // A world that is only watched is not autosaved, but one that the user has stepped is.
    window.keys("n shift+F12");
    let view = saved_png(&desktop);
    assert!(view.pixels().filter(|pixel| pixel.0[1] > 128).count() > 10_000);
    assert_eq!((&window.probe()["interface"], &window.probe()["faults"]), (&"vulkan".into(), &0.into()));
    window.quit();
    let saved = run_headless(&desktop, "--load autosave --generations 0");
    let computed = run_headless(&desktop, &format!("{SOUP} --generations {}", saved["generation"]));
    assert_eq!(saved["checksum"], computed["checksum"]);
}

#[test]
fn with_no_other_interface_the_cpu_steps_and_the_user_is_told() {
    let desktop = Desktop::new();
    std::fs::write(desktop.path("no-kernels"), "").unwrap();
    let mut command = desktop.lifefield(&format!("{SOUP} --backend gpu"));
    let mut window = Window::spawn(&desktop, command.env("WGPU_BACKEND", "vulkan"));
    window.expect_notice("gpu-gave-way-to-cpu");
    run_on(&mut window, "cpu");
    window.quit();
}
