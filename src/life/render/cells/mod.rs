//! Drawing a world from an engine's samples, in two stages that both cost by the pixel.
//!
//! A [`Picture`] colours each new sample once, by density and by what its texels held before: ages and
//! trails exist only there, for the visible area. The [`LifeRenderer`] then draws the latest picture
//! under the camera of each frame, so the view moves smoothly however slowly samples come. Samples
//! already hold what lies beyond seams.

mod activity;
mod colouring;
mod picture;
mod program;
#[cfg(test)]
mod tests;

use std::cell::OnceCell;

use bytemuck::{Pod, Zeroable};
use colouring::COLOUR_FORMAT;
pub use colouring::Colouring;
use glam::{DVec2, Vec2, Vec4};
pub use picture::Picture;
use program::Program;
use wgpu::BindingResource;

use super::{Camera, Viewport};
use crate::life::world::{Grid, Rect};
use crate::shared::gpu::Gpu;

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
    size: Vec2,
    to_uv: Vec2,
    texel_px: f32,
    strength: f32,
    /// What a step down the screen is, in texels of `texel_px`.
    down: Vec2,
}

pub struct LifeRenderer {
    gpu: Gpu,
    same_level: Program,
    new_level: Program,
    texels: Program,
    tiles: Program,
    veil: Program,
    /// These are compiled when a rule first needs them: for Generations, and in place of the last three for hexagons.
    states: OnceCell<Program>,
    slanted: OnceCell<[Program; 3]>,
    modules: [wgpu::ShaderModule; 2],
    format: wgpu::TextureFormat,
    /// For the activity view, and compiled when that is first shown.
    glow: OnceCell<Program>,
    linear: wgpu::Sampler,
}

