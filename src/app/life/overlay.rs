//! What is drawn over the cells: the world's edges, the selection, the paste and the brush.

use egui::{Color32, Painter, Pos2, Stroke, StrokeKind, pos2};
use glam::DVec2;

use super::actions::Tool;
use super::editor::{Editor, to_vector};
use super::ghost::Ghost;
use super::{seam_arrows, stroke};
use crate::app::theme::Palette;
use crate::life::{Rect, Seam, Transform};
use crate::render::{Copies, Grid};

/// Copies closer together than this many points are not outlined.
const CLOSEST_SEAMS: f64 = 24.0;
/// A world has room for the arrows on its edges from this many points a side.
const ROOM_FOR_ARROWS: f64 = 60.0;
/// The radius of the ring round a pattern that is smaller than it, in points.
const RING: f32 = 9.0;

pub struct Overlay<'a> {
    /// Clipped to the camera's viewport.
    pub painter: Painter,
    pub copies: Copies,
    pub palette: &'a Palette,
}

pub fn to_point(point: DVec2) -> Pos2 {
    pos2(point.x as f32, point.y as f32)
}

/// The four parts of `area` around a hole in it.
pub fn around(area: egui::Rect, hole: egui::Rect) -> [egui::Rect; 4] {
    let beside = area.with_min_y(hole.top()).with_max_y(hole.bottom());
    [
        area.with_max_y(hole.top()),
        area.with_min_y(hole.bottom()),
        beside.with_max_x(hole.left()),
        beside.with_min_x(hole.right()),
    ]
}

