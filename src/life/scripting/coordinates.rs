//! A script's coordinates, which are Golly's: they count from the middle of the world, and y grows downwards.

use serde::{Deserialize, Serialize};

use crate::life::world::{CellPos, MAX_COORDINATE, Rect, Size, Topology};
use crate::shared::text::{Message, msg};

/// A rectangle that is not empty, and lies within the limit of coordinates. In JSON it is `[x, y, width, height]`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "[i64; 4]", into = "[i64; 4]")]
pub struct ScriptRect {
    pub x: i64,
    pub y: i64,
    pub width: i64,
    pub height: i64,
}

impl TryFrom<[i64; 4]> for ScriptRect {
    type Error = &'static str;

    fn try_from([x, y, width, height]: [i64; 4]) -> Result<Self, Self::Error> {
        let fits = |start: i64, length: i64| {
            length > 0 && start >= -MAX_COORDINATE && start.saturating_add(length) <= MAX_COORDINATE
        };
        if fits(x, width) && fits(y, height) {
            Ok(Self { x, y, width, height })
        } else {
            Err("a rectangle needs positive sides, and coordinates within 2^61")
        }
    }
}

impl From<ScriptRect> for [i64; 4] {
    fn from(rect: ScriptRect) -> Self {
        [rect.x, rect.y, rect.width, rect.height]
    }
}

impl ScriptRect {
    /// Returns the rectangle of `size` whose top left is at `x` and `y`. Fails past the limit of coordinates.
    pub fn at([x, y]: [i64; 2], size: Size) -> Result<Self, Message> {
        Self::try_from([x, y, size.width, size.height]).map_err(|_| outside(x, y))
    }

    pub fn of(rect: Rect, topology: Topology) -> Self {
        let [x, y] = script_position(rect.top_left(), topology);
        Self { x, y, width: rect.size.width, height: rect.size.height }
    }

    /// Returns the rectangle in a world's own coordinates. Fails if any of it is outside the world.
    pub fn in_world(self, topology: Topology) -> Result<Rect, Message> {
        let rect =
            Rect::new(cell_at(self.x, self.y, topology)?, Size { width: self.width, height: self.height });
        cell_at(self.x + self.width - 1, self.y + self.height - 1, topology).map(|_| rect)
    }
}

pub fn script_position(cell: CellPos, topology: Topology) -> [i64; 2] {
    let middle = topology.extent().middle_cell();
    [cell.col - middle.col, cell.row - middle.row]
}

/// Returns a position in a world's own coordinates. Fails if it is outside the world.
pub fn cell_at(x: i64, y: i64, topology: Topology) -> Result<CellPos, Message> {
    let extent = topology.extent();
    let middle = extent.middle_cell();
    let cell = CellPos { col: middle.col.saturating_add(x), row: middle.row.saturating_add(y) };
    if extent.contains(cell) { Ok(cell) } else { Err(outside(x, y)) }
}

fn outside(x: i64, y: i64) -> Message {
    msg!("script-outside", x = x.to_string(), y = y.to_string())
}
