//! A small set of cells that is cheap to step and to compare.
//!
//! A cell's *age* is its state minus one. Cells in every state but 0 belong to a shape, such as the dying cells of
//! Generations and the wires of WireWorld.

use crate::life::world::{CellPos, Rect, Size, Transform};

/// The longest side of an object, in cells. A row of 128 bits leaves room around it for stepping and for
/// finding neighbours.
pub const LONGEST_SIDE: i64 = 120;

/// A set of cells, cropped to its bounding box. Equal shapes have equal `rows` and `ages` wherever they lie.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BitShape {
    pub corner: CellPos,
    /// The rows from the top down, with bit 0 at the left.
    pub rows: Vec<u128>,
    /// For each binary digit of the ages, from the lowest, the cells that have it, laid out like `rows`. The last one
    /// has cells, so with two states there are none.
    pub ages: Vec<Vec<u128>>,
}

impl BitShape {
    pub const EMPTY: Self = Self { corner: CellPos::ORIGIN, rows: Vec::new(), ages: Vec::new() };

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
        Self { corner: corner.moved(left.into(), top as i64), rows, ages: Vec::new() }
    }

    /// Builds a shape from the cells in `rect`. `row_from` returns the cells from a position rightwards.
    pub fn over(rect: Rect, row_from: impl Fn(CellPos) -> u128) -> Self {
        let mask = u128::MAX >> (128 - rect.size.width);
        Self::new(
            rect.top_left(),
            (rect.row..rect.bottom()).map(|row| row_from(CellPos { col: rect.col, row }) & mask).collect(),
        )
    }

    /// Gives the cells ages of up to so many `digits`. `row_from` returns one digit of the cells from a position
    /// rightwards.
    pub fn set_ages(&mut self, digits: usize, row_from: impl Fn(usize, CellPos) -> u128) {
        self.ages.clear();
        for digit in 0..digits {
            let rows = (0..).zip(&self.rows);
            self.ages
                .push(rows.map(|(down, row)| row & row_from(digit, self.corner.moved(0, down))).collect());
        }
        while self.ages.pop_if(|rows| rows.iter().all(|row| *row == 0)).is_some() {}
    }

    /// Gives each cell the age that it has in `sources`, which must not overlap.
    pub fn with_ages_of(mut self, sources: &[&Self]) -> Self {
        let digits = sources.iter().map(|source| source.ages.len()).max().unwrap_or(0);
        self.set_ages(digits, |digit, start| {
            sources.iter().fold(0, |cells, source| cells | source.age_digit_from(digit, start))
        });
        self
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
        positions_in(&self.rows, self.corner)
    }

    /// Returns the 128 cells from `start` rightwards.
    pub fn row_from(&self, start: CellPos) -> u128 {
        self.bits_from(&self.rows, start)
    }

    fn age_digit_from(&self, digit: usize, start: CellPos) -> u128 {
        self.ages.get(digit).map_or(0, |rows| self.bits_from(rows, start))
    }

    fn bits_from(&self, rows: &[u128], start: CellPos) -> u128 {
        let row = rows.get((start.row - self.corner.row) as usize).copied().unwrap_or(0);
        match (start.col - self.corner.col).clamp(-128, 128) {
            skipped @ 0.. => row.unbounded_shr(skipped as u32),
            before => row.unbounded_shl(-before as u32),
        }
    }

    pub fn contains(&self, pos: CellPos) -> bool {
        self.row_from(pos) & 1 == 1
    }

    pub fn state(&self, pos: CellPos) -> u8 {
        let age = self.ages.iter().rfold(0, |age, rows| age << 1 | self.bits_from(rows, pos) as u8 & 1);
        age + u8::from(self.contains(pos))
    }

    /// Returns the columns and rows by which `earlier` has moved, if this shape is a translation of it.
    pub fn shift_from(&self, earlier: &Self) -> Option<[i64; 2]> {
        (self.rows == earlier.rows && self.ages == earlier.ages)
            .then(|| [self.corner.col - earlier.corner.col, self.corner.row - earlier.corner.row])
    }

    pub fn moved(self, cols: i64, rows: i64) -> Self {
        Self { corner: self.corner.moved(cols, rows), ..self }
    }

    pub fn clipped(&self, rect: Rect) -> Self {
        self.rect()
            .intersection(rect)
            .map_or(Self::EMPTY, |kept| Self::over(kept, |start| self.row_from(start)).with_ages_of(&[self]))
    }

    /// Unites two shapes that do not overlap. Returns `None` if the union would be too large for an object.
    pub fn union(&self, other: &Self) -> Option<Self> {
        Some(self.clone().extended_by(other)?.with_ages_of(&[self, other]))
    }

    /// Like [`Self::union`], but reuses the memory of this shape and drops the ages. The shapes may overlap.
    pub fn extended_by(mut self, other: &Self) -> Option<Self> {
        self.ages.clear();
        if other.is_empty() {
            return is_small(self.rect()).then_some(self);
        }
        if self.is_empty() {
            self.corner = other.corner;
        }
        let rect = self.rect().union(other.rect());
        if !is_small(rect) {
            return None;
        }
        // Both shapes are cropped, so their union fills `rect` and needs no cropping. One of them is always at its left
        // edge, and often both are.
        let offset = |corner: CellPos| ((corner.col - rect.col) as u32, (corner.row - rect.row) as usize);
        let (right, down) = offset(self.corner);
        if right > 0 {
            self.rows.iter_mut().for_each(|row| *row <<= right);
        }
        self.rows.resize(rect.size.height as usize, 0);
        self.rows.rotate_right(down);
        self.corner = rect.top_left();

        let (right, down) = offset(other.corner);
        let pairs = self.rows[down..].iter_mut().zip(&other.rows);
        if right == 0 {
            pairs.for_each(|(united, row)| *united |= row);
        } else {
            pairs.for_each(|(united, row)| *united |= row << right);
        }
        Some(self)
    }

    /// Returns the shape without the cells of `part`, or `None` if it lacks any of them or has it in another state.
    pub fn without(&self, part: &Self) -> Option<Self> {
        let has_part = part.positions().all(|pos| self.state(pos) == part.state(pos));
        let rest = |start| self.row_from(start) & !part.row_from(start);
        has_part.then(|| Self::over(self.rect(), rest).with_ages_of(&[self]))
    }

    pub fn transformed(&self, transform: Transform) -> Self {
        if self.is_empty() {
            return Self::EMPTY;
        }
        let rect = transform.rect(self.rect());
        let turned = |rows: &Vec<u128>| {
            let mut turned = vec![0; rect.size.height as usize];
            for pos in positions_in(rows, self.corner).map(|pos| transform.position(pos)) {
                turned[(pos.row - rect.row) as usize] |= 1 << (pos.col - rect.col);
            }
            turned
        };
        Self {
            corner: rect.top_left(),
            rows: turned(&self.rows),
            ages: self.ages.iter().map(turned).collect(),
        }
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
            groups.push(group.with_ages_of(&[self]));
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
        Self { corner: self.corner.moved(-2, -2), rows, ages: Vec::new() }
    }
}

fn positions_in(rows: &[u128], corner: CellPos) -> impl Iterator<Item = CellPos> {
    (0..).zip(rows).flat_map(move |(down, row)| set_bits(*row).map(move |right| corner.moved(right, down)))
}

/// Returns the 3 x 3 square around `pos`, in reading order.
pub fn square_around(pos: CellPos) -> [CellPos; 9] {
    std::array::from_fn(|index| pos.moved(index as i64 % 3 - 1, index as i64 / 3 - 1))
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
