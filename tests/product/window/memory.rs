//! `--memory` in the window.

use super::desktop::Desktop;
use super::driver::Window;

#[test]
fn a_paste_past_the_limit_is_refused_and_the_next_one_is_accepted() {
    let desktop = Desktop::new();
    let mut window = Window::open(&desktop, "glider --paused --memory 16M");
    window.expect("population", 5);
    let peak_before = window.memory_mebibytes("VmHWM");
    let _owner = desktop.offer_clipboard("100000000o!");
    window.keys("ctrl+v");
    window.expect_notice("error-at-line");
    // The line's cells would take over 800 MiB.
    assert!(window.memory_mebibytes("VmHWM") < peak_before + 100);
    let _owner = desktop.offer_clipboard("1000000o!");
    window.keys("ctrl+v");
    assert_eq!(window.expect("ghost", true)["population"], 5);
    window.quit();
}
