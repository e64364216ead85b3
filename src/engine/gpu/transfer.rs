//! Moving whole tiles to and from the GPU, for edits and files.

use wgpu::BufferUsages;

use super::bands::Bands;
use super::layout::{CELL_BYTES, TILE_BYTES};
use crate::engine::tiles::{PATCH_SIDE, count_patches};
use crate::engine::tiling::TileId;
use crate::gpu::Gpu;
use crate::text::Message;

pub fn read(gpu: &Gpu, bands: &Bands, tiles: &[TileId]) -> Result<Vec<Vec<u64>>, Message> {
    if tiles.is_empty() {
        return Ok(Vec::new());
    }
    let bytes = tiles.len() as u64 * TILE_BYTES;
    let staging = gpu.buffer("tiles", bytes, BufferUsages::MAP_READ | BufferUsages::COPY_DST);
    let (mut encoder, mut filled) = (gpu.encoder(), 0);
    for run in tiles.chunk_by(|id, next| adjoin(bands, *id, *next)) {
        let ((buffer, offset), length) = (bands.locate(run[0]), run.len() as u64 * TILE_BYTES);
        encoder.copy_buffer_to_buffer(buffer, offset, &staging, filled, length);
        filled += length;
    }
    Ok(gpu.submit_and_read(encoder, &staging, bytes, |all| {
        all.chunks(TILE_BYTES as usize)
            .map(|tile| bytemuck::pod_collect_to_vec(&tile[..CELL_BYTES as usize]))
            .collect()
    })?)
}

/// Returns each tile's population.
pub fn write(gpu: &Gpu, bands: &Bands, tiles: &[(TileId, Vec<u64>)]) -> Result<Vec<u32>, Message> {
    let mut populations = Vec::with_capacity(tiles.len());
    for run in tiles.chunk_by(|(id, _), (next, _)| adjoin(bands, *id, *next)) {
        let mut upload = Vec::<u32>::with_capacity(run.len() * TILE_BYTES as usize / 4);
        for (_, words) in run {
            upload.extend(bytemuck::cast_slice::<_, u32>(words));
            let cells_end = upload.len();
            for lines in words.as_chunks::<4>().0.chunks(PATCH_SIDE) {
                upload.extend(count_patches(lines).as_flattened());
            }
            populations.push(upload[cells_end..].iter().sum());
        }
        let (buffer, offset) = bands.locate(run[0].0);
        gpu.queue.write_buffer(buffer, offset, bytemuck::cast_slice(&upload));
    }
    // Staging memory is freed only once it has been used, and running out of it loses the device.
    gpu.wait(gpu.queue.submit([]))?;
    Ok(populations)
}

fn adjoin(bands: &Bands, id: TileId, next: TileId) -> bool {
    next == id + 1 && bands.locate(next).1 != 0
}
