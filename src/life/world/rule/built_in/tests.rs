//! Tests of the built-in rules. `tests/product/built_in_rules.rs` also runs them beside Golly.

use std::collections::HashSet;
use std::sync::Arc;

use super::*;
use crate::life::world::reference::{advance, cells_with_states, rule};
use crate::life::world::{CellPos, Size, Topology, World};

/// Returns a checksum of the next states under each of von Neumann's rules. The neighbourhoods are counted through
/// with the south turning fastest, then the west, north, east and middle, and one in every `stride` is taken.
fn von_neumann_checksums(stride: usize) -> [u32; 3] {
    ["JvN29", "Nobili32", "Hutton32"].map(|name| {
        let rule = rule(name);
        let states = u32::from(rule.states());
        let outcome = |number: u32| {
            let [south, west, north, east, middle] =
                [0, 1, 2, 3, 4].map(|digit| (number / states.pow(digit) % states) as u8);
            rule.next_state([0, north, 0, west, middle, east, 0, south, 0])
        };
        crc32fast::hash(&(0..states.pow(5)).step_by(stride).map(outcome).collect::<Vec<_>>())
    })
}

#[test]
fn von_neumanns_rules_have_the_outcomes_of_golly_5_in_a_sample() {
    assert_eq!(von_neumann_checksums(101), [0x3eaabee4, 0x766892a9, 0x660aca2b]);
}

#[test]
#[ignore = "tries 88 million neighbourhoods"]
fn von_neumanns_rules_have_all_the_outcomes_of_golly_5() {
    assert_eq!(von_neumann_checksums(1), [0x12b3e675, 0x37115988, 0xffc29df5]);
}

#[test]
fn every_state_has_an_icon_and_a_name_of_its_own_that_can_be_translated() {
    for name in names() {
        let rule = rule(name);
        let appearance = rule.appearance().unwrap();
        assert_eq!((rule.to_string().as_str(), appearance.icons().is_some()), (name, true));
        let in_german = |state| {
            let english = appearance.name_of(state).unwrap();
            translatable_name(&rule, state, english).unwrap().text(Language::German)
        };
        let german: HashSet<_> = (0..rule.states() as u8).map(in_german).collect();
        assert_eq!(german.len(), usize::from(rule.states()), "{name}");
    }
    let wire_world = rule("WireWorld");
    assert_eq!(translatable_name(&wire_world, 3, "Copper"), None);
    assert_eq!(translatable_name(&wire_world, 4, "Empty"), None);
}

#[test]
fn a_name_may_be_old_or_in_any_case() {
    for (written, proper) in [
        ("wireworld", "WireWorld"),
        ("jvn-29", "JvN29"),
        ("JvN-32", "Nobili32"),
        ("modJvN-32", "Hutton32"),
        ("langtonsant_llrr", "LangtonsAnt_LLRR"),
    ] {
        let (Rule::File(first), Rule::File(second)) = (rule(written), rule(proper)) else {
            panic!("{written}")
        };
        assert!(Arc::ptr_eq(&first, &second), "{written} was made twice");
    }
    assert!(find("LangtonsAnt").is_none() && find("LangtonsAntée").is_none());
}

#[test]
fn an_ant_has_from_1_to_51_turns() {
    let ant = |turns: &str| find(&format!("LangtonsAnt_{turns}")).unwrap();
    assert_eq!([ant("U"), ant(&"LRN".repeat(17))].map(|rule| rule.unwrap().states()), [5, 255]);
    for turns in ["", "LRX", "Lé", &"L".repeat(52)] {
        assert!(ant(turns).unwrap_err().to_string().contains("1 to 51 turns"), "{turns}");
    }
}

#[test]
fn an_ant_turns_recolours_its_cell_and_steps() {
    // State 4 is an ant on colour 0 that heads north, and state 11 one on colour 1 that heads west.
    let size = Size { width: 5, height: 3 };
    let world = World { topology: Topology::torus(size), rule: rule("LangtonsAnt_RNUL") };
    let grid =
        |rows: [[u8; 5]; 3]| cells_with_states(size, |CellPos { col, row }| rows[row as usize][col as usize]);
    let start = grid([[0; 5], [0, 0, 4, 2, 0], [0; 5]]);
    assert_eq!(advance(&start, &world, 2).0, grid([[0; 5], [0, 0, 11, 3, 0], [0; 5]]));
    assert_eq!(advance(&start, &world, 3).0, grid([[0; 5], [0, 7, 2, 3, 0], [0; 5]]));
    let start = grid([[0; 5], [0, 0, 4, 3, 0], [0; 5]]);
    assert_eq!(advance(&start, &world, 2).0, grid([[0, 0, 0, 4, 0], [0, 0, 1, 0, 0], [0; 5]]));
}
