//! Compiling shaders that a driver may refuse.

use wgpu::ErrorFilter;

use super::Gpu;
use crate::shared::text::{Message, msg};

/// Of a driver's complaint, in characters. Some quote the whole shader.
const LONGEST_CAUSE: usize = 300;

impl Gpu {
    /// Pipelines that `compile` fails to make leave the device unharmed.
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

    pub(super) fn blank_pipeline(&self) -> wgpu::RenderPipeline {
        let module = &self.device.create_shader_module(wgpu::include_wgsl!("../../../shaders/blank.wgsl"));
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(wgpu::TextureFormat::Rgba8Unorm.into())],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
    }
}
