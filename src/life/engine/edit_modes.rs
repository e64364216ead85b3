//! The ways in which an edit can change cells.

use crate::life::world::tree::Combine;
use crate::life::world::{Density, Family, Soup, StateMap};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PasteMode {
    /// Live cells are added, each in its own state.
    Or,
    /// The whole rectangle is replaced.
    Copy,
    /// Live cells toggle the cells under them.
    Xor,
    /// Live cells kill the cells under them.
    Erase,
}

impl PasteMode {
    /// Returns the matching operation on a tree. For `Copy`, the caller must clear the rectangle first.
    pub(super) fn combine(self) -> Combine {
        match self {
            Self::Or | Self::Copy => Combine::Or,
            Self::Xor => Combine::Xor,
            Self::Erase => Combine::AndNot,
        }
    }
}

/// What a rectangle is filled with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fill {
    Dead,
    /// Dead cells come alive, and all others die.
    Invert,
    /// [`Self::Invert`] as the engine passes it to a stepper. See [`Family::inverted`].
    InvertUnder(Family),
    /// Every cell gets this state.
    State(u8),
    /// The cells in one state get another.
    Replace {
        from: u8,
        to: u8,
    },
    /// The soup's top left corner goes to the top left corner of the rectangle.
    Soup(Soup),
}

impl Fill {
    /// Returns what each state becomes. A soup is laid over the result.
    pub fn state_map(self) -> StateMap {
        StateMap::from_fn(|state| match self {
            Self::Dead | Self::Soup(_) => 0,
            Self::Invert => Family::Ordinary.inverted(state),
            Self::InvertUnder(family) => family.inverted(state),
            Self::State(new) => new,
            Self::Replace { from, to } if state == from => to,
            Self::Replace { .. } => state,
        })
    }

    /// Returns the highest state that the fill can give a cell in state 0 or 1, or that it names.
    pub fn highest_state(self) -> u8 {
        match self {
            Self::Dead => 0,
            Self::Invert | Self::InvertUnder(_) | Self::Soup(_) => 1,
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
