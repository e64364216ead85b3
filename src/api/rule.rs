//! The public [`Rule`].

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::{Mutex, PoisonError};

use super::error::Error;
use crate::life::rule_files::RuleFinder;
use crate::life::world;
use crate::shared::files;

/// Decides what becomes of a cell, given its neighbours. It parses from text such as `B3/S23`, `23/3`, `B3/S2-i34q`,
/// `B2/S34H`, `345/2/4`, `MAP…`, `HighLife`, `LifeHistory`, `B36/S23Super`, `LifeInvestigator` or
/// `R5,C2,S33-57,B34-45`, or from the name of a rule file such as `WireWorld`. That is looked for in the user's data
/// folder, in an installed Golly and among the built-in rules.
///
/// Under History and Super, the cells in odd states count as alive. Under every other rule, all that are not in state 0
/// do, including the dying ones of Generations. Under a rule with B0, the live cells are those that differ from the
/// background, as in Golly.
///
/// So that this type can be `Copy`, each different rule file and Larger than Life rule that becomes a `Rule` stays in
/// memory until the process ends.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rule(Kind);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Kind {
    Table(world::RuleTable),
    Interned(&'static world::Rule),
}

impl Rule {
    /// Conway's Game of Life, B3/S23.
    pub const CONWAY: Self = Self(Kind::Table(world::RuleTable::CONWAY));

    /// Reads a `.rule` file, or an old `.table` or `.tree` file. A fault in it is reported with its line.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(Self::of(&users_finder(Vec::new()).open(path.as_ref()).map_err(Error)?.rule))
    }

    /// Reads the text of a `.rule` file.
    ///
    /// ```
    /// let text = "@RULE Fading\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1,0,0,2";
    /// let rule = lifefield::Rule::from_file_text(text)?;
    /// assert_eq!((rule.to_string().as_str(), rule.states()), ("Fading", 3));
    /// # Ok::<(), lifefield::Error>(())
    /// ```
    pub fn from_file_text(text: &str) -> Result<Self, Error> {
        let source = world::RuleSource::parse(text).map_err(Error)?;
        Ok(Self::of(&users_finder(Vec::new()).compile(&source).map_err(Error)?))
    }

    /// Returns the number of states that a cell can have: 2, or 7 under History, 26 under Super, 21 under Investigator
    /// and up to 256 under Generations, Larger than Life or a rule file.
    pub fn states(self) -> u16 {
        self.inner().states()
    }

    pub(super) fn of(rule: &world::Rule) -> Self {
        static INTERNED: Mutex<Vec<&world::Rule>> = Mutex::new(Vec::new());
        if let Some(table) = rule.table() {
            return Self(Kind::Table(table));
        }
        let mut interned = INTERNED.lock().unwrap_or_else(PoisonError::into_inner);
        // Equal rules may be spelled differently, and each keeps its spelling.
        let index = interned
            .iter()
            .position(|known| *known == rule && known.to_string() == rule.to_string())
            .unwrap_or_else(|| {
                interned.push(Box::leak(Box::new(rule.clone())));
                interned.len() - 1
            });
        Self(Kind::Interned(interned[index]))
    }

    pub(super) fn inner(self) -> world::Rule {
        match self.0 {
            Kind::Table(table) => table.into(),
            Kind::Interned(rule) => rule.clone(),
        }
    }
}

/// Returns a finder that looks where the program does when it is given these `folders`.
pub(super) fn users_finder(folders: Vec<PathBuf>) -> RuleFinder {
    RuleFinder::new(&files::data_dir(None), folders)
}

impl Default for Rule {
    fn default() -> Self {
        Self::CONWAY
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(Self::of(&users_finder(Vec::new()).find(text).map_err(Error)?))
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:?}", self.inner())
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner().fmt(out)
    }
}
