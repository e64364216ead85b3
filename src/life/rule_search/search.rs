//! Draws rules at random until one is *lively*: a soup under it neither settles nor turns to chaos (see `trial.rs`).
//! Few rules are, but they lie between the rules that die out and the chaotic ones. So a rule that fails is *nudged*,
//! one outcome at a time, towards the other extreme. An *outcome* is birth or survival for one [`Class`] of neighbour
//! arrangements.

use super::trial::{Liveliness, try_rule};
use crate::life::engine::Backend;
use crate::life::world::{CENTRE, Class, Family, Neighbourhood, RuleTable};
use crate::shared::random::Random;
use crate::shared::text::{Message, msg};

/// How many rules are drawn before the search gives up. That takes a few seconds.
const FRESH_STARTS: u32 = 15;
/// How often each drawn rule is tried and nudged.
const NUDGES: u32 = 40;

/// How a search draws its rules. Both modes keep the neighbourhood, the family and the number of states.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SearchMode {
    AnyRule,
    /// A small change to the current rule.
    Mutation,
}

/// Returns a rule other than `from` under which a soup of `density` is lively.
pub fn search(mode: SearchMode, from: RuleTable, density: f64, seed: u64) -> Result<RuleTable, Message> {
    // An envelope would hide from the trials what the live cells do.
    if from.family() != Family::Ordinary {
        let found = search(mode, from.two_state_base(), density, seed)?;
        return Ok(found.in_family(from.family()));
    }
    let backend = Backend::one_core()?;
    let mut random = Random::new(seed);
    for _ in 0..FRESH_STARTS {
        let drawn = match mode {
            SearchMode::AnyRule => any_rule(from.neighbourhood(), &mut random).with_states(from.states()),
            SearchMode::Mutation => mutated(from, &mut random),
        };
        // B0 is removed, so that the rule suits every world.
        let mut rule = drawn.with_outcome(false, |class| class.count == 0, false);
        for _ in 0..NUDGES {
            rule = match try_rule(&rule.into(), density, &backend)? {
                Liveliness::Lively if rule != from => return Ok(rule),
                // A rule that settles gains a birth or a survival, and any other loses one.
                liveliness => nudged(rule, liveliness == Liveliness::Settles, &mut random),
            };
        }
    }
    Err(msg!("rules-none-found"))
}

fn any_rule(neighbourhood: Neighbourhood, random: &mut Random) -> RuleTable {
    // In a non-totalistic rule, the classes of one neighbour count may have different outcomes.
    let is_non_totalistic = random.chance(50);
    let mut rule = RuleTable::from_fn(neighbourhood, |_| false);
    for (alive, count) in [false, true]
        .into_iter()
        .flat_map(|alive| (0..=neighbourhood.size()).map(move |count| (alive, count)))
    {
        // Births matter most. Rules with B1 tend to be chaotic, and rules without B3 tend to die out.
        let percent = match (alive, count) {
            (false, 1) => 4,
            (false, 3) => 70,
            (true, 2 | 3) => 60,
            _ => 30,
        };
        let is_split = is_non_totalistic && random.chance(50);
        let outcome_of_count = random.chance(percent);
        for class in neighbourhood.classes_with(count) {
            let lives = if is_split { random.chance(percent) } else { outcome_of_count };
            rule = rule.with_outcome(alive, |other| other == class, lives);
        }
    }
    rule
}

/// Returns `rule` with the outcome of one more class of neighbourhoods set to `lives`. Classes with few
/// neighbours occur most often in a soup, and so are picked more often.
fn nudged(rule: RuleTable, lives: bool, random: &mut Random) -> RuleTable {
    let mut choices = Vec::new();
    for (alive, class) in
        rule.neighbourhood().classes().iter().flat_map(|class| [(false, class), (true, class)])
    {
        // B0 is never picked. B1 tends to cause chaos, so it is seldom added and readily removed.
        let weight = match (alive, class.count) {
            (false, 0) => 0,
            (false, 1) if lives => 1,
            (false, 1) => 20,
            (_, 2 | 3) => 6,
            _ => 1,
        };
        if rule.lives(alive, class) != lives {
            choices.extend(std::iter::repeat_n((alive, class), weight));
        }
    }
    if choices.is_empty() {
        return rule;
    }
    let (alive, class) = random.pick(&choices);
    rule.with_outcome(alive, |other| other == class, lives)
}

/// Returns `rule` with the outcome of one class flipped, or sometimes that of a whole neighbour count. A MAP
/// rule has one entry of its table flipped.
fn mutated(rule: RuleTable, random: &mut Random) -> RuleTable {
    let neighbourhood = rule.neighbourhood();
    if !rule.is_isotropic() {
        let flipped = random.below(512) as u16 & (neighbourhood.cells() | CENTRE);
        return RuleTable::from_fn(neighbourhood, |cells| rule.next(cells) != (cells == flipped))
            .with_states(rule.states());
    }
    let alive = random.chance(50);
    let class = random.pick(neighbourhood.classes());
    let flips_whole_count = random.chance(25);
    let is_changed =
        |other: &Class| if flips_whole_count { other.count == class.count } else { *other == class };
    rule.with_outcome(alive, is_changed, !rule.lives(alive, &class))
}

#[test]
fn a_search_finds_another_lively_rule_of_the_same_kind() {
    let backend = Backend::one_core().unwrap();
    for (text, mode) in [
        ("Life", SearchMode::AnyRule),
        ("Life", SearchMode::Mutation),
        ("Star Wars", SearchMode::AnyRule),
        ("B2/S34H", SearchMode::AnyRule),
        ("Seeds", SearchMode::Mutation),
    ] {
        let from: RuleTable = text.parse().unwrap();
        let found = search(mode, from, 0.35, 7).unwrap();
        assert_eq!((found.neighbourhood(), found.states()), (from.neighbourhood(), from.states()));
        assert!(
            found != from
                && !found.has_b0()
                && try_rule(&found.into(), 0.35, &backend) == Ok(Liveliness::Lively),
            "{found}"
        );
    }
}

#[test]
fn a_search_keeps_the_family() {
    let found = |text: &str| search(SearchMode::Mutation, text.parse().unwrap(), 0.35, 7).unwrap();
    assert_eq!(found("LifeHistory"), found("Life").in_family(Family::History));
}
