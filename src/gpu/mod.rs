//! The graphics device: choosing an adapter, noticing faults, and reading buffers back.

mod adapter;
mod bindings;
mod fault;
mod readback;
#[cfg(test)]
mod translation;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

pub use adapter::{adapters, describe, instance, is_hardware};
pub use bindings::bind_buffers;
pub use fault::DeviceFault;
pub use readback::Readback;
#[cfg(test)]
pub use translation::assert_translates;

use crate::text::{Message, msg};

/// How long a device is waited for after a fault, while its driver resets, and how often it is tried.
pub const LONGEST_ABSENCE: Duration = Duration::from_secs(8);
pub const RETRY_INTERVAL: Duration = Duration::from_millis(250);

/// An open device. Clones share it, across threads too.
///
/// wgpu reports faults through callbacks, and by default panics. Here the first fault is kept
/// instead, and [`Gpu::check`] returns it from then on: a device with a fault is to be replaced.
#[derive(Clone)]
pub struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    fault: Arc<OnceLock<DeviceFault>>,
    waited_nanoseconds: Arc<AtomicU64>,
}

impl Gpu {
    /// The best adapter, for work without a window.
    pub fn headless() -> Result<Self, Message> {
        Self::open(&instance(None), None)
    }

    /// [`Self::headless`] after a fault, for as long as a driver may take to return and `go_on` agrees.
    pub fn headless_again(mut go_on: impl FnMut() -> bool) -> Option<Self> {
        let started = Instant::now();
        loop {
            let gpu = Self::headless().ok();
            if gpu.is_some() || started.elapsed() > LONGEST_ABSENCE || !go_on() {
                return gpu;
            }
            std::thread::sleep(RETRY_INTERVAL);
        }
    }

    /// The best adapter that can present to `surface`, with all of its limits.
    pub fn open(instance: &wgpu::Instance, surface: Option<&wgpu::Surface<'_>>) -> Result<Self, Message> {
        let mut first_failure = None;
        for adapter in adapters(instance) {
            if surface.is_none_or(|surface| adapter.is_surface_supported(surface)) {
                let limits = adapter.limits();
                match Self::with_limits(adapter, limits) {
                    Ok(gpu) => return Ok(gpu),
                    Err(failure) => drop(first_failure.get_or_insert(failure)),
                }
            }
        }
        Err(first_failure.unwrap_or_else(|| msg!("gpu-no-adapter")))
    }

    pub fn with_limits(adapter: wgpu::Adapter, required_limits: wgpu::Limits) -> Result<Self, Message> {
        let descriptor =
            wgpu::DeviceDescriptor { label: Some("lifefield"), required_limits, ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor)).map_err(|cause| {
            msg!("gpu-no-device", adapter = adapter.get_info().name, cause = cause.to_string())
        })?;
        let fault = Arc::new(OnceLock::new());
        let on_loss = Arc::clone(&fault);
        device.set_device_lost_callback(move |_, _| drop(on_loss.set(DeviceFault::Lost)));
        let on_error = Arc::clone(&fault);
        device.on_uncaptured_error(Arc::new(move |error| drop(on_error.set(error.into()))));
        Ok(Self { adapter, device, queue, fault, waited_nanoseconds: Arc::default() })
    }

    pub fn name(&self) -> String {
        self.adapter.get_info().name
    }

    pub fn is_hardware(&self) -> bool {
        is_hardware(&self.adapter)
    }

    /// Fails once the device has been lost, has run out of memory or has refused a command.
    pub fn check(&self) -> Result<(), DeviceFault> {
        self.fault.get().map_or(Ok(()), |fault| Err(fault.clone()))
    }

    /// Blocks until a submission has finished.
    pub fn wait(&self, submission: wgpu::SubmissionIndex) -> Result<(), DeviceFault> {
        self.check()?;
        let wait = wgpu::PollType::Wait { submission_index: Some(submission), timeout: None };
        let started = Instant::now();
        // wgpu panics when it polls a device that the driver has lost.
        if !matches!(catch_unwind(AssertUnwindSafe(|| self.device.poll(wait))), Ok(Ok(_))) {
            self.fault.get_or_init(|| DeviceFault::Lost);
        }
        self.waited_nanoseconds.fetch_add(started.elapsed().as_nanos() as u64, Ordering::Relaxed);
        self.check()
    }

    /// In all calls of [`Self::wait`] so far.
    pub fn time_waited(&self) -> Duration {
        Duration::from_nanos(self.waited_nanoseconds.load(Ordering::Relaxed))
    }

    pub fn buffer(&self, label: &str, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size,
            usage,
            mapped_at_creation: false,
        })
    }

    pub fn encoder(&self) -> wgpu::CommandEncoder {
        self.device.create_command_encoder(&Default::default())
    }

    /// Software adapters never run out of memory, so tests report it themselves.
    #[cfg(test)]
    pub fn imitate_out_of_memory(&self) {
        self.fault.get_or_init(|| DeviceFault::OutOfMemory);
    }

    /// One device for all tests, held to wgpu's default limits as many integrated GPUs are.
    #[cfg(test)]
    pub fn for_tests() -> Self {
        static SHARED: OnceLock<Gpu> = OnceLock::new();
        SHARED.get_or_init(|| Self::private_for_tests(wgpu::Limits::default())).clone()
    }

    /// A device of the test's own, which it may destroy.
    #[cfg(test)]
    pub fn private_for_tests(limits: wgpu::Limits) -> Self {
        let adapter = adapters(&instance(None)).into_iter().next().expect("GPU tests need an adapter");
        Self::with_limits(adapter, limits).unwrap()
    }
}
