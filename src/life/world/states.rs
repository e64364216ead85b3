//! Cells with more than two states, stored as bit *planes*.
//!
//! Plane 0 has every cell that is not in state 0, so counting and bounding need no other plane. The further planes hold
//! the binary digits of a cell's *age*, which is its state minus one, and so 0 for state 1. Plane 1 thus has the
//! cells in the even states from 2 up.

use super::{Block, BlockPos, CellPos, Cells, EMPTY_BLOCK};

/// Plane 0, and the eight digits of an age.
pub const MOST_PLANES: usize = 9;

/// Returns a mask with bit n set if a cell in `state` has its bit set in plane n.
#[inline]
pub fn plane_bits(state: u8) -> usize {
    state.checked_sub(1).map_or(0, |age| 1 | usize::from(age) << 1)
}

/// Returns the planes in which a cell in `state` has its bit set.
pub fn planes_of(state: u8) -> impl Iterator<Item = usize> {
    let planes = plane_bits(state);
    (0..MOST_PLANES).filter(move |plane| planes >> plane & 1 == 1)
}

/// Returns the number of planes that the states up to `highest` need.
pub fn planes_for(highest: u8) -> usize {
    plane_count(u16::from(highest.max(1)) + 1)
}

/// The lowest bit of each byte of a word.
const LOW_BITS: u64 = u64::from_ne_bytes([1; 8]);

/// Returns the states of 64 cells, given a word of each of their `planes`.
#[inline]
pub fn unpack_states(planes: impl Iterator<Item = u64>) -> [u8; 64] {
    /// Each bit of the index becomes a byte.
    static SPREAD: [u64; 256] = {
        let mut table = [0; 256];
        let mut bits = 1;
        while bits < 256 {
            table[bits] = table[bits / 2] << 8 | bits as u64 & 1;
            bits += 1;
        }
        table
    };
    let mut groups = [0u64; 8];
    for (plane, word) in planes.enumerate().filter(|(_, word)| *word != 0) {
        for (group, bits) in groups.iter_mut().zip(word.to_le_bytes()) {
            *group = group.wrapping_add(SPREAD[usize::from(bits)] << plane.saturating_sub(1));
        }
    }
    bytemuck::cast(groups.map(u64::to_le))
}

/// Does the opposite of [`unpack_states`], for states that fit in `plane_count` planes.
#[inline]
pub fn pack_states(states: &[u8; 64], plane_count: usize) -> [u64; MOST_PLANES] {
    let digit_of_each = |bytes: &[u8; 64], digit: usize| {
        // The product has the digits of eight bytes side by side in its highest byte.
        let pack = |group: u64| (group >> digit & LOW_BITS).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        let groups: [u64; 8] = bytemuck::cast(*bytes);
        u64::from_le_bytes(groups.map(|group| pack(u64::from_le(group)) as u8))
    };
    let ages = states.map(|state| state.saturating_sub(1));
    let mut planes = [0; MOST_PLANES];
    planes[0] = digit_of_each(&states.map(|state| state.min(1)), 0);
    for (digit, plane) in planes[1..plane_count].iter_mut().enumerate() {
        *plane = digit_of_each(&ages, digit);
    }
    planes
}

/// Returns the highest state among the cells of `planes`.
pub fn highest_state_in<const WORDS: usize>(planes: &[[u64; WORDS]]) -> u8 {
    let mut candidates = planes[0];
    let mut age = 0u8;
    for digit in planes[1..].iter().rev() {
        let with_digit: [u64; WORDS] = std::array::from_fn(|word| candidates[word] & digit[word]);
        age <<= 1;
        if has_cells(&with_digit) {
            candidates = with_digit;
            age |= 1;
        }
    }
    age.saturating_add(has_cells(&candidates).into())
}

/// Calls `visit` with each state that occurs in `planes`, including state 0, and with a mask of its cells.
pub(super) fn for_each_state<const WORDS: usize>(
    planes: &[[u64; WORDS]],
    visit: &mut impl FnMut(u8, &[u64; WORDS]),
) {
    visit(0, &planes[0].map(|word| !word));
    for_each_occupied_state(planes, visit);
}

/// Does the same as [`for_each_state`], but leaves out state 0.
pub fn for_each_occupied_state<const WORDS: usize>(
    planes: &[[u64; WORDS]],
    visit: &mut impl FnMut(u8, &[u64; WORDS]),
) {
    for_each_age(&planes[1..], 0, &planes[0], visit);
}

/// Divides `cells` by the remaining `digits` of their ages. `age` has the higher digits, which they share.
pub(super) fn for_each_age<const WORDS: usize>(
    digits: &[[u64; WORDS]],
    age: u8,
    cells: &[u64; WORDS],
    visit: &mut impl FnMut(u8, &[u64; WORDS]),
) {
    if !has_cells(cells) {
        return;
    }
    let Some((digit, lower)) = digits.split_last() else { return visit(age.saturating_add(1), cells) };
    for_each_age(lower, age << 1, &std::array::from_fn(|word| cells[word] & !digit[word]), visit);
    for_each_age(lower, age << 1 | 1, &std::array::from_fn(|word| cells[word] & digit[word]), visit);
}

