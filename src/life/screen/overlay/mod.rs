//! What is painted over the cells: the world's edges, its labels and arrows, the tools, and the labelled outlines of
//! objects and bookmarks.

mod annotations;
mod markers;
mod painter;
mod tool_overlay;

use egui::{Rect, Ui};
use painter::OverlayPainter;

use super::geometry::{parts_around, to_point};
use super::tab::Tab;
use crate::life::render::{Camera, Viewport};
use crate::shared::ui::widgets;

/// Paints over `canvas`, and queues the actions of the markers that were clicked. Nothing is painted
/// in the viewport of `minimap`, the minimap's camera, because the minimap's cells have been drawn there.
pub fn paint(ui: &Ui, canvas: Rect, minimap: Option<Camera>, tab: &mut Tab) {
    tab.editor.update_pictures(ui, tab.view.navigator.camera().zoom);
    let parts = match minimap {
        Some(Camera { viewport: Viewport { corner, size }, .. }) => {
            parts_around(canvas, Rect::from_min_max(to_point(corner), to_point(corner + size))).to_vec()
        }
        None => vec![canvas],
    };
    let annotations = annotations::lay_out(ui, canvas, tab);
    let markers = markers::lay_out(ui, canvas, tab);
    tab.queue(markers.clicked);
    tab.explorer.set_marker_areas(markers.clickable_areas);
    // The minimap is where the previous frame laid it out, which may be outside the canvas after a resize.
    for part in parts.into_iter().map(|part| part.intersect(canvas)).filter(Rect::is_positive) {
        let overlay = OverlayPainter {
            painter: ui.painter_at(part),
            copies: tab.navigator().copies(),
            palette: widgets::palette(ui),
        };
        overlay.paint_edges();
        overlay.paint_ring(tab.live_bounds());
        let is_in_part = |shape: &&egui::Shape| shape.visual_bounding_rect().intersects(part);
        overlay.painter.extend(annotations.iter().filter(is_in_part).cloned());
        overlay.paint_tools(&tab.editor, &tab.preview, &tab.status().world.rule);
        overlay.painter.extend(markers.shapes.iter().cloned());
    }
}
