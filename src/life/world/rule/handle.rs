//! [`Rule`], and the questions that every kind of rule answers.

use std::fmt;

use super::colours::StateColour;
use super::family::Family;
use super::names;
use super::neighbourhood::Neighbourhood;
use super::symmetry::Symmetry;
use super::table::RuleTable;
use crate::life::world::{StateMap, states};
use crate::shared::text::{Message, msg};

/// A rule of any kind. It is cheap to clone.
///
/// It is not `Copy`, so that a kind with a large definition, such as a decision tree, can keep that in an `Arc`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Rule {
    /// Birth/survival, isotropic and MAP rules, also under Generations, History, Super and Investigator.
    Table(RuleTable),
}

impl Rule {
    /// Conway's Game of Life, B3/S23.
    pub const CONWAY: Self = Self::Table(RuleTable::CONWAY);

    /// Returns the 3x3 table, for the code that works on tables only, such as stepping and the rule editor.
    pub fn table(&self) -> RuleTable {
        let Self::Table(table) = self;
        *table
    }

    /// Returns the number of states that a cell can have, including state 0, which is dead.
    pub fn states(&self) -> u16 {
        match self {
            Self::Table(table) => table.states(),
        }
    }

    /// Returns the highest state minus one; see `states.rs`.
    pub fn last_age(&self) -> u32 {
        states::last_age(self.states())
    }

    /// Returns the number of bits for each cell.
    pub fn plane_count(&self) -> usize {
        states::plane_count(self.states())
    }

    pub fn has_state(&self, state: u8) -> bool {
        u16::from(state) < self.states()
    }

    /// Returns the error for a `state` that the rule does not have.
    pub fn lacks_state(&self, state: u32) -> Message {
        msg!("rule-lacks-state", rule = self.to_string(), state = state, last = self.states() - 1)
    }

    /// Returns how many cells away the furthest neighbour is, along either axis.
    pub fn reach(&self) -> i64 {
        match self {
            Self::Table(_) => 1,
        }
    }

    /// Tells whether the cells are meant to be hexagons rather than squares.
    pub fn is_hexagonal(&self) -> bool {
        match self {
            Self::Table(table) => table.neighbourhood() == Neighbourhood::Hexagonal,
        }
    }

    /// Tells whether the rule is invariant under the rotation or reflection `symmetry`.
    pub fn is_unchanged_by(&self, symmetry: Symmetry) -> bool {
        match self {
            Self::Table(table) => table.is_unchanged_by(symmetry),
        }
    }

    /// Tells whether a cell in `state` counts as alive to the user. Under History and Super the odd states do, and
    /// otherwise all but state 0, including the dying ones of Generations.
    pub fn counts_as_alive(&self, state: u8) -> bool {
        match self {
            Self::Table(table) if table.family().keeps_history() => state % 2 == 1,
            Self::Table(_) => state != 0,
        }
    }

    pub fn family(&self) -> Family {
        match self {
            Self::Table(table) => table.family(),
        }
    }

    /// See [`RuleTable::narrowed_for`].
    pub fn narrowed_for(&self, highest_state: u8) -> Self {
        match self {
            Self::Table(table) => table.narrowed_for(highest_state).into(),
        }
    }

    /// See [`RuleTable::conversion_from`].
    pub fn conversion_from(&self, from: &Self) -> StateMap {
        match (self, from) {
            (Self::Table(table), Self::Table(from)) => table.conversion_from(from),
        }
    }

    /// See [`RuleTable::colour_of`].
    pub fn colour_of(&self, state: u8) -> StateColour {
        match self {
            Self::Table(table) => table.colour_of(state),
        }
    }

    /// Tells whether cells that die first pass through further states, as under Generations.
    pub fn has_dying_states(&self) -> bool {
        match self {
            Self::Table(table) => table.has_dying_states(),
        }
    }

    /// Tells whether empty space really comes alive. Such a world needs a size, and an empty one is not extinct.
    pub fn fills_empty_space(&self) -> bool {
        match self {
            Self::Table(table) => table.fills_empty_space(),
        }
    }

    /// Tells whether even and odd generations run different rules, as they do under some B0 rules.
    pub fn alternates(&self) -> bool {
        match self {
            Self::Table(table) => table.alternates(),
        }
    }

    /// Tells whether the rule comes from an old snapshot, and runs B0 differently from what its text means in a file.
    pub fn has_literal_b0(&self) -> bool {
        match self {
            Self::Table(table) => table.has_literal_b0(),
        }
    }

    /// Returns the rule's common name, such as `HighLife`, if it has one.
    pub fn name(&self) -> Option<&'static str> {
        match self {
            Self::Table(table) => names::name_of(*table),
        }
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::CONWAY
    }
}

impl From<RuleTable> for Rule {
    fn from(table: RuleTable) -> Self {
        Self::Table(table)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Table(table) => table.fmt(out),
        }
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Rule({self})")
    }
}
