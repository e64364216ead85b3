//! Rasterises the sheets, and packs their sprites with all mip levels into one texture, the atlas. A sheet is
//! an SVG file with a row of sprites in equal cells. A resolution is in pixels per unit of the scene (see
//! [stage units](crate::battle::scene::Picture)).

use std::sync::atomic::{AtomicU32, Ordering};

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2, uvec2, vec2};
use rayon::prelude::*;
use resvg::{tiny_skia, usvg};
use wgpu::util::DeviceExt;

use super::art::{SHEETS, Sheet};
use super::bitmap::Bitmap;
use crate::shared::gpu::{Gpu, texture};

const MIP_LEVELS: usize = 8;

/// A sprite's bounds and its regions in the atlas. The layout matches `Frame` in `sprite.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Frame {
    /// The top left corner relative to the sprite's anchor, and the size, in the SVG's units.
    bounds: [Vec2; 2],
    /// The top left corner and the size of each mip level in the atlas, in texels.
    levels: [[Vec2; 2]; MIP_LEVELS],
}

/// The factor by which the resolution is lowered each time the atlas does not fit.
const RESOLUTION_STEP: f32 = 0.9;

/// A rasterised sprite that has yet to be packed.
struct Sprite {
    /// As in [`Frame`].
    bounds: [Vec2; 2],
    /// The mip levels, each with a border of one texel.
    levels: Vec<Bitmap>,
}

/// All sprites, uploaded to a GPU. Clones share the same texture.
#[derive(Clone)]
pub struct Atlas {
    pub(super) texture: wgpu::Texture,
    /// A [`Frame`] for each sprite.
    pub(super) frames: wgpu::Buffer,
}

impl Atlas {
    /// The finest resolution, in pixels per stage unit, at which a stage 1080 units high is sharp at 4K.
    /// Under wgpu's default limit of 8192 texels a side, it has to be lowered once.
    pub const FINEST: f32 = 2.0;

    /// The value that [`Atlas::build`] counts up to: one step for each sheet and one for the upload.
    pub(super) const STEPS: u32 = SHEETS.len() as u32 + 1;

    /// Rasterises the art on all cores at `resolution` pixels per stage unit, or as near as [`Atlas::FINEST`] and
    /// the device allow.
    pub fn build(gpu: &Gpu, resolution: f32, steps_done: &AtomicU32) -> Atlas {
        let mut resolution = resolution.min(Atlas::FINEST);
        loop {
            let sprites = rasterise_all(resolution, steps_done);
            if let Some((size, corners)) = pack(&sprites, gpu.device.limits().max_texture_dimension_2d) {
                let atlas = upload(gpu, sprites, size, &corners);
                steps_done.store(Atlas::STEPS, Ordering::Relaxed);
                return atlas;
            }
            steps_done.store(0, Ordering::Relaxed);
            resolution *= RESOLUTION_STEP;
        }
    }
}

fn rasterise_all(resolution: f32, steps_done: &AtomicU32) -> Vec<Sprite> {
    let sprites_of = |sheet| {
        let sprites = rasterise(sheet, resolution);
        steps_done.fetch_add(1, Ordering::Relaxed);
        sprites
    };
    SHEETS.par_iter().flat_map_iter(sprites_of).collect()
}

fn rasterise(sheet: &Sheet, resolution: f32) -> Vec<Sprite> {
    let tree = usvg::Tree::from_str(&sheet.document(), &Default::default(), &Default::default())
        .expect("the embedded art is valid SVG");
    let cell_units = vec2(tree.size().width() / sheet.cells as f32, tree.size().height());
    // A cell has a whole number of texels, so that tiles and solid shapes are opaque right up to their edges.
    let cell = (cell_units * sheet.zoom * resolution).ceil().as_uvec2();
    let texels_per_unit = cell.as_vec2() / cell_units;
    let size = cell * uvec2(sheet.cells, 1);
    let mut sheet_bitmap = Bitmap { size, texels: vec![[0; 4]; size.element_product() as usize] };
    let mut pixmap = tiny_skia::PixmapMut::from_bytes(sheet_bitmap.texels.as_flattened_mut(), size.x, size.y)
        .expect("the bitmap has its size");
    resvg::render(&tree, tiny_skia::Transform::from_scale(texels_per_unit.x, texels_per_unit.y), &mut pixmap);

    let sprite = |index| {
        let (corner, bitmap) = sheet_bitmap.trimmed(index * cell.x, cell.x);
        let bounds =
            [sheet.corner() + corner.as_vec2() / texels_per_unit, bitmap.size.as_vec2() / texels_per_unit];
        let levels = std::iter::successors(Some(bitmap), |level| Some(level.halved()));
        // The sheet's coarse cell is stored without its finest level.
        let levels = levels.skip(usize::from(sheet.coarse_cell == Some(index))).take(MIP_LEVELS);
        Sprite { bounds, levels: levels.map(|level| level.extruded()).collect() }
    };
    (0..sheet.cells).map(sprite).collect()
}

