//! A device that steps worlds, together with all that has been compiled for it.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::cache::ProgramCache;
use super::kernel::{Kernel, KernelSpec};
use super::tuning::Tuning;
use crate::life::engine::fault::Fault;
use crate::shared::gpu::{self, CompilerThread, Gpu};
use crate::shared::text::{Message, msg};

/// Clones share the compiled programs, so that a new world, or an earlier rule, needs no compiling.
#[derive(Clone)]
pub struct Card {
    pub gpu: Gpu,
    pub tuning: Tuning,
    /// Whether the window draws with another device. Pictures then go through the host's memory, and the
    /// window does not notice when this device fails.
    pub is_apart_from_window: bool,
    pub(super) programs: Arc<ProgramCache>,
    compiler: Arc<CompilerThread>,
    world_count: Arc<AtomicUsize>,
}

/// Held for as long as a world has buffers on the card.
pub(super) struct WorldGuard(Arc<AtomicUsize>);

impl Drop for WorldGuard {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Ordering::Relaxed);
    }
}

impl Card {
    /// Compiles nothing yet.
    pub fn new(gpu: Gpu, tuning: Tuning) -> Self {
        Self {
            programs: Arc::new(ProgramCache::new(gpu.clone())),
            gpu,
            tuning,
            is_apart_from_window: false,
            compiler: Arc::default(),
            world_count: Arc::default(),
        }
    }

    /// Fails if the device lacks what the kernels need, as those of old GL drivers do.
    pub fn check_limits(&self) -> Result<(), Message> {
        let flags = self.gpu.adapter.get_downlevel_capabilities().flags;
        let limits = self.gpu.device.limits();
        let computes = flags.contains(wgpu::DownlevelFlags::COMPUTE_SHADERS)
            && limits.max_storage_buffers_per_shader_stage >= 6
            && limits.max_compute_invocations_per_workgroup >= 256;
        if computes { Ok(()) } else { Err(msg!("gpu-no-compute", adapter = gpu::label(&self.gpu.adapter))) }
    }

    /// Fails too unless the driver compiles the programs that every world needs, which this waits for.
    pub fn check_limits_and_compiler(&self) -> Result<(), Message> {
        self.check_limits()?;
        Ok(self.programs.rounds().map(drop)?)
    }

    /// On a device that serves one thread, this waits for the compile under way.
    pub(super) fn register_world(&self) -> WorldGuard {
        if self.gpu.serves_one_thread() {
            self.compiler.finish();
        }
        self.world_count.fetch_add(1, Ordering::Relaxed);
        WorldGuard(Arc::clone(&self.world_count))
    }

    /// Whether all programs but the stepping kernels are ready. If not, they are compiled in the background.
    pub(super) fn has_common_programs(&self) -> Result<bool, Fault> {
        if !self.programs.has_common()? {
            let programs = Arc::clone(&self.programs);
            self.start_compiling(move || programs.compile_common());
        }
        self.programs.has_common()
    }

    /// The kernel or why there is none, if that is known. If not, it is compiled in the background as soon
    /// as a call finds the compiler idle.
    pub(super) fn kernel_if_compiled(&self, spec: &KernelSpec) -> Option<Result<Kernel, Message>> {
        if self.programs.cached_kernel(spec).is_none() {
            let programs = Arc::clone(&self.programs);
            let spec = spec.clone();
            self.start_compiling(move || drop(programs.kernel(&spec)));
        }
        self.programs.cached_kernel(spec)
    }

    /// The same, but it waits for the compiler.
    pub(super) fn kernel(&self, spec: &KernelSpec) -> Result<Kernel, Message> {
        self.programs.cached_kernel(spec).unwrap_or_else(|| {
            // The job under way may be this very kernel.
            self.compiler.finish();
            self.programs.kernel(spec)
        })
    }

    /// A device that serves one thread has no background while a world is on it, so `job` is done at once.
    fn start_compiling(&self, job: impl FnOnce() + Clone + Send + 'static) {
        if self.gpu.serves_one_thread() && self.world_count.load(Ordering::Relaxed) > 0 {
            job();
        } else {
            self.compiler.start_if_idle(job);
        }
    }
}
