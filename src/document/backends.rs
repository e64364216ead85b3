//! Where a document's engines go, by the user's `--backend`, `--threads`, `--memory` and `--algorithm`.

use std::path::{Path, PathBuf};

use crate::engine::{Algorithm, Backend, BackendChoice, Engine, Fault, PasteMode};
use crate::gpu::{DeviceFault, Gpu};
use crate::life::tree::Tree;
use crate::life::{Cells, Topology, World};
use crate::text::Message;

#[derive(Clone)]
pub struct Backends {
    pub(super) choice: BackendChoice,
    pub(super) preferred: Backend,
    threads: Option<usize>,
    data_dir: Option<PathBuf>,
    /// Whether cells that are too many for the card go to the CPU.
    may_leave_card: bool,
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
        Ok(Self { choice, preferred, threads, data_dir: data_dir.map(Path::to_owned), may_leave_card: true })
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
        match Engine::new(world, &self.preferred) {
            Err(_) if may_fall_back => Engine::new(world, &self.cpu().map_err(Fault::Refused)?),
            outcome => outcome,
        }
    }

    /// Does `work`, and if the card is full, does it again with the world on the CPU. The world stays
    /// where it was if that gets it no further.
    pub fn with_room<T>(
        &self,
        engine: &mut Engine,
        mut work: impl FnMut(&mut Engine) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        match work(engine) {
            Err(Fault::CardFull { .. }) if self.may_leave_card => {
                let mut moved = engine.copy_to(&self.cpu().map_err(Fault::Refused)?)?;
                let outcome = work(&mut moved);
                if outcome.is_ok() || moved.generation() > engine.generation() {
                    *engine = moved;
                }
                outcome
            }
            outcome => outcome,
        }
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

    /// The name of the card that `engine` should be on, if it is on the CPU instead.
    pub(super) fn card_left_by(&self, engine: &Engine) -> Option<String> {
        self.preferred.gpu().filter(|_| engine.backend().gpu().is_none()).map(Gpu::name)
    }

    pub(super) fn on_device(&self, gpu: &Gpu) -> Result<Self, Message> {
        let Backend { processor, .. } =
            Backend::choose(self.choice, self.threads, Some(gpu), self.data_dir.as_deref())?;
        Ok(Self { preferred: Backend { processor, ..self.preferred.clone() }, ..self.clone() })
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
