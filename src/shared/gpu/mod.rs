//! The graphics device: choosing an adapter, detecting faults, compiling shaders, creating pipelines and textures,
//! and reading results back.

mod adapter;
mod compile;
mod compiler_thread;
mod device;
mod fault;
#[cfg(feature = "window")]
mod hang_watch;
mod open;
mod pipeline;
mod readback;
mod target;
mod wait;

pub use adapter::{
    AdapterCandidate, DisplayHandle, adapter_candidates, attempt, describe, first_usable, is_hardware, label,
};
pub use compiler_thread::CompilerThread;
#[cfg(feature = "window")]
pub use compiler_thread::DriverUse;
pub use device::Gpu;
pub use fault::DeviceFault;
#[cfg(feature = "window")]
pub use hang_watch::HangWatch;
pub use open::{DEVICE_RESET_TIMEOUT, RETRY_INTERVAL};
pub use pipeline::{bind, bind_buffers, filled_buffer, pipeline};
pub use readback::Readback;
pub use target::{begin_pass, read_picture, target_texture, texture};
