//! Working on a laptop: with a trackpad, and without function keys.

use super::desktop::Desktop;
use super::driver::Window;
use super::life_screen::number;

#[test]
fn ctrl_erases_and_plain_keys_reach_the_tools() {
    let desktop = Desktop::new();
    let mut window = Window::open(&desktop, "--size 40x40 --paused");
    window.drag_cells(1, &[[5, 5], [14, 5]]);
    window.expect("population", 10);
    desktop.xdotool("keydown ctrl");
    window.drag_cells(1, &[[5, 5], [7, 5]]);
    desktop.xdotool("keyup ctrl");
    window.expect("population", 7);
    for (key, tool) in [("2", "Select"), ("3", "Pan"), ("1", "Draw")] {
        window.keys(key);
        window.expect("tool", tool);
    }
    window.keys("ctrl+BackSpace");
    window.expect("population", 0);
    window.keys("question");
    window.wait("the help", |probe| probe["covered"] == true);
}

#[test]
fn scrolling_can_pan_and_then_zooms_with_ctrl() {
    let desktop = Desktop::new();
    let mut window = Window::open(&desktop, "--size 400x400 --paused");
    window.click("window-preferences");
    window.click("scrolling-pans");
    window.keys("Escape");
    window.wait("the menu to close", |probe| probe["covered"] == false);
    window.hover([400, 300]);
    let before = window.expect("settled", true);
    desktop.xdotool("click 5");
    let panned =
        window.wait("a pan", |probe| number(&probe["state"]["centre"][1]) > number(&before["centre"][1]));
    assert_eq!(panned["state"]["cell_px"], before["cell_px"]);
    desktop.xdotool("keydown ctrl click 4 keyup ctrl");
    window.wait("a zoom", |probe| number(&probe["state"]["cell_px"]) > number(&before["cell_px"]));
    window.quit();
    let settings = std::fs::read_to_string(desktop.path("data").join("settings.toml")).unwrap();
    assert!(settings.contains(r#"scrolling = "pans""#), "{settings}");
}
