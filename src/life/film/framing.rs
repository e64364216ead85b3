//! A part of the world that a frame must show, and the camera and the size of frame that go with it.

use glam::DVec2;

use crate::life::render::{Camera, Viewport, WorldPoint};
use crate::life::world::{CellGrid, Rect};

/// A GIF whose size is left open is about this long, in pixels, unless its cells would be smaller or larger than the
/// limits below allow.
const USUAL_SIDE: f64 = 640.0;
const LONGEST_SIDE: f64 = 800.0;
const SHORTEST_SIDE: f64 = 48.0;
const LARGEST_CELL: f64 = 16.0;
/// An object gets at least this many cells of room on each side.
const LEAST_MARGIN: i64 = 6;

#[derive(Clone, Copy, Debug)]
pub struct Framing {
    pub centre: WorldPoint,
    /// The width and the height on the screen, in widths of a cell.
    pub extent: DVec2,
}

impl Framing {
    pub fn of(rect: Rect, grid: CellGrid) -> Self {
        Self { centre: rect.middle(), extent: grid.extent(rect.size) }
    }

    /// Frames an object with some room around it.
    pub fn around(rect: Rect, grid: CellGrid) -> Self {
        Self::of(rect.grown((rect.size.width.max(rect.size.height) / 8).max(LEAST_MARGIN)), grid)
    }

    pub fn of_view(camera: Camera) -> Self {
        Self { centre: camera.centre, extent: camera.viewport.size / camera.zoom }
    }

    /// Returns a size in pixels that has this shape, and whole pixels for each cell if the cells are few enough.
    pub fn fitting_size(self) -> [u32; 2] {
        let longest = self.extent.max_element();
        let cell = if longest > LONGEST_SIDE {
            LONGEST_SIDE / longest
        } else {
            (USUAL_SIDE / longest).round().clamp(1.0, LARGEST_CELL)
        };
        (self.extent * cell).ceil().max(DVec2::splat(SHORTEST_SIDE)).as_uvec2().to_array()
    }

    /// Returns the closest camera that shows all of this in a frame of `size` pixels.
    pub fn camera(self, size: [u32; 2], grid: CellGrid) -> Camera {
        let viewport = Viewport { corner: DVec2::ZERO, size: glam::UVec2::from(size).as_dvec2() };
        Camera { viewport, centre: self.centre, zoom: (viewport.size / self.extent).min_element(), grid }
    }
}

/// Changes a camera slightly, so that the edges of the cells lie between pixels. All cells then look alike, and a GIF
/// needs fewer colours. A camera that would have to zoom out much for that stays as it is.
pub fn aligned_to_pixels(camera: Camera) -> Camera {
    let zoom = (camera.zoom + 1e-6).floor();
    if zoom < 0.85 * camera.zoom || camera.grid != CellGrid::Squares {
        return camera;
    }
    let corner = camera.viewport.centre() - camera.centre.fraction * zoom;
    // Rounding a little off the half keeps a camera that lies exactly there from going either way by chance.
    let centre = camera.centre.moved((corner - (corner + 0.499).floor()) / zoom);
    Camera { centre, zoom, ..camera }
}
