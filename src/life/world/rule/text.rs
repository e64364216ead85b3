//! Reading a rule as people write it: in a notation or by its name, and with Golly's suffix for a bounded world.

use std::str::FromStr;

use super::handle::Rule;
use super::names;
use super::notation::from_notation;
use super::table::RuleTable;
use crate::life::world::Topology;
use crate::shared::text::Message;

/// A rule, and the world that a suffix such as `:T40,30` or `:P100` asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleText {
    pub rule: Rule,
    pub topology: Option<Topology>,
}

impl RuleText {
    /// Splits the text into the rule and the suffix. A colon that is part of a rule's name does not split it.
    pub fn split(text: &str) -> (&str, &str) {
        // A suffix starts with a letter, so the names are searched only if a digit follows the colon.
        let is_suffix =
            |(_, suffix): &(&str, &str)| !suffix.starts_with(char::is_numeric) || names::find(text).is_none();
        text.rsplit_once(':').filter(is_suffix).unwrap_or((text, ""))
    }
}

impl FromStr for RuleText {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
        let (rule, suffix) = Self::split(text);
        Ok(Self { rule: rule.parse()?, topology: Topology::from_suffix(suffix)? })
    }
}

impl FromStr for Rule {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
        text.parse().map(Self::Table)
    }
}

impl FromStr for RuleTable {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
        from_notation(text).or_else(|cause| names::find(text.trim()).ok_or(cause))
    }
}
