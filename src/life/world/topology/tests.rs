//! Checks suffixes against Golly's behaviour, and the copies of a world beyond its joined edges against the per-cell
//! reference.

use proptest::prelude::*;

use super::*;
use crate::life::world::reference::{any_topology, neighbour, positions, seeded, topology};

#[test]
fn suffixes_are_reduced_as_golly_does() {
    for (written, reduced) in [
        ("t40", "T40,40"),
        ("T10+13, 8", "T10+3,8"),
        ("T10,8-3", "T10,8-3"),
        ("T10+10,8", "T10,8"),
        ("T0,7", "T0,7"),
        ("P30,0", "P30,0"),
        ("K10,8", "K10,8*"),
        ("K10*", "K10*,10"),
        ("K10*+2,8", "K10*+1,8"),
        ("K11*+1,8", "K11*,8"),
        ("C10", "C10,10"),
        ("S9", "S9"),
    ] {
        assert_eq!(topology(written).suffix().as_deref(), Some(reduced));
    }
    for suffix in ["", "T0,0", "P0", "T"] {
        assert_eq!(Topology::from_suffix(suffix), Ok(None));
    }
}

#[test]
fn impossible_worlds_are_refused_with_the_reason() {
    for (suffix, words) in [
        ("K10*,8*", "one side"),
        ("T10*,8", "Klein"),
        ("K10*,8+1", "twisted"),
        ("T10+1,8+1", "one pair"),
        ("T0+1,8", "endless"),
        ("K0,5", "endless"),
        ("C10+1,8", "cannot be shifted"),
        ("S10,8", "square"),
        ("T99999999999999999999", "2,147,483,648"),
        ("X4", "T40,30"),
        ("é", "T40,30"),
    ] {
        let error = Topology::from_suffix(suffix).unwrap_err().to_string();
        assert!(error.contains(words), "{suffix}: {error}");
    }
}

#[test]
fn options_replace_only_what_they_name() {
    let size = Size { width: 6, height: 4 };
    let fallback = Size { width: 50, height: 70 };
    for (original, edges, size, expected) in [
        ("T20+3,20", None, Some(size), "T6+3,4"),
        ("T20+3,20", Some(Edges::Dead), None, "P20,20"),
        ("T0,7", Some(Edges::Dead), None, "P0,7"),
        ("T0,7", Some(Edges::Klein), None, "K50,7*"),
        ("T0,7", Some(Edges::Plane), Some(size), ""),
        ("", None, Some(size), "T6,4"),
        ("", Some(Edges::Torus), None, "T50,70"),
        ("", Some(Edges::Sphere), None, "S70"),
    ] {
        assert_eq!(
            topology(original).overridden(edges, size, fallback),
            Ok(topology(expected)),
            "{original}"
        );
    }
}

#[test]
fn a_rectangle_over_the_corner_wraps_or_is_cut() {
    let rect = Rect { col: -1, row: 6, size: Size { width: 30, height: 4 } };
    // The rectangle has 30 x 4 cells, of which 10 x 2 lie inside a world of 10 x 8.
    let area = |suffix| topology(suffix).pieces_once(rect).map(|piece| piece.rect.size.area()).sum::<u128>();
    assert_eq!(["T10,8", "P10,8", "T0,8", ""].map(area), [40, 20, 120, 120]);
}

proptest! {
    #![proptest_config(seeded(256))]

    /// Stepping a tile with a margin for several generations at once relies on this property.
    #[test]
    fn every_copy_of_a_cell_has_the_cells_neighbours(
        topology in any_topology(1i64..7, 1i64..7), col in -40i64..40, row in -40i64..40,
    ) {
        let around =
            |pos: CellPos| positions(Size { width: 3, height: 3 }).map(move |by| pos.moved(by.col - 1, by.row - 1));
        let sorted = |mut cells: Vec<Option<CellPos>>| {
            cells.sort_by_key(|cell| cell.map(|cell| (cell.row, cell.col)));
            cells
        };
        if let Some(cell) = topology.fold(CellPos { col, row }) {
            prop_assert_eq!(
                sorted(around(CellPos { col, row }).map(|pos| topology.fold(pos)).collect()),
                sorted(around(cell).map(|pos| neighbour(topology, pos)).collect())
            );
        }
        prop_assert_eq!(Topology::from_suffix(&topology.suffix().unwrap()), Ok(Some(topology)));
    }

    #[test]
    fn pieces_cover_a_rectangle_once(topology in any_topology(1i64..9, 1i64..9), far in -1i64 << 60..1 << 60) {
        let rect = Rect { col: far, row: far / 3, size: Size { width: 20, height: 11 } };
        let covered: u128 = topology.pieces(rect).map(|piece| piece.rect.size.area()).sum();
        prop_assert_eq!(covered, if topology.has_seams() { 220 } else { 0 });
    }
}
