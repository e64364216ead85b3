//! The battle screen's keys and controls.

use std::path::PathBuf;

use serde_json::json;

use super::desktop::{Desktop, Process};
use super::driver::Window;
use crate::polling::wait_until;

/// The desktop is small, because every pixel is drawn by the CPU.
fn desktop() -> Desktop {
    Desktop::sized(800, 600)
}

fn records(desktop: &Desktop) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(desktop.path("data/records")).into_iter().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

fn copy_fixture(desktop: &Desktop, name: &str) {
    let fixture = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/battles").join(name);
    std::fs::copy(fixture, desktop.path(name)).unwrap();
}

#[test]
fn a_real_time_battle_starts_completes_is_recorded_once_and_resets() {
    let desktop = desktop();
    let mut window = Window::open(&desktop, "battle --seed 5 --mute");
    window.expect("page", "ready");
    window.keys("space");
    window.wait("time to pass", |probe| probe["state"]["time"].as_f64() > Some(0.0));
    window.keys("r plus");
    assert_eq!(window.expect("speed", 2.0)["page"], "battle", "R must wait for the end");
    assert!(records(&desktop).is_empty());

    window.keys("End");
    assert!(window.expect("page", "result")["winner"].is_string());
    window.keys("Home");
    window.expect("page", "battle");
    window.keys("End r");
    assert_eq!(window.expect("page", "ready")["seed"], 6);
    assert_eq!(records(&desktop), [desktop.path("data/records/realtime-5.replay")]);
    window.quit();
}

#[test]
fn the_turn_game_is_set_up_by_keys_and_mouse_and_saved_on_request() {
    let desktop = desktop();
    let mut window = Window::open(&desktop, "battle --mode turns --seed 9 --mute");
    assert_eq!(window.expect("loaded", true)["page"], "title");
    window.keys("Return 3 6");
    assert_eq!(window.expect("formations", json!([3, 6]))["skills"], false);

    let [left, top, ..] = window.control("brothers-8");
    window.hover([left + 9, top + 9]);
    assert_eq!(window.expect("preview", json!([8, 6]))["formations"], json!([3, 6]));
    window.click("monsters-2");
    window.keys("s space");
    let battle = window.expect("page", "battle");
    assert_eq!((&battle["formations"], &battle["skills"]), (&json!([3, 2]), &json!(true)));

    window.keys("End");
    window.expect("page", "result");
    assert!(records(&desktop).is_empty());
    window.keys("l Return");
    assert_eq!(window.expect("page", "formations")["seed"], 10);
    assert_eq!(records(&desktop), [desktop.path("data/records/turns-9.replay")]);
    window.quit();
}

#[test]
fn a_replay_pauses_steps_and_seeks_both_ways() {
    let desktop = desktop();
    copy_fixture(&desktop, "turns-v1.replay");
    let mut window = Window::open(&desktop, "battle --replay turns-v1.replay --mute");
    window.expect("loaded", true);
    window.keys("space");
    window.expect("paused", true);
    let time_after = |window: &mut Window, before: f64| {
        window.wait("another time", |probe| probe["state"]["time"] != before)["state"]["time"]
            .as_f64()
            .unwrap()
    };
    let start = window.probe()["state"]["time"].as_f64().unwrap();
    window.click("arena-timeline");
    let middle = time_after(&mut window, start);
    assert!(middle > 10.0);
    window.keys("Right");
    let later = time_after(&mut window, middle);
    window.keys("Left");
    assert!(later > middle && time_after(&mut window, later) <= middle);
    window.keys("Home");
    window.expect("time", 0.0);

    window.keys("End");
    window.expect("page", "result");
    assert!(records(&desktop).is_empty());
    window.quit();
}

/// Loads a record from the desktop's folder through the file picker.
fn load(window: &mut Window, name: &str) {
    window.keys("l");
    window.type_text(window.desktop.path(name).to_str().unwrap());
    window.keys("Return");
}

#[test]
fn a_damaged_record_changes_nothing_and_the_original_formats_play() {
    let desktop = desktop();
    let mut window = Window::open(&desktop, "battle --seed 5 --mute");
    let before = window.expect("loaded", true);
    std::fs::write(desktop.path("damaged.txt"), "0\n1\n0 banana GrandFather\n").unwrap();
    load(&mut window, "damaged.txt");
    window.expect_notice("record-unreadable");
    assert_eq!(window.probe()["state"], before);

    for (name, mode) in [("original-realtime.txt", "realtime"), ("original-turns.txt", "turns")] {
        copy_fixture(&desktop, name);
        load(&mut window, name);
        window.wait(name, |probe| probe["state"]["replay"] == true && probe["state"]["mode"] == mode);
        window.keys("End");
        window.expect("page", "result");
    }
    window.quit();
}

