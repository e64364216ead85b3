//! Languages, themes and the layout at the smallest and the largest size.

use serde_json::Value;

use super::desktop::Desktop;
use super::driver::Window;
use super::life_screen::number;

#[test]
fn language_theme_and_size_change_live_and_are_remembered() {
    let desktop = Desktop::new();
    let mut window = Window::open(&desktop, "--paused");
    window.click("window-preferences");
    window.click("theme-paper");
    window.click("language-de");
    window.wait("German", |probe| probe["language"] == "de" && probe["theme"] == "paper");
    window.resize(900, 640);
    window.quit();
    let mut window = Window::open(&desktop, "--paused");
    let probe = window.wait("the old size", |probe| probe["size"] == serde_json::json!([900, 640]));
    assert_eq!((&probe["language"], &probe["theme"]), (&"de".into(), &"paper".into()));
    window.quit();

    std::fs::write(desktop.path("data/settings.toml"), "theme = ").unwrap();
    let mut window = Window::open(&desktop, "--paused");
    window.expect_notice("settings-unusable");
    assert_eq!(window.probe()["theme"], "midnight");
}

#[test]
fn with_no_chinese_font_the_window_says_so_in_english() {
    let desktop = Desktop::new();
    std::fs::write(desktop.path("fonts.conf"), "<fontconfig></fontconfig>").unwrap();
    let mut command = desktop.lifefield("--paused --lang zh");
    let mut window = Window::spawn(&desktop, command.env("FONTCONFIG_FILE", desktop.path("fonts.conf")));
    window.expect_notice("window-no-chinese-font");
    assert_eq!(window.probe()["language"], "en");
}

/// Describes each control that sticks out of the window or overlaps another.
fn clashes(probe: &Value) -> Vec<String> {
    // The first two contain other controls, and the others lie inside the graph and inside a tab.
    let nested = ["canvas", "selection", "graph-peak", "tabs-close"];
    let controls =
        probe["controls"].as_object().unwrap().iter().filter(|(name, _)| !nested.contains(&name.as_str()));
    let controls: Vec<_> =
        controls.map(|(name, rect)| (name, [0, 1, 2, 3].map(|side| number(&rect[side])))).collect();
    let mut clashes = Vec::new();
    for (index, (name, [left, top, right, bottom])) in controls.iter().enumerate() {
        if left.min(*top) < 0.0 || *right > number(&probe["size"][0]) || *bottom > number(&probe["size"][1]) {
            clashes.push(format!("{name} sticks out"));
        }
        let under = controls[..index].iter().filter(|(_, other)| {
            right.min(other[2]) - left.max(other[0]) > 1.0 && bottom.min(other[3]) - top.max(other[1]) > 1.0
        });
        clashes.extend(under.map(|(other, _)| format!("{name} lies on {other}")));
    }
    clashes
}

#[test]
fn the_layout_holds_at_800_by_600_in_every_language() {
    let desktop = Desktop::sized(800, 600);
    for language in ["en", "de", "zh"] {
        let _ = std::fs::remove_dir_all(desktop.path("data"));
        let mut window = Window::open(
            &desktop,
            &format!("gosper-gun --size 65536x65536 --paused --fullscreen --lang {language}"),
        );
        window.wait_until_idle();
        window.keys("g ctrl+a");
        window.control("life-flip-top-bottom");
        window.hover([400, 300]);
        window.wait("a clean layout", |probe| clashes(probe).is_empty());
        window.keys("r");
        assert!(window.control("rules-reseed")[3] < 600);
    }
}

#[test]
fn a_dense_4k_screen_doubles_the_controls_and_still_paints_the_right_cell() {
    let desktop = Desktop::sized(3840, 2160);
    let mut command = desktop.lifefield("--size 40x40 --paused --fullscreen");
    let mut window = Window::spawn(&desktop, command.env("WINIT_X11_SCALE_FACTOR", "2"));
    window.wait("full screen", |probe| probe["size"][0] == 3840 && clashes(probe).is_empty());
    let [_, top, _, bottom] = window.control("life-run");
    assert_eq!(bottom - top, 64);
    window.drag_cells(1, &[[3, 9]]);
    assert_eq!(window.expect("population", 1)["pointed"], serde_json::json!([3, 30]));
}

#[test]
fn the_tools_stay_above_the_status_bar_in_a_low_window() {
    let desktop = Desktop::sized(640, 480);
    let mut window = Window::open(&desktop, "glider --rule LifeHistory --paused --fullscreen");
    window.keys("ctrl+d 2");
    window.control("build-pick-up");
    window.wait("a clean layout", |probe| probe["size"][1] == 480 && clashes(probe).is_empty());
    assert!(window.control("life-reset")[3] < window.control("life-run")[1]);
}

#[test]
fn a_dialog_that_scrolls_keeps_its_buttons_in_sight() {
    let desktop = Desktop::sized(640, 480);
    let mut window = Window::open(&desktop, "glider --paused --fullscreen --lang de");
    window.keys("ctrl+n");
    window.wait("the buttons", |probe| {
        probe["controls"]["life-create"][3].as_f64().is_some_and(|end| end < 450.0)
    });
    window.click("life-create");
    window.expect("population", 0);
}