impl Overlay<'_> {
    /// The corners, clockwise. It is cut to just outside the view: far ones would be beyond the rasteriser's precision.
    fn on_screen(&self, rect: Rect) -> [Pos2; 4] {
        let (camera, near) = (self.copies.camera, self.painter.clip_rect().expand(8.0));
        if camera.grid == Grid::Squares {
            return camera.outline_of(rect).map(|corner| near.clamp(to_point(corner)));
        }
        let [first, last] = [near.min, near.max].map(|corner| camera.cell_at(to_vector(corner)));
        let shown = rect.intersection(Rect::spanning(first, last).grown(2));
        shown.map_or([near.min; 4], |shown| camera.outline_of(shown).map(to_point))
    }

    fn frame(&self, painter: &Painter, rect: Rect, fill: Color32, line: Stroke, kind: StrokeKind) {
        let corners = self.on_screen(rect);
        match self.copies.camera.grid {
            Grid::Squares => painter.rect(egui::Rect::from_points(&corners), 0, fill, line, kind),
            Grid::Hexagons => painter.add(egui::Shape::convex_polygon(corners.to_vec(), fill, line)),
        };
    }

    pub fn edges(&self) {
        let (copies, topology) = (self.copies, self.copies.topology);
        let outline = |rect, strength: f64| {
            let line = Stroke::new(1.0, self.palette.weak.gamma_multiply(strength as f32));
            self.frame(&self.painter, rect, Color32::TRANSPARENT, line, StrokeKind::Middle);
        };
        let sides = topology.extent().size.as_vector() * copies.camera.zoom;
        if copies.are_shown() && sides.min_element() >= CLOSEST_SEAMS {
            let others =
                copies.images(topology.extent()).into_iter().map(|image| image.rect(topology.extent()));
            others.for_each(|copy| outline(copy, 0.16 * (1.0 - copies.absence())));
        }
        // A thinner world would be all outline.
        if sides.min_element() >= 6.0 {
            outline(copies.home(), if topology.has_seams() { 0.3 } else { 0.6 });
        }
        let is_plain = [Seam::LeftRight, Seam::TopBottom].map(|seam| topology.wraps_plainly(seam))
            == [topology.width().is_some(), topology.height().is_some()];
        if !is_plain && sides.min_element() >= ROOM_FOR_ARROWS {
            seam_arrows::paint(
                &self.painter,
                topology,
                copies.home(),
                copies.camera,
                5.0,
                self.palette.panel,
                self.palette,
            );
        }
    }

    /// Draws the eye to a pattern, or a small world, that has shrunk to a dot.
    pub fn ring(&self, bounds: Option<Rect>) {
        let (camera, home) = (self.copies.camera, self.copies.home());
        let length = |rect: Rect| (rect.size.as_vector().max_element() * camera.zoom) as f32;
        let is_small = length(home) < 8.0 * RING && !self.copies.are_shown();
        let Some(dot) = is_small.then_some(home).or(bounds.map(|live| self.copies.nearest(live, false)))
        else {
            return;
        };
        let strength = (1.0 - camera.zoom as f32).min(2.0 - 2.0 * length(dot) / RING);
        let middle = to_point(camera.to_screen(dot.middle()));
        if strength > 0.0 && self.painter.clip_rect().contains(middle) {
            self.painter.circle_stroke(
                middle,
                RING,
                Stroke::new(1.0, self.palette.accent.gamma_multiply(0.6 * strength)),
            );
        }
    }

    /// An image that is not the one in the hand steps back with its copy of the world.
    fn toned(&self, colour: Color32, rect: Rect, image: Transform) -> Color32 {
        let is_foremost =
            image == Transform::IDENTITY || image.rect(rect).intersection(self.copies.home()).is_some();
        if is_foremost { colour } else { colour.gamma_multiply(1.0 - self.copies.toning_down() as f32) }
    }

    pub fn hand(&self, editor: &Editor) {
        let camera = self.copies.camera;
        // What reaches over the seam of a world that shows alone comes in at the other side.
        let within = self.copies.alone().filter(|_| self.copies.topology.has_seams());
        let painter = self.painter.with_clip_rect(within.map_or(egui::Rect::EVERYTHING, |world| {
            egui::Rect::from_points(&self.on_screen(world)).expand(1.5)
        }));
        if let Some(selection) = editor.selection {
            for image in self.copies.images(selection) {
                let accent = self.toned(self.palette.accent, selection, image);
                let (fill, outline) = (accent.gamma_multiply(0.12), Stroke::new(1.5, accent));
                self.frame(&painter, image.rect(selection), fill, outline, StrokeKind::Outside);
            }
        }
        if let Some(ghost) = &editor.ghost {
            let rect = ghost.rect_at(editor.held_at(camera));
            self.copies.images(rect).into_iter().for_each(|image| self.ghost(&painter, ghost, rect, image));
        } else if let Some(pointer) = editor.pointer.filter(|_| editor.tool == Tool::Draw) {
            let square = stroke::brush_square(camera.cell_at(pointer), editor.brush);
            if self.copies.alone().is_some_and(|world| world.intersection(square).is_none()) {
                return;
            }
            let [min, max] = camera.corners_of(square).map(to_point);
            let brush = egui::Rect::from_min_max(min, max);
            let outline = Stroke::new(1.0, self.palette.text.gamma_multiply(0.55));
            if editor.brush > 3 {
                self.painter.circle_stroke(brush.center(), brush.width() / 2.0, outline);
            } else if brush.width() >= 4.0 {
                let radius = (camera.zoom / 5.0) as u8;
                self.painter.rect(brush, radius, Color32::TRANSPARENT, outline, StrokeKind::Middle);
            }
        }
    }

    /// One image of a paste that is held over `rect`, mirrored or turned as its copy of the world is.
    fn ghost(&self, painter: &Painter, ghost: &Ghost, rect: Rect, image: Transform) {
        let colour = self.toned(self.palette.warning, rect, image);
        let outline = Stroke::new(1.0, colour.gamma_multiply(0.6));
        self.frame(painter, image.rect(rect), colour.gamma_multiply(0.07), outline, StrokeKind::Outside);
        let Some(picture) = ghost.picture() else { return };
        let part = picture.part.moved(rect.col, rect.row);
        let mut mesh = egui::Mesh::with_texture(picture.texture.id());
        for pos in self.on_screen(image.rect(part)) {
            let place = self.copies.camera.to_world(to_vector(pos)).transformed(image.inverse());
            let uv = to_point(place.minus(part.corners()[0]) / picture.cells);
            mesh.vertices.push(egui::epaint::Vertex { pos, uv, color: colour.gamma_multiply(0.85) });
        }
        mesh.indices = vec![0, 1, 2, 2, 3, 0];
        painter.add(mesh);
    }
}
