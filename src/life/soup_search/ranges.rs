//! Which soups a haul covers.

use std::ops::Range;

use super::soup::Root;

/// Consecutive soups of one root.
#[derive(Clone, Debug, PartialEq)]
pub struct SoupRange {
    pub root: Root,
    pub indices: Range<u64>,
}

impl SoupRange {
    pub fn count(&self) -> u64 {
        self.indices.end - self.indices.start
    }

    pub fn has(&self, id: &str) -> bool {
        let index = id.strip_prefix(self.root.as_str()).and_then(|digits| digits.parse().ok());
        index.is_some_and(|index| self.indices.contains(&index) && self.root.id(index) == id)
    }

    pub fn holds(&self, other: &Self) -> bool {
        let Range { start, end } = other.indices;
        start == end || (self.root == other.root && self.indices.start <= start && end <= self.indices.end)
    }

    /// Returns the id of a soup that is in both ranges. Their roots need not be equal: soup 7 of `a1` is soup 17 of `a`.
    pub fn shared_soup(&self, other: &Self) -> Option<String> {
        let [short, long] =
            if self.root.as_str().len() <= other.root.as_str().len() { [self, other] } else { [other, self] };
        let digits = long.root.as_str().strip_prefix(short.root.as_str())?;
        // If there is any, the first shared soup is the first of one of the ranges, or else has an index of the longer
        // root that is the first with its number of digits.
        let first_of_short = (!digits.is_empty()).then(|| short.root.id(short.indices.start));
        let starts = [long.indices.start, short.indices.start]
            .into_iter()
            .chain((1..20).map(|power| 10u64.pow(power)));
        starts.map(|index| long.root.id(index)).chain(first_of_short).find(|id| short.has(id) && long.has(id))
    }
}

/// Sorts `ranges`, joins those that follow each other and drops the empty ones, unless all are.
pub fn joined(mut ranges: Vec<SoupRange>) -> Vec<SoupRange> {
    if ranges.iter().any(|range| range.count() > 0) {
        ranges.retain(|range| range.count() > 0);
    }
    ranges.sort_by(|one, other| (&one.root, one.indices.start).cmp(&(&other.root, other.indices.start)));
    ranges.dedup_by(|next, earlier| {
        let follows = next.root == earlier.root && next.indices.start == earlier.indices.end;
        if follows {
            earlier.indices.end = next.indices.end;
        }
        follows
    });
    ranges
}
