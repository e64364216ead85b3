//! Sizes, rectangles, and the two kinds of coordinates: [`CellPos`] inside the program, [`Xy`] for users.

use std::fmt;
use std::str::FromStr;

use glam::DVec2;

use crate::shared::text::{Message, msg};

/// The most cells along a finite side.
pub const MAX_SIDE: i64 = 1 << 31;
/// Coordinates on an endless side run from minus this value up to one less than it, so that sums of them fit an `i64`.
pub const MAX_COORDINATE: i64 = 1 << 61;

/// A width and a height in cells, each at least 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub width: i64,
    pub height: i64,
}

impl Size {
    pub const ONE_CELL: Self = Self { width: 1, height: 1 };

    pub fn as_vector(self) -> DVec2 {
        DVec2::new(self.width as f64, self.height as f64)
    }

    /// Creates the size of a world. Fails if a side is zero or larger than [`MAX_SIDE`].
    pub fn new(width: u64, height: u64) -> Result<Self, Message> {
        if width == 0 || height == 0 {
            Err(msg!("size-empty"))
        } else if width.max(height) > MAX_SIDE as u64 {
            Err(msg!("size-past-limit", limit = MAX_SIDE, width = width, height = height))
        } else {
            Ok(Self { width: width as i64, height: height as i64 })
        }
    }

    pub fn area(self) -> u128 {
        self.width as u128 * self.height as u128
    }

    pub fn rect(self) -> Rect {
        Rect::new(CellPos::ORIGIN, self)
    }

    /// Whether `other` fits within this size.
    pub fn holds(self, other: Self) -> bool {
        other.width <= self.width && other.height <= self.height
    }

    /// Returns the largest size that fits within both.
    pub fn min(self, other: Self) -> Self {
        Self { width: self.width.min(other.width), height: self.height.min(other.height) }
    }
}

impl FromStr for Size {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
        // A number that overflows is passed on as `u64::MAX`, so that it is reported as too large.
        let side = |digits: &str| match digits.trim().parse::<u64>() {
            Err(error) if *error.kind() == std::num::IntErrorKind::PosOverflow => Some(u64::MAX),
            parsed => parsed.ok(),
        };
        let (width, height) = text
            .split_once(['x', 'X', '×'])
            .and_then(|(width, height)| side(width).zip(side(height)))
            .ok_or_else(|| msg!("size-unreadable", text = text))?;
        Self::new(width, height)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}x{}", self.width, self.height)
    }
}

/// The position of a cell by column and row, with rows counted downwards as in files, in memory and on screen. A
/// finite side starts at 0, and an endless side has 0 in its middle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CellPos {
    pub col: i64,
    pub row: i64,
}

impl CellPos {
    pub const ORIGIN: Self = Self { col: 0, row: 0 };

    pub fn moved(self, cols: i64, rows: i64) -> Self {
        Self { col: self.col + cols, row: self.row + rows }
    }

    /// Returns the rectangle of this one cell.
    pub fn rect(self) -> Rect {
        Rect::new(self, Size::ONE_CELL)
    }
}

/// The position of a cell as users see and type it, with y counted upwards. [`super::Topology`] converts it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Xy {
    pub x: i64,
    pub y: i64,
}

/// A rectangle of cells. It may lie outside the world, where [`super::Topology`] says what it contains.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    pub col: i64,
    pub row: i64,
    pub size: Size,
}

impl Rect {
    pub fn new(top_left: CellPos, size: Size) -> Self {
        Self { col: top_left.col, row: top_left.row, size }
    }

    /// Returns the smallest rectangle that holds both cells.
    pub fn spanning(one: CellPos, other: CellPos) -> Self {
        let size = Size { width: (one.col - other.col).abs() + 1, height: (one.row - other.row).abs() + 1 };
        Self { col: one.col.min(other.col), row: one.row.min(other.row), size }
    }

    pub fn top_left(self) -> CellPos {
        CellPos { col: self.col, row: self.row }
    }

    /// Returns the last cell inside the rectangle.
    pub fn bottom_right(self) -> CellPos {
        CellPos { col: self.right() - 1, row: self.bottom() - 1 }
    }

    /// Returns the column just past the rectangle.
    pub fn right(self) -> i64 {
        self.col + self.size.width
    }

    /// Returns the row just past the rectangle.
    pub fn bottom(self) -> i64 {
        self.row + self.size.height
    }

    /// Returns the cell in the middle, rounded as in Golly.
    pub fn middle_cell(self) -> CellPos {
        self.top_left().moved(self.size.width / 2, self.size.height / 2)
    }

    /// Returns a rectangle of `size` with the same [`Self::middle_cell`].
    pub fn centred(self, size: Size) -> Self {
        Self::new(self.middle_cell().moved(-(size.width / 2), -(size.height / 2)), size)
    }

    pub fn moved(self, cols: i64, rows: i64) -> Self {
        Self { col: self.col + cols, row: self.row + rows, ..self }
    }

    /// Returns the rectangle with `margin` more cells on every side.
    pub fn grown(self, margin: i64) -> Self {
        Self::spanning(self.top_left().moved(-margin, -margin), self.bottom_right().moved(margin, margin))
    }

    pub fn contains(self, pos: CellPos) -> bool {
        (self.col..self.right()).contains(&pos.col) && (self.row..self.bottom()).contains(&pos.row)
    }

    /// Whether `other` lies entirely within this rectangle.
    pub fn holds(self, other: Self) -> bool {
        self.contains(other.top_left()) && self.contains(other.bottom_right())
    }

    pub fn intersection(self, other: Self) -> Option<Self> {
        let (col, row) = (self.col.max(other.col), self.row.max(other.row));
        let (right, bottom) = (self.right().min(other.right()), self.bottom().min(other.bottom()));
        (col < right && row < bottom).then(|| Self {
            col,
            row,
            size: Size { width: right - col, height: bottom - row },
        })
    }

    /// Returns up to four rectangles that together cover what `hole` leaves of this one.
    pub fn without(self, hole: Self) -> Vec<Self> {
        let Some(hole) = self.intersection(hole) else { return vec![self] };
        let between = |left: i64, top: i64, right: i64, bottom: i64| {
            let size = Size { width: right - left, height: bottom - top };
            (left < right && top < bottom).then_some(Self { col: left, row: top, size })
        };
        let above = between(self.col, self.row, self.right(), hole.row);
        let below = between(self.col, hole.bottom(), self.right(), self.bottom());
        let left = between(self.col, hole.row, hole.col, hole.bottom());
        let right = between(hole.right(), hole.row, self.right(), hole.bottom());
        [above, below, left, right].into_iter().flatten().collect()
    }

    /// Returns the smallest rectangle that holds both.
    pub fn union(self, other: Self) -> Self {
        let (col, row) = (self.col.min(other.col), self.row.min(other.row));
        let (right, bottom) = (self.right().max(other.right()), self.bottom().max(other.bottom()));
        Self { col, row, size: Size { width: right - col, height: bottom - row } }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_read_and_limited() {
        assert_eq!("40 X 30".parse(), Size::new(40, 30));
        assert_eq!("2147483648x1".parse(), Ok(Size { width: MAX_SIDE, height: 1 }));
        for (text, key) in [
            ("40", "size-unreadable"),
            ("-1x4", "size-unreadable"),
            ("0x4", "size-empty"),
            ("2147483649x1", "size-past-limit"),
            ("99999999999999999999999x1", "size-past-limit"),
        ] {
            assert_eq!(text.parse::<Size>().unwrap_err().key(), key);
        }
    }
}
