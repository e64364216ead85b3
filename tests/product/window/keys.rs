//! The command palette, changed keys, who has the keyboard, and the dialog for a new world.

use serde_json::json;

use super::desktop::Desktop;
use super::driver::Window;
use super::life_screen::{number, run_headless};

impl Window<'_> {
    /// Presses keys with no pause between them, so that many arrive within one frame.
    fn rush(&self, keys: &str) {
        self.desktop.xdotool(&format!("key --delay 0 {keys}"));
    }
}

#[test]
fn what_is_typed_after_a_panels_key_never_reaches_the_world() {
    let desktop = Desktop::new();
    let mut window = Window::open(&desktop, "block --size 60x40 --paused --backend cpu");
    window.wait_until_idle();
    window.rush("l l w s s Return");
    window.expect("ghost", true);
    window.drag_cells(1, &[[10, 10]]);
    window.expect("population", 13);
    // The library is still open. A search without a hit keeps the keyboard, and Esc keeps the selection.
    window.keys("ctrl+a");
    window.control("selection");
    window.rush("l s d s d Return BackSpace s Escape k s BackSpace");
    window.wait("the census", |probe| probe["state"]["explore"]["census"].is_object());
    window.keys("Escape");
    let probe = window.wait("the panel to close", |probe| probe["controls"]["explore-search"].is_null());
    assert!(probe["state"]["selection"].is_array() && probe["state"]["population"] == 13, "{probe}");

    window.rush("ctrl+k k i l l space e v e r y Return");
    window.expect("population", 0);
    window.rush("slash g l i d e r Return");
    window.expect("ghost", true);
    window.drag_cells(1, &[[10, 10]]);
    window.expect("population", 5);

    window.keys("ctrl+a");
    let selection =
        window.wait("a selection", |probe| probe["state"]["selection"].is_array())["state"]["selection"]
            .take();
    window.rush("ctrl+b S p o t Return Escape ctrl+k s p o t Return");
    window.expect("centre_cell", [0, 1].map(|axis| number(&selection[axis]) as i64 + 1));
    window.quit();
}

#[test]
fn keys_are_changed_and_remembered() {
    let desktop = Desktop::new();
    let mut window = Window::open(&desktop, "glider --paused --backend cpu");
    window.keys("ctrl+comma");
    window.click("keys-preset-golly");
    window.type_text("one step on");
    window.keys("Return");
    window.control("keys-press");
    // The key that quits is recorded like any other.
    window.keys("ctrl+q");
    window.click("keys-move");
    window.control("keys-taken");
    window.keys("Escape");
    window.wait_until_idle();
    window.keys("ctrl+q");
    window.expect("generation", 1);
    window.keys("ctrl+k");
    window.type_text("quit");
    window.keys("Return");
    window.expect_exit(0);

    let mut window = Window::open(&desktop, "glider --paused --backend cpu");
    window.keys("ctrl+q Tab Tab 4");
    window.expect_all(json!({ "generation": 3, "cell_px": 4.0 }));
    window.keys("comma");
    window.click("keys-reset-all");
    window.click("keys-reset-confirm");
    window.control("keys-instructions");
    window.quit();
}

#[test]
fn a_new_world_has_the_rule_and_the_seed_that_were_typed() {
    let desktop = Desktop::new();
    let mut window = Window::open(&desktop, "--size 32x32 --soup 0.2 --paused --backend cpu");
    window.keys("ctrl+n");
    window.click("life-contents-soup");
    window.click("new-world-seed");
    window.replace_text("7");
    window.click("life-rule-field");
    window.replace_text("WireWorld");
    window.keys("Return");
    let expected =
        run_headless(&desktop, "--size 32x32 --soup 0.2 --seed 7 --rule WireWorld --generations 0");
    window.expect_all(json!({ "rule": "WireWorld", "population": expected["population"] }));

    window.submit_text("ctrl+n", "500");
    window.expect_all(json!({ "size": "500x32", "rule": "WireWorld", "cell_px": 12.0 }));
    window.quit();
}
