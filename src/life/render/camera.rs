//! The camera, which maps between cells and the screen, and chooses which area of the world to sample.
//!
//! The engine *samples* a rectangle of *texels*, each the density of a square of 2^level by 2^level cells. Shaders
//! get only small offsets from the camera, which an `f32` can hold.

use glam::DVec2;

use super::WorldPoint;
use crate::life::engine::SampleArea;
use crate::life::world::{CellGrid, CellPos, Rect};

/// Once a cell is smaller than a pixel, a texel is at least this many pixels wide, so that a lone cell makes a visible
/// dot.
const SMALLEST_TEXEL_PX: f64 = 1.4;
/// This many pixels beyond the viewport are sampled too, so that there is something to show while panning.
const MARGIN_PX: f64 = 64.0;

/// A rectangle of the screen, in points or in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    pub corner: DVec2,
    pub size: DVec2,
}

impl Viewport {
    pub fn centre(self) -> DVec2 {
        self.corner + self.size / 2.0
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub viewport: Viewport,
    /// The point of the world in the middle of the viewport.
    pub centre: WorldPoint,
    /// The width of a cell, in the viewport's unit.
    pub zoom: f64,
    pub grid: CellGrid,
}

impl Camera {
    /// Returns the camera that shows all of `rect`, as large as possible.
    pub fn fitting(viewport: Viewport, rect: Rect, grid: CellGrid) -> Self {
        Self {
            viewport,
            centre: rect.middle(),
            zoom: (viewport.size / grid.extent(rect.size)).min_element(),
            grid,
        }
    }

    /// Converts an offset on the screen to columns and rows.
    pub fn in_cells(self, offset: DVec2) -> DVec2 {
        self.grid.to_cells() * offset / self.zoom
    }

    pub fn to_world(self, point: DVec2) -> WorldPoint {
        self.centre.moved(self.in_cells(point - self.viewport.centre()))
    }

    /// Returns the cell that is drawn at a point on the screen.
    pub fn cell_at(self, point: DVec2) -> CellPos {
        let world_point = self.to_world(point);
        world_point.moved(self.grid.nearest(world_point.fraction)).cell
    }

    pub fn to_screen(self, world_point: WorldPoint) -> DVec2 {
        self.viewport.centre() + self.grid.to_plane() * world_point.minus(self.centre) * self.zoom
    }

    /// Returns the top left and the bottom right corner of `rect` on the screen. On a hexagonal grid, `rect`
    /// appears as a parallelogram.
    pub fn corners_of(self, rect: Rect) -> [DVec2; 2] {
        rect.corners().map(|corner| self.to_screen(corner))
    }

    /// Returns all four corners of `rect` on the screen, clockwise from the top left.
    pub fn outline_of(self, rect: Rect) -> [DVec2; 4] {
        let corners = [
            (rect.col, rect.row),
            (rect.right(), rect.row),
            (rect.right(), rect.bottom()),
            (rect.col, rect.bottom()),
        ];
        corners.map(|(col, row)| self.to_screen(WorldPoint::corner_of(CellPos { col, row })))
    }

    /// Returns a rectangle that holds every cell that is at least partly in view.
    pub fn seen(self) -> Rect {
        let Viewport { corner, size } = self.viewport;
        Rect::spanning(self.to_world(corner).cell, self.to_world(corner + size).cell)
    }

    /// Returns the same view in another unit, such as pixels in place of points.
    pub fn scaled(self, factor: f64) -> Self {
        let Viewport { corner, size } = self.viewport;
        Self {
            viewport: Viewport { corner: corner * factor, size: size * factor },
            zoom: self.zoom * factor,
            ..self
        }
    }

    /// Changes the zoom, keeping the same cell under `point`.
    pub fn zoomed_at(self, point: DVec2, zoom: f64) -> Self {
        let by = self.grid.to_cells() * (point - self.viewport.centre()) * (self.zoom.recip() - zoom.recip());
        Self { centre: self.centre.moved(by), zoom, ..self }
    }

    /// Returns the area to sample for a camera in pixels, with a margin, at the finest level that [`SMALLEST_TEXEL_PX`]
    /// allows and that fits a texture of `longest_side` texels. `limit` is the world's rectangle if the world is shown
    /// without the copies beyond its joined edges, and the area then stays within it.
    pub fn sample_area(self, limit: Option<Rect>, longest_side: u32) -> SampleArea {
        let finest_level = if self.zoom >= 1.0 { 0.0 } else { (SMALLEST_TEXEL_PX / self.zoom).log2().ceil() };
        (finest_level as u32..SampleArea::MAX_LEVEL)
            .map(|level| self.area_at(level, limit))
            .find(|area| area.width.max(area.height) <= longest_side)
            .unwrap_or_else(|| self.area_at(SampleArea::MAX_LEVEL, limit))
    }

