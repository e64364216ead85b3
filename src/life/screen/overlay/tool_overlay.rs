//! Painting what the tools hold: the selection, the paste and its future, the previews of strokes,
//! and the brush's outline.
//!
//! An *image* is the transform that puts a rectangle on one of the copies of the world beyond its joined
//! edges.
//!
//! The *paste* is a pattern that follows the pointer until it is placed.

use egui::{Color32, Painter, Stroke, StrokeKind, TextureId};
use glam::DVec2;

use super::painter::OverlayPainter;
use crate::life::paint::brush_square;
use crate::life::render::theme_colours::state_colour;
use crate::life::screen::geometry::{to_point, to_vector};
use crate::life::screen::tab::{Brush, Editor, FloatingPattern, FloatingPicture, PastePreview, PreviewState};
use crate::life::screen::tools::{BrushMode, Tool};
use crate::life::world::Rule;
use crate::life::world::{CellGrid, CellPos, Rect, Transform};

impl OverlayPainter<'_> {
    /// Dims `colour` as much as the world's copies are dimmed, unless `image` leaves `rect` where it is or
    /// puts it on the undimmed copy in the middle of the view.
    fn dimmed(&self, colour: Color32, rect: Rect, image: Transform) -> Color32 {
        let is_foremost =
            image == Transform::IDENTITY || image.rect(rect).intersection(self.copies.home()).is_some();
        if is_foremost { colour } else { colour.gamma_multiply(1.0 - self.copies.dimming() as f32) }
    }

    pub fn paint_tools(&self, editor: &Editor, preview: &PastePreview, rule: &Rule) {
        let camera = self.copies.camera;
        // If the world is shown without copies, what reaches over one edge comes in at the joined edge, so
        // the painter is clipped to the world.
        let lone_world = self.copies.alone().filter(|_| self.copies.topology.has_seams());
        let painter = self.painter.with_clip_rect(lone_world.map_or(egui::Rect::EVERYTHING, |world| {
            egui::Rect::from_points(&self.corners_on_screen(world)).expand(1.5)
        }));
        for stroke in editor.strokes() {
            let colour = state_colour(self.palette, rule, stroke.state());
            for (rect, texture) in stroke.preview_textures() {
                self.paint_texture(
                    &self.painter,
                    texture,
                    rect,
                    rect.size.as_vector(),
                    Transform::IDENTITY,
                    colour,
                );
            }
        }
        // The cells of a dragged selection stay in the world until it is dropped, so they are veiled.
        if let Some(from) = editor.dragged_from()
            && editor.dragged_cells().is_some()
        {
            self.paint_rect(
                &painter,
                from,
                self.palette.world.gamma_multiply(0.8),
                Stroke::NONE,
                StrokeKind::Outside,
            );
        }
        if let Some(from) = editor.paste().and_then(FloatingPattern::picked_from) {
            for image in self.copies.images(from.rect) {
                self.paint_floating(&painter, from.picture.as_ref(), from.rect, image, self.palette.world);
            }
        }
        self.paint_preview(&painter, preview);
        if let Some(selection) = editor.selection() {
            for image in self.copies.images(selection) {
                let accent = self.dimmed(self.palette.accent, selection, image);
                let fill = accent.gamma_multiply(0.12);
                let outline = Stroke::new(1.5, accent);
                self.paint_rect(&painter, image.rect(selection), fill, outline, StrokeKind::Outside);
                if let Some(cells) = editor.dragged_cells() {
                    self.paint_floating(&painter, cells.picture(), selection, image, accent);
                }
            }
        }
        if let Some(paste) = editor.paste() {
            let rect = paste.rect_at(editor.paste_position(camera));
            for image in self.copies.images(rect) {
                let colour = self.dimmed(self.palette.warning, rect, image);
                let outline = Stroke::new(1.0, colour.gamma_multiply(0.6));
                self.paint_rect(
                    &painter,
                    image.rect(rect),
                    colour.gamma_multiply(0.07),
                    outline,
                    StrokeKind::Outside,
                );
                self.paint_floating(&painter, paste.picture(), rect, image, colour);
            }
        } else if editor.tool() == Tool::Draw && !editor.only_pans() {
            self.paint_brush(editor.brush(), editor.pointer().map(|pointer| camera.cell_at(pointer)));
        }
    }

    /// Paints the future of the paste, and a faint outline of the area within which that is shown.
    fn paint_preview(&self, painter: &Painter, preview: &PastePreview) {
        let PreviewState::Shown(shown) = preview.state() else { return };
        let opacity = if preview.is_out_of_date() { 0.35 } else { 1.0 };
        for image in self.copies.images(shown.area) {
            let tint = self.dimmed(Color32::WHITE.gamma_multiply(opacity), shown.area, image);
            let cells = shown.pictured.size.as_vector();
            self.paint_texture(painter, shown.texture.id(), shown.pictured, cells, image, tint);
            if !shown.area.size.holds(self.copies.topology.extent().size) {
                let outline = Stroke::new(1.0, self.palette.weak.gamma_multiply(0.2));
                self.paint_rect(
                    painter,
                    image.rect(shown.area),
                    Color32::TRANSPARENT,
                    outline,
                    StrokeKind::Outside,
                );
            }
        }
    }

    /// Paints the mirror lines, and the brush's outline at each place where it would paint.
    fn paint_brush(&self, brush: &Brush, cell: Option<CellPos>) {
        let camera = self.copies.camera;
        let mirrors = brush.mirror_transforms(camera.grid);
        for (axes, mirror) in brush.axes().into_iter().cycle().zip(&mirrors) {
            // A mirror's line runs along the direction that it leaves unchanged. A rotation has no such
            // direction.
            let mut directions = [[1, 0], [0, 1], [1, 1], [1, -1]].into_iter();
            if let Some([cols, rows]) =
                directions.find(|[cols, rows]| mirror.orientation.step(*cols, *rows) == [*cols, *rows])
            {
                let direction = (camera.grid.to_plane() * DVec2::new(cols as f64, rows as f64)).normalize();
                // The line is long enough to cross the view from any point in it.
                let ends = [-1.0, 1.0].map(|sign| {
                    to_point(
                        camera.to_screen(axes.middle()) + direction * sign * camera.viewport.size.length(),
                    )
                });
                self.painter.extend(egui::Shape::dashed_line(
                    &ends,
                    Stroke::new(1.0, self.palette.accent.gamma_multiply(0.45)),
                    6.0,
                    6.0,
                ));
            }
        }
        let Some(cell) = cell else { return };
        let rect = match brush.mode {
            BrushMode::Stamp => cell.rect().centred(brush.stamp_size()),
            _ => brush_square(cell, brush.diameter(self.copies)),
        };
        let outline = Stroke::new(1.0, self.palette.text.gamma_multiply(0.8));
        // A line in the colour of empty space under the outline makes it show on a bright soup too.
        let lines = [Stroke::new(3.0, self.palette.world.gamma_multiply(0.6)), outline];
        let footprints = mirrors.iter().map(|mirror| mirror.rect(rect)).chain([rect]);
        for rect in footprints
            .filter(|rect| self.copies.alone().is_none_or(|world| world.intersection(*rect).is_some()))
        {
            let middle = to_point(camera.to_screen(rect.middle()));
            let width = (rect.size.width as f64 * camera.zoom) as f32;
            for line in lines {
                if brush.mode == BrushMode::Stamp {
                    self.paint_rect(&self.painter, rect, Color32::TRANSPARENT, line, StrokeKind::Middle);
                } else if rect.size.width > 3 || camera.grid == CellGrid::Hexagons {
                    self.painter.circle_stroke(middle, (width / 2.0).max(2.0), line);
                } else {
                    let square = egui::Rect::from_center_size(middle, egui::Vec2::splat(width.max(4.0)));
                    self.painter.rect_stroke(square, (camera.zoom / 5.0) as u8, line, StrokeKind::Middle);
                }
            }
        }
    }

    /// Paints one image of the floating cells that lie over `rect`, mirrored or rotated like its copy of the
    /// world.
    fn paint_floating(
        &self,
        painter: &Painter,
        picture: Option<&FloatingPicture>,
        rect: Rect,
        image: Transform,
        colour: Color32,
    ) {
        if let Some(picture) = picture {
            let part = picture.part.moved(rect.col, rect.row);
            let colour = if picture.is_coloured { Color32::from_white_alpha(colour.a()) } else { colour };
            self.paint_texture(
                painter,
                picture.texture.id(),
                part,
                picture.cells,
                image,
                colour.gamma_multiply(0.85),
            );
        }
    }

    /// Paints `texture` over an `image` of `rect`. `texture_cells` is the size in cells that the full texture would
    /// cover.
    fn paint_texture(
        &self,
        painter: &Painter,
        texture: TextureId,
        rect: Rect,
        texture_cells: DVec2,
        image: Transform,
        colour: Color32,
    ) {
        let mut mesh = egui::Mesh::with_texture(texture);
        for pos in self.corners_on_screen(image.rect(rect)) {
            let point = self.copies.camera.to_world(to_vector(pos)).transformed(image.inverse());
            let uv = to_point(point.minus(rect.corners()[0]) / texture_cells);
            mesh.vertices.push(egui::epaint::Vertex { pos, uv, color: colour });
        }
        // Two triangles cover the four corners.
        mesh.indices = vec![0, 1, 2, 2, 3, 0];
        painter.add(mesh);
    }
}
