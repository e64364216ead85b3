//! Tests of reading and writing rules, and of their symmetries, bounds and states.

use proptest::prelude::*;

use super::*;
use crate::life::world::Topology;
use crate::life::world::reference::{any_rule_of_any_family, any_suffixed_rule, rule, seeded, table};

const CONWAY_MAP: &str =
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";

#[test]
fn every_spelling_of_conways_rule() {
    let spellings = "B3/S23|b3s23|S23/B3|s23b3|23/3| B3 / S23 |Life|Conway's Life|conway|game of life|B3/S32|B3_S23|\
        23/3/2|B3/23|3/S23|B3cekainyqjr/S2-a2a3";
    for text in spellings.split('|').chain([CONWAY_MAP, &format!("{CONWAY_MAP}==/2")]) {
        assert_eq!(text.parse(), Ok(Rule::CONWAY), "{text}");
    }
}

#[test]
fn each_rule_has_gollys_spelling() {
    for (written, spellings) in [
        ("B2/S", "/2|b2s|B2|S/B2|seeds"),
        ("B2cin/S", "B2nic/S"),
        ("B2-a/S12", "B2ceikn/S12|Just Friends"),
        ("B4aceikny/S", "B4-qjrtwz/S"),
        ("B3/S", "B2-aceikn3/S"),
        ("B23/S", "B2-3/S"),
        ("B3/S2-i34q", "tlife|b3s2-i34q|B3_S2-I34Q"),
        ("B2/S34H", "34/2h|b2s34h"),
        ("B2o/S2m34H", "b2os2m34h"),
        ("B13/S012V", "012/13V"),
        ("345/2/4", "B2/S345/C4|B2/S345/G4|B2/S345/4|g4b2s345|Star Wars|starwars"),
        ("/2/3", "Brian's Brain|B2/S/C3"),
        ("34/2/256H", "B2/S34H/C256|g256b2s34h"),
        ("MAPLy0PDw/5", "MAPLy0PDw==/5"),
        ("W22", "w22|W022"),
        ("B/S012345678", "W0"),
    ] {
        for text in spellings.split('|').chain([written]) {
            assert_eq!(rule(text).to_string(), written, "{text}");
        }
    }
}

#[test]
fn a_wolfram_rule_keeps_live_cells_and_adds_a_row_below() {
    let rule_30 = rule("W30");
    let born_below =
        |[left, middle, right]: [u8; 3]| rule_30.next_state([left, middle, right, 1, 0, 1, 1, 0, 1]);
    assert_eq!([[0, 0, 1], [0, 1, 1], [1, 1, 0], [1, 1, 1]].map(born_below), [1, 1, 0, 0]);
    assert_eq!(rule_30.next_state([1; 9]), 1);
    for text in (2..=254).step_by(2).map(|number| format!("W{number}")) {
        assert_eq!(rule(&text).to_string(), text);
    }
    let with_history = rule("W30History").to_string();
    assert!(with_history.starts_with("MAP") && rule(&with_history).two_state_base() == rule_30);
}

#[test]
fn every_arrangement_belongs_to_a_class_with_its_count() {
    assert_eq!(Neighbourhood::ALL.map(|neighbourhood| neighbourhood.classes().len()), [51, 13, 5]);
    for neighbourhood in Neighbourhood::ALL {
        for cells in neighbourhood.arrangements() {
            assert_eq!(neighbourhood.class_of(cells).count, (cells & !CENTRE).count_ones());
        }
        for class in neighbourhood.classes() {
            assert_eq!(neighbourhood.class_of(class.example), class);
        }
    }
}

#[test]
fn a_rule_has_the_symmetries_of_its_grid_or_fewer() {
    let counts = ["tlife", "B2o/S2m34H", "B2/S013V", "MAPLy0PDw"].map(|text| table(text).symmetries().len());
    assert_eq!(counts, [8, 12, 8, 2]);
}

#[test]
fn every_name_leads_to_its_own_rule() {
    for (name, text) in names::entries() {
        assert_eq!(
            name.parse::<RuleText>().map(|text| text.rule),
            Rule::from_range_notation(text).unwrap_or_else(|| notation::from_notation(text).map(Rule::from)),
            "{name}"
        );
        assert!(rule(text).name().is_some());
    }
    assert_eq!((rule("day and night").name(), rule("move").name()), (Some("Day & Night"), Some("Morley")));
    assert_eq!(rule("honey-life").to_string(), "B38/S238");
}

#[test]
fn bounds_on_neighbour_counts_are_exclusive() {
    assert_eq!(RuleTable::from_bounds(Neighbourhood::Moore, [2, 4], [1, 4]), RuleTable::CONWAY);
    assert_eq!(RuleTable::CONWAY.bounds(), Some([[2, 4], [1, 4]]));
    assert_eq!(table("B0/S").bounds(), Some([[-1, 1], [0, 0]]));
    assert_eq!((table("B36/S23").bounds(), table("tlife").bounds()), (None, None));
}

