//! [`Mask`]: the neighbourhood of a Larger than Life rule.
//!
//! A cell's *count* is the sum, over the cells around it, of the *weight* of the place times the weight of the state
//! that is there. Usually a neighbour's place weighs 1, as does state 1, and everything else weighs nothing.

use std::fmt;
use std::ops::RangeInclusive;

use crate::life::world::rule::symmetry::Symmetry;
use crate::shared::text::{Message, msg};

/// The most *runs* in a mask that is spelled out, which are stretches of a row with one weight other than 0. It bounds
/// the work for a cell, so that no dispatch on a GPU runs for long. With weights for the states, a run counts four times.
const MOST_RUNS: usize = 1 << 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Moore,
    VonNeumann,
    Circular,
    L2,
    Checkerboard,
    AlignedCheckerboard,
    Cross,
    Saltire,
    Star,
    Hash,
    Hexagonal,
    Asterisk,
    Tripod,
    Triangular,
    Gaussian,
    /// The rule lists the neighbours.
    Custom,
    /// The rule lists the weight of each place, and perhaps of each state.
    Weighted,
}

/// What the cells are meant to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Grid {
    Squares,
    Hexagons,
    /// A cell whose column and row have an odd sum is upside down, and so is its mask.
    Triangles,
}

impl Shape {
    /// The shapes that a range alone defines.
    pub const NAMED: [Self; 15] = [
        Self::Moore,
        Self::VonNeumann,
        Self::Circular,
        Self::L2,
        Self::Checkerboard,
        Self::AlignedCheckerboard,
        Self::Cross,
        Self::Saltire,
        Self::Star,
        Self::Hash,
        Self::Hexagonal,
        Self::Asterisk,
        Self::Tripod,
        Self::Triangular,
        Self::Gaussian,
    ];

    /// Returns the character that follows the `N` in a rule.
    pub fn letter(self) -> char {
        b"MNC2BD+X*#HA3LG@W"[self as usize].into()
    }

