//! Ctrl+C and other signals, which ask a run or a search to stop and write its output.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::shared::platform;

static REQUESTED: AtomicBool = AtomicBool::new(false);

/// Installs the handlers. With no file to write and no JSON to print, signals other than Ctrl+C still end the program
/// at once.
pub fn listen(has_output: bool) {
    let request = || REQUESTED.store(true, Ordering::Relaxed);
    platform::on_ctrl_c(request);
    if has_output {
        platform::on_termination(request);
    }
}

pub fn requested() -> bool {
    REQUESTED.load(Ordering::Relaxed)
}
