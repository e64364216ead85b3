//! Copying whole tiles to and from the GPU, for edits and files, one *plane* (one bit for each cell) at a time.
//!
//! On the way, rows are converted to or from the *interleaved* layout of `tile.wgsl`: counting from the left of the
//! tile's margin, cell x is bit x / 8 of word x % 8. A row is two *quads* of four 32-bit words. The rows are
//! followed by the populations of the *patches*, which are squares of 32 x 32 cells.

use rayon::prelude::*;

use super::layout::{HALF, PATCHES, QUAD_BYTES, Quad, TILE_BYTES, TILE_QUADS, TILING};
use super::pool::Pool;
use crate::life::engine::fault::Fault;
use crate::life::engine::tiled::map::Slot;
use crate::life::engine::tiled::store::{PATCH_SIDE, TileCells, count_patches, patch_rows};
use crate::life::world::low_bits;
use crate::shared::gpu::Gpu;

const MARGIN: u32 = TILING.margin as u32;

pub fn read(gpu: &Gpu, pool: &Pool, tiles: &[Slot], plane: u32) -> Result<Vec<TileCells>, Fault> {
    if tiles.is_empty() {
        return Ok(Vec::new());
    }
    let mut encoder = gpu.encoder();
    let staging = gpu.staging(tiles.len() as u64 * TILE_BYTES);
    let mut filled = 0;
    for run in tiles.chunk_by(|slot, next| are_contiguous(pool, *slot, *next)) {
        let offset = u64::from(pool.start(run[0], plane)) * QUAD_BYTES;
        let length = run.len() as u64 * TILE_BYTES;
        encoder.copy_buffer_to_buffer(pool.front_copy(pool.page(run[0])), offset, &staging, filled, length);
        filled += length;
    }
    let deinterleave_all = |bytes: &[u8]| {
        bytemuck::cast_slice(bytes)
            .par_chunks(TILE_QUADS as usize)
            .with_min_len(8)
            .map(deinterleave)
            .collect()
    };
    Ok(gpu.submit_for_reading(encoder, staging).wait(gpu, deinterleave_all)?.0)
}

pub fn write(gpu: &Gpu, pool: &Pool, tiles: &[(Slot, &TileCells)], plane: u32) -> Result<(), Fault> {
    for run in tiles.chunk_by(|(slot, _), (next, _)| are_contiguous(pool, *slot, *next)) {
        let first = run[0].0;
        let mut upload = vec![[0; 4]; run.len() * TILE_QUADS as usize];
        let tiles = upload.par_chunks_mut(TILE_QUADS as usize).zip(run).with_min_len(8);
        tiles.for_each(|(quads, (_, cells))| interleave(cells, quads));
        let offset = u64::from(pool.start(first, plane)) * QUAD_BYTES;
        gpu.queue.write_buffer(pool.front_copy(pool.page(first)), offset, bytemuck::cast_slice(&upload));
    }
    // Staging memory is freed only once it has been used, and running out of it loses the device.
    Ok(gpu.wait(gpu.submit([]))?)
}

/// Whether one plane of two tiles can be copied as a single range of a buffer.
fn are_contiguous(pool: &Pool, slot: Slot, next: Slot) -> bool {
    pool.planes == 1 && next == slot + 1 && pool.page(next) == pool.page(slot)
}

/// Returns the offset in quads of the first half of a row. Rows that are eight apart are stored side by side.
fn row_offset(row: usize) -> usize {
    row % 8 * 2 * HALF + row / 8
}

/// Writes a tile's rows and the populations of its patches into `quads`.
fn interleave(cells: &TileCells, quads: &mut [Quad]) {
    let lines: &[[u64; 4]] = cells.words.as_chunks().0;
    for (row, line) in (cells.top..).zip(lines) {
        let with_margin = |index: usize| {
            line[index] << MARGIN | index.checked_sub(1).map_or(0, |before| line[before] >> (64 - MARGIN))
        };
        // After the transposition, byte i of each 64-cell word has the cells that belong to interleaved word i.
        let columns = [0, 1, 2, 3].map(|index| transpose_bits(with_margin(index)).to_le_bytes());
        let word = |index: usize| u32::from_le_bytes(columns.map(|bytes| bytes[index]));
        quads[row_offset(row)] = [0, 1, 2, 3].map(word);
        quads[row_offset(row) + HALF] = [4, 5, 6, 7].map(word);
    }
    for rows in patch_rows(cells.rows(TILING)) {
        let counts = count_patches(&lines[rows.start - cells.top..rows.end - cells.top]);
        quads[PATCHES + rows.start / PATCH_SIDE * 2..][..2]
            .as_flattened_mut()
            .copy_from_slice(counts.as_flattened());
    }
}

fn deinterleave(quads: &[Quad]) -> TileCells {
    let line = |row: usize| {
        let bytes: [u8; 32] = bytemuck::cast([quads[row_offset(row)], quads[row_offset(row) + HALF]]);
        let [a, b, c, d] = [0, 1, 2, 3].map(|index| {
            transpose_bits(u64::from_le_bytes(std::array::from_fn(|word| bytes[4 * word + index])))
        });
        let joined = |low: u64, high: u64| low >> MARGIN | high << (64 - MARGIN);
        [joined(a, b), joined(b, c), joined(c, d), d >> MARGIN & low_bits(i64::from(TILING.width) % 64)]
    };
    TileCells { top: 0, words: (0..TILING.height as usize).map(line).collect::<Vec<_>>().into_flattened() }
}

/// Bit j of byte i becomes bit i of byte j.
fn transpose_bits(mut bits: u64) -> u64 {
    for (distance, mask) in
        [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0x0000_0000_f0f0_f0f0)]
    {
        let difference = (bits ^ bits >> distance) & mask;
        bits ^= difference ^ difference << distance;
    }
    bits
}
