//! A new user's first visit: paste a gun, aim a second at it, run, go back, change the rule, save,
//! quit and resume. One test does that with the mouse, and one with the keys.

use serde_json::json;

use super::desktop::Desktop;
use super::driver::Window;
use super::life_screen::{GUN, number, run_headless};

/// Checks that the save `guns` and the autosave hold the same cells at `generation`, and that the next window
/// offers to resume them. `accept` takes that offer.
fn resume(desktop: &Desktop, generation: f64, accept: impl FnOnce(&mut Window)) {
    let [saved, autosaved] =
        ["guns", "autosave"].map(|name| run_headless(desktop, &format!("--load {name} --generations 0")));
    assert_eq!((&saved["checksum"], number(&saved["generation"])), (&autosaved["checksum"], generation));
    let mut window = Window::open(desktop, "");
    window.control("life-resume-button");
    accept(&mut window);
    let state = window.expect("rule", "B36/S23");
    assert_eq!((&state["population"], number(&state["generation"])), (&saved["population"], generation));
    window.quit();
}

#[test]
fn a_first_visit_works_with_the_mouse() {
    let desktop = Desktop::new();
    let _clipboard = desktop.offer_clipboard(GUN);
    let mut window = Window::open(&desktop, "");
    window.control("life-hint");
    window.click("life-reset");
    window.expect("population", 0);
    for (place, turns, population) in [([2020, 2025], 0, 36), ([2075, 2065], 2, 72)] {
        window.click("life-paste");
        for _ in 0..turns {
            window.click("life-rotate-right");
        }
        window.expect("ghost", true);
        window.drag_cells(1, &[place]);
        window.expect("population", population);
    }
    window.click("life-run");
    window.run_past(20.0);
    window.click("life-run");
    let paused_at = number(&window.expect("running", false)["generation"]);
    window.click("life-step-back");
    window.expect("generation", paused_at as u64 - 1);
    window.click("life-timeline");
    let state = window
        .wait("the middle of the timeline", |probe| number(&probe["state"]["generation"]) < paused_at * 0.6);
    assert!(state["state"]["running"] == false);

    window.click("life-rule");
    window.click("rules-edit");
    window.click("life-born-with-6");
    // An edit waits for the seek to end, whereas an earlier frame may show a generation on the way.
    let generation = number(&window.expect("rule", "B36/S23")["generation"]);
    window.click("life-rule");
    window.wait_until_idle();
    window.click("life-save");
    window.type_text("guns");
    window.click("saves-save");
    window.expect_notice("life-saved");
    window.quit();
    resume(&desktop, generation, |window| window.click("life-resume-button"));
}

#[test]
fn a_first_visit_works_with_the_keys() {
    let desktop = Desktop::new();
    let _clipboard = desktop.offer_clipboard(GUN);
    let mut window = Window::open(&desktop, "");
    window.keys("ctrl+Delete");
    window.expect("population", 0);
    for (moves, population) in [("Left Up", 36), ("greater greater Right Right Right Down Down", 72)] {
        window.keys("ctrl+v");
        window.expect("ghost", true);
        window.keys(moves);
        window.keys("Return");
        window.expect("population", population);
    }
    window.keys("Return");
    window.run_past(10.0);
    window.submit_text("ctrl+g", "300");
    let population = window.expect("generation", 300)["population"].clone();
    window.wait_until_idle();
    window.keys("ctrl+r");
    // Generation 0 may be shown before both pastes have been replayed.
    window.expect_all(json!({ "generation": 0, "population": 72 }));
    window.submit_text("ctrl+g", "301");
    window.wait_until_idle();
    window.keys("b");
    assert_eq!(window.expect("generation", 300)["population"], population);

    window.submit_text("r", "highlife");
    window.expect("rule", "B36/S23");
    window.wait_until_idle();
    window.keys("ctrl+z");
    window.expect("rule", "B3/S23");
    window.keys("ctrl+shift+z");
    window.submit_text("ctrl+s", "guns");
    window.expect_notice("life-saved");
    window.quit();
    resume(&desktop, 300.0, |window| window.keys("ctrl+shift+l"));
}
