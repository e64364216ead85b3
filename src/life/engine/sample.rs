//! Pictures of a world for drawing: a byte for each *texel*, which is a square of 2^level x 2^level cells.

use crate::life::world::{CellPos, MAX_COORDINATE, Rect};
use crate::shared::gpu::{DeviceFault, Gpu};

/// A cell counts as active if it differs from what it will be this many generations on. The commonest periods
/// divide this number, and it fits in one pass of every back end.
pub const ACTIVITY_SPAN: u32 = 12;

/// The rectangle of a picture, in texels from the cell (0, 0). It may reach beyond the world's edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SampleArea {
    /// A texel is 2^`level` cells wide. The level is at most [`Self::MAX_LEVEL`].
    pub level: u32,
    pub col: i64,
    pub row: i64,
    pub width: u32,
    pub height: u32,
    /// Whether the copies of the world beyond its joined edges are drawn. See [`Self::MAX_COPIES`].
    pub repeats: bool,
}

impl SampleArea {
    pub const MAX_LEVEL: u32 = 62;
    /// If the area covers more copies of the world than this, the world is drawn only once.
    pub const MAX_COPIES: u128 = 20_000;

    /// Returns the cells that the texels cover, cut off some way past the limit of coordinates.
    pub fn cells(self) -> Rect {
        const LIMIT: i128 = MAX_COORDINATE as i128 * 3 / 2;
        let cell = |texel: i64, more: u32, back: i128| {
            (((i128::from(texel) + i128::from(more)) << self.level) - back).clamp(-LIMIT, LIMIT) as i64
        };
        Rect::spanning(
            CellPos { col: cell(self.col, 0, 0), row: cell(self.row, 0, 0) },
            CellPos { col: cell(self.col, self.width, 1), row: cell(self.row, self.height, 1) },
        )
    }

    pub(super) fn texel_count(self) -> usize {
        self.width as usize * self.height as usize
    }
}

#[derive(Clone)]
pub struct Sample {
    pub area: SampleArea,
    pub(super) texels: Texels,
}

/// Each texel is the share of live cells in its square, out of 255, rounded up so that a single cell is visible. Under
/// Generations a second picture may follow, with the mean age of those cells, where 255 is the last dying state.
#[derive(Clone)]
pub(super) enum Texels {
    /// The lines follow each other without padding.
    InMemory(Vec<u8>),
    /// The lines are `pitch` bytes apart, in a buffer on the engine's device.
    OnDevice { buffer: wgpu::Buffer, pitch: u32 },
}

impl Sample {
    /// Copies the picture into the top left of an `R8Unorm` texture that is at least as large.
    pub fn copy_to(&self, gpu: &Gpu, texture: &wgpu::Texture) {
        self.copy_from_line(0, gpu, texture);
    }

    /// Tells whether a picture of ages follows. There is none under a rule of two states, in a picture of activity,
    /// or if a texel is at least as large as a tile.
    pub fn has_ages(&self) -> bool {
        match &self.texels {
            Texels::InMemory(bytes) => bytes.len() > self.area.texel_count(),
            Texels::OnDevice { buffer, pitch } => buffer.size() > u64::from(pitch * self.area.height),
        }
    }

    /// Copies the picture of ages as [`Self::copy_to`] does. The sample must [have one](Self::has_ages).
    pub fn copy_ages_to(&self, gpu: &Gpu, texture: &wgpu::Texture) {
        self.copy_from_line(self.area.height, gpu, texture);
    }

    /// Returns a copy in which some whole lines are replaced by `band`, or `None` if the two are stored differently.
    pub fn with_lines(&self, band: &Self, gpu: Option<&Gpu>) -> Option<Self> {
        let first = (band.area.row - self.area.row) as u64;
        let pictures = 1 + u64::from(self.has_ages());
        // Each picture needs one copy, given as its offset in the band, its offset in the result and its bytes.
        let parts = |pitch: u32| {
            let [whole, length] = [self, band].map(|sample| u64::from(sample.area.height * pitch));
            (0..pictures).map(move |index| [index * length, index * whole + first * u64::from(pitch), length])
        };
        let texels = match (&self.texels, &band.texels, gpu) {
            _ if self.has_ages() != band.has_ages() => return None,
            (Texels::InMemory(old), Texels::InMemory(new), _) => {
                let mut bytes = old.clone();
                for [from, to, length] in parts(self.area.width).map(|part| part.map(|bytes| bytes as usize))
                {
                    bytes[to..][..length].copy_from_slice(&new[from..][..length]);
                }
                Texels::InMemory(bytes)
            }
            (Texels::OnDevice { buffer: old, pitch }, Texels::OnDevice { buffer: new, .. }, Some(gpu)) => {
                let buffer = gpu.buffer("sample", old.size(), old.usage() | wgpu::BufferUsages::COPY_DST);
                let mut encoder = gpu.encoder();
                encoder.copy_buffer_to_buffer(old, 0, &buffer, 0, old.size());
                for [from, to, length] in parts(*pitch) {
                    encoder.copy_buffer_to_buffer(new, from, &buffer, to, length);
                }
                gpu.submit([encoder.finish()]);
                Texels::OnDevice { buffer, pitch: *pitch }
            }
            _ => return None,
        };
        Some(Self { area: self.area, texels })
    }

    /// Reads the texels back from the device: first the shades, and then any ages.
    pub fn bytes(&self, gpu: &Gpu) -> Result<Vec<u8>, DeviceFault> {
        let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d {
                width: self.area.width,
                height: self.area.height,
                depth_or_array_layers: 1,
            },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::R8Unorm,
            usage: wgpu::TextureUsages::COPY_DST | wgpu::TextureUsages::COPY_SRC,
            view_formats: &[],
        });
        let mut bytes = Vec::new();
        for index in 0..=u32::from(self.has_ages()) {
            self.copy_from_line(index * self.area.height, gpu, &texture);
            bytes.extend(gpu.read_texture(&texture)?);
        }
        Ok(bytes)
    }

    fn copy_from_line(&self, line: u32, gpu: &Gpu, texture: &wgpu::Texture) {
        let extent =
            wgpu::Extent3d { width: self.area.width, height: self.area.height, depth_or_array_layers: 1 };
        let layout = |pitch: u32| wgpu::TexelCopyBufferLayout {
            offset: u64::from(line * pitch),
            bytes_per_row: Some(pitch),
            rows_per_image: None,
        };
        match &self.texels {
            Texels::InMemory(bytes) => {
                gpu.queue.write_texture(texture.as_image_copy(), bytes, layout(self.area.width), extent);
            }
            Texels::OnDevice { buffer, pitch } => {
                let mut encoder = gpu.encoder();
                let source = wgpu::TexelCopyBufferInfo { buffer, layout: layout(*pitch) };
                encoder.copy_buffer_to_texture(source, texture.as_image_copy(), extent);
                gpu.submit([encoder.finish()]);
            }
        }
    }
}
