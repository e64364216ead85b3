//! [`RuleTable`]: a rule that decides a cell's fate by the nine cells of its 3x3 square.
//!
//! Every family of such rules is stored the same way, as a table of 512 outcomes. Under Generations, a live cell that
//! does not survive goes through *dying* states, in which it neither counts as a neighbour nor can be born. Other
//! uses of further states are in `family`.

use super::family::Family;
use super::neighbourhood::{Arrangement, CENTRE, Class, Neighbourhood};
use super::symmetry::Symmetry;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct RuleTable {
    /// There is a bit for each [`Arrangement`], which is set if its middle cell survives or is born.
    pub(super) table: [u64; 8],
    /// The outcomes do not depend on the cells outside this neighbourhood.
    pub(super) neighbourhood: Neighbourhood,
    pub(super) family: Family,
    pub(super) states: u16,
    /// See [`Self::with_literal_b0`].
    pub(super) is_b0_literal: bool,
}

impl Default for RuleTable {
    fn default() -> Self {
        Self::CONWAY
    }
}

impl RuleTable {
    /// Conway's Game of Life, B3/S23.
    pub const CONWAY: Self = Self::from_masks(1 << 3, 1 << 2 | 1 << 3);
    pub const MOST_STATES: u16 = 256;

    /// Makes a birth/survival rule. Bit n of each mask stands for n live cells among the eight neighbours.
    pub const fn from_masks(birth: u16, survival: u16) -> Self {
        let mut table = [0; 8];
        let mut cells = 0;
        while cells < 512 {
            let mask = if cells & CENTRE == 0 { birth } else { survival };
            let neighbours = (cells & !CENTRE).count_ones();
            let lives = mask as u64 >> neighbours & 1;
            table[cells as usize / 64] |= lives << (cells % 64);
            cells += 1;
        }
        Self {
            table,
            neighbourhood: Neighbourhood::Moore,
            family: Family::Ordinary,
            states: 2,
            is_b0_literal: false,
        }
    }

    /// Makes a rule of two states from `lives`, which tells whether the middle cell of an arrangement is alive in the
    /// next generation. Cells outside `neighbourhood` are cleared before each call.
    pub fn from_fn(neighbourhood: Neighbourhood, lives: impl Fn(Arrangement) -> bool) -> Self {
        let mut table = [0; 8];
        for cells in (0..512).filter(|cells| lives(cells & (neighbourhood.cells() | CENTRE))) {
            table[usize::from(cells) / 64] |= 1 << (cells % 64);
        }
        Self { table, neighbourhood, family: Family::Ordinary, states: 2, is_b0_literal: false }
    }

    /// Makes an isotropic rule of two states. `lives` gets whether the cell is alive, and the class of its neighbours.
    pub fn from_classes(neighbourhood: Neighbourhood, lives: impl Fn(bool, &Class) -> bool) -> Self {
        Self::from_fn(neighbourhood, |cells| lives(cells & CENTRE != 0, neighbourhood.class_of(cells)))
    }

    /// Makes a rule from exclusive bounds on the number of live neighbours. Conway's rule has birth between 2 and 4,
    /// and survival between 1 and 4.
    pub fn from_bounds(neighbourhood: Neighbourhood, birth: [i32; 2], survival: [i32; 2]) -> Self {
        Self::from_classes(neighbourhood, |alive, class| {
            let [lower, upper] = if alive { survival } else { birth };
            lower < class.count as i32 && (class.count as i32) < upper
        })
    }

    /// Returns an ordinary rule, in which any states from 2 up are dying ones. `states` is from 2 to [`Self::MOST_STATES`].
    pub fn with_states(self, states: u16) -> Self {
        Self { family: Family::Ordinary, states, is_b0_literal: self.is_b0_literal && states == 2, ..self }
    }

    /// Returns a copy in which the outcome is `lives` for the classes that `is_changed` picks. It changes survival if
    /// `alive` is true, and otherwise birth.
    pub fn with_outcome(self, alive: bool, is_changed: impl Fn(&Class) -> bool, lives: bool) -> Self {
        let changes =
            |cells| (cells & CENTRE != 0) == alive && is_changed(self.neighbourhood.class_of(cells));
        let outcome = |cells| if changes(cells) { lives } else { self.next(cells) };
        Self::from_fn(self.neighbourhood, outcome).with_states_of(&self)
    }

    /// Tells whether the middle cell is alive in the next generation. The answer does not apply to a dying cell.
    #[inline]
    pub fn next(&self, cells: Arrangement) -> bool {
        self.table[usize::from(cells) / 64] >> (cells % 64) & 1 == 1
    }

    /// Gives the outcome for a live or a dead cell whose neighbours are of `class`. The rule must be isotropic.
    pub fn lives(&self, alive: bool, class: &Class) -> bool {
        self.next(class.example | if alive { CENTRE } else { 0 })
    }

    pub fn neighbourhood(&self) -> Neighbourhood {
        self.neighbourhood
    }

    /// Returns the number of states, including dead and alive.
    pub fn states(&self) -> u16 {
        self.states
    }

    pub fn has_dying_states(&self) -> bool {
        self.family == Family::Ordinary && self.states > 2
    }

    /// Tells whether the outcome depends only on the [`Class`] of the neighbours, so that the rule can be written in
    /// Hensel notation. Such a rule is invariant under all rotations and reflections.
    pub fn is_isotropic(&self) -> bool {
        Self::from_classes(self.neighbourhood, |alive, class| self.lives(alive, class)).table == self.table
    }

    /// Returns the masks of neighbour counts for birth and for survival, if only the number of neighbours matters.
    pub fn counts(&self) -> Option<[u16; 2]> {
        let mask = |alive| {
            let classes = self.neighbourhood.classes().iter();
            classes.fold(0, |mask, class| mask | u16::from(self.lives(alive, class)) << class.count)
        };
        let masks = [mask(false), mask(true)];
        let lives = |alive: bool, class: &Class| masks[usize::from(alive)] >> class.count & 1 == 1;
        (Self::from_classes(self.neighbourhood, lives).table == self.table).then_some(masks)
    }

    /// Returns [`Self::counts`] only for a plain birth/survival rule, which has two states and eight neighbours.
    pub fn plain_counts(&self) -> Option<[u16; 2]> {
        self.counts().filter(|_| self.neighbourhood == Neighbourhood::Moore && self.states == 2)
    }

    /// Returns the birth and survival bounds for [`Self::from_bounds`], if bounds can express the rule.
    pub fn bounds(&self) -> Option<[[i32; 2]; 2]> {
        let [birth, survival] = self.counts()?.map(|mask| match mask {
            0 => [0, 0],
            _ => [mask.trailing_zeros() as i32 - 1, mask.ilog2() as i32 + 1],
        });
        (Self::from_bounds(self.neighbourhood, birth, survival).table == self.table)
            .then_some([birth, survival])
    }

    /// Tells whether the rule is invariant under the rotation or reflection `symmetry`.
    pub fn is_unchanged_by(&self, symmetry: Symmetry) -> bool {
        (0..512).all(|cells| self.next(cells) == self.next(symmetry.arrangement(cells)))
    }

    /// Lists the symmetries of the rule's grid that leave the rule unchanged.
    pub fn symmetries(&self) -> Vec<Symmetry> {
        let all = self.neighbourhood.symmetries().into_iter();
        all.filter(|symmetry| self.is_unchanged_by(*symmetry)).collect()
    }
}