    /// These limits are Golly's.
    pub fn greatest_range(self) -> u32 {
        match self {
            Self::Gaussian => 50,
            Self::Triangular => 250,
            _ => 500,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Mask {
    shape: Shape,
    range: i32,
    grid: Grid,
    /// For a custom or weighted shape, the weight of each place of the square, row by row.
    weights: Vec<i8>,
    /// The weight of each state. If this is empty, state 1 weighs 1 and the others nothing.
    state_weights: Vec<u8>,
    /// The sums of the negative and of the positive weights of the places.
    negative_total: i64,
    positive_total: i64,
}

impl Mask {
    /// `shape` must be one of [`Shape::NAMED`].
    pub fn named(shape: Shape, range: u32) -> Result<Self, Message> {
        let grid = match shape {
            Shape::Hexagonal | Shape::Asterisk | Shape::Tripod => Grid::Hexagons,
            Shape::Triangular => Grid::Triangles,
            _ => Grid::Squares,
        };
        Self::spelled_out(shape, range, grid, Vec::new(), Vec::new())
    }

    /// `weights` must have an entry for each place of the square, unless the shape is a named one.
    pub fn spelled_out(
        shape: Shape,
        range: u32,
        grid: Grid,
        weights: Vec<i8>,
        state_weights: Vec<u8>,
    ) -> Result<Self, Message> {
        check_range(shape, range)?;
        let rows = weights.chunks(2 * range as usize + 1);
        let runs = rows.flat_map(|row| row.chunk_by(i8::eq)).filter(|run| run[0] != 0).count();
        let most_runs = if state_weights.is_empty() { MOST_RUNS } else { MOST_RUNS / 4 };
        if runs > most_runs {
            return Err(msg!("range-rule-too-many-runs", most = most_runs));
        }
        let range = range as i32;
        let mask = Self { shape, range, grid, weights, state_weights, negative_total: 0, positive_total: 0 };
        let mut negative_total = 0;
        let mut positive_total = 0;
        mask.places().map(|[col, row]| i64::from(mask.weight(col, row))).for_each(|weight| {
            negative_total += weight.min(0);
            positive_total += weight.max(0);
        });
        Ok(Self { negative_total, positive_total, ..mask })
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Returns the number after the `R` of the rule.
    pub fn range(&self) -> i32 {
        self.range
    }

    /// Returns how many cells away the furthest neighbour can be. Triangles are half as wide as they are high, so they
    /// reach twice as many cells sideways.
    pub fn reach(&self) -> i32 {
        if self.shape == Shape::Triangular { 2 * self.range } else { self.range }
    }

    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// Lists the offsets, in columns and rows, of all places within reach.
    pub fn places(&self) -> impl Iterator<Item = [i32; 2]> + use<> {
        let reach = self.reach();
        (-self.range..=self.range).flat_map(move |row| (-reach..=reach).map(move |col| [col, row]))
    }

    /// Returns the weight of the place so many columns right of a cell and so many rows below it. Among triangles, this
    /// is for the cells that are not upside down.
    #[inline]
    pub fn weight(&self, col: i32, row: i32) -> i32 {
        let range = self.range;
        let across = col.abs();
        let down = row.abs();
        if across > self.reach() || down > range {
            return 0;
        }
        let is_neighbour = match self.shape {
            Shape::Moore => true,
            Shape::VonNeumann => across + down <= range,
            Shape::Circular => across * across + down * down <= range * range + range,
            Shape::L2 => across * across + down * down <= range * range,
            Shape::Checkerboard => (across + down) % 2 == 1,
            Shape::AlignedCheckerboard => (across + down) % 2 == 0,
            Shape::Cross => col == 0 || row == 0,
            Shape::Saltire => across == down,
            Shape::Star => col == 0 || row == 0 || across == down,
            Shape::Hash => across == 1 || down == 1,
            Shape::Hexagonal => (col - row).abs() <= range,
            Shape::Asterisk => col == 0 || row == 0 || col == row,
            Shape::Tripod => (col == 0 && row < 0) || (row == 0 && col < 0) || (col == row && col > 0),
            Shape::Triangular => across <= 2 * range - down + i32::from(row < 0),
            // Only under the remaining shapes can a cell count itself.
            Shape::Gaussian => return (range + 1 - across) * (range + 1 - down),
            Shape::Custom | Shape::Weighted => {
                return self.weights[((row + range) * (2 * range + 1) + col + range) as usize].into();
            }
        };
        i32::from(is_neighbour && (col, row) != (0, 0))
    }

    pub fn state_weight(&self, state: u8) -> u8 {
        if self.state_weights.is_empty() {
            return u8::from(state == 1);
        }
        self.state_weights.get(usize::from(state)).copied().unwrap_or(0)
    }

    /// Returns the number of states whose weights the rule lists, if it lists any.
    pub fn weighted_states(&self) -> Option<usize> {
        Some(self.state_weights.len()).filter(|count| *count > 0)
    }

    /// Returns the count of a cell in space that is all in `state`.
    pub fn count_amid(&self, state: u8) -> i64 {
        (self.negative_total + self.positive_total) * i64::from(self.state_weight(state))
    }

    /// Returns an interval that has every count that a cell can have.
    pub fn possible_counts(&self) -> RangeInclusive<i64> {
        let heaviest = i64::from(self.state_weights.iter().copied().max().unwrap_or(1));
        self.negative_total * heaviest..=self.positive_total * heaviest
    }

    /// Among triangles, only a symmetry that keeps them upright can qualify.
    pub fn is_unchanged_by(&self, symmetry: Symmetry) -> bool {
        let keeps_weight = |[col, row]: [i32; 2]| {
            let [moved_col, moved_row] = symmetry.step([col.into(), row.into()]);
            self.weight(col, row) == 0
                || self.weight(col, row) == self.weight(moved_col as i32, moved_row as i32)
        };
        (self.grid != Grid::Triangles || symmetry.step([0, 1]) == [0, 1]) && self.places().all(keeps_weight)
    }
}

pub(super) fn check_range(shape: Shape, range: u32) -> Result<(), Message> {
    if !(1..=shape.greatest_range()).contains(&range) {
        return Err(msg!("range-rule-range", range = range, most = shape.greatest_range()));
    }
    Ok(())
}

/// Writes what follows the `N` in a rule.
impl fmt::Display for Mask {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.shape.letter())?;
        match self.shape {
            Shape::Custom => {
                let middle = self.weights.len() / 2;
                for four in [&self.weights[..middle], &self.weights[middle + 1..]].concat().chunks(4) {
                    write!(out, "{:X}", four.iter().fold(0, |digit, weight| 2 * digit + weight))?;
                }
            }
            Shape::Weighted => {
                // The highest bit of a weight's one or two digits is its sign.
                let digits = if self.weights.iter().all(|weight| weight.abs() < 8) { 1 } else { 2 };
                for weight in &self.weights {
                    write!(
                        out,
                        "{:0digits$X}",
                        u8::from(*weight < 0) << (4 * digits - 1) | weight.unsigned_abs()
                    )?;
                }
                out.write_str(if self.state_weights.is_empty() { "" } else { "," })?;
                self.state_weights.iter().try_for_each(|weight| write!(out, "{weight:X}"))?;
            }
            _ => return Ok(()),
        }
        out.write_str(["", "H", "L"][self.grid as usize])
    }
}
