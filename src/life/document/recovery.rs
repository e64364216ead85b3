//! Carrying on after the engine's graphics device has failed.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::time::Instant;

use super::backends::Backends;
use super::state::Document;
use crate::life::engine::{BackendChoice, Card};
use crate::life::world::Count;
use crate::shared::gpu::{DeviceFault, Gpu};
use crate::shared::text::{Message, msg};

/// Under `--backend gpu`, so many devices in a row may fail without the world's getting any further.
const MAX_FAULTS_IN_PLACE: u32 = 5;

/// Why work on a document failed.
pub enum WorkError {
    /// Nothing can be done with the world before [`Document::recover`].
    Device(DeviceFault),
    /// The world is whole.
    Other(Message),
}

/// The world is on a journey from `from_generation` to where it had been.
pub struct Recovery {
    pub from_generation: Count,
    /// The name of the hardware.
    pub backend: String,
    /// It is on the CPU against the user's word: to be saved there, and not to run on.
    pub is_rescue: bool,
}

impl Document {
    /// Tells what kind of failure work on the engine has had. The work runs under `catch_unwind`,
    /// because wgpu panics in places if the device is lost in mid-call; any other panic goes on.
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

    /// Rebuilds the world from its last checkpoint or its source, on the device that `new_device` finds
    /// or else on the CPU. Under `auto` a new device gets one chance and the next adapter another, but neither
    /// does after memory ran out.
    pub(super) fn recover(
        &mut self,
        fault: &DeviceFault,
        new_device: impl FnOnce() -> Option<Gpu>,
    ) -> Result<Recovery, Message> {
        let backends = self.timeline.backends.clone();
        self.faults.record(self.timeline.goal());
        let insists = backends.choice == BackendChoice::Gpu;
        let repeats = if insists { self.faults.in_place } else { self.faults.total };
        let is_full = *fault == DeviceFault::OutOfMemory;
        let trusts_devices = if insists { repeats <= MAX_FAULTS_IN_PLACE } else { repeats <= 2 && !is_full };
        let gpu = if trusts_devices { new_device() } else { None };
        let mut on_device = gpu.and_then(|gpu| backends.on_device(Some(&gpu)).ok());
        if repeats > 1 && !is_full {
            // A kernel may be what brings this driver down, so the card is tried through another interface.
            let has_next = |backends: &Backends| backends.fallback().try_next_adapter(fault.clone().into());
            on_device = on_device.filter(|backends| has_next(backends) || insists);
        }
        // The new device may fail in its turn, and wgpu may then panic.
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
            is_rescue: insists && self.timeline.backends.preferred().gpu().is_none(),
        })
    }

    fn rebuild(&mut self, backends: Backends) -> Result<(), Message> {
        self.timeline.backends = backends;
        let has_checkpoint = self.timeline.history.checkpoint_before(&self.timeline.goal()).is_some();
        let Some(source) = self.branch().source.as_ref().filter(|_| !has_checkpoint) else {
            return self.timeline.rebuild(None);
        };
        let engine = source.start.open(&self.timeline.backends, &self.saves, &mut |_| Ok(()))?.engine;
        if !source.gave(&engine) {
            return Err(msg!("life-source-changed"));
        }
        self.timeline.rebuild(Some(engine))
    }

    /// For a device that failed while the engine was not on it: later worlds go to the new one.
    pub(super) fn offer_device(&mut self, gpu: &Gpu) -> Result<(), Message> {
        let backends = &mut self.timeline.backends;
        let needs_replacing = |card: &Card| card.is_apart_from_window || card.gpu.check().is_err();
        if backends.choice == BackendChoice::Gpu || backends.preferred().card().is_some_and(needs_replacing) {
            *backends = backends.on_device(Some(gpu))?;
        }
        Ok(())
    }

    /// If the engine had a device of its own and that has failed: the fault, and the window's device to start
    /// again from. The window replaces only its own.
    pub(super) fn fault_unknown_to_window(&self) -> Option<(DeviceFault, Gpu)> {
        let card = self.timeline.engine.backend().card().filter(|card| card.is_apart_from_window)?;
        let window = self.timeline.backends.fallback().window().filter(|gpu| gpu.check().is_ok())?.clone();
        Some((card.gpu.check().err()?, window))
    }

    /// Does `work` on a world that is worth keeping, whatever the device does: a lost world is rebuilt on
    /// the CPU, and a journey is finished, by a short cut once `deadline` has passed.
    pub fn settled<T>(
        &mut self,
        deadline: Instant,
        mut work: impl FnMut(&mut Self) -> Result<T, Message>,
    ) -> Result<T, Message> {
        loop {
            if let Some(fault) = self.timeline.device_fault() {
                self.recover(&fault, || None)?;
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
