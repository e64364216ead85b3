//! Tests of reading and writing Larger than Life rules.

use proptest::prelude::*;

use super::*;
use crate::life::world::random_ranges::any_range_rule;
use crate::life::world::reference::{rule, seeded, topology};
use crate::life::world::{Rule, RuleText, World};

#[test]
fn every_spelling_gives_the_same_rule() {
    let bosco = rule("R5,C2,S33-57,B34-45");
    for (text, written) in [
        ("r5,c0,s33-40,41-57,b45,34-44,nm", "R5,C0,S33-57,B34-45"),
        (" R5, C1, S33-57, B34-45 ", "R5,C0,S33-57,B34-45"),
        ("R5,C0,M1,S34..58,B34..45,NM", "R5,C0,M1,S34..58,B34..45,NM"),
        ("R5,C2,M0,S33..57,B34..45,NM", "R5,C0,M0,S33..57,B34..45,NM"),
        ("5,34,45,34,58", "R5,C0,M1,S34..58,B34..45,NM"),
        ("r5b34t45s34t58", "R5,C0,M1,S34..58,B34..45,NM"),
    ] {
        assert_eq!((rule(text), &*rule(text).to_string()), (bosco.clone(), written));
    }
    assert_eq!(rule("g7r2b3t4s5t6"), rule("R2,C7,S4-5,B3-4"));
    assert_eq!(rule("r2b800031s0001e0z"), rule("R2,C2,S0,6-9,B1,5-6,24"));
    assert_eq!(rule("R2,C2,S,B,NN").to_string(), "R2,C0,S,B,NN");
    let with_world: RuleText = "R2,C2,S1,B2,N+:T40,30".parse().unwrap();
    assert_eq!(with_world, RuleText { rule: rule("R2,C2,S1,B2,N+"), topology: Some(topology("T40,30")) });
}

#[test]
fn a_rule_of_range_1_becomes_a_table() {
    for (text, table) in [
        ("R1,C0,M1,S3..4,B3..3,NM", "B3/S23"),
        ("R1,C3,S,B2", "/2/3"),
        ("R1,C2,S0,B1,NN", "B1/S0V"),
        ("R1,C2,S3-4,B2,NH", "B2/S34H"),
        ("R1,C2,S2-3,B0,3", "B03/S23"),
        ("R1,C2,S2-3,B3,N@FF", "B3/S23"),
        ("R1,C2,S5,7,B6,NW222212222", "B3/S23"),
    ] {
        assert_eq!(rule(text), rule(table), "{text}");
    }
    assert!(rule("R1,C2,S1,B1,NL").range_rule().is_some());
}

/// These sizes are the greatest counts that Golly 5.1 accepts.
#[test]
fn the_neighbourhoods_have_gollys_sizes() {
    let size = |shape| *Mask::named(shape, 7).unwrap().possible_counts().end();
    assert_eq!(
        Shape::NAMED.map(size),
        [224, 112, 176, 148, 112, 112, 28, 28, 56, 56, 168, 42, 21, 336, 4096]
    );
}

#[test]
fn a_mask_is_read_row_by_row_from_the_top_left() {
    let weights = |text: &str, places: &[[i32; 2]]| -> Vec<_> {
        let rule = read_range_rule(text).unwrap().unwrap();
        places.iter().map(|[col, row]| rule.mask().weight(*col, *row)).collect()
    };
    assert_eq!(weights("R2,C2,S,B,N@400801", &[[-1, -2], [1, 0], [2, 2], [0, 0], [-2, -2]]), [1, 1, 1, 0, 0]);
    assert_eq!(weights("R1,C2,S,B,NW19000700F", &[[-1, -1], [0, -1], [1, 0], [1, 1]]), [1, -1, 7, -7]);
    assert_eq!(weights("R1,C2,S,B,NW7F8500000000000010", &[[-1, -1], [0, -1], [1, 1]]), [127, -5, 16]);
}

#[test]
fn a_fault_is_named() {
    let checkered = format!("R200,C2,S,B,N@{}", "A".repeat(200 * 201));
    let odd_counts: Vec<_> = (0..1025).map(|index| (2 * index + 1).to_string()).collect();
    for (text, expected) in [
        ("R2,C2,S25,B3", "The count 25 is larger than the neighbourhood, whose count is at most 24."),
        ("R2,C0,M1,S1..26,B3..4,NM", "The count 26 is larger"),
        ("R2,C2,S1,B99999999999999999999,NN", "is larger than the neighbourhood, whose count is at most 12."),
        ("R2,C2,S5-3,B3", "from 5 to 3 runs backwards"),
        ("R501,C2,S,B3", "The range 501 is not from 1 to 500"),
        ("R0,C2,S,B3,N@", "The range 0 is not"),
        ("R51,C2,S,B3,NG", "is not from 1 to 50,"),
        ("R2,C257,S,B3", "at most 256 states"),
        ("R2,C2,S,B3,NQ", "“NQ” is no neighbourhood"),
        ("R2,C2,S,B3,N@FFFFF", "takes 6 hexadecimal digits, and not 5"),
        ("R1,C2,S,B3,NW1111111111", "take 9 or 18 hexadecimal digits, and not 10"),
        ("R1,C3,S,B3,NW111111111,01", "has 3 states, but weights for 2"),
        ("r2b0030s0001e0", "each take 6 hexadecimal digits, and not 4"),
        ("R2,C2,S3", "ends too early"),
        ("R2,C2,S3,B3,NM|R2", "cannot be read from “|R2” on"),
        (&checkered, "more than 32,768 runs"),
        (&format!("R50,C2,S,B{}", odd_counts.join(",")), "more than 1,024 intervals"),
    ] {
        let refusal = text.parse::<Rule>().unwrap_err().to_string();
        assert!(refusal.contains(expected), "{refusal}");
    }
    let on_klein_bottle = World { topology: topology("K40*,30"), rule: rule("R2,C2,S3,B3") };
    assert!(on_klein_bottle.check().unwrap_err().to_string().contains("klein"));
}

#[test]
fn the_name_of_a_rule_file_is_not_taken_for_a_spelling() {
    for name in ["R2Bugs", "G3Rule", "Rake", "23/3", "R2-Life", "B3/S23"] {
        assert!(read_range_rule(name).is_none(), "{name}");
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_rule_is_the_same_after_it_is_written_and_read(written in any_range_rule(2u32..6)) {
        prop_assert_eq!(rule(&written.to_string()), written);
    }
}
