//! The Windows version of `speaker.rs`. It uses cpal, because the miniaudio crate does not compile with MinGW.

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

pub struct Speaker(cpal::Stream);

pub fn open(mut fill: impl FnMut(&mut [f32]) + Send + 'static) -> Option<Speaker> {
    // Windows converts this format to the device's own.
    let format =
        cpal::StreamConfig { channels: 1, sample_rate: 48_000, buffer_size: cpal::BufferSize::Default };
    let device = cpal::default_host().default_output_device()?;
    device
        .build_output_stream(format, move |samples: &mut [f32], _| fill(samples), drop, None)
        .ok()
        .map(Speaker)
}

pub fn describe_device() -> Option<String> {
    Some(format!(
        "{}, through WASAPI",
        cpal::default_host().default_output_device()?.description().ok()?.name()
    ))
}

impl Speaker {
    pub fn set_running(&mut self, running: bool) {
        _ = if running { self.0.play() } else { self.0.pause() };
    }
}
