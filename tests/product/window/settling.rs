//! Running until the world settles, the graph's peak, and the activity view.

use super::desktop::Desktop;
use super::driver::Window;
use super::life_screen::saved_png;

#[test]
fn the_acorn_runs_until_it_settles_and_only_its_gliders_still_glow() {
    let desktop = Desktop::new();
    let mut window = Window::open(&desktop, "acorn --paused --backend cpu");
    window.wait_until_idle();
    window.keys("g");
    window.click("life-settle");
    window.expect_notice("settle-constant");
    assert_eq!(window.expect("generation", 5206)["running"], false);
    window.control("graph-peak");

    window.keys("v");
    window.control("activity-legend");
    window.wait_until_idle();
    window.keys("shift+F12");
    let view = saved_png(&desktop);
    let greenest = view.pixels().map(|pixel| pixel.0[1]).max().unwrap();
    assert!((30..80).contains(&greenest), "the gliders have left the view, and the ash is dim: {greenest}");

    window.submit_text("ctrl+g", "1e9");
    window.control("graph-highest-sample");
}

#[test]
fn escape_stops_a_world_that_never_settles() {
    let desktop = Desktop::new();
    let mut window =
        Window::open(&desktop, "--size 200x200 --soup 0.5 --rule B34/S34 --paused --backend cpu");
    window.wait_until_idle();
    window.keys("u");
    window.control("progress");
    window.run_past(100.0);
    window.keys("Escape");
    assert_eq!(window.wait_until_idle()["running"], false);
}
