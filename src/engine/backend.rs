//! Choosing where generations are computed.

use std::path::Path;

use super::algorithm::Algorithm;
pub use super::tiled::Processor;
use super::tiled::{Cpu, Simd, Tuning, ensure_compute};
use crate::gpu::{self, Gpu};
use crate::text::{Message, msg};

/// Where generations are computed. Every choice gives the same cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
pub struct Backend {
    pub processor: Processor,
    /// The most bytes that the cells of a world may take; with none, tiles take whatever the machine has
    /// free, and HashLife half of that.
    pub memory_limit: Option<u64>,
    /// With none, the faster is found by trial. A world with edges or dying states always has tiles.
    pub algorithm: Option<Algorithm>,
}

impl From<Processor> for Backend {
    fn from(processor: Processor) -> Self {
        Self { processor, memory_limit: None, algorithm: None }
    }
}

impl Backend {
    /// `gpu` is the window's device, if there is a window. The adapter's best kernel is remembered in `data_dir`.
    pub fn choose(
        choice: BackendChoice,
        threads: Option<usize>,
        gpu: Option<&Gpu>,
        data_dir: Option<&Path>,
    ) -> Result<Self, Message> {
        let open = |may_be_software: bool| {
            let suits = |adapter: &wgpu::Adapter| {
                (may_be_software || gpu::is_hardware(adapter))
                    .then_some(())
                    .ok_or_else(|| msg!("gpu-no-adapter"))
            };
            let computing = |gpu: Gpu| ensure_compute(&gpu).map(|()| gpu);
            match gpu {
                Some(gpu) => suits(&gpu.adapter).and_then(|()| computing(gpu.clone())),
                None => gpu::first_usable(None, |offer| {
                    suits(&offer.adapter).and_then(|()| computing(Gpu::open(offer.adapter)?))
                }),
            }
        };
        let gpu = match choice {
            BackendChoice::Auto => open(false).ok(),
            BackendChoice::Gpu => Some(open(true)?),
            BackendChoice::Cpu => None,
        };
        Ok(Self::from(match gpu {
            Some(gpu) => Processor::Gpu(gpu, Tuning::by_trial(data_dir)),
            None => Processor::Cpu(Cpu::new(threads, Simd::best())?),
        }))
    }

    /// The device, unless this is the CPU.
    pub fn gpu(&self) -> Option<&Gpu> {
        if let Processor::Gpu(gpu, _) = &self.processor { Some(gpu) } else { None }
    }

    /// How many the user allows for work on the CPU.
    pub fn threads(&self) -> usize {
        match &self.processor {
            Processor::Cpu(cpu) => cpu.threads(),
            Processor::Gpu(..) => rayon::current_num_threads(),
        }
    }

    /// As options and JSON name it.
    pub fn kind(&self) -> &'static str {
        if self.gpu().is_some() { "gpu" } else { "cpu" }
    }

    /// The name of the hardware.
    pub fn name(&self) -> String {
        match &self.processor {
            Processor::Cpu(cpu) => cpu.name(),
            Processor::Gpu(gpu, _) => gpu.name(),
        }
    }
}
