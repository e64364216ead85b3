//! Maps the cells of a real-time or turn-based battle to the stage, the drawing area. Lengths are in
//! [stage units](crate::battle::scene::Picture).
//!
//! The field is seen from above and in front, so rows get smaller towards the horizon. The camera can also be
//! lowered for a close-up, which strengthens the perspective.

use glam::{Vec2, vec2};

use crate::battle::game::Cell;

#[derive(Clone, Copy)]
pub struct Board {
    pub rows: u8,
    pub cols: u8,
    /// The y at which the lawn meets the mountains, before the camera is lowered.
    horizon: f32,
    /// The middle of the far edge.
    far_edge: Vec2,
    /// The size of a cell in the middle row.
    middle_cell_size: Vec2,
    /// Under a lowered camera, things behind this point of the stage shrink towards it.
    pivot: Vec2,
    /// How much things shrink for each stage unit behind `pivot`. It is 0 if the camera is not lowered.
    recession: f32,
}

impl Board {
    /// The room left at the bottom for the timeline and the keys, in stage units.
    const CONTROLS_HEIGHT: f32 = 104.0;
    /// The width left free on both sides together, which lets a whole figure stand in the front row's corners.
    const SIDE_ROOM: f32 = 340.0;
    /// The least height of the sky.
    const MIN_SKY: f32 = 300.0;
    /// The gap between the horizon and the first row, in stage units.
    const HORIZON_GAP: f32 = 62.0;
    /// The scale of things on the horizon when the camera is at its lowest.
    const MIN_SCALE: f32 = 0.35;

    /// Fits a board of `rows` by `cols` cells on a stage of the size `stage`.
    pub fn new(stage: Vec2, rows: u8, cols: u8) -> Board {
        let rows_height = stage.y - Board::MIN_SKY - Board::HORIZON_GAP - Board::CONTROLS_HEIGHT;
        let middle_cell_size =
            vec2((stage.x - Board::SIDE_ROOM) / f32::from(cols), rows_height / f32::from(rows))
                .min(vec2(146.0, 104.0));
        // The cells have a maximum size, and 60% of any spare height goes to the sky.
        let horizon = Board::MIN_SKY + (rows_height - middle_cell_size.y * f32::from(rows)) * 0.6;
        let far_edge = vec2(stage.x / 2.0, horizon + Board::HORIZON_GAP);
        Board { rows, cols, horizon, far_edge, middle_cell_size, pivot: far_edge, recession: 0.0 }
    }

    /// Returns the board as seen by a camera in front of `pivot` that is low enough to bring the horizon down to
    /// the y `horizon`, as far as [`Board::MIN_SCALE`] allows. A horizon that is already lower stays where it is.
    pub fn lowered(self, pivot: Vec2, horizon: f32) -> Board {
        let depth = (pivot.y - self.horizon).max(1.0);
        let scale = ((pivot.y - horizon) / depth).clamp(Board::MIN_SCALE, 1.0);
        Board { pivot, recession: (scale.recip() - 1.0) / depth, ..self }
    }

    /// Converts a point of the unlowered view to the current view, and returns it with the scale of things
    /// there.
    pub fn project(&self, at: Vec2) -> (Vec2, f32) {
        let scale = (1.0 + self.recession * (self.pivot.y - at.y).max(0.0)).recip();
        (self.pivot + (at - self.pivot) * scale, scale)
    }

    pub fn unlowered(&self) -> Board {
        Board { recession: 0.0, ..*self }
    }

    /// Returns the y at which the lawn meets the mountains.
    pub fn horizon(&self) -> f32 {
        self.project(Vec2::Y * self.horizon).0.y
    }

    /// Converts a cell to a vector (column, row), so that steps can be interpolated.
    pub fn coordinates(cell: Cell) -> Vec2 {
        vec2(cell.col.into(), cell.row.into())
    }

    /// Returns the middle of a cell on the stage, which is where a figure's feet are.
    pub fn point(&self, cell: Vec2) -> Vec2 {
        self.project(self.unlowered_point(cell)).0
    }

    fn unlowered_point(&self, cell: Vec2) -> Vec2 {
        let across = (cell.x + 0.5 - f32::from(self.cols) / 2.0) * self.row_scale(cell.y);
        // The row's distance from the far edge is the number of rows times their mean height.
        let down = (cell.y + 0.5) * (self.row_scale(-0.5) + self.row_scale(cell.y)) / 2.0;
        self.far_edge + self.middle_cell_size * vec2(across, down)
    }

    pub fn cell_size(&self, row: f32) -> Vec2 {
        self.middle_cell_size * self.row_scale(row) * self.project(self.unlowered_point(Vec2::Y * row)).1
    }

    /// Returns the scale at which a character's sprite fits a cell of `row`.
    pub fn figure_scale(&self, row: f32) -> f32 {
        (self.cell_size(row) / vec2(184.0, 128.0)).min_element()
    }

    /// Returns the scale of things in a row, relative to the middle row.
    fn row_scale(&self, row: f32) -> f32 {
        (0.88 + 0.24 * (row + 0.5) / f32::from(self.rows)).min(1.6)
    }
}
