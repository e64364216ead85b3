//! The phases of a shape that repeats by itself.

use num_integer::Integer;

use super::shape::{Shape, is_small};
use super::step::ObjectRule;

pub struct Cycle {
    /// One for each generation of the period, from now.
    pub phases: Vec<Shape>,
    /// Columns and rows moved in a period.
    pub shift: [i64; 2],
}

impl Cycle {
    /// `None` unless `shape` is itself again within `longest_period` generations.
    pub fn of(shape: &Shape, rule: ObjectRule, longest_period: u32) -> Option<Self> {
        let mut phases = vec![shape.clone()];
        for generation in 0..longest_period {
            let next = rule.step(&phases[generation as usize], generation);
            if let Some(shift) = next.shift_from(shape).filter(|_| rule.allows_period(generation + 1)) {
                return Some(Self { phases, shift });
            }
            if next.is_empty() || !is_small(next.rect()) {
                break;
            }
            phases.push(next);
        }
        None
    }

    pub fn period(&self) -> u32 {
        self.phases.len() as u32
    }
}

/// The least common multiple of `periods`, unless it is too large.
pub fn common_period(mut periods: impl Iterator<Item = u64>) -> Option<u64> {
    periods.try_fold(1, |common: u64, period| (common / common.gcd(&period)).checked_mul(period))
}
