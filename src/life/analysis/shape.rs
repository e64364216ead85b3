//! A small set of cells that is cheap to step and to compare.

use crate::life::world::{CellPos, Rect, Size, Transform};

/// The longest side of an object, in cells. A row of 128 bits leaves room around it for stepping and for
/// finding neighbours.
pub const LONGEST_SIDE: i64 = 120;

/// A set of live cells, cropped to its bounding box. Equal shapes have equal `rows` wherever they lie.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BitShape {
    pub corner: CellPos,
    /// The rows from the top down, with bit 0 at the left.
    pub rows: Vec<u128>,
}

impl BitShape {
    pub const EMPTY: Self = Self { corner: CellPos::ORIGIN, rows: Vec::new() };

    /// Crops `rows`, which start at `corner` and may have dead cells on every side.
    pub fn new(corner: CellPos, mut rows: Vec<u128>) -> Self {
        while rows.pop_if(|row| *row == 0).is_some() {}
        let Some(top) = rows.iter().position(|row| *row != 0) else { return Self::EMPTY };
        rows.drain(..top);
        let left = rows.iter().fold(0, |all, row| all | row).trailing_zeros();
        // A step leaves a margin of one column most of the time, and a shift by a constant is much faster.
        match left {
            0 => {}
            1 => rows.iter_mut().for_each(|row| *row >>= 1),
            _ => rows.iter_mut().for_each(|row| *row >>= left),
        }
        Self { corner: corner.moved(left.into(), top as i64), rows }
    }

    /// Builds a shape from the cells in `rect`. `row_from` returns the cells from a position rightwards.
    pub fn over(rect: Rect, row_from: impl Fn(CellPos) -> u128) -> Self {
        let mask = u128::MAX >> (128 - rect.size.width);
        Self::new(
            rect.top_left(),
            (rect.row..rect.bottom()).map(|row| row_from(CellPos { col: rect.col, row }) & mask).collect(),
        )
    }

    /// Returns the bounding box, which is a single cell for an empty shape.
    pub fn rect(&self) -> Rect {
        let columns = self.rows.iter().fold(1, |all, row| all | row);
        let size = Size { width: i64::from(columns.ilog2()) + 1, height: self.rows.len().max(1) as i64 };
        Rect::new(self.corner, size)
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Returns the first live cell in reading order.
    pub fn first(&self) -> CellPos {
        self.corner.moved(self.rows.first().map_or(0, |row| row.trailing_zeros()).into(), 0)
    }

    pub fn positions(&self) -> impl Iterator<Item = CellPos> {
        (0..)
            .zip(&self.rows)
            .flat_map(move |(down, row)| set_bits(*row).map(move |right| self.corner.moved(right, down)))
    }

    /// Returns the 128 cells from `start` rightwards.
    pub fn row_from(&self, start: CellPos) -> u128 {
        let row = self.rows.get((start.row - self.corner.row) as usize).copied().unwrap_or(0);
        match (start.col - self.corner.col).clamp(-128, 128) {
            skipped @ 0.. => row.unbounded_shr(skipped as u32),
            before => row.unbounded_shl(-before as u32),
        }
    }

    pub fn contains(&self, pos: CellPos) -> bool {
        self.row_from(pos) & 1 == 1
    }

    /// Returns the columns and rows by which `earlier` has moved, if this shape is a translation of it.
    pub fn shift_from(&self, earlier: &Self) -> Option<[i64; 2]> {
        (self.rows == earlier.rows)
            .then(|| [self.corner.col - earlier.corner.col, self.corner.row - earlier.corner.row])
    }

    pub fn moved(self, cols: i64, rows: i64) -> Self {
        Self { corner: self.corner.moved(cols, rows), ..self }
    }

    pub fn clipped(&self, rect: Rect) -> Self {
        self.rect()
            .intersection(rect)
            .map_or(Self::EMPTY, |kept| Self::over(kept, |start| self.row_from(start)))
    }

    /// Returns `None` if the union would be too large for an object.
    pub fn union(&self, other: &Self) -> Option<Self> {
        if self.is_empty() || other.is_empty() {
            let shape = if self.is_empty() { other } else { self };
            return is_small(shape.rect()).then(|| shape.clone());
        }
        let rect = self.rect().union(other.rect());
        if !is_small(rect) {
            return None;
        }
        // Both shapes are cropped, so their union fills `rect` and needs no cropping.
        let mut rows = vec![0; rect.size.height as usize];
        for shape in [self, other] {
            let right = (shape.corner.col - rect.col) as u32;
            let down = (shape.corner.row - rect.row) as usize;
            let pairs = rows[down..].iter_mut().zip(&shape.rows);
            // One of the shapes is always at the left edge, and often both are.
            if right == 0 {
                pairs.for_each(|(united, row)| *united |= row);
            } else {
                pairs.for_each(|(united, row)| *united |= row << right);
            }
        }
        Some(Self { corner: rect.top_left(), rows })
    }

    /// Returns the shape without the cells of `part`, or `None` if it lacks any of them.
    pub fn without(&self, part: &Self) -> Option<Self> {
        let has_part = part.positions().all(|pos| self.contains(pos));
        has_part.then(|| Self::over(self.rect(), |start| self.row_from(start) & !part.row_from(start)))
    }

    pub fn transformed(&self, transform: Transform) -> Self {
        let rect = transform.rect(self.rect());
        let mut rows = vec![0; rect.size.height as usize];
        for pos in self.positions().map(|pos| transform.position(pos)) {
            rows[(pos.row - rect.row) as usize] |= 1 << (pos.col - rect.col);
        }
        Self::new(rect.top_left(), rows)
    }

    /// Returns the sets of cells that are linked by being within two cells of each other.
    pub fn groups(&self) -> Vec<Self> {
        let mut groups = Vec::new();
        let mut rest = self.clone();
        while !rest.is_empty() {
            let mut group = Self::new(rest.first(), vec![1]);
            loop {
                let reach = group.reach();
                let larger = Self::over(reach.rect(), |start| reach.row_from(start) & rest.row_from(start));
                if larger == group {
                    break;
                }
                group = larger;
            }
            rest = Self::over(rest.rect(), |start| rest.row_from(start) & !group.row_from(start));
            groups.push(group);
        }
        groups
    }

    /// Returns the shape grown by two cells in every direction. Only live cells in that area can interact
    /// with it in the next generation.
    pub fn reach(&self) -> Self {
        if self.is_empty() {
            return Self::EMPTY;
        }
        let mut rows = vec![0; self.rows.len() + 4];
        rows[..self.rows.len()].copy_from_slice(&self.rows);
        // Each row becomes the union of itself and the four above it, with each live cell five times in a row.
        let mut above = [0; 4];
        for row in &mut rows {
            let tall = above.iter().fold(*row, |all, row| all | row);
            above = [*row, above[0], above[1], above[2]];
            let pair = tall | tall << 1;
            *row = pair | pair << 2 | tall << 4;
        }
        Self { corner: self.corner.moved(-2, -2), rows }
    }
}

/// Whether `rect` is small enough for an object.
pub fn is_small(rect: Rect) -> bool {
    rect.size.width.max(rect.size.height) <= LONGEST_SIDE
}

/// Returns the positions of the set bits, from the lowest.
pub fn set_bits(mut bits: u128) -> impl Iterator<Item = i64> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros().into());
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
