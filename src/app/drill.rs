//! Faults on demand, for automated tests. They work only while [`super::probe`] is on.
//!
//! Ctrl+Shift+F12 destroys the graphics device before a frame is acquired, and Ctrl+Shift+F10 after.
//! No new one opens while there is a file `no-device` beside the probe's. Ctrl+Shift+F8 panics.

use std::sync::atomic::{AtomicBool, Ordering};

use egui::{Key, Modifiers};

use super::probe;
use crate::gpu::Gpu;

static LOSES_FRAME: AtomicBool = AtomicBool::new(false);

pub fn obey_keys(egui: &egui::Context, gpu: &Gpu) {
    let pressed = |key| {
        probe::is_on()
            && egui.input_mut(|input| input.consume_key(Modifiers::COMMAND | Modifiers::SHIFT, key))
    };
    if pressed(Key::F12) {
        destroy(gpu);
    }
    LOSES_FRAME.fetch_or(pressed(Key::F10), Ordering::Relaxed);
    assert!(!pressed(Key::F8), "a drill");
}

pub fn while_frame_is_held(gpu: &Gpu) {
    if LOSES_FRAME.swap(false, Ordering::Relaxed) {
        destroy(gpu);
    }
}

pub fn keeps_device_away() -> bool {
    probe::file().is_some_and(|file| file.with_file_name("no-device").exists())
}

fn destroy(gpu: &Gpu) {
    gpu.device.destroy();
    let _ = gpu.device.poll(wgpu::PollType::wait_indefinitely());
}
