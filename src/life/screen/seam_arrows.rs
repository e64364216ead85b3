//! Arrows that show how a world's edges are joined. Edges with the same arrow are joined so that their arrows
//! point the same way.

use egui::{Color32, Painter, Stroke};
use glam::DVec2;

use super::geometry::to_point;
use crate::life::render::Camera;
use crate::life::world::{Rect, Size, Topology};
use crate::shared::ui::theme::Palette;

struct EdgeArrow {
    /// The row or column of cells along the edge.
    edge: Rect,
    /// The direction out of the world.
    outwards: DVec2,
    /// The direction in which the arrow points.
    forwards: DVec2,
    /// The positions of the arrowheads along the edge, in half widths.
    heads: &'static [f64],
    colour: Color32,
}

/// Paints the arrows on the edges of `home`, which is the world or a repetition of it. `half_width` is half an
/// arrow's width in points, and `backing` is the colour of a disc that sets the arrow off from the cells.
pub fn paint(
    painter: &Painter,
    topology: Topology,
    home: Rect,
    camera: Camera,
    half_width: f64,
    backing: Color32,
    palette: &Palette,
) {
    if !topology.has_seams() {
        return;
    }
    // In every kind of world, the bottom and left edges are joined to the top and right ones. So only those
    // two get an arrow here, and the transforms to the neighbouring copies carry it to the other edges.
    let world = topology.extent();
    let top = Rect { size: Size { height: 1, ..world.size }, ..world };
    let right = Rect { col: world.right() - 1, size: Size { width: 1, ..world.size }, ..world };
    let top_arrow = EdgeArrow {
        edge: top,
        outwards: DVec2::NEG_Y,
        forwards: DVec2::X,
        heads: &[0.0],
        colour: palette.accent,
    };
    let right_arrow = EdgeArrow {
        edge: right,
        outwards: DVec2::X,
        forwards: DVec2::NEG_Y,
        heads: &[-0.55, 0.55],
        colour: palette.warning,
    };
    // An endless direction has no edges.
    let arrows = [topology.height().map(|_| top_arrow), topology.width().map(|_| right_arrow)];
    let [first, last] = home.corners();
    for EdgeArrow { edge, outwards, forwards, heads, colour } in arrows.into_iter().flatten() {
        for to_copy in topology.pieces(home.grown(1)).map(|piece| piece.to_copy) {
            let arrow_centre = edge.middle().moved(outwards / 2.0).transformed(to_copy);
            let middle = camera.to_screen(arrow_centre);
            if arrow_centre.clamped(first, last) != arrow_centre
                || !painter.clip_rect().contains(to_point(middle))
            {
                continue;
            }
            painter.circle_filled(to_point(middle), 2.0 * half_width as f32, backing);
            let direction = camera.grid.to_plane() * to_copy.orientation.vector(forwards) * half_width;
            for tip in heads.iter().map(|along| middle + direction * (along + 0.5)) {
                let points = [tip - direction + direction.perp(), tip, tip - direction - direction.perp()];
                painter.line(points.map(to_point).to_vec(), Stroke::new(1.6, colour));
            }
        }
    }
}
