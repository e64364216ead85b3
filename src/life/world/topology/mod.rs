//! The shape of a world. This is the only module that knows what lies beyond an edge.
//!
//! A pair of joined edges is a *seam*. A world with seams is treated as *unfolded*: as a plane tiled with copies of
//! the world, which are moved, mirrored or rotated so that each seam looks like any other line between cells.
//! Stepping, painting and drawing all work on rectangles of that plane, and ask which [`Piece`]s of the world
//! appear there.

mod suffix;
#[cfg(test)]
mod tests;
mod unfold;

use std::fmt;
use std::str::FromStr;

pub use unfold::Piece;

use super::{CellPos, MAX_COORDINATE, Rect, Size, Xy};
use crate::shared::text::{Message, msg};

/// The kinds of world, named as in options and JSON.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Edges {
    /// Opposite edges are joined.
    #[default]
    Torus,
    /// Beyond the edges are cells that are dead in every generation.
    Dead,
    /// The world is endless, and has no edges.
    Plane,
    /// Opposite edges are joined, one pair after a half twist.
    Klein,
    /// Opposite edges are joined, both pairs after a half twist.
    Cross,
    /// The top edge is joined to the left, and the bottom to the right.
    Sphere,
}

impl Edges {
    pub const ALL: [Self; 6] = [Self::Torus, Self::Dead, Self::Plane, Self::Klein, Self::Cross, Self::Sphere];

    pub fn name(self) -> &'static str {
        ["torus", "dead", "plane", "klein", "cross", "sphere"][self as usize]
    }
}

impl FromStr for Edges {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
        let found = Self::ALL.into_iter().find(|edges| edges.name().eq_ignore_ascii_case(text));
        found.ok_or_else(|| msg!("edges-unreadable", text = text))
    }
}

impl fmt::Display for Edges {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name())
    }
}

/// A pair of opposite edges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Seam {
    TopBottom,
    #[default]
    LeftRight,
}

/// The seam at which a torus is shifted or a Klein bottle is twisted, and the shift there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Join {
    pub seam: Seam,
    /// How far along the seam a cell is displaced when it leaves at the bottom or at the right.
    pub shift: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Topology {
    edges: Edges,
    /// The sides in cells, each `None` if it is endless.
    width: Option<i64>,
    height: Option<i64>,
    join: Join,
}

impl Topology {
    pub const PLANE: Self = Self::plain(Edges::Plane, None, None);

    /// Creates a topology with no shift, without checking it.
    const fn plain(edges: Edges, width: Option<i64>, height: Option<i64>) -> Self {
        Self { edges, width, height, join: Join { seam: Seam::LeftRight, shift: 0 } }
    }

    pub const fn torus(size: Size) -> Self {
        Self::plain(Edges::Torus, Some(size.width), Some(size.height))
    }

    pub const fn with_dead_edges(size: Size) -> Self {
        Self::plain(Edges::Dead, Some(size.width), Some(size.height))
    }

    /// Creates a topology with no shift. The plane ignores `size`, and a sphere must be square.
    pub fn new(edges: Edges, size: Size) -> Result<Self, Message> {
        Self::from_parts(edges, Some(size.width as u64), Some(size.height as u64), Join::default())
    }

    /// Creates any topology. A side of `None` is endless. Shifts are reduced as in Golly, so that equal worlds
    /// compare equal.
    pub fn from_parts(
        edges: Edges,
        width: Option<u64>,
        height: Option<u64>,
        join: Join,
    ) -> Result<Self, Message> {
        if edges == Edges::Plane {
            return Ok(Self::PLANE);
        }
        let size = Size::new(width.unwrap_or(1), height.unwrap_or(1))?;
        let plain = Self::plain(edges, width.map(|_| size.width), height.map(|_| size.height));
        let is_endless = plain.size().is_none();
        let length = if join.seam == Seam::TopBottom { size.width } else { size.height };
        let shift = join.shift % length;
        match edges {
            Edges::Torus | Edges::Dead if width.is_none() && height.is_none() => Ok(Self::PLANE),
            Edges::Torus if join.shift != 0 && is_endless => Err(msg!("topology-endless-shift")),
            Edges::Torus if shift != 0 => Ok(Self { join: Join { shift, ..join }, ..plain }),
            Edges::Torus => Ok(plain),
            Edges::Klein | Edges::Cross | Edges::Sphere if is_endless => Err(msg!("topology-endless-twist")),
            // As in Golly, any nonzero shift becomes 1 on an edge of even length, and 0 on one of odd length.
            Edges::Klein => {
                Ok(Self { join: Join { shift: i64::from(shift != 0 && length % 2 == 0), ..join }, ..plain })
            }
            _ if join.shift != 0 => Err(msg!("topology-no-shift")),
            Edges::Sphere if width != height => Err(msg!("topology-sphere-square", size = size.to_string())),
            Edges::Dead | Edges::Plane | Edges::Cross | Edges::Sphere => Ok(plain),
        }
    }

