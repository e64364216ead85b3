//! Leaves with cells in more than two states.
//!
//! A [`Leaf`] has one bit for each cell, so a square with higher states is a *stack* of leaves, one for each bit plane
//! (see `states.rs`). Equal planes are stored once, whichever stacks they are in. The id of a stack has the bit
//! [`STACKED`], and may stand wherever the id of a leaf does. A square with only the states 0 and 1 is never a stack,
//! so a tree of two states has none.

use super::entry::{EMPTY, Id, TableEntry, mixed};
use crate::life::world::MOST_PLANES;

/// No table has this many entries, since the memory of all nodes is limited.
pub const STACKED: Id = 1 << 31;

/// The id of the leaf for each plane.
#[derive(Clone, Copy, PartialEq)]
pub struct Stack(pub [Id; MOST_PLANES]);

impl Stack {
    /// Takes the ids of the first planes. The others are empty.
    #[inline(always)]
    pub fn of(planes: &[Id]) -> Self {
        Self(std::array::from_fn(|plane| planes.get(plane).copied().unwrap_or(EMPTY)))
    }

    /// Returns the number of planes up to the last that is not empty, and at least 1.
    #[inline(always)]
    pub fn height(&self) -> usize {
        self.0.iter().rposition(|id| *id != EMPTY).map_or(1, |last| last + 1)
    }
}

// SAFETY: a stack is its own key.
unsafe impl TableEntry for Stack {
    const EMPTY: Self = Self([EMPTY; MOST_PLANES]);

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
    fn hash_of(&Self([a, b, c, d, e, f, g, h, i]): &Self) -> u64 {
        let low = mixed(bytemuck::cast([a, b, c, d]), 0);
        low.wrapping_add(mixed(bytemuck::cast([e, f, g, h]), u64::from(i) + 1))
    }
}
