//! Labels, arrows and LifeViewer's commands in the window.

use serde_json::json;

use super::desktop::Desktop;
use super::driver::Window;

const BLINKER: &str = "x = 3, y = 1, rule = B3/S23\n3o!\n";

#[test]
fn labels_and_the_name_are_edited_undone_and_autosaved() {
    let desktop = Desktop::new();
    std::fs::write(desktop.path("a.rle"), format!("{BLINKER}#C [[ X 0 Y 0 ZOOM 10 ]]")).unwrap();
    let mut window = Window::open(&desktop, "a.rle --paused --backend cpu");
    let state = window.expect_all(json!({ "cell_px": 10.0, "settled": true }));
    let [left, top] = [0, 1].map(|axis| state["origin_px"][axis].as_f64().unwrap() as i32);
    let cell = |x: i32, y: i32| [left + 10 * x + 5, top + 10 * y + 5];

    window.keys("8");
    window.drag(1, &[cell(1, -8)]);
    window.type_text("Blinker");
    window.keys("Return");
    window.expect("labels", json!([["Blinker", [[1.0, -8.0]]]]));
    window.drag(1, &[cell(1, -8), cell(3, -9), cell(9, -10)]);
    window.drag(1, &[cell(9, -6), cell(5, -3), cell(3, -1)]);
    let both = json!([["Blinker", [[9.0, -10.0]]], [null, [[9.0, -6.0], [3.0, -1.0]]]]);
    window.expect("labels", both.clone());
    window.drag(3, &[cell(9, -10)]);
    window.expect("labels_shown", 1);
    window.keys("i");
    window.type_text("Named");
    window.keys("Return");
    window.expect_all(json!({ "name": "Named", "dialog": false }));
    window.keys("ctrl+z ctrl+z");
    window.expect_all(json!({ "name": null, "labels": both, "population": 3, "running": false }));
    window.quit();

    desktop.lifefield("saves export autosave b.rle").status().unwrap();
    let file = std::fs::read_to_string(desktop.path("b.rle")).unwrap();
    assert!(
        file.contains("[[ LABEL 9 -10 8 FIXED \"Blinker\" ]]")
            && file.contains("[[ ARROW 9 -6 3 -1 8 FIXED ]]"),
        "{file}"
    );
}

#[test]
fn commands_direct_the_run_until_the_user_takes_over() {
    let desktop = Desktop::new();
    let commands = "#C [[ ZOOM 4 GPS 30 STOP 7 LOOP 12 T 4 ZOOM 20 PAUSE 0.2 PASTET 6 PASTE 2o$2o! 9 0 ]]";
    std::fs::write(desktop.path("a.rle"), format!("{BLINKER}{commands}")).unwrap();
    let mut window = Window::open(&desktop, "a.rle --backend cpu");
    let stopped =
        json!({ "generation": 7, "running": false, "population": 7, "cell_px": 20.0, "speed": 30.0 });
    window.expect_all(stopped.clone());
    // From generation 8 on, only the loop leads back to the stop.
    window.keys("n");
    window.expect("generation", 8);
    window.keys("Return");
    window.expect_all(stopped);
    window.keys("Left");
    window.expect("follows_commands", false);
    window.keys("Return");
    window.run_past(20.0);
    window.quit();
}
