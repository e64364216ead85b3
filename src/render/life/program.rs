//! A fragment shader that covers its target, with one uniform at binding 0.

use bytemuck::Pod;
use wgpu::{BindGroupEntry, BindingResource, BufferUsages};

use crate::gpu::Gpu;

pub struct Program(wgpu::RenderPipeline);

impl Program {
    pub fn new(gpu: &Gpu, module: &wgpu::ShaderModule, fragment: &str, format: wgpu::TextureFormat) -> Self {
        let vertex = wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[],
        };
        Self(gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(fragment),
            layout: None,
            vertex,
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(fragment),
                compilation_options: Default::default(),
                targets: &[Some(format.into())],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        }))
    }

    /// `resources` are exactly those that the shader uses, with their bindings.
    pub fn draw<'a>(
        &self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass<'_>,
        uniform: &impl Pod,
        resources: impl IntoIterator<Item = (u32, BindingResource<'a>)>,
    ) {
        let bytes = bytemuck::bytes_of(uniform);
        let buffer =
            gpu.buffer("uniform", bytes.len() as u64, BufferUsages::UNIFORM | BufferUsages::COPY_DST);
        gpu.queue.write_buffer(&buffer, 0, bytes);
        let mut entries = vec![BindGroupEntry { binding: 0, resource: buffer.as_entire_binding() }];
        for (binding, resource) in resources {
            entries.push(BindGroupEntry { binding, resource });
        }
        let layout = &self.0.get_bind_group_layout(0);
        let group = gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout,
            entries: &entries,
        });
        pass.set_pipeline(&self.0);
        pass.set_bind_group(0, &group, &[]);
        pass.draw(0..3, 0..1);
    }
}
