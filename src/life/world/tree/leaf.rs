//! The leaves of a tree, which hold 32 x 32 cells, a quarter of a block.

use super::entry::{TableEntry, mixed};
use crate::life::world::Block;

pub const LEAF_LEVEL: u32 = 5;
pub const LEAF_SIDE: usize = 1 << LEAF_LEVEL;

/// One bit for each cell of a leaf: one word per row from the top down, with bit 0 at the left.
#[derive(Clone, Copy)]
pub struct Leaf(pub [u32; LEAF_SIDE]);

/// The same bits, with two rows in each word.
pub type LeafWords = [u64; LEAF_SIDE / 2];

/// This is compiled to a few vector instructions, where comparing the arrays would call the C library.
impl PartialEq for Leaf {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).fold(0, |any, (one, other)| any | (one ^ other)) == 0
    }
}

impl Leaf {
    /// Cuts the middle out of four leaves, which are given row by row.
    #[inline(always)]
    pub fn middle_of(four: [&Self; 4]) -> Self {
        Self::cut_from(&joined(four), LEAF_SIDE / 2, LEAF_SIDE / 2)
    }

    /// Cuts a leaf out of `block`, with its top left at `col` and `row`, each from 0 to 32.
    #[inline(always)]
    pub fn cut_from(block: &Block, col: usize, row: usize) -> Self {
        Self(std::array::from_fn(|line| (block[row + line] >> col) as u32))
    }
}

/// Joins four leaves, given row by row, into a block.
#[inline(always)]
pub fn joined(quarters: [&Leaf; 4]) -> Block {
    let mut block = [0; 2 * LEAF_SIDE];
    for (half, [left, right]) in block.chunks_exact_mut(LEAF_SIDE).zip(quarters.as_chunks().0) {
        for (word, (left, right)) in half.iter_mut().zip(left.0.iter().zip(&right.0)) {
            *word = u64::from(*left) | u64::from(*right) << LEAF_SIDE;
        }
    }
    block
}

// SAFETY: a leaf is its own key.
unsafe impl TableEntry for Leaf {
    const EMPTY: Self = Self([0; LEAF_SIDE]);
    type Key = Self;

    #[inline(always)]
    fn new(key: Self) -> Self {
        key
    }

    #[inline(always)]
    fn key(&self) -> &Self {
        self
    }

    #[inline(always)]
    fn hash_of(key: &Self) -> u64 {
        let pairs: [[u64; 2]; LEAF_SIDE / 4] = bytemuck::cast(key.0);
        (0..).zip(pairs).fold(0, |hash, (salt, pair)| hash.wrapping_add(mixed(pair, salt)))
    }
}
