//! The finds as the window lists them. The keeper filters and sorts, so that a frame only draws the rows in view.

use std::cmp::Reverse;
use std::sync::Arc;

use super::model::{Finds, Kind, Subject};
use crate::life::soup_search::codes::{self, Category};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Group {
    #[default]
    All,
    Ships,
    Oscillators,
    StillLifes,
    /// What is no object: guns, puffers, and soups that are remarkable or undecided.
    Other,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Filter {
    pub group: Group,
    /// A part of the name or of the code.
    pub query: String,
    pub is_commonest_first: bool,
}

pub struct Listing {
    pub subject: Subject,
    pub filter: Filter,
    pub soups: u64,
    /// All kinds. Each has the same index in the next listing of the subject.
    pub kinds: Vec<Arc<Kind>>,
    /// The indices of the kinds that pass the filter, in order.
    pub rows: Arc<[usize]>,
    /// The kinds from this index on were first seen after the finds were loaded. It is `None` if there were none then.
    pub first_new: Option<usize>,
}

impl Listing {
    pub(super) fn new(subject: Subject, finds: &Finds, filter: &Filter, first_new: Option<usize>) -> Self {
        let kinds: Vec<_> = finds.kinds.values().cloned().collect();
        let query = filter.query.trim().to_lowercase();
        let passes = |index: &usize| {
            let code = &kinds[*index].code;
            let has_query = |text: &str| text.to_lowercase().contains(&query);
            filter.group.has(code)
                && (query.is_empty() || has_query(code) || codes::name(code).is_some_and(has_query))
        };
        let mut rows: Vec<_> = (0..kinds.len()).filter(passes).collect();
        // Most of the rarest have been seen once. Among those, the more interesting and then the newer come first.
        rows.sort_by_cached_key(|index| (kinds[*index].count, rank(&kinds[*index].code), Reverse(*index)));
        if filter.is_commonest_first {
            rows.reverse();
        }
        Self { subject, filter: filter.clone(), soups: finds.soups(), kinds, rows: rows.into(), first_new }
    }
}

impl Group {
    fn has(self, code: &str) -> bool {
        let own = match codes::category(code) {
            Category::Ship => Self::Ships,
            Category::Oscillator => Self::Oscillators,
            Category::StillLife => Self::StillLifes,
            Category::Growth | Category::Record | Category::Undecided => Self::Other,
        };
        self == Self::All || self == own
    }
}

/// Returns 0 for the most interesting category, and higher numbers for the others.
pub(super) fn rank(code: &str) -> u8 {
    match codes::category(code) {
        Category::Ship => 0,
        Category::Growth => 1,
        Category::Oscillator => 2,
        Category::Undecided => 3,
        Category::Record => 4,
        Category::StillLife => 5,
    }
}
