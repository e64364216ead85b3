//! A stepping kernel, and what it is made from.

use std::sync::Arc;

use super::program::{Program, ROUND_GROUP, STEP_GROUP};
use super::shape::Shape;
use super::source;
use crate::engine::tiled::logic::Logic;
use crate::gpu::Gpu;
use crate::text::Message;

pub struct Recipe {
    pub shape: Shape,
    pub dead_edges: bool,
    pub logic: Arc<Logic>,
    /// See [`source::step`].
    pub is_general: bool,
}

#[derive(Clone)]
pub struct Kernel {
    pub shape: Shape,
    pub pipeline: wgpu::ComputePipeline,
}

impl Recipe {
    pub fn compile(&self, gpu: &Gpu) -> Result<Kernel, Message> {
        let source = source::step(self.shape, self.dead_edges, &self.logic, self.is_general);
        let program = gpu.try_compile(|| Program::new(gpu, source, "main", &[STEP_GROUP, ROUND_GROUP]))?;
        Ok(Kernel { shape: self.shape, pipeline: program.pipeline })
    }
}
