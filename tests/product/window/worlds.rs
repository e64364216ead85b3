//! The endless plane, vast tori, and worlds with twisted seams.

use serde_json::json;

use super::desktop::Desktop;
use super::driver::{Point, Window};
use super::life_screen::{GUN, autosaved_cells, number, run_headless, saved_png};
use crate::polling::wait_until;

fn middle_of_view(window: &mut Window) -> Point {
    window.wait_until_idle();
    let [left, top, right, bottom] = window.control("canvas");
    [(left + right) / 2, (top + bottom) / 2]
}

#[test]
fn a_library_pattern_runs_on_the_plane_as_its_description_says() {
    let desktop = Desktop::new();
    let mut window = Window::open(&desktop, "rabbits --paused --backend cpu");
    assert_eq!(window.wait_until_idle()["edges"], "plane");
    window.submit_text("ctrl+g", "17,331");
    assert_eq!(window.expect("generation", 17_331)["population"], 1744);
    window.control("minimap");
    let state = window.wait_until_idle();
    let live_width = number(&state["bounds"][2]);
    let minimap_width = number(&state["mapped"][2]);
    assert!(live_width > 4000.0 && (live_width..2.0 * live_width).contains(&minimap_width), "{state}");
    window.keys("ctrl+a");
    window.expect("selection", state["bounds"].clone());
    window.keys("f");
    window.wait("the map to go", |probe| probe["controls"]["minimap"].is_null());
}

#[test]
fn single_cells_are_painted_saved_and_found_again_at_two_to_the_sixty() {
    const FAR: i64 = 1 << 60;
    let desktop = Desktop::new();
    let mut window = Window::open(&desktop, "--edges plane --paused");
    window.submit_text("ctrl+j", "2^60, -2^60");
    window.keys("Escape");
    let [x, y] = middle_of_view(&mut window);
    let cell = number(&window.wait_until_idle()["cell_px"]) as i32;
    window.drag(1, &[[x + cell, y], [x + 3 * cell, y]]);
    assert_eq!(window.expect("population", 3)["pointed"], json!([FAR + 3, -FAR]));
    window.keys("n");
    window.expect("bounds", [FAR + 2, FAR - 1, 1, 3]);
    window.quit();

    let mut window = Window::open(&desktop, "--load autosave --paused");
    assert_eq!(window.wait_until_idle()["centre_cell"], json!([FAR, FAR]));
    window.keys(&"bracketleft ".repeat(70));
    window.wait("the farthest view", |probe| number(&probe["state"]["cell_px"]) < 1e-18);
    window.wait_until_idle();
    window.keys("shift+F12");
    let view = saved_png(&desktop);
    assert!((1..=9).contains(&view.pixels().filter(|pixel| pixel.0[1] > 100).count()));
    window.drag(1, &[[x, y]]);
    window.expect_notice("life-zoom-in-to-draw");
    window.keys("f");
    window.expect("centre_cell", [FAR + 2, FAR]);
}

#[test]
fn a_pattern_moves_between_the_plane_and_a_vast_torus_and_back_by_undo() {
    let desktop = Desktop::new();
    std::fs::write(desktop.path("gun.rle"), GUN).unwrap();
    let mut window = Window::open(&desktop, "gun.rle --paused");
    window.wait_until_idle();
    window.keys("ctrl+shift+n");
    window.click("life-torus");
    window.click("life-width");
    window.replace_text("2e9\t2,000,000,000");
    window.keys("Return");
    window.expect("size", "2000000000x2000000000");
    assert!(number(&window.wait_until_idle()["cell_px"]) > 8.0, "the pattern is framed, not the world");
    window.submit_text("ctrl+g", "300");
    assert_eq!(window.expect("generation", 300)["population"], 86);
    window.click("life-more");
    window.click("life-move-to-plane");
    assert_eq!(window.expect("edges", "plane")["population"], 86);
    window.keys("ctrl+z");
    window.expect("edges", "torus");
    window.keys("ctrl+z");
    assert_eq!(window.expect("edges", "plane")["population"], 36);
    // Ctrl+C follows at once, so the window has to hold it back until Ctrl+A has found the selection.
    window.keys("ctrl+a ctrl+c");
    wait_until("the gun is copied", || desktop.clipboard().contains("x = 36, y = 9"));
}

