//! The buffers of a world. A binding may hold as little as 128 MiB, so rows of tiles are shared out
//! among bands, each with a buffer for either copy.

use std::ops::Range;

use wgpu::{BindGroup, Buffer, BufferUsages};

use super::layout::{Layouts, TILE_BYTES, TILE_SIDE};
use crate::engine::memory::ensure_room;
use crate::engine::tiling::{TileId, Tiling};
use crate::gpu::{Gpu, bind_buffers};
use crate::text::{Message, msg};

/// Well within what any driver allocates in one piece, and what a `u32` can index.
const LARGEST_BUFFER: u64 = 1 << 30;

pub struct Bands {
    pub tiling: Tiling,
    /// Which of each pair is the front copy.
    pub front: usize,
    bands: Vec<Band>,
}

/// The bind groups are indexed by the copy that is read.
pub struct Band {
    pub tiles: Range<TileId>,
    pub copies: [Buffer; 2],
    pub step: [BindGroup; 2],
    pub census: [BindGroup; 2],
    pub sample: [BindGroup; 2],
}

impl Band {
    /// Whether all eight neighbours of one of its tiles are its own, and wide enough for a margin.
    pub fn is_inland(&self, id: TileId, tiling: Tiling) -> bool {
        let rect = tiling.rect(id);
        let (room_right, room_below) =
            (i64::from(tiling.world.width) - rect.right(), i64::from(tiling.world.height) - rect.bottom());
        (self.tiles.start + tiling.cols..self.tiles.end - tiling.cols).contains(&id)
            && rect.col > 0
            && room_right.min(room_below) >= u32::BITS.into()
    }
}

pub fn memory(tiling: Tiling) -> u64 {
    2 * tiling.count() as u64 * TILE_BYTES
}

impl Bands {
    pub fn new(gpu: &Gpu, layouts: &Layouts, tiling: Tiling) -> Result<Self, Message> {
        if gpu.adapter.get_info().device_type != wgpu::DeviceType::DiscreteGpu {
            ensure_room(tiling.world, memory(tiling))?;
        }
        let rows = split_rows(tiling, &gpu.device.limits());
        let copies = allocate(gpu, tiling, &rows)?;
        let bands = (0..rows.len()).map(|own| {
            let (above, below) = ((own + rows.len() - 1) % rows.len(), (own + 1) % rows.len());
            let top = |band: usize| rows[band].start * TILE_SIDE;
            let world = tiling.world;
            let height = rows[own].len() as u32 * TILE_SIDE;
            let facts = [world.width, world.height, tiling.cols, 0, top(own), height, top(above), top(below)];
            let uniform = gpu.buffer(
                "band",
                size_of_val(&facts) as u64,
                BufferUsages::UNIFORM | BufferUsages::COPY_DST,
            );
            gpu.queue.write_buffer(&uniform, 0, bytemuck::bytes_of(&facts));
            let bind = |layout, buffers: &[&Buffer]| {
                bind_buffers(&gpu.device, layout, &[&[&uniform], buffers].concat())
            };
            let pair = &copies[own];
            Band {
                tiles: rows[own].start * tiling.cols..rows[own].end * tiling.cols,
                copies: pair.clone(),
                step: [0, 1].map(|read| {
                    bind(
                        &layouts.step,
                        &[&copies[above][read], &pair[read], &copies[below][read], &pair[read ^ 1]],
                    )
                }),
                census: [0, 1].map(|read| bind(&layouts.census, &[&pair[read], &pair[read ^ 1]])),
                sample: [0, 1].map(|read| bind(&layouts.sample, &[&pair[read]])),
            }
        });
        Ok(Self { tiling, front: 0, bands: bands.collect() })
    }

    pub fn all(&self) -> &[Band] {
        &self.bands
    }

    /// The buffer and byte offset of a tile's front copy.
    pub fn locate(&self, id: TileId) -> (&Buffer, u64) {
        let band = &self.bands[self.bands.partition_point(|band| band.tiles.end <= id)];
        (&band.copies[self.front], u64::from(id - band.tiles.start) * TILE_BYTES)
    }
}

/// Evenly, so that no band is thinner than the margins that its neighbours read from it.
fn split_rows(tiling: Tiling, limits: &wgpu::Limits) -> Vec<Range<u32>> {
    let largest = LARGEST_BUFFER.min(limits.max_buffer_size).min(limits.max_storage_buffer_binding_size);
    let most_rows = (largest / (u64::from(tiling.cols) * TILE_BYTES)).max(3) as u32;
    let count = tiling.rows.div_ceil(most_rows);
    (0..count).map(|band| band * tiling.rows / count..(band + 1) * tiling.rows / count).collect()
}

/// Running out of memory here is caught, and leaves the device and other worlds unharmed.
fn allocate(gpu: &Gpu, tiling: Tiling, rows: &[Range<u32>]) -> Result<Vec<[Buffer; 2]>, Message> {
    let usage = BufferUsages::STORAGE | BufferUsages::COPY_SRC | BufferUsages::COPY_DST;
    let scope = gpu.device.push_error_scope(wgpu::ErrorFilter::OutOfMemory);
    let sizes = rows.iter().map(|rows| rows.len() as u64 * u64::from(tiling.cols) * TILE_BYTES);
    let copies: Vec<_> = sizes.map(|bytes| [0, 1].map(|_| gpu.buffer("cells", bytes, usage))).collect();
    if pollster::block_on(scope.pop()).is_some() {
        let world = tiling.world;
        return Err(msg!(
            "world-too-large-for-gpu",
            width = world.width,
            height = world.height,
            adapter = gpu.name()
        ));
    }
    // Left to itself wgpu would clear them all in the first pass, in one long submission.
    for buffer in copies.iter().flatten() {
        let mut encoder = gpu.encoder();
        encoder.clear_buffer(buffer, 0, None);
        gpu.wait(gpu.queue.submit([encoder.finish()]))?;
    }
    Ok(copies)
}
