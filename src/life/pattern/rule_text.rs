//! Extracting a rule from the text of a pattern file, where it may follow a label, be in quotes or have a
//! remark after it.

use crate::life::world::{Neighbourhood, Rule, RuleText};

/// The labels that people write before a rule, in any case. Longer labels come before their own prefixes.
const LABELS: [&str; 8] =
    ["rulestring", "rule string", "rule_string", "ruleset", "rules", "rule", "regel", "规则"];
/// The strings that separate a remark from the rule before it.
const REMARK_STARTS: [&str; 6] = ["(", "[", " #", " //", " - ", " – "];

fn without_label(text: &str) -> Option<&str> {
    LABELS.iter().find_map(|label| {
        let (start, rest) = text.split_at_checked(label.len())?;
        start.eq_ignore_ascii_case(label).then_some(rest)
    })
}

/// If `text` starts with a label such as `rule =` or `Rules:`, returns what follows it.
pub fn after_label(text: &str) -> Option<&str> {
    let rest = without_label(text)?.trim_start_matches(['"', '\'', ' ', '\t']);
    rest.strip_prefix(['=', ':', '：']).map(str::trim)
}

/// If `text` starts with a label and a space, returns what follows. That may be a rule, or just the rest of a
/// sentence.
pub fn after_bare_label(text: &str) -> Option<&str> {
    without_label(text)?.strip_prefix([' ', '\t']).map(str::trim)
}

/// Whether `word` is a rule in B/S notation, such as `B36/S23`, or in Golly's for Larger than Life. Unlike a name or
/// `23/3`, that cannot mean anything else.
pub fn is_rule_notation(word: &str) -> bool {
    let has_births_and_survivals = word.starts_with(['B', 'b', 'S', 's'])
        && word.contains(|c: char| c.is_ascii_digit())
        && word.split_once('/').is_some_and(|(_, second)| second.starts_with(['B', 'b', 'S', 's']));
    (has_births_and_survivals || starts_like_range_rule(word)) && parsed(word).is_some()
}

/// Whether `text` starts as `R5,C2,S33-57,B34-45` does.
pub fn starts_like_range_rule(text: &str) -> bool {
    let rest =
        text.strip_prefix(['R', 'r']).map(|rest| rest.trim_start_matches(|c: char| c.is_ascii_digit()));
    rest.is_some_and(|rest| rest.starts_with(",C") || rest.starts_with(",c"))
}

/// Parses the rule in `text`, ignoring any suffix for the world.
pub fn parsed(text: &str) -> Option<Rule> {
    let (name, _) = RuleText::split(text);
    name.parse().ok()
}

/// Returns the part of `text` that is a rule which Lifefield supports, with its suffix but without quotes or
/// a remark.
pub fn supported_rule(text: &str) -> Option<&str> {
    let text = unquoted(text);
    let Some((start, remark)) = split_remark(text) else { return parsed(text).map(|_| text) };
    // Some names have brackets or spaces of their own.
    if text.parse::<RuleText>().is_ok() {
        return Some(text);
    }
    let is_notation = |part: &str| part.contains('/') && parsed(part).is_some();
    if is_notation(remark) && !is_notation(start) {
        return Some(remark);
    }
    // "B2/S34 (hexagonal)" is not B2/S34.
    let names_neighbourhood = ["hex", "neumann"].iter().any(|word| remark.to_lowercase().contains(word));
    let rule = parsed(start)?;
    (!names_neighbourhood || rule.neighbourhood() != Neighbourhood::Moore).then_some(start)
}

fn unquoted(text: &str) -> &str {
    text.trim_matches([' ', '\t', '"', '\'', '`', '“', '”', '.', ',', ';'])
}

/// Splits `text` into a rule and the remark after it. If only a space separates them, the remark must be
/// another name for the same rule.
fn split_remark(text: &str) -> Option<(&str, &str)> {
    let Some(at) = REMARK_STARTS.iter().filter_map(|start| text.find(start)).min() else {
        let (start, name) = text.split_once(' ')?;
        return (parsed(start)? == parsed(name)?).then_some((start, name));
    };
    let remark = text[at..].trim_start_matches(['(', '[', '#', '/', '-', '–', ' ']);
    Some((unquoted(&text[..at]), unquoted(remark.trim_end_matches([')', ']']))))
}
