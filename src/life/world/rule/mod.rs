//! Rules: what becomes of a cell, by the nine cells of its square.
//!
//! Every family is one table of 512 outcomes. Under Generations a live cell that does not survive goes
//! through *dying* states, in which it neither counts as a neighbour nor can be born.

mod b0;
mod names;
mod neighbourhood;
mod read;
mod symmetry;
mod write;

pub use neighbourhood::{Arrangement, CENTRE, Class, Neighbourhood};
pub use read::RuleText;
pub use symmetry::Symmetry;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rule {
    /// A bit for each [`Arrangement`]: whether its middle cell lives on, or is born.
    table: [u64; 8],
    /// The table does not depend on cells outside it.
    neighbourhood: Neighbourhood,
    states: u16,
    /// See [`Self::with_literal_b0`].
    is_b0_literal: bool,
}

impl Rule {
    /// Conway's own, B3/S23.
    pub const CONWAY: Self = Self::from_masks(1 << 3, 1 << 2 | 1 << 3);
    pub const MOST_STATES: u16 = 256;

    /// A birth/survival rule. Bit n of each mask stands for n of the eight neighbours.
    pub const fn from_masks(birth: u16, survival: u16) -> Self {
        let (mut table, mut cells) = ([0; 8], 0);
        while cells < 512 {
            let mask = if cells & CENTRE == 0 { birth } else { survival };
            table[cells as usize / 64] |= (mask as u64 >> (cells & !CENTRE).count_ones() & 1) << (cells % 64);
            cells += 1;
        }
        Self { table, neighbourhood: Neighbourhood::Moore, states: 2, is_b0_literal: false }
    }

    /// A rule of two states. `lives` is shown only the middle cell and its neighbours.
    pub fn from_fn(neighbourhood: Neighbourhood, lives: impl Fn(Arrangement) -> bool) -> Self {
        let mut table = [0; 8];
        for cells in (0..512).filter(|cells| lives(cells & (neighbourhood.cells() | CENTRE))) {
            table[usize::from(cells) / 64] |= 1 << (cells % 64);
        }
        Self { table, neighbourhood, states: 2, is_b0_literal: false }
    }

    /// An isotropic rule of two states. `lives` is told whether the cell is alive.
    pub fn from_classes(neighbourhood: Neighbourhood, lives: impl Fn(bool, &Class) -> bool) -> Self {
        Self::from_fn(neighbourhood, |cells| lives(cells & CENTRE != 0, neighbourhood.class_of(cells)))
    }

    /// The four-number form: each pair is strict bounds, so Conway's is born in (2, 4) and survives in (1, 4).
    pub fn from_bounds(neighbourhood: Neighbourhood, birth: [i32; 2], survival: [i32; 2]) -> Self {
        Self::from_classes(neighbourhood, |alive, class| {
            let [above, below] = if alive { survival } else { birth };
            above < class.count as i32 && (class.count as i32) < below
        })
    }

    /// `states` is from 2 to [`Self::MOST_STATES`].
    pub fn with_states(self, states: u16) -> Self {
        Self { states, is_b0_literal: self.is_b0_literal && states == 2, ..self }
    }

    /// With another outcome wherever `is_changed` says so of the neighbours, for dead or for live cells.
    pub fn with_outcome(self, alive: bool, is_changed: impl Fn(&Class) -> bool, lives: bool) -> Self {
        let changes =
            |cells| (cells & CENTRE != 0) == alive && is_changed(self.neighbourhood.class_of(cells));
        let outcome = |cells| if changes(cells) { lives } else { self.next(cells) };
        Self::from_fn(self.neighbourhood, outcome).with_states(self.states)
    }

    /// Whether the middle cell is alive in the next generation, unless it is dying.
    #[inline]
    pub fn next(&self, cells: Arrangement) -> bool {
        self.table[usize::from(cells) / 64] >> (cells % 64) & 1 == 1
    }

    /// [`Self::next`] for a class of an isotropic rule.
    pub fn lives(&self, alive: bool, class: &Class) -> bool {
        self.next(class.example | if alive { CENTRE } else { 0 })
    }

    pub fn neighbourhood(&self) -> Neighbourhood {
        self.neighbourhood
    }

    /// With dead and alive.
    pub fn states(&self) -> u16 {
        self.states
    }

    pub fn has_dying_states(&self) -> bool {
        self.states > 2
    }

    /// Whether turning and mirroring the neighbours changes nothing, so that letters can spell the rule.
    pub fn is_isotropic(&self) -> bool {
        Self::from_classes(self.neighbourhood, |alive, class| self.lives(alive, class)).table == self.table
    }

    /// The counts for birth and for survival, a bit each, if nothing else about the neighbours matters.
    pub fn counts(&self) -> Option<[u16; 2]> {
        let mask = |alive| {
            let classes = self.neighbourhood.classes().iter();
            classes.fold(0, |mask, class| mask | u16::from(self.lives(alive, class)) << class.count)
        };
        let masks = [mask(false), mask(true)];
        let lives = |alive: bool, class: &Class| masks[usize::from(alive)] >> class.count & 1 == 1;
        (Self::from_classes(self.neighbourhood, lives).table == self.table).then_some(masks)
    }

    /// [`Self::counts`] of a plain birth/survival rule: one of two states and eight neighbours.
    pub fn plain_counts(&self) -> Option<[u16; 2]> {
        self.counts().filter(|_| self.neighbourhood == Neighbourhood::Moore && !self.has_dying_states())
    }

    /// The birth and survival bounds of the four-number form, if the rule has one.
    pub fn bounds(&self) -> Option<[[i32; 2]; 2]> {
        let [birth, survival] = self.counts()?.map(|mask| match mask {
            0 => [0, 0],
            _ => [mask.trailing_zeros() as i32 - 1, mask.ilog2() as i32 + 1],
        });
        (Self::from_bounds(self.neighbourhood, birth, survival).table == self.table)
            .then_some([birth, survival])
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::CONWAY
    }
}

#[cfg(test)]
mod tests;
