//! Where a document's engines go, by the user's `--backend`, `--threads`, `--memory` and `--algorithm`.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::engine::{Algorithm, Backend, BackendChoice, Engine, Fault, PasteMode};
use crate::gpu::{DeviceFault, Gpu};
use crate::life::tree::Tree;
use crate::life::{Cells, Topology, World};
use crate::text::{Message, msg};

#[derive(Clone)]
pub struct Backends {
    pub(super) choice: BackendChoice,
    pub(super) preferred: Backend,
    threads: Option<usize>,
    data_dir: Option<PathBuf>,
    /// Whether cells that are too many for the card go to the CPU.
    may_leave_card: bool,
    /// Set once the card has had no kernel that gives the right cells. Later worlds do not try it again.
    card_is_wrong: Arc<AtomicBool>,
}

impl Backends {
    /// `gpu` is the window's device, if there is a window.
    pub fn new(
        choice: BackendChoice,
        threads: Option<usize>,
        gpu: Option<&Gpu>,
        data_dir: Option<&Path>,
    ) -> Result<Self, Message> {
        let preferred = Backend::choose(choice, threads, gpu, data_dir)?;
        Ok(Self {
            choice,
            preferred,
            threads,
            data_dir: data_dir.map(Path::to_owned),
            may_leave_card: true,
            card_is_wrong: Arc::default(),
        })
    }

    /// See [`Backend::memory_limit`].
    pub fn with_memory_limit(mut self, bytes: Option<u64>) -> Self {
        self.preferred.memory_limit = bytes;
        self
    }

    /// See [`Backend::algorithm`].
    pub fn with_algorithm(mut self, algorithm: Option<Algorithm>) -> Self {
        self.preferred.algorithm = algorithm;
        self
    }

    /// Before there is work to lose, `--backend gpu` refuses a world with a size rather than move it.
    pub fn for_opening(&self, topology: Topology) -> Self {
        let may_leave_card = self.choice != BackendChoice::Gpu || topology.size().is_none();
        Self { may_leave_card, ..self.clone() }
    }

    /// An empty world. Under `auto`, one that the card cannot take goes to the CPU.
    pub fn engine(&self, world: World) -> Result<Engine, Fault> {
        let may_fall_back = self.choice == BackendChoice::Auto && self.preferred.gpu().is_some();
        match self.on_right_backend(|backend| Engine::new(world, backend)) {
            Err(_) if may_fall_back => Engine::new(world, &self.cpu().map_err(Fault::Refused)?),
            outcome => outcome,
        }
    }

    /// Does `work` on the preferred back end, or on the CPU if that is a card with no right kernel.
    pub(super) fn on_right_backend<T>(
        &self,
        work: impl Fn(&Backend) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        if !self.card_is_wrong.load(Ordering::Relaxed) {
            match work(&self.preferred) {
                Err(Fault::NoRightKernel { .. }) => self.card_is_wrong.store(true, Ordering::Relaxed),
                outcome => return outcome,
            }
        }
        work(&self.cpu().map_err(Fault::Refused)?)
    }

    /// Does `work`, and if the card is full or wrong, does it again with the world on the CPU. The world stays
    /// where it was if that gets it no further.
    pub fn with_room<T>(
        &self,
        engine: &mut Engine,
        mut work: impl FnMut(&mut Engine) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        match work(engine) {
            Err(Fault::CardFull { .. }) if self.may_leave_card => {}
            Err(Fault::NoRightKernel { .. }) => self.card_is_wrong.store(true, Ordering::Relaxed),
            outcome => return outcome,
        }
        let mut moved = engine.copy_to(&self.cpu().map_err(Fault::Refused)?)?;
        let outcome = work(&mut moved);
        if outcome.is_ok() || moved.generation() > engine.generation() {
            *engine = moved;
        }
        outcome
    }

    /// Brings cells to life that have the world's coordinates.
    pub(super) fn add_strip(&self, engine: &mut Engine, strip: &Cells) -> Result<(), Fault> {
        self.with_room(engine, |engine| engine.paste(strip, 0, 0, PasteMode::Or))
    }

    /// The same for a tree.
    pub(super) fn add_tree(&self, engine: &mut Engine, tree: &Tree) -> Result<(), Fault> {
        let Some(live) = tree.bounds() else { return Ok(()) };
        self.with_room(engine, |engine| engine.paste_tree(tree, live, 0, 0, PasteMode::Or))
    }

    /// Why `engine` is on the CPU, if it should be on a card.
    pub(super) fn why_off_card(&self, engine: &Engine) -> Option<Message> {
        let adapter = self.preferred.gpu().filter(|_| engine.backend().gpu().is_none())?.name();
        Some(match self.card_is_wrong.load(Ordering::Relaxed) {
            true => msg!("life-left-wrong-card", adapter = adapter),
            false => msg!("life-moved-to-cpu", adapter = adapter),
        })
    }

    pub(super) fn on_device(&self, gpu: &Gpu) -> Result<Self, Message> {
        let Backend { processor, .. } =
            Backend::choose(self.choice, self.threads, Some(gpu), self.data_dir.as_deref())?;
        let preferred = Backend { processor, ..self.preferred.clone() };
        Ok(Self { preferred, card_is_wrong: Arc::default(), ..self.clone() })
    }

    pub(super) fn on_cpu(&self) -> Result<Self, Message> {
        Ok(Self { preferred: self.cpu()?, ..self.clone() })
    }

    fn cpu(&self) -> Result<Backend, Message> {
        let Backend { processor, .. } = Backend::choose(BackendChoice::Cpu, self.threads, None, None)?;
        Ok(Backend { processor, ..self.preferred.clone() })
    }
}

pub fn device_fault(backend: &Backend) -> Option<DeviceFault> {
    backend.gpu()?.check().err()
}
