//! Random fills. A cell depends only on the seed, the density and its own position, so a soup is the same on every
//! back end and can be generated in any order. The generator must never change, because users note down seeds to
//! get their soups again.
//!
//! A soup of many states has the same cells as one of two, each in any state but 0 with equal chances.

use std::fmt;
use std::str::FromStr;

use super::{
    BLOCK_SIDE, Block, BlockPos, CellPos, Cells, EMPTY_BLOCK, MOST_PLANES, Size, pack_states, states,
};
use crate::shared::random::Random;
use crate::shared::text::{Message, msg};

/// The fraction of cells that are alive, in units of 2^-32.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Density(u64);

impl Density {
    const FULL: u64 = 1 << 32;
    pub const EMPTY: Self = Self(0);
    pub const HALF: Self = Self(Self::FULL / 2);

    /// `fraction` is clamped to the range 0 to 1.
    pub fn new(fraction: f64) -> Self {
        Self((fraction.clamp(0.0, 1.0) * Self::FULL as f64).round() as u64)
    }

    /// Fails unless `fraction` is from 0 to 1.
    pub fn checked(fraction: f64) -> Result<Self, Message> {
        if (0.0..=1.0).contains(&fraction) {
            Ok(Self::new(fraction))
        } else {
            Err(msg!("density-unreadable", text = fraction.to_string()))
        }
    }

    #[cfg(feature = "window")]
    pub fn fraction(self) -> f64 {
        self.0 as f64 / Self::FULL as f64
    }

    /// Returns the density in units of 2^-32.
    pub fn in_units(self) -> u64 {
        self.0
    }
}

/// Writes the shortest decimal fraction that is read as the same density.
impl fmt::Display for Density {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fraction = self.0 as f64 / Self::FULL as f64;
        // Ten places tell all units apart.
        let places = (0..10).find(|places| format!("{fraction:.places$}").parse() == Ok(*self)).unwrap_or(10);
        write!(out, "{fraction:.places$}")
    }
}

impl FromStr for Density {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
        match text.trim().parse::<f64>() {
            Ok(fraction) if (0.0..=1.0).contains(&fraction) => Ok(Self::new(fraction)),
            _ => Err(msg!("density-unreadable", text = text)),
        }
    }
}

/// A random pattern that extends right and down from the cell (0, 0).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Soup {
    pub density: Density,
    pub seed: u64,
}

impl Soup {
    /// Returns the top left part of the soup, of the given size, with two states.
    pub fn cells(self, size: Size) -> Cells {
        self.cells_with_states(size, 2)
    }

    /// Does the same as [`Self::cells`] with so many `states`.
    pub fn cells_with_states(self, size: Size, states: u16) -> Cells {
        let mut cells = Cells::new(size);
        let planes = &mut [EMPTY_BLOCK; MOST_PLANES][..states::plane_count(states)];
        let (rows, cols) = size.rect().block_ranges();
        for at in rows.flat_map(|row| cols.clone().map(move |col| BlockPos { row, col })) {
            self.fill_square(at.top_left(), states, planes);
            planes.iter().enumerate().for_each(|(plane, block)| cells.plane_mut(plane).add_block(at, block));
        }
        cells
    }

    /// Replaces the cells of `planes`, which must be enough for so many `states`, by the [square](Self::square) at
    /// `corner`.
    pub fn fill_square(self, corner: CellPos, states: u16, planes: &mut [Block]) {
        planes[0] = self.square(corner);
        if states == 2 {
            return planes[1..].fill(EMPTY_BLOCK);
        }
        // The states have a random sequence of their own, with a position in it for each cell.
        let key = Random::nth(self.seed, 1);
        for line in 0..BLOCK_SIDE as usize {
            let drawn = std::array::from_fn(|offset| {
                let CellPos { col, row } = corner.moved(offset as i64, line as i64);
                let fraction = Random::nth(key, ((row as u64) << 32).wrapping_add(col as u64)) >> 32;
                1 + ((fraction * u64::from(states - 1)) >> 32) as u8
            });
            let occupied = planes[0][line];
            let words = pack_states(&drawn, planes.len());
            planes.iter_mut().zip(words).for_each(|(block, word)| block[line] = word & occupied);
        }
    }

