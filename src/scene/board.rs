//! Where the cells lie on the stage: a lawn seen from above and in front, smaller towards the horizon.

use glam::{Vec2, vec2};

use crate::battle::Cell;

#[derive(Clone, Copy)]
pub struct Board {
    pub rows: u8,
    pub cols: u8,
    /// Where the lawn meets the mountains.
    pub horizon: f32,
    /// The middle of the far edge.
    far: Vec2,
    /// Half way to the near edge.
    cell: Vec2,
}

impl Board {
    /// Room at the bottom for the timeline and the keys.
    const FOOT: f32 = 104.0;
    const LEAST_SKY: f32 = 300.0;
    /// Between the horizon and the first row.
    const VERGE: f32 = 62.0;

    pub fn new(stage: Vec2, rows: u8, cols: u8) -> Board {
        let room = stage.y - Board::LEAST_SKY - Board::VERGE - Board::FOOT;
        let cell = vec2((stage.x - 250.0) / f32::from(cols), room / f32::from(rows)).min(vec2(146.0, 104.0));
        let horizon = Board::LEAST_SKY + (room - cell.y * f32::from(rows)) * 0.6;
        Board { rows, cols, horizon, far: vec2(stage.x / 2.0, horizon + Board::VERGE), cell }
    }

    /// A cell as (column, row), in which steps can be interpolated.
    pub fn coordinates(cell: Cell) -> Vec2 {
        vec2(cell.col.into(), cell.row.into())
    }

    /// The middle of a cell, where feet stand.
    pub fn point(&self, cell: Vec2) -> Vec2 {
        let across = (cell.x + 0.5 - f32::from(self.cols) / 2.0) * self.nearness(cell.y);
        let down = (cell.y + 0.5) * (self.nearness(-0.5) + self.nearness(cell.y)) / 2.0;
        self.far + self.cell * vec2(across, down)
    }

    pub fn cell_size(&self, row: f32) -> Vec2 {
        self.cell * self.nearness(row)
    }

    pub fn figure_scale(&self, row: f32) -> f32 {
        (self.cell / vec2(184.0, 128.0)).min_element() * self.nearness(row)
    }

    /// How much larger things look in a row than in the middle one.
    fn nearness(&self, row: f32) -> f32 {
        (0.88 + 0.24 * (row + 0.5) / f32::from(self.rows)).min(1.6)
    }
}
