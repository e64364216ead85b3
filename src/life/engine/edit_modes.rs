//! The ways in which an edit can change cells.

use crate::life::world::tree::Combine;
use crate::life::world::{Density, Family, Soup, StateMap};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PasteMode {
    /// The pasted cells that are not in state 0 replace those under them.
    Or,
    /// The whole rectangle is replaced.
    Copy,
    /// The same as `Or`, except that two live cells cancel.
    Xor,
    /// The pasted cells that are not in state 0 put those under them into state 0.
    Erase,
    /// A cell in the rectangle stays only if the pasted one is in the same state. The engine turns this into an `Erase`,
    /// so steppers never see it.
    And,
}

impl PasteMode {
    /// Returns how each pair of cells is combined. For `Copy`, the caller must clear the rectangle first.
    pub(super) fn combine(self, family: Family) -> Combine {
        match self {
            Self::Or | Self::Copy => Combine::Or,
            Self::Xor if family.keeps_history() => Combine::XorOfOdd,
            Self::Xor => Combine::Xor,
            Self::Erase => Combine::AndNot,
            Self::And => unreachable!("the engine erases the cells that differ instead"),
        }
    }
}

/// What a rectangle is filled with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fill {
    Dead,
    /// Dead cells come alive, and live ones die. See [`Family::inverted`].
    Invert,
    /// Every cell gets this state.
    State(u8),
    /// The cells in one state get another.
    Replace {
        from: u8,
        to: u8,
    },
    /// The soup's top left corner goes to the top left corner of the rectangle. It has as many states as the rule's
    /// `soup_states` says.
    Soup(Soup),
}

impl Fill {
    /// Returns what each state becomes. A soup is laid over the result.
    pub fn state_map(self, family: Family) -> StateMap {
        StateMap::from_fn(|state| match self {
            Self::Dead | Self::Soup(_) => 0,
            Self::Invert => family.inverted(state),
            Self::State(new) => new,
            Self::Replace { from, to } if state == from => to,
            Self::Replace { .. } => state,
        })
    }

    /// Returns the highest state that the fill can give a cell in state 0 or 1, or that it names.
    pub fn highest_state(self) -> u8 {
        match self {
            Self::Dead => 0,
            Self::Invert | Self::Soup(_) => 1,
            Self::State(state) | Self::Replace { to: state, .. } => state,
        }
    }

    /// Returns the soup, unless there is none or it has no cells.
    pub(super) fn soup(self) -> Option<Soup> {
        match self {
            Self::Soup(soup) if soup.density != Density::EMPTY => Some(soup),
            _ => None,
        }
    }
}
