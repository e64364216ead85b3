//! Injects faults for automated tests. Everything here works only while [`super::probe`] is on.
//!
//! Keys, each with Ctrl+Shift:
//! - F12 destroys the graphics device before a frame is acquired, and F10 destroys it afterwards.
//! - F7 sends a command that the device rejects.
//! - F6 makes the device appear to hang.
//! - F8 panics.
//!
//! Marker files, in the folder of the probe's file:
//! - `no-device`: no replacement device can be opened.
//! - `no-vulkan-surface`, or the same for another graphics API: that API cannot show the window.
//! - `no-kernels`: the window's device rejects every kernel (compute shader).
//! - `slow-compiler`: no kernel finishes compiling until the file is removed.
//! - `desktop-dialogs`: the desktop's file dialogs are used in place of the built-in browser.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use egui::{Key, Modifiers};

use super::probe;
use crate::shared::gpu::Gpu;

/// Whether to destroy the device once the next frame has been acquired.
static LOSES_FRAME: AtomicBool = AtomicBool::new(false);

// It is never inlined, so that the backtrace of an injected panic names it.
#[inline(never)]
pub fn obey_keys(egui: &egui::Context, gpu: &Gpu) {
    let pressed = |key| {
        probe::is_on()
            && egui.input_mut(|input| input.consume_key(Modifiers::COMMAND | Modifiers::SHIFT, key))
    };
    if pressed(Key::F12) {
        destroy(gpu);
    }
    if pressed(Key::F6) {
        gpu.imitate_hang();
    }
    if pressed(Key::F7) {
        gpu.buffer("without a use", 4, wgpu::BufferUsages::empty());
    }
    LOSES_FRAME.fetch_or(pressed(Key::F10), Ordering::Relaxed);
    assert!(!pressed(Key::F8), "an injected fault");
}

pub fn on_frame_acquired(gpu: &Gpu) {
    if LOSES_FRAME.swap(false, Ordering::Relaxed) {
        destroy(gpu);
    }
}

pub fn imitate_faulty_compiler(gpu: &mut Gpu) {
    let compile = |source| {
        while has_file("slow-compiler") {
            std::thread::sleep(Duration::from_millis(20));
        }
        if has_file("no-kernels") { "an injected fault".to_owned() } else { source }
    };
    if probe::is_on() {
        gpu.miscompile = Some(compile);
    }
}

pub fn blocks_new_device() -> bool {
    has_file("no-device")
}

pub fn refuses_surface(gpu: &Gpu) -> bool {
    probe::is_on() && has_file(&format!("no-{}-surface", gpu.adapter.get_info().backend))
}

/// Whether to use the built-in file browser, because tests cannot operate a desktop's file dialog.
pub fn avoids_desktop_dialogs() -> bool {
    probe::file().is_some_and(|file| !file.with_file_name("desktop-dialogs").exists())
}

fn has_file(name: &str) -> bool {
    probe::file().is_some_and(|file| file.with_file_name(name).exists())
}

fn destroy(gpu: &Gpu) {
    gpu.device.destroy();
    let _ = gpu.device.poll(wgpu::PollType::wait_indefinitely());
}
