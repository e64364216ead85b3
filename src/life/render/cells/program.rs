//! A pipeline that runs one fragment shader over its whole target, with a uniform buffer at binding 0.

use bytemuck::Pod;
use wgpu::{BindingResource, BufferUsages};

use crate::shared::gpu::{Gpu, bind, filled_buffer, pipeline};

pub struct FragmentProgram(wgpu::RenderPipeline);

impl FragmentProgram {
    pub fn new(
        gpu: &Gpu,
        module: &wgpu::ShaderModule,
        fragment: &str,
        target: impl Into<wgpu::ColorTargetState>,
    ) -> Self {
        Self(pipeline(gpu, module, fragment, &[], target.into()))
    }

    pub fn draw(
        &self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass<'_>,
        uniform: &impl Pod,
        resources: &[(u32, BindingResource<'_>)],
    ) {
        let buffer = filled_buffer(gpu, bytemuck::bytes_of(uniform), BufferUsages::UNIFORM);
        let resources = resources.iter().cloned().chain([(0, buffer.as_entire_binding())]);
        pass.set_pipeline(&self.0);
        pass.set_bind_group(0, &bind(gpu, &self.0, resources), &[]);
        // The vertex shader makes one triangle that covers the whole target.
        pass.draw(0..3, 0..1);
    }
}
