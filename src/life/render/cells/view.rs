//! The second stage of drawing: placing a coloured picture on the screen under a camera. Each *texel* of the picture is
//! one cell or, when zoomed out, a square of cells.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, Vec2, Vec4};
use wgpu::BindingResource;

use super::colouring::Colours;
use super::icon_atlas::{ICON_SIDE, IconAtlas};
use super::picture::ColouredSample;
use super::renderer::{LifeRenderer, ViewPrograms};
use crate::life::render::{Camera, Copies, Viewport};
use crate::life::world::{CellGrid, Icons, Rect};

/// Cells are drawn as separate tiles once they are this many pixels wide.
const TILES_FROM_PX: f64 = 4.5;
/// Grid lines start to appear when cells are this many pixels wide.
const GRID_FROM_PX: f32 = 6.0;
/// Grid lines reach their full strength when cells are this many pixels wider than [`GRID_FROM_PX`].
const GRID_FADE_PX: f32 = 10.0;
/// Tiles start to give way to icons when cells are this many pixels wide, and have gone at [`ONLY_ICONS_PX`].
const ICONS_FROM_PX: f32 = 5.0;
const ONLY_ICONS_PX: f32 = 8.0;
/// Masks are drawn bolder when cells are narrower than this many pixels, or their thin lines would be dim.
const BOLD_ICONS_PX: f32 = 20.0;

/// The uniform `Placement` of life_view.wgsl, which describes the fields.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct ViewUniform {
    empty: Vec4,
    grid: Vec4,
    origin: Vec2,
    corner: Vec2,
    size: Vec2,
    to_uv: Vec2,
    texel_px: f32,
    strength: f32,
    /// The offset in texels for a step of `texel_px` pixels down the screen.
    down: Vec2,
    icons: IconUniform,
}

/// The struct `Icons` of life_view.wgsl.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct IconUniform {
    strength: f32,
    level: f32,
    inset: f32,
    columns: f32,
    count: f32,
    are_masks: f32,
    are_bitmaps: f32,
    boldness: f32,
}

impl IconUniform {
    fn new(icons: &Icons, cell_px: f32) -> Self {
        let level = IconAtlas::level_for(cell_px);
        Self {
            strength: ((cell_px - ICONS_FROM_PX) / (ONLY_ICONS_PX - ICONS_FROM_PX)).clamp(0.0, 1.0),
            level,
            inset: 0.5 * level.ceil().exp2() / ICON_SIDE as f32,
            columns: icons.atlas_columns() as f32,
            count: icons.count() as f32,
            are_masks: icons.are_masks().into(),
            are_bitmaps: icons.are_bitmaps().into(),
            boldness: f32::from(icons.are_masks()) * (2.0 - cell_px / (BOLD_ICONS_PX / 2.0)).clamp(0.0, 1.0),
        }
    }
}

impl LifeRenderer {
    /// Draws the part of the view that `picture` covers, and leaves the rest of the target unchanged. `camera` must
    /// be in pixels. A `strength` below 1 fades the picture.
    pub fn draw(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        target_px: [u32; 2],
        picture: &ColouredSample,
        camera: Camera,
        strength: f32,
    ) {
        let Some((shown, colours_texture)) = picture.latest() else { return };
        let area = shown.area;
        let colours = shown.colouring.colours;
        let texel_px = camera.zoom * area.texel_side();
        let texel_at_centre = area.position_of(camera.centre);
        let corner_px = camera.viewport.centre() - texel_at_centre * texel_px;
        let mut covered = PixelRect::of(camera.viewport, target_px);
        // On a hexagonal grid the picture is a parallelogram, which its shader clips.
        if camera.grid == CellGrid::Squares {
            covered = covered.within([corner_px, corner_px + area.texels() * texel_px]);
            if !area.repeats {
                covered = covered.within(pixels_under(shown.colouring.topology.extent(), camera));
            }
        }
        if !covered.set_scissor(pass) {
            return;
        }
        let grid_strength = ((camera.zoom as f32 - GRID_FROM_PX) / GRID_FADE_PX).clamp(0.0, 1.0);
        let placement = ViewUniform {
            empty: colours.empty,
            grid: colours.grid.with_w(grid_strength),
            origin: (texel_at_centre
                + camera.grid.to_cells() * (covered.first - camera.viewport.centre()) / texel_px)
                .as_vec2(),
            corner: covered.first.as_vec2(),
            size: area.texels().as_vec2(),
            to_uv: 1.0 / Vec2::new(colours_texture.width() as f32, colours_texture.height() as f32),
            texel_px: texel_px as f32,
            strength,
            down: camera.grid.to_cells().y_axis.as_vec2(),
            icons: shown
                .colouring
                .rule
                .icons()
                .map_or(Zeroable::zeroed(), |icons| IconUniform::new(icons, camera.zoom as f32)),
        };
        let texture = colours_texture.create_view(&Default::default());
        let texture = (1, BindingResource::TextureView(&texture));
        let ViewPrograms { texels, tiles, .. } = self.programs(camera.grid);
        if area.level == 0
            && placement.icons.strength > 0.0
            && let Some(textures) = picture.icon_textures(&self.gpu)
        {
            let [states, atlas] = textures.map(|texture| texture.create_view(&Default::default()));
            let resources = [
                texture,
                (2, BindingResource::Sampler(&self.linear)),
                (3, BindingResource::TextureView(&states)),
                (4, BindingResource::TextureView(&atlas)),
            ];
            self.icons(camera.grid).draw(&self.gpu, pass, &placement, &resources);
        } else if area.level == 0 && camera.zoom >= TILES_FROM_PX {
            tiles.draw(&self.gpu, pass, &placement, &[texture]);
        } else {
            texels.draw(&self.gpu, pass, &placement, &[texture, (2, BindingResource::Sampler(&self.linear))]);
        }
    }

