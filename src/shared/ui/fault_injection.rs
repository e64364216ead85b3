//! Faults on demand, for automated tests. They work only while [`super::probe`] is on.
//!
//! Ctrl+Shift+F12 destroys the graphics device before a frame is acquired, and Ctrl+Shift+F10 after.
//! No new one opens while there is a file `no-device` beside the probe's, and with `no-vulkan-surface` that
//! interface cannot show the window. Ctrl+Shift+F7 sends a command that is rejected, Ctrl+Shift+F6 makes
//! the device seem to hang, and Ctrl+Shift+F8 panics.
//!
//! With a file `no-kernels` the window's device rejects every kernel. While there is a file `slow-compiler`, it
//! does not finish compiling one.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use egui::{Key, Modifiers};

use super::probe;
use crate::shared::gpu::Gpu;

static LOSES_FRAME: AtomicBool = AtomicBool::new(false);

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
    assert!(!pressed(Key::F8), "a drill");
}

pub fn while_frame_is_held(gpu: &Gpu) {
    if LOSES_FRAME.swap(false, Ordering::Relaxed) {
        destroy(gpu);
    }
}

pub fn imitate_faulty_compiler(gpu: &mut Gpu) {
    let compile = |source| {
        while has_file("slow-compiler") {
            std::thread::sleep(Duration::from_millis(20));
        }
        if has_file("no-kernels") { "a drill".to_owned() } else { source }
    };
    if probe::is_on() {
        gpu.miscompile = Some(compile);
    }
}

pub fn keeps_device_away() -> bool {
    has_file("no-device")
}

pub fn refuses_surface(gpu: &Gpu) -> bool {
    probe::is_on() && has_file(&format!("no-{}-surface", gpu.adapter.get_info().backend))
}

/// Tests cannot drive a desktop's file dialog, so they get the built-in one unless they ask.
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
