//! The card's buffers for a search, laid out as `state.wgsl` describes.

use bytemuck::{Pod, Zeroable};
use wgpu::{Buffer, BufferUsages};

use super::sizes::{DIRECTORY_SIDE, MOST_GLIDERS, PASSES, SHAPE_PLACES, Sizes};
use crate::life::engine::storage_of;
use crate::life::soup_search::judge::LARGE_ASH;
use crate::life::soup_search::soup::SoupHash;
use crate::shared::gpu::Gpu;

/// The size of a `Slot`, which has 5 words for each glider and 14 others.
const SLOT_BYTES: u64 = 4 * (5 * MOST_GLIDERS as u64 + 14);
/// The most words in a record. A soup with more cells is handed over, and at least every other row of a group has one.
const LONGEST_RECORD: u32 = 3 + 3 * LARGE_ASH;
/// The distance between the numbers of the passes, which every adapter allows as an offset.
pub const PASS_STRIDE: u32 = 256;
/// Where the counts of the shape table start.
pub const COUNTS_OFFSET: u64 = (SHAPE_PLACES * size_of::<[u32; 2]>()) as u64;

/// The start of `Work`.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Totals {
    pub available: u32,
    pub step_threads: u32,
    pub counts_gliders: u32,
    pub output_words: u32,
    pub started: u32,
    pub ended: u32,
    pub gliders: u32,
    pub tiles_stepped: u32,
    pub free_tiles: u32,
    pub listed: [u32; PASSES as usize],
}

pub struct Buffers {
    pub work: Buffer,
    directory: Buffer,
    cells: Buffer,
    pub shapes: Buffer,
    pub output: Buffer,
    pub hashes: Buffer,
    placements: Buffer,
    pub pass_numbers: Buffer,
}

impl Buffers {
    pub fn new(gpu: &Gpu, sizes: Sizes, placements: &[u32]) -> Self {
        let usage = BufferUsages::STORAGE | BufferUsages::COPY_DST | BufferUsages::COPY_SRC;
        let words = |label: &str, words: u32| gpu.buffer(label, 4 * u64::from(words), usage);
        let list_bytes = 4 * u64::from(2 * sizes.tiles + 2 * sizes.list_length());
        let work_bytes = size_of::<Totals>() as u64 + list_bytes + u64::from(sizes.slots) * SLOT_BYTES;
        let pass_numbers: Vec<_> = (0..PASSES).map(|number| [number; PASS_STRIDE as usize / 4]).collect();
        let buffers = Self {
            work: gpu.buffer("search work", work_bytes, usage),
            directory: words("search directory", sizes.slots * DIRECTORY_SIDE * DIRECTORY_SIDE),
            cells: gpu.buffer("search cells", sizes.cell_bytes(), usage),
            shapes: words("search shapes", 3 * SHAPE_PLACES as u32),
            output: words("search output", sizes.output_words() + LONGEST_RECORD),
            hashes: words("search hashes", sizes.batch() * size_of::<SoupHash>() as u32 / 4),
            placements: storage_of(gpu, "search placements", placements),
            pass_numbers: storage_of(gpu, "search passes", &pass_numbers),
        };
        // Tile 0 is never handed out.
        let totals = Totals { free_tiles: sizes.tiles - 1, ..Totals::default() };
        let free: Vec<u32> = (1..sizes.tiles).rev().collect();
        gpu.queue.write_buffer(&buffers.work, 0, bytemuck::bytes_of(&totals));
        gpu.queue.write_buffer(&buffers.work, size_of::<Totals>() as u64, bytemuck::cast_slice(&free));
        buffers
    }

    /// Returns the buffers of bind group 0.
    pub fn state_group(&self) -> [&Buffer; 7] {
        [&self.work, &self.directory, &self.cells, &self.shapes, &self.output, &self.hashes, &self.placements]
    }
}
