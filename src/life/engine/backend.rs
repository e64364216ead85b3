//! Where an engine computes its generations, and within which limits.

use super::stepper::Algorithm;
use super::tiled::{Card, Cpu, Processor, Simd};
use crate::shared::gpu::Gpu;
use crate::shared::memory;
use crate::shared::text::Message;

/// The [stand-in](Backend::stand_in) may take one part in this many of the memory, which leaves the rest for the
/// GPU's copy.
const STAND_IN_MEMORY_SHARE: u64 = 3;

/// A processor, together with the user's choices about memory and the algorithm.
#[derive(Clone)]
pub struct Backend {
    pub processor: Processor,
    /// The most bytes that the cells of one world may take, on a GPU too. Cells in the system's memory must also
    /// fit in the [budget](crate::shared::memory) of the process.
    pub memory_limit: Option<u64>,
    /// The algorithm to use for every world that it supports. With `None`, the fastest is found by measuring.
    pub algorithm: Option<Algorithm>,
    /// The CPU that steps the world while the GPU's kernels compile. With `None`, the engine waits for them.
    pub stand_in: Option<Cpu>,
    /// The most threads that work on the CPU while the processor is a GPU.
    pub thread_limit: Option<usize>,
}

impl From<Processor> for Backend {
    fn from(processor: Processor) -> Self {
        Self { processor, memory_limit: None, algorithm: None, stand_in: None, thread_limit: None }
    }
}

impl Backend {
    /// Returns one core of the CPU, for small jobs beside the main world.
    pub fn one_core() -> Result<Self, Message> {
        Ok(Processor::Cpu(Cpu::new(Some(1), Simd::best())?).into())
    }

    /// Returns the back end to use while the GPU is not ready: the stand-in if there is one, and otherwise this one.
    pub(super) fn while_compiling(&self) -> Self {
        let (Some(cpu), Processor::Gpu(_)) = (&self.stand_in, &self.processor) else { return self.clone() };
        let available = memory::available().min(self.memory_limit.unwrap_or(u64::MAX));
        Self {
            processor: Processor::Cpu(cpu.clone()),
            memory_limit: Some(available / STAND_IN_MEMORY_SHARE),
            ..self.clone()
        }
    }

    /// Returns the GPU with its compiled kernels, or `None` for the CPU.
    pub fn card(&self) -> Option<&Card> {
        if let Processor::Gpu(card) = &self.processor { Some(card) } else { None }
    }

    /// Returns the graphics device, or `None` for the CPU.
    pub fn gpu(&self) -> Option<&Gpu> {
        self.card().map(|card| &card.gpu)
    }

    /// Returns the threads for work on the CPU. With a GPU they come from rayon's global pool.
    pub fn threads(&self) -> usize {
        match &self.processor {
            Processor::Cpu(cpu) => cpu.threads(),
            Processor::Gpu(_) => rayon::current_num_threads().min(self.thread_limit.unwrap_or(usize::MAX)),
        }
    }

    /// Returns `gpu` or `cpu`, as `--backend` and the JSON report spell it.
    pub fn kind(&self) -> &'static str {
        if self.gpu().is_some() { "gpu" } else { "cpu" }
    }

    /// Returns the name of the hardware.
    pub fn name(&self) -> String {
        match &self.processor {
            Processor::Cpu(cpu) => cpu.name(),
            Processor::Gpu(card) => card.gpu.name(),
        }
    }
}
