//! Opening a device: at the start, after a fault, and for tests.

use std::time::{Duration, Instant};

use super::{Gpu, describe, first_usable};
use crate::shared::text::Message;

/// How long to keep trying to open a device after a fault, while its driver resets.
pub const DEVICE_RESET_TIMEOUT: Duration = Duration::from_secs(8);
/// The pause between those attempts.
pub const RETRY_INTERVAL: Duration = Duration::from_millis(250);

impl Gpu {
    /// Opens the best adapter, for work without a window.
    pub fn headless() -> Result<Self, Message> {
        first_usable(None, |candidate| Self::open(candidate.adapter))
    }

    /// Retries [`Self::headless`] after a fault, until [`DEVICE_RESET_TIMEOUT`] has passed or `keep_trying` returns
    /// false.
    pub fn reopen_headless(mut keep_trying: impl FnMut() -> bool) -> Option<Self> {
        let started = Instant::now();
        loop {
            let gpu = Self::headless().ok();
            if gpu.is_some() || started.elapsed() > DEVICE_RESET_TIMEOUT || !keep_trying() {
                return gpu;
            }
            std::thread::sleep(RETRY_INTERVAL);
        }
    }

    /// Opens a device with the adapter's full limits. Also fails if the driver cannot compile a trivial shader.
    pub fn open(adapter: wgpu::Adapter) -> Result<Self, Message> {
        crate::shared::crash_log::set_adapter(describe(&adapter));
        let limits = adapter.limits();
        let gpu = Self::with_limits(adapter, limits)?;
        gpu.try_compile(|| gpu.blank_pipeline())?;
        Ok(gpu)
    }

    /// Returns the device that all tests share. It has wgpu's default limits, as many integrated GPUs do.
    #[cfg(test)]
    pub fn for_tests() -> Self {
        static SHARED: std::sync::OnceLock<Gpu> = std::sync::OnceLock::new();
        SHARED.get_or_init(|| Self::private_for_tests(wgpu::Limits::default())).clone()
    }

    /// Opens a separate device, which the test may destroy.
    #[cfg(test)]
    pub fn private_for_tests(limits: wgpu::Limits) -> Self {
        let adapter = Self::headless().expect("GPU tests need an adapter").adapter;
        Self::with_limits(adapter, limits).unwrap()
    }
}
