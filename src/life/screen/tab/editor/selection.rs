//! The geometry of selections, which may cross the seams where a world's edges are joined.
//!
//! Where a world's edges are joined, the view may show the world repeated beyond them. These repetitions are
//! its *copies*.

use crate::life::render::Copies;
use crate::life::world::{CellPos, Rect, Topology};

/// Returns the rectangle from `anchor` to `corner`. If the world's copies are shown, it may cross seams but
/// is no larger than the world. Otherwise it is cut to the world.
pub fn spanned(anchor: CellPos, corner: CellPos, copies: Copies) -> Option<Rect> {
    if let Some(world) = copies.alone() {
        return Rect::spanning(anchor, corner).intersection(world);
    }
    let world = copies.topology.extent().size;
    let clamped_corner =
        |anchor: i64, corner: i64, side: i64| anchor + (corner - anchor).clamp(1 - side, side - 1);
    let corner = CellPos {
        col: clamped_corner(anchor.col, corner.col, world.width),
        row: clamped_corner(anchor.row, corner.row, world.height),
    };
    Some(Rect::spanning(anchor, corner))
}

/// Returns where a selection that is moved to `rect` ends up, or `None` if it does not fit there. It stops at
/// dead edges, so that it loses no cells.
pub fn moved_into_world(mut rect: Rect, topology: Topology) -> Option<Rect> {
    let world = topology.extent();
    if !topology.has_seams() && world.size.holds(rect.size) {
        rect.col = rect.col.clamp(world.col, world.right() - rect.size.width);
        rect.row = rect.row.clamp(world.row, world.bottom() - rect.size.height);
    }
    fits(rect, topology).then_some(rect)
}

/// Returns whether `rect` is no larger than the world and covers no cell twice. A rectangle around a pole of a
/// sphere, for example, covers some twice.
pub fn fits(rect: Rect, topology: Topology) -> bool {
    let parts: Vec<_> = topology.pieces_once(rect).map(|piece| piece.rect).collect();
    let is_apart = |(index, part): (usize, &Rect)| {
        parts[..index].iter().all(|other| other.intersection(*part).is_none())
    };
    topology.extent().size.holds(rect.size) && parts.iter().enumerate().all(is_apart)
}

#[test]
fn a_selection_may_cross_seams_but_not_overlap_itself() {
    // Tests a square of 7 x 7 cells in the world that Golly's topology suffix describes.
    let fits_in = |suffix, [col, row]: [i64; 2]| {
        fits(CellPos { col, row }.rect().grown(3), Topology::from_suffix(suffix).unwrap().unwrap())
    };
    assert!(fits_in("T20", [0, 0]) && fits_in("K20*,20", [10, 0]) && fits_in("S20", [10, 0]));
    assert!(!fits_in("T6", [0, 0]) && !fits_in("S20", [0, 0]) && !fits_in("C20", [0, 0]));
}
