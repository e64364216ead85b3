//! Keeps the atlas, the texture that holds all sprites, sharp enough for the window, without ever delaying a
//! frame. A resolution is in pixels per unit of the scene (see [stage units](crate::battle::scene::Picture)).

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::thread::JoinHandle;

use super::Atlas;
use crate::shared::gpu::Gpu;

/// Builds the atlas on a background thread, and rebuilds it when the window outgrows it.
#[derive(Default)]
pub struct AtlasLoader {
    ready: Option<Atlas>,
    builder: Option<JoinHandle<Atlas>>,
    /// The resolution of the latest atlas that was started, in pixels per stage unit.
    resolution: f32,
    /// The progress of the latest build, out of [`Atlas::STEPS`].
    steps_done: Arc<AtomicU32>,
}

impl AtlasLoader {
    /// Collects a finished atlas, and starts a new one if the latest is too coarse for `resolution`.
    pub fn poll(&mut self, gpu: &Gpu, resolution: f32) {
        if let Some(builder) = self.builder.take_if(|builder| builder.is_finished()) {
            // If the thread panicked, the previous atlas stays.
            self.ready = builder.join().ok().or(self.ready.take());
        }
        // The resolution is rounded up to a multiple of a third, so that resizing the window does not rebuild
        // at every size. An excess of up to a tenth of a step is tolerated.
        let thirds = (resolution * 3.0 - 0.1).ceil().max(1.0);
        let wanted = (thirds / 3.0).min(Atlas::FINEST);
        if self.builder.is_none() && wanted > self.resolution {
            self.resolution = wanted;
            self.steps_done = Arc::default();
            let gpu = gpu.clone();
            let steps_done = Arc::clone(&self.steps_done);
            self.builder = Some(std::thread::spawn(move || Atlas::build(&gpu, wanted, &steps_done)));
        }
    }

    /// The best atlas so far.
    pub fn atlas(&self) -> Option<&Atlas> {
        self.ready.as_ref()
    }

    pub fn is_busy(&self) -> bool {
        self.builder.is_some()
    }

    /// How much of the first atlas is done, from 0 to 1.
    pub fn progress(&self) -> f32 {
        let done = self.steps_done.load(Ordering::Relaxed);
        if self.ready.is_some() { 1.0 } else { done as f32 / Atlas::STEPS as f32 }
    }
}
