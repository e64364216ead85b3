//! Geometry along the two axes of an endless world. One axis may have a finite length, which makes the world
//! a tube if its ends are joined, and a corridor if they are dead edges.
//!
//! Such a joined axis is a *ring*, and the place where its ends meet is its *seam*.

use crate::life::world::{CellPos, Rect, Size, Topology};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Axis {
    Endless,
    /// The axis has this length in cells, and its ends are joined.
    Ring(i64),
    /// The axis has this length in cells, and dead edges at its ends.
    Walled(i64),
}

/// The horizontal axis, then the vertical one.
pub type Axes = [Axis; 2];

/// The extent `start..end` of a rectangle along one axis.
#[derive(Clone, Copy)]
pub struct Span {
    pub start: i64,
    pub end: i64,
}

pub fn axes_of(topology: Topology) -> Axes {
    [topology.width(), topology.height()].map(|length| match length {
        None => Axis::Endless,
        Some(length) if topology.has_dead_edges() => Axis::Walled(length),
        Some(length) => Axis::Ring(length),
    })
}

pub fn spans_of(rect: Rect) -> [Span; 2] {
    [Span { start: rect.col, end: rect.right() }, Span { start: rect.row, end: rect.bottom() }]
}

pub fn rect_of([cols, rows]: [Span; 2]) -> Rect {
    let size = Size { width: cols.end - cols.start, height: rows.end - rows.start };
    Rect::new(CellPos { col: cols.start, row: rows.start }, size)
}

impl Axis {
    /// Maps a coordinate on a ring into `0..length`. On any other axis it is unchanged.
    pub fn wrap(self, coordinate: i128) -> i128 {
        if let Self::Ring(length) = self { coordinate.rem_euclid(length.into()) } else { coordinate }
    }

    fn overlaps(self, one: Span, other: Span) -> bool {
        let starts_within = |inner: Span, outer: Span| {
            let offset = self.wrap(i128::from(inner.start) - i128::from(outer.start));
            (0..i128::from(outer.end - outer.start)).contains(&offset)
        };
        starts_within(one, other) || starts_within(other, one)
    }

    /// Returns a span that covers the cells of `span` without crossing a seam. It may be the whole ring.
    fn without_seam(self, span: Span) -> Span {
        let Self::Ring(length) = self else { return span };
        let start = span.start.rem_euclid(length);
        let end = start + (span.end - span.start);
        if end <= length { Span { start, end } } else { Span { start: 0, end: length } }
    }
}

/// Whether two rectangles have a cell in common, perhaps across a seam.
pub fn overlap(axes: Axes, one: Rect, other: Rect) -> bool {
    (0..2).all(|axis| axes[axis].overlaps(spans_of(one)[axis], spans_of(other)[axis]))
}

/// Returns a rectangle that covers the cells of `rect` and can be compared with others without regard to
/// seams.
pub fn without_seam(axes: Axes, rect: Rect) -> Rect {
    rect_of([0, 1].map(|axis| axes[axis].without_seam(spans_of(rect)[axis])))
}

pub fn wrapped(axes: Axes, pos: CellPos) -> CellPos {
    CellPos { col: axes[0].wrap(pos.col.into()) as i64, row: axes[1].wrap(pos.row.into()) as i64 }
}
