//! The velocities of objects, and the times at which two rectangles that move at constant velocities overlap.

use std::ops::Range;

use num_integer::Integer;

use super::axis::{Axes, Axis, spans_of};
use super::orbit::Orbit;
use crate::life::world::Rect;

/// A displacement of `cells` columns and rows in `generations`, as a fraction.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Velocity {
    cells: [i64; 2],
    generations: i64,
}

impl Velocity {
    /// Returns an object's average velocity, in lowest terms. Along an axis that wraps it counts as 0,
    /// because an object that travels on such an axis is treated as covering all of it.
    pub fn of(orbit: &Orbit, axes: Axes) -> Self {
        let cells =
            [0, 1].map(|axis| if matches!(axes[axis], Axis::Ring(_)) { 0 } else { orbit.shift[axis] });
        let generations = orbit.period() as i64;
        let divisor = generations.gcd(&cells[0]).gcd(&cells[1]);
        Self { cells: cells.map(|cells| cells / divisor), generations: generations / divisor }
    }

    pub fn is_zero(self) -> bool {
        self.cells == [0, 0]
    }

    /// Returns this velocity as seen from something that moves with `other`.
    pub fn relative_to(self, other: Self) -> Self {
        let cells =
            [0, 1].map(|axis| self.cells[axis] * other.generations - other.cells[axis] * self.generations);
        Self { cells, generations: self.generations * other.generations }
    }

    /// Returns the part of `times` in which `moving`, at this velocity, overlaps `fixed`. The rectangles are
    /// given at time 0. The range is rounded outwards.
    pub fn times_of_overlap(self, moving: Rect, fixed: Rect, mut times: Range<i128>) -> Range<i128> {
        for axis in 0..2 {
            let moving = spans_of(moving)[axis];
            let fixed = spans_of(fixed)[axis];
            // They overlap while the distance covered lies strictly between these two.
            let min_distance = i128::from(fixed.start) - i128::from(moving.end);
            let max_distance = i128::from(fixed.end) - i128::from(moving.start);
            let cells = i128::from(self.cells[axis]);
            if cells == 0 {
                if min_distance >= 0 || max_distance <= 0 {
                    return 0..0;
                }
                continue;
            }
            let time_at_min = min_distance * i128::from(self.generations) / cells;
            let time_at_max = max_distance * i128::from(self.generations) / cells;
            // The two times swap if the velocity is negative. Division rounds towards zero, so each end is
            // widened by one generation, and `end` by one more because it is exclusive.
            let start = time_at_min.min(time_at_max) - 1;
            let end = time_at_min.max(time_at_max) + 2;
            times = times.start.max(start)..times.end.min(end);
        }
        times
    }
}
