//! Reading the notations of a rule table: `B3/S23` and its variants, Hensel notation (letters after a neighbour count,
//! as in `B2-a/S12`), Generations (`345/2/4`), MAP (the whole table in base 64) and Wolfram's numbers (`W110`).

use base64::engine::{GeneralPurpose, general_purpose};
use base64::{Engine, alphabet};

use super::{Class, Neighbourhood, RuleTable, wolfram};
use crate::shared::text::{Message, msg};

/// Any trailing bits are accepted, because programs fill up the last character in different ways.
const BASE64: GeneralPurpose =
    GeneralPurpose::new(&alphabet::STANDARD, general_purpose::NO_PAD.with_decode_allow_trailing_bits(true));
/// The letters of Hensel notation, followed by those for hexagonal neighbourhoods.
const LETTERS: &str = "cekainyqjrtwzomp";

/// Reads a rule that is spelled out, as opposed to named.
pub(super) fn from_notation(text: &str) -> Result<RuleTable, Message> {
    let compact: String = text.split_whitespace().collect();
    let lower_case = compact.to_lowercase();
    let rule: String = text.trim().chars().take(60).collect();
    if compact.is_empty() {
        Err(msg!("rule-empty"))
    } else if let Some((_, map)) = compact.split_at_checked(3).filter(|_| lower_case.starts_with("map")) {
        read_map(map)
    } else if let Some(digits) = lower_case.strip_prefix('w').filter(|digits| is_number(digits)) {
        wolfram::read(digits)
    } else if let Some(parts) = Parts::of(&lower_case) {
        parts.rule()
    } else if let Some(family) = other_family(&lower_case) {
        Err(msg!("rule-family", rule = rule, family = family))
    } else {
        Err(msg!("rule-unknown", rule = rule))
    }
}

/// Reads what follows `MAP`: the outcomes in base 64, whose length tells the neighbourhood, and perhaps `/states`.
fn read_map(text: &str) -> Result<RuleTable, Message> {
    let read = |neighbourhood: Neighbourhood| {
        let arrangements: Vec<_> = neighbourhood.arrangements().collect();
        // Each base 64 digit holds six outcomes.
        let (digits, rest) = text.split_at_checked(arrangements.len().div_ceil(6))?;
        let states = match rest.trim_start_matches('=') {
            "" => "2",
            rest => rest.strip_prefix('/').filter(|states| is_number(states) && states.len() < 9)?,
        };
        let bytes = BASE64.decode(digits).ok()?;
        let rule = RuleTable::from_fn(neighbourhood, |cells| {
            let index = arrangements.partition_point(|other| *other < cells);
            // The outcomes are packed from the highest bit of each byte down.
            bytes[index / 8] << (index % 8) >= 0x80
        });
        Some(with_states(rule, states))
    };
    Neighbourhood::ALL.into_iter().find_map(read).unwrap_or_else(|| Err(msg!("rule-map")))
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn with_states(rule: RuleTable, digits: &str) -> Result<RuleTable, Message> {
    let states = digits.parse().ok().filter(|states| (2..=RuleTable::MOST_STATES).contains(states));
    states
        .map(|states| rule.with_states(states))
        .ok_or_else(|| msg!("rule-states", most = u32::from(RuleTable::MOST_STATES)))
}

/// The parts of a rule such as `B2/S345/C4H`, `345/2/4H` or `g4b2s345h`.
struct Parts<'a> {
    survival: &'a str,
    birth: &'a str,
    states: &'a str,
    neighbourhood: Neighbourhood,
}

