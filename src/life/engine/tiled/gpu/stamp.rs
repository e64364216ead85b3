//! Checking that submitted work was really done, because Metal reports a failed command buffer as finished.
//!
//! Each submission ends with a *stamp*: a tiny dispatch that adds one to a counter on the device. The counter is
//! read back with each round, and compared with the number of submissions.

use wgpu::{BindGroup, Buffer, BufferUsages, CommandEncoder, ComputePass, ComputePipeline};

use super::program::ComputeProgram;
use crate::shared::gpu::Gpu;

pub const STAMP_BYTES: u64 = size_of::<u32>() as u64;

pub struct Stamps {
    pipeline: ComputePipeline,
    bindings: BindGroup,
    count: Buffer,
}

impl Stamps {
    pub fn new(gpu: &Gpu, program: &ComputeProgram) -> Self {
        let count = gpu.buffer("stamps", STAMP_BYTES, BufferUsages::STORAGE | BufferUsages::COPY_SRC);
        Self { pipeline: program.pipeline.clone(), bindings: program.bind(gpu, 0, &[&count]), count }
    }

    /// Adds a stamp to the end of `pass`. It has to be in the same compute pass as the work, because wgpu gives
    /// each pass its own command buffer.
    pub fn add(&self, pass: &mut ComputePass<'_>) {
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.bindings, &[]);
        pass.dispatch_workgroups(1, 1, 1);
    }

    pub fn copy_count(&self, encoder: &mut CommandEncoder, staging: &Buffer, offset: u64) {
        encoder.copy_buffer_to_buffer(&self.count, 0, staging, offset, STAMP_BYTES);
    }
}
