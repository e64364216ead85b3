//! Finding and ranking adapters. `WGPU_BACKEND` and `WGPU_ADAPTER_NAME` narrow the choice.

use wgpu::{Adapter, Backend, DeviceType, InstanceDescriptor};

/// Without the window's `display`, the GL back end cannot present.
pub fn instance(display: Option<Box<dyn wgpu::wgt::WgpuHasDisplayHandle>>) -> wgpu::Instance {
    let mut descriptor = InstanceDescriptor::new_without_display_handle();
    descriptor.display = display;
    // wgpu validates every call itself; these flags only add the driver's slow debugging layers.
    descriptor.flags = wgpu::InstanceFlags::empty();
    wgpu::Instance::new(descriptor.with_env())
}

/// All adapters, best first.
pub fn adapters(instance: &wgpu::Instance) -> Vec<Adapter> {
    let mut adapters = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
    if let Ok(wanted) = std::env::var("WGPU_ADAPTER_NAME") {
        adapters.retain(|adapter| adapter.get_info().name.to_lowercase().contains(&wanted.to_lowercase()));
    }
    adapters.sort_by_cached_key(|adapter| {
        let info = adapter.get_info();
        let kind = match info.device_type {
            DeviceType::DiscreteGpu => 0,
            DeviceType::IntegratedGpu => 1,
            DeviceType::VirtualGpu | DeviceType::Other => 2,
            DeviceType::Cpu => 3,
        };
        (kind, info.backend == Backend::Gl)
    });
    adapters
}

pub fn is_hardware(adapter: &Adapter) -> bool {
    adapter.get_info().device_type != DeviceType::Cpu
}

/// Name, interface and driver version: enough to tell when earlier timings no longer apply.
pub fn describe(adapter: &Adapter) -> String {
    let info = adapter.get_info();
    format!("{} ({:?}, {})", info.name, info.backend, info.driver_info)
}
