//! What is drawn over the cells: the world's edges, the selection, the paste and the brush.

use egui::{Color32, Painter, Pos2, Stroke, StrokeKind, pos2};
use glam::DVec2;

use super::actions::Tool;
use super::editor::Editor;
use super::stroke;
use crate::app::theme::Palette;
use crate::life::{Edges, Rect, Size, World};
use crate::render::Camera;

/// Copies of a torus closer together than this many points are not marked.
const CLOSEST_SEAMS: f64 = 24.0;

pub struct Overlay<'a> {
    /// Clipped to the camera's viewport.
    pub painter: Painter,
    pub camera: Camera,
    pub world: World,
    pub palette: &'a Palette,
}

pub fn to_point(point: DVec2) -> Pos2 {
    pos2(point.x as f32, point.y as f32)
}

impl Overlay<'_> {
    fn on_screen(&self, rect: Rect) -> egui::Rect {
        let [min, max] = [rect.corner(), rect.corner() + rect.size.as_vector()]
            .map(|cell| to_point(self.camera.to_screen(cell)));
        egui::Rect::from_min_max(min, max)
    }

    /// Cut to just outside the view: far corners would be beyond the precision of the rasteriser.
    fn near(&self, rect: egui::Rect) -> egui::Rect {
        rect.intersect(self.painter.clip_rect().expand(8.0))
    }

    /// Where `rect` shows: once, or once in each visible copy of a torus.
    fn copies(&self, rect: Rect) -> Vec<egui::Rect> {
        let period = self.world.size.as_vector();
        if self.world.edges == Edges::Dead || period.min_element() * self.camera.zoom < CLOSEST_SEAMS {
            return vec![self.on_screen(rect)];
        }
        let [first, last] = self.camera.seen();
        let from = ((first - rect.corner() - rect.size.as_vector()) / period).ceil().as_i64vec2();
        let to = ((last - rect.corner()) / period).floor().as_i64vec2();
        let Size { width, height } = self.world.size;
        let places = (from.y..=to.y).flat_map(|down| (from.x..=to.x).map(move |right| (right, down)));
        places
            .map(|(right, down)| {
                self.on_screen(rect.moved(right * i64::from(width), down * i64::from(height)))
            })
            .collect()
    }

    pub fn edges(&self) {
        let whole = self.world.size.rect();
        if self.world.edges == Edges::Torus {
            self.dim_other_copies();
        }
        let strength = if self.world.edges == Edges::Torus { 0.22 } else { 0.6 };
        let line = Stroke::new(1.0, self.palette.weak.gamma_multiply(strength));
        for copy in self.copies(whole) {
            self.painter.rect_stroke(self.near(copy), 0, line, StrokeKind::Middle);
        }
    }

    /// Once a torus fits in the view, its copies step back from the one in the middle.
    fn dim_other_copies(&self) {
        let whole = self.world.size.rect();
        let shift =
            (self.camera.nearest_copy(whole.middle(), self.world) - whole.middle()).round().as_i64vec2();
        let (home, view) = (self.on_screen(whole.moved(shift.x, shift.y)), self.painter.clip_rect());
        let strength = ((1.4 - (home.size() / view.size()).max_elem()) / 0.4).clamp(0.0, 1.0);
        let (home, veil) = (home.intersect(view), self.palette.world.gamma_multiply(0.68 * strength));
        let beside = view.with_min_y(home.top()).with_max_y(home.bottom());
        let around = [
            view.with_max_y(home.top()),
            view.with_min_y(home.bottom()),
            beside.with_max_x(home.left()),
            beside.with_min_x(home.right()),
        ];
        for part in around.into_iter().filter(|part| strength > 0.0 && part.is_positive()) {
            let mut mesh = egui::Mesh::default();
            mesh.add_colored_rect(part, veil);
            self.painter.add(mesh);
        }
    }

    pub fn hand(&self, editor: &Editor) {
        let accent = self.palette.accent;
        for copy in editor.selection.iter().flat_map(|selection| self.copies(*selection)) {
            self.painter.rect(
                self.near(copy),
                0,
                accent.gamma_multiply(0.12),
                Stroke::new(1.5, accent),
                StrokeKind::Outside,
            );
        }
        if let Some(ghost) = &editor.ghost {
            let held_at = editor.held_at(self.camera);
            let colour = self.palette.warning;
            for copy in self.copies(ghost.rect_at(held_at)) {
                let outline = Stroke::new(1.0, colour.gamma_multiply(0.6));
                self.painter.rect(
                    self.near(copy),
                    0,
                    colour.gamma_multiply(0.07),
                    outline,
                    StrokeKind::Outside,
                );
                let whole = egui::Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
                self.painter.image(ghost.texture.id(), copy, whole, colour.gamma_multiply(0.85));
            }
        } else if let Some(pointer) = editor.pointer.filter(|_| editor.tool == Tool::Draw) {
            let corner =
                stroke::brush_corner(self.camera.to_cell(pointer).floor().as_i64vec2(), editor.brush);
            let size = Size { width: editor.brush, height: editor.brush };
            let brush = self.on_screen(Rect { col: corner.x, row: corner.y, size });
            let outline = Stroke::new(1.0, self.palette.text.gamma_multiply(0.55));
            if editor.brush > 3 {
                self.painter.circle_stroke(brush.center(), brush.width() / 2.0, outline);
            } else if brush.width() >= 4.0 {
                let radius = (self.camera.zoom / 5.0) as u8;
                self.painter.rect(brush, radius, Color32::TRANSPARENT, outline, StrokeKind::Middle);
            }
        }
    }
}
