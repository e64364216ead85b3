//! Files under Larger than Life, whose rules have commas and may be very long.

use super::writing::written;
use super::{flat, glider, notices, read};
use crate::life::pattern::{About, Format, WorldMetadata};
use crate::life::world::reference::{rule, topology};
use crate::life::world::sample_rules::BOSCO;
use crate::life::world::{Topology, World};

/// Returns a rule with the most intervals that one may have.
fn rule_of_many_counts() -> String {
    let counts: Vec<_> = (1..=1024).map(|half| (2 * half).to_string()).collect();
    format!("R25,C2,S{0},B{0}", counts.join(","))
}

#[test]
fn a_rule_with_commas_is_found_wherever_a_file_has_it() {
    let texts = [
        "x = 3, y = 3, rule = RULE\nbo$2bo$3o!",
        "rule = RULE, x = 3, y = 3\nbo$2bo$3o!",
        "x=3,y=3,rule=RULE bo$2bo$3o!",
        "#C rule = RULE\nx = 3, y = 3\nbo$2bo$3o!",
        "#r RULE\nx = 3, y = 3\nbo$2bo$3o!",
        "!Rule: RULE\n.O.\n..O\nOOO",
        "#MCell 4.20\n#GAME Larger than Life\n#RULE RULE\n#L .A$..A$3A",
    ];
    let spellings =
        [BOSCO, "R5,C0,M1,S34..58,B34..45,NM", "5,34,45,34,58", "R2,C2,S,B3,5,N#", "R2, C2, S2, 4, B3, N*"];
    for spelling in spellings.map(String::from).into_iter().chain([rule_of_many_counts()]) {
        for text in texts {
            let pattern = read(text.replace("RULE RULE", "rule RULE").replace("RULE", &spelling)).unwrap();
            assert_eq!((flat(&pattern), pattern.rule), (glider(), Some(rule(&spelling))), "{text}");
        }
    }
}

#[test]
fn a_rule_in_the_text_of_a_post_is_used() {
    for text in [format!("{BOSCO}\nbo$2bo$3o!"), format!("In {BOSCO}, try this:\nbo$2bo$3o!")] {
        assert_eq!(read(text).unwrap().rule, Some(rule(BOSCO)));
    }
    assert_eq!(
        notices(format!("#C Also try {BOSCO}.\nx = 3, y = 3\nbo$2bo$3o!")),
        ["pattern-rule-mentioned"]
    );
}

#[test]
fn the_longest_rules_are_read_back() {
    let weights = format!("R370,C2,S1,B2,NW{}", "10".repeat(741 * 741));
    for (text, formats) in [
        (rule_of_many_counts(), &[Format::Rle, Format::Macrocell, Format::Plaintext, Format::Png][..]),
        (weights, &[Format::Rle, Format::Png]),
    ] {
        let world = World { topology: Topology::torus(glider().size()), rule: rule(&text) };
        let metadata = WorldMetadata { world, generation: 0.into(), about: About::default() };
        for format in formats {
            let pattern = read(written(*format, &metadata, &glider())).unwrap();
            assert!(pattern.rule.as_ref() == Some(&metadata.world.rule), "{format:?}");
            assert_eq!((flat(&pattern), pattern.topology), (glider(), Some(topology("T3,3"))));
        }
    }
}
