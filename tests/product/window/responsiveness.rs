//! This is a measurement and not a test. It prints frame times and delays at full speed in a 65536 x 65536 soup.
//!
//! `cargo test --release --test product responsiveness -- --ignored --nocapture`

use super::desktop::Desktop;
use super::driver::Window;
use super::life_screen::number;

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
        let cell = |name: &str| format!("{:.0} ms ({:.0})", number(&probe[name][0]), number(&probe[name][1]));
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
