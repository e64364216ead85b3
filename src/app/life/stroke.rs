//! The cells under a brush that moves from one cell to another.

use std::sync::Arc;

use glam::DVec2;

use crate::document::Edit;
use crate::engine::PasteMode;
use crate::life::{Cells, Rect, Size, Spot};
use crate::render::Copies;

/// Diameters in cells.
pub const BRUSHES: [u32; 10] = [1, 2, 3, 5, 9, 17, 33, 65, 129, 257];
/// A long line is cut into pieces of this many cells, so that it costs its length and not its bounding box.
const PIECE: i64 = 512;
/// Farther out, in points a cell, a flick of the hand would draw millions of cells that nobody can see.
pub const SMALLEST_ZOOM: f64 = 1.0 / 1024.0;

/// The square around a brush that is on `cell`.
pub fn brush_square(cell: Spot, diameter: u32) -> Rect {
    let (side, back) = (i64::from(diameter), i64::from((diameter - 1) / 2));
    Rect::new(cell.moved(-back, -back), Size { width: side, height: side })
}

/// Edits that paint a line in `state`, or erase it for 0, without gaps. It crosses seams wherever copies show beyond them.
pub fn line(from: Spot, to: Spot, diameter: u32, state: u8, copies: Copies) -> Vec<Edit> {
    let way = DVec2::new((to.col - from.col) as f64, (to.row - from.row) as f64);
    let length = way.abs().max_element() as i64;
    let along = |index: i64| {
        let step = (way * index as f64 / length.max(1) as f64).round().as_i64vec2();
        brush_square(from.moved(step.x, step.y), diameter)
    };
    // A wide brush leaves no gaps when it is put down only every few cells.
    let stride = (diameter as usize / 8).max(1);
    let squares: Vec<_> = (0..length).step_by(stride).chain([length]).map(along).collect();
    let mode = if state > 0 { PasteMode::Or } else { PasteMode::Erase };
    // A paste covers a world only once, so no piece that crosses a seam may be larger than it.
    let world = copies.topology.extent().size;
    let room = if copies.are_shown() {
        (world.width.min(world.height) - i64::from(diameter)).clamp(0, PIECE)
    } else {
        PIECE
    };
    let pieces = squares.chunks((room as usize / stride).max(1)).filter_map(|piece| {
        let rect = piece[0].union(piece[piece.len() - 1]);
        let mut cells = Cells::over(copies.alone().map_or(Some(rect), |world| rect.intersection(world))?);
        piece.iter().for_each(|square| stamp(&mut cells, *square));
        Some(Edit::Paste { cells: Arc::new(cells.in_state(state).into()), col: 0, row: 0, mode })
    });
    pieces.collect()
}

/// A disc.
fn stamp(cells: &mut Cells, square: Rect) {
    let diameter = square.size.width;
    let radius = diameter as f64 / 2.0;
    for row in 0..diameter {
        let half_chord = (radius * radius - (row as f64 + 0.5 - radius).powi(2)).sqrt();
        let inset = (radius - half_chord).round() as i64;
        cells.add_run(square.top_left().moved(inset, row), diameter - 2 * inset);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Backend, BackendChoice, Engine};
    use crate::life::{Rule, Topology, World};
    use crate::render::{Camera, Viewport};

    fn painted(suffix: &str, repeats: bool, from: [i64; 2], to: [i64; 2], diameter: u32) -> Engine {
        let topology = Topology::from_suffix(suffix).unwrap().unwrap_or(Topology::PLANE);
        let backend = Backend::choose(BackendChoice::Cpu, Some(1), None, None).unwrap();
        let mut engine = Engine::new(World { topology, rule: Rule::CONWAY }, &backend).unwrap();
        let camera = Camera::fitting(
            Viewport { corner: DVec2::ZERO, size: DVec2::splat(800.0) },
            topology.extent(),
            crate::render::Grid::Squares,
        );
        let [from, to] = [from, to].map(|[col, row]| Spot { col, row });
        for edit in line(from, to, diameter, 1, Copies::new(topology, camera, repeats)) {
            let Edit::Paste { cells, col, row, mode } = edit else { panic!("a stroke only pastes") };
            engine.paste_content(&cells, col, row, mode).unwrap();
        }
        engine
    }

    fn population(suffix: &str, from: [i64; 2], to: [i64; 2], diameter: u32) -> u64 {
        painted(suffix, true, from, to, diameter).population().saturating_u64()
    }

    #[test]
    fn a_line_has_one_cell_for_each_step_also_across_seams() {
        assert_eq!(population("T4000", [-1500, 700], [1500, -333], 1), 3001);
        assert_eq!(population("T10", [0, 0], [29, 4], 1), 30);
        assert_eq!(population("", [1 << 60, -700], [(1 << 60) + 2000, 33], 1), 2001);
    }

    #[test]
    fn a_line_across_any_seam_shows_where_it_was_drawn() {
        for suffix in ["T20+3,16", "K20*,16", "K20,16*+1", "C20,16", "S20"] {
            let mut engine = painted(suffix, true, [15, -4], [23, 4], 1);
            let seen =
                engine.read(Rect::spanning(Spot { col: 15, row: -4 }, Spot { col: 23, row: 4 })).unwrap();
            assert!((0..9).all(|step| seen.get(Spot { col: step, row: step })), "{suffix}");
        }
    }

    #[test]
    fn without_repeats_the_brush_stops_at_the_edge() {
        assert_eq!(painted("T40", false, [35, 5], [44, 5], 1).population(), 5);
        assert_eq!(population("P40", [35, 5], [44, 5], 1), 5);
    }

    #[test]
    fn brushes_are_discs_and_leave_no_gaps() {
        assert_eq!([1, 2, 3, 5].map(|diameter| population("T40", [0, 0], [0, 0], diameter)), [1, 4, 9, 21]);
        assert_eq!(population("T300", [0, 0], [300, 0], 33), 300 * 33);
    }
}
