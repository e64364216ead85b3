//! A rule as it stands in a pattern file: after a label, in quotes, or with a remark behind it.

use crate::life::world::{Neighbourhood, Rule, RuleText};

/// What people write before a rule, in any case. A label comes before the shorter ones that it starts with.
const LABELS: [&str; 8] =
    ["rulestring", "rule string", "rule_string", "ruleset", "rules", "rule", "regel", "规则"];
/// What sets a remark off from the rule before it.
const REMARK_STARTS: [&str; 6] = ["(", "[", " #", " //", " - ", " – "];
/// What Golly adds to the name of a rule for states that mark cells, and how many there then are. Odd ones are alive.
const MARKER_SUFFIXES: [(&str, u16); 2] = [("history", 7), ("super", 26)];

fn without_label(text: &str) -> Option<&str> {
    LABELS.iter().find_map(|label| {
        let (start, rest) = text.split_at_checked(label.len())?;
        start.eq_ignore_ascii_case(label).then_some(rest)
    })
}

/// What follows `rule =`, `Rules:` or the like at the start of `text`.
pub fn after_label(text: &str) -> Option<&str> {
    let rest = without_label(text)?.trim_start_matches(['"', '\'', ' ', '\t']);
    rest.strip_prefix(['=', ':', '：']).map(str::trim)
}

/// What follows a label and a space, which may as well be the rest of a sentence.
pub fn after_bare_label(text: &str) -> Option<&str> {
    without_label(text)?.strip_prefix([' ', '\t']).map(str::trim)
}

/// Whether `word` is a rule such as `B36/S23`, which unlike a name or `23/3` cannot mean anything else.
pub fn is_rule_notation(word: &str) -> bool {
    word.starts_with(['B', 'b', 'S', 's'])
        && word.contains(|c: char| c.is_ascii_digit())
        && word.split_once('/').is_some_and(|(_, second)| second.starts_with(['B', 'b', 'S', 's']))
        && parsed(word).is_some()
}

/// For a name such as `LifeHistory`, the rule without its markings, and how many states the file then has.
pub fn without_markers(name: &str) -> Option<(Rule, u16)> {
    let name = name.trim();
    MARKER_SUFFIXES.into_iter().find_map(|(ending, states)| {
        let (start, end) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
        let rule = start.parse::<Rule>().ok().filter(|_| end.eq_ignore_ascii_case(ending))?;
        (!rule.has_dying_states()).then_some((rule, states))
    })
}

/// The rule of `text`, whatever its suffix.
pub fn parsed(text: &str) -> Option<Rule> {
    let (name, _) = RuleText::split(text);
    without_markers(name).map(|(rule, _)| rule).or_else(|| name.parse().ok())
}

/// The part of `text` that is a rule which Lifefield runs, with its suffix.
pub fn supported_rule(text: &str) -> Option<&str> {
    let text = unquoted(text);
    let Some((start, remark)) = split_remark(text) else { return parsed(text).map(|_| text) };
    // Some names have brackets or spaces of their own.
    if text.parse::<RuleText>().is_ok() {
        return Some(text);
    }
    let is_spelled_out = |part: &str| part.contains('/') && parsed(part).is_some();
    if is_spelled_out(remark) && !is_spelled_out(start) {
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

/// The rule and the remark behind it. After only a space, a remark has to be a name of the same rule.
fn split_remark(text: &str) -> Option<(&str, &str)> {
    let Some(at) = REMARK_STARTS.iter().filter_map(|start| text.find(start)).min() else {
        let (start, name) = text.split_once(' ')?;
        return (parsed(start)? == parsed(name)?).then_some((start, name));
    };
    let remark = text[at..].trim_start_matches(['(', '[', '#', '/', '-', '–', ' ']);
    Some((unquoted(&text[..at]), unquoted(remark.trim_end_matches([')', ']']))))
}
