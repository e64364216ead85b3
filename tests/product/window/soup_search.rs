//! The soup search in the window.

use serde_json::json;

use super::desktop::Desktop;
use super::driver::Window;

#[test]
fn a_find_is_played_to_its_birth_and_is_there_the_next_day_with_the_starred_rule() {
    let desktop = Desktop::new();
    let mut window = Window::open(&desktop, "--paused --backend cpu");
    // The glance has the same soups every time, so its glider always has the same birth.
    window.keys("r");
    window.click("kept-star");
    window.click("glance:xq4_153");
    let arrived = window.wait("the glider is marked", |probe| {
        probe["state"]["explore"]["marked"]["apgcode"] == "xq4_153" && probe["state"]["settled"] == true
    });
    let state = &arrived["state"];
    assert_eq!(
        json!([
            state["name"],
            state["generation"],
            state["running"],
            state["speed"],
            state["explore"]["marked"]["gone"]
        ]),
        json!(["k_glance_0", 10, false, 20.0, false])
    );

    window.keys("ctrl+f");
    window.click("finds-start");
    window.click("finds-oscillators");
    window.wait("an oscillator is listed", |probe| {
        let search = &probe["state"]["search"];
        search["busy"] == false && search["rows"].as_u64() > Some(0)
    });
    window.click("finds-pause");
    window.control("finds-continue");
    let paused = window.wait("the search has paused", |probe| probe["state"]["search"]["busy"] == false);
    window.quit();

    let mut window = Window::open(&desktop, "--paused --backend cpu");
    window.keys("ctrl+f");
    window.type_text("xp2_7");
    window.wait("the soups are back", |probe| {
        probe["state"]["search"]["soups"] == paused["state"]["search"]["soups"]
    });
    window.keys("Return");
    window.control("finds-copy-id");
    window.keys("r");
    window.wait("the star is back", |probe| {
        probe["state"]["search"]["kept_rules"] == json!([["B3/S23", true]])
    });
    window.quit();
}
