//! These are measurements and not tests. They print frame times and delays: at full speed in a 65536 x 65536 soup, and
//! while working on a pattern of 100,000 cells.
//!
//! `cargo test --release --test product responsiveness -- --ignored --nocapture`

use super::desktop::Desktop;
use super::driver::Window;
use super::life_screen::{GUN, number};

/// This many rounds of input replace all the samples that the window's statistics hold.
const ROUNDS: i32 = 45;

#[test]
#[ignore = "takes minutes, and prints figures rather than checking them"]
fn at_full_speed_in_a_huge_soup() {
    println!("| Back end | Frame | Input to frame | Input to changed cells | Generations a second |");
    for backend in ["cpu", "gpu"] {
        let desktop = Desktop::sized(1280, 800);
        let mut window = Window::open(
            &desktop,
            &format!("--size 65536x65536 --soup 0.35 --fullscreen --backend {backend}"),
        );
        window.expect("running", true);
        window.keys(&"plus ".repeat(9));
        window.run_past(1.0);
        let started = std::time::Instant::now();
        let first = number(&window.probe()["state"]["generation"]);
        for round in 0..ROUNDS {
            let [x, y] = [400 + round * 5, 200 + round * 7];
            window.drag(1, &[[x, y], [x + 30, y + 10]]);
            window.drag(2, &[[x, y], [x + 10 - round % 2 * 20, y]]);
        }
        let probe = window.probe();
        // The generation advances in jumps of many at a time, so the rate is measured up to the next jump.
        window.run_past(number(&probe["state"]["generation"]));
        let rate = (number(&window.probe()["state"]["generation"]) - first) / started.elapsed().as_secs_f64();
        let cell = |name| median_and_p95(&probe, name);
        println!(
            "| {backend} | {} | {} | {} | {rate:.1} |",
            cell("frame_ms"),
            cell("input_ms"),
            cell("command_ms")
        );
        window.keys("space");
        window.expect("running", false);
    }
    println!("Medians, and in brackets the 95th percentile.");
}

/// A fresh soup is the worst case for a preview, since all of its cells are active and within reach of the paste.
#[test]
#[ignore = "prints figures rather than checking them"]
fn an_edit_and_a_preview_in_100000_cells() {
    println!("| Work | Frame | Input to frame | Input to result |");
    for (work, is_edit) in [("An edit", true), ("A preview", false)] {
        let desktop = Desktop::sized(1280, 800);
        let _clipboard = desktop.offer_clipboard(GUN);
        let mut window =
            Window::open(&desktop, "--size 535x535 --soup 0.35 --paused --fullscreen --backend cpu");
        window.wait_until_idle();
        window.keys(if is_edit { "shift+v ctrl+v" } else { "ctrl+v" });
        window.expect("ghost", true);
        for round in 0..3 * ROUNDS {
            let place = [500 + round * 2, 300 + round];
            if is_edit {
                let before = window.probe()["state"]["population"].clone();
                desktop.xdotool("keydown shift");
                window.drag(1, &[place]);
                desktop.xdotool("keyup shift");
                window.wait("the edit", |probe| probe["state"]["population"] != before);
            } else {
                window.hover(place);
                window.wait("the preview", |probe| probe["state"]["preview"].is_array());
            }
        }
        let probe = window.probe();
        let times = ["frame_ms", "input_ms", "command_ms"].map(|name| median_and_p95(&probe, name));
        println!("| {work} | {} |", times.join(" | "));
    }
}

#[test]
#[ignore = "prints figures rather than checking them"]
fn panning_among_thousands_of_labels() {
    println!("| Labels and arrows | Drawn | Frame | Input to frame |");
    for count in [0, 2000, 20_000] {
        let desktop = Desktop::sized(1280, 800);
        let mut file = "x = 3, y = 1, rule = B3/S23\n3o!\n#C [[ ZOOM 4 LABELSIZE 12 ]]\n".to_owned();
        for index in 0..count / 2 {
            let [x, y] = [index % 40 * 24 - 480, (index / 40 - count / 160) * 8];
            file +=
                &format!("#C [[ LABEL {x} {y} 4 \"Part {index}\" ARROW {} {y} {} {y} 4 ]]\n", x + 8, x + 14);
        }
        std::fs::write(desktop.path("labels.rle"), file).unwrap();
        let mut window = Window::open(&desktop, "labels.rle --paused --fullscreen");
        window.expect("cell_px", 4.0);
        for round in 0..2 * ROUNDS {
            let [x, y] = [400 + round * 2, 200 + round * 3];
            window.drag(2, &[[x, y], [x + 40 - round % 2 * 80, y + 5]]);
        }
        let probe = window.probe();
        let cell = |name: &str| format!("{:.1} ms ({:.1})", number(&probe[name][0]), number(&probe[name][1]));
        println!(
            "| {count} | {} | {} | {} |",
            probe["state"]["labels_shown"],
            cell("frame_ms"),
            cell("input_ms")
        );
    }
    println!("Medians, and in brackets the 95th percentile.");
}

#[test]
#[ignore = "prints figures rather than checking them"]
fn on_a_change_of_tab() {
    println!("| Back end | Frame | Key to the other tab | Key to its fresh picture |");
    for backend in ["cpu", "gpu"] {
        let desktop = Desktop::sized(1280, 800);
        // The soup has about 100,000 live cells.
        let options = format!("--size 536x536 --soup 0.35 --paused --fullscreen --backend {backend}");
        let mut window = Window::open(&desktop, &options);
        window.keys("ctrl+d");
        window.expect("tab", 1);
        for round in 0..3 * ROUNDS {
            window.wait_until_idle();
            window.keys("ctrl+Tab");
            window.expect("tab", round % 2);
        }
        let probe = window.probe();
        let cells = ["frame_ms", "input_ms", "command_ms"].map(|name| median_and_p95(&probe, name));
        println!("| {backend} | {} |", cells.join(" | "));
    }
}

fn median_and_p95(probe: &serde_json::Value, name: &str) -> String {
    format!("{:.0} ms ({:.0})", number(&probe[name][0]), number(&probe[name][1]))
}
