//! What has been found under one rule and symmetry.

use std::collections::BTreeMap;
use std::sync::Arc;

use indexmap::IndexMap;
use jiff::Timestamp;

use crate::life::analysis::{Object, ObjectFinder};
use crate::life::pattern::apgcode::{Layers, decode_with_states};
use crate::life::soup_search::{
    Haul, Root, SearchRule, SearchSoup, SearchSymmetry, Sightings, SoupRange, Tally, most_samples,
};
use crate::life::world::Cells;
use crate::shared::text::{Message, msg};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Subject {
    pub rule: SearchRule,
    pub symmetry: SearchSymmetry,
}

impl Subject {
    pub fn soup(self, id: &str) -> SearchSoup {
        SearchSoup { id: id.to_owned(), symmetry: self.symmetry }
    }

    /// Returns the cells that an apgcode spells out. Other codes have none.
    pub fn cells_of(self, code: &str) -> Option<Cells> {
        let layers = Layers::of(&self.rule.table().into());
        code.starts_with('x').then(|| decode_with_states(code, layers).ok())?
    }
}

/// Runs the cells of each code, which tells a ship's speed. That may take longer than a frame.
pub fn objects_of<'a>(subject: Subject, codes: impl Iterator<Item = &'a str>) -> Vec<Option<Arc<Object>>> {
    let rule = subject.rule.for_objects();
    let mut finder = ObjectFinder::new(&rule);
    let object_of = |code: &str| {
        let findings = finder.in_cells(&subject.cells_of(code)?);
        findings.into_iter().filter_map(|finding| finding.object).find(|object| object.apgcode == code)
    };
    codes.map(object_of).collect()
}

#[derive(Clone, Debug, PartialEq)]
pub struct Kind {
    pub code: String,
    pub count: u64,
    /// The ids of the first soups that had it, in the order in which they were searched.
    pub samples: Vec<String>,
    pub first_seen: Timestamp,
}

impl Kind {
    /// Adds the sightings in other soups.
    pub(super) fn add(&mut self, other: &Self) {
        self.count = self.count.saturating_add(other.count);
        self.first_seen = self.first_seen.min(other.first_seen);
        let room = most_samples(&self.code).saturating_sub(self.samples.len());
        self.samples.extend(other.samples.iter().take(room).cloned());
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Finds {
    /// How many soups of each root have been searched, from index 0 on.
    pub roots: BTreeMap<Root, u64>,
    /// A kind keeps its index. The window shares the kinds, so one is copied only when it changes.
    pub kinds: IndexMap<String, Arc<Kind>>,
}

impl Finds {
    /// Makes the finds of the next soups of `root`, which were searched at `time`.
    pub fn of_tally(root: &Root, tally: Tally, time: Timestamp) -> Self {
        let kinds = tally.kinds.into_iter().map(|(code, Sightings { count, samples })| {
            (code.clone(), Arc::new(Kind { code, count, samples, first_seen: time }))
        });
        Self { roots: [(root.clone(), tally.soups)].into(), kinds: kinds.collect() }
    }

    pub fn soups(&self) -> u64 {
        self.roots.values().fold(0, |sum, soups| sum.saturating_add(*soups))
    }

    /// Adds the finds of other soups.
    pub fn add(&mut self, other: &Self) {
        for (root, more) in &other.roots {
            let soups = self.roots.entry(root.clone()).or_default();
            *soups = soups.saturating_add(*more);
        }
        for (code, more) in &other.kinds {
            match self.kinds.get_mut(code) {
                Some(kind) => Arc::make_mut(kind).add(more),
                None => drop(self.kinds.insert(code.clone(), Arc::clone(more))),
            }
        }
    }

    /// Fails if there are no soups yet.
    pub fn to_haul(&self, subject: Subject) -> Result<Haul, Message> {
        let range_of = |(root, soups): (&Root, &u64)| SoupRange { root: root.clone(), indices: 0..*soups };
        let ranges: Vec<_> = self.roots.iter().map(range_of).collect();
        if ranges.is_empty() {
            return Err(msg!("finds-nothing-to-export"));
        }
        let kinds = self.kinds.iter().map(|(code, kind)| {
            (code.clone(), Sightings { count: kind.count, samples: kind.samples.clone() })
        });
        let tally = Tally { soups: self.soups(), kinds: kinds.collect() };
        let haul = Haul { rule: subject.rule, symmetry: subject.symmetry, ranges, tally };
        // A haul has only the endings of the ids.
        let root = haul.root();
        if !self.kinds.values().flat_map(|kind| &kind.samples).all(|id| id.starts_with(root)) {
            return Err(msg!("database-damaged"));
        }
        Ok(haul)
    }
}
