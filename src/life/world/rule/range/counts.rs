//! [`CountSet`]: a set of counts of neighbours.

use std::fmt;
use std::ops::RangeInclusive;

/// The intervals are in ascending order, and have gaps between them. With negative weights a count may be negative.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct CountSet(Vec<RangeInclusive<i64>>);

impl CountSet {
    /// The intervals may overlap, be empty, and come in any order.
    pub fn new(intervals: impl IntoIterator<Item = RangeInclusive<i64>>) -> Self {
        let mut sorted: Vec<_> = intervals.into_iter().filter(|interval| !interval.is_empty()).collect();
        sorted.sort_unstable_by_key(|interval| *interval.start());
        let mut merged: Vec<RangeInclusive<i64>> = Vec::new();
        for next in sorted {
            match merged.last_mut() {
                Some(last) if *next.start() <= last.end() + 1 => {
                    *last = *last.start()..=*last.end().max(next.end())
                }
                _ => merged.push(next),
            }
        }
        Self(merged)
    }

    pub fn intervals(&self) -> &[RangeInclusive<i64>] {
        &self.0
    }

    pub fn contains(&self, count: i64) -> bool {
        self.0.iter().any(|interval| interval.contains(&count))
    }

    /// Adds `amount` to every count.
    pub fn shifted(&self, amount: i64) -> Self {
        Self::new(self.0.iter().map(|interval| interval.start() + amount..=interval.end() + amount))
    }

    /// Subtracts every count from `total`.
    pub fn subtracted_from(&self, total: i64) -> Self {
        Self::new(self.0.iter().map(|interval| total - interval.end()..=total - interval.start()))
    }

    pub fn limited_to(&self, limits: &RangeInclusive<i64>) -> Self {
        let limited =
            |one: &RangeInclusive<i64>| *one.start().max(limits.start())..=*one.end().min(limits.end());
        Self::new(self.0.iter().map(limited))
    }

    /// Returns the counts within `limits` that are not in this set.
    pub fn complement(&self, limits: &RangeInclusive<i64>) -> Self {
        let starts = [*limits.start()].into_iter().chain(self.0.iter().map(|interval| interval.end() + 1));
        let ends = self.0.iter().map(|interval| interval.start() - 1).chain([*limits.end()]);
        Self::new(starts.zip(ends).map(|(start, end)| start..=end)).limited_to(limits)
    }
}

/// Writes a list such as `2,5-9`.
impl fmt::Display for CountSet {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, interval) in self.0.iter().enumerate() {
            write!(out, "{}{}", if index == 0 { "" } else { "," }, interval.start())?;
            if interval.start() < interval.end() {
                write!(out, "-{}", interval.end())?;
            }
        }
        Ok(())
    }
}
