//! Compiling shaders beside other work.
//!
//! A compile cannot be interrupted, and a thread that is inside the driver while the process runs its exit
//! handlers can crash it. So the thread is waited for when its owner goes, unless the program has promised
//! to end without running those handlers.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;

use crate::shared::crash_log;

static MAY_OUTLIVE_OWNERS: AtomicBool = AtomicBool::new(false);
static RUNNING: AtomicUsize = AtomicUsize::new(0);

/// Runs one job at a time.
#[derive(Default)]
pub struct CompilerThread(Mutex<Option<JoinHandle<()>>>);

impl CompilerThread {
    /// From now on no thread is waited for. The caller must ask [`Self::is_any_running`] before it exits.
    pub fn let_all_outlive_their_owners() {
        MAY_OUTLIVE_OWNERS.store(true, Ordering::Relaxed);
    }

    pub fn is_any_running() -> bool {
        RUNNING.load(Ordering::Acquire) > 0
    }

    /// Starts `job`, unless another is under way. If the system has no thread to give, it runs on this one.
    pub fn start_if_idle(&self, job: impl FnOnce() + Clone + Send + 'static) {
        let mut thread = self.thread();
        if thread.as_ref().is_some_and(|thread| !thread.is_finished()) {
            return;
        }
        RUNNING.fetch_add(1, Ordering::Relaxed);
        let counted_job = move || {
            crash_log::survive(job);
            RUNNING.fetch_sub(1, Ordering::Release);
        };
        *thread = std::thread::Builder::new().name("compiler".to_owned()).spawn(counted_job.clone()).ok();
        if thread.is_none() {
            counted_job();
        }
    }

    /// Blocks until the job under way is done.
    pub fn finish(&self) {
        let thread = self.thread().take();
        drop(thread.map(JoinHandle::join));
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
