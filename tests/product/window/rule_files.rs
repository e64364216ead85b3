//! Rule files in the window: the panel, installing, reloading, archives, and the tools.

use std::fs;
use std::io::Write;

use serde_json::json;

use super::desktop::Desktop;
use super::driver::Window;
use crate::polling::{eventually, wait_until};

/// Returns a rule in which a lone cell in state 1 goes to state 2. Tests tell its versions apart by their `states`.
fn rule(name: &str, states: u32) -> String {
    format!(
        "@RULE {name}\nA test.\n@TABLE\nn_states:{states}\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n"
    )
}

fn installed(desktop: &Desktop, name: &str) -> Option<String> {
    fs::read_to_string(desktop.path(&format!("data/rules/{name}.rule"))).ok()
}

#[test]
fn an_opened_rule_is_installed_and_its_edits_are_taken_but_not_by_a_save() {
    let desktop = Desktop::new();
    let edit = |text: String| fs::write(desktop.path("Dots.rule"), text).unwrap();
    edit(rule("Dots", 3));
    let mut window = Window::open(&desktop, "Dots.rule --size 40x40 --paused");
    window.expect_all(json!({ "rule": "Dots", "states": 3, "size": "40x40" }));
    wait_until("the rule is installed", || installed(&desktop, "Dots") == Some(rule("Dots", 3)));
    window.drag_cells(1, &[[20, 20]]);
    window.expect("population", 1);
    window.submit_text("ctrl+s", "old");
    window.expect_notice("life-saved");
    window.click("life-rule");
    window.control("source:rule-panel-mine");

    edit(rule("Dots", 4) + "9,0,0,0,0,1\n");
    window.expect_notice("rule-panel-edit-refused");
    assert_eq!(window.wait_until_idle()["states"], 3);
    edit(rule("Dots", 5));
    window.wait("the mended rule", |probe| {
        probe["state"]["states"] == 5 && probe["notices"] == json!(["rule-panel-reloaded"])
    });
    window.click("life-undo");
    window.expect_all(json!({ "states": 3, "population": 1 }));
    window.click("life-redo");
    window.expect("states", 5);
    window.quit();

    fs::write(desktop.path("data/rules/Dots.rule"), rule("Dots", 6)).unwrap();
    let mut window = Window::open(&desktop, "--load old --paused");
    window.click("life-rule");
    window.control("rule-panel-use-other");
    assert_eq!(window.wait_until_idle()["states"], 3);
    window.click("rule-panel-use-other");
    window.expect("states", 6);
    window.quit();
}

#[test]
fn a_pasted_rule_replaces_a_different_one_only_when_the_user_agrees() {
    let desktop = Desktop::new();
    let mut window = Window::open(&desktop, "block --paused");
    let paste = |window: &mut Window, text: &str| {
        window.wait_until_idle();
        let owner = desktop.offer_clipboard(text);
        window.keys("ctrl+v");
        owner
    };
    let _owner = paste(&mut window, &format!("x = 1, y = 1, rule = Dots\nB!\n{}", rule("Dots", 3)));
    window.expect("ghost", true);
    window.expect_notice("rule-panel-installed");
    window.keys("Escape");
    window.expect_all(json!({ "ghost": false, "rule": "B3/S23" }));

    let _owner = paste(&mut window, &rule("Dots", 4));
    window.click("rule-panel-this-world");
    window.expect_all(json!({ "rule": "Dots", "states": 4, "population": 4 }));
    assert_eq!(installed(&desktop, "Dots"), Some(rule("Dots", 3)));

    let _owner = paste(&mut window, &rule("Dots", 5));
    window.click("question-replace-yes");
    window.expect("states", 5);
    assert_eq!(installed(&desktop, "Dots"), Some(rule("Dots", 5)));
    window.quit();
}

#[test]
fn the_panel_lists_and_finds_rules_and_the_tools_work_under_them() {
    let desktop = Desktop::new();
    fs::create_dir_all(desktop.path("golly/Rules")).unwrap();
    for name in ["Dots", "Dashes"] {
        fs::write(desktop.path(&format!("golly/Rules/{name}.rule")), rule(name, 4)).unwrap();
    }
    let mut command = desktop.lifefield("--size 40x40 --paused");
    let mut window = Window::spawn(&desktop, command.env("LIFEFIELD_GOLLY_DIR", desktop.path("golly")));
    window.submit_text("r", "Nowhere");
    window.control("rule-file-not-found");
    window.replace_text("Dashes");
    window.keys("Return");
    window.expect("rule", "Dashes");
    window.click("rule-panel-files");
    window.click("rule-panel-search");
    window.type_text("dot");
    window.wait("the search", |probe| {
        probe["controls"]["rule:Dashes"].is_null() && probe["controls"]["preview:Dots"].is_array()
    });
    window.click("rule:Dots");
    window.expect("rule", "Dots");
    window.click("life-rule");
    window.expect("rule_panel", false);

    window.keys("shift+d");
    window.expect_notice("rule-panel-no-births");
    window.keys("parenright");
    window.drag_cells(1, &[[20, 20]]);
    window.keys("parenright");
    window.drag_cells(1, &[[21, 20]]);
    window.expect("population", 2);
    window.keys("ctrl+a greater ctrl+c");
    let copied = eventually(|| Some(desktop.clipboard()).filter(|text| !text.is_empty())).unwrap();
    assert!(copied.ends_with("x = 1, y = 2, rule = Dots\nB$C!\n"), "{copied}");
    window.keys("d");
    let found = window.expect("states", 2);
    assert!(found["rule"].as_str().unwrap().ends_with('V'), "{found}");
    window.keys("ctrl+z");
    window.expect_all(json!({ "rule": "Dots", "population": 2 }));
    window.quit();
}

#[test]
fn an_archive_of_several_patterns_is_browsed_and_brings_its_rule() {
    let desktop = Desktop::new();
    let mut archive = zip::ZipWriter::new(fs::File::create(desktop.path("set.zip")).unwrap());
    for (name, text) in [
        ("Dots.rule", rule("Dots", 3)),
        ("one.rle", "x = 1, y = 1, rule = Dots\nB!".into()),
        ("more/two.rle", "x = 2, y = 1, rule = Dots\nAB!".into()),
    ] {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap();
    let mut window = Window::open(&desktop, "set.zip --paused");
    window.control("preview:one.rle");
    window.click("library:two.rle");
    window.expect_all(json!({ "rule": "Dots", "population": 2 }));
    wait_until("the rule is installed", || installed(&desktop, "Dots") == Some(rule("Dots", 3)));
    window.quit();
}
