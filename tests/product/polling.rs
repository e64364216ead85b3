//! Waiting for something that another process does.

use std::time::{Duration, Instant};

/// Far longer than anything should take, even on a slow and loaded machine.
const TIMEOUT: Duration = Duration::from_secs(60);
const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// Repeats `attempt` until it returns a value. Returns `None` after `timeout`.
pub fn poll<T>(timeout: Duration, mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    let started = Instant::now();
    loop {
        let found = attempt();
        if found.is_some() || started.elapsed() > timeout {
            return found;
        }
        std::thread::sleep(POLL_INTERVAL);
    }
}

/// Repeats `attempt` until it returns a value. Returns `None` after a minute.
pub fn eventually<T>(attempt: impl FnMut() -> Option<T>) -> Option<T> {
    poll(TIMEOUT, attempt)
}

/// Waits until `condition` holds, and fails the test if it does not within a minute.
#[track_caller]
pub fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    assert!(eventually(|| condition().then_some(())).is_some(), "timed out waiting until {what}");
}
