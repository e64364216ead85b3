//! The default output device, through miniaudio, which needs no sound system's headers to build.

use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};
use maudio::device::device_type::DeviceType;
use maudio::device::{Device, DeviceOps};

/// JACK is left out because it prints errors when it is not running, and the null back end because it is silent.
const BACKENDS: [Backend; 6] = {
    use Backend::*;
    [CoreAudio, Sndio, Audio4, Oss, PulseAudio, Alsa]
};

pub struct Speaker {
    device: Device<f32>,
    backend: Backend,
}

/// Opens the default device, if there is one, in the stopped state. While running, it calls `fill` from its own
/// thread for mono samples at 48 kHz.
pub fn open(mut fill: impl FnMut(&mut [f32]) + Send + 'static) -> Option<Speaker> {
    #[cfg(target_os = "linux")]
    super::linux::silence_alsa();
    // A back end that loads may still have no device, so each gets its own try.
    let (backend, context) = BACKENDS.into_iter().find_map(|backend| {
        let context = ContextBuilder::new().preferred_backends([backend]).build().ok()?;
        let has_device = DeviceBuilder::playback().f32().context(&context).with_callback(|_, _| {}).is_ok();
        has_device.then_some((backend, context))
    })?;
    let device = DeviceBuilder::playback()
        .f32()
        .context(&context)
        .playback_channels(1)
        .sample_rate(SampleRate::Sr48000)
        .period_size_millis(20)
        .with_callback(move |_, samples| fill(samples));
    device.ok().map(|device| Speaker { device, backend })
}

/// Returns the name of the device that sounds would play on, if there is one.
pub fn describe_device() -> Option<String> {
    let Speaker { device, backend } = open(|_| {})?;
    let name = device.get_name(DeviceType::Playback).ok().filter(|name| !name.is_empty());
    Some(format!("{}, through {backend:?}", name.as_deref().unwrap_or("the default device")))
}

impl Speaker {
    /// Starts or stops playback. Errors are ignored, so an unplugged device just stays silent.
    pub fn set_running(&mut self, running: bool) {
        _ = if running { self.device.device_start() } else { self.device.device_stop() };
    }
}
