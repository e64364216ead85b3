//! The compiled programs of one device. Each is compiled when it is first requested. Failures are cached too.
//!
//! A *kernel* steps tiles under one rule. The *common* programs serve every rule: they support the rounds of
//! stepping, draw pictures and make soups. A *proof* is a program's self-test against the CPU (see `proof`).

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use super::calls::RoundPrograms;
use super::kernel::{Kernel, KernelSpec};
use super::program::{compile_with, program_fault};
use super::proof::Prover;
use super::sample::PicturePrograms;
use super::soup::SoupMaker;
use crate::life::engine::fault::Fault;
use crate::shared::gpu::{self, Gpu};
use crate::shared::text::Message;

/// A search for rules needs new kernels without end, so only this many of the newest are kept.
const MAX_KERNELS: usize = 32;

type CachedKernels = VecDeque<(KernelSpec, Result<Kernel, Message>)>;

pub struct ProgramCache {
    gpu: Gpu,
    rounds: OnceLock<Result<RoundPrograms, Message>>,
    pictures: OnceLock<Result<PicturePrograms, Message>>,
    /// This holds `None` if the device computes wrong soups, so that the CPU has to make them.
    soups: OnceLock<Option<SoupMaker>>,
    kernels: Mutex<CachedKernels>,
}

impl ProgramCache {
    pub fn new(gpu: Gpu) -> Self {
        Self {
            gpu,
            rounds: OnceLock::new(),
            pictures: OnceLock::new(),
            soups: OnceLock::new(),
            kernels: Mutex::default(),
        }
    }

    pub fn rounds(&self) -> Result<RoundPrograms, Fault> {
        let compiled = self.rounds.get_or_init(|| compile_with(&self.gpu, RoundPrograms::new));
        compiled.clone().map_err(|cause| program_fault(&self.gpu, cause))
    }

    pub fn pictures(&self) -> Result<PicturePrograms, Fault> {
        let compiled = self.pictures.get_or_init(|| compile_with(&self.gpu, PicturePrograms::new));
        compiled.clone().map_err(|cause| program_fault(&self.gpu, cause))
    }

    pub fn soup_maker(&self) -> Option<SoupMaker> {
        let proven = || self.attempt(|| self.prover()?.compile_and_prove_soup_maker()).ok();
        self.soups.get_or_init(proven).clone()
    }

    /// Returns a kernel that has passed its proof. It is compiled on this thread unless it is cached.
    pub fn kernel(&self, spec: &KernelSpec) -> Result<Kernel, Message> {
        self.cached_kernel(spec).unwrap_or_else(|| {
            let outcome = self.attempt(|| self.prover()?.compile_and_prove(spec));
            let mut kernels = self.kernels();
            kernels.push_front((spec.clone(), outcome.clone()));
            kernels.truncate(MAX_KERNELS);
            outcome
        })
    }

    pub fn cached_kernel(&self, spec: &KernelSpec) -> Option<Result<Kernel, Message>> {
        let is_wanted = |known: &KernelSpec| known.shape == spec.shape && known.steps_like(spec);
        self.kernels().iter().find(|(known, _)| is_wanted(known)).map(|(_, outcome)| outcome.clone())
    }

    /// Returns a cached kernel of any shape that computes the same cells as `spec`.
    pub fn cached_substitute(&self, spec: &KernelSpec) -> Option<Kernel> {
        let kernels = self.kernels();
        kernels
            .iter()
            .filter(|(known, _)| known.steps_like(spec))
            .find_map(|(_, outcome)| outcome.clone().ok())
    }

    /// Compiles all programs except the stepping kernels. It stops at a failure that makes the device unusable.
    pub fn compile_common(&self) {
        if self.rounds().is_ok() && self.pictures().is_ok() {
            self.soup_maker();
        }
    }

    /// Whether [`Self::compile_common`] is done. It never waits: `rounds` and `pictures` are called only once they
    /// are known to be compiled, to pass on their failure.
    pub fn has_common(&self) -> Result<bool, Fault> {
        Ok(self.rounds.get().is_some()
            && self.rounds().map(|_| self.pictures.get().is_some())?
            && self.pictures().map(|_| self.soups.get().is_some())?)
    }

    fn prover(&self) -> Result<Prover, Fault> {
        Ok(Prover { gpu: self.gpu.clone(), programs: self.rounds()? })
    }

    /// Runs `work`, and turns a panic of the driver into an error.
    fn attempt<T>(&self, work: impl FnOnce() -> Result<T, Message>) -> Result<T, Message> {
        gpu::attempt(&self.gpu.adapter, work)
    }

    fn kernels(&self) -> MutexGuard<'_, CachedKernels> {
        self.kernels.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
