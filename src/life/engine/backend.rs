//! Choosing where generations are computed.

use std::path::Path;

use super::algorithm::Algorithm;
use super::fallback::Fallback;
pub use super::tiled::Processor;
use super::tiled::{Card, Cpu};
use crate::shared::gpu::Gpu;
use crate::shared::text::Message;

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
    /// The most bytes that the cells of one world may take, on a card too. Those in the system's memory must also
    /// fit in the [budget](crate::shared::memory) of the process.
    pub memory_limit: Option<u64>,
    /// With none, the faster is found by trial. A world with edges or dying states always has tiles.
    pub algorithm: Option<Algorithm>,
    /// Steps the tiles while a card's kernels compile. With none, the engine waits for them.
    pub stand_in: Option<Cpu>,
}

impl From<Processor> for Backend {
    fn from(processor: Processor) -> Self {
        Self { processor, memory_limit: None, algorithm: None, stand_in: None }
    }
}

impl Backend {
    /// The first choice of a [`Fallback`], with no stand-in.
    pub fn choose(
        choice: BackendChoice,
        threads: Option<usize>,
        gpu: Option<&Gpu>,
        data_dir: Option<&Path>,
    ) -> Result<Self, Message> {
        Ok(Fallback::new(choice, threads, gpu, data_dir)?.processor().into())
    }

    /// `None` for the CPU.
    pub fn card(&self) -> Option<&Card> {
        if let Processor::Gpu(card) = &self.processor { Some(card) } else { None }
    }

    /// The device, unless this is the CPU.
    pub fn gpu(&self) -> Option<&Gpu> {
        self.card().map(|card| &card.gpu)
    }

    /// How many the user allows for work on the CPU.
    pub fn threads(&self) -> usize {
        match &self.processor {
            Processor::Cpu(cpu) => cpu.threads(),
            Processor::Gpu(_) => rayon::current_num_threads(),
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
            Processor::Gpu(card) => card.gpu.name(),
        }
    }
}