    /// Returns this topology with the kind and the size replaced by those given. The twist or shift is kept if the
    /// kind stays the same. `fallback` supplies any side that the new kind needs and that is otherwise unknown.
    pub fn overridden(
        self,
        edges: Option<Edges>,
        size: Option<Size>,
        fallback: Size,
    ) -> Result<Self, Message> {
        // Giving the plane only a size turns it into the default kind of finite world.
        let current =
            if self.edges == Edges::Plane && size.is_some() { Edges::default() } else { self.edges };
        let edges = edges.unwrap_or(current);
        if edges == self.edges && size.is_none() {
            return Ok(self);
        }
        let may_be_endless = matches!(edges, Edges::Torus | Edges::Dead) && self.edges != Edges::Plane;
        let fallback = match (edges, fallback.width.max(fallback.height)) {
            (Edges::Sphere, side) => Size { width: side, height: side },
            _ => fallback,
        };
        // A side is the one given, else the current one, else endless if the kind allows that, else the fallback.
        let side = |given: Option<i64>, current: Option<i64>, fallback: i64| {
            given.or(current).or((!may_be_endless).then_some(fallback)).map(|side| side as u64)
        };
        Self::from_parts(
            edges,
            side(size.map(|size| size.width), self.width, fallback.width),
            side(size.map(|size| size.height), self.height, fallback.height),
            if edges == self.edges { self.join } else { Join::default() },
        )
    }

    /// Returns the kind of world, for display and storage. Use the other methods to learn how it behaves.
    pub fn edges(self) -> Edges {
        self.edges
    }

    pub fn join(self) -> Join {
        self.join
    }

    /// Returns the width, or `None` if the world is endless to the left and right.
    pub fn width(self) -> Option<i64> {
        self.width
    }

    /// Returns the height, or `None` if the world is endless upwards and downwards.
    pub fn height(self) -> Option<i64> {
        self.height
    }

    /// Returns the size if both sides are finite.
    pub fn size(self) -> Option<Size> {
        Some(Size { width: self.width?, height: self.height? })
    }

    /// Returns the rectangle of all the world's cells. Its [`Rect::middle_cell`] is the origin of Golly's
    /// coordinates.
    pub fn extent(self) -> Rect {
        let axis = |side: Option<i64>| side.map_or((-MAX_COORDINATE, 2 * MAX_COORDINATE), |side| (0, side));
        let (col, width) = axis(self.width);
        let (row, height) = axis(self.height);
        Rect { col, row, size: Size { width, height } }
    }

    /// Returns a rectangle of the world's size that has `cell` in its middle along the sides whose edges are joined.
    pub fn extent_around(self, cell: CellPos) -> Rect {
        let extent = self.extent();
        if !self.has_seams() {
            return extent;
        }
        let centred = cell.rect().centred(extent.size);
        let col = self.width.map_or(extent.col, |_| centred.col);
        let row = self.height.map_or(extent.row, |_| centred.row);
        Rect { col, row, ..extent }
    }

    /// Returns `rect` stretched from edge to edge along each finite side.
    pub fn across_finite_sides(self, mut rect: Rect) -> Rect {
        if let Some(width) = self.width {
            rect.col = 0;
            rect.size.width = width;
        }
        if let Some(height) = self.height {
            rect.row = 0;
            rect.size.height = height;
        }
        rect
    }

    /// Whether some edges are joined, so that copies of the world lie around it.
    pub fn has_seams(self) -> bool {
        !matches!(self.edges, Edges::Dead | Edges::Plane)
    }

    /// Whether the cells outside [`Self::extent`] stay dead, whatever their neighbours.
    pub fn has_dead_edges(self) -> bool {
        self.edges == Edges::Dead
    }

    /// Whether crossing `seam` leads to a copy that is neither mirrored nor shifted.
    pub fn wraps_plainly(self, seam: Seam) -> bool {
        let side = if seam == Seam::LeftRight { self.width } else { self.height };
        let is_joined_plainly = match self.edges {
            Edges::Torus => self.join.shift == 0 || self.join.seam != seam,
            Edges::Klein => self.join.seam != seam,
            Edges::Dead | Edges::Plane | Edges::Cross | Edges::Sphere => false,
        };
        side.is_some() && is_joined_plainly
    }

    /// Returns the size of a finite torus with no shift, or `None` for any other world.
    pub fn plain_torus(self) -> Option<Size> {
        self.size().filter(|size| self == Self::torus(*size))
    }

    /// Whether the world's cells may be held as a [tree](super::tree), which HashLife can step.
    pub fn suits_trees(self) -> bool {
        self == Self::PLANE || self.plain_torus().is_some()
    }

    /// Whether the bounds of so many `occupied` cells are cheap to find. They are not in a world of over a million
    /// cells with over one in a hundred occupied.
    pub fn has_cheap_bounds(self, occupied: f64) -> bool {
        let area = self.extent().size.area() as f64;
        area <= 1e6 || occupied < area / 100.0
    }

    /// Whether `rect` reaches past the limit of coordinates on an endless side.
    pub fn is_past_limit(self, rect: Rect) -> bool {
        let is_past = |start: i64, end: i64| start < -MAX_COORDINATE || end > MAX_COORDINATE;
        (self.width.is_none() && is_past(rect.col, rect.right()))
            || (self.height.is_none() && is_past(rect.row, rect.bottom()))
    }

    /// Converts to the user's coordinates, which count from the bottom left, or from the middle of an endless side.
    pub fn to_xy(self, pos: CellPos) -> Xy {
        Xy { x: pos.col, y: self.row_of_origin() - pos.row }
    }

    /// Returns the user's coordinates of a rectangle, which are those of its bottom left cell.
    pub fn xy_of_rect(self, rect: Rect) -> Xy {
        self.to_xy(CellPos { col: rect.col, row: rect.bottom() - 1 })
    }

    /// Converts from the user's coordinates. Returns `None` for a position outside the world.
    pub fn to_cell_pos(self, xy: Xy) -> Option<CellPos> {
        let pos = CellPos { col: xy.x, row: self.row_of_origin().checked_sub(xy.y)? };
        self.extent().contains(pos).then_some(pos)
    }

    /// Returns the row at which the user's y is 0.
    fn row_of_origin(self) -> i64 {
        self.height.map_or(0, |height| height - 1)
    }
}
