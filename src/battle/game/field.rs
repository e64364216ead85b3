//! Cells and directions on the field of the real-time game and the turn game.

use serde::Deserialize;

/// A cell, counted from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(from = "[u8; 2]")]
pub struct Cell {
    pub row: u8,
    pub col: u8,
}

impl From<[u8; 2]> for Cell {
    fn from([row, col]: [u8; 2]) -> Cell {
        Cell { row, col }
    }
}

impl Cell {
    /// Returns the Manhattan distance: the number of steps along rows and columns.
    pub fn manhattan_distance(self, other: Cell) -> u32 {
        u32::from(self.row.abs_diff(other.row)) + u32::from(self.col.abs_diff(other.col))
    }

    /// Returns the Chebyshev distance, in which all eight neighbours are 1 away.
    pub fn chebyshev_distance(self, other: Cell) -> u32 {
        self.row.abs_diff(other.row).max(self.col.abs_diff(other.col)).into()
    }

    /// Returns whether the two cells are neighbours in the same row.
    pub fn is_beside(self, other: Cell) -> bool {
        self.row == other.row && self.col.abs_diff(other.col) == 1
    }

    /// Returns the neighbouring cell, or `None` if it would lie above or left of the field.
    pub(super) fn towards(self, direction: Direction) -> Option<Cell> {
        let (down, right) = match direction {
            Direction::Up => (-1, 0),
            Direction::Right => (0, 1),
            Direction::Down => (1, 0),
            Direction::Left => (0, -1),
        };
        Some(Cell { row: self.row.checked_add_signed(down)?, col: self.col.checked_add_signed(right)? })
    }

    /// Returns which way to face to see `other`, or `None` if it is in the same column.
    pub fn facing(self, other: Cell) -> Option<Facing> {
        (self.col != other.col).then_some(if other.col < self.col { Facing::Left } else { Facing::Right })
    }
}

/// The direction in which a figure faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Facing {
    Left,
    Right,
}

impl Facing {
    pub const ALL: [Facing; 2] = [Facing::Left, Facing::Right];

    /// The name in records.
    pub fn key(self) -> &'static str {
        ["left", "right"][self as usize]
    }
}

/// The direction of a step, numbered as in the original turn game's records.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Direction {
    Up,
    Right,
    Down,
    Left,
}

impl Direction {
    pub const ALL: [Direction; 4] = [Direction::Up, Direction::Right, Direction::Down, Direction::Left];

    pub fn reverse(self) -> Direction {
        Direction::ALL[(self as usize + 2) % 4]
    }
}

impl From<Facing> for Direction {
    fn from(facing: Facing) -> Direction {
        match facing {
            Facing::Left => Direction::Left,
            Facing::Right => Direction::Right,
        }
    }
}
