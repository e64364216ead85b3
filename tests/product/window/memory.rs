//! `--memory` in the window.

use super::desktop::Desktop;
use super::driver::Window;

fn peak_mebibytes(window: &Window) -> u64 {
    let status = std::fs::read_to_string(format!("/proc/{}/status", window.process_id())).unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    line.split_whitespace().next().unwrap().parse::<u64>().unwrap() >> 10
}

#[test]
fn a_paste_past_the_limit_is_refused_and_the_next_one_is_taken() {
    let desktop = Desktop::new();
    let mut window = Window::open(&desktop, "glider --paused --memory 16M");
    window.expect("population", 5);
    let before = peak_mebibytes(&window);
    let _owner = desktop.offer_clipboard("100000000o!");
    window.keys("ctrl+v");
    window.expect_notice("error-at-line");
    // As cells, that line takes over 800 MiB.
    assert!(peak_mebibytes(&window) < before + 100);
    let _owner = desktop.offer_clipboard("1000000o!");
    window.keys("ctrl+v");
    assert_eq!(window.expect("ghost", true)["population"], 5);
    window.quit();
}
