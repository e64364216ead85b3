//! The names that people write in place of rules.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::RuleTable;
use super::notation::from_notation;

/// Lists each name with its rule. Where a name or a rule comes twice, the first entry counts.
pub(super) fn entries() -> impl DoubleEndedIterator<Item = (&'static str, &'static str)> {
    include_str!("../../../../assets/rule-names.tsv").lines().filter_map(|line| line.split_once('\t'))
}

/// Returns the rule of this name. Case, spaces and hyphens matter only where they tell two names apart.
pub(super) fn find(name: &str) -> Option<RuleTable> {
    let normalised =
        |name: &str| name.to_lowercase().replace('&', "and").replace([' ', '\t', '-', '_', '\'', '’'], "");
    let wanted = normalised(name);
    let exact = entries().find(|(known, _)| *known == name);
    let (_, rule) = exact.or_else(|| entries().find(|(known, _)| normalised(known) == wanted))?;
    from_notation(rule).ok()
}

/// Returns the first name that stands for `table`.
pub(super) fn name_of(table: RuleTable) -> Option<&'static str> {
    static NAMES: LazyLock<HashMap<RuleTable, &str>> = LazyLock::new(|| {
        // Later insertions overwrite earlier ones, so the reversed order lets the first name win.
        entries().rev().filter_map(|(name, rule)| Some((from_notation(rule).ok()?, name))).collect()
    });
    NAMES.get(&RuleTable { is_b0_literal: false, ..table }).copied()
}
