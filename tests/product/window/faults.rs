//! The window under faults: lost graphics devices, bad files, lack of memory, failed saves and panics.
//!
//! With the probe on, Ctrl+Shift+F12 destroys the device, Ctrl+Shift+F6 makes it hang, Ctrl+Shift+F7 makes it
//! reject a command, and Ctrl+Shift+F8 panics.

use super::desktop::Desktop;
use super::driver::Window;
use super::life_screen::{GUN, number, run_headless, saved_png};

const SOUP: &str = "--size 300x200 --soup 0.4 --seed 5";

#[test]
fn a_device_that_is_lost_or_hangs_is_replaced_and_no_cell_is_lost() {
    let desktop = Desktop::new();
    let mut window = Window::open(&desktop, &format!("{SOUP} --backend gpu --paused"));
    window.keys("Return");
    window.run_past(5.0);
    for (faults, key) in [(1, "ctrl+shift+F12"), (2, "ctrl+shift+F12"), (3, "ctrl+shift+F6")] {
        window.keys(key);
        let probe = window.wait("a new device", |probe| probe["faults"] == faults);
        assert_eq!(probe["interface"], "vulkan", "a loss or a hang is no reason to leave the adapter");
        window.expect_notice("window-device-replaced");
        window.expect_notice("life-recovered");
        // The notices and the status may still be those of the previous device, so the world has to run on
        // first. The CPU may take those steps, while the new device compiles its kernels.
        window.run_past(number(&probe["state"]["generation"]) + 10.0);
        let state = window.expect("backend", "gpu");
        window.run_past(number(&state["generation"]));
    }
    window.quit();
    let saved = run_headless(&desktop, "--load autosave --generations 0");
    assert_eq!(
        saved["checksum"],
        run_headless(&desktop, &format!("{SOUP} --generations {}", saved["generation"]))["checksum"]
    );
}

#[test]
fn a_hang_is_noticed_although_the_world_is_on_the_cpu() {
    let desktop = Desktop::new();
    let mut window = Window::open(&desktop, "--size 40x40 --backend cpu --paused");
    window.keys("ctrl+shift+F6");
    window.wait("a new device", |probe| probe["faults"] == 1);
    window.quit();
}

#[test]
fn a_bad_file_on_the_command_line_ends_the_program_with_its_name() {
    let output = Desktop::new()
        .command("timeout")
        .args(["60", env!("CARGO_BIN_EXE_lifefield"), "missing.rle"])
        .output();
    assert!(crate::program::failed(output.unwrap(), 1).contains("missing.rle"));
}

#[test]
fn a_world_too_large_is_refused_and_the_current_one_runs_on() {
    let desktop = Desktop::new();
    let mut capped = desktop.command("sh");
    let script = format!("ulimit -v 12000000 && exec \"$0\" {SOUP} --backend cpu");
    let mut window = Window::spawn(&desktop, capped.args(["-c", &script, env!("CARGO_BIN_EXE_lifefield")]));
    window.wait_until_idle();
    window.keys("ctrl+n");
    window.type_text("262144\t262144");
    window.click("life-contents-soup");
    window.click("life-create");
    window.expect_notice("soup-too-large");
    let state = window.expect("size", "300x200");
    window.run_past(number(&state["generation"]));
}

#[test]
fn a_world_loaded_while_another_runs_starts_clean_and_a_bad_file_changes_nothing() {
    let desktop = Desktop::new();
    std::fs::write(desktop.path("gun.rle"), GUN).unwrap();
    std::fs::write(desktop.path("bad.rle"), "hello world").unwrap();
    let mut window = Window::open(&desktop, "--size 2048x2048 --soup 0.4");
    window.keys(&"plus ".repeat(9));
    window.run_past(50.0);
    window.submit_text("ctrl+o", desktop.path("bad.rle").to_str().unwrap());
    window
        .wait("an error", |probe| probe["notices"][0].as_str().is_some_and(|key| key.starts_with("error-")));
    assert_eq!(window.expect("running", true)["size"], "2048x2048");
    window.submit_text("ctrl+o", desktop.path("gun.rle").to_str().unwrap());
    let state = window.expect("name", "Gosper glider gun");
    assert_eq!(
        (&state["generation"], &state["population"], &state["running"]),
        (&0.into(), &36.into(), &false.into())
    );
    window.wait_until_idle();
    window.keys("ctrl+w");
    assert!(number(&window.expect("size", "2048x2048")["population"]) > 100_000.0);
}

