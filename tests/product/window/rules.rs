//! The rule panel, and worlds of more than two states.

use serde_json::{Value, json};

use super::desktop::Desktop;
use super::driver::Window;

#[test]
fn rules_are_changed_while_running_undone_and_chosen_at_random() {
    let desktop = Desktop::new();
    let mut window = Window::open(&desktop, "--size 96x96 --soup 0.35");
    window.submit_text("r", "tlife");
    window.expect("rule", "B3/S2-i34q");
    window.click("rules-edit");
    let [left, top, ..] = window.control("letter-1c");
    window.hover([left, top]);
    window.scroll_to("letter-2n");
    window.click("letter-2n");
    assert_eq!(window.expect("rule", "B2n3/S2-i34q")["running"], true);
    window.keys("ctrl+z");
    window.expect("rule", "B3/S2-i34q");
    window.click("rules-presets");
    window.click("preset-starwars");
    window.expect("rule", "345/2/4");

    window.keys("d");
    let is_new = |probe: &Value| probe["state"]["rule"] != "345/2/4" && probe["state"]["running"] == true;
    assert!(window.wait("a random rule", is_new)["state"]["rule"].as_str().unwrap().ends_with("/4"));
    window.keys("ctrl+z");
    window.expect("rule", "345/2/4");
    window.quit();
}

#[test]
fn a_range_is_raised_and_a_drag_of_its_counts_acts_at_once_and_is_one_undo_step() {
    let desktop = Desktop::new();
    let mut window = Window::open(&desktop, "--size 96x96 --soup 0.35 --paused");
    window.keys("r");
    window.click("rules-edit");
    window.click("range-editor-wider");
    window.expect("rule", "R2,C0,S6-11,B7-9");
    window.click("range-shape-circular");
    let mut rule = window.expect("rule", "R2,C0,S5-9,B6-8,NC")["state"]["rule"].clone();
    let [left, top, ..] = window.control("life-born-with-0-last");
    window.hover([left + 2, top + 2]);
    desktop.xdotool("mousedown 1");
    for _ in 0..2 {
        desktop.xdotool("mousemove_relative 25 0");
        rule = window.wait("another rule", |probe| probe["state"]["rule"] != rule)["state"]["rule"].clone();
    }
    desktop.xdotool("mouseup 1");
    assert!(rule.as_str().unwrap().starts_with("R2,C0,S5-9,B6-1"), "{rule}");
    window.keys("ctrl+z");
    window.expect("rule", "R2,C0,S5-9,B6-8,NC");
    window.click("range-editor-narrower");
    window.expect("rule", "B3/S23");
    window.quit();
}

#[test]
fn states_are_painted_copied_converted_and_brought_back_by_undo() {
    let desktop = Desktop::new();
    let mut window = Window::open(&desktop, "--size 40x40 --rule 345/2/4 --paused");
    window.click("states-palette");
    window.click("state-3");
    window.click("canvas");
    window.expect("population", 1);
    window.submit_text("r", "Brian's Brain");
    window.expect("population", 0);
    window.keys("ctrl+z");
    window.expect("population", 1);
    window.keys("ctrl+a ctrl+x");
    window.expect("population", 0);
    window.keys("ctrl+v");
    window.expect("ghost", true);
    window.keys("Return");
    window.expect("population", 1);
    // The cell is gone a generation later only if it has kept state 3, the last dying state.
    window.keys("n");
    assert_eq!(window.expect("population", 0)["generation"], 1);

    window.keys("alt+h");
    window.expect_notice("states-family-needs-two");
    window.keys("ctrl+Delete alt+j alt+h");
    window.expect_all(json!({ "rule": "B2/S345History", "generation": 0 }));
    // The key 1 drops the selection. The row becomes two marked live cells and a marked dead one.
    window.keys("1");
    window.click("state-3");
    window.drag_cells(1, &[[20, 20], [21, 20]]);
    window.keys("parenright");
    window.drag_cells(1, &[[22, 20]]);
    window.expect_all(json!({ "population": 2, "occupied": 3, "pointed_state": 4 }));
    window.keys("4");
    window.drag_cells(1, &[[20, 20]]);
    window.expect_all(json!({ "brush_state": 3, "tool": "Draw" }));

    window.keys("ctrl+a ctrl+c");
    window.expect_notice("life-with-marks");
    window.keys("alt+j");
    window.expect_notice("states-converted");
    window.expect_all(json!({ "rule": "B2/S345", "occupied": 2, "brush_state": 1 }));
    window.keys("ctrl+v");
    window.expect_notice("life-paste-without-marks");
    window.keys("ctrl+z");
    window.expect_all(json!({ "rule": "B2/S345History", "occupied": 3 }));
    window.drag_cells(1, &[[21, 25]]);
    window.expect_all(json!({ "population": 4, "occupied": 6 }));
    window.keys("alt+k");
    window.drag_cells(1, &[[22, 20]]);
    window.expect_all(json!({ "population": 6, "occupied": 6 }));
    window.quit();
}
