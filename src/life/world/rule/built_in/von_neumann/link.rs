//! How a cell is connected to its four neighbours.

use super::cell::{Cell, Kind};
use crate::life::world::rule::built_in::direction::Direction;

/// What one neighbour is to a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Link {
    Idle,
    /// An arrow that points at the cell.
    Input {
        kind: Kind,
        is_excited: bool,
    },
    /// An arrow that points elsewhere, and so would take a pulse from a confluent cell.
    Output,
    /// A confluent cell that fires towards the cell.
    ConfluentPulse,
}

impl Link {
    pub const QUIET_ORDINARY_INPUT: Self = Self::Input { kind: Kind::Ordinary, is_excited: false };
    pub const ORDINARY_PULSE: Self = Self::Input { kind: Kind::Ordinary, is_excited: true };
    pub const SPECIAL_PULSE: Self = Self::Input { kind: Kind::Special, is_excited: true };

    /// Returns what `neighbour` is to a cell that has it on this `side`.
    pub fn to(neighbour: Cell, side: Direction) -> Self {
        match neighbour {
            Cell::Arrow { kind, direction, is_excited } if direction == side.opposite() => {
                Self::Input { kind, is_excited }
            }
            Cell::Arrow { .. } => Self::Output,
            Cell::Confluent { fires_now: true, .. } => Self::ConfluentPulse,
            Cell::Crossing { fires_horizontally: true, .. } if side.is_horizontal() => Self::ConfluentPulse,
            Cell::Crossing { fires_vertically: true, .. } if !side.is_horizontal() => Self::ConfluentPulse,
            _ => Self::Idle,
        }
    }
}

/// The links on all sides, in the order of [`Direction::ALL`].
#[derive(Clone, Copy)]
pub struct Links(pub [Link; 4]);

impl Links {
    pub fn on(self, side: Direction) -> Link {
        self.0[side as usize]
    }

    pub fn have(self, link: Link) -> bool {
        self.0.contains(&link)
    }

    /// Tells whether `link` is on `side` or on the opposite one.
    pub fn have_in_line_with(self, side: Direction, link: Link) -> bool {
        self.on(side) == link || self.on(side.opposite()) == link
    }

    /// Leaves out one side. An arrow takes no pulses from the side that it points to.
    pub fn without(mut self, side: Direction) -> Self {
        self.0[side as usize] = Link::Idle;
        self
    }

    /// Tells whether a confluent cell has ordinary inputs, and a pulse on each.
    pub fn open_the_gate(self) -> bool {
        self.have(Link::ORDINARY_PULSE) && !self.have(Link::QUIET_ORDINARY_INPUT)
    }

    /// Returns the next state of a confluent cell that passes pulses straight through.
    pub fn crossing(self) -> Cell {
        Cell::Crossing {
            fires_horizontally: self.have_in_line_with(Direction::East, Link::ORDINARY_PULSE),
            fires_vertically: self.have_in_line_with(Direction::North, Link::ORDINARY_PULSE),
        }
    }
}
