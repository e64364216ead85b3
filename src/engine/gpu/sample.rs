//! Pictures of the GPU's tiles, which stay on the device.

use wgpu::BufferUsages;

use super::bands::Bands;
use super::layout::{Layouts, TILE_SIDE, compile};
use super::source;
use crate::engine::sample::{Sample, Texels, View};
use crate::engine::tiling::Tiling;
use crate::gpu::{Gpu, bind_buffers};
use crate::text::Message;

pub struct Sampler {
    pipeline: wgpu::ComputePipeline,
    layout: wgpu::BindGroupLayout,
    view: wgpu::Buffer,
}

impl Sampler {
    pub fn new(gpu: &Gpu, layouts: &Layouts) -> Self {
        Self {
            pipeline: compile(&gpu.device, source::sample(), [&layouts.sample, &layouts.view]),
            layout: layouts.view.clone(),
            view: gpu.buffer("view", 32, BufferUsages::STORAGE | BufferUsages::COPY_DST),
        }
    }

    pub fn sample(
        &self,
        gpu: &Gpu,
        bands: &Bands,
        view: View,
        populations: &[u32],
    ) -> Result<Sample, Message> {
        if view.level >= TILE_SIDE.ilog2() {
            return Ok(Sample {
                view,
                texels: Texels::InMemory(shade_tiles(bands.tiling, view, populations)),
            });
        }
        let around = View::extent(bands.tiling.world, view.level);
        let pitch = view.width.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let uniform =
            [view.level, view.col, view.row, around.width, around.height, view.width, view.height, pitch / 4];
        gpu.queue.write_buffer(&self.view, 0, bytemuck::bytes_of(&uniform));
        let bytes = u64::from(pitch) * u64::from(view.height);
        let buffer = gpu.buffer("sample", bytes, BufferUsages::STORAGE | BufferUsages::COPY_SRC);
        let mut encoder = gpu.encoder();
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(1, &bind_buffers(&gpu.device, &self.layout, &[&self.view, &buffer]), &[]);
        for band in bands.all() {
            pass.set_bind_group(0, &band.sample[bands.front], &[]);
            pass.dispatch_workgroups(pitch / 4 / 64, view.height, 1);
        }
        drop(pass);
        // Waiting keeps this work out of the timing of the next round.
        gpu.wait(gpu.queue.submit([encoder.finish()]))?;
        Ok(Sample { view, texels: Texels::OnDevice { buffer, pitch } })
    }
}

/// Once a texel covers whole tiles, their populations are all that is needed.
fn shade_tiles(tiling: Tiling, view: View, populations: &[u32]) -> Vec<u8> {
    let (tiles_across, pitch) = (1usize << (view.level - TILE_SIDE.ilog2()), tiling.cols as usize);
    let shade = |row: u32, col: u32| {
        let rows = populations.chunks(pitch).skip(row as usize * tiles_across).take(tiles_across);
        let tiles = rows.flat_map(|row| row[col as usize * tiles_across..].iter().take(tiles_across));
        view.shade(tiles.map(|population| u64::from(*population)).sum())
    };
    let rows = (0..view.height as usize).map(|line| view.row_at(line, tiling.world));
    rows.flat_map(|row| view.col_ranges(tiling.world).into_iter().flatten().map(move |col| shade(row, col)))
        .collect()
}
