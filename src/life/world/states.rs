//! Cells with more than two states, stored as bit *planes*.
//!
//! Plane 0 has every cell that is not dead, so counting and bounding need no other plane. The further planes hold
//! the binary digits of a cell's *age*, which is its state minus one, and so 0 for a live cell.

use std::borrow::Cow;

use super::{Block, BlockPos, CellPos, Cells, Rule, RuleTable};

/// Plane 0, and the eight digits of an age.
const MOST_PLANES: usize = 9;

/// Returns the planes in which a cell in `state` has its bit set.
pub fn planes_of(state: u8) -> impl Iterator<Item = usize> {
    // Bit n of this mask stands for plane n.
    let planes = state.checked_sub(1).map_or(0, |age| 1 | u16::from(age) << 1);
    (0..MOST_PLANES).filter(move |plane| planes >> plane & 1 == 1)
}

impl Rule {
    /// Returns the age of the highest state.
    pub fn last_age(&self) -> u32 {
        last_age(self.states())
    }

    pub fn plane_count(&self) -> usize {
        plane_count(self.states())
    }
}

impl RuleTable {
    /// Returns the age of the highest state.
    pub fn last_age(&self) -> u32 {
        last_age(self.states())
    }

    pub fn plane_count(&self) -> usize {
        plane_count(self.states())
    }
}

fn last_age(states: u16) -> u32 {
    u32::from(states) - 2
}

/// Counts plane 0, and a plane for each binary digit of the highest age.
fn plane_count(states: u16) -> usize {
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
        let mut states = [[0u8; 64]; 64];
        for (plane, cells) in self.planes().enumerate() {
            // The state is 1 for plane 0, plus the age.
            let weight = 1 << plane.saturating_sub(1);
            for (line, word) in states.iter_mut().zip(cells.block(at)).filter(|(_, word)| **word != 0) {
                for (col, state) in line.iter_mut().enumerate() {
                    *state = state.saturating_add((word >> col & 1) as u8 * weight);
                }
            }
        }
        states
    }

    /// Puts all the cells, which must be in state 1, into `state`.
    pub fn in_state(mut self, state: u8) -> Self {
        if state > 1 {
            let alive = self.clone();
            planes_of(state).skip(1).for_each(|plane| *self.plane_mut(plane) = alive.clone());
        }
        self
    }

    /// Returns the cells without those whose state `rule` does not have.
    pub fn limited_to(&self, rule: &Rule) -> Cow<'_, Self> {
        if self.age_planes.is_empty()
            || self.blocks().all(|(at, _)| self.older_than(rule.last_age(), at) == [0; 64])
        {
            return Cow::Borrowed(self);
        }
        let mut kept = Self::over(self.rect());
        for (at, _) in self.blocks() {
            let dropped = self.older_than(rule.last_age(), at);
            for (plane, cells) in self.planes().enumerate().take(rule.plane_count()) {
                let block = cells.block(at);
                kept.plane_mut(plane)
                    .add_block(at, &std::array::from_fn(|line| block[line] & !dropped[line]));
            }
        }
        Cow::Owned(kept)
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
    use crate::life::world::{BlockPos, Rule, Size};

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
            let rule = Rule::from(Rule::CONWAY.table().with_states(fewer));
            prop_assert_eq!(cells.limited_to(&rule).into_owned(), cells_with_states(SIZE, limited));
            let block = cells.states_in(BlockPos { row: 0, col: 0 });
            for pos in positions(Size { width: 64, ..SIZE }) {
                prop_assert_eq!(block[pos.row as usize][pos.col as usize], cells.state(pos));
            }
        }
    }
}
