//! Collects what the comments and prose around a pattern say about its rule. These hints are used only if the
//! format's own field names no rule.
//!
//! *Prose* is the text of a post around the pattern. A *label* is a word such as `rule` before a rule. A line that
//! has only a rule, with or without a label, *states* it; any other line only *mentions* it.

use super::{rle_syntax, rule_text};

/// Only this many characters at the start of a line are searched.
const MAX_LINE_CHARS: usize = 1000;

#[derive(Clone, Default)]
pub struct RuleHints {
    /// The last rule that a line stated outright, as in `#C rule = B36/S23`. Lifefield may not support it.
    stated: Option<String>,
    /// The first two different rules that the prose before the pattern mentions.
    in_prose: Vec<String>,
    /// A rule that a comment or title mentions, usually the first. It only causes a notice and is never applied,
    /// because comments often name rules other than the pattern's own.
    in_comment: Option<String>,
}

impl RuleHints {
    pub fn is_stated(&self) -> bool {
        self.stated.is_some()
    }

    /// Returns the stated rule, or else the rule that the prose mentions if it mentions only one.
    pub fn rule(&self) -> Option<&str> {
        let only = self.in_prose.first().filter(|_| self.in_prose.len() == 1);
        self.stated.as_ref().or(only).map(String::as_str)
    }

    /// Returns the rules that were mentioned without being stated.
    pub fn others(&self) -> impl Iterator<Item = &str> {
        self.in_prose.iter().chain(&self.in_comment).map(String::as_str)
    }

    /// Searches a line of the post that contains the pattern.
    pub fn add_prose(&mut self, line: &str) {
        if !self.add_statement(stating_part(line)) {
            self.add_rules_in_prose(searched_part(line));
        }
    }

    pub fn add_comment(&mut self, comment: &str) {
        if !self.add_statement(stating_part(comment)) {
            self.add_title(comment);
        }
    }

    /// Searches a title for a mention only, because a title such as "Rule Breaker" does not state a rule.
    pub fn add_title(&mut self, title: &str) {
        if self.in_comment.is_none() {
            self.in_comment = rules_in(searched_part(title)).next().map(String::from);
        }
    }

    /// Records the rule if `line` states it. A sentence after a label such as `Rule:` is recorded only as a mention.
    /// Returns whether it recorded either.
    fn add_statement(&mut self, line: &str) -> bool {
        let line = line.trim_start_matches(['"', '\'', '{', '/', ' ']);
        if let Some(value) = rule_text::after_label(line).filter(|value| !value.is_empty()) {
            let value = rle_syntax::split_rule(value).0;
            if rule_text::supported_rule(value).is_some() || value.split_whitespace().count() <= 2 {
                self.stated = Some(value.to_owned());
            } else {
                self.add_rules_in_prose(value);
                self.in_comment = Some(rules_in(value).next().unwrap_or(value).to_owned());
            }
            return true;
        }
        let is_name = |value: &str| {
            !value.contains(' ') && (value.contains('/') || value.starts_with(char::is_uppercase))
        };
        let stated = rule_text::after_bare_label(line)
            .filter(|value| rule_text::supported_rule(value).is_some() || is_name(value))
            .or_else(|| {
                rule_text::supported_rule(line)
                    .filter(|rule| rule_text::is_rule_notation(rule) && line.starts_with(rule))
            });
        if let Some(value) = stated {
            self.stated = Some(value.to_owned());
        }
        stated.is_some()
    }

    /// Adds the rules that `sentence` mentions to `in_prose`.
    fn add_rules_in_prose(&mut self, sentence: &str) {
        for rule in rules_in(sentence) {
            let is_same =
                |known: &String| known == rule || rule_text::parsed(known) == rule_text::parsed(rule);
            if self.in_prose.len() < 2 && !self.in_prose.iter().any(is_same) {
                self.in_prose.push(rule.to_owned());
            }
        }
    }
}

fn searched_part(line: &str) -> &str {
    line.char_indices().nth(MAX_LINE_CHARS).map_or(line, |(end, _)| &line[..end])
}

/// Returns the part of `line` that may state a rule. A Larger than Life rule is never cut, since its start would be
/// another rule.
fn stating_part(line: &str) -> &str {
    let value = rule_text::after_label(line).or(rule_text::after_bare_label(line)).unwrap_or(line);
    let is_only_range_rule = rule_text::starts_like_range_rule(value) && !value.contains(char::is_whitespace);
    if is_only_range_rule { line } else { searched_part(line) }
}

/// Returns the rules in `sentence` that follow a label, and then those in B/S notation.
fn rules_in(sentence: &str) -> impl Iterator<Item = &str> {
    let labelled = sentence
        .match_indices(['r', 'R'])
        .filter(|(at, _)| !sentence[..*at].ends_with(char::is_alphanumeric))
        .filter_map(|(at, _)| rule_text::after_label(&sentence[at..]))
        .filter_map(|value| rule_text::supported_rule(rle_syntax::split_rule(value).0));
    let words = sentence.split([' ', '\t', '(', ')', '[', ']', '"', '\'', '=', '*', '`']);
    let words = words.map(|word| word.trim_end_matches(['.', ',', ':', ';', '?', '!']));
    labelled.chain(words.filter(|word| rule_text::is_rule_notation(word)))
}
