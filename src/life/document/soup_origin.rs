//! The soup that a world began as, and the command line that gives it again.

use super::edit::Edit;
use super::history::{History, HistoryPosition};
use super::soup_patch::SoupPatch;
use super::start::{DEFAULT_SIZE, WorldOrigin};
use super::stored_cells::StoredCells;
use crate::life::engine::Fill;
use crate::life::soup_search::SearchSoup;
use crate::life::world::{Count, Topology, World};

#[derive(Clone, Debug, PartialEq)]
pub struct SoupOrigin {
    pub recipe: SoupRecipe,
    /// The rule and the topology that it began with.
    pub world: World,
    /// Whether the cells, the rule or the topology have been changed since, so that the soup alone leads to other cells.
    pub is_edited: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum SoupRecipe {
    Seeded(SoupPatch),
    Searched(SearchSoup),
}

impl SoupOrigin {
    /// Returns `None` unless the world at `now` began as a soup, that a command can make, and the history still reaches
    /// back to that.
    pub(super) fn of(history: &History, now: &HistoryPosition, origin: Option<&WorldOrigin>) -> Option<Self> {
        let first = history.checkpoints_before(now).next().filter(|first| first.at.generation.is_zero())?;
        let mut entries = history.entries[first.at.applied..now.applied].iter();
        let mut world = first.world.clone();
        if let Some(WorldOrigin::SearchSoup(soup)) = origin {
            return Some(Self {
                recipe: SoupRecipe::Searched(soup.clone()),
                world,
                is_edited: entries.next().is_some(),
            });
        }
        let StoredCells::Recipe(patch) = first.cells else { return None };
        let patch = match patch {
            Some(patch) => patch,
            // A soup under a new rule begins as an empty world, which gets the rule and is then filled.
            None => loop {
                match entries.next().filter(|entry| entry.generation.is_zero())?.edit.as_ref()? {
                    Edit::Rule(rule) => world.rule = rule.clone(),
                    Edit::Fill { rect, fill: Fill::Soup(soup) } => {
                        let patch = SoupPatch { soup: *soup, size: rect.size };
                        let is_whole =
                            world.topology == Topology::PLANE || patch.rect(world.topology) == *rect;
                        break is_whole.then_some(patch)?;
                    }
                    _ => return None,
                }
            },
        };
        // `--size` would end a side that is endless, so only on the plane can it give the size of the soup.
        let by_default = SoupPatch { size: DEFAULT_SIZE, ..patch }.rect(world.topology);
        if world.topology != Topology::PLANE && patch.rect(world.topology) != by_default {
            return None;
        }
        Some(Self { recipe: SoupRecipe::Seeded(patch), world, is_edited: entries.next().is_some() })
    }

    /// Returns the command that opens the soup in a window.
    pub fn command(&self) -> String {
        format!("lifefield {}", self.options())
    }

    /// Returns the command that runs the soup to `generation` and counts its objects, unless edits would be missing.
    pub fn census_command(&self, generation: &Count) -> Option<String> {
        (!self.is_edited)
            .then(|| format!("lifefield run {} --generations {generation} --census", self.options()))
    }

    fn options(&self) -> String {
        let World { topology, rule } = &self.world;
        let SoupPatch { soup, size } = match &self.recipe {
            SoupRecipe::Seeded(patch) => *patch,
            SoupRecipe::Searched(SearchSoup { id, symmetry }) => {
                return format!(
                    "--rule {} --soup-id {} --symmetry {symmetry}",
                    quoted(&rule.to_string()),
                    quoted(id)
                );
            }
        };
        let world = match topology.suffix() {
            None => format!("--rule {} --edges plane --size {size}", quoted(&rule.to_string())),
            Some(suffix) => format!("--rule {}", quoted(&format!("{rule}:{suffix}"))),
        };
        format!("{world} --soup {} --seed {}", soup.density, soup.seed)
    }
}

/// Makes one word of `text` for a shell. Double quotes work on every system, and serve all but the oddest names of rule
/// files.
fn quoted(text: &str) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || "/_-+.:".contains(letter);
    if text.chars().all(is_plain) {
        text.to_owned()
    } else if text.chars().all(|letter| is_plain(letter) || ",*@# ".contains(letter)) {
        format!("\"{text}\"")
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}

#[test]
fn a_rule_stays_one_word_in_a_command() {
    let words = ["B3/S23", "B3/S23:K40*,30", "it's $(x)"].map(quoted);
    assert_eq!(words, ["B3/S23", r#""B3/S23:K40*,30""#, r"'it'\''s $(x)'"]);
}
