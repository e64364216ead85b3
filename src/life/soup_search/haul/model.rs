//! What a haul holds, and adding hauls up.

use crate::life::soup_search::ranges::{SoupRange, joined};
use crate::life::soup_search::rule::SearchRule;
use crate::life::soup_search::symmetry::SearchSymmetry;
use crate::life::soup_search::tally::Tally;
use crate::shared::text::{Message, msg};

/// The value of `@VERSION` is this, followed by [`VERSION`]. Other programs write their own names there.
pub const VERSION_PREFIX: &str = "lifefield-haul-";
pub const VERSION: u32 = 1;
/// The most separate ranges of soups in a haul. Each is compared with every other.
pub const MOST_RANGES: usize = 10_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Haul {
    pub rule: SearchRule,
    pub symmetry: SearchSymmetry,
    /// There is at least one, and they share no soup. Only a merged haul has several.
    pub ranges: Vec<SoupRange>,
    pub tally: Tally,
}

impl Haul {
    /// Returns a haul with no soups yet, whose first will be that of `start`.
    pub fn new(rule: SearchRule, symmetry: SearchSymmetry, start: SoupRange) -> Self {
        let range = SoupRange { indices: start.indices.start..start.indices.start, ..start };
        Self { rule, symmetry, ranges: vec![range], tally: Tally::default() }
    }

    /// Adds the results of the soups that follow the last range.
    pub fn extend(&mut self, tally: Tally) {
        self.ranges.last_mut().expect("a haul has a range").indices.end += tally.soups;
        self.tally.add(tally);
    }

    /// Returns the text that all ids begin with. It is the root, unless hauls of several roots have been merged.
    pub fn root(&self) -> &str {
        let first = self.ranges[0].root.as_str();
        let is_shared =
            |prefix: &&str| self.ranges.iter().all(|range| range.root.as_str().starts_with(prefix));
        (0..=first.len()).rev().filter_map(|end| first.get(..end)).find(is_shared).unwrap_or_default()
    }

    /// Whether this haul has every soup of `other`.
    pub fn holds(&self, other: &Self) -> bool {
        let is_held = |theirs: &SoupRange| self.ranges.iter().any(|ours| ours.holds(theirs));
        self.rule == other.rule && self.symmetry == other.symmetry && other.ranges.iter().all(is_held)
    }

    /// Fails unless the haul is of this rule and this symmetry.
    pub fn check_same_soups(&self, rule: SearchRule, symmetry: SearchSymmetry) -> Result<(), Message> {
        if self.rule != rule {
            Err(msg!("haul-other-rule", found = self.rule.to_string(), wanted = rule.to_string()))
        } else if self.symmetry != symmetry {
            Err(msg!("haul-other-symmetry", found = self.symmetry.to_string(), wanted = symmetry.to_string()))
        } else {
            Ok(())
        }
    }

    /// Adds `other`, unless that has a soup of this haul, or another rule or symmetry.
    pub fn merge(&mut self, other: Self) -> Result<(), Message> {
        other.check_same_soups(self.rule, self.symmetry)?;
        let shared = |theirs: &SoupRange| self.ranges.iter().find_map(|ours| ours.shared_soup(theirs));
        if let Some(id) = other.ranges.iter().find_map(shared) {
            return Err(msg!("haul-overlap", id = id));
        }
        let fits = |ours: u64, theirs: u64| ours.checked_add(theirs).is_some();
        let ranges = joined([&self.ranges[..], &other.ranges].concat());
        if ranges.len() > MOST_RANGES
            || !fits(self.tally.soups, other.tally.soups)
            || !fits(self.tally.objects(), other.tally.objects())
        {
            return Err(msg!("haul-too-large", ranges = MOST_RANGES));
        }
        self.ranges = ranges;
        self.tally.add(other.tally);
        Ok(())
    }
}
