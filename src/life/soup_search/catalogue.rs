//! Gives each kind a number, and remembers which kinds each group of cells consists of. Each thread has its own.

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use crate::life::analysis::{ObjectFinder, ObjectRule};

/// The most groups that are remembered, which then take about 10 MB. A full cache is emptied, and soon has the common
/// ones again.
const MOST_GROUPS: usize = 100_000;

/// The number of a code in one [`Catalogue`].
pub type Kind = u32;

pub struct Catalogue<'rule> {
    pub finder: ObjectFinder<'rule>,
    codes: IndexSet<String>,
    groups: FxHashMap<Box<[u32]>, Option<Box<[Kind]>>>,
}

impl<'rule> Catalogue<'rule> {
    pub fn new(rule: &'rule ObjectRule) -> Self {
        Self { finder: ObjectFinder::new(rule), codes: IndexSet::new(), groups: FxHashMap::default() }
    }

    pub fn kind(&mut self, code: &str) -> Kind {
        let number =
            self.codes.get_index_of(code).unwrap_or_else(|| self.codes.insert_full(code.to_owned()).0);
        number as Kind
    }

    pub fn code(&self, kind: Kind) -> &str {
        &self.codes[kind as usize]
    }

    /// Adds the objects of a group to `found`. `rows` are cropped, with the leftmost cell in bit 0. Returns `None` if
    /// the group does not repeat alone within a few generations.
    pub fn add_group(&mut self, rows: &[u32], found: &mut Vec<Kind>) -> Option<()> {
        if let Some(kinds) = self.groups.get(rows) {
            found.extend(kinds.as_deref()?);
            return Some(());
        }
        let objects = self.finder.in_group(rows);
        let kinds =
            objects.map(|objects| objects.iter().map(|(object, _)| self.kind(&object.apgcode)).collect());
        if self.groups.len() == MOST_GROUPS {
            self.groups.clear();
        }
        self.groups.insert(rows.into(), kinds);
        self.add_group(rows, found)
    }
}
