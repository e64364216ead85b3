//! Finds whether a small shape, run alone, returns to its *starting* form, and collects its phases.
//!
//! Only the start is compared, because an object must be in its cycle already. A shape that enters a cycle
//! later is no object yet; `CycleFinder` notices that case.

use num_integer::Integer;

use super::object_rule::ObjectRule;
use super::shape::{BitShape, is_small};

pub struct ShapeCycle {
    /// One shape for each generation of the period, starting with the current one.
    pub phases: Vec<BitShape>,
    /// Columns and rows moved in a period.
    pub shift: [i64; 2],
}

impl ShapeCycle {
    /// Returns `None` unless `shape` reappears, in any position, within `longest_period` generations.
    pub fn of(shape: &BitShape, rule: &ObjectRule, longest_period: u32) -> Option<Self> {
        let mut phases = vec![shape.clone()];
        for generation in 0..longest_period {
            let next = rule.step(&phases[generation as usize], generation);
            if let Some(shift) = next.shift_from(shape)
                && rule.allows_period(generation + 1)
            {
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

/// Returns the least common multiple of `periods`, or `None` if it overflows.
pub fn common_period(mut periods: impl Iterator<Item = u64>) -> Option<u64> {
    periods.try_fold(1, |common: u64, period| (common / common.gcd(&period)).checked_mul(period))
}