    /// Dims everything outside the world, or outside the copy of it in the middle of the view.
    pub fn dim_outside_world(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        target_px: [u32; 2],
        copies: Copies,
        colours: Colours,
    ) {
        let colour =
            colours.empty.lerp(colours.grid, 0.3 * copies.fade_out() as f32).with_w(copies.dimming() as f32);
        self.veil(pass, target_px, copies.camera, Some(copies.home()), colour);
    }

    /// Blends `colour`, by its alpha, over all of the view except the `spared` cells.
    pub fn veil(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        target_px: [u32; 2],
        camera: Camera,
        spared: Option<Rect>,
        colour: Vec4,
    ) {
        let view = PixelRect::of(camera.viewport, target_px);
        if let Some(spared) = spared.filter(|_| camera.grid == CellGrid::Hexagons) {
            // The corners are in pixels along the grid's axes from the view's corner, and clamped so that they fit
            // an `f32`.
            let [first, last] =
                spared.corners().map(|corner| corner.minus(camera.to_world(view.first)) * camera.zoom);
            let [first, last] =
                [first, last].map(|corner| corner.clamp(DVec2::splat(-1e5), DVec2::splat(1e5)).as_vec2());
            let placement = ViewUniform {
                empty: colour,
                origin: -first,
                corner: view.first.as_vec2(),
                size: last - first,
                texel_px: 1.0,
                strength: colour.w,
                down: camera.grid.to_cells().y_axis.as_vec2(),
                ..Zeroable::zeroed()
            };
            if colour.w > 0.0 && view.set_scissor(pass) {
                self.programs(camera.grid).veil.draw(&self.gpu, pass, &placement, &[]);
            }
            return;
        }
        let [first, last] = spared.map_or([view.first; 2], |rect| pixels_under(rect, camera));
        // The shader takes the colour to blend from `empty`.
        let placement = ViewUniform { empty: colour, strength: colour.w, ..Zeroable::zeroed() };
        // These are the parts of the view above, below, left of and right of the spared cells.
        for part in [
            [view.first, view.last.with_y(first.y)],
            [view.first.with_y(last.y), view.last],
            [view.first.with_y(first.y), first.with_y(last.y)],
            [last.with_y(first.y), view.last.with_y(last.y)],
        ] {
            if colour.w > 0.0 && view.within(part).set_scissor(pass) {
                self.programs(CellGrid::Squares).veil.draw(&self.gpu, pass, &placement, &[]);
            }
        }
    }
}

/// Returns the corners of `rect` in pixels, at least one pixel apart, so that even the thinnest world shows.
fn pixels_under(rect: Rect, camera: Camera) -> [DVec2; 2] {
    let [first, last] = camera.corners_of(rect).map(DVec2::round);
    [first, last.max(first + 1.0)]
}

/// A rectangle of whole pixels of the target, which may be empty.
#[derive(Clone, Copy)]
struct PixelRect {
    /// The top left corner.
    first: DVec2,
    /// The bottom right corner, just past the last pixel.
    last: DVec2,
}

impl PixelRect {
    fn of(Viewport { corner, size }: Viewport, target_px: [u32; 2]) -> Self {
        Self { first: DVec2::ZERO, last: glam::UVec2::from(target_px).as_dvec2() }
            .within([corner, corner + size])
    }

    /// Returns the intersection with the rectangle between two corners.
    fn within(self, [first, last]: [DVec2; 2]) -> Self {
        Self { first: self.first.max(first.round()), last: self.last.min(last.round()) }
    }

    /// Sets the scissor rectangle of `pass` to these pixels. Returns false, and sets nothing, if there are none.
    fn set_scissor(self, pass: &mut wgpu::RenderPass<'_>) -> bool {
        let size = self.last - self.first;
        let has_room = size.min_element() > 0.0;
        if has_room {
            pass.set_scissor_rect(self.first.x as u32, self.first.y as u32, size.x as u32, size.y as u32);
        }
        has_room
    }
}
