//! Ctrl+C and other signals, which ask the run to stop and write its output.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::signals;

static REQUESTED: AtomicBool = AtomicBool::new(false);

/// With nothing to write, signals other than Ctrl+C keep their usual meaning.
pub fn listen(has_output: bool) {
    let request = || REQUESTED.store(true, Ordering::Relaxed);
    signals::on_ctrl_c(request);
    if has_output {
        signals::on_termination(request);
    }
}

pub fn requested() -> bool {
    REQUESTED.load(Ordering::Relaxed)
}
