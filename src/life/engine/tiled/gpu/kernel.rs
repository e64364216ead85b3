//! A compiled *kernel*, which is the compute shader that steps tiles, and the specification from which it is
//! compiled.

use std::sync::Arc;

use super::program::{ComputeProgram, ROUND_GROUP, STEP_GROUP};
use super::source;
use crate::life::engine::tiled::kernel_shape::KernelShape;
use crate::life::engine::tiled::logic::Logic;
use crate::shared::gpu::Gpu;
use crate::shared::text::Message;

#[derive(Clone)]
pub struct KernelSpec {
    pub shape: KernelShape,
    /// Whether the world has edges beyond which all cells stay dead.
    pub dead_edges: bool,
    pub logic: Arc<Logic>,
}

#[derive(Clone)]
pub struct Kernel {
    pub shape: KernelShape,
    pub tiles_per_workgroup: u32,
    pub pipeline: wgpu::ComputePipeline,
}

impl KernelSpec {
    /// Whether the two kernels give the same cells, whatever their shapes.
    pub fn steps_like(&self, other: &Self) -> bool {
        self.dead_edges == other.dead_edges && self.logic.rule == other.logic.rule
    }

    pub fn compile(&self, gpu: &Gpu) -> Result<Kernel, Message> {
        let source = source::step_shader(self.shape, self.dead_edges, &self.logic);
        let program =
            gpu.try_compile(|| ComputeProgram::new(gpu, source, "main", &[STEP_GROUP, ROUND_GROUP]))?;
        let tiles_per_workgroup = self.shape.fitted(&self.logic).tiles_per_workgroup();
        Ok(Kernel { shape: self.shape, tiles_per_workgroup, pipeline: program.pipeline })
    }
}
