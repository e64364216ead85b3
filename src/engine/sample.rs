//! Pictures of a world for drawing: a byte for each square of 2^level x 2^level cells.

use std::ops::Range;

use super::Engine;
use crate::gpu::Gpu;
use crate::life::{MAX_SIDE, Size};
use crate::text::Message;

/// A rectangle of texels, on a grid that starts at the world's top left and wraps after
/// [`View::extent`] texels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    pub level: u32,
    pub col: u32,
    pub row: u32,
    pub width: u32,
    pub height: u32,
}

impl View {
    /// How many texels cover a world; the last of a row or column may be partial.
    pub fn extent(world: Size, level: u32) -> Size {
        Size { width: world.width.div_ceil(1 << level), height: world.height.div_ceil(1 << level) }
    }

    fn within(self, world: Size) -> Self {
        let level = self.level.min(MAX_SIDE.ilog2());
        let extent = Self::extent(world, level);
        let (width, height) = (self.width.clamp(1, extent.width), self.height.clamp(1, extent.height));
        Self { level, col: self.col % extent.width, row: self.row % extent.height, width, height }
    }

    /// The texel columns before the seam, and those after it.
    pub(super) fn col_ranges(self, world: Size) -> [Range<u32>; 2] {
        let (end, seam) = (self.col + self.width, Self::extent(world, self.level).width);
        [self.col..end.min(seam), 0..end.saturating_sub(seam)]
    }

    /// The texel row that a line of the picture shows.
    pub(super) fn row_at(self, line: usize, world: Size) -> u32 {
        (self.row + line as u32) % Self::extent(world, self.level).height
    }

    /// The share of live cells, rounded up so that a single one shows.
    pub(super) fn shade(self, count: u64) -> u8 {
        ((count * 255 + (1 << (2 * self.level)) - 1) >> (2 * self.level)) as u8
    }
}

pub struct Sample {
    pub view: View,
    pub(super) texels: Texels,
}

pub(super) enum Texels {
    /// Lines without padding.
    InMemory(Vec<u8>),
    /// Lines of `pitch` bytes, on the engine's device.
    OnDevice { buffer: wgpu::Buffer, pitch: u32 },
}

impl Sample {
    /// Copies the picture into the top left of an `R8Unorm` texture that is at least as large.
    pub fn copy_to(&self, gpu: &Gpu, texture: &wgpu::Texture) {
        let extent =
            wgpu::Extent3d { width: self.view.width, height: self.view.height, depth_or_array_layers: 1 };
        let layout = |pitch| wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(pitch),
            rows_per_image: None,
        };
        match &self.texels {
            Texels::InMemory(bytes) => {
                gpu.queue.write_texture(texture.as_image_copy(), bytes, layout(self.view.width), extent);
            }
            Texels::OnDevice { buffer, pitch } => {
                let mut encoder = gpu.encoder();
                let source = wgpu::TexelCopyBufferInfo { buffer, layout: layout(*pitch) };
                encoder.copy_buffer_to_texture(source, texture.as_image_copy(), extent);
                gpu.queue.submit([encoder.finish()]);
            }
        }
    }
}

impl Engine {
    /// Costs by the texel, whatever the size of the world. A view larger than the world is cut to it.
    pub fn sample(&mut self, view: View) -> Result<Sample, Message> {
        self.store.sample(view.within(self.world.size), self.activity.populations())
    }
}