fn has_cells(words: &[u64]) -> bool {
    words.iter().fold(0, |any, word| any | word) != 0
}

/// Returns the age of the highest of so many `states`.
pub(super) fn last_age(states: u16) -> u32 {
    u32::from(states) - 2
}

/// Counts plane 0, and a plane for each binary digit of the highest age.
pub(super) fn plane_count(states: u16) -> usize {
    1 + (u32::BITS - last_age(states).leading_zeros()) as usize
}

impl Cells {
    /// Iterates over the planes from plane 0, which is `self`. Empty planes at the end may be missing.
    pub fn planes(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(&self.age_planes)
    }

    /// Returns a plane, which is created if it is missing.
    pub fn plane_mut(&mut self, plane: usize) -> &mut Self {
        let Some(index) = plane.checked_sub(1) else { return self };
        let rect = self.rect();
        self.age_planes.resize_with(self.age_planes.len().max(plane), || Self::over(rect));
        &mut self.age_planes[index]
    }

    pub fn into_planes(mut self) -> impl Iterator<Item = Self> {
        let age_planes = std::mem::take(&mut self.age_planes);
        std::iter::once(self).chain(age_planes)
    }

    pub fn state(&self, pos: CellPos) -> u8 {
        let age = self.age_planes.iter().rfold(0, |age, plane| age << 1 | u8::from(plane.get(pos)));
        age.saturating_add(self.get(pos).into())
    }

    /// Returns the state of each cell of a block, row by row.
    pub fn states_in(&self, at: BlockPos) -> [[u8; 64]; 64] {
        let planes: Vec<_> = self.planes().map(|plane| plane.block(at)).collect();
        std::array::from_fn(|row| unpack_states(planes.iter().map(|block| block[row])))
    }

    /// Puts all the cells, which must be in state 1, into `state`.
    pub fn in_state(mut self, state: u8) -> Self {
        if state > 1 {
            let alive = self.clone();
            planes_of(state).skip(1).for_each(|plane| *self.plane_mut(plane) = alive.clone());
        }
        self
    }

    /// Returns every plane of a block.
    pub fn planes_in(&self, at: BlockPos) -> [Block; MOST_PLANES] {
        let mut planes = [EMPTY_BLOCK; MOST_PLANES];
        planes.iter_mut().zip(self.planes()).for_each(|(block, plane)| *block = *plane.block(at));
        planes
    }

    /// Returns the highest state of any cell.
    pub fn highest_state(&self) -> u8 {
        // The cells of the last plane in use have a digit that no others have.
        let Some(last) = self.age_planes.iter().rfind(|plane| !plane.is_empty()) else {
            return u8::from(!self.is_empty());
        };
        last.blocks().map(|(at, _)| highest_state_in(&self.planes_in(at))).fold(0, u8::max)
    }

    /// Returns the number of cells in the even states from 2 up.
    pub fn in_even_states(&self) -> u64 {
        self.age_planes.first().map_or(0, Self::population)
    }

    /// Returns a mask of the cells of a block that are older than `age`.
    pub fn older_than(&self, age: u32, at: BlockPos) -> Block {
        let mut older = [0; 64];
        // Ages are compared from the lowest digit up, so each digit that differs overrides the earlier ones.
        for (digit, plane) in self.age_planes.iter().enumerate() {
            for (older, word) in older.iter_mut().zip(plane.block(at)) {
                *older = if age >> digit & 1 == 1 { *older & word } else { *older | word };
            }
        }
        // If `age` has more digits than there are planes, no cell is older.
        if age >> self.age_planes.len() == 0 { older } else { [0; 64] }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::life::world::reference::{any_states, cells_with_states, positions, seeded, state_soup};
    use crate::life::world::{BlockPos, Size, StateMap};

    const SIZE: Size = Size { width: 70, height: 9 };

    proptest! {
        #![proptest_config(seeded(32))]

        #[test]
        fn states_go_with_their_cells(states in any_states(), fewer in any_states(), seed: u64) {
            let cells = state_soup(SIZE, states, seed);
            let moved = cells.cropped(SIZE.rect().moved(-3, 2));
            prop_assert_eq!(moved, cells_with_states(SIZE, |pos| cells.state(pos.moved(-3, 2))));
            prop_assert_eq!(&cells.rotated_clockwise().rotated_anticlockwise(), &cells);
            let limited = |pos| Some(cells.state(pos)).filter(|state| u16::from(*state) < fewer).unwrap_or(0);
            prop_assert_eq!(cells.mapped(&StateMap::limiting_to(fewer)), cells_with_states(SIZE, limited));
            prop_assert_eq!(Some(cells.highest_state()), positions(SIZE).map(|pos| cells.state(pos)).max());
            let block = cells.states_in(BlockPos { row: 0, col: 0 });
            for pos in positions(Size { width: 64, ..SIZE }) {
                prop_assert_eq!(block[pos.row as usize][pos.col as usize], cells.state(pos));
            }
        }
    }
}
