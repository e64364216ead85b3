//! Recovering a document after its graphics device has failed.
//!
//! A *checkpoint* is a copy of the cells from which later generations can be recomputed. Recovery restores
//! one, and then *seeks*: it recomputes the generations and edits up to where the world was.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::time::Instant;

use super::backends::Backends;
use super::state::Document;
use crate::life::engine::BackendChoice;
use crate::life::world::Count;
use crate::shared::gpu::{DeviceFault, Gpu};
use crate::shared::text::{Message, msg};

/// Under `--backend gpu`, how many devices in a row may fail without the world making any progress.
const MAX_FAULTS_WITHOUT_PROGRESS: u32 = 5;
/// Under `--backend auto`, how many faults in all are retried on a graphics device.
const MAX_FAULTS_UNDER_AUTO: u32 = 2;

/// Why work on a document failed.
pub enum WorkError {
    /// Nothing can be done with the world before [`Document::recover`].
    Device(DeviceFault),
    /// The world is intact.
    Other(Message),
}

/// The outcome of a recovery. A seek has begun, from `from_generation` to where the world was before the
/// fault.
pub struct Recovery {
    pub from_generation: Count,
    /// The name of the processor that the world is on.
    pub backend: String,
    /// The world is on the CPU although the user asked for `--backend gpu`. It should be saved, but not run
    /// further.
    pub is_rescue: bool,
}

impl Document {
    /// Classifies the outcome of work that ran under `catch_unwind`. That is needed because wgpu sometimes
    /// panics when the device is lost during a call. Any other panic is resumed.
    pub(super) fn diagnose<T>(
        &self,
        outcome: std::thread::Result<Result<T, Message>>,
    ) -> Result<T, WorkError> {
        match (outcome, self.timeline.device_fault()) {
            (Ok(Ok(value)), _) => Ok(value),
            (_, Some(fault)) => Err(WorkError::Device(fault)),
            (Ok(Err(cause)), None) => Err(WorkError::Other(cause)),
            (Err(panic), None) => resume_unwind(panic),
        }
    }

    /// Rebuilds the world from its last checkpoint or its source, on the device that `new_device` returns, or
    /// else on the CPU.
    ///
    /// Under `--backend auto`, the first fault is retried on a new device and the second on the next adapter.
    /// After further faults, or if the card ran out of memory, the world goes to the CPU.
    pub(super) fn recover(
        &mut self,
        fault: &DeviceFault,
        new_device: impl FnOnce() -> Option<Gpu>,
    ) -> Result<Recovery, Message> {
        let backends = self.timeline.backends.clone();
        self.faults.record(self.timeline.goal());
        let requires_gpu = backends.choice == BackendChoice::Gpu;
        let fault_count = if requires_gpu { self.faults.without_progress } else { self.faults.total };
        let is_out_of_memory = *fault == DeviceFault::OutOfMemory;
        let may_use_gpu = if requires_gpu {
            fault_count <= MAX_FAULTS_WITHOUT_PROGRESS
        } else {
            fault_count <= MAX_FAULTS_UNDER_AUTO && !is_out_of_memory
        };
        let gpu = if may_use_gpu { new_device() } else { None };
        let mut on_device = gpu.and_then(|gpu| backends.on_device(Some(&gpu)).ok());
        if fault_count > 1 && !is_out_of_memory {
            // A kernel may be what crashes this driver, so the card is tried through another graphics API.
            let has_next = |backends: &Backends| backends.fallback().try_next_adapter(fault.clone().into());
            on_device = on_device.filter(|backends| has_next(backends) || requires_gpu);
        }
        // The new device may fail too, and wgpu may then panic.
        let is_rebuilt = on_device.is_some_and(|backends| {
            matches!(catch_unwind(AssertUnwindSafe(|| self.rebuild(backends))), Ok(Ok(())))
        });
        if !is_rebuilt && let Err(cause) = self.rebuild(backends.on_device(None)?) {
            self.abandon()?;
            return Err(msg!("life-world-lost", cause = cause));
        }
        let engine = &self.timeline.engine;
        Ok(Recovery {
            from_generation: engine.generation().clone(),
            backend: engine.backend().name(),
            is_rescue: requires_gpu && self.timeline.backends.preferred().gpu().is_none(),
        })
    }

    /// Rebuilds the world on `backends`, from a checkpoint if there is one, or else by opening its file or
    /// save again.
    fn rebuild(&mut self, backends: Backends) -> Result<(), Message> {
        self.timeline.backends = backends;
        let has_checkpoint = self.timeline.history.checkpoint_before(&self.timeline.goal()).is_some();
        let Some(source) = self.branch().source.as_ref().filter(|_| !has_checkpoint) else {
            return self.timeline.rebuild(None);
        };
        let engine = source.reopen(&self.timeline.backends, &self.saves)?;
        self.timeline.rebuild(Some(engine))
    }

    /// If the engine has a device separate from the window's and that device has failed, returns the fault
    /// and the window's device to recover on. The window notices only the failure of its own device.
    pub(super) fn fault_unknown_to_window(&self) -> Option<(DeviceFault, Gpu)> {
        let card = self.timeline.engine.backend().card().filter(|card| card.is_apart_from_window)?;
        let window = self.timeline.backends.fallback().window().filter(|gpu| gpu.check().is_ok())?.clone();
        let fault = card.gpu.check().err()?;
        Some((fault, window))
    }

    /// Calls `work` on a world that is fit to be saved or reported, even if the device fails meanwhile. A
    /// world on a failed device is first rebuilt on the CPU, and a seek in progress is first finished, as
    /// [`Timeline::finish_seek`](super::timeline::Timeline::finish_seek) does with `deadline`.
    pub fn with_intact_world<T>(
        &mut self,
        deadline: Instant,
        mut work: impl FnMut(&mut Self) -> Result<T, Message>,
    ) -> Result<T, Message> {
        let no_new_device = || None;
        loop {
            if let Some(fault) = self.timeline.device_fault() {
                self.recover(&fault, no_new_device)?;
            }
            let outcome = catch_unwind(AssertUnwindSafe(|| {
                self.timeline.finish_seek(deadline)?;
                work(self)
            }));
            match self.diagnose(outcome) {
                Ok(value) => return Ok(value),
                Err(WorkError::Other(cause)) => return Err(cause),
                Err(WorkError::Device(_)) => {}
            }
        }
    }
}
