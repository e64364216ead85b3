//! Helpers that the tests of the Life screen share.

use serde_json::Value;

use super::desktop::Desktop;
use super::driver::{Point, Window};
use crate::polling::eventually;

pub const GUN: &str = "#N Gosper glider gun\n#O Bill Gosper\nx = 36, y = 9, rule = B3/S23\n\
    24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!\n";

/// Returns a JSON number, or NaN for anything else, so that comparisons with a missing field are false.
pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or(f64::NAN)
}

impl Window<'_> {
    /// Waits until the camera has stopped, the view is drawn, no long task is under way and no dialog is open.
    /// Returns the screen's state. The world may be running.
    #[track_caller]
    pub fn wait_until_idle(&mut self) -> Value {
        let is_idle = |probe: &Value| probe["state"]["settled"] == true && probe["covered"] == false;
        self.wait("an idle screen", is_idle)["state"].take()
    }

    /// Returns where a cell's centre is in the window. Cells are counted from the world's top left, and may lie
    /// beyond a seam.
    pub fn cell_centre(&mut self, col: i32, row: i32) -> Point {
        let state = self.wait_until_idle();
        let along = |axis: usize, cell: i32| {
            number(&state["origin_px"][axis]) + (f64::from(cell) + 0.5) * number(&state["cell_px"])
        };
        [along(0, col) as i32, along(1, row) as i32]
    }

    /// Drags from cell to cell, each given as [column, row]. See [`Self::drag`].
    pub fn drag_cells(&mut self, button: u8, cells: &[[i32; 2]]) {
        let path: Vec<_> = cells.iter().map(|[col, row]| self.cell_centre(*col, *row)).collect();
        self.drag(button, &path);
    }

    /// Presses the `key` that opens a dialog or a panel, types into its text field, and presses Return.
    #[track_caller]
    pub fn submit_text(&mut self, key: &str, text: &str) {
        self.wait_until_idle();
        self.keys(key);
        self.type_text(text);
        self.keys("Return");
        self.expect("dialog", false);
    }

    /// Waits until the world is beyond `generation`.
    #[track_caller]
    pub fn run_past(&mut self, generation: f64) {
        self.wait("the world to run", |probe| number(&probe["state"]["generation"]) > generation);
    }
}

/// Runs `lifefield run` on the CPU with the desktop's data folder, and returns its JSON.
pub fn run_headless(desktop: &Desktop, arguments: &str) -> Value {
    let output = desktop.lifefield(&format!("run --backend cpu --json {arguments}")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

/// Returns the [column, row] of each live cell of the autosave.
pub fn autosaved_cells(desktop: &Desktop) -> Vec<[i32; 2]> {
    run_headless(desktop, "--load autosave --generations 0 --out cells.txt");
    let grid = std::fs::read_to_string(desktop.path("cells.txt")).unwrap();
    let rows = (0..).zip(grid.lines());
    rows.flat_map(|(row, line)| line.match_indices('1').map(move |(col, _)| [col as i32, row])).collect()
}

/// Waits for a file with this extension in the pictures folder, and returns its bytes.
pub fn saved_picture(desktop: &Desktop, extension: &str) -> Vec<u8> {
    let find = || {
        let mut paths =
            std::fs::read_dir(desktop.path("data/pictures")).ok()?.map(|entry| entry.unwrap().path());
        paths.find(|path| path.extension().is_some_and(|found| found == extension))
    };
    std::fs::read(eventually(find).expect("a picture is written")).unwrap()
}

/// Waits for the PNG that Shift+F12 saves of the view, and decodes it.
pub fn saved_png(desktop: &Desktop) -> image::RgbImage {
    image::load_from_memory(&saved_picture(desktop, "png")).unwrap().into_rgb8()
}
