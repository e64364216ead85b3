//! What a [`RuleTable`] does with the states from 2 up: its [`Family`], the next state of one cell, and converting the
//! states of one rule to those of another.

use super::family::{Family, StateSet, WALL, history, investigator};
use super::neighbourhood::Arrangement;
use super::table::RuleTable;
use crate::life::world::{StateMap, states};
use crate::shared::text::{Message, msg};

/// The states of a world under History that has no marks: dead, alive, and the envelope.
const UNMARKED_STATES: u16 = 3;

impl RuleTable {
    pub fn family(&self) -> Family {
        self.family
    }

    /// Returns the highest state minus one; see `states.rs`.
    pub fn last_age(&self) -> u32 {
        states::last_age(self.states())
    }

    /// Returns the number of bits for each cell.
    pub fn plane_count(&self) -> usize {
        states::plane_count(self.states())
    }

    /// Returns the same births and survivals with only the states 0 and 1.
    pub fn two_state_base(self) -> Self {
        self.with_states(2)
    }

    /// Returns the same births and survivals in another family, which for [`Family::Ordinary`] is with two states. The
    /// result may fail [`Self::check`].
    pub fn in_family(self, family: Family) -> Self {
        Self { family, ..self.with_states(family.states()) }
    }

    /// Returns the same births and survivals with the family and the states of `other`.
    pub fn with_states_of(self, other: &Self) -> Self {
        Self { family: other.family, ..self.with_states(other.states) }
    }

    /// Fails if the family cannot run these births and survivals. A flashing background has no history.
    pub fn check(&self) -> Result<(), Message> {
        if self.family != Family::Ordinary && self.alternates() {
            return Err(msg!("rule-family-b0", family = self.family.suffix()));
        }
        Ok(())
    }

    /// Returns the simplest rule that does the same as this one to a world with no state above `highest`. Such a world
    /// never gets a state that the result lacks, so it needs fewer bits for each cell and less logic.
    pub fn narrowed_for(self, highest: u8) -> Self {
        match self.family {
            Family::History | Family::Super if u16::from(highest) < UNMARKED_STATES => {
                Self { states: UNMARKED_STATES, ..self.in_family(Family::History) }
            }
            Family::Super if highest <= WALL => self.in_family(Family::History),
            Family::Investigator if highest <= 1 => self.two_state_base(),
            _ => self,
        }
    }

    /// Returns a set with every state that a world with only `states` can ever have. The rule must not be ordinary.
    pub fn reachable_from(&self, mut states: StateSet) -> StateSet {
        loop {
            let more = match self.family {
                Family::Investigator => {
                    let fixed = states.iter().filter(|state| *state > 1).map(investigator::next_fixed_state);
                    fixed.fold(states.with(0).with(1), StateSet::with)
                }
                _ => history::with_successors(states),
            };
            if more == states {
                return states;
            }
            states = more;
        }
    }

    /// Tells whether this is History [narrowed](Self::narrowed_for) to dead cells, live ones and the envelope.
    pub fn is_unmarked_history(&self) -> bool {
        self.family == Family::History && self.states == UNMARKED_STATES
    }

    /// Returns the next state of the middle one of nine cells, which are given row by row. Under B0, call it on the
    /// table of [`Self::in_generation`].
    pub fn next_state(&self, cells: [u8; 9]) -> u8 {
        let state = cells[4];
        let arrangement = |is_alive: &dyn Fn(u8) -> bool| {
            cells.iter().fold(0, |bits, cell| bits << 1 | Arrangement::from(is_alive(*cell)))
        };
        let near = || {
            let neighbours = (0..9).filter(|index| self.neighbourhood.cells() >> (8 - index) & 1 == 1);
            neighbours.fold(StateSet::EMPTY, |near, index| near.with(cells[index]))
        };
        match self.family {
            Family::Ordinary if state <= 1 && self.next(arrangement(&|cell| cell == 1)) => 1,
            Family::Ordinary if state == 0 => 0,
            Family::Ordinary => ((u16::from(state) + 1) % self.states) as u8,
            Family::History | Family::Super => {
                history::next_state(state, near(), self.next(arrangement(&|cell| cell % 2 == 1)))
            }
            Family::Investigator => {
                let counted = investigator::COUNTED[usize::from(state != 0)];
                investigator::next_state(state, near(), self.next(arrangement(&|cell| counted.has(cell))))
            }
        }
    }

    /// Returns what each state of the rule `from` becomes under this rule, as in Golly's conversions where it has one.
    /// Within a family,
    /// and from History to Super, the states stay, except that those which this rule lacks die. From Super to History
    /// the colours are lost. Otherwise only the live cells stay, in state 1.
    pub fn conversion_from(&self, from: &Self) -> StateMap {
        StateMap::from_fn(|state| match (from.family, self.family) {
            (Family::Super, Family::History) => match state {
                0..=WALL => state,
                7 | 8 => state - 4,
                10 | 12 => 2,
                _ => state % 2,
            },
            (Family::History, Family::Super) => state,
            (old, new) if old == new && u16::from(state) < self.states => state,
            (Family::History | Family::Super, _) => state % 2,
            _ => u8::from(state == 1),
        })
    }
}
