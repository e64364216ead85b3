//! What each state of a rule is called, and a line on what it does.

use super::formatting::verbatim;
use crate::life::world::{Family, Rule, built_in};
use crate::shared::text::{Message, msg};

/// Lists the Fluent keys of the name and the explanation of each state.
macro_rules! keys {
    ($($name:literal),* $(,)?) => {
        [$([concat!("state-", $name), concat!("state-", $name, "-help")]),*]
    };
}

/// The states of Super, of which History has the first seven.
#[rustfmt::skip]
const SUPER: [[&str; 2]; 26] = keys![
    "off", "on-with-history", "envelope", "marked-on", "marked-off", "start-on", "wall", "gate-on", "gate-off",
    "on-trail-2", "trail-2", "on-trail-3", "trail-3", "mixed", "fleeting-label", "no-trail", "fragile-label",
    "no-trail", "cycling-label-1", "no-trail", "cycling-label-2", "no-trail", "cycling-label-3", "no-trail",
    "hidden-label", "no-trail",
];
#[rustfmt::skip]
const INVESTIGATOR: [[&str; 2]; 21] = keys![
    "off", "on", "killer-on", "killer-off", "fixed-on", "fixed-off", "blinking-killer-on", "blinking-killer-off",
    "spawner-on", "spawner-off", "blinking-on", "blinking-off", "blinking-spawner-on", "blinking-spawner-off",
    "inverter", "catalyst", "killing-catalyst", "for-births", "for-survival", "blinking-for-births",
    "blinking-for-survival",
];
/// Under Generations, the last entry stands for every state from 2 up.
const ORDINARY: [[&str; 2]; 3] = keys!["off", "on", "dying"];

fn keys_of(rule: &Rule, state: u8) -> [&'static str; 2] {
    let keys: &[_] = match rule.family() {
        Family::Ordinary => &ORDINARY,
        Family::History | Family::Super => &SUPER,
        Family::Investigator => &INVESTIGATOR,
    };
    keys[usize::from(state).min(keys.len() - 1)]
}

/// Tells whether the states have names that tell them apart, rather than only numbers.
pub fn are_named(rule: &Rule) -> bool {
    rule.appearance().map_or(rule.family() != Family::Ordinary, |appearance| appearance.has_names())
}

/// Tells whether the states have explanations. Those of a rule file have at most a name.
pub fn are_explained(rule: &Rule) -> bool {
    rule.file().is_none()
}

/// Returns the name of `state`, unless it is of a rule file that gives it none.
pub fn name(rule: &Rule, state: u8) -> Option<Message> {
    match rule.appearance().map(|appearance| appearance.name_of(state)) {
        Some(Some(name)) => built_in::translatable_name(rule, state, name).or_else(|| Some(verbatim(name))),
        Some(None) => (state == 0).then(|| msg!("states-empty")),
        None => Some(Message::new(keys_of(rule, state)[0])),
    }
}

/// Returns text such as "4 · Marked off", or "State 4" if it has no name.
pub fn number_and_name(rule: &Rule, state: u8) -> Message {
    match name(rule, state) {
        Some(name) => msg!("states-number-and-name", state = state, name = name),
        None => msg!("states-number", state = state),
    }
}

pub fn explanation(rule: &Rule, state: u8) -> Message {
    let [_, explanation] = keys_of(rule, state);
    Message::new(explanation)
}

#[test]
fn every_state_has_a_name_and_an_explanation() {
    use crate::life::world::reference::rule;
    for rule in ["LifeHistory", "LifeSuper", "LifeInvestigator", "/2/256"].map(rule) {
        for state in 0..=(rule.states() - 1) as u8 {
            for text in [name(&rule, state).unwrap(), explanation(&rule, state)] {
                assert_ne!(text.to_string(), text.key());
            }
        }
    }
    assert_eq!(number_and_name(&rule("LifeSuper"), 6).to_string(), "6 · Wall");
    assert_eq!(name(&rule("LifeSuper"), 24).unwrap().to_string(), "Hidden label");
    assert_eq!(name(&rule("LifeInvestigator"), 14).unwrap().to_string(), "Inverter");
}

#[test]
fn a_rule_file_names_its_states_or_leaves_them_numbered() {
    let rule = crate::life::world::reference::still_rule(3, "Moore", "@NAMES\n1 { $wire }");
    let texts = [0, 1, 2].map(|state| number_and_name(&rule, state).to_string());
    assert_eq!(texts, ["0 · Empty", "1 · { $wire }", "State 2"]);
}
