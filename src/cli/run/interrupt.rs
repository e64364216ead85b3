//! Ctrl+C. The first asks the run to stop and write its output; a second ends the program at once.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

static REQUESTED: AtomicBool = AtomicBool::new(false);

pub fn listen() {
    let mut first = None;
    // Without a handler Ctrl+C keeps its usual meaning, which is no reason to refuse the run.
    let _ = ctrlc::set_handler(move || {
        // Wrappers such as `timeout` and `cargo run` can deliver one key press twice.
        if first.get_or_insert_with(Instant::now).elapsed() > Duration::from_millis(250) {
            std::process::exit(130);
        }
        REQUESTED.store(true, Ordering::Relaxed);
    });
}

pub fn requested() -> bool {
    REQUESTED.load(Ordering::Relaxed)
}
