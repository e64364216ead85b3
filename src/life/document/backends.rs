//! Choosing the back end for a document's engines, and falling back to another when one fails.
//!
//! A *back end* is the processor that steps a world, a graphics card or the CPU, together with its limits.

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::memory_sharing::MemorySharing;
use crate::life::engine::{
    Algorithm, Backend, BackendChoice, Card, Engine, Fallback, Fault, PasteMode, Processor,
};
use crate::life::soup_search::CardUse;
use crate::life::world::tree::Tree;
use crate::life::world::{Cells, Topology, World};
use crate::shared::gpu::Gpu;
use crate::shared::text::{Message, msg};

/// The back ends that the user allows with `--backend`, `--threads`, `--memory` and `--algorithm`, in order
/// of preference.
#[derive(Clone)]
pub struct Backends {
    pub(super) choice: BackendChoice,
    pub(super) memory_limit: Option<u64>,
    pub(super) algorithm: Option<Algorithm>,
    /// Whether a world that is too large for the card moves to the CPU, rather than being refused.
    may_leave_card: bool,
    /// Shared between clones, so that later worlds do not try an adapter that has failed.
    fallback: Arc<Mutex<Fallback>>,
    /// Shared with the other documents of the window.
    pub(super) sharing: MemorySharing,
}

impl Backends {
    /// `gpu` is the window's device, if there is a window.
    pub fn new(
        choice: BackendChoice,
        threads: Option<usize>,
        gpu: Option<&Gpu>,
        data_dir: Option<&Path>,
    ) -> Result<Self, Message> {
        Ok(Self::from_fallback(choice, Fallback::new(choice, threads, gpu, data_dir)?))
    }

    pub(super) fn from_fallback(choice: BackendChoice, fallback: Fallback) -> Self {
        let fallback = Arc::new(Mutex::new(fallback));
        Self {
            choice,
            memory_limit: None,
            algorithm: None,
            may_leave_card: true,
            fallback,
            sharing: MemorySharing::default(),
        }
    }

    /// See [`Backend::memory_limit`].
    pub fn with_memory_limit(self, memory_limit: Option<u64>) -> Self {
        Self { memory_limit, ..self }
    }

    /// See [`Backend::algorithm`].
    pub fn with_algorithm(self, algorithm: Option<Algorithm>) -> Self {
        Self { algorithm, ..self }
    }

    /// Returns the best back end that has not failed.
    pub(super) fn preferred(&self) -> Backend {
        let fallback = self.fallback();
        Backend {
            processor: fallback.processor(),
            memory_limit: self.memory_limit,
            algorithm: self.algorithm,
            stand_in: (!fallback.waits_for_kernels).then(|| fallback.cpu()),
            thread_limit: Some(fallback.cpu().threads()),
        }
    }

    /// Whether new worlds go to a card.
    pub fn has_card(&self) -> bool {
        self.preferred().gpu().is_some()
    }

    /// Returns the card and the number of threads for a soup search beside the window, which keeps a core for itself.
    pub fn for_search(&self) -> (CardUse, usize) {
        let gpu =
            self.preferred().gpu().filter(|gpu| gpu.check().is_ok() && !gpu.is_single_threaded()).cloned();
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        (CardUse::new(self.choice, gpu), self.fallback().cpu().threads().min(cores - 1).max(1))
    }

    /// Returns the back ends for a world that is being opened. Under `--backend gpu`, a finite world that is
    /// too large for the card is refused at this point, since the user has no work to lose yet.
    pub fn for_opening(&self, topology: Topology) -> Self {
        let may_leave_card = self.choice != BackendChoice::Gpu || topology.size().is_none();
        Self { may_leave_card, ..self.clone() }
    }

    /// Creates an empty world. Under `--backend auto`, it goes to the CPU if the card cannot take it.
    pub fn engine(&self, world: &World) -> Result<Engine, Fault> {
        let may_fall_back = self.choice == BackendChoice::Auto && self.preferred().gpu().is_some();
        match self.on_working_backend(|backend| Engine::new(world, backend)) {
            Err(_) if may_fall_back => Engine::new(world, &self.cpu()),
            outcome => outcome,
        }
    }

    pub fn engine_on_cpu(&self, world: &World) -> Result<Engine, Fault> {
        Engine::new(world, &self.cpu())
    }

    /// Moves `engine` from the CPU to the preferred card, if there is one that can take it.
    pub fn move_to_preferred(&self, engine: &mut Engine) {
        if self.has_card()
            && engine.backend().gpu().is_none()
            && let Ok(moved) = self.on_working_backend(|backend| engine.copy_to(backend))
        {
            *engine = moved;
        }
    }

