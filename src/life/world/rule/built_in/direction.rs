//! The four directions in which an ant or an arrow can point.

use crate::shared::text::{Message, msg};

/// The directions are numbered anticlockwise, like the states of von Neumann's arrows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    East,
    North,
    West,
    South,
}

/// A change of direction, numbered in quarter turns anticlockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Ahead,
    Left,
    Back,
    Right,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::East, Self::North, Self::West, Self::South];

    pub fn turned(self, turn: Turn) -> Self {
        Self::ALL[(self as usize + turn as usize) % 4]
    }

    pub fn opposite(self) -> Self {
        self.turned(Turn::Back)
    }

    pub fn is_horizontal(self) -> bool {
        matches!(self, Self::East | Self::West)
    }

    pub fn name(self) -> Message {
        match self {
            Self::East => msg!("built-in-east"),
            Self::North => msg!("built-in-north"),
            Self::West => msg!("built-in-west"),
            Self::South => msg!("built-in-south"),
        }
    }
}
