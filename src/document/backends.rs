//! Where a document's engines go, by the user's `--backend` and `--threads`.

use std::path::{Path, PathBuf};

use crate::engine::{Backend, BackendChoice, Engine};
use crate::gpu::{DeviceFault, Gpu};
use crate::life::World;
use crate::text::Message;

#[derive(Clone)]
pub struct Backends {
    pub(super) choice: BackendChoice,
    pub(super) preferred: Backend,
    threads: Option<usize>,
    data_dir: Option<PathBuf>,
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
        Ok(Self { choice, preferred, threads, data_dir: data_dir.map(Path::to_owned) })
    }

    /// An empty world. Under `auto`, one that the card cannot take goes to the CPU.
    pub fn engine(&self, world: World) -> Result<Engine, Message> {
        let may_fall_back = self.choice == BackendChoice::Auto && matches!(self.preferred, Backend::Gpu(..));
        match Engine::new(world, &self.preferred) {
            Err(_) if may_fall_back => self.on_cpu()?.engine(world),
            outcome => outcome,
        }
    }

    pub(super) fn on_device(&self, gpu: &Gpu) -> Result<Self, Message> {
        Self::new(self.choice, self.threads, Some(gpu), self.data_dir.as_deref())
    }

    pub(super) fn on_cpu(&self) -> Result<Self, Message> {
        Ok(Self { preferred: Backend::choose(BackendChoice::Cpu, self.threads, None, None)?, ..self.clone() })
    }
}

pub fn device_fault(backend: &Backend) -> Option<DeviceFault> {
    match backend {
        Backend::Gpu(gpu, _) => gpu.check().err(),
        Backend::Cpu(_) => None,
    }
}
