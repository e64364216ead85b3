//! Placing, running and adjusting a pattern, and moving objects about.

use serde_json::json;

use super::desktop::Desktop;
use super::driver::Window;
use super::life_screen::{GUN, autosaved_cells};

#[test]
fn an_eater_is_previewed_tried_and_nudged_into_a_guns_stream() {
    let desktop = Desktop::new();
    std::fs::write(desktop.path("gun.rle"), GUN).unwrap();
    let _clipboard = desktop.offer_clipboard("x = 4, y = 4\n2o$obo$2bo$2b2o!");
    let mut window = Window::open(&desktop, "gun.rle --size 120x120 --edges dead --paused --backend cpu");
    window.submit_text("shift+g", "30");
    window.control("build-step-shown");
    window.keys("shift+f n ctrl+v");
    window.expect_all(json!({ "generation": 30, "ghost": true }));
    // One cell too far to the right, the eater is wrecked, and leaves six cells of debris.
    let beside_lane = window.cell_centre(79, 78);
    window.hover(beside_lane);
    window.expect("preview", [6, 20]);
    window.keys("Return n n n n");
    window.expect_all(json!({ "generation": 150, "population": 47 }));
    window.keys("Home Left");
    // Now the eater's seven cells stay, and three gliders are gone.
    window.expect_all(json!({ "generation": 30, "selection": [76, 76, 4, 4], "preview": [7, 15] }));
    window.keys("n n n n ctrl+0");
    window.expect_all(json!({ "generation": 0, "population": 53, "selection": null }));
}

#[test]
fn a_glider_is_picked_up_put_back_and_moved_along_its_lane() {
    let desktop = Desktop::new();
    let mut window = Window::open(&desktop, "--size 40x40 --paused --backend cpu");
    let glider = [[11, 10], [12, 11], [10, 12], [11, 12], [12, 12]];
    for cell in glider {
        window.drag_cells(1, &[cell]);
    }
    window.expect("population", 5);
    window.keys("6");
    window.expect("tool", "PickUp");
    for keys in ["Escape", "semicolon semicolon semicolon semicolon"] {
        window.drag_cells(1, &[[11, 11]]);
        window.expect_all(json!({ "ghost": true, "preview": [5, 0] }));
        window.keys(keys);
        window.expect("ghost", keys != "Escape");
    }
    window.drag_cells(1, &[[21, 11]]);
    window.expect("bounds", [19, 9, 3, 3]);
    window.keys("ctrl+z");
    window.expect("bounds", [10, 10, 3, 3]);
    window.quit();
    assert_eq!(autosaved_cells(&desktop), glider);
}
