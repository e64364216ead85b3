//! The rules that the user has tried or starred.

use std::cmp::Reverse;

use jiff::Timestamp;

/// So many of the rules without a star are kept.
pub const MOST_TRIED: usize = 200;
/// The most letters in the text of a rule that is kept. Only a large custom neighbourhood needs more.
pub const LONGEST_RULE: usize = 999;

#[derive(Clone, Debug, PartialEq)]
pub struct KeptRule {
    /// Its notation, or the name of its rule file.
    pub text: String,
    pub is_starred: bool,
    pub tried_at: Timestamp,
}

/// A change to one rule of the list.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RuleNote {
    Tried,
    Starred,
    Unstarred,
}

/// Changes `rules`, and leaves the starred ones first, and then the latest first.
pub(super) fn apply(rules: &mut Vec<KeptRule>, text: &str, note: RuleNote, now: Timestamp) {
    let earlier = rules.iter().position(|rule| rule.text == text).map(|index| rules.remove(index));
    let is_starred = match note {
        RuleNote::Tried => earlier.is_some_and(|rule| rule.is_starred),
        RuleNote::Starred => true,
        RuleNote::Unstarred => false,
    };
    rules.insert(0, KeptRule { text: text.to_owned(), is_starred, tried_at: now });
    rules.sort_by_key(|rule| Reverse((rule.is_starred, rule.tried_at)));
    rules.truncate(rules.partition_point(|rule| rule.is_starred) + MOST_TRIED);
}
