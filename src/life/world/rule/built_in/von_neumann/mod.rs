//! Von Neumann's cellular automaton, in which machines build machines, and two extensions of it.
//!
//! | File | Job |
//! |---|---|
//! | `cell`, `link` | What each state means, and what it is to a neighbour |
//! | `classic`, `hutton` | The transitions |
//! | `looks` | Names, colours and icons |

mod cell;
mod classic;
mod hutton;
mod link;
mod looks;

use cell::Cell;
use hutton::Target;
use link::{Link, Links};

use super::definition::Definition;
use super::icon::Icon;
use super::tree_text::tree_section;
use crate::shared::text::Message;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum VonNeumann {
    Original,
    Nobili,
    Hutton,
}

impl VonNeumann {
    /// Returns the tree of a rule in which a cell sees only its links.
    fn tree_by_links(self, next: impl Fn(Cell, Links) -> Cell) -> String {
        tree_section(
            self.states(),
            |state, side| Link::to(Cell::from_state(state), side),
            |state, links| next(Cell::from_state(state), Links(*links)).state(),
        )
    }

    fn hutton_tree(self) -> String {
        let view_of = |state, side| {
            let neighbour = Cell::from_state(state);
            (Link::to(neighbour, side), Target::of(neighbour))
        };
        tree_section(self.states(), view_of, |state, [east, north, west, south]| {
            let links = Links([east.0, north.0, west.0, south.0]);
            hutton::hutton(Cell::from_state(state), links, [east.1, north.1, west.1, south.1]).state()
        })
    }
}

impl Definition for VonNeumann {
    fn states(&self) -> u8 {
        if *self == Self::Original { 29 } else { 32 }
    }

    fn transitions(&self) -> String {
        let (extension, tree) = match self {
            Self::Original => ("", self.tree_by_links(classic::von_neumann)),
            Self::Nobili => (", as extended by Renato Nobili in 1994", self.tree_by_links(classic::nobili)),
            Self::Hutton => {
                (", as extended by Renato Nobili and changed by Tim Hutton in 2008", self.hutton_tree())
            }
        };
        format!(
            "The rule of John von Neumann's Theory of Self-Reproducing Automata, 1966{extension}.\n\n{tree}"
        )
    }

    fn name_of(&self, state: u8) -> Message {
        looks::name(Cell::from_state(state))
    }

    fn colour_of(&self, state: u8) -> u32 {
        looks::colour(Cell::from_state(state))
    }

    fn icon_of(&self, state: u8) -> Icon {
        looks::icon(Cell::from_state(state))
    }
}
