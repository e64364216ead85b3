//! The rule panel, and worlds of more than two states.

use serde_json::Value;

use super::desktop::Desktop;
use super::driver::Window;

#[test]
fn rules_are_changed_while_running_undone_and_chosen_at_random() {
    let desktop = Desktop::new();
    let mut window = Window::open(&desktop, "--size 96x96 --soup 0.35");
    window.submit_text("r", "tlife");
    window.expect("rule", "B3/S2-i34q");
    window.click("rules-edit");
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
fn a_state_is_painted_copied_and_brought_back_by_undo() {
    let desktop = Desktop::new();
    let mut window = Window::open(&desktop, "--size 40x40 --rule 345/2/4 --paused");
    window.click("life-paint-state");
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
    window.quit();
}
