//! A whole job of building, from opening a file to running the saved one in Golly. It is the walk-through of
//! `docs/building.md`, and counts the user's actions, so that the job cannot grow longer unnoticed.

use std::fs;
use std::path::Path;

use serde_json::json;

use super::desktop::Desktop;
use super::driver::Window;
use super::life_screen::GUN;
use crate::bgolly;
use crate::program::Sandbox;

/// Mike Playle's reflector, with a glider that flies into it from the bottom right.
const SNARK: &str = "x = 19, y = 23, rule = B3/S23\n9b2o$8bobo$2b2o4bo$o2bo2b2ob4o$2obobobobo2bo$3bobobobo$\
    3bobob2o$4bo2$17b2o$8b2o7bo$8b2o5bobo$15b2o7$5b2o$6bo8bo$3b3o8b2o$3bo10bobo!\n";

/// Gives input to the window, and counts each key with its modifiers, each click and each typed name as an action.
struct User<'a> {
    window: Window<'a>,
    actions: usize,
}

impl User<'_> {
    fn press(&mut self, keys: &str) {
        self.window.keys(keys);
        self.actions += keys.split_whitespace().count();
    }

    fn enter(&mut self, text: &str) {
        self.window.type_text(text);
        self.actions += 1;
        self.press("Return");
        self.window.wait("the text to be taken", |probe| probe["typing"] == false);
    }

    fn click(&mut self, cell: [i32; 2]) {
        self.window.drag_cells(1, &[cell]);
        self.actions += 1;
    }

    /// Holds the paste over `cell` until the preview counts these cells as added and gone, and then clicks.
    fn place(&mut self, cell: [i32; 2], added_and_gone: [u32; 2]) {
        self.window.expect("ghost", true);
        let point = self.window.cell_centre(cell[0], cell[1]);
        self.window.hover(point);
        self.window.expect("preview", added_and_gone);
        self.click(cell);
        self.window.expect("ghost", false);
    }
}

#[test]
fn streams_are_eaten_and_reflected_and_the_file_is_labelled_and_saved_in_thirty_actions() {
    let desktop = Desktop::sized(1280, 800);
    fs::write(desktop.path("gun.rle"), GUN).unwrap();
    fs::write(desktop.path("snark.rle"), SNARK).unwrap();
    let mut user = User { window: Window::open(&desktop, "--paused --backend cpu"), actions: 0 };
    user.window.wait_until_idle();

    user.press("ctrl+o");
    user.enter("gun.rle");
    user.window.expect_all(json!({ "tabs": ["gun.rle"], "population": 36, "settled": true }));
    user.press("bracketleft bracketleft ctrl+k");
    user.enter("eater");
    // Two gliders are gone, and the eater has reduced a third to one cell.
    user.place([35, 21], [8, 15]);

    // A Snark needs 43 generations between gliders, so it gets a slower gun.
    user.press("ctrl+k");
    user.enter("p60");
    user.place([80, -1], [98, 0]);

    user.press("ctrl+o");
    user.enter("snark.rle");
    user.window.expect_all(json!({ "tabs": ["*gun.rle", "snark.rle"], "tab": 1, "population": 54 }));
    user.press("ctrl+c");
    user.window.expect_notice("life-copied");
    user.press("ctrl+Tab ctrl+v");
    user.window.expect_all(json!({ "tab": 0, "ghost": true }));
    user.press("greater greater braceright braceright");
    // The Snark's 49 cells stay, and six gliders have left it.
    user.place([119, 32], [79, 25]);

    user.press("8");
    user.click([100, 40]);
    user.enter("Snark");
    user.press("ctrl+s");
    let saved = json!({
        "tabs": ["gun.rle", "snark.rle"],
        "population": 184,
        "labels": [["Snark", [[100.0, 40.0]]]],
    });
    user.window.expect_all(saved.clone());
    user.press("ctrl+q");
    user.window.expect_exit(0);
    assert_eq!(user.actions, 30);

    let mut resumed = Window::open(&desktop, "--backend cpu");
    resumed.expect_all(saved);
    resumed.quit();

    let file = fs::read_to_string(desktop.path("gun.rle")).unwrap();
    assert!(file.contains("[[ LABEL 100 40 4 FIXED \"Snark\" ]]"), "{file}");
    let sandbox = Sandbox::new();
    sandbox.write("gun.rle", file);
    sandbox.write("script", "load gun.rle\nstep 600\nedges\nstep 600\nedges\nquit\n");
    let printed = bgolly::output(&sandbox, "--exec", Path::new("script"));
    // Both guns fire downwards, yet nothing passes the Snark's last row, 43. In 600 generations the pattern gains
    // only the ten gliders of the slower gun, and grows by 150 cells to the top right.
    let expected = "600: 241\nBounding box 0 -109 .. 263 43\n1,200: 291\nBounding box 0 -259 .. 413 43\n";
    assert!(printed.contains(expected), "{printed}");
}