#[test]
fn minimising_and_shrinking_to_nothing_do_no_harm() {
    let desktop = Desktop::new();
    let mut window = Window::open(&desktop, SOUP);
    window.run_past(3.0);
    desktop.xdotool(&format!("windowminimize {}", window.id));
    window.wait("the window to go", |probe| probe["minimised"] == true);
    desktop.xdotool(&format!("windowactivate {}", window.id));
    window.wait("the window to return", |probe| probe["minimised"] == false && probe["focused"] == true);
    window.keys("g l F3 F1");
    for (width, height) in [(1, 1), (900, 1), (1, 600), (60, 60), (800, 600)] {
        window.resize(width, height);
        window.run_past(number(&window.probe()["state"]["generation"]));
    }
    window.keys("F1 F11");
    let probe = window.wait("full screen", |probe| probe["size"] == serde_json::json!([1024, 720]));
    assert_eq!(probe["faults"], 0);
    window.quit();
}

#[test]
fn losing_the_focus_ends_a_stroke() {
    let desktop = Desktop::new();
    let mut window = Window::open(&desktop, "--size 40x40 --paused");
    let [start, middle, end] = [5, 9, 30].map(|col| window.cell_centre(col, 20));
    window.hover(start);
    desktop.xdotool("mousedown 1");
    window.hover(middle);
    window.expect("population", 5);
    desktop.xdotool(&format!("windowminimize {}", window.id));
    window.expect("dragging", false);
    desktop.xdotool(&format!("mouseup 1 windowactivate {}", window.id));
    window.wait("the window to return", |probe| probe["minimised"] == false && probe["focused"] == true);
    window.hover(end);
    window.drag_cells(1, &[[30, 5]]);
    window.expect("population", 6);
}

#[test]
fn a_window_that_cannot_open_names_the_cause() {
    let desktop = Desktop::new();
    let failure = |command: &mut std::process::Command| {
        let output = command.output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        String::from_utf8(output.stderr).unwrap()
    };
    assert!(failure(desktop.lifefield("").env_remove("DISPLAY")).contains("no display"));
    assert!(
        failure(desktop.lifefield("").env("WGPU_ADAPTER_NAME", "no such card"))
            .contains("No graphics adapter")
    );
}

#[test]
fn an_autosave_that_fails_keeps_the_window_open_once() {
    let desktop = Desktop::new();
    for is_repaired in [false, true] {
        // A file in place of the data folder makes saving fail even for root.
        std::fs::write(desktop.path("data"), "").unwrap();
        let mut window = Window::open(&desktop, "--size 40x40 --paused");
        // Notices cover the top rows.
        window.drag_cells(1, &[[5, 25], [7, 25]]);
        window.expect("population", 3);
        window.keys("ctrl+q");
        window.expect_notice("window-not-closed");
        desktop.xdotool(&format!("windowactivate --sync {}", window.id));
        window.drag_cells(1, &[[9, 30]]);
        window.expect("population", 4);
        // The window was hidden for a moment, and gets the keyboard back from the window manager.
        window.wait("the focus", |probe| probe["focused"] == true);
        if is_repaired {
            std::fs::remove_file(desktop.path("data")).unwrap();
        }
        window.keys("ctrl+q");
        window.expect_exit(if is_repaired { 0 } else { 1 });
    }
    assert_eq!(run_headless(&desktop, "--load autosave --generations 0")["population"], 4);
}

