//! The code that both Life and the battles use. Nothing here imports from either of them.

pub mod crash_log;
pub mod easing;
pub mod files;
pub mod gpu;
pub mod memory;
pub mod platform;
pub mod random;
pub mod settings;
pub mod text;
pub mod themes;
#[cfg(feature = "window")]
pub mod ui;
pub mod video;
pub mod waker;
