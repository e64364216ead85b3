//! Rules with B0, under which a cell with no live neighbours is born.
//!
//! Taken literally, such a rule fills empty space at once. Golly therefore keeps, shows and counts the cells that
//! differ from the background, and so does Lifefield:
//!
//! - If a cell with only live neighbours survives, the background is alive in every generation. The cells of a
//!   pattern are holes in it.
//! - Otherwise the background is alive in odd generations only, so even and odd generations run different rules.
//!
//! Two kinds of world do run B0 literally, and need a size: those under Generations, for which Golly has no B0, and
//! those from snapshots before version 4, which store the actual live cells.

use super::{Arrangement, RuleTable};

/// The arrangement in which all nine cells are alive.
const FULL: Arrangement = 0o777;

impl RuleTable {
    /// Tells whether the table has a birth with no live neighbours.
    #[inline]
    pub fn has_b0(&self) -> bool {
        self.next(0)
    }

    /// Tells whether space that is all alive stays so, as under S8.
    pub fn keeps_full_space(&self) -> bool {
        self.next(FULL)
    }

    /// Tells whether empty space really comes alive. Such a world needs a size, and an empty one is not extinct.
    #[inline]
    pub fn fills_empty_space(&self) -> bool {
        self.has_literal_b0() || (self.has_b0() && self.has_dying_states())
    }

    /// Tells whether even and odd generations run different rules. Only an even number of generations can then be a
    /// period that is sure to last.
    #[inline]
    pub fn alternates(&self) -> bool {
        self.has_b0() && !self.fills_empty_space() && !self.keeps_full_space()
    }

    /// Returns the rule with B0 taken literally, which is what snapshots before version 4 mean by it.
    pub fn with_literal_b0(self) -> Self {
        Self { is_b0_literal: self.has_b0() && self.states == 2, ..self }
    }

    /// Tells whether the rule came from [`Self::with_literal_b0`], and so runs differently from what its notation would
    /// mean.
    pub fn has_literal_b0(&self) -> bool {
        self.is_b0_literal
    }

    /// Returns the table that leads from the stored cells of an even or an odd generation to those of the next one.
    /// It has B0 only if the rule [fills empty space](Self::fills_empty_space).
    pub fn in_generation(&self, is_odd: bool) -> Self {
        if !self.has_b0() || self.fills_empty_space() {
            *self
        } else if self.keeps_full_space() {
            self.against_background(true, true)
        } else {
            self.against_background(is_odd, !is_odd)
        }
    }

    /// Returns the rule for the cells that differ from the background, given the background's state before and after
    /// a step.
    pub fn against_background(&self, is_alive_before: bool, is_alive_after: bool) -> Self {
        let inversion = if is_alive_before { FULL } else { 0 };
        Self::from_fn(self.neighbourhood(), |cells| self.next(cells ^ inversion) != is_alive_after)
            .with_states_of(self)
    }
}

#[cfg(test)]
mod tests {
    use crate::life::world::reference::table as rule;

    /// These examples are from Golly's manual.
    #[test]
    fn b0_stands_for_the_rules_that_golly_runs() {
        for (text, even, odd) in [
            ("B0123478/S01234678", "B3/S23", "B3/S23"),
            ("B03/S23", "B1245678/S0145678", "B56/S58"),
            ("B36/S23", "B36/S23", "B36/S23"),
        ] {
            assert_eq!([false, true].map(|is_odd| rule(text).in_generation(is_odd)), [even, odd].map(rule));
            assert_eq!(rule(text).alternates(), even != odd);
            assert!(!rule(text).fills_empty_space());
        }
    }

    #[test]
    fn generations_and_old_worlds_run_b0_literally() {
        for literal in [rule("23/03/3"), rule("B03/S23").with_literal_b0()] {
            assert!(literal.fills_empty_space() && !literal.alternates());
            assert_eq!(literal.in_generation(true), literal);
        }
        assert_eq!(rule("B3/S23").with_literal_b0(), rule("B3/S23"));
    }
}
