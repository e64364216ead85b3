//! What the words around a pattern say about its rule. They count only if the format's own field names none.

use super::{rle_syntax, rule_text};

/// Of a longer line only the start is looked at.
const MAX_LINE_CHARS: usize = 1000;

#[derive(Clone, Default)]
pub struct RuleHints {
    /// The last that a line gave as the rule, as in `#C rule = B36/S23`. Lifefield may not know it.
    stated: Option<String>,
    /// The first two different rules that the sentences before the pattern speak of.
    introduced: Vec<String>,
    /// The first that comes up anywhere else. Comments often name other rules than the pattern's own.
    mentioned: Option<String>,
}

impl RuleHints {
    pub fn is_stated(&self) -> bool {
        self.stated.is_some()
    }

    /// The rule to run the pattern under, if the words leave only one.
    pub fn rule(&self) -> Option<&str> {
        let only = self.introduced.first().filter(|_| self.introduced.len() == 1);
        self.stated.as_ref().or(only).map(String::as_str)
    }

    /// The rules that came up without being stated.
    pub fn others(&self) -> impl Iterator<Item = &str> {
        self.introduced.iter().chain(&self.mentioned).map(String::as_str)
    }

    /// Takes in a line of the post that a pattern stands in.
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

    /// A title such as "Rule Breaker" states no rule.
    pub fn add_title(&mut self, title: &str) {
        if self.mentioned.is_none() {
            self.mentioned = rules_in(start_of(title)).next().map(String::from);
        }
    }

    /// Returns whether `line` is about nothing but the rule.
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

/// The rules that follow a label anywhere in `sentence`, and those that it spells out.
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
