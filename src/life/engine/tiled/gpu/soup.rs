//! Filling tiles with a random soup on the GPU, so that no cells have to be uploaded.

use super::layout::{SoupTile, TILING};
use super::pool::Pool;
use super::program::Access::{Read, Write};
use super::program::{ComputeProgram, storage_of};
use super::source;
use crate::life::engine::tiled::store::SoupPart;
use crate::life::world::Soup;
use crate::shared::gpu::Gpu;

#[derive(Clone)]
pub struct SoupMaker(ComputeProgram);

impl SoupMaker {
    pub fn new(gpu: &Gpu) -> Self {
        Self(ComputeProgram::new(gpu, source::soup_shader(), "main", &[&[Write, Read]]))
    }

    /// Writes `soup` into the given parts of tiles, which are in ascending order of slots (their indices in `pool`).
    pub fn fill(&self, gpu: &Gpu, pool: &Pool, soup: Soup, parts: &[SoupPart]) {
        let tile = |(part, plane): (&SoupPart, u32)| {
            // A soup has no dying cells, so the planes of ages are filled with zeros.
            let density = if plane == 0 { soup.density.in_units() } else { 0 };
            let left = part.corner.col - i64::from(TILING.margin);
            SoupTile {
                start: pool.start(part.slot, plane),
                area: part.area,
                row: part.corner.row as u32,
                // The tile's left margin starts at bit `skip` of this 64-cell word of the soup.
                word: left.div_euclid(64) as u32,
                skip: left.rem_euclid(64) as u32,
                key: bytemuck::cast(soup.key()),
                // The density is in units of 2^-32, so a density of 1 needs a flag of its own.
                density: density as u32,
                is_full: (density >> 32) as u32,
            }
        };
        let mut encoder = gpu.encoder();
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&self.0.pipeline);
        // Each page of the pool is a separate buffer, and so needs its own dispatch.
        for parts in parts.chunk_by(|one, next| pool.page(one.slot) == pool.page(next.slot)) {
            let planes = parts.iter().flat_map(|part| (0..pool.planes).map(move |plane| (part, plane)));
            let tiles = storage_of(gpu, "soup", &planes.map(tile).collect::<Vec<_>>());
            pass.set_bind_group(
                0,
                &self.0.bind(gpu, 0, &[pool.front_copy(pool.page(parts[0].slot)), &tiles]),
                &[],
            );
            pass.dispatch_workgroups(parts.len() as u32 * pool.planes, 1, 1);
        }
        drop(pass);
        gpu.submit([encoder.finish()]);
    }
}
