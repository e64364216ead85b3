//! HashLife in the window: its speeds, pinning it, and working on a tree.

use serde_json::json;

use super::desktop::Desktop;
use super::driver::Window;
use super::life_screen::{GUN, number, run_headless};
use crate::polling::wait_until;

/// A generation at which the gun's stream of gliders, one every 30 generations, is too long to turn into tiles.
const FAR: u64 = 30 << 36;
const FAR_POPULATION: u64 = 36 + 5 * (FAR / 30);

fn gun_at_far_generation(desktop: &Desktop) -> Window<'_> {
    std::fs::write(desktop.path("gun.rle"), GUN).unwrap();
    let mut window = Window::open(desktop, "gun.rle --paused --backend cpu");
    window.submit_text("ctrl+g", &FAR.to_string());
    let state = window.expect("generation", FAR);
    assert_eq!((&state["population"], &state["algorithm"]), (&json!(FAR_POPULATION), &json!("hashlife")));
    window
}

#[test]
fn speeds_go_past_max_only_where_hashlife_can_run() {
    let desktop = Desktop::new();
    let mut window = Window::open(&desktop, "gosper-gun --paused --algorithm hashlife");
    window.wait_until_idle();
    window.keys(&"plus ".repeat(12));
    window.expect("pace", "Steps { exponent: 20 }");
    window.keys("Return");
    window.run_past(5e6);
    assert_eq!(
        window.probe()["state"]["generation"].as_u64().unwrap() % (1 << 20),
        0,
        "only complete steps are shown"
    );
    window.control("life-per-step");
    window.keys(&"plus ".repeat(12));
    window.control("life-accelerating");
    window.run_past(1e9);

    window.keys("ctrl+n");
    window.click("life-klein");
    window.click("life-create");
    window.expect("pace", "Full");
    window.keys("plus minus");
    window.expect("speed", 1e6);
    assert!(window.probe()["controls"]["life-pinned"].is_null(), "a Klein bottle has nothing to choose");
}

#[test]
fn a_torus_runs_in_steps_and_is_painted_across_its_seam() {
    let desktop = Desktop::new();
    let mut window = Window::open(&desktop, "glider --size 40x30 --paused --backend cpu");
    assert_eq!(window.wait_until_idle()["algorithm"], "tiles");
    assert!(window.probe()["controls"]["life-auto"].is_null(), "the usual algorithm needs no remark");
    window.keys(&format!("{} Return", "plus ".repeat(24)));
    window.run_past(1e12);
    window.keys("Return");
    window.expect("running", false);
    window.keys("a");
    window.click("life-hashlife");
    window.expect("algorithm", "hashlife");
    window.keys("ctrl+a ctrl+x");
    window.expect("population", 0);
    window.drag_cells(1, &[[38, 5], [41, 5]]);
    window.expect("population", 4);
    window.keys("n");
    window.expect("population", 6);
}

#[test]
fn an_algorithm_is_pinned_from_the_status_bar() {
    let desktop = Desktop::new();
    let mut window = Window::open(&desktop, "gosper-gun --paused --backend cpu");
    window.wait_until_idle();
    window.click("life-auto");
    window.click("life-hashlife");
    assert_eq!(window.expect("pinned", "hashlife")["algorithm"], "hashlife");
    window.click("life-pinned");
    window.click("life-tiles");
    assert_eq!(window.expect("pinned", "tiles")["algorithm"], "tiles");
    window.keys(&"plus ".repeat(14));
    window.keys("n");
    assert_eq!(window.expect("generation", 1)["pace"], "Full");
    window.keys("a");
    window.click("life-automatic");
    assert_eq!(window.expect("pinned", json!(null))["population"], 39);
}

#[test]
fn a_vast_tree_is_painted_on_cut_pasted_undone_and_kept() {
    let desktop = Desktop::new();
    let mut window = gun_at_far_generation(&desktop);
    window.drag_cells(1, &[[2, -3], [4, -3]]);
    window.expect("population", FAR_POPULATION + 3);
    window.keys("ctrl+z");
    assert_eq!(window.expect("population", FAR_POPULATION)["generation"], FAR);
    window.keys("ctrl+shift+z");
    window.expect("population", FAR_POPULATION + 3);

    window.keys("ctrl+a ctrl+x");
    window.expect("population", 0);
    wait_until("macrocell text is copied", || desktop.clipboard().starts_with("[M2]"));
    window.keys("ctrl+v");
    window.expect("ghost", true);
    window.keys("greater Return");
    window.expect("population", FAR_POPULATION + 3);
    window.keys("ctrl+z ctrl+z ctrl+z");
    window.expect("population", FAR_POPULATION);

    window.keys("a");
    window.click("life-tiles");
    window.expect_notice("tree-too-large-to-flatten");
    assert_eq!(window.wait_until_idle()["pinned"], json!(null));
    window.quit();
    let computed = run_headless(&desktop, &format!("gun.rle --edges plane --generations {FAR}"));
    assert_eq!(run_headless(&desktop, "--load autosave --generations 0")["checksum"], computed["checksum"]);
}

#[test]
fn a_long_step_allows_painting_and_stops_at_escape() {
    let desktop = Desktop::new();
    // Under the rule Seeds this pattern grows chaotically for ever, so a huge step never ends.
    std::fs::write(desktop.path("seeds.rle"), "x = 4, y = 3, rule = B2/S\n2o$o2bo$2bo!").unwrap();
    let mut window = Window::open(&desktop, "seeds.rle --paused --algorithm hashlife");
    let point = window.cell_centre(1, 1);
    window.keys(&format!("{} Return", "plus ".repeat(16)));
    window.control("progress");
    window.drag(1, &[point]);
    // The stroke interrupts the step, and Escape can stop only a step that shows its progress.
    window.wait("the step to resume after the stroke", |probe| {
        let shows = |name: &str| probe["controls"][name].is_array();
        shows("life-undo") && shows("progress") && probe["state"]["wet"] == false
    });
    window.keys("Escape");
    window.expect("running", false);
    let state = window.wait_until_idle();
    assert!((1.0..1e6).contains(&number(&state["generation"])) && state["population"] != 0, "{state}");
}