#[test]
fn a_stroke_crosses_a_twisted_seam_unless_the_repeats_are_off() {
    let desktop = Desktop::new();
    let mut window = Window::open(&desktop, "--rule B3/S23:K40,40* --paused");
    window.drag_cells(1, &[[38, 10], [41, 10]]);
    assert_eq!(window.expect("population", 4)["pointed"], json!([1, 10]));
    window.keys("w");
    window.expect("copies", false);
    window.drag_cells(1, &[[39, 20], [42, 20]]);
    assert_eq!(window.expect("population", 5)["pointed"], json!(null));
    window.quit();
    assert_eq!(autosaved_cells(&desktop), [[38, 10], [39, 10], [39, 20], [0, 29], [1, 29]]);
    assert_eq!(Window::open(&desktop, "--size 40x40").wait_until_idle()["copies"], false);
}

#[test]
fn the_new_dialog_makes_every_kind_of_world_in_a_small_window() {
    let desktop = Desktop::sized(640, 480);
    let mut window = Window::open(&desktop, "--size 30x20 --paused --fullscreen --lang de");
    for (clicks, suffix) in [
        ("life-variant-shifted life-top-bottom", json!("T30+1,20")),
        ("life-klein life-variant-shifted life-contents-soup", json!("K30*+1,20")),
        ("life-cross", json!("C30,20")),
        ("life-dead-edges life-variant-endless", json!("P0,20")),
        ("life-sphere preset-40", json!("S40")),
        ("life-plane", json!(null)),
    ] {
        window.wait_until_idle();
        window.keys("ctrl+n");
        for name in clicks.split(' ') {
            window.click(name);
        }
        window.click("life-create");
        assert_eq!(window.expect("suffix", suffix)["population"] == 0, !clicks.contains("soup"));
    }
}

#[test]
fn b0_runs_on_the_plane_unless_the_rule_has_dying_states() {
    let desktop = Desktop::new();
    let mut window = Window::open(&desktop, "glider --paused");
    window.wait_until_idle();
    window.keys("r");
    window.click("rules-edit");
    window.click("life-born-with-0");
    window.expect("rule", "B03/S23");
    window.keys("Escape");
    window.expect("rule_panel", false);
    assert_eq!(window.wait_until_idle()["edges"], "plane");
    window.click("life-more");
    window.click("life-move-to-torus");
    window.expect("size", "1024x1024");
    window.submit_text("r", "23/03/3");
    window.expect("rule", "23/03/3");
    window.click("life-more");
    window.click("life-move-to-plane");
    window.expect_notice("world-b0-endless");
    assert_eq!(window.wait_until_idle()["edges"], "torus");
}

#[test]
fn a_growing_plane_leaves_the_gpu_then_pauses_for_lack_of_memory_and_is_kept() {
    let desktop = Desktop::new();
    std::fs::write(desktop.path("seeds.rle"), "x = 2, y = 3, rule = B2/S\n2o2$o!").unwrap();
    let mut window = Window::open(&desktop, "seeds.rle --backend gpu --algorithm tiles --memory 1M --paused");
    assert_eq!(window.wait_until_idle()["backend"], "gpu");
    window.keys(&format!("Return {}", "plus ".repeat(12)));
    window.expect_notice("life-moved-to-cpu");
    window.expect_notice("life-cannot-grow");
    // The notices can arrive while the status is still the paused one from the start.
    let state = window.expect_all(json!({ "running": false, "backend": "cpu" }));
    window.quit();
    let computed =
        run_headless(&desktop, &format!("seeds.rle --edges plane --generations {}", state["generation"]));
    assert_eq!(run_headless(&desktop, "--load autosave --generations 0")["checksum"], computed["checksum"]);
}
