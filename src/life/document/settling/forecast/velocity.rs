//! The velocities of objects, and the times at which two rectangles that move at constant velocities overlap.

use std::ops::Range;

use num_integer::Integer;

use super::axis::{Axes, Axis, spans_of};
use super::orbit::Orbit;
use crate::life::world::Rect;

/// A movement of `cells` columns and rows in `generations`, as a fraction. [`Self::of`] gives it in lowest
/// terms, and ignores movement around a ring.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Velocity {
    cells: [i64; 2],
    generations: i64,
}

impl Velocity {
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
            let least = i128::from(fixed.start) - i128::from(moving.end);
            let most = i128::from(fixed.end) - i128::from(moving.start);
            let cells = i128::from(self.cells[axis]);
            if cells == 0 {
                if least >= 0 || most <= 0 {
                    return 0..0;
                }
                continue;
            }
            let one = least * i128::from(self.generations) / cells;
            let other = most * i128::from(self.generations) / cells;
            times = times.start.max(one.min(other) - 1)..times.end.min(one.max(other) + 2);
        }
        times
    }
}
