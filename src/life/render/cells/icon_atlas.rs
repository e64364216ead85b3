//! A rule's icons as one texture, the *atlas*, from which life_view.wgsl draws large cells.
//!
//! Each mip level is drawn from the bitmaps that the file has for cells of half its size, so the sampler fades from one
//! size to the next as the view zooms. Having twice the pixels of a cell keeps the icons sharp.

use wgpu::TextureUsages;

use super::colouring::COLOUR_FORMAT;
use crate::life::world::{Icons, Rule};
use crate::shared::gpu::Gpu;

/// The side of an icon in level 0, in pixels.
pub const ICON_SIDE: u32 = 128;
const LEVELS: u32 = 4;
/// Each fade from one level to the next starts this many octaves below the size for which a level is made, and ends at
/// [`FADE_END`].
const FADE_START: f32 = 0.1;
const FADE_END: f32 = 0.4;

pub struct IconAtlas {
    pub texture: wgpu::Texture,
    rule: Rule,
    is_ground_dark: bool,
}

impl IconAtlas {
    /// `icons` are those of `rule`.
    pub fn new(gpu: &Gpu, rule: &Rule, icons: &Icons, is_ground_dark: bool) -> Self {
        let extent = |level: u32| {
            let side = (icons.atlas_columns() as u32 * ICON_SIDE) >> level;
            wgpu::Extent3d { width: side, height: side, depth_or_array_layers: 1 }
        };
        let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: Some("icons"),
            size: extent(0),
            mip_level_count: LEVELS,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: COLOUR_FORMAT,
            usage: TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST,
            view_formats: &[],
        });
        for mip_level in 0..LEVELS {
            let side = (ICON_SIDE >> mip_level) as usize;
            let size = extent(mip_level);
            gpu.queue.write_texture(
                wgpu::TexelCopyTextureInfo { mip_level, ..texture.as_image_copy() },
                icons.atlas(side, side / 2, is_ground_dark).as_flattened(),
                wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * size.width), ..Default::default() },
                size,
            );
        }
        Self { texture, rule: rule.clone(), is_ground_dark }
    }

    pub fn suits(&self, rule: &Rule, is_ground_dark: bool) -> bool {
        self.rule == *rule && self.is_ground_dark == is_ground_dark
    }

    /// Returns the mip level for cells of `cell_px` pixels, which is a whole number except during a fade.
    pub fn level_for(cell_px: f32) -> f32 {
        let octaves = (ICON_SIDE as f32 / 2.0 / cell_px).log2();
        let fade = (octaves.rem_euclid(1.0) - FADE_START) / (FADE_END - FADE_START);
        (octaves.floor() + fade.clamp(0.0, 1.0)).clamp(0.0, (LEVELS - 1) as f32)
    }
}
