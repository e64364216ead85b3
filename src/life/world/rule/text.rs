//! Reading a rule as people write it: in a notation or by its name, perhaps followed by a family such as
//! `History`, and with Golly's suffix for a bounded world.

use std::str::FromStr;

use super::built_in;
use super::family::Family;
use super::handle::Rule;
use super::names;
use super::notation::from_notation;
use super::range::read_range_rule;
use super::table::RuleTable;
use crate::life::world::Topology;
use crate::shared::text::{Message, msg};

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
        Self::from_range_notation(text).unwrap_or_else(|| {
            Self::from_table_or_name(text).or_else(|cause| built_in::find(text.trim()).unwrap_or(Err(cause)))
        })
    }
}

impl Rule {
    /// Returns `None` unless `text` starts like a spelling of Larger than Life.
    pub fn from_range_notation(text: &str) -> Option<Result<Self, Message>> {
        Some(read_range_rule(text)?.map(Self::from))
    }

    /// Lists the common names, such as HighLife.
    pub fn common_names() -> impl Iterator<Item = &'static str> {
        names::entries().map(|(name, _)| name)
    }

    /// Reads the notation of a table, or the common name of a table or of a Larger than Life rule.
    pub fn from_table_or_name(text: &str) -> Result<Self, Message> {
        text.parse()
            .map(Self::Table)
            .or_else(|cause| names::find_range_rule(text.trim()).map(Self::from).ok_or(cause))
    }
}

impl FromStr for RuleTable {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
        let text = text.trim();
        let Some((base, family)) = split_family(text) else { return ordinary_rule(text) };
        let base = match ordinary_rule(base) {
            _ if base.is_empty() => Self::CONWAY,
            Ok(base) => base,
            // The name of an ordinary rule may happen to end like a family.
            Err(cause) => return ordinary_rule(text).map_err(|_| cause),
        };
        if base.has_dying_states() {
            return Err(msg!("rule-family-states", family = family.suffix()));
        }
        let rule = base.in_family(family);
        rule.check().map(|()| rule)
    }
}

impl RuleTable {
    /// Tells whether `text` spells out a rule, as opposed to naming one. No rule file can take the place of such a
    /// rule. As in Golly, `Life` and `LifeHistory` count as spelled out. A notation with underscores for its slashes
    /// does not, since that is how rule files are named, and some of those differ from the notation.
    pub fn is_spelled_out(text: &str) -> bool {
        let text = text.trim();
        let base = split_family(text).map_or(text, |(base, _)| base);
        let is_life = base.eq_ignore_ascii_case("Life") || life_on_other_grid(base).is_some();
        (is_life || from_notation(base).is_ok()) && !text.contains('_') && text.parse::<Self>().is_ok()
    }
}

/// If `text` ends with the name of a family, in any case, returns what comes before it and the family.
fn split_family(text: &str) -> Option<(&str, Family)> {
    // Investigator was a rule file of this name before Golly built it in.
    if text.eq_ignore_ascii_case("StateInvestigator") {
        return Some(("", Family::Investigator));
    }
    Family::SUFFIXED.into_iter().find_map(|family| {
        let (base, suffix) = text.split_at_checked(text.len().checked_sub(family.suffix().len())?)?;
        suffix
            .eq_ignore_ascii_case(family.suffix())
            .then(|| (base.trim_end_matches([' ', '\t', '-', '_']), family))
    })
}

fn ordinary_rule(text: &str) -> Result<RuleTable, Message> {
    from_notation(text).or_else(|cause| names::find(text).or_else(|| life_on_other_grid(text)).ok_or(cause))
}

/// Reads `LifeH` and `LifeV`, as Golly writes Conway's counts with six and four neighbours before a family's name.
fn life_on_other_grid(text: &str) -> Option<RuleTable> {
    let lower_case = text.to_lowercase();
    let suffix = lower_case.strip_prefix("life").filter(|suffix| ["h", "v"].contains(suffix))?;
    from_notation(&format!("B3/S23{suffix}")).ok()
}
