//! Where the cells lie on the stage: a lawn seen from above and in front, smaller towards the horizon.

use glam::{Vec2, vec2};

use crate::battle::game::Cell;

#[derive(Clone, Copy)]
pub struct Board {
    pub rows: u8,
    pub cols: u8,
    /// Where the lawn meets the mountains, seen from afar.
    horizon: f32,
    /// The middle of the far edge.
    far: Vec2,
    /// Half way to the near edge.
    cell: Vec2,
    /// Things beyond this point of the stage shrink towards it, by `recession` for each unit of depth.
    pivot: Vec2,
    recession: f32,
}

impl Board {
    /// Room at the bottom for the timeline and the keys.
    const FOOT: f32 = 104.0;
    const LEAST_SKY: f32 = 300.0;
    /// Between the horizon and the first row.
    const VERGE: f32 = 62.0;
    /// Of things on the horizon, under the lowest camera.
    const LEAST_SCALE: f32 = 0.35;

    pub fn new(stage: Vec2, rows: u8, cols: u8) -> Board {
        let room = stage.y - Board::LEAST_SKY - Board::VERGE - Board::FOOT;
        let cell = vec2((stage.x - 250.0) / f32::from(cols), room / f32::from(rows)).min(vec2(146.0, 104.0));
        let horizon = Board::LEAST_SKY + (room - cell.y * f32::from(rows)) * 0.6;
        let far = vec2(stage.x / 2.0, horizon + Board::VERGE);
        Board { rows, cols, horizon, far, cell, pivot: far, recession: 0.0 }
    }

    /// As a camera sees it that has come down in front of `pivot`, so far that the horizon sinks to `horizon`.
    pub fn lowered(self, pivot: Vec2, horizon: f32) -> Board {
        let depth = (pivot.y - self.horizon).max(1.0);
        let scale = ((pivot.y - horizon) / depth).clamp(Board::LEAST_SCALE, 1.0);
        Board { pivot, recession: (scale.recip() - 1.0) / depth, ..self }
    }

    /// Where the camera shows a point of the lawn as it lies from afar, and the scale of things there.
    pub fn project(&self, at: Vec2) -> (Vec2, f32) {
        let scale = (1.0 + self.recession * (self.pivot.y - at.y).max(0.0)).recip();
        (self.pivot + (at - self.pivot) * scale, scale)
    }

    pub fn unlowered(&self) -> Board {
        Board { recession: 0.0, ..*self }
    }

    /// Where the lawn meets the mountains.
    pub fn horizon(&self) -> f32 {
        self.project(Vec2::Y * self.horizon).0.y
    }

    /// A cell as (column, row), in which steps can be interpolated.
    pub fn coordinates(cell: Cell) -> Vec2 {
        vec2(cell.col.into(), cell.row.into())
    }

    /// The middle of a cell, where feet stand.
    pub fn point(&self, cell: Vec2) -> Vec2 {
        self.project(self.point_from_afar(cell)).0
    }

    fn point_from_afar(&self, cell: Vec2) -> Vec2 {
        let across = (cell.x + 0.5 - f32::from(self.cols) / 2.0) * self.nearness(cell.y);
        let down = (cell.y + 0.5) * (self.nearness(-0.5) + self.nearness(cell.y)) / 2.0;
        self.far + self.cell * vec2(across, down)
    }

    pub fn cell_size(&self, row: f32) -> Vec2 {
        self.cell * self.nearness(row) * self.project(self.point_from_afar(Vec2::Y * row)).1
    }

    pub fn figure_scale(&self, row: f32) -> f32 {
        (self.cell_size(row) / vec2(184.0, 128.0)).min_element()
    }

    /// How much larger things look in a row than in the middle one.
    fn nearness(&self, row: f32) -> f32 {
        (0.88 + 0.24 * (row + 0.5) / f32::from(self.rows)).min(1.6)
    }
}
