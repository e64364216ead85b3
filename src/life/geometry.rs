//! Sizes, edges, and the two kinds of coordinates: [`Spot`] inside the program, [`Xy`] for users.

use std::fmt;
use std::str::FromStr;

use crate::text::{Message, msg};

/// The most cells along one side of a world.
pub const MAX_SIDE: u32 = 262_144;

/// A width and a height, each from 1 to 262,144 cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub(crate) width: u32,
    pub(crate) height: u32,
}

impl Size {
    /// Fails if a side is zero or past the limit.
    pub fn new(width: u64, height: u64) -> Result<Self, Message> {
        if width == 0 || height == 0 {
            Err(msg!("size-empty"))
        } else if width.max(height) > MAX_SIDE.into() {
            Err(msg!("size-past-limit", limit = MAX_SIDE, width = width, height = height))
        } else {
            Ok(Self { width: width as u32, height: height as u32 })
        }
    }

    /// Cells from left to right.
    pub fn width(self) -> u32 {
        self.width
    }

    /// Cells from bottom to top.
    pub fn height(self) -> u32 {
        self.height
    }

    /// The number of cells.
    pub fn area(self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }

    pub(crate) fn rect(self) -> Rect {
        Rect::new(Spot::ORIGIN, self)
    }

    pub(crate) fn holds(self, other: Self) -> bool {
        other.width <= self.width && other.height <= self.height
    }

    /// Where the top left of `inner` goes to centre it as Golly does; `inner` must fit.
    pub(crate) fn centre(self, inner: Self) -> Spot {
        Spot { col: self.width / 2 - inner.width / 2, row: self.height / 2 - inner.height / 2 }
    }

    /// The cell of a torus that any column and row fall on.
    pub(crate) fn wrap(self, col: i64, row: i64) -> Spot {
        Spot { col: col.rem_euclid(self.width.into()) as u32, row: row.rem_euclid(self.height.into()) as u32 }
    }
}

impl FromStr for Size {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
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

/// What lies beyond the edges of a world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edges {
    /// The opposite edge.
    #[default]
    Torus,
    /// Cells that are dead in every generation.
    Dead,
}

impl FromStr for Edges {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
        match text.to_ascii_lowercase().as_str() {
            "torus" => Ok(Self::Torus),
            "dead" => Ok(Self::Dead),
            _ => Err(msg!("edges-unreadable", text = text)),
        }
    }
}

impl fmt::Display for Edges {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Torus => "torus",
            Self::Dead => "dead",
        })
    }
}

/// A cell counted from the top left, the order of files, memory and screens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    pub col: u32,
    pub row: u32,
}

impl Spot {
    pub const ORIGIN: Self = Self { col: 0, row: 0 };

    pub fn to_xy(self, world: Size) -> Xy {
        Xy { x: self.col, y: world.height - 1 - self.row }
    }
}

/// A cell as users see and type it, counted from the bottom left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Xy {
    pub x: u32,
    pub y: u32,
}

impl Xy {
    /// `None` outside the world.
    pub fn to_spot(self, world: Size) -> Option<Spot> {
        (self.x < world.width && self.y < world.height)
            .then(|| Spot { col: self.x, row: world.height - 1 - self.y })
    }
}

/// A rectangle of cells. It may start anywhere: what lies outside a world wraps on a torus, and is
/// left out where the edges are dead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    pub col: i64,
    pub row: i64,
    pub size: Size,
}

impl Rect {
    pub fn new(top_left: Spot, size: Size) -> Self {
        Self { col: top_left.col.into(), row: top_left.row.into(), size }
    }

    /// One past the last column.
    pub fn right(self) -> i64 {
        self.col + i64::from(self.size.width)
    }

    /// One past the last row.
    pub fn bottom(self) -> i64 {
        self.row + i64::from(self.size.height)
    }

    pub fn moved(self, cols: i64, rows: i64) -> Self {
        Self { col: self.col + cols, row: self.row + rows, ..self }
    }

    pub fn intersection(self, other: Self) -> Option<Self> {
        let (col, row) = (self.col.max(other.col), self.row.max(other.row));
        let (right, bottom) = (self.right().min(other.right()), self.bottom().min(other.bottom()));
        (col < right && row < bottom).then(|| Self {
            col,
            row,
            size: Size { width: (right - col) as u32, height: (bottom - row) as u32 },
        })
    }

    /// Splits at the seams into at most four parts inside the world, each with the place of its top
    /// left within `self`. A rectangle larger than a torus covers it once, from its own top left.
    pub fn parts(self, world: Size, edges: Edges) -> Vec<(Self, Spot)> {
        let mut copies = vec![self];
        if edges == Edges::Torus {
            let size =
                Size { width: self.size.width.min(world.width), height: self.size.height.min(world.height) };
            let first = Self::new(world.wrap(self.col, self.row), size);
            let (left, up) = (-i64::from(world.width), -i64::from(world.height));
            copies = vec![first, first.moved(left, 0), first.moved(0, up), first.moved(left, up)];
        }
        copies
            .into_iter()
            .filter_map(|copy| {
                let part = copy.intersection(world.rect())?;
                Some((part, Spot { col: (part.col - copy.col) as u32, row: (part.row - copy.row) as u32 }))
            })
            .collect()
    }

    /// Strips of at most `rows` rows from the top down, for working on a huge area in little memory.
    pub fn strips(self, rows: u32) -> impl Iterator<Item = Self> {
        (0..self.size.height).step_by(rows as usize).map(move |top| Self {
            size: Size { height: rows.min(self.size.height - top), ..self.size },
            ..self.moved(0, top.into())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_read_and_limited() {
        assert_eq!("40 X 30".parse(), Size::new(40, 30));
        for (text, key) in [
            ("40", "size-unreadable"),
            ("-1x4", "size-unreadable"),
            ("0x4", "size-empty"),
            ("262145x1", "size-past-limit"),
            ("99999999999999999999999x1", "size-past-limit"),
        ] {
            assert_eq!(text.parse::<Size>().unwrap_err().key(), key);
        }
    }

    #[test]
    fn a_rectangle_over_the_corner_wraps_or_is_cut() {
        let world = Size { width: 10, height: 8 };
        let rect = Rect { col: -1, row: 6, size: Size { width: 3, height: 4 } };
        let area = |edges| rect.parts(world, edges).iter().map(|(part, _)| part.size.area()).sum::<u64>();
        assert_eq!((area(Edges::Torus), area(Edges::Dead)), (12, 4));
    }
}
