//! [`Rule`], and the questions that every kind of rule answers.

use std::fmt;
use std::sync::Arc;

use super::colours::StateColour;
use super::family::Family;
use super::file::{Appearance, Icons, RuleFile};
use super::names;
use super::neighbourhood::Neighbourhood;
use super::range::{Grid, RangeRule};
use super::symmetry::Symmetry;
use super::table::RuleTable;
use crate::life::world::{StateMap, states};
use crate::shared::text::{Message, msg};

/// A rule of any kind. It is cheap to clone.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Rule {
    /// Birth/survival, isotropic and MAP rules, also under Generations, History, Super and Investigator.
    Table(RuleTable),
    /// A rule from a `.rule` file, or one of the built-in rules that are written in that format.
    File(Arc<RuleFile>),
    /// A Larger than Life or HROT rule that no table can express.
    Range(Arc<RangeRule>),
}

impl Rule {
    /// Conway's Game of Life, B3/S23.
    pub const CONWAY: Self = Self::Table(RuleTable::CONWAY);

    /// Returns the 3x3 table, for the code that works on tables only, such as the rule editor.
    #[inline]
    pub fn table(&self) -> Option<RuleTable> {
        if let Self::Table(table) = self { Some(*table) } else { None }
    }

    #[inline]
    pub fn file(&self) -> Option<&RuleFile> {
        if let Self::File(file) = self { Some(file) } else { None }
    }

    #[inline]
    pub fn range_rule(&self) -> Option<&RangeRule> {
        if let Self::Range(rule) = self { Some(rule) } else { None }
    }

    /// Returns the number of states that a cell can have, including state 0, which is dead.
    #[inline]
    pub fn states(&self) -> u16 {
        match self {
            Self::Table(table) => table.states(),
            Self::File(file) => file.states(),
            Self::Range(rule) => rule.states(),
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
            Self::Table(_) | Self::File(_) => 1,
            Self::Range(rule) => rule.mask().reach().into(),
        }
    }

    /// Under Larger than Life, this only tells hexagons from squares.
    pub fn neighbourhood(&self) -> Neighbourhood {
        match self {
            Self::Table(table) => table.neighbourhood(),
            Self::File(file) => file.neighbourhood(),
            Self::Range(rule) if rule.mask().grid() == Grid::Hexagons => Neighbourhood::Hexagonal,
            Self::Range(_) => Neighbourhood::Moore,
        }
    }

    /// Tells whether the cells are meant to be hexagons rather than squares.
    pub fn is_hexagonal(&self) -> bool {
        self.neighbourhood() == Neighbourhood::Hexagonal
    }

    /// Tells whether the rule is invariant under the rotation or reflection `symmetry`.
    pub fn is_unchanged_by(&self, symmetry: Symmetry) -> bool {
        match self {
            Self::Table(table) => table.is_unchanged_by(symmetry),
            Self::File(file) => file.symmetries().contains(&symmetry),
            Self::Range(rule) => rule.mask().is_unchanged_by(symmetry),
        }
    }

    /// Tells whether a pattern runs the same after a move by so many columns and rows. Among triangles, a move by an odd
    /// number of cells in all turns each cell upside down.
    pub fn is_unchanged_by_move(&self, cols: i64, rows: i64) -> bool {
        (cols ^ rows) & 1 == 0 || self.range_rule().is_none_or(|rule| rule.mask().grid() != Grid::Triangles)
    }

    /// Returns the next state of the middle one of nine cells, which are given row by row. B0 is taken literally.
    /// The rule must have a [reach](Self::reach) of 1.
    pub fn next_state(&self, cells: [u8; 9]) -> u8 {
        match self {
            Self::Table(table) => table.next_state(cells),
            Self::File(file) => file.tree().next_state(cells),
            Self::Range(_) => unreachable!("Larger than Life looks at more than nine cells"),
        }
    }

    /// Tells whether a cell in `state` counts as alive to the user. Under History and Super the odd states do, and
    /// otherwise all but state 0, including the dying ones of Generations.
    pub fn counts_as_alive(&self, state: u8) -> bool {
        if self.family().keeps_history() { state % 2 == 1 } else { state != 0 }
    }

    /// Returns which suffix the rule has. A rule file has none, and so is [`Family::Ordinary`].
    pub fn family(&self) -> Family {
        self.table().map_or(Family::Ordinary, |table| table.family())
    }

    /// Tells whether the states from 2 up each have a meaning of their own, unlike the ages of Generations.
    pub fn has_distinct_states(&self) -> bool {
        self.states() > 2 && !self.has_dying_states()
    }

    /// Returns how many states a soup has, including state 0. Only a rule file has more than two in its soups.
    pub fn soup_states(&self) -> u16 {
        self.file().map_or(2, RuleFile::states)
    }

    /// Returns the same births and survivals with only the states 0 and 1. Any rule but a table stays as it is.
    pub fn two_state_base(&self) -> Self {
        self.table().map_or_else(|| self.clone(), |table| table.two_state_base().into())
    }

