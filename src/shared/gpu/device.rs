//! An open graphics device, which remembers its first fault and guards its queue.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, OnceLock, PoisonError, RwLock};

use super::{DeviceFault, is_hardware, label};
use crate::shared::text::{Message, msg};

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
    /// Whether wgpu has reported the device as lost, which it may do after other faults.
    is_lost: Arc<AtomicBool>,
    pub(super) waited_nanoseconds: Arc<AtomicU64>,
    pub(super) imitates_hang: Arc<AtomicBool>,
    /// Every submission holds this lock for reading, and [`Self::without_submissions`] holds it for writing.
    submitting: Arc<RwLock<()>>,
    /// A test hook that rewrites the source of kernels (compute shaders), to imitate a faulty driver.
    pub miscompile: Option<fn(String) -> String>,
}

impl Gpu {
    /// Requests a device, and installs the callbacks that record its first fault.
    pub(super) fn with_limits(
        adapter: wgpu::Adapter,
        required_limits: wgpu::Limits,
    ) -> Result<Self, Message> {
        let descriptor =
            wgpu::DeviceDescriptor { label: Some("lifefield"), required_limits, ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))
            .map_err(|cause| msg!("gpu-no-device", adapter = label(&adapter), cause = cause.to_string()))?;
        let fault = Arc::new(OnceLock::new());
        let is_lost = Arc::new(AtomicBool::new(false));
        let fault_on_loss = Arc::clone(&fault);
        let flag_on_loss = Arc::clone(&is_lost);
        device.set_device_lost_callback(move |_, _| {
            flag_on_loss.store(true, Ordering::Relaxed);
            fault_on_loss.get_or_init(|| DeviceFault::Lost);
        });
        let on_error = Arc::clone(&fault);
        device.on_uncaptured_error(Arc::new(move |error| drop(on_error.set(error.into()))));
        Ok(Self {
            adapter,
            device,
            queue,
            fault,
            is_lost,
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
    pub fn is_single_threaded(&self) -> bool {
        self.adapter.get_info().backend == wgpu::Backend::Gl
    }

    pub fn is_hardware(&self) -> bool {
        is_hardware(&self.adapter)
    }

    /// Fails once the device has been lost, has hung, has run out of memory or has refused a command.
    pub fn check(&self) -> Result<(), DeviceFault> {
        self.fault.get().map_or(Ok(()), |first| Err(self.cause_of(first)))
    }

    /// Marks the device as failed, for a cause that wgpu has not noticed. Returns what [`Self::check`] will.
    pub fn report(&self, fault: DeviceFault) -> DeviceFault {
        self.cause_of(self.fault.get_or_init(|| fault))
    }

    /// A device that is being lost refuses commands before wgpu reports the loss. Such a refusal says nothing against
    /// the adapter.
    fn cause_of(&self, first: &DeviceFault) -> DeviceFault {
        match first {
            DeviceFault::Refused(_) if self.is_lost.load(Ordering::Relaxed) => DeviceFault::Lost,
            _ => first.clone(),
        }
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
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_that_comes_before_the_report_of_a_loss_counts_as_the_loss() {
        let gpu = Gpu::private_for_tests(wgpu::Limits::default());
        gpu.buffer("without a use", 4, wgpu::BufferUsages::empty());
        assert!(matches!(gpu.check(), Err(DeviceFault::Refused(_))));
        gpu.device.destroy();
        gpu.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        assert_eq!(gpu.check(), Err(DeviceFault::Lost));
    }
}
