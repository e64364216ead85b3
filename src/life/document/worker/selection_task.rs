//! The work on selections and objects that the screen can ask of the worker, and the worker's answers.

use std::time::Duration;

use crate::life::document::edit::Turn;
use crate::life::document::lane::TimeDirection;
use crate::life::document::tiling::Tile;
use crate::life::world::{CellPos, Cells, Content, Count, Rect, Size};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Selection {
    pub rect: Rect,
    /// Whether the selection stands for the pattern that was last put down in `rect`, rather than for all the cells
    /// there. That holds only while the world is as it was right afterwards.
    pub is_just_placed: bool,
}

impl From<Rect> for Selection {
    fn from(rect: Rect) -> Self {
        Self { rect, is_just_placed: false }
    }
}

/// Those that make a new selection send it as an [`Event::Selected`](super::Event::Selected).
pub enum SelectionTask {
    /// Selects the live cells. Without any it selects all of a bounded world, which can then be inverted or filled.
    SelectAll,
    /// Selects the live cells of a rectangle.
    Shrink(Rect),
    /// Selects the pattern that has just been placed, if there is one.
    SelectPlaced,
    /// Copies the selected cells, and sends [`Event::Lifted`](super::Event::Lifted).
    Lift(Selection),
    /// Moves the selected cells to `to`, turning them if there is a `turn`.
    Move {
        from: Selection,
        turn: Option<Turn>,
        to: Rect,
    },
    /// Advances the selected cells by one generation in isolation, and grows the selection to contain them.
    Advance(Selection),
    /// Moves the selected pattern along its lane by a generation, and selects it there.
    MoveAlongLane(Selection, TimeDirection),
    /// Advances the world by one generation without the selected cells, and then puts them back.
    AdvanceOutside(Selection),
    ClearOutside(Rect),
    /// Fills `rect` with copies of the clipboard's `tile`, or else with copies of the live cells in it.
    Tile {
        rect: Rect,
        tile: Option<Tile>,
    },
    /// Gives the state `to` to the region of `cell`, which ends at the edges of a `selection` that has the cell.
    FloodFill {
        cell: CellPos,
        to: u8,
        selection: Option<Rect>,
    },
    /// Pauses the world, and sends the object within `reach` cells of `spot` as an
    /// [`Event::PickedUp`](super::Event::PickedUp). The search for the period of a gun or a bug ends after `patience`.
    PickUp {
        spot: CellPos,
        reach: i64,
        patience: Duration,
    },
}

/// A copy of an object. The object stays in the world until it is placed elsewhere, so it can never be lost.
pub struct PickedObject {
    /// The cells, which start at (0, 0).
    pub cells: Cells,
    pub corner: CellPos,
    /// The revision and the generation of the world in which the object lies there.
    pub state_id: (u64, Count),
}

/// What is remembered of the selection that was copied last, since the clipboard's text lacks its empty margins.
pub struct CopiedMargins {
    /// The selection's rectangle, counted from the top left of its live cells.
    rect: Rect,
    live_size: Size,
    population: Count,
}

impl CopiedMargins {
    pub(super) fn of(cells: &Content) -> Option<Self> {
        let live = cells.bounds()?;
        Some(Self {
            rect: cells.rect().moved(-live.col, -live.row),
            live_size: live.size,
            population: cells.population(),
        })
    }

    /// Gives `tile` these margins, if it has none of its own and appears to be the pattern that was copied.
    pub(super) fn restore(&self, tile: &mut Tile) {
        if tile.rect == self.live_size.rect() && tile.cells.population() == self.population {
            tile.rect = self.rect;
        }
    }
}
