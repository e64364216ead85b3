//! Choosing where generations are computed.

use std::path::Path;

use super::cpu::{Cpu, CpuTiles, Simd};
use super::gpu::{GpuTiles, Tuning, ensure_compute};
use super::tiles::TileStore;
use crate::gpu::Gpu;
use crate::life::World;
use crate::text::Message;

/// Where generations are computed. Every choice gives the same cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum BackendChoice {
    /// A hardware GPU if there is one, else the CPU.
    #[default]
    Auto,
    /// Any graphics adapter, a software one too. Fails if there is none.
    Gpu,
    /// The CPU, with no graphics driver at all.
    Cpu,
}

#[derive(Clone)]
pub enum Backend {
    Cpu(Cpu),
    Gpu(Gpu, Tuning),
}

impl Backend {
    /// `gpu` is the window's device, if there is a window. The adapter's best kernel is remembered in `data_dir`.
    pub fn choose(
        choice: BackendChoice,
        threads: Option<usize>,
        gpu: Option<&Gpu>,
        data_dir: Option<&Path>,
    ) -> Result<Self, Message> {
        let open = || {
            let gpu = gpu.cloned().map_or_else(Gpu::headless, Ok)?;
            ensure_compute(&gpu).map(|()| gpu)
        };
        let gpu = match choice {
            BackendChoice::Auto => open().ok().filter(Gpu::is_hardware),
            BackendChoice::Gpu => Some(open()?),
            BackendChoice::Cpu => None,
        };
        Ok(match gpu {
            Some(gpu) => Self::Gpu(gpu, Tuning::by_trial(data_dir)),
            None => Self::Cpu(Cpu::new(threads, Simd::best())?),
        })
    }

    pub fn kind(&self) -> &'static str {
        match self {
            Self::Cpu(_) => "cpu",
            Self::Gpu(..) => "gpu",
        }
    }

    /// The name of the hardware.
    pub fn name(&self) -> String {
        match self {
            Self::Cpu(cpu) => cpu.name(),
            Self::Gpu(gpu, _) => gpu.name(),
        }
    }

    pub(super) fn store(&self, world: World) -> Result<Box<dyn TileStore>, Message> {
        Ok(match self {
            Self::Cpu(cpu) => Box::new(CpuTiles::new(cpu.clone(), world)?),
            Self::Gpu(gpu, tuning) => Box::new(GpuTiles::new(gpu, tuning.shape_for(gpu, world.size), world)?),
        })
    }

    /// Runs rayon work on no more threads than the user allowed.
    pub(super) fn in_parallel<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        match self {
            Self::Cpu(cpu) => cpu.install(work),
            Self::Gpu(..) => work(),
        }
    }
}
