//! Arrows that show how a world's edges are joined: those with the same arrow meet, tip to tip.

use egui::{Color32, Painter, Stroke};
use glam::DVec2;

use super::geometry::to_point;
use crate::life::render::Camera;
use crate::life::world::{Rect, Size, Topology};
use crate::shared::ui::theme::Palette;

/// On the edges of `home`, which is the world or a copy of it. `reach` is half an arrow's width, in points,
/// and `backing` sets it off from the cells.
pub fn paint(
    painter: &Painter,
    topology: Topology,
    home: Rect,
    camera: Camera,
    reach: f64,
    backing: Color32,
    palette: &Palette,
) {
    if !topology.has_seams() {
        return;
    }
    // In every kind of world, the other two edges are joined to these.
    let world = topology.extent();
    let top = Rect { size: Size { height: 1, ..world.size }, ..world };
    let right = Rect { col: world.right() - 1, size: Size { width: 1, ..world.size }, ..world };
    let edges = [
        topology.height().map(|_| (top, DVec2::NEG_Y, DVec2::X, &[0.0][..], palette.accent)),
        topology.width().map(|_| (right, DVec2::X, DVec2::NEG_Y, &[-0.55, 0.55][..], palette.warning)),
    ];
    let [first, last] = home.corners();
    for (edge, outwards, forwards, heads, colour) in edges.into_iter().flatten() {
        for copy in topology.pieces(home.grown(1)).map(|piece| piece.to_copy) {
            let place = edge.middle().moved(outwards / 2.0).transformed(copy);
            let middle = camera.to_screen(place);
            if place.clamped(first, last) != place || !painter.clip_rect().contains(to_point(middle)) {
                continue;
            }
            painter.circle_filled(to_point(middle), 2.0 * reach as f32, backing);
            let way = camera.grid.to_plane() * copy.orientation.vector(forwards) * reach;
            for tip in heads.iter().map(|along| middle + way * (along + 0.5)) {
                let points = [tip - way + way.perp(), tip, tip - way - way.perp()];
                painter.line(points.map(to_point).to_vec(), Stroke::new(1.6, colour));
            }
        }
    }
}
