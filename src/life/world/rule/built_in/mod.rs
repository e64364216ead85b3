//! The rules that Lifefield brings along. Each is written out as a rule file, and then read like any other.
//!
//! | File | Job |
//! |---|---|
//! | `wire_world`, `ant`, `von_neumann/` | The rules |
//! | `definition` | What each of them provides, and the file that is made of it |
//! | `tree_text`, `icon` | Writing `@TREE` and `@ICONS` |
//! | `direction` | Directions and turns |

mod ant;
mod definition;
mod direction;
mod icon;
#[cfg(test)]
mod tests;
mod tree_text;
mod von_neumann;
mod wire_world;

use std::sync::OnceLock;

use ant::Ant;
use definition::Definition;
use von_neumann::VonNeumann;
use wire_world::WireWorld;

use super::file::RuleFile;
use super::handle::Rule;
use crate::shared::text::{Language, Message};

const ANT_PREFIX: &str = "LangtonsAnt_";

/// The rules that listings show. Any other turns may follow [`ANT_PREFIX`] too.
const LISTED: [&str; 10] = [
    "WireWorld",
    "Langtons-Ant",
    "LangtonsAnt_RLR",
    "LangtonsAnt_LLRR",
    "LangtonsAnt_LRRRRRLLR",
    "LangtonsAnt_LLRRRLRLRLLR",
    "LangtonsAnt_RRLLLRLLLRRR",
    "JvN29",
    "Nobili32",
    "Hutton32",
];

/// Names that older patterns have, and what they are called today.
const OLD_NAMES: [(&str, &str); 3] = [("JvN-29", "JvN29"), ("JvN-32", "Nobili32"), ("modJvN-32", "Hutton32")];

/// Lists the built-in rules, with a few well-known ants standing for all.
pub fn names() -> impl Iterator<Item = &'static str> {
    LISTED.into_iter()
}

/// Returns the built-in rule of this name, in any case. The error is for an ant with invalid turns.
pub fn find(name: &str) -> Option<Result<Rule, Message>> {
    static MADE: [OnceLock<Result<Rule, Message>>; LISTED.len()] = [const { OnceLock::new() }; LISTED.len()];
    let name = proper_name(name)?;
    let make = || RuleFile::parse(&definition(&name)?.rule_file(&name)).map(Rule::from);
    // Other ants are quick to make, and keeping each one that is typed would only fill the memory.
    Some(
        names()
            .position(|listed| listed == name)
            .map_or_else(make, |index| MADE[index].get_or_init(make).clone()),
    )
}

/// Returns the name of a state in a form that can be translated, if the `english` one is that of a built-in rule.
pub fn translatable_name(rule: &Rule, state: u8, english: &str) -> Option<Message> {
    let definition =
        definition(&proper_name(rule.file()?.name())?).ok().filter(|found| state < found.states())?;
    Some(definition.name_of(state)).filter(|name| name.text(Language::English) == english)
}

/// Returns the name as Golly spells it, if it is that of a built-in rule.
fn proper_name(name: &str) -> Option<String> {
    let mut spellings = names().map(|listed| (listed, listed)).chain(OLD_NAMES);
    if let Some((_, proper)) = spellings.find(|(spelling, _)| spelling.eq_ignore_ascii_case(name)) {
        return Some(proper.to_owned());
    }
    let (prefix, turns) = name.split_at_checked(ANT_PREFIX.len())?;
    prefix.eq_ignore_ascii_case(ANT_PREFIX).then(|| ANT_PREFIX.to_owned() + &turns.to_ascii_uppercase())
}

fn definition(proper_name: &str) -> Result<Box<dyn Definition>, Message> {
    Ok(match proper_name {
        "WireWorld" => Box::new(WireWorld),
        "Langtons-Ant" => Box::new(Ant::new("RL")?),
        "JvN29" => Box::new(VonNeumann::Original),
        "Nobili32" => Box::new(VonNeumann::Nobili),
        "Hutton32" => Box::new(VonNeumann::Hutton),
        ant => Box::new(Ant::new(&ant[ANT_PREFIX.len()..])?),
    })
}
