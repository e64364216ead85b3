//! The graphics device: choosing an adapter, detecting faults, compiling shaders, creating pipelines and textures,
//! and reading results back.

mod adapter;
mod bindings;
mod compile;
mod compiler_thread;
mod fault;
mod pipeline;
mod readback;
mod target;
mod wait;

use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, OnceLock, PoisonError, RwLock};
use std::time::{Duration, Instant};

pub use adapter::{DisplayHandle, Offer, attempt, describe, first_usable, is_hardware, label, offers};
pub use bindings::bind_buffers;
pub use compiler_thread::CompilerThread;
pub use fault::DeviceFault;
pub use pipeline::{bind, filled_buffer, pipeline};
pub use readback::Readback;
pub use target::{begin_pass, read_picture, target_texture, texture};

use crate::shared::text::{Message, msg};

/// How long to keep trying to open a device after a fault, while its driver resets.
pub const DEVICE_RESET_TIMEOUT: Duration = Duration::from_secs(8);
/// The pause between those attempts.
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
    imitates_hang: Arc<AtomicBool>,
    /// Every submission holds this lock for reading, and [`Self::without_submissions`] holds it for writing.
    submitting: Arc<RwLock<()>>,
    /// A test hook that rewrites the source of kernels, to imitate a faulty driver.
    pub miscompile: Option<fn(String) -> String>,
}

impl Gpu {
    /// Opens the best adapter, for work without a window.
    pub fn headless() -> Result<Self, Message> {
        first_usable(None, |candidate| Self::open(candidate.adapter))
    }

    /// Retries [`Self::headless`] after a fault, until [`DEVICE_RESET_TIMEOUT`] has passed or `keep_trying` returns
    /// false.
    pub fn headless_again(mut keep_trying: impl FnMut() -> bool) -> Option<Self> {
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

    fn with_limits(adapter: wgpu::Adapter, required_limits: wgpu::Limits) -> Result<Self, Message> {
        let descriptor =
            wgpu::DeviceDescriptor { label: Some("lifefield"), required_limits, ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))
            .map_err(|cause| msg!("gpu-no-device", adapter = label(&adapter), cause = cause.to_string()))?;
        let fault = Arc::new(OnceLock::new());
        let on_loss = Arc::clone(&fault);
        device.set_device_lost_callback(move |_, _| drop(on_loss.set(DeviceFault::Lost)));
        let on_error = Arc::clone(&fault);
        device.on_uncaptured_error(Arc::new(move |error| drop(on_error.set(error.into()))));
        Ok(Self {
            adapter,
            device,
            queue,
            fault,
            waited_nanoseconds: Arc::default(),
            imitates_hang: Arc::default(),
            submitting: Arc::default(),
            miscompile: None,
        })
    }

    pub fn name(&self) -> String {
        self.adapter.get_info().name
    }

    pub fn is_same_device(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.fault, &other.fault)
    }

    /// Whether only one thread may use the device. Under OpenGL every call locks the device's single context, and a
    /// compile holds the lock until it ends. wgpu panics in a thread that waits more than a few seconds for the
    /// lock.
    pub fn serves_one_thread(&self) -> bool {
        self.adapter.get_info().backend == wgpu::Backend::Gl
    }

    pub fn is_hardware(&self) -> bool {
        is_hardware(&self.adapter)
    }

    /// Fails once the device has been lost, has hung, has run out of memory or has refused a command.
    pub fn check(&self) -> Result<(), DeviceFault> {
        self.fault.get().map_or(Ok(()), |fault| Err(fault.clone()))
    }

    /// Marks the device as failed, for a cause that wgpu has not noticed. Returns the device's first fault.
    pub fn report(&self, fault: DeviceFault) -> DeviceFault {
        self.fault.get_or_init(|| fault).clone()
    }

    #[expect(clippy::disallowed_methods, reason = "this is the one way to the queue")]
    pub fn submit(&self, commands: impl IntoIterator<Item = wgpu::CommandBuffer>) -> wgpu::SubmissionIndex {
        let _shared = self.submitting.read().unwrap_or_else(PoisonError::into_inner);
        self.queue.submit(commands)
    }

    /// Runs `work` while no thread can submit. Configuring or dropping a surface waits for the whole device, and
    /// Vulkan forbids submissions during that wait.
    pub fn without_submissions<T>(&self, work: impl FnOnce() -> T) -> T {
        let _exclusive = self.submitting.write().unwrap_or_else(PoisonError::into_inner);
        work()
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

    /// Returns the device that all tests share. It has wgpu's default limits, as many integrated GPUs do.
    #[cfg(test)]
    pub fn for_tests() -> Self {
        static SHARED: OnceLock<Gpu> = OnceLock::new();
        SHARED.get_or_init(|| Self::private_for_tests(wgpu::Limits::default())).clone()
    }

    /// Opens a separate device, which the test may destroy.
    #[cfg(test)]
    pub fn private_for_tests(limits: wgpu::Limits) -> Self {
        let adapter = Self::headless().expect("GPU tests need an adapter").adapter;
        Self::with_limits(adapter, limits).unwrap()
    }
}
