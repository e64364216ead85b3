//! Rules as people write them, with Golly's suffix for a bounded world.

use std::str::FromStr;

use super::{NAMED_RULES, Rule, Topology};
use crate::text::{Message, msg};

/// A rule, and the world that a suffix such as `:T40,30` or `:P100` asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuleText {
    pub rule: Rule,
    pub topology: Option<Topology>,
}

impl FromStr for RuleText {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
        let (rule, suffix) = text.split_once(':').unwrap_or((text, ""));
        Ok(Self { rule: rule.parse()?, topology: Topology::from_suffix(suffix)? })
    }
}

impl FromStr for Rule {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
        let compact = text.split_whitespace().collect::<String>().to_lowercase();
        if compact.is_empty() {
            return Err(msg!("rule-empty"));
        }
        if let Some(rule) = by_name(&compact) {
            return Ok(rule);
        }
        if let Some((birth, survival)) = halves(&compact) {
            return Ok(Self::from_masks(mask(birth)?, mask(survival)?));
        }
        let rule: String = text.trim().chars().take(60).collect();
        Err(match family(&compact) {
            Some(family) => msg!("rule-family", rule = rule, family = family),
            None => msg!("rule-unknown", rule = rule),
        })
    }
}

fn by_name(text: &str) -> Option<Rule> {
    let letters =
        |name: &str| name.to_lowercase().replace('&', "and").replace([' ', '-', '_', '\'', '’'], "");
    let wanted = letters(text);
    let wanted = match wanted.as_str() {
        "conway" | "conways" | "conwayslife" | "conwaylife" | "gameoflife" | "conwaysgameoflife" => "life",
        "daynight" => "dayandnight",
        "move" => "morley",
        other => other,
    };
    NAMED_RULES.iter().find(|(name, _)| letters(name) == wanted).map(|(_, rule)| *rule)
}

/// The birth digits and the survival digits, if `text` is nothing but those.
fn halves(text: &str) -> Option<(&str, &str)> {
    let (first, second) = match text.split_once(['/', '_']) {
        Some(split) => split,
        None if text.starts_with(['b', 's']) => {
            text.split_at(text[1..].find(['b', 's']).map_or(text.len(), |at| at + 1))
        }
        None => return None,
    };
    let (birth, survival) =
        if first.starts_with('b') || second.starts_with('s') { (first, second) } else { (second, first) };
    let birth = birth.strip_prefix('b').unwrap_or(birth);
    let survival = survival.strip_prefix('s').unwrap_or(survival);
    birth.bytes().chain(survival.bytes()).all(|byte| byte.is_ascii_digit()).then_some((birth, survival))
}

fn mask(digits: &str) -> Result<u16, Message> {
    digits.bytes().try_fold(0, |mask, digit| match digit - b'0' {
        count @ 0..=8 => Ok(mask | 1 << count),
        count => Err(msg!("rule-count", count = count)),
    })
}

/// The name of the other family of rules that `text` is from.
fn family(text: &str) -> Option<Message> {
    let made_of =
        |extra: &str| text.chars().all(|c| c.is_ascii_digit() || "bs/_".contains(c) || extra.contains(c));
    let number_after =
        |letter| text.strip_prefix(letter).is_some_and(|rest| rest.starts_with(char::is_numeric));
    let counts = text.contains(char::is_numeric);
    Some(if text.starts_with("map") && text.len() > 8 {
        msg!("family-map")
    } else if (number_after('r') || made_of(",")) && text.contains(',') {
        msg!("family-larger")
    } else if number_after('w') {
        msg!("family-wolfram")
    } else if counts && (text.matches('/').count() == 2 || number_after('g')) {
        msg!("family-generations")
    } else if counts && text.ends_with('h') && made_of("homp-") {
        msg!("family-hexagonal")
    } else if counts && text.ends_with('v') && made_of("v") {
        msg!("family-von-neumann")
    } else if counts && made_of("cekainyqjrtwz-") && !made_of("") {
        msg!("family-isotropic")
    } else {
        return None;
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_conways_rule() {
        for text in
            ["B3/S23", "b3s23", "S23/B3", "s23b3", "23/3", " B3 / S23 ", "Life", "Conway's Life", "B3/S32"]
        {
            assert_eq!(text.parse(), Ok(Rule::CONWAY), "{text}");
        }
    }

    #[test]
    fn halves_may_be_empty_and_rules_have_names() {
        for text in ["B2/S", "/2", "b2s", "B2", "S/B2", "seeds"] {
            assert_eq!(text.parse::<Rule>().unwrap().to_string(), "B2/S", "{text}");
        }
        assert_eq!("day and night".parse::<Rule>().unwrap().name(), Some("Day & Night"));
    }

    #[test]
    fn rules_survive_being_written() {
        for masks in (0..1u32 << 18).step_by(37) {
            let rule = Rule::from_masks(masks as u16, (masks >> 9) as u16);
            assert_eq!(rule.to_string().parse(), Ok(rule));
        }
    }

    #[test]
    fn suffixes_give_the_world() {
        let suffix = |text: &str| text.parse::<RuleText>().unwrap().topology.and_then(Topology::suffix);
        assert_eq!(suffix("Life:p40").as_deref(), Some("P40,40"));
        assert_eq!(suffix("B3/S23"), None);
    }

    #[test]
    fn other_families_are_named() {
        for (text, words) in [
            ("B39/S23", "count 9"),
            ("B2-a/S12", "isotropic"),
            ("345/2/4", "Generations"),
            ("B2/S34H", "hexagonal"),
            ("B2/S013V", "von Neumann"),
            ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
            ("W110", "Wolfram"),
            ("WireWorld", "rule tables"),
            ("bé", "neither"),
            ("", "empty"),
        ] {
            let error = text.parse::<RuleText>().unwrap_err().to_string();
            assert!(error.contains(words), "{text}: {error}");
        }
    }
}
