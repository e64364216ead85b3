//! Painting and selecting with the mouse, and the pictures that the window shows and saves.

use std::time::Duration;

use super::desktop::Desktop;
use super::driver::Window;
use super::life_screen::{GUN, autosaved_cells, number, saved_picture, saved_png};
use crate::polling::{eventually, wait_until};

#[test]
fn left_and_right_drags_paint_and_erase_without_gaps_across_the_seam() {
    for backend in ["cpu", "gpu"] {
        let desktop = Desktop::new();
        let mut window = Window::open(&desktop, &format!("--size 40x40 --paused --backend {backend}"));
        window.drag_cells(1, &[[35, 20], [44, 20], [44, 25]]);
        window.expect("population", 15);
        window.drag_cells(3, &[[38, 20], [41, 20]]);
        window.expect("population", 11);
        window.drag_cells(1, &[[10, 10], [20, 20], [20, 5]]);
        window.expect("population", 37);
        window.keys("ctrl+z");
        window.expect("population", 11);
        window.quit();
        let across = [2, 3, 4, 35, 36, 37].map(|col| [col, 20]);
        assert_eq!(
            autosaved_cells(&desktop),
            across.into_iter().chain((21..=25).map(|row| [4, row])).collect::<Vec<_>>()
        );
    }
}

#[test]
fn a_selection_wraps_over_the_seam_and_the_clipboard_carries_it() {
    let desktop = Desktop::new();
    let mut window = Window::open(&desktop, "--size 40x40 --paused");
    window.drag_cells(1, &[[39, 10], [41, 10], [41, 11]]);
    window.expect("population", 4);
    window.keys("F4");
    window.expect("tool", "Select");
    window.drag_cells(1, &[[39, 10], [41, 12]]);
    window.expect("selection", [39, 10, 3, 3]);
    window.keys("greater ctrl+x");
    window.expect("population", 0);
    wait_until("the rotated cells are copied", || desktop.clipboard().contains("\nbo$bo$2o!"));
    window.keys("ctrl+v");
    window.expect("ghost", true);
    window.keys("x");
    window.drag_cells(1, &[[0, 30]]);
    window.expect("population", 4);
    window.quit();
    assert_eq!(autosaved_cells(&desktop), [[39, 29], [39, 30], [0, 31], [39, 31]]);
}

#[test]
fn one_cell_of_a_huge_world_can_be_found_painted_and_found_again() {
    let desktop = Desktop::new();
    let mut window = Window::open(&desktop, "--size 65536x65536 --paused");
    window.submit_text("ctrl+j", "65535, 0");
    window.keys("Escape");
    let centre = window.wait_until_idle()["centre"].clone();
    let [col, row] = [0, 1].map(|axis| number(&centre[axis]).floor() as i32);
    window.drag_cells(1, &[[col, row]]);
    assert_eq!(window.expect("population", 1)["pointed"], serde_json::json!([65535, 0]));
    window.click("minimap");
    window
        .wait("a jump", |probe| (number(&probe["state"]["centre"][0]) - number(&centre[0])).abs() > 30_000.0);
    window.keys("f");
    window.wait("the fit", |probe| number(&probe["state"]["centre"][0]).rem_euclid(65536.0) == 65535.5);
}

#[test]
fn game_over_shows_the_generation_and_start_begins_anew() {
    let desktop = Desktop::new();
    let mut window = Window::open(&desktop, "gone-at-54");
    assert_eq!(window.expect("game_over", true)["generation"], 54);
    window.keys("minus minus minus minus minus");
    window.click("life-start-again");
    window.wait("a new game", |probe| {
        probe["state"]["running"] == true && number(&probe["state"]["generation"]) < 54.0
    });
}

#[test]
fn a_paused_window_draws_no_frames() {
    let desktop = Desktop::new();
    let mut window = Window::open(&desktop, "");
    window.run_past(2.0);
    window.keys("space");
    window.expect("running", false);
    let is_idle = || {
        let frame = window.probe()["frame"].clone();
        std::thread::sleep(Duration::from_secs(1));
        window.probe()["frame"] == frame
    };
    wait_until("no frame is drawn for a second", is_idle);
    window.quit();
    assert!(!desktop.lifefield("run --load autosave --generations 0").output().unwrap().status.success());
}

#[test]
fn pictures_films_and_the_population_are_written() {
    let desktop = Desktop::new();
    std::fs::write(desktop.path("gun.rle"), GUN).unwrap();
    let mut window = Window::open(&desktop, "gun.rle --paused");
    assert_eq!(window.wait_until_idle()["name"], "Gosper glider gun");
    window.keys("shift+F12 shift+F9 Return");
    let view = saved_png(&desktop);
    let lit = view.pixels().filter(|pixel| pixel.0[1] > 128).count() as f64;
    let cells = lit / number(&window.probe()["state"]["cell_px"]).powi(2);
    assert!((25.0..36.0).contains(&cells), "the gun's 36 cells, less their gaps, cover {cells}");
    window.run_past(30.0);
    window.keys("space g");
    let gif = saved_picture(&desktop, "gif");
    assert_eq!(gif::Decoder::new(&gif[..]).unwrap().into_iter().map(Result::unwrap).count(), 30);

    window.expect("film", serde_json::Value::Null);
    window.keys("F9");
    window.click("film-length");
    window.replace_text("900000");
    window.click("film-save");
    window.type_text(desktop.path("long.gif").to_str().unwrap());
    window.keys("Return");
    window.wait("the film has frames", |probe| probe["state"]["film"].as_u64() > Some(1));
    window.keys("Escape");
    window.expect_notice("video-cancelled");
    assert!(!desktop.path("long.gif").exists());
    window.click("life-export-populations");
    window.type_text(desktop.path("counts.csv").to_str().unwrap());
    window.keys("Return");
    let csv = eventually(|| std::fs::read_to_string(desktop.path("counts.csv")).ok()).unwrap();
    assert!(csv.starts_with("generation,population\n0,36\n1,39\n"), "{csv}");
}

#[test]
fn a_followed_glider_stays_in_view_and_its_lap_is_noticed() {
    let desktop = Desktop::new();
    let mut window = Window::open(&desktop, "glider --size 300x300 --paused");
    let start = number(&window.wait_until_idle()["centre"][0]);
    window.keys("t");
    window.submit_text("ctrl+g", "400");
    window.wait("the view to travel with it", |probe| {
        (number(&probe["state"]["centre"][0]) - start - 100.0).abs() < 1.0
    });
    window.keys(&format!("Return {}", "plus ".repeat(9)));
    window.expect("period", 1200);
}

#[test]
fn a_literal_b0_rule_does_not_flash_while_it_runs() {
    let desktop = Desktop::new();
    let fixture = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/release-ee96045/flashing.lifefield");
    std::fs::copy(fixture, desktop.path("flashing.lifefield")).unwrap();
    let mut window = Window::open(&desktop, "flashing.lifefield --paused");
    window.keys("minus minus minus minus minus");
    window.expect("speed", 0.5);
    let mut lit = Vec::new();
    // The full world is drawn as it is while paused, and inverted while running.
    for (keys, is_running) in [("n", false), ("b Return", true)] {
        window.keys(keys);
        window.expect_all(serde_json::json!({ "population": 1600, "running": is_running }));
        window.keys("shift+F12");
        let view = saved_png(&desktop);
        lit.push(view.pixels().any(|pixel| pixel.0[1] > 128));
        std::fs::remove_dir_all(desktop.path("data/pictures")).unwrap();
    }
    assert_eq!(lit, [true, false]);
}
