//! The gallery, the tour, folders in the library panel, and the window's title.

use serde_json::{Value, json};

use super::desktop::Desktop;
use super::driver::Window;
use crate::polling::eventually;
use crate::program::succeeded;

impl Window<'_> {
    #[track_caller]
    fn expect_title(&self, title: &str) {
        let shown = || self.desktop.xdotool(&format!("getwindowname {}", self.id));
        assert!(eventually(|| (shown() == title).then_some(())).is_some(), "the title is {}", shown());
        assert_eq!(self.desktop.xdotool("search --name Lifefield$"), self.id);
    }
}

#[test]
fn a_scene_plays_until_the_user_takes_over_and_has_a_tab_of_its_own() {
    let desktop = Desktop::new();
    let mut window = Window::open(&desktop, "glider --paused --memory 64M");
    window.expect_title("Glider - Lifefield");
    window.keys("n minus");
    window.expect("generation", 1);
    window.click("gallery");
    window.control("preview:continents");
    window.click("scene-continents");
    window.control("gallery-caption");
    window.expect_title("Continents - Lifefield");
    let zoom = window.expect("running", true)["cell_px"].clone();
    window.wait("the camera to move", |probe| probe["state"]["cell_px"] != zoom);
    window.keys("Left");
    window.expect("directed", false);

    window.keys("ctrl+Tab");
    window.expect_all(json!({ "population": 5, "speed": 10.0, "generation": 1 }));
    window.expect_title("Glider - Lifefield");

    // An empty world makes way for a scene. Both are planes, so undo has to bring the camera back without a change of
    // topology to prompt it.
    window.keys("ctrl+t e");
    window.scroll_to("scene-line");
    window.click("scene-line");
    window.expect("scene", "line");
    window.expect("pinned", "hashlife");
    window.keys("ctrl+z");
    window.wait("the empty world", |probe| probe["state"]["cell_px"].as_f64() > Some(1.0));
    window.expect("pinned", Value::Null);
    window.click("screen-battle");
    window.expect_title("Battles - Lifefield");
    window.quit();
}

#[test]
fn the_tour_has_no_panels_and_saves_nothing_and_a_click_only_ends_it() {
    let desktop = Desktop::new();
    let mut window = Window::open(&desktop, "--tour --fullscreen --memory 16M");
    let probe = window.wait("the caption", |probe| probe["controls"]["gallery-caption"].is_array());
    assert_eq!(probe["controls"].as_object().unwrap().len(), 1);
    window.expect("running", true);
    window.drag(1, &[[500, 300]]);
    window.control("life-run");
    let state = window.expect("tour", Value::Null);
    assert!(state["running"] == true && state["directed"] == true && state["scene"].is_string());
    window.quit();
    assert_eq!(succeeded(desktop.lifefield("saves list").output().unwrap()), "");
    assert_eq!(desktop.lifefield("glider --tour").output().unwrap().status.code(), Some(2));
}

#[test]
fn the_library_browses_and_remembers_a_folder() {
    let desktop = Desktop::new();
    std::fs::create_dir_all(desktop.path("mine/ships")).unwrap();
    std::fs::write(desktop.path("mine/ships/small.rle"), "bo$2bo$3o!").unwrap();
    std::fs::write(desktop.path("mine/brain.rle"), "x = 1, y = 1, rule = B456/S34L\nA!").unwrap();
    let mut window = Window::open(&desktop, "--soup 0.1 --size 64x64 --paused");
    window.expect_title("Soup - Lifefield");
    window.keys("l");
    window.click("library-add-folder");
    window.type_text("mine");
    window.keys("Return");
    window.control("rule-family:brain.rle");
    window.click("library:ships");
    window.control("preview:small.rle");
    window.quit();

    let mut window = Window::open(&desktop, "block --paused");
    window.keys("l");
    window.click("picker-up");
    window.click("library-search");
    window.type_text("SHIP sm");
    window.wait("the search", |probe| probe["controls"]["library:brain.rle"].is_null());
    window.click("library:small.rle");
    assert_eq!(window.expect("ghost", true)["population"], 4);
    window.click("library-open-world");
    window.expect("population", 5);
    window.expect_title("small.rle - Lifefield");
    window.keys("ctrl+w");
    window.expect("population", 4);
    window.click("library-click-opens");
    window.click("library:small.rle");
    window.expect("population", 5);
    window.click("library-forget-folder");
    window.wait("the tab to go", |probe| probe["controls"]["folder:mine"].is_null());
    window.click("library-golly");
    window.click("library-classics");
    window.quit();
}