impl<'a> Parts<'a> {
    /// Splits `text`, which is in lower case. Returns `None` if it does not have that form.
    fn of(text: &'a str) -> Option<Self> {
        // The slots are survival, birth and states, which is the order of parts that have no letter before them.
        let mut slots = [None; 3];
        let mut unlabelled = Vec::new();
        let mut neighbourhood = Neighbourhood::Moore;
        for mut part in text.split(['/', '_']).flat_map(split_before_labels) {
            for (suffix, named) in [('h', Neighbourhood::Hexagonal), ('v', Neighbourhood::VonNeumann)] {
                if let Some(rest) =
                    part.strip_suffix(suffix).filter(|_| neighbourhood == Neighbourhood::Moore)
                {
                    part = rest;
                    neighbourhood = named;
                }
            }
            let slot = match part.chars().next() {
                Some('s') => &mut slots[0],
                Some('b') => &mut slots[1],
                Some('c' | 'g') => &mut slots[2],
                _ => {
                    unlabelled.push(part);
                    continue;
                }
            };
            if slot.replace(&part[1..]).is_some() {
                return None;
            }
        }
        // A lone number such as `23` is not taken for a rule.
        let is_lone_number = slots[..2] == [None; 2] && unlabelled.len() < 2;
        for part in unlabelled {
            *slots.iter_mut().find(|slot| slot.is_none())? = Some(part);
        }
        let survival = slots[0].unwrap_or("");
        let birth = slots[1].unwrap_or("");
        let states = slots[2].unwrap_or("2");
        let is_conditions = |conditions: &str| {
            conditions.chars().next().is_none_or(|first| first.is_ascii_digit())
                && conditions.chars().all(|c| c.is_ascii_digit() || c == '-' || LETTERS.contains(c))
        };
        (!is_lone_number && is_conditions(survival) && is_conditions(birth) && is_number(states))
            .then_some(Self { survival, birth, states, neighbourhood })
    }

    fn rule(&self) -> Result<RuleTable, Message> {
        let by_state = [self.classes(self.birth)?, self.classes(self.survival)?];
        let lives = |alive: bool, class: &Class| by_state[usize::from(alive)].contains(&class);
        with_states(RuleTable::from_classes(self.neighbourhood, lives), self.states)
    }

    /// Returns the classes of neighbour arrangements that the birth or survival part of a rule lists, such as `2-a3`. A
    /// digit alone stands for all classes with that count, letters after it for only those classes, and a minus before
    /// the letters for all the others.
    fn classes(&self, mut conditions: &str) -> Result<Vec<&'static Class>, Message> {
        let mut allowed = Vec::new();
        while let Some(count) = conditions.chars().next().and_then(|digit| digit.to_digit(10)) {
            let rest = conditions[1..].trim_start_matches(|c: char| !c.is_ascii_digit());
            let qualifier = &conditions[1..conditions.len() - rest.len()];
            let neighbours = self.neighbourhood.size();
            if count > neighbours {
                return Err(msg!("rule-count", neighbours = neighbours, count = count));
            }
            let letters = qualifier.strip_prefix('-').unwrap_or(qualifier);
            let classes = self.neighbourhood.classes_with(count);
            let known: String = classes.clone().filter_map(|class| class.letter).collect();
            if let Some(letter) = letters.chars().find(|letter| !known.contains(*letter)) {
                let key = if known.is_empty() { "rule-no-letters" } else { "rule-letter" };
                return Err(Message::new(key)
                    .with("count", count)
                    .with("letter", letter.to_string())
                    .with("known", known));
            }
            let is_listed = |class: &Class| class.letter.is_some_and(|letter| letters.contains(letter));
            allowed.extend(
                classes
                    .filter(|class| qualifier.is_empty() || is_listed(class) != qualifier.starts_with('-')),
            );
            conditions = rest;
        }
        Ok(allowed)
    }
}

/// Splits a text such as `b3s23` into `b3` and `s23`.
fn split_before_labels(text: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    let mut start = 0;
    for (end, _) in text.match_indices(['b', 's', 'g']).filter(|(at, _)| *at > 0) {
        parts.push(&text[start..end]);
        start = end;
    }
    parts.push(&text[start..]);
    parts
}

/// Returns the name of a rule family that Lifefield does not run, if `text` is from one.
fn other_family(text: &str) -> Option<Message> {
    // Examples: `m0,8,...` is Margolus, `b3/s23|b/s15` alternating, and `b456/s34l` triangular.
    let is_margolus =
        text.contains(',') && text.strip_prefix('m').is_some_and(|rest| rest.starts_with(char::is_numeric));
    let has_parts = |text| Parts::of(text).is_some();
    Some(if is_margolus {
        msg!("family-margolus")
    } else if text.split_once('|').is_some_and(|(first, _)| has_parts(first)) {
        msg!("family-alternating")
    } else if text.rsplit_once('l').is_some_and(|(rule, kind)| kind.len() < 2 && has_parts(rule)) {
        msg!("family-triangular")
    } else {
        return None;
    })
}