#[test]
fn a_rule_describes_its_states() {
    let star_wars = rule("345/2/4");
    assert_eq!((star_wars.states(), star_wars.reach()), (4, 1));
    assert_eq!([0, 1, 3].map(|state| star_wars.counts_as_alive(state)), [false, true, true]);
    assert_eq!(
        [0, 1].map(|state| Rule::CONWAY.colour_of(state)),
        [StateColour::Background, StateColour::Live]
    );
    assert_eq!([1, 3].map(|state| star_wars.colour_of(state)), [0.0, 2.0 / 3.0].map(StateColour::Fading));
    assert!(rule("B2/S34H").is_hexagonal() && !star_wars.is_hexagonal());
}

#[test]
fn suffixes_give_the_world() {
    let suffix = |text: &str| text.parse::<RuleText>().unwrap().topology.and_then(Topology::suffix);
    assert_eq!(suffix("Life:p40").as_deref(), Some("P40,40"));
    assert_eq!(suffix("B3/S23"), None);
}

#[test]
fn refusals_name_their_cause() {
    for (text, words) in [
        ("B39/S23", "8 neighbours, so a rule cannot count 9"),
        ("B7/S2H", "6 neighbours"),
        ("B1a/S", "are c"),
        ("B2a/SV", "no letters"),
        ("345/2/257", "256"),
        ("345/2/1", "256"),
        ("MAPARYXfhZ", "86"),
        ("M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", "Margolus"),
        ("B3/S23|B/S15", "alternating"),
        ("B456/S34L", "triangular"),
        ("W111", "odd"),
        ("W256", "0 to 254"),
        ("W99999999999999999999", "0 to 254"),
        ("W22H", "neither"),
        ("LangtonsAnt_LRX", "turns"),
        ("B3/S23/B4", "neither"),
        ("23", "neither"),
        ("bé", "neither"),
        ("", "empty"),
    ] {
        let error = text.parse::<RuleText>().unwrap_err().to_string();
        assert!(error.contains(words), "{text}: {error}");
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn rules_survive_being_written(rule in any_rule_of_any_family()) {
        prop_assert_eq!(rule.to_string().parse(), Ok(rule));
    }
}

#[test]
fn families_are_read_in_the_spellings_that_people_use() {
    for (text, canonical) in [
        ("History", "LifeHistory"),
        ("lifehistory", "LifeHistory"),
        ("Life History", "LifeHistory"),
        ("B3/S23History", "LifeHistory"),
        ("23/3-History", "LifeHistory"),
        ("HighLifeHistory", "B36/S23History"),
        ("Super", "LifeSuper"),
        ("LifeVSuper", "B3/S23VSuper"),
        ("b2/s34hSuper", "B2/S34HSuper"),
        ("B3-kq4j/S2-i34qSuper", "B3-kq4j/S2-i34qSuper"),
        ("StateInvestigator", "LifeInvestigator"),
        ("B0123478/S01234678Investigator", "B0123478/S01234678Investigator"),
    ] {
        let rule: RuleTable = text.parse().unwrap();
        assert_eq!((rule.to_string().as_str(), canonical.parse()), (canonical, Ok(rule)), "{text}");
    }
    for text in ["/2/3History", "B03/S23Super", "LifeHistoryHistory", "NoSuchRuleHistory"] {
        assert!(text.parse::<RuleTable>().is_err(), "{text}");
    }
}

#[test]
fn states_are_converted_as_in_golly() {
    let converted = |from: &str, to: &str| {
        let from: RuleTable = from.parse().unwrap();
        let map = to.parse::<RuleTable>().unwrap().conversion_from(&from);
        (0..from.states()).map(|state| map.of(state as u8).to_string()).collect::<String>()
    };
    assert_eq!(converted("LifeSuper", "LifeHistory"), "01234563412121010101010101");
    assert_eq!(converted("LifeHistory", "LifeSuper"), "0123456");
    assert_eq!(converted("LifeHistory", "Life"), "0101010");
    assert_eq!(converted("LifeInvestigator", "Life"), "010000000000000000000");
    assert_eq!(converted("/2/4", "LifeHistory"), "0100");
    assert_eq!(converted("/2/4", "/2/3"), "0120");
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn no_cell_leaves_the_reachable_states(
        rule in any_suffixed_rule(), palette: [u8; 3], picks in prop::array::uniform9(0usize..4),
    ) {
        let rule = rule.table().unwrap().in_generation(false);
        let cells = picks.map(|pick| palette.get(pick).map_or(0, |state| state % rule.states() as u8));
        prop_assert!(rule.reachable_from(family::StateSet::of(&cells)).has(rule.next_state(cells)));
    }
}
