//! The period and the movement that a mechanism is thought to have.

use crate::life::analysis::recognizer::Part;
use crate::life::world::CellPos;

/// A period, and the columns and rows moved in it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pace {
    pub period: u32,
    pub shift: [i64; 2],
}

impl Pace {
    /// Returns the columns and rows moved in so many generations, rounded down.
    pub fn distance(self, generations: u32) -> [i64; 2] {
        self.shift.map(|cells| (cells * i64::from(generations)).div_euclid(self.period.into()))
    }

    pub fn is_multiple_of(self, other: Self) -> bool {
        self.period.is_multiple_of(other.period) && other.distance(self.period) == self.shift
    }

    /// Whether none of these objects moves at this velocity.
    pub fn matches_none_of(self, parts: &[Part]) -> bool {
        parts.iter().all(|part| {
            let own_shift = part.place(CellPos::ORIGIN).shift;
            own_shift.map(|cells| cells * i64::from(self.period))
                != self.shift.map(|cells| cells * i64::from(part.object.period))
        })
    }
}