/// Packs the bitmaps onto shelves, tallest first. Returns the atlas's size and the corner of each level of
/// each sprite, or `None` if a side would exceed `limit` texels.
fn pack(sprites: &[Sprite], limit: u32) -> Option<(UVec2, Vec<UVec2>)> {
    let sizes: Vec<_> = sprites.iter().flat_map(|sprite| &sprite.levels).map(|level| level.size).collect();
    let area: u32 = sizes.iter().map(|size| size.element_product()).sum();
    // The atlas is made a quarter wider than a square of the same area.
    let width = (area.isqrt() * 5 / 4).min(limit);
    let mut order: Vec<_> = (0..sizes.len()).collect();
    order.sort_by_key(|&index| std::cmp::Reverse(sizes[index].y));

    let mut corners = vec![UVec2::ZERO; sizes.len()];
    // For each shelf, the top left corner of its unused part.
    let mut free_corners = Vec::<UVec2>::new();
    let mut extent = UVec2::ZERO;
    for index in order {
        let size = sizes[index];
        let shelf = free_corners.iter().position(|free| free.x + size.x <= width).unwrap_or_else(|| {
            free_corners.push(uvec2(0, extent.y));
            free_corners.len() - 1
        });
        corners[index] = free_corners[shelf];
        free_corners[shelf].x += size.x;
        extent = extent.max(corners[index] + size);
    }
    (extent.max_element() <= limit).then_some((extent, corners))
}

fn to_extent(size: UVec2) -> wgpu::Extent3d {
    wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 }
}

fn upload(gpu: &Gpu, sprites: Vec<Sprite>, size: UVec2, corners: &[UVec2]) -> Atlas {
    let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
    let texture = texture(gpu, size.into(), wgpu::TextureFormat::Rgba8Unorm, usage);
    let mut frames = Vec::new();
    for (sprite, corners) in sprites.into_iter().zip(corners.chunks(MIP_LEVELS)) {
        for (level, corner) in sprite.levels.iter().zip(corners) {
            let origin = wgpu::Origin3d { x: corner.x, y: corner.y, z: 0 };
            gpu.queue.write_texture(
                wgpu::TexelCopyTextureInfo { origin, ..texture.as_image_copy() },
                level.texels.as_flattened(),
                wgpu::TexelCopyBufferLayout { bytes_per_row: Some(level.size.x * 4), ..Default::default() },
                to_extent(level.size),
            );
        }
        // Staging memory is freed only by a submission.
        gpu.submit([]);
        // The regions leave out the border of one texel.
        let finest = (sprite.levels[0].size - 2).as_vec2();
        let region = |level: usize| [(corners[level] + 1).as_vec2(), finest / (1 << level) as f32];
        frames.push(Frame { bounds: sprite.bounds, levels: std::array::from_fn(region) });
    }
    let frames = gpu.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
        label: Some("sprite frames"),
        contents: bytemuck::cast_slice(&frames),
        usage: wgpu::BufferUsages::STORAGE,
    });
    Atlas { texture, frames }
}

#[cfg(test)]
impl Atlas {
    /// Returns a coarse atlas on [`Gpu::for_tests`], which is built only once.
    pub fn for_tests() -> Atlas {
        static SHARED: std::sync::OnceLock<Atlas> = std::sync::OnceLock::new();
        SHARED.get_or_init(|| Atlas::build(&Gpu::for_tests(), 0.25, &AtomicU32::new(0))).clone()
    }
}

/// Returns the corners of each frame's visible part, relative to its anchor, to within four art units.
#[cfg(test)]
pub fn ink_bounds() -> Vec<[Vec2; 2]> {
    let bounds = |sprite: &Sprite| {
        let [corner, size] = sprite.bounds;
        let Bitmap { size: texels, texels: colours } = &sprite.levels[0];
        let inked = (0..colours.len() as u32).filter(|&index| colours[index as usize][3] > 127);
        // The bitmap has a border of one texel.
        let point = |index| {
            corner
                + (uvec2(index % texels.x, index / texels.x).as_vec2() - 0.5) / (*texels - 2).as_vec2() * size
        };
        inked.map(point).fold([Vec2::MAX, Vec2::MIN], |[min, max], at| [min.min(at), max.max(at)])
    };
    rasterise_all(0.15, &AtomicU32::new(0)).iter().map(bounds).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sprite_has_ink_and_a_place_of_its_own_within_the_default_limits() {
        // The test uses a quarter of the resolution and of the limit. That is stricter, as margins do not
        // shrink.
        let sprites = rasterise_all(Atlas::FINEST * RESOLUTION_STEP / 4.0, &AtomicU32::new(0));
        for (index, sprite) in sprites.iter().enumerate() {
            assert!(sprite.levels[0].texels.iter().any(|texel| texel[3] > 200), "frame {index} is blank");
        }
        let (_, corners) = pack(&sprites, wgpu::Limits::default().max_texture_dimension_2d / 4).unwrap();
        let levels = sprites.iter().flat_map(|sprite| &sprite.levels);
        let regions: Vec<_> =
            corners.iter().zip(levels).map(|(&min, level)| (min, min + level.size)).collect();
        for (index, (min, max)) in regions.iter().enumerate() {
            assert!(
                !regions[..index]
                    .iter()
                    .any(|(other_min, other_max)| min.cmplt(*other_max).all() && other_min.cmplt(*max).all())
            );
        }
        assert!(pack(&sprites, 256).is_none());
    }
}
