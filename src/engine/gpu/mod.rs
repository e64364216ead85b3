//! The GPU back end. The cells stay in its buffers, laid out as `shaders/world.wgsl` explains;
//! after a round only a word for each stepped tile comes back.

mod bands;
mod circuit;
mod dispatch;
mod kernels;
mod layout;
mod sample;
mod shape;
mod source;
mod transfer;
mod tuning;

use bands::Bands;
use dispatch::Dispatcher;
use kernels::Kernels;
use layout::{Layouts, TILE};
use sample::Sampler;
pub use shape::Shape;
pub use tuning::Tuning;

use super::sample::{Sample, View};
use super::tiles::{Outcome, Round, TileStore};
use super::tiling::{TileId, Tiling};
use crate::gpu::Gpu;
use crate::life::{Rule, World};
use crate::text::{Message, msg};

/// Old GL drivers can draw but not run these kernels.
pub fn ensure_compute(gpu: &Gpu) -> Result<(), Message> {
    let computes =
        gpu.adapter.get_downlevel_capabilities().flags.contains(wgpu::DownlevelFlags::COMPUTE_SHADERS);
    let limits = gpu.device.limits();
    if computes
        && limits.max_storage_buffers_per_shader_stage >= 6
        && limits.max_compute_invocations_per_workgroup >= 256
    {
        Ok(())
    } else {
        Err(msg!("gpu-no-compute", adapter = gpu.name()))
    }
}

pub(super) struct GpuTiles {
    gpu: Gpu,
    bands: Bands,
    kernels: Kernels,
    dispatcher: Dispatcher,
    sampler: Sampler,
}

impl GpuTiles {
    pub fn new(gpu: &Gpu, shape: Shape, world: World) -> Result<Self, Message> {
        let (tiling, layouts) = (Tiling::new(world.size, world.edges, TILE), Layouts::new(&gpu.device));
        let bands = Bands::new(gpu, &layouts, tiling)?;
        let tiles = Self {
            gpu: gpu.clone(),
            kernels: Kernels::new(gpu, &layouts, shape, world, bands.all().len() > 1),
            dispatcher: Dispatcher::new(gpu, &layouts, tiling),
            sampler: Sampler::new(gpu, &layouts),
            bands,
        };
        gpu.check()?;
        Ok(tiles)
    }
}

impl TileStore for GpuTiles {
    fn tiling(&self) -> Tiling {
        self.bands.tiling
    }

    fn memory(&self) -> u64 {
        bands::memory(self.bands.tiling)
    }

    fn set_rule(&mut self, rule: Rule) {
        self.kernels.set_rule(rule);
    }

    fn prepare(&mut self) -> Result<(), Message> {
        self.kernels.wait();
        Ok(self.gpu.check()?)
    }

    fn depth(&mut self, wanted: u32) -> u32 {
        self.kernels.depth(wanted)
    }

    fn round_limits(&self) -> (u32, usize) {
        (256, usize::MAX)
    }

    fn step(&mut self, round: &Round<'_>) -> Result<Outcome, Message> {
        self.dispatcher.run(&self.gpu, &self.bands, &self.kernels, round)
    }

    fn flip(&mut self) {
        self.bands.front ^= 1;
    }

    fn read(&mut self, tiles: &[TileId]) -> Result<Vec<Vec<u64>>, Message> {
        transfer::read(&self.gpu, &self.bands, tiles)
    }

    fn write(&mut self, tiles: &[(TileId, Vec<u64>)]) -> Result<Vec<u32>, Message> {
        transfer::write(&self.gpu, &self.bands, tiles)
    }

    fn sample(&mut self, view: View, populations: &[u32]) -> Result<Sample, Message> {
        self.sampler.sample(&self.gpu, &self.bands, view, populations)
    }
}
