//! Which rule a pasted pattern brings along. The *paste* is a pattern that follows the pointer until it is placed.

use crate::life::world::{Family, Rule};

/// A rule that the paste offers in place of the world's.
#[derive(Clone, Debug, PartialEq)]
pub struct OwnRule {
    pub rule: Rule,
    /// Whether placing the pattern changes the world's rule to this one.
    pub is_adopted: bool,
}

impl OwnRule {
    /// Returns the offer of a pattern that names the rule `named` and has no state above `highest_state`. There is
    /// none if the world's rule has the same births and survivals, and all of the pattern's states.
    pub fn offered_by(named: &Rule, highest_state: u8, world: &Rule, is_world_empty: bool) -> Option<Self> {
        // The world stays in its family if the pattern can join it, so that the world's marks are not lost.
        let in_family_of_world = two_state_base(world)
            .and(two_state_base(named))
            .and_then(|base| Some(base.table()?.in_family(world.family())))
            .filter(|table| table.check().is_ok())
            .map(Rule::Table)
            .filter(|rule| rule.conversion_from(named).keeps_up_to(highest_state));
        let rule = in_family_of_world.unwrap_or_else(|| named.clone());
        let base = two_state_base(&rule);
        let differs_only_in_family = base.is_some() && base == two_state_base(world);
        let drops_marks_of_world = world.family() != Family::Ordinary && rule.family() != world.family();
        // The states of a rule file mean something else under any other rule.
        let misreads_world = world.file().is_some() && world.has_distinct_states();
        // Files often name Conway's rule out of habit, so only an empty world adopts that one unasked.
        let suits_cells_of_world = base != Some(Rule::CONWAY) && !drops_marks_of_world && !misreads_world;
        let is_adopted = !differs_only_in_family && (is_world_empty || suits_cells_of_world);
        (rule != *world).then_some(Self { rule, is_adopted })
    }
}

/// Returns the rule of two states that `rule` is or builds on. Generations and rule files have none.
pub fn two_state_base(rule: &Rule) -> Option<Rule> {
    (rule.table().is_some() && !rule.has_dying_states()).then(|| rule.two_state_base())
}

#[test]
fn a_rule_is_offered_only_where_the_worlds_would_not_do() {
    use crate::life::world::reference::rule;
    // The columns are the pattern's rule and highest state, the world's rule, and the offer with its default.
    for (named, highest_state, world, offer) in [
        ("Life", 1, "LifeHistory", None),
        ("Life", 1, "LifeInvestigator", None),
        ("LifeHistory", 1, "Life", None),
        ("LifeHistory", 6, "LifeSuper", None),
        ("LifeSuper", 6, "LifeHistory", None),
        ("LifeHistory", 4, "Life", Some(("LifeHistory", false))),
        ("LifeSuper", 9, "LifeHistory", Some(("LifeSuper", false))),
        ("HighLife", 1, "Life", Some(("HighLife", true))),
        ("HighLife", 1, "LifeHistory", Some(("B36/S23History", true))),
        ("Life", 1, "B36/S23History", Some(("LifeHistory", false))),
        ("B03/S23", 1, "LifeHistory", Some(("B03/S23", false))),
        ("Star Wars", 3, "Life", Some(("Star Wars", true))),
        ("Star Wars", 3, "LifeHistory", Some(("Star Wars", false))),
        ("WireWorld", 3, "WireWorld", None),
        ("WireWorld", 3, "Life", Some(("WireWorld", true))),
        ("HighLife", 1, "WireWorld", Some(("HighLife", false))),
        ("Star Wars", 3, "WireWorld", Some(("Star Wars", false))),
    ] {
        let expected = offer.map(|(text, is_adopted)| OwnRule { rule: rule(text), is_adopted });
        assert_eq!(
            OwnRule::offered_by(&rule(named), highest_state, &rule(world), false),
            expected,
            "{named}"
        );
    }
    let in_empty_world = |named, world| OwnRule::offered_by(&rule(named), 2, &rule(world), true).unwrap();
    assert!(in_empty_world("LifeHistory", "HighLife").is_adopted);
    assert!(in_empty_world("Star Wars", "WireWorld").is_adopted);
    assert!(!in_empty_world("LifeHistory", "Life").is_adopted);
}
