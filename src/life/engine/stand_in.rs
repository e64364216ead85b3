//! Stepping on the CPU while the GPU's kernels compile, which takes some drivers many seconds.
//!
//! If the back end has a [stand-in](Backend::stand_in), a new world starts on the CPU and moves to the GPU once that
//! is ready. After a change of rule it moves back to the CPU, but only when the compile has already lasted as long
//! as the two moves would take. A move needs the world in memory twice, so a large world stays where it is and waits.
//! Stepping with a time budget does not wait beyond it for a compile, except under OpenGL, so the caller stays
//! responsive. A *kernel* is a shader that steps cells.

use std::time::{Duration, Instant};

use super::backend::Backend;
use super::fault::Fault;
use super::pending_gpu::PendingGpu;
use super::state::Engine;
use super::stepper::Algorithm;
use super::stepper_list::StepperList;
use super::tiled::Processor;

/// The time between two checks of whether a compile has finished.
pub const COMPILER_POLL: Duration = Duration::from_millis(10);
/// Roughly how many bytes of tiles can be moved to the CPU and back in a second.
const MOVED_BYTES_PER_SECOND: f64 = 500e6;

impl Engine {
    /// Tells whether kernels are still being compiled, so that [`Self::poll_compiler`] should be called again.
    /// Stepping calls it by itself.
    pub fn awaits_kernels(&self) -> bool {
        self.may_use_gpu() && self.pending_gpu.as_ref().is_some_and(|pending| !pending.has_failed)
    }

    /// Moves the cells to the GPU if that is ready, or to the stand-in if that is worthwhile. It waits for a compile
    /// only under OpenGL, and only while a world is on the GPU.
    pub fn poll_compiler(&mut self) -> Result<(), Fault> {
        let outcome = if self.may_use_gpu() { self.move_if_due() } else { Ok(()) };
        if let Some(pending) = &mut self.pending_gpu {
            pending.has_failed = outcome.is_err();
        }
        outcome
    }

    /// Does the same as [`Self::poll_compiler`] before work that can do without the GPU. A failure is ignored here,
    /// because it happens again when the world is stepped.
    pub(super) fn poll_compiler_if_possible(&mut self) {
        if self.may_use_gpu() {
            let _ = self.move_if_due();
        }
    }

    /// Tells whether no generation can pass until the GPU is ready.
    pub(super) fn must_wait_for_gpu(&self) -> bool {
        let is_too_large = self.pending_gpu.as_ref().is_some_and(|pending| pending.must_wait);
        self.may_use_gpu() && (is_too_large || self.is_on_gpu_without_kernel())
    }

    /// Does `work`, which steps the world. Returns `None` if that has to wait for the GPU.
    pub(super) fn unless_waiting_for_gpu<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T, Fault>,
    ) -> Result<Option<T>, Fault> {
        if self.must_wait_for_gpu() {
            return Ok(None);
        }
        let outcome = work(self);
        if self.algorithm().can_use_gpu() && self.note_if_stand_in_is_full(&outcome) {
            return Ok(None);
        }
        outcome.map(Some)
    }

    /// Does `work`, which adds cells to the stepper of `algorithm`. If the stand-in has no room for them, this waits
    /// for the GPU and does the work again there.
    pub(super) fn add_cells_to(
        &mut self,
        algorithm: Algorithm,
        mut work: impl FnMut(&mut StepperList) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        if !algorithm.can_use_gpu() {
            return work(&mut self.steppers);
        }
        self.poll_compiler_if_possible();
        let outcome = work(&mut self.steppers);
        if !self.note_if_stand_in_is_full(&outcome) {
            return outcome;
        }
        self.wait_for_gpu(Duration::MAX, || Ok(()))?;
        work(&mut self.steppers)
    }

    /// The GPU makes a soup almost at once, so this waits for it as long as moving the soup there would take.
    /// `check_cancelled` ends the wait by failing.
    pub(super) fn wait_before_soup(
        &mut self,
        cell_count: u128,
        check_cancelled: impl FnMut() -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        if self.is_on_gpu_without_kernel() {
            return Ok(());
        }
        // Tiles take two bits for each cell, because they are stored in two copies.
        let bytes = u64::try_from(cell_count / 4).unwrap_or(u64::MAX);
        self.wait_for_gpu(time_to_move(bytes), check_cancelled)
    }

    fn wait_for_gpu(
        &mut self,
        longest: Duration,
        mut check_cancelled: impl FnMut() -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let started = Instant::now();
        self.move_if_due()?;
        while self.pending_gpu.is_some() && started.elapsed() + COMPILER_POLL < longest {
            check_cancelled()?;
            std::thread::sleep(COMPILER_POLL);
            self.move_if_due()?;
        }
        Ok(())
    }

    fn may_use_gpu(&self) -> bool {
        self.fixed_algorithm().is_none_or(Algorithm::can_use_gpu)
    }

    fn is_on_gpu_without_kernel(&self) -> bool {
        self.pending_gpu.is_some() && matches!(self.steppers.processor(), Processor::Gpu(_))
    }

    /// Returns whether `outcome` is a failure only because the stand-in is full. The world then waits for the GPU.
    fn note_if_stand_in_is_full<T>(&mut self, outcome: &Result<T, Fault>) -> bool {
        let is_full = matches!(outcome, Err(Fault::MemoryFull(_))) && !self.is_on_gpu_without_kernel();
        match &mut self.pending_gpu {
            Some(pending) if is_full => {
                pending.must_wait = true;
                true
            }
            _ => false,
        }
    }

    fn move_if_due(&mut self) -> Result<(), Fault> {
        let is_on_gpu = self.is_on_gpu_without_kernel();
        // It is taken out to free the borrow of `self`, and put back unless the GPU takes over.
        let Some(mut pending) = self.pending_gpu.take() else { return Ok(()) };
        let has_gpu_taken_over = self.move_to_gpu_or_stand_in(&mut pending, is_on_gpu);
        if has_gpu_taken_over != Ok(true) {
            self.pending_gpu = Some(pending);
        }
        has_gpu_taken_over.map(drop)
    }

    /// Returns whether the GPU has both the cells and a kernel now.
    fn move_to_gpu_or_stand_in(&mut self, pending: &mut PendingGpu, is_on_gpu: bool) -> Result<bool, Fault> {
        if let Some(refusal) = &pending.refusal {
            return Err(refusal.clone());
        }
        if pending.kernels.are_ready()? {
            if !is_on_gpu && let Err(fault) = self.move_to(&self.backend.clone()) {
                pending.refusal = Some(fault.clone());
                return Err(fault);
            }
            return Ok(true);
        }
        let bytes = self.steppers.bytes_to_move();
        if is_on_gpu && !pending.must_wait && pending.since.elapsed() >= time_to_move(bytes) {
            let stand_in = self.backend.while_compiling();
            pending.must_wait = stand_in.memory_limit.is_some_and(|limit| bytes > limit);
            if !pending.must_wait {
                match self.move_to(&stand_in) {
                    Err(Fault::MemoryFull(_)) => pending.must_wait = true,
                    outcome => outcome?,
                }
            }
        }
        Ok(false)
    }

    fn move_to(&mut self, backend: &Backend) -> Result<(), Fault> {
        // Rates that were measured on one processor say nothing about the other.
        self.forget_measurements();
        self.steppers.move_to(&self.stepped, backend)
    }
}

fn time_to_move(bytes: u64) -> Duration {
    Duration::from_secs_f64(bytes as f64 / MOVED_BYTES_PER_SECOND)
}
