//! Watches a running pattern for some of its groups, the *landmarks*, to reappear.

use super::pace::Pace;
use crate::life::analysis::bit_grid::BitGrid;
use crate::life::analysis::shape::BitShape;
use crate::life::world::{Cells, Rect, Topology};

const DIRECTIONS: [[i64; 2]; 8] = [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];

pub struct Landmarks {
    /// Each landmark, and after how many generations it was first back in its own place.
    shapes: Vec<(BitShape, Option<u32>)>,
    /// The rectangle around all of them.
    area: Rect,
}

impl Landmarks {
    /// Returns `None` if there are no `shapes`.
    pub fn new(shapes: Vec<BitShape>) -> Option<Self> {
        let area = shapes.iter().map(BitShape::rect).reduce(Rect::union)?;
        Some(Self { shapes: shapes.into_iter().map(|shape| (shape, None)).collect(), area })
    }

    /// Returns the generations by which every landmark had been back in its own place, once that is so.
    pub fn period_in_place(&self) -> Option<u32> {
        self.shapes.iter().try_fold(0, |longest, (_, period)| Some(longest.max((*period)?)))
    }

    /// Returns the paces at which any landmark has reappeared among `cells`, which are `period` generations later: in
    /// place, or along a row, column or diagonal.
    pub fn paces(&mut self, cells: &Cells, period: u32) -> Vec<Pace> {
        let within_reach = self.area.grown(period.into());
        let Some(area) = cells.bounds().and_then(|all| all.intersection(within_reach)) else {
            return Vec::new();
        };
        let grid = BitGrid::of(cells, Topology::PLANE, area, false);
        let mut shifts = Vec::new();
        for (shape, period_in_place) in &mut self.shapes {
            let rect = shape.rect();
            let has_moved_by = |&[cols, rows]: &[i64; 2]| {
                // The top row rules out nearly every position, at little cost.
                grid.row_from(shape.corner.moved(cols, rows)) & shape.rows[0] == shape.rows[0]
                    && grid.shape(rect.grown(1).moved(cols, rows)).shift_from(shape) == Some([cols, rows])
            };
            if has_moved_by(&[0, 0]) {
                period_in_place.get_or_insert(period);
                shifts.push([0, 0]);
            }
            // The landmark's own place may be outside the area, if the pattern has moved on.
            let searched = area.union(rect);
            for [right, down] in DIRECTIONS {
                let along = (1..=i64::from(period)).map(|cells| [right * cells, down * cells]);
                let inside =
                    along.take_while(|[cols, rows]| searched.contains(shape.corner.moved(*cols, *rows)));
                shifts.extend(inside.filter(has_moved_by));
            }
        }
        shifts.sort_unstable();
        shifts.dedup();
        shifts.into_iter().map(|shift| Pace { period, shift }).collect()
    }
}
