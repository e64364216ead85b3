//! Adds up the results of soups on the thread that runs them, and turns them into a [`Report`] for the search.

use std::fmt::Write;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::catalogue::{Catalogue, Kind};
use super::soup::Root;
use super::tally::{Sightings, Tally, most_samples};

/// The results of some soups of one *block*, which is a range of indices that is handed out as a whole.
pub struct Report {
    pub block: Range<u64>,
    pub tally: Tally,
    /// If each soup is to be listed, the index of each and what it left. A soup that left nothing may be missing.
    pub lines: Vec<(u64, String)>,
    pub work: SearchWork,
}

/// How the soups of a search were done.
#[derive(Clone, Copy, Debug, Default)]
pub struct SearchWork {
    /// The soups that were given up for their size.
    pub exploded: u64,
    /// The soups that the card started.
    pub on_card: u64,
    /// Those of them that the CPU had to run again.
    pub handed_over: u64,
    /// Those of them whose ash the card sent to the CPU to be named, because it had something new.
    pub sent_for_naming: u64,
    /// How many tiles the card has stepped by four generations.
    pub tiles_stepped_on_card: u64,
}

impl SearchWork {
    pub(super) fn add(&mut self, other: Self) {
        self.exploded += other.exploded;
        self.on_card += other.on_card;
        self.handed_over += other.handed_over;
        self.sent_for_naming += other.sent_for_naming;
        self.tiles_stepped_on_card += other.tiles_stepped_on_card;
    }
}

struct KindCount {
    count: u64,
    /// The lowest indices of the soups that had the kind, in order.
    samples: Vec<u64>,
    most_samples: usize,
}

pub struct Counts {
    pub soups: u64,
    pub work: SearchWork,
    kinds: FxHashMap<Kind, KindCount>,
    lines: Option<Vec<(u64, String)>>,
}

impl Counts {
    pub fn new(lists_each: bool) -> Self {
        Self {
            soups: 0,
            work: SearchWork::default(),
            kinds: FxHashMap::default(),
            lines: lists_each.then(Vec::new),
        }
    }

    /// `found` has a kind for each object of the soup.
    pub fn add_soup(&mut self, index: u64, found: &[Kind], catalogue: &Catalogue) {
        self.soups += 1;
        for kind in found {
            let KindCount { count, samples, most_samples } = self.entry(*kind, catalogue);
            *count += 1;
            let is_early = samples.get(*most_samples - 1).is_none_or(|last| index < *last);
            if is_early && let Err(position) = samples.binary_search(&index) {
                samples.truncate(*most_samples - 1);
                samples.insert(position, index);
            }
        }
        if let Some(lines) = &mut self.lines {
            lines.push((index, line_of(found, catalogue)));
        }
    }

    /// Adds objects whose soups need not be known, because earlier soups have given all the samples.
    pub fn add_objects(&mut self, kind: Kind, count: u64, catalogue: &Catalogue) {
        self.entry(kind, catalogue).count += count;
    }

    fn entry(&mut self, kind: Kind, catalogue: &Catalogue) -> &mut KindCount {
        let new =
            || KindCount { count: 0, samples: Vec::new(), most_samples: most_samples(catalogue.code(kind)) };
        self.kinds.entry(kind).or_insert_with(new)
    }

    /// Lists each kind with the number of its samples.
    pub fn sample_counts(&self) -> impl Iterator<Item = (Kind, usize)> {
        self.kinds.iter().map(|(kind, counted)| (*kind, counted.samples.len()))
    }

    pub fn into_report(self, block: Range<u64>, root: &Root, catalogue: &Catalogue) -> Report {
        let kinds = self.kinds.into_iter().map(|(kind, KindCount { count, samples, .. })| {
            let samples = samples.into_iter().map(|index| root.id(index)).collect();
            (catalogue.code(kind).to_owned(), Sightings { count, samples })
        });
        let tally = Tally { soups: self.soups, kinds: kinds.collect() };
        Report { block, tally, lines: self.lines.unwrap_or_default(), work: self.work }
    }
}

/// Returns ` code:count` for each kind, the commonest first and in apgsearch's order.
fn line_of(found: &[Kind], catalogue: &Catalogue) -> String {
    let mut kinds = found.to_vec();
    kinds.sort_unstable();
    let mut counts: Vec<_> =
        kinds.chunk_by(PartialEq::eq).map(|same| (same.len(), catalogue.code(same[0]))).collect();
    counts.sort_unstable();
    counts.iter().rev().fold(String::new(), |mut line, (count, code)| {
        write!(line, " {code}:{count}").expect("a string takes any text");
        line
    })
}
