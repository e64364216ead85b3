//! Pictures of a world for drawing. A *texel* is a square of 2^level x 2^level cells, and has a byte in each *layer* of
//! the picture. The layers depend on the [`PictureKind`] of the rule that is stepped:
//!
//! | Kind | Layer 0 | Layer 1 | Layer 2 |
//! |---|---|---|---|
//! | `Density` | The shade of the cells that are not in state 0 | | |
//! | `MeanAge` | The same | Their mean age, where 255 is the last state | |
//! | `SalientState` | The same | The shade of the cells that count as alive | The most salient state |
//! | `MeanColour` | The same | The red of their mean colour on a dark ground | Its green, and its blue in layer 3 |
//!
//! A *shade* is a share of the texel's cells, out of 255, rounded up so that a single cell is visible. A picture of
//! activity has one layer.

use crate::life::world::{CellPos, MAX_COORDINATE, PictureKind, Rect, Topology};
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

    pub fn has_excess_copies(self, topology: Topology) -> bool {
        topology.copies_under(self.cells()) > Self::MAX_COPIES
    }

    /// Returns the area without the world's copies beyond its joined edges, if there are too many of them to draw.
    pub(super) fn without_excess_copies(self, topology: Topology) -> Self {
        Self { repeats: self.repeats && !self.has_excess_copies(topology), ..self }
    }

    pub(super) fn texel_count(self) -> usize {
        self.width as usize * self.height as usize
    }
}

pub(super) fn layer_count(kind: PictureKind) -> usize {
    match kind {
        PictureKind::Density => 1,
        PictureKind::MeanAge { .. } => 2,
        PictureKind::SalientState { .. } => 3,
        PictureKind::MeanColour => 4,
    }
}

/// Lists the bytes of the layers for red, green and blue, given the colour of each texel.
pub(super) fn colour_layers(colours: &[[u8; 3]]) -> impl Iterator<Item = u8> {
    (0..3).flat_map(|channel| colours.iter().map(move |colour| colour[channel]))
}

/// Returns the shade of `count` cells in a texel, whose `level` is at most 11.
pub(super) fn shade(count: u32, level: u32) -> u8 {
    ((count * 255 + (1 << (2 * level)) - 1) >> (2 * level)).min(255) as u8
}

/// Returns the byte for the mean age of `count` cells whose ages add up to `sum`. It is 0 if there are no cells.
pub(super) fn mean_age(sum: f32, count: f32, last_age: u32) -> u8 {
    (sum / count * 255.0 / last_age as f32 + 0.5) as u8
}

#[derive(Clone)]
pub struct Sample {
    pub area: SampleArea,
    pub(super) texels: Texels,
}

/// The layers of a picture, one after another.
#[derive(Clone)]
pub(super) enum Texels {
    /// The lines follow each other without padding.
    InMemory(Vec<u8>),
    /// The lines are `pitch` bytes apart, in a buffer on the engine's device.
    OnDevice { buffer: wgpu::Buffer, pitch: u32 },
}

impl Sample {
    pub fn layer_count(&self) -> u32 {
        match &self.texels {
            Texels::InMemory(bytes) => (bytes.len() / self.area.texel_count()) as u32,
            Texels::OnDevice { buffer, pitch } => {
                (buffer.size() / u64::from(pitch * self.area.height)) as u32
            }
        }
    }

    /// Returns a copy in which some whole lines are replaced by `band`, or `None` if the two are stored differently.
    pub fn with_lines(&self, band: &Self, gpu: Option<&Gpu>) -> Option<Self> {
        let first = (band.area.row - self.area.row) as u64;
        let layers = u64::from(self.layer_count());
        // Each layer needs one copy, given as its offset in the band, its offset in the result and its bytes.
        let parts = |pitch: u32| {
            let [whole, length] = [self, band].map(|sample| u64::from(sample.area.height * pitch));
            (0..layers).map(move |index| [index * length, index * whole + first * u64::from(pitch), length])
        };
        let texels = match (&self.texels, &band.texels, gpu) {
            _ if self.layer_count() != band.layer_count() => return None,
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

    /// Reads the texels back from the device, one layer after another.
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
        for layer in 0..self.layer_count() {
            self.copy_layer_to(layer, gpu, &texture);
            bytes.extend(gpu.read_texture(&texture)?);
        }
        Ok(bytes)
    }

    /// Copies one layer into the top left of an `R8Unorm` texture that is at least as large.
    pub fn copy_layer_to(&self, layer: u32, gpu: &Gpu, texture: &wgpu::Texture) {
        let extent =
            wgpu::Extent3d { width: self.area.width, height: self.area.height, depth_or_array_layers: 1 };
        let layout = |pitch: u32| wgpu::TexelCopyBufferLayout {
            offset: u64::from(layer * self.area.height * pitch),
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
