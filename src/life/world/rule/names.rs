//! The names that people write in place of rules.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::RuleTable;
use super::notation::from_notation;
use super::range::{RangeRule, read_range_rule};

/// Lists each name with its rule. Where a name or a rule comes twice, the first entry counts.
pub(super) fn entries() -> impl DoubleEndedIterator<Item = (&'static str, &'static str)> {
    include_str!("../../../../assets/rule-names.tsv").lines().filter_map(|line| line.split_once('\t'))
}

pub(super) fn find(name: &str) -> Option<RuleTable> {
    from_notation(text_of(name)?).ok()
}

pub(super) fn find_range_rule(name: &str) -> Option<RangeRule> {
    read_range_rule(text_of(name)?)?.ok()
}

/// Returns the rule of this name. Case, spaces and hyphens matter only where they tell two names apart.
fn text_of(name: &str) -> Option<&'static str> {
    let normalised =
        |name: &str| name.to_lowercase().replace('&', "and").replace([' ', '\t', '-', '_', '\'', '’'], "");
    let wanted = normalised(name);
    let exact = entries().find(|(known, _)| *known == name);
    let (_, rule) = exact.or_else(|| entries().find(|(known, _)| normalised(known) == wanted))?;
    Some(rule)
}

/// Returns the first name that stands for `table`.
pub(super) fn name_of(table: RuleTable) -> Option<&'static str> {
    static NAMES: LazyLock<HashMap<RuleTable, &str>> = LazyLock::new(|| {
        // Later insertions overwrite earlier ones, so the reversed order lets the first name win.
        entries().rev().filter_map(|(name, rule)| Some((from_notation(rule).ok()?, name))).collect()
    });
    NAMES.get(&RuleTable { is_b0_literal: false, ..table }).copied()
}

/// Returns the first name that stands for `rule`.
pub(super) fn name_of_range_rule(rule: &RangeRule) -> Option<&'static str> {
    // These few are compared rather than hashed, since a custom mask may have a million weights.
    static NAMES: LazyLock<Vec<(RangeRule, &str)>> = LazyLock::new(|| {
        entries().filter_map(|(name, rule)| Some((read_range_rule(rule)?.ok()?, name))).collect()
    });
    NAMES.iter().find(|(known, _)| known == rule).map(|(_, name)| *name)
}