    /// Returns the area to sample with texels of 2^`level` cells a side.
    fn area_at(self, level: u32, limit: Option<Rect>) -> SampleArea {
        let texel_px = self.zoom * f64::from(level).exp2();
        // `margin`, and `reach` from the middle of the view to the area's edge, are in texels.
        let margin = (MARGIN_PX / texel_px).ceil().max(4.0) as i64;
        let reach = (self.grid.cells_over(self.viewport.size) / 2.0 / texel_px).ceil().as_i64vec2() + margin;
        // This returns the first texel and the number of texels along one axis. `centre` and `limits` are in cells.
        let axis = |centre: i64, reach: i64, limits: Option<[i64; 2]>| {
            // The start is rounded down to a multiple of the margin, so that a small pan needs no new sample.
            let first = ((centre >> level) - reach).div_euclid(margin) * margin;
            let [first, last] = [first, first + 2 * reach + margin].map(|texel| {
                limits.map_or(texel, |[least, most]| texel.clamp(least >> level, most >> level))
            });
            (first, (last - first + 1) as u32)
        };
        let (col, width) =
            axis(self.centre.cell.col, reach.x, limit.map(|rect| [rect.col, rect.right() - 1]));
        let (row, height) =
            axis(self.centre.cell.row, reach.y, limit.map(|rect| [rect.row, rect.bottom() - 1]));
        SampleArea { level, col, row, width, height, repeats: limit.is_none() }
    }

    /// Whether `area` covers every cell in view or, with `limit`, every cell in view within that rectangle.
    pub fn is_covered_by(self, area: SampleArea, limit: Option<Rect>) -> bool {
        let needed = limit.map_or(Some(self.seen()), |rect| rect.intersection(self.seen()));
        needed.is_none_or(|needed| area.cells().holds(needed))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::life::world::reference::seeded;
    use crate::life::world::{CellPos, MAX_COORDINATE, MAX_SIDE, Size};

    const VIEWPORT: Viewport = Viewport { corner: DVec2::new(0.0, 46.0), size: DVec2::new(1280.0, 720.0) };

    proptest! {
        #![proptest_config(seeded(512))]

        #[test]
        fn a_sample_covers_its_camera_and_is_bounded_by_the_screen_size(
            width in 1..=MAX_SIDE, height in 1..3000i64, is_limited: bool,
            grid in prop::sample::select(vec![CellGrid::Squares, CellGrid::Hexagons]),
            col in -MAX_COORDINATE..MAX_COORDINATE, nearness in 0..62, row in -9000..9000i64, power in -61.0..7.0f64,
        ) {
            let limit = is_limited.then(|| Size { width, height }.rect());
            let centre = WorldPoint { cell: CellPos { col: col >> nearness, row }, fraction: DVec2::new(0.99, 0.0) };
            let camera = Camera { viewport: VIEWPORT, centre, zoom: power.exp2(), grid };
            let area = camera.sample_area(limit, 8192);
            prop_assert!(camera.is_covered_by(area, limit), "{area:?}");
            prop_assert!(area.width < 1950 && area.height < 1050);
        }
    }

    #[test]
    fn a_hexagon_has_six_neighbours_at_one_distance_and_is_picked_up_to_its_corners() {
        let camera = Camera {
            viewport: VIEWPORT,
            centre: CellPos::ORIGIN.rect().middle(),
            zoom: 100.0,
            grid: CellGrid::Hexagons,
        };
        for (turn, [col, row]) in [[1, 0], [1, 1], [0, 1], [-1, 0], [-1, -1], [0, -1]].into_iter().enumerate()
        {
            let towards = |degrees: f64, reach: f64| {
                VIEWPORT.centre() + DVec2::from_angle((60.0 * turn as f64 + degrees).to_radians()) * reach
            };
            assert!(
                camera.to_screen(CellPos { col, row }.rect().middle()).distance(towards(0.0, 100.0)) < 1e-9
            );
            // A hexagon that is 100 wide has its corners at 57.7 from its centre, and its sides at 50.
            assert_eq!(
                [towards(30.0, 57.0), towards(0.0, 51.0)].map(|point| camera.cell_at(point)),
                [CellPos::ORIGIN, CellPos { col, row }]
            );
        }
    }

    #[test]
    fn zooming_keeps_the_cell_under_the_pointer() {
        let centre = CellPos { col: 1 << 60, row: 262_000 }.rect().middle();
        let camera = Camera { viewport: VIEWPORT, centre, zoom: 0.01, grid: CellGrid::Hexagons };
        let pointer = DVec2::new(100.0, 700.0);
        let drift = camera.zoomed_at(pointer, 64.0).to_world(pointer).minus(camera.to_world(pointer));
        assert!(drift.length() < 1e-6);
    }
}
