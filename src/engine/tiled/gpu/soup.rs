//! Filling tiles with a soup without the cells ever leaving the GPU.

use super::layout::{SoupTile, TILING};
use super::pool::Pool;
use super::program::Access::{Read, Write};
use super::program::{Program, storage_of};
use super::source;
use crate::engine::tiled::store::SoupPart;
use crate::gpu::Gpu;
use crate::life::Soup;

pub struct SoupMaker(Program);

impl SoupMaker {
    pub fn new(gpu: &Gpu) -> Self {
        Self(Program::new(gpu, source::soup(), "main", &[&[Write, Read]]))
    }

    /// `parts` are in ascending order of slots.
    pub fn fill(&self, gpu: &Gpu, pool: &Pool, soup: Soup, parts: &[SoupPart]) {
        let density = soup.density.in_units();
        let tile = |part: &SoupPart| {
            let left = part.corner.col - i64::from(TILING.margin);
            SoupTile {
                start: pool.start(part.slot),
                area: part.area,
                row: part.corner.row as u32,
                word: left.div_euclid(64) as u32,
                skip: left.rem_euclid(64) as u32,
                key: bytemuck::cast(soup.key()),
                density: density as u32,
                is_full: (density >> 32) as u32,
            }
        };
        let mut encoder = gpu.encoder();
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&self.0.pipeline);
        for parts in parts.chunk_by(|one, next| pool.page(one.slot) == pool.page(next.slot)) {
            let tiles = storage_of(gpu, "soup", &parts.iter().map(tile).collect::<Vec<_>>());
            pass.set_bind_group(
                0,
                &self.0.bind(gpu, 0, &[pool.front_copy(pool.page(parts[0].slot)), &tiles]),
                &[],
            );
            pass.dispatch_workgroups(parts.len() as u32, 1, 1);
        }
        drop(pass);
        gpu.queue.submit([encoder.finish()]);
    }
}
