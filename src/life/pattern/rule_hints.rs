//! Collects what the comments and prose around a pattern say about its rule. These hints are used only if the
//! format's own field names no rule.

use super::{rle_syntax, rule_text};

/// Only this many characters at the start of a line are searched.
const MAX_LINE_CHARS: usize = 1000;

#[derive(Clone, Default)]
pub struct RuleHints {
    /// The last rule that a line stated outright, as in `#C rule = B36/S23`. Lifefield may not support it.
    stated: Option<String>,
    /// The first two different rules that the prose before the pattern mentions.
    introduced: Vec<String>,
    /// The first rule that a comment or title mentions. It is never used, because comments often name rules
    /// other than the pattern's own.
    mentioned: Option<String>,
}

impl RuleHints {
    pub fn is_stated(&self) -> bool {
        self.stated.is_some()
    }

    /// Returns the stated rule, or else the rule that the prose mentions if it mentions only one.
    pub fn rule(&self) -> Option<&str> {
        let only = self.introduced.first().filter(|_| self.introduced.len() == 1);
        self.stated.as_ref().or(only).map(String::as_str)
    }

    /// Returns the rules that were mentioned without being stated.
    pub fn others(&self) -> impl Iterator<Item = &str> {
        self.introduced.iter().chain(&self.mentioned).map(String::as_str)
    }

    /// Searches a line of the post that contains the pattern.
    pub fn add_prose(&mut self, line: &str) {
        let line = start_of(line);
        if !self.add_statement(line) {
            self.introduce(line);
        }
    }

    pub fn add_comment(&mut self, comment: &str) {
        if !self.add_statement(start_of(comment)) {
            self.add_title(comment);
        }
    }

    /// Searches a title for a mention only, because a title such as "Rule Breaker" does not state a rule.
    pub fn add_title(&mut self, title: &str) {
        if self.mentioned.is_none() {
            self.mentioned = rules_in(start_of(title)).next().map(String::from);
        }
    }

    /// Records the rule if `line` is a statement of the rule and nothing else, and returns whether it is.
    fn add_statement(&mut self, line: &str) -> bool {
        let line = line.trim_start_matches(['"', '\'', '{', '/', ' ']);
        if let Some(value) = rule_text::after_label(line).filter(|value| !value.is_empty()) {
            let value = rle_syntax::split_rule(value).0;
            if rule_text::supported_rule(value).is_some() || value.split_whitespace().count() <= 2 {
                self.stated = Some(value.to_owned());
            } else {
                self.introduce(value);
                self.mentioned = Some(rules_in(value).next().unwrap_or(value).to_owned());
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

    /// Adds the rules that `sentence` mentions to `introduced`.
    fn introduce(&mut self, sentence: &str) {
        for rule in rules_in(sentence) {
            let is_known =
                self.introduced.iter().any(|known| rule_text::parsed(known) == rule_text::parsed(rule));
            if !is_known && self.introduced.len() < 2 {
                self.introduced.push(rule.to_owned());
            }
        }
    }
}

fn start_of(line: &str) -> &str {
    line.char_indices().nth(MAX_LINE_CHARS).map_or(line, |(end, _)| &line[..end])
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
