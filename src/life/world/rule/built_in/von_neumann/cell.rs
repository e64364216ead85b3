//! The states of von Neumann's automaton and of its extensions, and their numbers.

use crate::life::world::rule::built_in::direction::Direction;

/// Pulses travel along arrows of one kind, and destroy arrows of the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Ordinary,
    Special,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    /// State 0, empty space.
    Ground,
    /// States 1 to 8, a cell under construction. The number is the bits received so far, with a 1 for each pulse.
    Sensitised(u8),
    /// States 9 to 24, which von Neumann calls transmission states.
    Arrow { kind: Kind, direction: Direction, is_excited: bool },
    /// States 25 to 28, an AND gate that feeds several arrows. A pulse takes two generations to pass through.
    Confluent { fires_now: bool, fires_next: bool },
    /// States 29 to 31, a confluent cell in which two lines cross. Without a pulse on either, it is in state 25.
    Crossing { fires_horizontally: bool, fires_vertically: bool },
}

impl Cell {
    pub const QUIET_CONFLUENT: Self = Self::Confluent { fires_now: false, fires_next: false };

    pub fn quiet_arrow(kind: Kind, direction: Direction) -> Self {
        Self::Arrow { kind, direction, is_excited: false }
    }

    pub fn from_state(state: u8) -> Self {
        match state {
            0 => Self::Ground,
            1..=8 => Self::Sensitised(state),
            9..=24 => Self::Arrow {
                kind: if state < 17 { Kind::Ordinary } else { Kind::Special },
                direction: Direction::ALL[usize::from(state - 9) % 4],
                is_excited: matches!(state, 13..=16 | 21..=24),
            },
            25..=28 => Self::Confluent { fires_now: state >= 27, fires_next: matches!(state, 26 | 28) },
            _ => Self::Crossing { fires_horizontally: state != 30, fires_vertically: state != 29 },
        }
    }

    pub fn state(self) -> u8 {
        match self {
            Self::Ground => 0,
            Self::Sensitised(bits) => bits,
            Self::Arrow { kind, direction, is_excited } => {
                9 + 8 * kind as u8 + 4 * u8::from(is_excited) + direction as u8
            }
            Self::Confluent { fires_now, fires_next } => 25 + 2 * u8::from(fires_now) + u8::from(fires_next),
            Self::Crossing { fires_horizontally: false, fires_vertically: false } => 25,
            Self::Crossing { fires_horizontally, fires_vertically } => {
                28 + u8::from(fires_horizontally) + 2 * u8::from(fires_vertically)
            }
        }
    }
}

/// Returns the bits of a sensitised cell after one more generation, in which it may get a pulse.
pub fn with_bit(bits: u8, gets_pulse: bool) -> u8 {
    bits << 1 | u8::from(gets_pulse)
}