    pub fn block(self, at: BlockPos) -> Block {
        self.square(at.top_left())
    }

    /// Returns the 64 x 64 cells that start at `corner`, which is counted from the soup's top left.
    pub fn square(self, corner: CellPos) -> Block {
        // Unless the square is aligned with the soup's words, each of its rows is cut from two of them.
        let index = corner.col.div_euclid(BLOCK_SIDE);
        let shift = corner.col.rem_euclid(BLOCK_SIDE);
        let key = self.key();
        std::array::from_fn(|line| {
            let word = |index| self.word(key, corner.row + line as i64, index);
            if shift == 0 {
                word(index)
            } else {
                word(index) >> shift | word(index + 1) << (BLOCK_SIDE - shift)
            }
        })
    }

    /// Returns the hash of the seed, from which all random words are derived.
    pub fn key(self) -> u64 {
        Random::nth(self.seed, 0)
    }

    /// Generates the 64 cells of `row` that start at column 64 * `index`. Each cell draws a binary fraction one digit
    /// at a time, and is alive if that is below the density. Each digit decides half of the undecided cells, so a word
    /// takes about eight draws.
    fn word(self, key: u64, row: i64, index: i64) -> u64 {
        if self.density.0 == Density::FULL {
            return u64::MAX;
        }
        // Each word has its own range of 256 positions in the random sequence, as long as `index` is below 2^24.
        let mut counter = (row as u64) << 32 | (index as u64) << 8;
        let mut alive = 0;
        let mut undecided = u64::MAX;
        let mut digits = self.density.0 as u32;
        while undecided != 0 && digits != 0 {
            let drawn = Random::nth(key, counter);
            // This mask is all ones if the density's next digit is 1. A cell that draws 0 against 1 is alive, one that
            // draws 1 against 0 is dead, and the others stay undecided.
            let digit = (digits as i32 >> 31) as u64;
            alive |= undecided & digit & !drawn;
            undecided &= !(drawn ^ digit);
            digits <<= 1;
            counter += 1;
        }
        alive
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::world::StateMap;
    use crate::life::world::reference::positions;

    #[test]
    fn the_cells_of_a_soup_get_every_state_equally_often() {
        let soup = Soup { density: Density::HALF, seed: 7 };
        let size = Size { width: 250, height: 200 };
        for states in [3, 4, 29, 200, 256] {
            let cells = soup.cells_with_states(size, states);
            assert_eq!(cells.mapped(&StateMap::from_fn(|state| state.min(1))), soup.cells(size));
            let mut counts = vec![0; states.into()];
            positions(size).for_each(|pos| counts[usize::from(cells.state(pos))] += 1);
            let mean = cells.population() as f64 / f64::from(states - 1);
            assert!(
                counts[1..].iter().all(|count| (f64::from(*count) - mean).abs() < 4.5 * mean.sqrt()),
                "{states}"
            );
        }
    }

    #[test]
    fn the_fraction_of_live_cells_is_the_density() {
        for fraction in [0.0, 0.001, 0.35, 0.5, 0.9, 1.0] {
            let soup = Soup { density: Density::new(fraction), seed: 7 };
            let words = (0..256).flat_map(|index| soup.block(BlockPos { row: index / 16, col: index % 16 }));
            let found = words.map(|word| f64::from(word.count_ones())).sum::<f64>() / f64::from(1 << 20);
            let deviation = (fraction * (1.0 - fraction) / f64::from(1 << 20)).sqrt();
            assert!((found - fraction).abs() <= 4.0 * deviation, "{found} for {fraction}");
        }
    }
}
