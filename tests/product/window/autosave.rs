//! However the window ends, the user's work is autosaved.

use serde_json::{Value, json};

use super::desktop::Desktop;
use super::driver::Window;
use super::life_screen::{number, run_headless};
use crate::polling::wait_until;

/// Opens a paused world, and paints a line of `cells` live cells in it.
fn painted(desktop: &Desktop, cells: i32) -> Window<'_> {
    let mut window = Window::open(desktop, "--size 40x40 --paused");
    window.drag_cells(1, &[[5, 5], [4 + cells, 5]]);
    window.expect("population", cells);
    window
}

/// Opens a soup and steps it once. Also returns the checksum that it then has. A step is not autosaved in the
/// background for some seconds, so an autosave with that checksum comes from closing.
fn stepped<'a>(desktop: &'a Desktop, seed: u32, options: &str) -> (Window<'a>, Value) {
    let soup = format!("--size 60x60 --soup 0.4 --seed {seed}");
    let expected = run_headless(desktop, &format!("{soup} --generations 1"))["checksum"].take();
    let mut window = Window::open(desktop, &format!("{soup} --paused {options}"));
    window.keys("n");
    window.expect("generation", 1);
    (window, expected)
}

fn autosave(desktop: &Desktop) -> Value {
    run_headless(desktop, "--load autosave --generations 0")
}

#[test]
fn a_resumed_world_goes_back_to_what_was_drawn() {
    let desktop = Desktop::new();
    let mut window = painted(&desktop, 10);
    window.submit_text("ctrl+g", "129");
    window.expect("generation", 129);
    window.quit();

    let mut window = Window::open(&desktop, "--load autosave --paused");
    window.expect("generation", 129);
    window.keys("b");
    window.expect("generation", 128);
    window.keys("ctrl+r");
    // The empty start may be shown before the stroke has been replayed.
    window.expect_all(json!({ "generation": 0, "population": 10 }));
    window.quit();
}

#[test]
fn the_world_is_saved_after_signals_and_the_end_of_the_x_server() {
    let desktop = Desktop::new();
    let (window, expected) = stepped(&desktop, 1, "");
    window.signal("INT");
    window.expect_exit(0);
    assert_eq!(autosave(&desktop)["checksum"], expected);

    let (mut window, expected) = stepped(&desktop, 2, "");
    window.click("screen-battle");
    window.wait("the battle screen", |probe| probe["screen"] == "battle");
    desktop.xdotool(&format!("windowminimize {}", window.id));
    window.wait("the window to go", |probe| probe["minimised"] == true);
    window.signal("TERM HUP TERM");
    window.expect_exit(0);
    assert_eq!(autosave(&desktop)["checksum"], expected);

    let (window, expected) = stepped(&desktop, 3, "");
    desktop.end_server();
    window.expect_exit(1);
    assert_eq!(autosave(&desktop)["checksum"], expected);
}

#[test]
fn resume_opens_the_autosave_that_was_offered_even_after_a_newer_one() {
    let desktop = Desktop::new();
    painted(&desktop, 3).quit();
    let mut window = Window::open(&desktop, "");
    window.control("life-resume-button");
    run_headless(&desktop, "block --generations 0 --save autosave");
    assert_eq!(autosave(&desktop)["population"], 4);
    window.click("life-resume-button");
    assert_eq!(window.expect("size", "40x40")["population"], 3);
}

#[test]
fn the_world_is_saved_despite_a_kill_or_a_panic() {
    let desktop = Desktop::new();
    let mut window = painted(&desktop, 3);
    let is_saved = || {
        let output = desktop.lifefield("run --load autosave --generations 0 --backend cpu").output().unwrap();
        String::from_utf8_lossy(&output.stdout).contains("population 3")
    };
    wait_until("the world is autosaved in the background", is_saved);
    window.signal("KILL");
    window.wait_for_end();
    assert_eq!(autosave(&desktop)["population"], 3);

    let (mut window, expected) = stepped(&desktop, 1, "");
    // This key makes the window panic.
    window.keys("ctrl+shift+F8");
    assert_eq!(window.wait_for_end().code(), Some(101));
    assert_eq!(autosave(&desktop)["checksum"], expected);
}

#[test]
fn closing_during_a_step_back_saves_the_generation_before_or_after_it() {
    const SOUP: &str = "--size 4096x4096 --soup 0.35 --rule B34/S34";
    let desktop = Desktop::new();
    let mut window = Window::open(&desktop, SOUP);
    window.keys(&"plus ".repeat(9));
    window.run_past(660.0);
    window.keys("space");
    let seen = number(&window.expect("running", false)["generation"]);
    window.keys("b");
    window.quit();
    let saved = autosave(&desktop);
    assert!([seen - 1.0, seen].contains(&number(&saved["generation"])), "{seen}: {saved}");
    let computed = run_headless(&desktop, &format!("{SOUP} --generations {}", saved["generation"]));
    assert_eq!(saved["checksum"], computed["checksum"]);
}

#[test]
fn the_world_survives_a_device_lost_in_mid_frame_whether_or_not_a_new_one_opens() {
    let desktop = Desktop::new();
    let (mut window, _) = stepped(&desktop, 1, "--backend gpu");
    // Ctrl+Shift+F10 destroys the device in mid-frame, and no new one opens while the file `no-device` exists.
    std::fs::write(desktop.path("no-device"), "").unwrap();
    window.keys("ctrl+shift+F10");
    // Without a device no frames are drawn, so there is no probe to wait for.
    std::thread::sleep(std::time::Duration::from_secs(1));
    assert_eq!(window.probe()["faults"], 0);
    std::fs::remove_file(desktop.path("no-device")).unwrap();
    window.expect_notice("life-recovered");
    // The notice can arrive before the status that follows the recovery, so a step first makes the status
    // fresh. The CPU may take that step, while the new device compiles its kernels.
    window.keys("n");
    window.expect("generation", 2);
    window.expect("backend", "gpu");
    window.keys("n");
    assert_eq!(window.expect("generation", 3)["backend"], "gpu");

    std::fs::write(desktop.path("no-device"), "").unwrap();
    window.keys("ctrl+shift+F10");
    window.expect_exit(1);
    let computed = run_headless(&desktop, "--size 60x60 --soup 0.4 --seed 1 --generations 3");
    assert_eq!(autosave(&desktop)["checksum"], computed["checksum"]);
}
