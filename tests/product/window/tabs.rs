//! Several worlds in a window, their files, and their return at the next start.

use std::fs;

use serde_json::json;

use super::desktop::Desktop;
use super::driver::Window;
use super::life_screen::{GUN, run_headless};
use crate::polling::wait_until;

const EATER: &str = "#C It eats gliders.\nx = 4, y = 4, rule = B3/S23\n2o$obo$2bo$2b2o!\n";

/// Opens `gun.rle` and `eater.rle` in two tabs.
fn two_files<'a>(desktop: &'a Desktop, backend: &str) -> Window<'a> {
    fs::write(desktop.path("gun.rle"), GUN).unwrap();
    fs::write(desktop.path("eater.rle"), EATER).unwrap();
    let mut window = Window::open(desktop, &format!("gun.rle eater.rle --paused --backend {backend}"));
    window.expect_all(json!({ "tabs": ["gun.rle", "eater.rle"], "tab": 0, "population": 36 }));
    window
}

impl Window<'_> {
    fn middle_of(&mut self, control: &str) -> [i32; 2] {
        let [left, top, right, bottom] = self.control(control);
        [(left + right) / 2, (top + bottom) / 2]
    }
}

#[test]
fn a_part_is_borrowed_from_another_tab_and_the_file_is_saved_at_its_start() {
    let desktop = Desktop::new();
    let mut window = two_files(&desktop, "cpu");
    window.keys("ctrl+Tab ctrl+a ctrl+c ctrl+v alt+1");
    window.expect_all(json!({ "tab": 0, "ghost": true, "selection": null }));
    window.drag_cells(1, &[[10, -6]]);
    window.expect_all(json!({ "tabs": ["*gun.rle", "eater.rle"], "population": 43 }));
    window.keys("n ctrl+s");
    window.control("file-other-generation");
    assert_eq!(fs::read_to_string(desktop.path("gun.rle")).unwrap(), GUN);
    window.keys("Return");
    window.expect_all(json!({ "tabs": ["gun.rle", "eater.rle"], "generation": 0 }));
    let saved = run_headless(&desktop, "gun.rle --generations 0");
    assert_eq!((&saved["population"], &saved["generation"]), (&json!(43), &json!(0)));

    window.keys("ctrl+z");
    window.expect("tabs", json!(["*gun.rle", "eater.rle"]));
    window.keys("ctrl+w");
    window.click("file-close-unsaved");
    let probe = window.wait("one tab", |probe| probe["controls"]["tab:0"].is_null());
    assert_eq!(probe["state"]["tabs"], json!(["eater.rle"]));
    window.keys("ctrl+shift+t ctrl+shift+z");
    window.expect_all(json!({ "tabs": ["gun.rle", "eater.rle"], "tab": 0, "population": 43 }));
    window.quit();
}

#[test]
fn tabs_come_back_after_a_kill_and_wait_during_a_start_with_a_file() {
    let desktop = Desktop::new();
    let mut window = two_files(&desktop, "cpu");
    window.drag_cells(1, &[[3, 12]]);
    window.keys("ctrl+a bracketleft ctrl+d");
    window.expect_all(json!({ "tab": 1, "population": 37 }));
    window.keys("ctrl+t");
    window.expect_all(json!({ "tab": 2, "population": 0 }));
    let path = [window.middle_of("tab:0"), window.middle_of("tab:3")];
    window.hover(path[0]);
    desktop.xdotool("mousedown 1");
    window.hover([path[0][0] + 20, path[0][1]]);
    window.hover(path[1]);
    let tabs = json!(["Gosper glider gun", "New world", "eater.rle", "*gun.rle"]);
    window.expect_all(json!({ "tabs": tabs, "tab": 3 }));
    desktop.xdotool("mouseup 1");
    let before = window.wait_until_idle();
    let count = |folder: &str| {
        fs::read_dir(desktop.path(folder)).map_or(0, |files| {
            files.flatten().filter(|file| !file.file_name().to_string_lossy().starts_with('.')).count()
        })
    };
    let is_remembered = |file: fs::DirEntry| {
        fs::read_to_string(file.path()).is_ok_and(|text| text.ends_with(r#""current":3}"#))
    };
    wait_until("both worlds and the list are stored", || {
        count("data/worlds") == 2
            && fs::read_dir(desktop.path("data/sessions")).unwrap().flatten().any(is_remembered)
    });
    window.signal("KILL");
    window.wait_for_end();

    let mut window = Window::open(&desktop, "glider --paused --backend cpu");
    window.control("life-resume-button");
    window.expect("tabs", json!(["Glider"]));
    window.quit();

    let mut window = Window::open(&desktop, "--backend cpu");
    let [selection, centre, zoom] = ["selection", "centre", "cell_px"].map(|field| &before[field]);
    window.expect_all(
        json!({ "tabs": tabs, "tab": 3, "selection": selection, "centre": centre, "cell_px": zoom }),
    );
    window.keys("ctrl+s");
    wait_until("the file is written", || fs::read_to_string(desktop.path("gun.rle")).unwrap() != GUN);
    for (key, population) in [("alt+3", 7), ("alt+2", 0), ("alt+1", 37)] {
        window.keys(key);
        window.expect_all(json!({ "population": population, "edges": "plane" }));
    }
    let eater = window.middle_of("tab:2");
    window.drag(2, &[eater]);
    window.expect("tabs", json!(["Gosper glider gun", "New world", "gun.rle"]));
    window.quit();
    assert_eq!((count("data/worlds"), count("data/sessions")), (2, 2));
}

#[test]
fn every_tab_survives_a_lost_device_and_a_failed_open_leaves_none() {
    let desktop = Desktop::new();
    let mut window = two_files(&desktop, "gpu");
    window.keys("n alt+2");
    window.expect("population", 7);
    window.keys("ctrl+shift+F12");
    window.expect_notice("window-device-replaced");
    fs::write(desktop.path("bad.rle"), "hello world").unwrap();
    window.submit_text("ctrl+o", desktop.path("bad.rle").to_str().unwrap());
    window.expect_notice("error-at-line");
    window.expect_all(json!({ "tabs": ["gun.rle", "eater.rle"], "tab": 1, "population": 7 }));
    window.keys("alt+1 n");
    let population = run_headless(&desktop, "gun.rle --generations 2")["population"].take();
    window.expect_all(json!({ "generation": 2, "population": population }));
    window.quit();
}

#[test]
fn a_tab_that_cannot_be_loaded_stays_and_a_label_being_typed_is_saved() {
    let desktop = Desktop::new();
    let mut window = two_files(&desktop, "cpu");
    window.keys("alt+2");
    window.expect("population", 7);
    window.quit();
    fs::remove_file(desktop.path("eater.rle")).unwrap();
    let mut window = Window::open(&desktop, "--backend cpu");
    window.expect_all(json!({ "tabs": ["gun.rle", "eater.rle", "New world"], "tab": 2 }));
    window.quit();

    fs::write(desktop.path("eater.rle"), EATER).unwrap();
    let mut window = Window::open(&desktop, "--backend cpu");
    window.keys("alt+2");
    window.expect("population", 7);
    window.keys("8");
    window.control("labels");
    window.drag_cells(1, &[[1, 1]]);
    window.control("labels-field");
    window.keys("h i ctrl+w");
    window.control("file-close-unsaved");
    window.keys("Return");
    wait_until("the label is saved", || {
        fs::read_to_string(desktop.path("eater.rle")).unwrap().contains("\"hi\"")
    });
    window.quit();
}