    /// Returns the same back ends for worlds that are to be on the CPU.
    pub fn without_card(&self) -> Result<Self, Message> {
        self.on_device(None)
    }

    /// Calls `work` with the preferred back end. Each time that a card's kernels fail, it tries the next back
    /// end.
    pub(super) fn on_working_backend<T>(
        &self,
        mut work: impl FnMut(&Backend) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        loop {
            let backend = self.preferred();
            match (work(&backend), backend.gpu()) {
                (Err(Fault::NoWorkingKernel { cause }), Some(gpu)) => {
                    self.fallback().fall_back_from(gpu, cause)
                }
                (outcome, _) => return outcome,
            }
        }
    }

    /// Calls `work`, and retries it on another back end if the card cannot do it. It is meant for any work that may
    /// add cells. If memory runs out, resting documents are first asked for theirs.
    ///
    /// If the card's kernels, the programs that step the cells, fail, the world moves to the next back end. If the
    /// card is full and the world may leave it (see [`Self::for_opening`]), `work` is tried on a copy on the CPU,
    /// which replaces the engine only if it succeeds or at least advances.
    pub fn retry_with_fallback<T>(
        &self,
        engine: &mut Engine,
        mut work: impl FnMut(&mut Engine) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        loop {
            match (work(engine), engine.backend().gpu()) {
                (Err(Fault::GpuFull { .. } | Fault::MemoryFull(_)), _) if self.sharing.reclaim() => continue,
                (Err(Fault::GpuFull { .. }), _) if self.may_leave_card => break,
                (Err(Fault::NoWorkingKernel { cause }), Some(gpu)) => {
                    self.fallback().fall_back_from(gpu, cause)
                }
                (outcome, _) => return outcome,
            }
            *engine = match self.on_working_backend(|backend| engine.copy_to(backend)) {
                Err(Fault::GpuFull { .. }) => engine.copy_to(&self.cpu())?,
                copy => copy?,
            };
        }
        let mut moved = engine.copy_to(&self.cpu())?;
        let outcome = work(&mut moved);
        if outcome.is_ok() || moved.generation() > engine.generation() {
            *engine = moved;
        }
        outcome
    }

    /// Adds the live cells of `strip`, which is in the world's coordinates.
    pub(super) fn add_strip(&self, engine: &mut Engine, strip: &Cells) -> Result<(), Fault> {
        self.retry_with_fallback(engine, |engine| engine.paste(strip, 0, 0, PasteMode::Or))
    }

    /// Adds the live cells of `tree`, which is in the world's coordinates.
    pub(super) fn add_tree(&self, engine: &mut Engine, tree: &Tree) -> Result<(), Fault> {
        let Some(live) = tree.bounds() else { return Ok(()) };
        self.retry_with_fallback(engine, |engine| engine.paste_tree(tree, live, 0, 0, PasteMode::Or))
    }

    /// Returns the notice for the user if `engine` is on the CPU only because it is too large for the card.
    pub(super) fn moved_to_cpu_notice(&self, engine: &Engine) -> Option<Message> {
        let adapter = self.preferred().gpu().filter(|_| engine.backend().gpu().is_none())?.name();
        Some(msg!("life-moved-to-cpu", adapter = adapter))
    }

    /// Returns back ends that start from `gpu`, the replacement for a failed device. With `None`, all worlds
    /// go to the CPU.
    pub(super) fn on_device(&self, gpu: Option<&Gpu>) -> Result<Self, Message> {
        let fallback = self.fallback().restarted(gpu)?;
        Ok(Self { fallback: Arc::new(Mutex::new(fallback)), ..self.clone() })
    }

    /// Makes later worlds use `gpu`, the replacement for the window's device, unless their own card still works.
    pub fn offer_device(&mut self, gpu: &Gpu) -> Result<(), Message> {
        let needs_replacing = |card: &Card| card.is_apart_from_window || card.gpu.check().is_err();
        if self.choice == BackendChoice::Gpu || self.preferred().card().is_some_and(needs_replacing) {
            *self = self.on_device(Some(gpu))?;
        }
        Ok(())
    }

    pub(super) fn cpu(&self) -> Backend {
        let processor = Processor::Cpu(self.fallback().cpu());
        Backend { processor, ..self.preferred() }
    }

    pub(super) fn fallback(&self) -> MutexGuard<'_, Fallback> {
        self.fallback.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