    /// See [`RuleTable::narrowed_for`]. A rule file of two states becomes a table, which has faster circuits.
    pub fn narrowed_for(&self, highest_state: u8) -> Self {
        match self {
            Self::Table(table) => table.narrowed_for(highest_state).into(),
            Self::File(file) if file.fills_empty_space() => self.clone(),
            Self::File(file) => file.as_table().map_or_else(|| self.clone(), Self::Table),
            Self::Range(_) => self.clone(),
        }
    }

    /// See [`RuleTable::conversion_from`]. To or from a rule file the states stay, as in Golly, and those that this rule
    /// lacks become its highest. Marks mean nothing in other rules, so only live cells enter or leave their families.
    pub fn conversion_from(&self, from: &Self) -> StateMap {
        match (self, from) {
            (Self::Table(table), Self::Table(from)) => table.conversion_from(from),
            // Larger than Life has the states of Generations.
            (Self::Range(rule), _) => {
                Self::Table(RuleTable::CONWAY.with_states(rule.states())).conversion_from(from)
            }
            (_, Self::Range(rule)) => {
                self.conversion_from(&RuleTable::CONWAY.with_states(rule.states()).into())
            }
            _ if self.family() != Family::Ordinary || from.family().keeps_history() => {
                StateMap::from_fn(|state| from.counts_as_alive(state).into())
            }
            _ => StateMap::from_fn(|state| state.min((self.states() - 1) as u8)),
        }
    }

    /// Returns the colour of `state`, or the background if the rule lacks it.
    pub fn colour_of(&self, state: u8) -> StateColour {
        match self {
            Self::Table(table) => table.colour_of(state),
            Self::File(file) => file.appearance().colour_of(state),
            Self::Range(rule) => RuleTable::CONWAY.with_states(rule.states()).colour_of(state),
        }
    }

    /// Returns the colours, names and icons of a rule file.
    pub fn appearance(&self) -> Option<&Appearance> {
        self.file().map(RuleFile::appearance)
    }

    /// Tells whether this is a rule file whose cells do not look like those of Life.
    pub fn has_file_colours(&self) -> bool {
        self.appearance().is_some_and(Appearance::has_colours)
    }

    pub fn icons(&self) -> Option<&Icons> {
        self.appearance()?.icons()
    }

    /// Tells whether cells that die first pass through further states, as under Generations.
    pub fn has_dying_states(&self) -> bool {
        match self {
            Self::Table(table) => table.has_dying_states(),
            Self::File(_) => false,
            Self::Range(rule) => rule.states() > 2,
        }
    }

    /// Tells whether the definition has a birth with no live neighbours.
    #[inline]
    pub fn has_b0(&self) -> bool {
        match self {
            Self::Table(table) => table.has_b0(),
            Self::Range(rule) => rule.has_b0(),
            Self::File(file) => file.fills_empty_space(),
        }
    }

    /// Tells whether empty space really comes alive. Such a world needs a size, and an empty one is not extinct.
    #[inline]
    pub fn fills_empty_space(&self) -> bool {
        match self {
            Self::Table(table) => table.fills_empty_space(),
            Self::Range(rule) => rule.fills_empty_space(),
            Self::File(file) => file.fills_empty_space(),
        }
    }

    /// Tells whether space that is all in state 1 stays so, with B0 taken literally.
    pub fn keeps_full_space(&self) -> bool {
        self.range_rule().map_or_else(|| self.next_state([1; 9]) == 1, RangeRule::keeps_full_space)
    }

    /// Tells whether even and odd generations run different rules, as they do under some B0 rules.
    #[inline]
    pub fn alternates(&self) -> bool {
        match self {
            Self::Table(table) => table.alternates(),
            Self::File(_) => false,
            Self::Range(rule) => rule.alternates(),
        }
    }

    /// See [`RuleTable::in_generation`]. A rule file is always taken literally.
    pub fn in_generation(&self, is_odd: bool) -> Self {
        match self {
            Self::Table(table) => table.in_generation(is_odd).into(),
            Self::File(_) => self.clone(),
            Self::Range(rule) => Self::Range(Arc::new(rule.in_generation(is_odd))),
        }
    }

    /// Tells whether the rule comes from an old snapshot, and runs B0 differently from what its text means in a file.
    pub fn has_literal_b0(&self) -> bool {
        self.table().is_some_and(|table| table.has_literal_b0())
    }

    /// Returns the common name of a rule that is written in a notation, such as `HighLife`, if it has one.
    pub fn name(&self) -> Option<&'static str> {
        self.table().and_then(names::name_of).or_else(|| names::name_of_range_rule(self.range_rule()?))
    }
}

impl From<RuleFile> for Rule {
    fn from(file: RuleFile) -> Self {
        Self::File(Arc::new(file))
    }
}

/// A rule that looks only at a 3x3 square becomes a table, which has faster circuits and HashLife.
impl From<RangeRule> for Rule {
    fn from(rule: RangeRule) -> Self {
        rule.as_table().map_or_else(|| Self::Range(Arc::new(rule)), Self::Table)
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
            Self::File(file) => out.write_str(file.name()),
            Self::Range(rule) => rule.fmt(out),
        }
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Rule({self})")
    }
}
