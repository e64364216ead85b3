//! Replacing the states of cells by others, many cells at a time. `states.rs` describes the bit *planes* that hold them.

use super::states::{MOST_PLANES, for_each_state, planes_of};
use super::{Cells, EMPTY_BLOCK};

/// The state that each state becomes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StateMap([u8; 256]);

impl StateMap {
    pub fn from_fn(new_state: impl Fn(u8) -> u8) -> Self {
        Self(std::array::from_fn(|state| new_state(state as u8)))
    }

    /// Returns the map that kills the cells in states that a rule with so many `states` lacks.
    pub fn limiting_to(states: u16) -> Self {
        Self::from_fn(|state| if u16::from(state) < states { state } else { 0 })
    }

    /// Returns what `state` becomes.
    pub fn of(&self, state: u8) -> u8 {
        self.0[usize::from(state)]
    }

    /// Tells whether every state up to `highest` stays as it is.
    pub fn keeps_up_to(&self, highest: u8) -> bool {
        (0..=highest).all(|state| self.of(state) == state)
    }

    /// Tells whether every state becomes 0.
    pub fn kills_all(&self) -> bool {
        self.0 == [0; 256]
    }

    /// Returns the highest state that any state up to `highest` becomes.
    pub fn highest_result(&self, highest: u8) -> u8 {
        (0..=highest).map(|state| self.of(state)).fold(0, u8::max)
    }

    /// Changes the cells of `planes`, of which there must be enough for the new states.
    pub fn apply<const WORDS: usize>(&self, planes: &mut [[u64; WORDS]]) {
        let mut mapped = [[0; WORDS]; MOST_PLANES];
        for_each_state(planes, &mut |state, cells| {
            for plane in planes_of(self.of(state)) {
                mapped[plane].iter_mut().zip(cells).for_each(|(word, cells)| *word |= cells);
            }
        });
        planes.copy_from_slice(&mapped[..planes.len()]);
    }
}

impl Cells {
    /// Returns the cells with their states changed. State 0 must stay as it is.
    pub fn mapped(&self, map: &StateMap) -> Self {
        let mut mapped = Self::over(self.rect());
        for (at, _) in self.blocks() {
            let mut planes = self.planes_in(at);
            map.apply(&mut planes);
            for (plane, block) in planes.iter().enumerate().filter(|(_, block)| **block != EMPTY_BLOCK) {
                mapped.plane_mut(plane).adopt_block(at, Box::new(*block));
            }
        }
        mapped
    }
}
