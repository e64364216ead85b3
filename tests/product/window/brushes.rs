//! Brushes, shapes and mirrors, and moving what was painted.

use super::desktop::Desktop;
use super::driver::Window;
use super::life_screen::{autosaved_cells, number};

#[test]
fn a_stroke_joins_a_running_world_on_release_unless_holding_is_switched_off() {
    let desktop = Desktop::new();
    // Under this rule nothing is born and nothing dies.
    let mut window = Window::open(&desktop, "block --size 40x40 --rule B/S012345678");
    // This paints ten cells and keeps the button down. The probe calls a stroke `wet` until it is in the world.
    let hold = |window: &mut Window, row| {
        let [from, to] = [5, 14].map(|col| window.cell_centre(col, row));
        window.hover(from);
        desktop.xdotool("mousedown 1");
        window.hover(to);
    };
    window.expect("running", true);
    hold(&mut window, 5);
    let generation = number(&window.expect("wet", true)["generation"]);
    window.run_past(generation + 5.0);
    assert_eq!(window.expect("wet", true)["population"], 4);
    desktop.xdotool("mouseup 1");
    assert_eq!(window.expect("wet", false)["population"], 14);

    hold(&mut window, 7);
    window.keys("Escape");
    window.expect("wet", false);
    desktop.xdotool("mouseup 1");

    window.click("life-brush");
    window.click("paint-holds");
    window.keys("Escape");
    hold(&mut window, 9);
    window.expect("population", 24);
    desktop.xdotool("mouseup 1");
}

#[test]
fn a_stroke_across_a_huge_world_is_a_wide_spray_and_one_undo_step() {
    for backend in ["cpu", "gpu"] {
        let desktop = Desktop::new();
        let mut window = Window::open(&desktop, &format!("--size 65536x65536 --paused --backend {backend}"));
        let state = window.wait_until_idle();
        assert!(number(&state["brush"]) * number(&state["cell_px"]) > 8.0);
        window.drag_cells(1, &[[2000, 30_000], [20_000, 33_000], [40_000, 30_000], [63_000, 31_000]]);
        window.expect("dragging", false);
        let density = number(&window.wait_until_idle()["population"]) / (61_000.0 * number(&state["brush"]));
        assert!((0.34..0.38).contains(&density), "{density}");
        window.keys("ctrl+z");
        window.expect("population", 0);
    }
}

#[test]
fn rectangles_mirrors_and_stamps_paint_the_right_cells() {
    let desktop = Desktop::new();
    let mut window = Window::open(&desktop, "--size 40x40 --paused");
    // The keys choose a rectangle with four mirror images.
    window.keys("o o h h");
    window.drag_cells(1, &[[2, 2], [15, 15], [6, 5]]);
    window.expect("population", 4 * 14);
    window.expect("bounds", [33, 34, 14, 12]);
    // The keys choose freehand again, with no mirror and with the glider as a stamp.
    window.keys("ctrl+z o h h p p p");
    window.expect("population", 0);
    window.drag_cells(1, &[[30, 30], [13, 13]]);
    window.expect("population", 15);
    window.submit_text("ctrl+g", "4");
    window.expect("bounds", [12, 12, 19, 19]);
}

#[test]
fn a_selection_is_dragged_nudged_over_other_cells_and_advanced() {
    let desktop = Desktop::new();
    let mut window = Window::open(&desktop, "--size 40x40 --paused");
    window.drag_cells(1, &[[5, 5], [7, 5]]);
    window.drag_cells(1, &[[21, 21]]);
    window.expect("population", 4);
    window.keys("F4");
    window.drag_cells(1, &[[5, 5], [7, 5]]);
    window.drag_cells(1, &[[6, 5], [10, 10], [21, 20]]);
    window.expect("selection", [20, 20, 3, 1]);
    window.keys("Down Down Down Down shift+n Right");
    window.expect("selection", [21, 23, 3, 3]);
    window.keys("ctrl+c");
    window.expect_notice("life-copied");
    window.keys("ctrl+v");
    window.expect("ghost", true);
    window.keys("shift+n Up");
    window.drag_cells(1, &[[3, 31]]);
    window.expect("population", 7);
    window.quit();
    assert_eq!(
        autosaved_cells(&desktop),
        [[21, 21], [22, 23], [22, 24], [22, 25], [2, 30], [3, 30], [4, 30]]
    );
}

#[test]
fn a_good_paste_clears_the_last_error_and_a_paste_is_dropped_when_the_world_shrinks() {
    let desktop = Desktop::new();
    let mut window = Window::open(&desktop, "--size 40x40 --paused");
    let _owner = desktop.offer_clipboard("no pattern at all");
    window.keys("ctrl+v");
    window.wait("an error", |probe| probe["notices"][0].is_string());
    let _owner = desktop.offer_clipboard("o1998bo1999$o!");
    window.keys("ctrl+shift+o");
    window.expect("population", 3);
    window.wait("the error to go", |probe| probe["notices"][0].is_null());
    window.keys("ctrl+v");
    window.expect("ghost", true);
    window.keys("ctrl+z");
    assert_eq!(window.expect("size", "40x40")["ghost"], false);
}