#[test]
fn the_battle_survives_the_loss_of_its_graphics_device() {
    let desktop = desktop();
    let mut window = Window::open(&desktop, "battle --seed 5 --mute");
    window.expect("loaded", true);
    window.keys("space ctrl+shift+F12");
    let probe = window.wait("a new device", |probe| probe["faults"] == 1 && probe["state"]["loaded"] == true);
    assert_eq!(probe["state"]["page"], "battle");
    window.quit();
}

#[test]
fn the_menu_is_reached_from_life_and_leads_back() {
    let desktop = desktop();
    let mut window = Window::open(&desktop, "--size 64x64 --paused");
    window.click("screen-battle");
    window.expect("page", "menu");
    window.keys("m");
    let volume = window.expect("muted", true)["volume"].as_u64().unwrap();
    window.keys("Down");
    assert_eq!(window.expect("volume", volume - 10)["muted"], false);
    window.click("mode-realtime");
    window.expect("page", "ready");
    window.keys("Escape");
    window.expect("page", "menu");
    window.keys("BackSpace");
    window.wait("Life", |probe| probe["screen"] == "life");
    window.quit();
}

#[test]
fn the_demo_runs_unattended_without_records_until_escape() {
    let desktop = desktop();
    let mut window = Window::open(&desktop, "battle --demo --fullscreen --seed 1 --mute");
    window.expect("page", "battle");
    assert_eq!(window.probe()["fullscreen"], true);
    window.keys("space");
    window.control("arena-paused");
    window.keys("n");
    window.control("arena-music-off");
    window.keys("space End");
    let second = window.expect("demo", 1);
    assert_eq!((&second["mode"], &second["skills"]), (&json!("turns"), &json!(true)));
    window.keys("Escape");
    window.expect("page", "menu");
    window.wait("full screen to end", |probe| probe["fullscreen"] == false);
    assert!(records(&desktop).is_empty());
    window.quit();
}

#[test]
fn the_demo_asks_the_desktop_to_keep_the_screen_on() {
    let desktop = desktop();
    let address = format!("unix:path={}", desktop.path("bus").display());
    let _bus =
        Process::spawn(desktop.command("dbus-daemon").args(["--session", "--nofork", "--address", &address]));
    wait_until("the bus has started", || desktop.path("bus").exists());
    let calls = std::fs::File::create(desktop.path("calls")).unwrap();
    let _monitor =
        Process::spawn(desktop.command("dbus-monitor").args(["--address", &address]).stdout(calls));
    let has_logged = |text| std::fs::read_to_string(desktop.path("calls")).unwrap_or_default().contains(text);
    wait_until("the monitor has started", || has_logged("NameLost"));
    let mut demo = desktop.lifefield("battle --demo --mute");
    let window = Window::spawn(&desktop, demo.env("DBUS_SESSION_BUS_ADDRESS", &address));
    wait_until("the screen saver is inhibited", || {
        has_logged("interface=org.freedesktop.ScreenSaver; member=Inhibit")
    });
    window.quit();
}

#[test]
fn a_legion_in_the_window_has_the_newest_rules_and_its_camera_finds_the_fight_after_a_seek() {
    let desktop = desktop();
    let mut window = Window::open(&desktop, "battle --units 1000 --seed 3 --mute");
    window.expect("loaded", true);
    window.keys("space");
    window.wait("the battle", |probe| {
        probe["state"]["rules"] == 2 && probe["state"]["tick"].as_u64() > Some(2)
    });
    window.keys("space a a a");
    window.wait("the user to control the camera", |probe| probe["state"]["camera"]["hand"] == "User");
    window.click("arena-timeline");
    window.wait("the automatic camera", |probe| {
        probe["state"]["camera"]["hand"] == "Director" && probe["state"]["tick"].as_u64() > Some(300)
    });
    window.quit();
}

#[test]
fn f9_films_the_battle_and_escape_cancels_that() {
    let desktop = desktop();
    let film = desktop.path("film.gif");
    let start_filming = |window: &mut Window| {
        window.expect("film", "choosing");
        window.click("battle-film-gif");
        window.click("picker-continue");
        window.control("picker-save");
        window.replace_text(film.to_str().unwrap());
        window.keys("Return");
        window.wait("a frame", |probe| probe["state"]["film"].as_u64() > Some(0));
    };
    let mut window = Window::open(&desktop, "battle --seed 5 --mute");
    window.expect("loaded", true);
    window.keys("F9");
    start_filming(&mut window);
    window.keys("Escape");
    window.expect_notice("video-cancelled");
    assert_eq!(window.expect("film", ())["page"], "ready");
    assert!(!film.exists());

    // A battle of a single tick makes a short film.
    let record = "battle --headless --seed 5 --max-ticks 1 --record short.replay";
    assert!(desktop.lifefield(record).output().unwrap().status.success());
    load(&mut window, "short.replay");
    window.expect("page", "result");
    window.click("battle-film");
    start_filming(&mut window);
    wait_until("the film is written", || film.exists());
    window.expect("film", ());
    assert_eq!(image::image_dimensions(&film).unwrap(), (480, 270));
    window.quit();
}
