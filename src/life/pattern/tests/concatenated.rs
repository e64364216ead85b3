//! Files that were concatenated. Their cells must never be merged without a notice.

use super::{flat, glider, notices, read};
use crate::life::world::Rule;

/// A glider under Conway's rule, in each text format that has a header.
const GLIDERS: [&str; 7] = [
    "#N First\nx = 3, y = 3\nbo$2bo$3o!",
    "x = 3, y = 3\nbo$2bo$3o",
    "!Name: First\n.O.\n..O\nOOO",
    "#Life 1.05\n#P 0 0\n.*\n..*\n***",
    "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2",
    "[M2]\n.*$..*$***$",
    "#MCell 4.20\n#L .A$2.A$3A",
];
/// Other patterns, to append to a glider.
const OTHERS: [&str; 5] = [
    "#N Other\nx = 4, y = 1, rule = B2/S\n4o!",
    "#Life 1.05\n#R /2\n#P 9 9\n****",
    "#Life 1.06\n9 9\n10 9",
    "[M2]\n#R B2/S\n****$",
    "#MCell 4.20\n#RULE /2\n#L 4A",
];

fn check_first_is_read(text: &str) {
    let pattern = read(text).unwrap_or_else(|error| panic!("{text}: {error}"));
    assert_eq!((flat(&pattern), pattern.rule.unwrap_or_default()), (glider(), Rule::CONWAY), "{text}");
    assert_eq!(notices(text), ["pattern-several"], "{text}");
    assert_ne!(pattern.about.name.as_deref(), Some("Other"), "{text}");
}

#[test]
fn of_two_files_in_any_formats_the_first_is_read_and_the_second_gets_a_notice() {
    for first in GLIDERS {
        for second in OTHERS {
            check_first_is_read(&format!("{first}\n{second}\n"));
        }
    }
    check_first_is_read(&format!("{}\n#C rule = B2/S\nx = 4, y = 1\n4o!", GLIDERS[0]));
    check_first_is_read(&format!("{}\n!Name: Other\nOOOO", GLIDERS[0]));
    check_first_is_read(&format!("!A comment\n.O.\n..O\nOOO\n{}", OTHERS[0]));
    check_first_is_read("[[0,1,0],[0,0,1],[1,1,1]]\n[[1,1,1],[0,0,0],[1,1,1]]");
    check_first_is_read("[(1,0),(2,1),(0,2),(1,2),(2,2)]\n[(7,7),(8,8)]");
}

#[test]
fn the_first_file_may_lack_its_last_line_break() {
    for first in [
        GLIDERS[0],
        "x = 3, y = 3\nbo$2bo$\n3o!",
        "x = 3, y = 3\nbo$2bo$2o\no!",
        "x = 3, y = 3\nbo$2bo$3o\n!",
    ] {
        for second in OTHERS.into_iter().chain(["x = 4, y = 1, rule = B2/S\n4o!"]) {
            check_first_is_read(&format!("{first}{second}"));
        }
    }
    check_first_is_read("bo$2bo$3o!x = 4, y = 1\n4o!");
}

#[test]
fn a_heading_among_rows_starts_another_file() {
    for heading in ["!Name: Other", "!rule: B2/S", "! other.cells", "!\n!Author: Someone\n!Words"] {
        check_first_is_read(&format!("{}\n{heading}\nOOOO", GLIDERS[2]));
        check_first_is_read(&format!("{}\n\n\u{feff}{heading}\nOOOO", GLIDERS[2]));
    }
    check_first_is_read(&format!("{}!Name: Other\nOOOO", GLIDERS[2]));
}

#[test]
fn a_comment_between_rectangles_of_two_widths_starts_another_file() {
    for comment in ["!A block", "!\n!A block\n!", "# a block", "\n!A block"] {
        check_first_is_read(&format!("!A glider\n.O.\n..O\nOOO\n{comment}\nOO\nOO"));
    }
}

#[test]
fn an_unclear_start_of_another_pattern_gets_a_notice() {
    for (text, key) in [
        (".O.\n..O\n!the last row\nOOO", "pattern-interrupted"),
        ("010\n001\n\n111", "pattern-interrupted"),
        ("O..O\n.OO.\nx = 3, y = 3\nbo$2bo$3o!", "pattern-passed-over"),
        ("2o$2o!\nx = 3, y = 3\nbo$2bo$3o!", "pattern-passed-over"),
    ] {
        assert_eq!((flat(&read(text).unwrap()), notices(text)), (glider(), vec![key]), "{text}");
    }
    assert!(notices("010\n\n001\n\n111\n\n").is_empty());
}
