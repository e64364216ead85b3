//! Waiting for a device, and giving up on one that hangs.

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use wgpu::{PollError, PollStatus, PollType, SubmissionIndex};

use super::{DeviceFault, Gpu};
use crate::shared::crash_log;

/// A wait consists of polls of this length. The timeout counts polls instead of clock time, so that suspending the
/// process does not look like a hung device.
const POLL_TIME: Duration = Duration::from_millis(100);
/// Submissions take milliseconds, and this limit is longer than a system needs to reset a hung card.
const LONGEST_WAIT_FOR_HARDWARE: Duration = Duration::from_secs(20);
/// A software adapter compiles a compute shader during its first dispatch, on cores that may be busy.
const LONGEST_WAIT_FOR_SOFTWARE: Duration = Duration::from_secs(300);

impl Gpu {
    /// Blocks until a submission has finished, or the device has failed or has taken too long.
    pub fn wait(&self, submission: SubmissionIndex) -> Result<(), DeviceFault> {
        let started = Instant::now();
        let mut has_panicked = false;
        let outcome = self.poll_until(|time| {
            match crash_log::catch_driver_panic(|| self.poll(submission.clone(), time)) {
                Some(Ok(_)) => Ok(true),
                Some(Err(PollError::Timeout)) => Ok(false),
                // wgpu panics once if another thread sees the work finish just as this poll times out. It panics
                // every time if the driver has lost the device.
                None if !std::mem::replace(&mut has_panicked, true) => Ok(false),
                None | Some(Err(_)) => Err(DeviceFault::Lost),
            }
        });
        self.waited_nanoseconds.fetch_add(started.elapsed().as_nanos() as u64, Ordering::Relaxed);
        outcome
    }

    /// Returns the total time spent in [`Self::wait`] so far.
    pub fn time_waited(&self) -> Duration {
        Duration::from_nanos(self.waited_nanoseconds.load(Ordering::Relaxed))
    }

    /// A test hook: after this call no submission appears to finish, and each poll returns at once.
    pub fn imitate_hang(&self) {
        self.imitates_hang.store(true, Ordering::Relaxed);
    }

    /// Calls `is_done` until it returns true, the device fails, or the wait times out. Each call may block for the
    /// duration that it is given.
    pub(super) fn poll_until(
        &self,
        mut is_done: impl FnMut(Duration) -> Result<bool, DeviceFault>,
    ) -> Result<(), DeviceFault> {
        for _ in 0..self.longest_wait().as_millis() / POLL_TIME.as_millis() {
            self.check()?;
            if is_done(POLL_TIME).map_err(|fault| self.report(fault))? {
                return self.check();
            }
        }
        Err(self.give_up())
    }

    pub(super) fn longest_wait(&self) -> Duration {
        if self.is_hardware() { LONGEST_WAIT_FOR_HARDWARE } else { LONGEST_WAIT_FOR_SOFTWARE }
    }

    /// Marks the device as hung, and returns its fault.
    pub(super) fn give_up(&self) -> DeviceFault {
        // Dropping a queue waits for all its work, so the queue of a hung device is leaked.
        std::mem::forget(self.queue.clone());
        self.report(DeviceFault::TimedOut)
    }

    /// Lets wgpu report finished work and the loss of the device, without waiting for either.
    #[cfg(feature = "window")]
    pub fn run_callbacks(&self) {
        // wgpu panics if the driver has lost the device.
        if crash_log::catch_driver_panic(|| self.device.poll(PollType::Poll)).is_none() {
            self.report(DeviceFault::Lost);
        }
    }

    fn poll(&self, submission: SubmissionIndex, time: Duration) -> Result<PollStatus, PollError> {
        if self.imitates_hang.load(Ordering::Relaxed) {
            return Err(PollError::Timeout);
        }
        self.device.poll(PollType::Wait { submission_index: Some(submission), timeout: Some(time) })
    }
}
