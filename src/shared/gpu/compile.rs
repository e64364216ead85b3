//! Compiling shaders that a driver may refuse.

use wgpu::ErrorFilter;

use super::{Gpu, pipeline};
use crate::shared::text::{Message, msg};

/// A driver's error message is cut to this many characters, since some quote the whole shader.
const LONGEST_CAUSE: usize = 300;

impl Gpu {
    /// Runs `compile` and returns any error of the shader compiler, which then does not count as a device fault.
    pub fn try_compile<T>(&self, compile: impl FnOnce() -> T) -> Result<T, Message> {
        let scopes =
            [ErrorFilter::Internal, ErrorFilter::Validation].map(|kind| self.device.push_error_scope(kind));
        let compiled = compile();
        let errors: Vec<_> =
            scopes.into_iter().rev().filter_map(|scope| pollster::block_on(scope.pop())).collect();
        let Some(error) = errors.last() else { return Ok(compiled) };
        let cause: String = super::fault::one_line(error).chars().take(LONGEST_CAUSE).collect();
        Err(msg!("gpu-no-shaders", adapter = super::label(&self.adapter), cause = cause))
    }

    /// Compiles a trivial render pipeline, as a test of the driver's shader compiler.
    pub(super) fn blank_pipeline(&self) -> wgpu::RenderPipeline {
        let module = self.device.create_shader_module(wgpu::include_wgsl!("../../../shaders/blank.wgsl"));
        pipeline(self, &module, "shade", &[], wgpu::TextureFormat::Rgba8Unorm.into())
    }
}
