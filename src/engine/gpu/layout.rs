//! The Rust side of the shaders' sizes and bindings.

use wgpu::{BindGroupLayout, BufferBindingType, Device};

use crate::gpu::{Gpu, bind_buffers};
use crate::life::Size;

pub const TILE_SIDE: u32 = 256;
pub const TILE: Size = Size { width: TILE_SIDE, height: TILE_SIDE };
pub const CELL_BYTES: u64 = (TILE_SIDE * TILE_SIDE / 8) as u64;
/// The cells, then a `u32` count for each of 64 patches.
pub const TILE_BYTES: u64 = CELL_BYTES + 64 * 4;
/// Each job has a slot of the largest alignment that an adapter may demand.
pub const JOB_BYTES: u64 = 256;

#[derive(Clone)]
pub struct Layouts {
    /// Group 0: a band, for stepping, for the census, and for sampling.
    pub step: BindGroupLayout,
    pub census: BindGroupLayout,
    pub sample: BindGroupLayout,
    /// Group 1: `job.wgsl`, or the view of `sample.wgsl`.
    pub job: BindGroupLayout,
    pub view: BindGroupLayout,
}

impl Layouts {
    pub fn new(device: &Device) -> Self {
        const READ: bool = true;
        const WRITE: bool = false;
        // A uniform buffer, if it is said whether that moves, then storage buffers.
        let layout = |movable_uniform: Option<bool>, storage: &[bool]| {
            let uniform = movable_uniform.map(|movable| (BufferBindingType::Uniform, movable));
            let storage = storage.iter().map(|&read_only| (BufferBindingType::Storage { read_only }, false));
            let entries: Vec<_> = (0..)
                .zip(uniform.into_iter().chain(storage))
                .map(|(binding, (ty, has_dynamic_offset))| wgpu::BindGroupLayoutEntry {
                    binding,
                    visibility: wgpu::ShaderStages::COMPUTE,
                    ty: wgpu::BindingType::Buffer { ty, has_dynamic_offset, min_binding_size: None },
                    count: None,
                })
                .collect();
            device
                .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
        };
        Self {
            step: layout(Some(false), &[READ, READ, READ, WRITE]),
            census: layout(Some(false), &[WRITE, WRITE]),
            sample: layout(Some(false), &[READ]),
            job: layout(Some(true), &[READ, WRITE]),
            view: layout(None, &[READ, WRITE]),
        }
    }

    /// Binds a world with no cells, in which a stepping kernel does nothing.
    pub fn bind_empty_world(&self, gpu: &Gpu, pass: &mut wgpu::ComputePass<'_>) {
        let usage = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::STORAGE;
        let [zeros, cells, results] = &[(); 3].map(|()| gpu.buffer("empty world", TILE_BYTES, usage));
        pass.set_bind_group(
            0,
            &bind_buffers(&gpu.device, &self.step, &[zeros, zeros, zeros, zeros, cells]),
            &[],
        );
        pass.set_bind_group(1, &bind_buffers(&gpu.device, &self.job, &[zeros, zeros, results]), &[0]);
    }
}

pub fn compile(device: &Device, source: String, groups: [&BindGroupLayout; 2]) -> wgpu::ComputePipeline {
    let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: None,
        source: wgpu::ShaderSource::Wgsl(source.into()),
    });
    let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        label: None,
        bind_group_layouts: &groups.map(Some),
        immediate_size: 0,
    });
    device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: Some("life"),
        layout: Some(&layout),
        module: &module,
        entry_point: Some("main"),
        compilation_options: Default::default(),
        cache: None,
    })
}
