//! The save browser, the built-in file picker and the library panel.

use super::desktop::Desktop;
use super::driver::Window;
use crate::polling::{eventually, wait_until};
use crate::program::succeeded;

fn saved_names(desktop: &Desktop) -> Vec<String> {
    let listed = succeeded(desktop.lifefield("saves list").output().unwrap());
    listed.lines().map(|line| line.split('\t').next().unwrap().to_owned()).collect()
}

#[test]
fn saves_are_replaced_renamed_loaded_and_deleted() {
    let desktop = Desktop::new();
    for line in ["run block --save first", "run pulsar --save second --store files"] {
        succeeded(desktop.lifefield(&format!("{line} --generations 0")).output().unwrap());
    }
    let mut window = Window::open(&desktop, "glider --paused");
    window.expect("population", 5);
    window.keys("ctrl+s");
    window.click("save:first");
    window.click("saves-save");
    window.click("question-replace-yes");
    window.expect_notice("life-saved");

    window.keys("ctrl+l");
    window.click("save:first");
    window.click("saves-rename");
    window.control("saves-new-name");
    window.type_text("a/b");
    window.keys("Return");
    window.control("save:a/b");
    window.keys("Right Return");
    window.expect("population", 48);

    window.keys("ctrl+l");
    window.click("save:second");
    window.click("saves-delete-button");
    window.click("saves-delete");
    window.wait("only one save to be left", |probe| {
        probe["controls"]["save:a/b"].is_array() && probe["controls"]["save:second"].is_null()
    });
    window.click("saves-load");
    window.expect("population", 5);
    assert_eq!(saved_names(&desktop), ["a/b"]);
    window.quit();
}

#[test]
fn the_window_saves_to_the_chosen_store() {
    let desktop = Desktop::new();
    let mut window = Window::open(&desktop, "glider --paused --store files");
    window.keys("n");
    window.expect("generation", 1);
    window.quit();
    assert!(desktop.path("data/worlds").exists() && !desktop.path("data/saves.sqlite").exists());
    assert_eq!(saved_names(&desktop), ["autosave"]);
}

#[test]
fn a_library_pattern_is_exported_and_opened_again_with_the_file_picker() {
    let desktop = Desktop::new();
    // The inner folders move the file below the row of `shelf`, which comes after `data`. Otherwise two quick clicks
    // would count as a double click.
    for folder in ["shelf/empty", "shelf/inner"] {
        std::fs::create_dir_all(desktop.path(folder)).unwrap();
    }
    std::fs::write(desktop.path("shelf/arches.cells"), "O").unwrap();
    std::fs::write(desktop.path("shelf/inner/block.cells"), "OO\nOO").unwrap();
    let mut window = Window::open(&desktop, "block --paused");
    window.click("life-library");
    window.click("library-search");
    window.type_text("54");
    window.wait("the search", |probe| probe["controls"]["entry-glider-lap"].is_null());
    window.click("library-click-opens");
    window.click("entry-gone-at-54");
    window.expect("size", "40x40");

    window.keys("ctrl+s");
    window.click("saves-export");
    window.click("file:shelf");
    window.click("file:arches.cells");
    window.click("picker-save");
    window.click("question-replace-yes");
    let written = || std::fs::read_to_string(desktop.path("shelf/arches.cells")).ok();
    eventually(|| written().filter(|text| text.starts_with("!Name: Gone at 54"))).unwrap();

    window.keys("ctrl+o");
    window.type_text("shelf/nothing");
    window.keys("Return");
    window.control("io-not-found");
    window.replace_text("shelf/inner/block.cells");
    window.keys("Return");
    window.expect("edges", "plane");

    window.keys("ctrl+o");
    window.control("file:block.cells");
    window.type_text(desktop.path("shelf/arches.cells").to_str().unwrap());
    window.keys("Return");
    window.expect("size", "40x40");
    window.quit();
}

#[test]
fn the_format_is_chosen_before_the_desktop_is_asked_for_a_name() {
    let desktop = Desktop::new();
    std::fs::write(desktop.path("desktop-dialogs"), "").unwrap();
    let mut window = Window::open(&desktop, "glider --paused");
    window.expect("population", 5);
    window.keys("ctrl+e");
    window.click("export-mc");
    window.click("picker-continue");
    // The test's desktop has no file dialog, so the built-in one takes over.
    window.control("picker-save");
    window.replace_text(desktop.path("ship").to_str().unwrap());
    window.keys("Return");
    let written = eventually(|| std::fs::read_to_string(desktop.path("ship.mc")).ok());
    assert!(written.unwrap().starts_with("[M2]"));
}

#[test]
fn a_quick_cancel_in_the_desktops_dialog_opens_no_other() {
    use std::os::unix::fs::PermissionsExt;

    let desktop = Desktop::new();
    std::fs::write(desktop.path("desktop-dialogs"), "").unwrap();
    // This script stands in for the desktop's file dialog, and cancels at once.
    std::fs::write(desktop.path("zenity"), "#!/bin/sh\n: > asked\nexit 1\n").unwrap();
    std::fs::set_permissions(desktop.path("zenity"), std::fs::Permissions::from_mode(0o755)).unwrap();
    let mut window =
        Window::spawn(&desktop, desktop.lifefield("glider --paused").env("PATH", desktop.path("")));
    window.expect("population", 5);
    window.keys("ctrl+o");
    wait_until("the desktop's dialog has been started", || desktop.path("asked").exists());
    // The key steps the world only once no dialog is open.
    window.wait("a step", |probe| {
        desktop.xdotool("key n");
        probe["state"]["generation"] != 0
    });
    window.quit();
}
