//! How often each kind was seen in some soups, and in which of them first.

use std::collections::BTreeMap;

use super::codes::{self, Category};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    pub soups: u64,
    /// The sightings of each code.
    pub kinds: BTreeMap<String, Sightings>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sightings {
    pub count: u64,
    /// The ids of the first soups that had the kind, up to [`most_samples`].
    pub samples: Vec<String>,
}

/// Catagolue keeps ten soups of a kind. Far more of the undecided ones are kept, so that each can be looked at, but
/// not all, so that the memory has a bound.
pub fn most_samples(code: &str) -> usize {
    if codes::category(code) == Category::Undecided { 10_000 } else { 10 }
}

/// Orders ids. Among those of one root, this is the order of their indices.
pub fn id_order(id: &str) -> (usize, &str) {
    (id.len(), id)
}

impl Tally {
    /// Adds the results of other soups. The order of additions makes no difference.
    pub fn add(&mut self, other: Self) {
        self.soups = self.soups.saturating_add(other.soups);
        for (code, more) in other.kinds {
            let most = most_samples(&code);
            let Sightings { count, samples } = self.kinds.entry(code).or_default();
            *count = count.saturating_add(more.count);
            for id in more.samples {
                let position = samples.partition_point(|earlier| id_order(earlier) < id_order(&id));
                if position < most {
                    samples.truncate(most - 1);
                    samples.insert(position, id);
                }
            }
        }
    }

    /// Returns the sum of all counts.
    pub fn objects(&self) -> u64 {
        self.kinds.values().fold(0, |sum, sightings| sum.saturating_add(sightings.count))
    }

    pub fn commonest_first(&self) -> Vec<(&str, &Sightings)> {
        let mut kinds: Vec<_> =
            self.kinds.iter().map(|(code, sightings)| (code.as_str(), sightings)).collect();
        kinds.sort_by_key(|(code, sightings)| std::cmp::Reverse((sightings.count, *code)));
        kinds
    }
}
