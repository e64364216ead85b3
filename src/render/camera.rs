//! Where the world lies on the screen. Cells are (column, row) in `f64`, not wrapped: a torus is seen
//! as a plane tiled with copies of it. Shaders get only small differences, which `f32` can hold.

use glam::DVec2;

use crate::engine::View;
use crate::life::{Edges, Rect, Size, World};

/// Zoomed out, a texel is at least this many pixels wide, so that a lone cell makes a dot one can see.
const SMALLEST_TEXEL_PX: f64 = 1.4;
/// What is sampled beyond the viewport, to have something to show while panning.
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
    /// The place in the middle of the viewport, in cells.
    pub centre: DVec2,
    /// The side of a cell, in the viewport's unit.
    pub zoom: f64,
}

impl Size {
    pub(crate) fn as_vector(self) -> DVec2 {
        DVec2::new(self.width.into(), self.height.into())
    }
}

impl Rect {
    pub fn corner(self) -> DVec2 {
        DVec2::new(self.col as f64, self.row as f64)
    }

    pub fn middle(self) -> DVec2 {
        self.corner() + self.size.as_vector() / 2.0
    }
}

impl Camera {
    /// Shows all of `rect`, as large as it goes.
    pub fn fitting(viewport: Viewport, rect: Rect) -> Self {
        Self { viewport, centre: rect.middle(), zoom: (viewport.size / rect.size.as_vector()).min_element() }
    }

    pub fn to_cell(self, point: DVec2) -> DVec2 {
        self.centre + (point - self.viewport.centre()) / self.zoom
    }

    pub fn to_screen(self, cell: DVec2) -> DVec2 {
        self.viewport.centre() + (cell - self.centre) * self.zoom
    }

    /// The top left and the bottom right of what is seen, in cells.
    pub fn seen(self) -> [DVec2; 2] {
        [self.viewport.corner, self.viewport.corner + self.viewport.size].map(|point| self.to_cell(point))
    }

    /// The same view in another unit, such as pixels for points.
    pub fn scaled(self, factor: f64) -> Self {
        let Viewport { corner, size } = self.viewport;
        Self {
            viewport: Viewport { corner: corner * factor, size: size * factor },
            zoom: self.zoom * factor,
            ..self
        }
    }

    /// With a new zoom, and the same cell under `point`.
    pub fn zoomed_at(self, point: DVec2, zoom: f64) -> Self {
        Self { centre: self.to_cell(point) - (point - self.viewport.centre()) / zoom, zoom, ..self }
    }

    /// On a torus, the copy of `cell` that is nearest to the centre.
    pub fn nearest_copy(self, cell: DVec2, world: World) -> DVec2 {
        let size = world.size.as_vector();
        match world.edges {
            Edges::Torus => cell + ((self.centre - cell) / size).round() * size,
            Edges::Dead => cell,
        }
    }

    /// The texels that a camera in pixels needs, with a margin, for textures of at most `longest_side`.
    pub fn view(self, world: World, longest_side: u32) -> View {
        let wanted = if self.zoom >= 1.0 { 0.0 } else { (SMALLEST_TEXEL_PX / self.zoom).log2().ceil() };
        let mut views = (wanted.min(18.0) as u32..).map(|level| self.view_at(level, world));
        views.find(|view| view.width.max(view.height) <= longest_side).expect("the top level is one texel")
    }

    fn view_at(self, level: u32, world: World) -> View {
        let texel = f64::from(1 << level);
        let margin = (MARGIN_PX / (self.zoom * texel)).ceil().max(4.0);
        let [first, last] = self.seen();
        let axis = |first: f64, last: f64, cells: u32| {
            let extent = cells.div_ceil(1 << level);
            let start = match world.edges {
                Edges::Torus => (first / texel - margin).rem_euclid(f64::from(cells) / texel),
                Edges::Dead => (first / texel - margin).clamp(0.0, f64::from(extent - 1)),
            };
            // Starts move in steps, so that a small pan needs no new sample.
            let start = ((start / margin).floor() * margin) as u32;
            let length = ((last - first) / texel + 3.0 * margin + 2.0) as u32;
            match world.edges {
                _ if length >= extent => (0, extent),
                Edges::Torus => (start % extent, length),
                Edges::Dead => (start, length.min(extent - start)),
            }
        };
        let (col, width) = axis(first.x, last.x, world.size.width);
        let (row, height) = axis(first.y, last.y, world.size.height);
        View { level, col, row, width, height }
    }

    /// Whether `view` has every texel that is seen.
    pub fn is_covered_by(self, view: View, world: World) -> bool {
        let texel = f64::from(1 << view.level);
        let [first, last] = self.seen();
        let axis = |first: f64, last: f64, start: u32, length: u32, cells: u32| {
            let (from, reach) = (f64::from(start) * texel, f64::from(length) * texel);
            match world.edges {
                _ if length == cells.div_ceil(1 << view.level) => true,
                Edges::Torus => (first - from).rem_euclid(cells.into()) + last - first + texel <= reach,
                Edges::Dead => first.max(0.0) >= from && last.min(cells.into()) <= from + reach,
            }
        };
        axis(first.x, last.x, view.col, view.width, world.size.width)
            && axis(first.y, last.y, view.row, view.height, world.size.height)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::life::reference::seeded;
    use crate::life::{MAX_SIDE, Rule};

    const VIEWPORT: Viewport = Viewport { corner: DVec2::new(0.0, 46.0), size: DVec2::new(1280.0, 720.0) };

    proptest! {
        #![proptest_config(seeded(512))]

        #[test]
        fn a_view_covers_its_camera_and_costs_by_the_pixel(
            width in 1..=MAX_SIDE, height in 1..3000u32, dead: bool,
            col in -3e5..3e5, row in -9e3..9e3, power in -10.0..7.0f64,
        ) {
            let edges = if dead { Edges::Dead } else { Edges::Torus };
            let world = World { size: Size { width, height }, edges, rule: Rule::CONWAY };
            let camera = Camera { viewport: VIEWPORT, centre: DVec2::new(col, row), zoom: power.exp2() };
            let view = camera.view(world, 8192);
            prop_assert!(camera.is_covered_by(view, world), "{view:?}");
            prop_assert!(view.width < 1500 && view.height < 950);
        }
    }

    #[test]
    fn zooming_keeps_the_cell_under_the_pointer() {
        let camera = Camera { viewport: VIEWPORT, centre: DVec2::splat(262_000.5), zoom: 0.01 };
        let pointer = DVec2::new(100.0, 700.0);
        assert!(camera.zoomed_at(pointer, 64.0).to_cell(pointer).distance(camera.to_cell(pointer)) < 1e-6);
    }
}