#[test]
fn the_gl_back_end_draws_and_steps() {
    let desktop = Desktop::new();
    let mut command = desktop.lifefield(&format!("{SOUP} --backend gpu"));
    let mut window = Window::spawn(&desktop, command.env("WGPU_BACKEND", "gl"));
    window.run_past(5.0);
    window.keys("shift+F12");
    let view = saved_png(&desktop);
    assert!(view.pixels().filter(|pixel| pixel.0[1] > 128).count() > 10_000);
    assert_eq!(window.probe()["faults"], 0);
    window.quit();
}

#[test]
fn an_adapter_that_cannot_show_the_window_is_replaced_by_the_next() {
    let desktop = Desktop::new();
    let mut window = Window::open(&desktop, SOUP);
    assert_eq!(window.probe()["interface"], "vulkan");
    std::fs::write(desktop.path("no-vulkan-surface"), "").unwrap();
    desktop.xdotool(&format!("windowsize {} 700 500", window.id));
    let probe = window.wait("the next adapter", |probe| probe["interface"] == "gl");
    window.run_past(number(&probe["state"]["generation"]));
    window.quit();

    let window = Window::open(&desktop, SOUP);
    assert_eq!((&window.probe()["interface"], &window.probe()["faults"]), (&"gl".into(), &0.into()));
}

#[test]
fn an_adapter_that_keeps_rejecting_commands_is_replaced_by_the_next() {
    let desktop = Desktop::new();
    let mut window = Window::open(&desktop, "--size 40x40 --paused");
    // Only a fault soon after a device has opened counts against its adapter, so a slow machine may need three.
    for faults in 1..=3 {
        window.keys("ctrl+shift+F7");
        if window.wait("a new device", |probe| probe["faults"] == faults)["interface"] == "gl" {
            return window.quit();
        }
    }
    panic!("the adapter was kept");
}

#[test]
fn a_panic_leaves_a_log_and_says_where() {
    let desktop = Desktop::new();
    let mut window = Window::open(&desktop, SOUP);
    window.keys("ctrl+shift+F8");
    assert!(!window.wait_for_end().success());
    let path = desktop.path("data").join("crash.log");
    assert!(window.stderr().contains(path.to_str().unwrap()), "{}", window.stderr());
    let log = std::fs::read_to_string(&path).unwrap();
    for fact in
        [env!("CARGO_PKG_VERSION"), "Vulkan", SOUP, "an injected fault", "fault_injection.rs", "obey_keys"]
    {
        assert!(log.contains(fact) && log.lines().count() < 60, "{fact} in {log}");
    }
    let info = crate::program::succeeded(desktop.lifefield("info").output().unwrap());
    assert!(info.contains("Last crash"), "{info}");
}

#[test]
fn edits_that_waited_for_cancelled_work_are_not_carried_out_later() {
    let desktop = Desktop::new();
    let mut window = Window::open(&desktop, &format!("{SOUP} --rule B34/S34 --backend cpu --paused"));
    // This soup never settles, so the worker stays busy, and Delete has to wait for the selection.
    window.submit_text("ctrl+g", "2^60");
    window.wait("the world to run", |probe| number(&probe["state"]["generation"]) > 0.0);
    window.keys("ctrl+a Delete");
    window.click("window-cancel");
    window.wait_until_idle();
    // Fitting asks the worker for the pattern's bounds, as selecting all does.
    window.keys("f ctrl+a");
    let selected = window.wait("a selection", |probe| !probe["state"]["selection"].is_null());
    let generation = number(&selected["state"]["generation"]);
    window.keys("n");
    let stepped = window.wait("a step", |probe| number(&probe["state"]["generation"]) > generation);
    assert!(number(&stepped["state"]["population"]) > 0.0, "{stepped}");
}
