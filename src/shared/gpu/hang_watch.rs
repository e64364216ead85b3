//! Noticing a device that hangs although no thread waits for it.
//!
//! A window only submits its frames. If its world is on the CPU or on another device, nothing else would ever find
//! that the frames have stopped finishing.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::Gpu;

/// A longer pause between two looks counts only as this long, so that an idle or suspended process does not look like a
/// hung device. A window that cannot get a frame tries again sooner than this.
const LONGEST_COUNTED_PAUSE: Duration = Duration::from_secs(2);

/// Watches the work on one device, without ever blocking.
#[derive(Default)]
pub struct HangWatch {
    watched: Option<WatchedWork>,
}

/// All the work that had been submitted at one moment.
struct WatchedWork {
    has_finished: Arc<AtomicBool>,
    waited: Duration,
    looked_at: Instant,
}

impl HangWatch {
    /// Marks the device as failed if earlier work is overdue. Call this after each frame, drawn or not.
    pub fn look(&mut self, gpu: &Gpu) {
        if gpu.check().is_err() {
            return;
        }
        let Some(work) = self.watched.as_mut() else {
            self.watched = Some(WatchedWork::submitted_so_far(gpu));
            return;
        };
        if !work.has_finished.load(Ordering::Relaxed) {
            gpu.run_callbacks();
        }
        if gpu.imitates_hang.load(Ordering::Relaxed) {
            work.waited = gpu.longest_wait();
        } else if work.has_finished.load(Ordering::Relaxed) {
            *work = WatchedWork::submitted_so_far(gpu);
        } else {
            work.waited += work.looked_at.elapsed().min(LONGEST_COUNTED_PAUSE);
            work.looked_at = Instant::now();
        }
        if work.waited >= gpu.longest_wait() {
            gpu.give_up();
        }
    }
}

impl WatchedWork {
    fn submitted_so_far(gpu: &Gpu) -> Self {
        let has_finished = Arc::new(AtomicBool::new(false));
        let on_finish = Arc::clone(&has_finished);
        gpu.queue.on_submitted_work_done(move || on_finish.store(true, Ordering::Relaxed));
        Self { has_finished, waited: Duration::ZERO, looked_at: Instant::now() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shared::gpu::DeviceFault;

    #[test]
    fn a_hang_is_found_without_a_wait_but_finished_work_is_never_overdue() {
        let gpu = Gpu::private_for_tests(wgpu::Limits::default());
        let mut watch = HangWatch::default();
        let submission = gpu.submit([gpu.encoder().finish()]);
        watch.look(&gpu);
        gpu.wait(submission).unwrap();
        watch.watched.as_mut().unwrap().waited = gpu.longest_wait();
        watch.look(&gpu);
        assert_eq!(gpu.check(), Ok(()));

        gpu.imitate_hang();
        watch.look(&gpu);
        assert_eq!(gpu.check(), Err(DeviceFault::TimedOut));
    }
}
