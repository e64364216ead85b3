//! The cells under a brush that moves from one cell to another.

use std::sync::Arc;

use glam::I64Vec2;

use crate::document::Edit;
use crate::engine::PasteMode;
use crate::life::{Cells, Size, Spot, World};

/// Diameters in cells.
pub const BRUSHES: [u32; 10] = [1, 2, 3, 5, 9, 17, 33, 65, 129, 257];
/// A long line is cut into pieces of this many cells, so that it costs its length and not its bounding box.
const PIECE: usize = 512;

/// The top left of the brush's square when it is on `cell`.
pub fn brush_corner(cell: I64Vec2, diameter: u32) -> I64Vec2 {
    cell - i64::from((diameter - 1) / 2)
}

/// Edits that paint, or erase, a line without gaps. The ends are not wrapped, so it may cross seams.
pub fn line(from: I64Vec2, to: I64Vec2, diameter: u32, alive: bool, world: World) -> Vec<Edit> {
    let length = (to - from).abs().max_element();
    let along = |index: i64| {
        from + ((to - from).as_dvec2() * index as f64 / length.max(1) as f64).round().as_i64vec2()
    };
    // A wide brush leaves no gaps when it is put down only every few cells.
    let stride = (diameter as usize / 8).max(1);
    let corners: Vec<_> = (0..length)
        .step_by(stride)
        .chain([length])
        .map(|index| brush_corner(along(index), diameter))
        .collect();
    let mode = if alive { PasteMode::Or } else { PasteMode::Erase };
    // A paste covers a torus only once, so no piece may be larger than the world.
    let room = world.size.width.min(world.size.height).saturating_sub(diameter) as usize;
    let pieces = corners.chunks((room.min(PIECE) / stride).max(1)).map(|piece| {
        let (first, last) = (piece[0], piece[piece.len() - 1]);
        let (top_left, reach) = (first.min(last), (first - last).abs().as_uvec2() + diameter);
        let mut cells = Cells::new(Size { width: reach.x, height: reach.y });
        piece.iter().for_each(|corner| stamp(&mut cells, *corner - top_left, diameter));
        Edit::Paste { cells: Arc::new(cells), col: top_left.x, row: top_left.y, mode }
    });
    pieces.collect()
}

/// A disc.
fn stamp(cells: &mut Cells, corner: I64Vec2, diameter: u32) {
    let radius = f64::from(diameter) / 2.0;
    for row in 0..diameter {
        let half_chord = (radius * radius - (f64::from(row) + 0.5 - radius).powi(2)).sqrt();
        let inset = (radius - half_chord).round() as u32;
        cells
            .add_run(Spot { col: corner.x as u32 + inset, row: corner.y as u32 + row }, diameter - 2 * inset);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::document::Backends;
    use crate::engine::BackendChoice;
    use crate::life::{Edges, Rule};

    fn population(side: u32, from: [i64; 2], to: [i64; 2], diameter: u32) -> u64 {
        let world =
            World { size: Size { width: side, height: side }, edges: Edges::Torus, rule: Rule::CONWAY };
        let backends = Backends::new(BackendChoice::Cpu, Some(1), None, None).unwrap();
        let mut engine = backends.engine(world).unwrap();
        line(from.into(), to.into(), diameter, true, world)
            .iter()
            .for_each(|edit| edit.apply(&mut engine, &backends).unwrap());
        engine.population()
    }

    #[test]
    fn a_line_has_one_cell_for_each_step_also_across_seams() {
        assert_eq!(population(4000, [-1500, 700], [1500, -333], 1), 3001);
        assert_eq!(population(10, [0, 0], [29, 4], 1), 30);
    }

    #[test]
    fn brushes_are_discs_and_leave_no_gaps() {
        assert_eq!([1, 2, 3, 5].map(|diameter| population(40, [0, 0], [0, 0], diameter)), [1, 4, 9, 21]);
        assert_eq!(population(300, [0, 0], [300, 0], 33), 300 * 33);
    }
}
