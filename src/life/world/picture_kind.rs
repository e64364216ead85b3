//! How one pixel of a picture sums up the states of the many cells under it.
//!
//! Where states have colours of their own, a mean of them means nothing, so the pixel shows the most *salient* state
//! that occurs: a live state goes before a dead one, and then a higher state before a lower one. A glider therefore
//! shows on its envelope from any distance, and so does a label. A *mark* is any state from 3 up. Marks are rare, and
//! the states 1 and 2 can be told from the populations of the first two bit planes, so few cells have to be read.
//!
//! Under a rule file no state goes before another, so the pixel shows [a mean of their colours](super::ColourSum).

use super::Rule;
use super::states::{for_each_age, planes_for};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PictureKind {
    /// For two states: only the share of live cells.
    Density,
    /// For Generations: also the mean age of the cells, which is from 0 for state 1 up to `last_age`.
    MeanAge { last_age: u32 },
    /// Also the share of cells that count as alive, and the most salient state. If the rule `keeps_history`, only the
    /// odd states are alive.
    SalientState { keeps_history: bool },
    /// For a rule file of more than two states, where a pixel has several cells: also their mean colour.
    MeanColour,
}

/// A number by which states compare in salience: the state, plus [`ALIVE`] if it counts as alive. `sample.wgsl` uses
/// the same numbers.
pub type Salience = u16;

const ALIVE: Salience = 256;

pub fn state_with(salience: Salience) -> u8 {
    (salience % ALIVE) as u8
}

impl PictureKind {
    /// Returns the kind of a picture whose pixels are 2^`level` cells wide.
    pub fn of(rule: &Rule, level: u32) -> Self {
        if level > 0 && rule.has_distinct_states() && rule.has_file_colours() {
            Self::MeanColour
        } else if rule.has_distinct_states() {
            Self::SalientState { keeps_history: rule.family().keeps_history() }
        } else if rule.has_dying_states() {
            Self::MeanAge { last_age: rule.last_age() }
        } else {
            Self::Density
        }
    }

    /// Returns the number of bit planes whose populations the picture needs.
    pub fn counted_planes(self) -> usize {
        match self {
            Self::Density | Self::MeanColour => 1,
            Self::MeanAge { last_age } => planes_for(last_age as u8 + 1),
            Self::SalientState { .. } => 2,
        }
    }

    pub fn shows_marks(self) -> bool {
        matches!(self, Self::SalientState { .. })
    }

    pub fn keeps_history(self) -> bool {
        self == Self::SalientState { keeps_history: true }
    }

    pub fn salience(self, state: u8) -> Salience {
        let is_alive = if self.keeps_history() { state % 2 == 1 } else { state != 0 };
        Salience::from(state) + if is_alive { ALIVE } else { 0 }
    }

    /// Returns the salience of some cells, given whether any are in odd states or in even states from 2 up, and the
    /// salience of their marks.
    pub fn salience_of_cells(self, has_odd: bool, has_even: bool, of_marks: Salience) -> Salience {
        of_marks.max(self.salience(has_odd.into())).max(self.salience(2 * u8::from(has_even)))
    }

    /// Calls `visit` with the salience of each mark that occurs in `planes`, and with a mask of its cells.
    pub fn for_each_mark<const WORDS: usize>(
        self,
        planes: &[[u64; WORDS]],
        mut visit: impl FnMut(Salience, &[u64; WORDS]),
    ) {
        let marks = std::array::from_fn(|word| planes.iter().skip(2).fold(0, |any, plane| any | plane[word]));
        for_each_age(&planes[1..], 0, &marks, &mut |state, cells| visit(self.salience(state), cells));
    }
}
