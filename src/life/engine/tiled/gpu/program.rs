//! A compute pipeline together with the layout of its bindings.

use wgpu::{BindGroup, BindGroupLayout, Buffer, BufferUsages, ComputePipeline};

use crate::life::engine::fault::Fault;
use crate::shared::gpu::{self, Gpu, bind_buffers};
use crate::shared::text::Message;

/// Every adapter allows this many workgroups along one axis of a dispatch.
pub const MAX_WORKGROUPS: usize = 65_535;

/// How a shader uses a storage buffer.
#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    Read,
    Write,
    /// The buffer is read from an offset that is set for each dispatch.
    ReadAtOffset,
}

/// Bind group 1, as `round.wgsl` declares it.
pub const ROUND_GROUP: &[Access] = &[Access::ReadAtOffset, Access::Read, Access::Write];
/// Bind group 0 of the stepping kernels, as `rows.wgsl` declares it.
pub const STEP_GROUP: &[Access] = &[Access::Read, Access::Write, Access::Read];

/// Creates the layout of a bind group. Equal layouts are interchangeable in wgpu, so they need not be shared.
pub fn group_layout(gpu: &Gpu, buffers: &[Access]) -> BindGroupLayout {
    let entry = |(binding, access): (u32, &Access)| wgpu::BindGroupLayoutEntry {
        binding,
        visibility: wgpu::ShaderStages::COMPUTE,
        ty: wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Storage { read_only: *access != Access::Write },
            has_dynamic_offset: *access == Access::ReadAtOffset,
            min_binding_size: None,
        },
        count: None,
    };
    let entries: Vec<_> = (0..).zip(buffers).map(entry).collect();
    gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
}

#[derive(Clone)]
pub struct ComputeProgram {
    pub pipeline: ComputePipeline,
    groups: Vec<BindGroupLayout>,
}

impl ComputeProgram {
    /// Compiles `source`. `groups` says how the shader uses each buffer of each bind group.
    pub fn new(gpu: &Gpu, source: String, entry_point: &str, groups: &[&[Access]]) -> Self {
        // A test can alter the source, to imitate a faulty driver.
        let source = match gpu.miscompile {
            Some(miscompile) => miscompile(source),
            None => source,
        };
        let groups: Vec<_> = groups.iter().map(|buffers| group_layout(gpu, buffers)).collect();
        let module = gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: None,
            source: wgpu::ShaderSource::Wgsl(source.into()),
        });
        let layout = gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: None,
            bind_group_layouts: &groups.iter().map(Some).collect::<Vec<_>>(),
            immediate_size: 0,
        });
        let pipeline = gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some("life"),
            layout: Some(&layout),
            module: &module,
            entry_point: Some(entry_point),
            // No kernel reads workgroup memory before writing it, and on Metal and DirectX a single thread would
            // have to clear it all.
            compilation_options: wgpu::PipelineCompilationOptions {
                zero_initialize_workgroup_memory: false,
                ..Default::default()
            },
            cache: None,
        });
        Self { pipeline, groups }
    }

    pub fn bind(&self, gpu: &Gpu, group: usize, buffers: &[&Buffer]) -> BindGroup {
        bind_buffers(&gpu.device, &self.groups[group], buffers)
    }

    /// Binds a group whose only buffer is [read at an offset](Access::ReadAtOffset), `bytes` at a time.
    pub fn bind_at_offsets(&self, gpu: &Gpu, group: usize, buffer: &Buffer, bytes: u64) -> BindGroup {
        let part = wgpu::BufferBinding { buffer, offset: 0, size: wgpu::BufferSize::new(bytes) };
        let entries = &[wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::Buffer(part) }];
        gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.groups[group],
            entries,
        })
    }
}

/// Runs `make`, which compiles programs, and turns an error or a panic of the driver into a message.
pub fn compile_with<T>(gpu: &Gpu, make: fn(&Gpu) -> T) -> Result<T, Message> {
    gpu::attempt(&gpu.adapter, || gpu.try_compile(|| make(gpu)))
}

/// Returns the fault to report for a program that failed for `cause`. If the device itself has failed, any program
/// would fail, so the device's fault is reported instead.
pub fn program_fault(gpu: &Gpu, cause: Message) -> Fault {
    gpu.check().map_or_else(Fault::Device, |()| Fault::NoWorkingKernel { cause })
}

/// Uploads `items`, which must not be empty, to a new storage buffer.
pub fn storage_of<T: bytemuck::Pod>(gpu: &Gpu, label: &str, items: &[T]) -> Buffer {
    let buffer = gpu.buffer(label, size_of_val(items) as u64, BufferUsages::STORAGE | BufferUsages::COPY_DST);
    gpu.queue.write_buffer(&buffer, 0, bytemuck::cast_slice(items));
    buffer
}
