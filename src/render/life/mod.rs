//! Drawing a world from an engine's samples, in two stages that both cost by the pixel.
//!
//! A [`Picture`] colours each new sample once, by density and by what its texels held before: ages and
//! trails exist only there, for the visible area. The [`LifeRenderer`] then draws the latest picture
//! under the camera of each frame, so the view moves smoothly however slowly samples come.

mod picture;
mod program;
#[cfg(test)]
mod tests;

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, Vec2, Vec4};
pub use picture::{Colouring, Picture};
use program::Program;
use wgpu::BindingResource;

use super::{Camera, Viewport};
use crate::engine::View;
use crate::gpu::Gpu;
use crate::life::Edges;

/// From this many pixels a cell, cells are drawn as separate tiles.
const TILES_FROM_PX: f64 = 4.5;

/// In sRGB, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Colours {
    pub empty: Vec4,
    pub grid: Vec4,
    /// From newborn to old.
    pub cells: [Vec4; 3],
    pub trail: Vec4,
}

/// As in life_view.wgsl.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Placement {
    empty: Vec4,
    grid: Vec4,
    origin: Vec2,
    corner: Vec2,
    period: Vec2,
    seam: Vec2,
    seam_gap: Vec2,
    size: Vec2,
    to_uv: Vec2,
    texel_px: f32,
    strength: f32,
}

pub struct LifeRenderer {
    gpu: Gpu,
    same_level: Program,
    new_level: Program,
    texels: Program,
    tiles: Program,
    linear: wgpu::Sampler,
}

impl LifeRenderer {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let colour =
            gpu.device.create_shader_module(wgpu::include_wgsl!("../../../shaders/life_colour.wgsl"));
        let view = gpu.device.create_shader_module(wgpu::include_wgsl!("../../../shaders/life_view.wgsl"));
        let filter = wgpu::FilterMode::Linear;
        let linear = wgpu::SamplerDescriptor { mag_filter: filter, min_filter: filter, ..Default::default() };
        Self {
            gpu: gpu.clone(),
            same_level: Program::new(gpu, &colour, "same_level", picture::COLOUR_FORMAT),
            new_level: Program::new(gpu, &colour, "new_level", picture::COLOUR_FORMAT),
            texels: Program::new(gpu, &view, "texels", format),
            tiles: Program::new(gpu, &view, "tiles", format),
            linear: gpu.device.create_sampler(&linear),
        }
    }

    /// Draws what `picture` has of the view of a camera in pixels, and leaves the rest of the target as
    /// it is. A `strength` below 1 fades it.
    pub fn draw(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        target_px: [u32; 2],
        picture: &Picture,
        camera: Camera,
        strength: f32,
    ) {
        let Some((shown, colours_texture)) = picture.latest() else { return };
        let (View { level, .. }, world, colours) =
            (shown.view, shown.colouring.world, shown.colouring.colours);
        let Viewport { corner, size } = camera.viewport;
        let (mut first, mut last) =
            (corner.max(DVec2::ZERO), (corner + size).min(glam::UVec2::from(target_px).as_dvec2()));
        if world.edges == Edges::Dead {
            first = first.max(camera.to_screen(DVec2::ZERO));
            last = last.min(camera.to_screen(world.size.as_vector()));
        }
        let (first, last) = (first.round(), last.round());
        if first.cmpge(last).any() {
            return;
        }
        let texel = f64::from(1 << level);
        let (start, used, period) = (shown.start(), shown.size(), world.size.as_vector() / texel);
        // The pixel may lie just before the picture: a small negative number is exact where its wrapped twin is not.
        let origin = (camera.to_cell(first) / texel - start).rem_euclid(period);
        let placement = Placement {
            empty: colours.empty,
            grid: colours.grid.with_w(((camera.zoom as f32 - 7.0) / 14.0).clamp(0.0, 1.0)),
            origin: DVec2::select(origin.cmpgt(used), origin - period, origin).as_vec2(),
            corner: first.as_vec2(),
            period: period.as_vec2(),
            seam: (period - start).as_vec2(),
            seam_gap: (period.ceil() - period).as_vec2(),
            size: used.as_vec2(),
            to_uv: 1.0 / Vec2::new(colours_texture.width() as f32, colours_texture.height() as f32),
            texel_px: (camera.zoom * texel) as f32,
            strength,
        };
        let size = last - first;
        pass.set_scissor_rect(first.x as u32, first.y as u32, size.x as u32, size.y as u32);
        let texture = colours_texture.create_view(&Default::default());
        let texture = (1, BindingResource::TextureView(&texture));
        if level == 0 && camera.zoom >= TILES_FROM_PX {
            self.tiles.draw(&self.gpu, pass, &placement, &[texture]);
        } else {
            self.texels.draw(
                &self.gpu,
                pass,
                &placement,
                &[texture, (2, BindingResource::Sampler(&self.linear))],
            );
        }
    }
}
