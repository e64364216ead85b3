//! Naming a gun, measuring an oscillator, exporting a census, and the command that repeats it.

use super::desktop::Desktop;
use super::driver::Window;
use crate::polling::wait_until;

#[test]
fn q_names_a_gun_and_measures_an_oscillator() {
    let desktop = Desktop::new();
    let gun_and_pulsar = "x = 36, y = 29, rule = B3/S23:T120,80\n\
        2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o8$\
        24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";
    std::fs::write(desktop.path("two.rle"), gun_and_pulsar).unwrap();
    let mut window = Window::open(&desktop, "two.rle --paused --backend cpu");
    window.expect("population", 84);
    let block_of_gun = window.cell_centre(42, 50);
    window.hover(block_of_gun);
    window.keys("q");
    window.expect_explore("marked/name", "Gosper glider gun");

    let pulsar = window.cell_centre(47, 29);
    window.hover(pulsar);
    window.keys("q");
    window.expect_explore("marked/heat", 128.0 / 3.0);
    window.control("details");
    window.keys("shift+q");
    window.wait("the details to close", |probe| probe["controls"]["details"].is_null());
    window.quit();
}

#[test]
fn the_copied_command_repeats_the_exported_census() {
    let desktop = Desktop::new();
    let mut window =
        Window::open(&desktop, "--edges plane --size 24x20 --soup 0.37 --seed 5 --paused --backend cpu");
    window.submit_text("ctrl+g", "900");
    window.expect("generation", 900);
    window.keys("k");
    window.click("soup-of-census");
    wait_until("the command is copied", || desktop.clipboard().starts_with("lifefield run "));
    let command = desktop.clipboard();
    window.click("census-export");
    window.click("census-export-table");
    window.control("picker-up");
    window.keys("Return");
    wait_until("the census is written", || desktop.path("census.csv").exists());
    window.quit();

    let arguments = format!("{} --json --backend cpu", command.strip_prefix("lifefield ").unwrap());
    let report: serde_json::Value =
        serde_json::from_slice(&desktop.lifefield(&arguments).output().unwrap().stdout).unwrap();
    let table = std::fs::read_to_string(desktop.path("census.csv")).unwrap();
    let rows = report["census"].as_array().unwrap();
    assert!(rows.len() > 1 && table.lines().count() == rows.len() + 1, "{table}");
    for row in rows {
        let start = format!("{},", row["apgcode"].as_str().unwrap_or_default());
        let line = table.lines().find(|line| line.starts_with(&start)).unwrap();
        let fields: Vec<_> = line.split(',').collect();
        assert_eq!(fields[5], row["count"].to_string(), "{line}");
        assert!(line.ends_with(&format!(r#",900,"B3/S23","{command}""#)), "{line}");
        // Of several objects, the two may give the places of different ones.
        if row["count"] == 1 {
            assert_eq!(fields[6..8], [row["at"]["x"].to_string(), row["at"]["y"].to_string()], "{line}");
        }
    }
}
