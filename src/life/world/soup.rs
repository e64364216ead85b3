//! Random fills. A cell depends only on the seed, the density and its own position, so a soup is the same on every
//! back end and can be generated in any order. The generator must never change, because users note down seeds to
//! get their soups again.

use std::str::FromStr;

use super::{BLOCK_SIDE, Block, BlockPos, CellPos, Cells, Size};
use crate::shared::random::Random;
use crate::shared::text::{Message, msg};

/// The share of cells that are alive, in units of 2^-32.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Density(u64);

impl Density {
    const FULL: u64 = 1 << 32;
    pub const EMPTY: Self = Self(0);
    pub const HALF: Self = Self(Self::FULL / 2);

    /// `share` is clamped to the range 0 to 1.
    pub fn new(share: f64) -> Self {
        Self((share.clamp(0.0, 1.0) * Self::FULL as f64).round() as u64)
    }

    /// Returns the density in units of 2^-32.
    pub fn in_units(self) -> u64 {
        self.0
    }
}

impl FromStr for Density {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
        match text.trim().parse::<f64>() {
            Ok(share) if (0.0..=1.0).contains(&share) => Ok(Self::new(share)),
            _ => Err(msg!("density-unreadable", text = text)),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Soup {
    pub density: Density,
    pub seed: u64,
}

impl Soup {
    /// Returns the top left part of the soup, of the given size.
    pub fn cells(self, size: Size) -> Cells {
        let mut cells = Cells::new(size);
        let (rows, cols) = size.rect().block_ranges();
        for at in rows.flat_map(|row| cols.clone().map(move |col| BlockPos { row, col })) {
            cells.add_block(at, &self.block(at));
        }
        cells
    }

    pub fn block(self, at: BlockPos) -> Block {
        self.square(at.top_left())
    }

    /// Returns the 64 x 64 cells that start at `corner`, which is counted from the soup's top left.
    pub fn square(self, corner: CellPos) -> Block {
        let index = corner.col.div_euclid(BLOCK_SIDE);
        let right = corner.col.rem_euclid(BLOCK_SIDE);
        let key = self.key();
        std::array::from_fn(|line| {
            let word = |index| self.word(key, corner.row + line as i64, index);
            if right == 0 {
                word(index)
            } else {
                word(index) >> right | word(index + 1) << (BLOCK_SIDE - right)
            }
        })
    }

    /// Returns the hash of the seed, from which all random words are derived.
    pub fn key(self) -> u64 {
        Random::nth(self.seed, 0)
    }

    /// Generates 64 cells of a row. Each cell draws a binary fraction one digit at a time, and is alive if that is
    /// below the density. Each digit decides half of the undecided cells, so a word takes about eight draws.
    fn word(self, key: u64, row: i64, index: i64) -> u64 {
        if self.density.0 == Density::FULL {
            return u64::MAX;
        }
        let mut counter = (row as u64) << 32 | (index as u64) << 8;
        let mut alive = 0;
        let mut undecided = u64::MAX;
        let mut digits = self.density.0 as u32;
        while undecided != 0 && digits != 0 {
            let drawn = Random::nth(key, counter);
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

    #[test]
    fn the_share_of_live_cells_is_the_density() {
        for share in [0.0, 0.001, 0.35, 0.5, 0.9, 1.0] {
            let soup = Soup { density: Density::new(share), seed: 7 };
            let words = (0..256).flat_map(|index| soup.block(BlockPos { row: index / 16, col: index % 16 }));
            let found = words.map(|word| f64::from(word.count_ones())).sum::<f64>() / f64::from(1 << 20);
            let deviation = (share * (1.0 - share) / f64::from(1 << 20)).sqrt();
            assert!((found - share).abs() <= 4.0 * deviation, "{found} for {share}");
        }
    }
}
