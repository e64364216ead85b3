//! Finding and ranking adapters. `WGPU_BACKEND` and `WGPU_ADAPTER_NAME` narrow the choice.

use std::sync::Arc;

use wgpu::{Adapter, Backend, Backends, DeviceType, Instance, InstanceDescriptor};

use crate::shared::text::{Message, msg};
use crate::shared::{crash_log, platform};

/// Intel's PCI vendor id.
const INTEL: u32 = 0x8086;
/// On a system that would page video memory out, allocations fail beyond this percentage of the video memory that the
/// system allows the program.
const BUDGET_PERCENT: u8 = 95;

/// The connection to the display server, which OpenGL needs in order to present frames.
pub type DisplayHandle = Arc<dyn wgpu::wgt::WgpuHasDisplayHandle>;

/// An adapter that may be opened, with the instance that creates surfaces for it.
pub struct AdapterCandidate {
    pub instance: Instance,
    pub adapter: Adapter,
}

/// Lists all adapters, best first. OpenGL is loaded only once the hardware adapters of the other APIs are used up,
/// because a GL driver that does not suit the display can fail in any way.
pub fn adapter_candidates(display_handle: Option<DisplayHandle>) -> impl Iterator<Item = AdapterCandidate> {
    let (hardware, mut rest): (Vec<_>, Vec<_>) = candidates_of(Backends::PRIMARY, display_handle.clone())
        .into_iter()
        .partition(|candidate| is_hardware(&candidate.adapter));
    let rest = std::iter::once_with(move || {
        rest.extend(candidates_of(Backends::GL, display_handle));
        ranked(rest)
    });
    ranked(hardware).into_iter().chain(rest.flatten())
}

/// Calls `take` with each adapter, best first, and returns its first success. If all fail, returns the first error.
pub fn first_usable<T>(
    display_handle: Option<DisplayHandle>,
    mut take: impl FnMut(AdapterCandidate) -> Result<T, Message>,
) -> Result<T, Message> {
    let mut first_failure = None;
    for candidate in adapter_candidates(display_handle) {
        match attempt(&candidate.adapter.clone(), || take(candidate)) {
            Ok(taken) => return Ok(taken),
            Err(failure) => {
                first_failure.get_or_insert(failure);
            }
        }
    }
    Err(first_failure.unwrap_or_else(|| msg!("gpu-no-adapter")))
}

/// Runs `work` on an adapter whose driver may be broken. A panic becomes an error that names the adapter.
pub fn attempt<T>(adapter: &Adapter, work: impl FnOnce() -> Result<T, Message>) -> Result<T, Message> {
    crash_log::catch_driver_panic(work)
        .unwrap_or_else(|| Err(msg!("gpu-driver-failed", adapter = label(adapter))))
}

/// Lists the adapters of the given graphics APIs. The list is empty if a driver panics.
fn candidates_of(interfaces: Backends, display_handle: Option<DisplayHandle>) -> Vec<AdapterCandidate> {
    let mut descriptor = InstanceDescriptor::new_without_display_handle();
    // wgpu validates every call itself; these flags only add the driver's slow debugging layers.
    descriptor.flags = wgpu::InstanceFlags::empty();
    descriptor = descriptor.with_env();
    descriptor.backends &= interfaces;
    descriptor.display = display_handle.map(|display_handle| Box::new(display_handle) as _);
    descriptor.memory_budget_thresholds.for_resource_creation =
        platform::PAGES_GPU_MEMORY.then_some(BUDGET_PERCENT);
    let wanted = std::env::var("WGPU_ADAPTER_NAME").unwrap_or_default().to_lowercase();
    let list = || {
        let instance = Instance::new(descriptor);
        let mut adapters = pollster::block_on(instance.enumerate_adapters(interfaces));
        adapters.retain(|adapter| adapter.get_info().name.to_lowercase().contains(&wanted));
        adapters.into_iter().map(|adapter| AdapterCandidate { instance: instance.clone(), adapter }).collect()
    };
    crash_log::catch_driver_panic(list).unwrap_or_default()
}

fn ranked(mut adapter_candidates: Vec<AdapterCandidate>) -> Vec<AdapterCandidate> {
    adapter_candidates.sort_by_cached_key(|candidate| {
        let info = candidate.adapter.get_info();
        rank(info.device_type, info.backend, info.vendor)
    });
    adapter_candidates
}

/// Returns a sort key that is lower for a better adapter.
fn rank(kind: DeviceType, interface: Backend, vendor: u32) -> [u8; 2] {
    let kind = match kind {
        DeviceType::DiscreteGpu => 0,
        DeviceType::IntegratedGpu => 1,
        DeviceType::VirtualGpu | DeviceType::Other => 2,
        DeviceType::Cpu => 3,
    };
    // Some of Intel's Vulkan drivers for Windows crash as a device opens. For other cards Vulkan goes first,
    // since the shader compiler that comes with Windows is slow.
    let interface = match interface {
        Backend::Dx12 if vendor == INTEL => 0,
        Backend::Dx12 => 2,
        Backend::Gl => 3,
        _ => 1,
    };
    [kind, interface]
}

pub fn is_hardware(adapter: &Adapter) -> bool {
    adapter.get_info().device_type != DeviceType::Cpu
}

/// Returns the adapter's name and graphics API, for messages.
pub fn label(adapter: &Adapter) -> String {
    let info = adapter.get_info();
    let interface = match info.backend {
        Backend::Dx12 => "DirectX 12".to_owned(),
        Backend::Gl => "OpenGL".to_owned(),
        other => format!("{other:?}"),
    };
    format!("{} ({interface})", info.name)
}

/// Returns the adapter's name, graphics API and driver version. Stored timings apply only while this is unchanged.
pub fn describe(adapter: &Adapter) -> String {
    let info = adapter.get_info();
    format!("{} ({:?}, {})", info.name, info.backend, info.driver_info)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_discrete_card_ranks_first_and_intel_prefers_directx() {
        use Backend::{Dx12, Gl, Vulkan};
        use DeviceType::{Cpu, DiscreteGpu, IntegratedGpu};
        const NVIDIA: u32 = 0x10de;
        let best_first = [
            (DiscreteGpu, Vulkan, NVIDIA),
            (DiscreteGpu, Dx12, NVIDIA),
            (IntegratedGpu, Dx12, INTEL),
            (IntegratedGpu, Vulkan, INTEL),
            (IntegratedGpu, Gl, INTEL),
            (Cpu, Dx12, 0),
        ];
        let ranks = best_first.map(|(kind, interface, vendor)| rank(kind, interface, vendor));
        assert!(ranks.is_sorted_by(|better, worse| better < worse));
    }

    #[test]
    fn a_driver_that_panics_is_skipped_and_named() {
        let mut tried = 0;
        let failure = first_usable::<()>(None, |_| {
            tried += 1;
            panic!("a broken driver")
        });
        assert_eq!(
            (failure.unwrap_err().key(), tried),
            ("gpu-driver-failed", adapter_candidates(None).count())
        );
    }
}
