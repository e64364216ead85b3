//! The names that people write in place of rules.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::Rule;
use super::read::from_notation;

/// Each name with its rule. Where two names or two rules are alike, the first counts.
pub(super) fn entries() -> impl DoubleEndedIterator<Item = (&'static str, &'static str)> {
    include_str!("../../../../assets/rule-names.tsv").lines().filter_map(|line| line.split_once('\t'))
}

/// Case, spaces and hyphens matter only where they tell two names apart.
pub(super) fn find(name: &str) -> Option<Rule> {
    let letters =
        |name: &str| name.to_lowercase().replace('&', "and").replace([' ', '\t', '-', '_', '\'', '’'], "");
    let wanted = letters(name);
    let exact = entries().find(|(known, _)| *known == name);
    let (_, rule) = exact.or_else(|| entries().find(|(known, _)| letters(known) == wanted))?;
    from_notation(rule).ok()
}

impl Rule {
    pub fn name(&self) -> Option<&'static str> {
        static NAMES: LazyLock<HashMap<Rule, &str>> = LazyLock::new(|| {
            entries().rev().filter_map(|(name, rule)| Some((from_notation(rule).ok()?, name))).collect()
        });
        NAMES.get(&Self { is_b0_literal: false, ..*self }).copied()
    }
}
