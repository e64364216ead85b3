//! Painting rectangles of cells on the canvas, the world's edges, and the ring around a pattern that is too
//! small to see.
//!
//! A *seam* is a pair of joined edges. Beyond its seams the view may show *copies* of the world.
//! The *home* copy is the one in the middle of the view.

use egui::{Color32, Painter, Pos2, Stroke, StrokeKind};

use crate::life::render::Copies;
use crate::life::screen::geometry::{to_point, to_vector};
use crate::life::screen::seam_arrows;
use crate::life::world::{CellGrid, Rect, Seam};
use crate::shared::ui::theme::Palette;

/// Copies of the world that are narrower than this many points are not outlined.
const NARROWEST_OUTLINED_COPY: f64 = 24.0;
/// A world gets arrows on its edges once its sides are this many points long.
const ROOM_FOR_ARROWS: f64 = 60.0;
/// The radius of the ring around a tiny pattern, in points.
const RING_RADIUS: f32 = 9.0;
/// A world that is thinner than this many points is not outlined, because the outline would hide it.
const THINNEST_OUTLINED_WORLD: f64 = 6.0;
/// Half the width of an arrow on an edge, in points.
const ARROW_HALF_WIDTH: f64 = 5.0;

pub struct OverlayPainter<'a> {
    /// The painter is clipped to the part of the canvas that is being painted.
    pub painter: Painter,
    pub copies: Copies,
    pub palette: &'a Palette,
}

impl OverlayPainter<'_> {
    /// Returns the corners of `rect` on the screen, clockwise. They are clamped to just outside the view,
    /// because distant corners would exceed the rasteriser's precision.
    pub fn corners_on_screen(&self, rect: Rect) -> [Pos2; 4] {
        let camera = self.copies.camera;
        let just_beyond_view = self.painter.clip_rect().expand(8.0);
        if camera.grid == CellGrid::Squares {
            return camera.outline_of(rect).map(|corner| just_beyond_view.clamp(to_point(corner)));
        }
        // Clamping would distort a parallelogram of hexagons, so `rect` is first cut to the cells around the view.
        let [first, last] =
            [just_beyond_view.min, just_beyond_view.max].map(|corner| camera.cell_at(to_vector(corner)));
        let shown = rect.intersection(Rect::spanning(first, last).grown(2));
        shown.map_or([just_beyond_view.min; 4], |shown| camera.outline_of(shown).map(to_point))
    }

    pub fn paint_rect(&self, painter: &Painter, rect: Rect, fill: Color32, line: Stroke, kind: StrokeKind) {
        let corners = self.corners_on_screen(rect);
        match self.copies.camera.grid {
            CellGrid::Squares => painter.rect(egui::Rect::from_points(&corners), 0, fill, line, kind),
            CellGrid::Hexagons => painter.add(egui::Shape::convex_polygon(corners.to_vec(), fill, line)),
        };
    }

    /// Outlines the world and its copies, and shows with arrows how unusual edges are joined.
    pub fn paint_edges(&self) {
        let copies = self.copies;
        let topology = self.copies.topology;
        let outline = |rect, opacity: f64| {
            let line = Stroke::new(1.0, self.palette.weak.gamma_multiply(opacity as f32));
            self.paint_rect(&self.painter, rect, Color32::TRANSPARENT, line, StrokeKind::Middle);
        };
        let sides = topology.extent().size.as_vector() * copies.camera.zoom;
        if copies.are_shown() && sides.min_element() >= NARROWEST_OUTLINED_COPY {
            for image in copies.images(topology.extent()) {
                outline(image.rect(topology.extent()), 0.16 * (1.0 - copies.fade_out()));
            }
        }
        if sides.min_element() >= THINNEST_OUTLINED_WORLD {
            outline(copies.home(), if topology.has_seams() { 0.3 } else { 0.6 });
        }
        // Arrows are left out if every bounded side wraps with neither a twist nor a shift.
        let joins_are_plain = [Seam::LeftRight, Seam::TopBottom].map(|seam| topology.wraps_plainly(seam))
            == [topology.width().is_some(), topology.height().is_some()];
        if !joins_are_plain && sides.min_element() >= ROOM_FOR_ARROWS {
            seam_arrows::paint(
                &self.painter,
                topology,
                copies.home(),
                copies.camera,
                ARROW_HALF_WIDTH,
                self.palette.panel,
                self.palette,
            );
        }
    }

    /// Paints a ring around a pattern or a world that has shrunk to a dot. `bounds` surrounds the live cells.
    pub fn paint_ring(&self, bounds: Option<Rect>) {
        let camera = self.copies.camera;
        let home = self.copies.home();
        let length = |rect: Rect| (rect.size.as_vector().max_element() * camera.zoom) as f32;
        let is_small = length(home) < 8.0 * RING_RADIUS && !self.copies.are_shown();
        let dot = if is_small {
            home
        } else {
            let Some(live) = bounds else { return };
            let upright_only = false;
            self.copies.nearest(live, upright_only)
        };
        // The ring fades out as a cell grows to one point, or as the dot grows to the ring's radius.
        let opacity = (1.0 - camera.zoom as f32).min(2.0 - 2.0 * length(dot) / RING_RADIUS);
        let middle = to_point(camera.to_screen(dot.middle()));
        if opacity > 0.0 && self.painter.clip_rect().contains(middle) {
            self.painter.circle_stroke(
                middle,
                RING_RADIUS,
                Stroke::new(1.0, self.palette.accent.gamma_multiply(0.6 * opacity)),
            );
        }
    }
}