impl LifeRenderer {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let colour =
            gpu.device.create_shader_module(wgpu::include_wgsl!("../../../../shaders/life_colour.wgsl"));
        let view = gpu.device.create_shader_module(wgpu::include_wgsl!("../../../../shaders/life_view.wgsl"));
        let filter = wgpu::FilterMode::Linear;
        let linear = wgpu::SamplerDescriptor { mag_filter: filter, min_filter: filter, ..Default::default() };
        Self {
            gpu: gpu.clone(),
            same_level: Program::new(gpu, &colour, "same_level", COLOUR_FORMAT),
            new_level: Program::new(gpu, &colour, "new_level", COLOUR_FORMAT),
            texels: Program::new(gpu, &view, "texels", format),
            tiles: Program::new(gpu, &view, "tiles", format),
            veil: Program::new(gpu, &view, "veil", blended(format)),
            states: OnceCell::new(),
            slanted: OnceCell::new(),
            modules: [colour, view],
            format,
            glow: OnceCell::new(),
            linear: gpu.device.create_sampler(&linear),
        }
    }

    fn states(&self) -> &Program {
        self.states.get_or_init(|| Program::new(&self.gpu, &self.modules[0], "states", COLOUR_FORMAT))
    }

    /// For texels, for large cells and for the veil.
    fn programs(&self, grid: Grid) -> [&Program; 3] {
        let slanted = |entry| Program::new(&self.gpu, &self.modules[1], entry, blended(self.format));
        match grid {
            Grid::Squares => [&self.texels, &self.tiles, &self.veil],
            Grid::Hexagons => self
                .slanted
                .get_or_init(|| ["slanted_texels", "hexagons", "slanted_veil"].map(slanted))
                .each_ref(),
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
        let (area, colours) = (shown.area, shown.colouring.colours);
        let texel_px = camera.zoom * area.texel_side();
        let texel_at_centre = area.place_of(camera.centre);
        let corner_px = camera.viewport.centre() - texel_at_centre * texel_px;
        let mut covered = Pixels::of(camera.viewport, target_px);
        // What is slanted is cut out by its shader.
        if camera.grid == Grid::Squares {
            covered = covered.within([corner_px, corner_px + area.texels() * texel_px]);
            if !area.repeats {
                covered = covered.within(pixels_under(shown.colouring.topology.extent(), camera));
            }
        }
        if !covered.restrict(pass) {
            return;
        }
        let placement = Placement {
            empty: colours.empty,
            grid: colours.grid.with_w(((camera.zoom as f32 - 6.0) / 10.0).clamp(0.0, 1.0)),
            origin: (texel_at_centre
                + camera.grid.to_cells() * (covered.first - camera.viewport.centre()) / texel_px)
                .as_vec2(),
            corner: covered.first.as_vec2(),
            size: area.texels().as_vec2(),
            to_uv: 1.0 / Vec2::new(colours_texture.width() as f32, colours_texture.height() as f32),
            texel_px: texel_px as f32,
            strength,
            down: camera.grid.to_cells().y_axis.as_vec2(),
        };
        let texture = colours_texture.create_view(&Default::default());
        let texture = (1, BindingResource::TextureView(&texture));
        let [texels, tiles, _] = self.programs(camera.grid);
        if area.level == 0 && camera.zoom >= TILES_FROM_PX {
            tiles.draw(&self.gpu, pass, &placement, &[texture]);
        } else {
            texels.draw(&self.gpu, pass, &placement, &[texture, (2, BindingResource::Sampler(&self.linear))]);
        }
    }

    /// Lays `colour` over all of the view but any `spared` cells, as thickly as its alpha says.
    pub fn veil(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        target_px: [u32; 2],
        camera: Camera,
        spared: Option<Rect>,
        colour: Vec4,
    ) {
        let view = Pixels::of(camera.viewport, target_px);
        if let Some(spared) = spared.filter(|_| camera.grid == Grid::Hexagons) {
            // Counted in pixels along the grid from the view's corner, so that no side is too far for an `f32`.
            let [first, last] =
                spared.corners().map(|corner| corner.minus(camera.to_world(view.first)) * camera.zoom);
            let [first, last] =
                [first, last].map(|corner| corner.clamp(DVec2::splat(-1e5), DVec2::splat(1e5)).as_vec2());
            let placement = Placement {
                empty: colour,
                origin: -first,
                corner: view.first.as_vec2(),
                size: last - first,
                texel_px: 1.0,
                strength: colour.w,
                down: camera.grid.to_cells().y_axis.as_vec2(),
                ..Zeroable::zeroed()
            };
            if colour.w > 0.0 && view.restrict(pass) {
                self.programs(camera.grid)[2].draw(&self.gpu, pass, &placement, &[]);
            }
            return;
        }
        let [first, last] = spared.map_or([view.first; 2], |rect| pixels_under(rect, camera));
        let placement = Placement { empty: colour, strength: colour.w, ..Zeroable::zeroed() };
        for part in [
            [view.first, view.last.with_y(first.y)],
            [view.first.with_y(last.y), view.last],
            [view.first.with_y(first.y), first.with_y(last.y)],
            [last.with_y(first.y), view.last.with_y(last.y)],
        ] {
            if colour.w > 0.0 && view.within(part).restrict(pass) {
                self.veil.draw(&self.gpu, pass, &placement, &[]);
            }
        }
    }
}

fn blended(format: wgpu::TextureFormat) -> wgpu::ColorTargetState {
    wgpu::ColorTargetState { blend: Some(wgpu::BlendState::ALPHA_BLENDING), ..format.into() }
}

/// At least one each way, so that the thinnest world still shows.
fn pixels_under(rect: Rect, camera: Camera) -> [DVec2; 2] {
    let [first, last] = camera.corners_of(rect).map(DVec2::round);
    [first, last.max(first + 1.0)]
}

/// A rectangle of whole pixels of the target, which may be empty.
#[derive(Clone, Copy)]
struct Pixels {
    first: DVec2,
    last: DVec2,
}

impl Pixels {
    fn of(Viewport { corner, size }: Viewport, target_px: [u32; 2]) -> Self {
        Self { first: DVec2::ZERO, last: glam::UVec2::from(target_px).as_dvec2() }
            .within([corner, corner + size])
    }

    fn within(self, [first, last]: [DVec2; 2]) -> Self {
        Self { first: self.first.max(first.round()), last: self.last.min(last.round()) }
    }

    /// Lets `pass` draw only here. Returns whether there is anything to draw on.
    fn restrict(self, pass: &mut wgpu::RenderPass<'_>) -> bool {
        let size = self.last - self.first;
        let has_room = size.min_element() > 0.0;
        if has_room {
            pass.set_scissor_rect(self.first.x as u32, self.first.y as u32, size.x as u32, size.y as u32);
        }
        has_room
    }
}
