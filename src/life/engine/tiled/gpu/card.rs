//! A *card* is a GPU device that steps worlds, together with the programs compiled for it and the thread that
//! compiles them. A *kernel* is the program that steps tiles under one rule.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::cache::ProgramCache;
use super::kernel::{Kernel, KernelSpec};
use super::tuning::Tuning;
use crate::life::engine::fault::Fault;
use crate::shared::gpu::{self, CompilerThread, Gpu};
use crate::shared::text::{Message, msg};

/// Clones share the compiled programs, so that a new world, or a return to an earlier rule, needs no compiling.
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

/// Counts a world as being on a card until it is dropped. It must outlive the world's buffers.
pub(super) struct WorldGuard(Arc<AtomicUsize>);

impl Drop for WorldGuard {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Ordering::Relaxed);
    }
}

impl Card {
    /// Creates a card without compiling anything.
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
        let is_sufficient = flags.contains(wgpu::DownlevelFlags::COMPUTE_SHADERS)
            && limits.max_storage_buffers_per_shader_stage >= 7
            && limits.max_compute_invocations_per_workgroup >= 256;
        if is_sufficient {
            Ok(())
        } else {
            Err(msg!("gpu-no-compute", adapter = gpu::label(&self.gpu.adapter)))
        }
    }

    /// Like [`Self::check_limits`], but also fails if the driver cannot compile the programs that every world
    /// needs. This waits for the compiler.
    pub fn check_limits_and_compiler(&self) -> Result<(), Message> {
        self.check_limits()?;
        Ok(self.programs.rounds().map(drop)?)
    }

    /// Counts a new world. If only one thread at a time may use the device, this first waits for the background
    /// compiler.
    pub(super) fn register_world(&self) -> WorldGuard {
        if self.gpu.is_single_threaded() {
            self.compiler.finish();
        }
        self.world_count.fetch_add(1, Ordering::Relaxed);
        WorldGuard(Arc::clone(&self.world_count))
    }

    /// Whether all programs except the stepping kernels are ready. If not, they are compiled in the background.
    pub(super) fn has_common_programs(&self) -> Result<bool, Fault> {
        if !self.programs.has_common()? {
            let programs = Arc::clone(&self.programs);
            self.start_compiling(move || programs.compile_common());
        }
        self.programs.has_common()
    }

    /// Returns the kernel, or the reason why it failed, if it has been compiled. Otherwise this starts compiling it
    /// in the background, unless the compiler is busy, in which case a later call will.
    pub(super) fn kernel_if_compiled(&self, spec: &KernelSpec) -> Option<Result<Kernel, Message>> {
        if self.programs.cached_kernel(spec).is_none() {
            let programs = Arc::clone(&self.programs);
            let spec = spec.clone();
            self.start_compiling(move || drop(programs.kernel(&spec)));
        }
        self.programs.cached_kernel(spec)
    }

    /// Like [`Self::kernel_if_compiled`], but waits for the compiler.
    pub(super) fn kernel(&self, spec: &KernelSpec) -> Result<Kernel, Message> {
        self.programs.cached_kernel(spec).unwrap_or_else(|| {
            // The background compiler may be working on this very kernel.
            self.compiler.finish();
            self.programs.kernel(spec)
        })
    }

    /// Runs `job` in the background. If only one thread at a time may use the device and a world is on it, `job`
    /// runs on this thread instead.
    fn start_compiling(&self, job: impl FnOnce() + Clone + Send + 'static) {
        if self.gpu.is_single_threaded() && self.world_count.load(Ordering::Relaxed) > 0 {
            job();
        } else {
            self.compiler.start_if_idle(job);
        }
    }
}
