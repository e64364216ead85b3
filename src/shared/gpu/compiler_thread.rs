//! A background thread for compiling shaders.
//!
//! A compile cannot be interrupted, and a thread that is inside the driver while the process runs its exit handlers
//! can crash the process. So dropping a [`CompilerThread`] waits for its job, unless the program has promised to
//! exit without running those handlers.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;

use crate::shared::crash_log;

static MAY_OUTLIVE_OWNERS: AtomicBool = AtomicBool::new(false);
/// The number of jobs under way in the whole process.
static RUNNING: AtomicUsize = AtomicUsize::new(0);

/// While this exists, a thread may be inside the driver, and [`CompilerThread::is_any_running`] is true.
pub struct DriverUse(());

impl DriverUse {
    pub fn begin() -> Self {
        RUNNING.fetch_add(1, Ordering::Relaxed);
        Self(())
    }
}

impl Drop for DriverUse {
    fn drop(&mut self) {
        RUNNING.fetch_sub(1, Ordering::Release);
    }
}

/// Runs one job at a time.
#[derive(Default)]
pub struct CompilerThread(Mutex<Option<JoinHandle<()>>>);

impl CompilerThread {
    /// Stops every later drop from waiting for its job. If [`Self::is_any_running`] is true when the caller exits,
    /// it must exit without running exit handlers.
    pub fn stop_waiting_on_drop() {
        MAY_OUTLIVE_OWNERS.store(true, Ordering::Relaxed);
    }

    pub fn is_any_running() -> bool {
        RUNNING.load(Ordering::Acquire) > 0
    }

    /// Starts `job`, unless another is under way. If no thread can be spawned, the job runs on the calling thread.
    pub fn start_if_idle(&self, job: impl FnOnce() + Clone + Send + 'static) {
        let mut thread = self.thread();
        if thread.as_ref().is_some_and(|thread| !thread.is_finished()) {
            return;
        }
        let driver_use = Arc::new(DriverUse::begin());
        let counted_job = move || {
            crash_log::catch_driver_panic(job);
            drop(driver_use);
        };
        *thread = std::thread::Builder::new().name("compiler".to_owned()).spawn(counted_job.clone()).ok();
        if thread.is_none() {
            counted_job();
        }
    }

    /// Blocks until the job under way is done.
    pub fn finish(&self) {
        let thread = self.thread().take();
        if let Some(thread) = thread {
            thread.join().ok();
        }
    }

    fn thread(&self) -> MutexGuard<'_, Option<JoinHandle<()>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for CompilerThread {
    fn drop(&mut self) {
        if !MAY_OUTLIVE_OWNERS.load(Ordering::Relaxed) {
            self.finish();
        }
    }
}
