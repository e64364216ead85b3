//! The census, "What is this?", markers and bookmarks.

use serde_json::{Value, json};

use super::desktop::Desktop;
use super::driver::Window;
use super::life_screen::number;
use crate::larger_than_life::BUG;
use crate::polling::wait_until;

/// The glider's apgcode.
const GLIDER: &str = "xq4_153";

/// Opens a paused torus of 60 x 40 cells with two blocks, a blinker, and a glider that flies right and down
/// from (51, 21). The glider crosses both seams, and hits the blinker after about 130 generations.
fn zoo(desktop: &Desktop) -> Window<'_> {
    let mut grid = vec![vec!['.'; 60]; 40];
    let shapes = [(5, 20, "OO OO"), (30, 30, "OO OO"), (25, 15, "OOO"), (50, 20, ".O. ..O OOO")];
    for (col, row, shape) in shapes {
        for (line, cells) in grid[row..].iter_mut().zip(shape.split(' ')) {
            line.splice(col..col + cells.len(), cells.chars());
        }
    }
    let rows: Vec<_> =
        grid.iter().map(|line| String::from_iter(line).replace('.', "b").replace('O', "o")).collect();
    std::fs::write(
        desktop.path("zoo.rle"),
        format!("x = 60, y = 40, rule = B3/S23:T60,40\n{}!", rows.join("$")),
    )
    .unwrap();
    let mut window = Window::open(desktop, "zoo.rle --paused --backend cpu");
    window.expect("population", 16);
    window
}

impl Window<'_> {
    /// Waits until the part of the state at `path`, below "explore", has a value.
    #[track_caller]
    pub fn expect_explore(&mut self, path: &str, value: impl Into<Value>) -> Value {
        let pointer = format!("/state/explore/{path}");
        let value = value.into();
        self.wait(&format!("{path} = {value}"), |probe| probe.pointer(&pointer) == Some(&value))["state"]
            .take()
    }

    /// Waits until the camera has stopped on a cell of the [`zoo`], or on a copy of that cell beyond a seam.
    #[track_caller]
    fn expect_view_on(&mut self, cell: [i64; 2]) {
        self.wait(&format!("a view of {cell:?}"), |probe| {
            let centre =
                |axis: usize, side| (number(&probe["state"]["centre_cell"][axis]) as i64).rem_euclid(side);
            probe["state"]["settled"] == true && [centre(0, 60), centre(1, 40)] == cell
        });
    }
}

#[test]
fn the_census_leads_to_its_objects_after_the_world_has_run_on() {
    let desktop = Desktop::new();
    let mut window = zoo(&desktop);
    window.keys("k");
    window.expect_explore("census/rows", json!([[GLIDER, 1], ["xp2_7", 1], ["xs4_33", 2]]));
    window.click("marker-Blinker");
    window.expect_view_on([26, 15]);
    window.keys("j");
    window.expect_explore("marked/apgcode", "xs4_33");

    window.submit_text("ctrl+g", "100");
    window.expect("generation", 100);
    window.click(GLIDER);
    window.expect_view_on([16, 6]);
    window.submit_text("ctrl+g", "200");
    window.expect_explore("marked/gone", true);
    window.click("explore-back");
    // The news that the glider is back can arrive before the status with the earlier generation.
    window.wait("the glider before its collision", |probe| {
        probe["state"]["explore"]["marked"]["gone"] == false && number(&probe["state"]["generation"]) < 140.0
    });

    window.click("explore-rarest-first");
    window.expect_explore("census/rows/0", json!(["xs4_33", 2]));
    window.keys("ctrl+Delete");
    assert!(window.expect_explore("census", Value::Null)["explore"]["marked"].is_null());
    window.quit();
}

#[test]
fn an_object_is_named_copied_and_followed_across_a_seam() {
    let desktop = Desktop::new();
    let mut window = zoo(&desktop);
    let glider = window.cell_centre(51, 21);
    window.hover(glider);
    window.keys("q");
    window.expect_explore("marked/apgcode", GLIDER);
    window.keys("ctrl+c");
    wait_until("the cells are copied", || desktop.clipboard().contains("bo$2bo$3o!"));
    window.click("explore-copy-apgcode");
    wait_until("the apgcode is copied", || desktop.clipboard() == GLIDER);
    window.keys("t");
    window.submit_text("ctrl+g", "48");
    window.expect_view_on([3, 33]);
    window.keys("Escape");
    window.expect("tool", "Draw");

    window.keys("F4");
    window.drag_cells(1, &[[57, 10], [70, 25]]);
    window.keys("k");
    window.expect_explore("census/rows", json!([["xs4_33", 1]]));
    window.quit();
}

#[test]
fn a_bug_is_named_and_followed() {
    let desktop = Desktop::new();
    std::fs::write(desktop.path("bug.rle"), BUG.replace("45\n", "45:T60,40\n")).unwrap();
    let mut window = Window::open(&desktop, "bug.rle --paused --backend cpu");
    window.expect("population", 62);
    let bug = window.cell_centre(30, 20);
    window.hover(bug);
    window.keys("q");
    window.expect_explore("marked/motion", json!([6, "5c/6"]));
    window.keys("t");
    window.submit_text("ctrl+g", "48");
    window.expect_view_on([10, 20]);
    window.expect_explore("marked/gone", false);
    window.quit();
}

#[test]
fn a_fresh_soup_is_run_until_it_settles_and_counted_again() {
    let desktop = Desktop::new();
    let mut window = Window::open(&desktop, "--size 64x64 --soup 0.35 --seed 1 --paused --backend cpu");
    window.wait_until_idle();
    window.click("explore-census");
    window.click("life-settle");
    // The census and the status arrive separately, in either order.
    window.wait("a census of the settled world", |probe| {
        let census = &probe["state"]["explore"]["census"];
        census["active"] == 0 && census["generation"] == probe["state"]["generation"]
    });
    window.quit();
}

#[test]
fn bookmarks_are_named_flown_to_and_kept() {
    let desktop = Desktop::new();
    let mut window = zoo(&desktop);
    window.submit_text("ctrl+b", "Home");
    let first = window.expect_explore("bookmarks", json!(["Home"]));
    window.keys("bracketright Left");
    window.submit_text("ctrl+b", "Spare");
    window.expect_explore("bookmarks", json!(["Home", "Spare"]));
    window.click("explore-remove-bookmark");
    window.expect_explore("bookmarks", json!(["Home"]));
    window.click("explore-rename-bookmark");
    window.type_text("Zoo");
    window.keys("Return");
    assert_eq!(window.expect_explore("bookmarks", json!(["Zoo"]))["running"], false);
    window.quit();

    let mut window = Window::open(&desktop, "--load autosave --paused --backend cpu");
    window.click("marker-Zoo");
    window.expect("cell_px", first["cell_px"].clone());
    window.expect_view_on([30, 23]);
    window.keys("shift+k");
    window.expect_explore("markers", 0);
    window.quit();
}
