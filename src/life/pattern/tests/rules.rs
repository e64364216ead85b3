//! The many ways in which a file names its rule.

use super::{assert_is_highlife_glider, flat, glider, notices, read};
use crate::life::pattern::Pattern;
use crate::life::world::Rule;
use crate::life::world::reference::{rule, topology};

const SIZE: &str = "x = 3, y = 3";
const ITEMS: &str = "bo$2bo$3o!";
const ROWS: &str = ".O.\n..O\nOOO";

#[test]
fn a_rule_is_taken_under_any_label_and_in_any_place() {
    let statements = [
        "rule: B36/S23",
        "RULE=b36s23",
        "Rules = 23/36",
        "Rule B36/S23",
        "Rule HighLife",
        "rulestring: \"B36/S23\"",
        "Regel: B36/S23",
        "规则：B36/S23",
        "Rule: B36/S23 (HighLife)",
        "Rule: HighLife [B36/S23]",
        "rule = my favourite (B36/S23)",
        "rule = B36/S23 HighLife",
        "rule = B36/S23 # with a replicator",
        "B36/S23",
    ];
    for statement in statements {
        for text in [
            format!("!{statement}\n{ROWS}"),
            format!("{ROWS}\n! {statement}"),
            format!("# {statement}\n{ROWS}"),
            format!("{statement}\n{ROWS}"),
            format!("#C {statement}\n{SIZE}\n{ITEMS}"),
            format!("{SIZE}\n#C {statement}\n{ITEMS}"),
            format!("{SIZE}, {statement}\n{ITEMS}"),
            format!("{SIZE}\n{ITEMS}\n{statement}"),
            format!("{statement}\n{SIZE}\n{ITEMS}"),
            format!("#Life 1.05\n#D {statement}\n#P 0 0\n.*\n..*\n***"),
            format!("#Life 1.06\n#D {statement}\n1 0\n2 1\n0 2\n1 2\n2 2"),
            format!("[M2]\n#C {statement}\n.*$..*$***$"),
            format!("# {statement}\n0,1,0\n0,0,1\n1,1,1"),
        ] {
            assert_is_highlife_glider(&text);
        }
    }
}

#[test]
fn the_fields_of_a_header_may_come_in_any_order() {
    for header in [
        "rule = B36/S23:T9,8, x = 3, y = 3",
        "y = 3, rule = B36/S23:T9,8, x = 3",
        "x = 3, y = 3, r = B36/S23:T9,8",
        "x = 3, y = 3, rul = 23/36:T9,8",
        "x=3, y=3, color=(0, 128, 0), rule=B36/S23:T9,8",
        "x=3, y=3, color=0,128,0, name=\"a, b\", rules=B36/S23:T9,8",
        "#Rule B36/S23:T9,8\nx = 3, y = 3",
        "#RULE=23/36:T9,8\nx = 3, y = 3",
    ] {
        for text in [format!("{header}\n{ITEMS}"), format!("{header} {ITEMS}")] {
            let pattern = read(&text).unwrap_or_else(|error| panic!("{text}: {error}"));
            assert_eq!(
                (pattern.rule.clone(), pattern.topology),
                (Some(rule("B36/S23")), Some(topology("T9,8"))),
                "{text}"
            );
            assert_eq!(flat(&pattern), glider(), "{text}");
        }
    }
}

#[test]
fn a_rule_in_a_comment_gives_the_cells_their_states() {
    for text in ["#C rule = 345/2/4\nx = 3, y = 1\nABC!", "x = 3, y = 1\n#C rule = 345/2/4\nABC!"] {
        assert_eq!(flat(&read(text).unwrap()), flat(&read("x = 3, y = 1, rule = 345/2/4\nABC!").unwrap()));
    }
}

#[test]
fn the_formats_own_field_wins_over_comments() {
    for words in ["#C rule = B2/S", "#C Rule: Nonesuch", "In B2/S or B4/S"] {
        let pattern = read(format!("{words}\n{SIZE}, rule = B36/S23\n{ITEMS}\nrule: B5/S")).unwrap();
        assert_eq!((pattern.rule, pattern.notices), (Some(rule("B36/S23")), vec![]), "{words}");
    }
}

#[test]
fn the_normal_rules_of_life_105_are_its_own_field() {
    let pattern = read("#Life 1.05\n#D B36/S23\n#N\n#P 0 0\n.*\n..*\n***").unwrap();
    assert_eq!((pattern.rule, pattern.notices), (Some(Rule::CONWAY), vec![]));
}

#[test]
fn the_keys_of_mcell_may_be_in_any_case() {
    assert_eq!(read("#MCell 4.20\n#Rule 23/36\n#L 3A").unwrap().rule, Some(rule("B36/S23")));
}

#[test]
fn a_grid_is_its_own_world_unless_its_rule_has_a_suffix() {
    for (statement, world) in [("B36/S23", "P3,3"), ("B36/S23:T9,8", "T9,8")] {
        for label in ["# rule:", "#r", "!Rule:"] {
            let pattern = read(format!("{label} {statement}\n010\n001\n111")).unwrap();
            assert_eq!((pattern.rule, pattern.topology), (Some(rule("B36/S23")), Some(topology(world))));
        }
    }
}

#[test]
fn a_stated_rule_that_cannot_be_run_is_an_error_unless_it_is_replaced() {
    for text in [
        format!("!Rule: Nonesuch\n{ROWS}"),
        format!("!rule = B39/S23\n{ROWS}"),
        format!("#Rule Nonesuch\n{SIZE}\n{ITEMS}"),
        format!("rule = Nonesuch\n{ITEMS}"),
        format!("{SIZE}, rule = B2/S34 (hexagonal)\n{ITEMS}"),
    ] {
        assert!(read(&text).is_err(), "{text}");
        let replaced = Pattern::read(text.as_bytes(), "sample", Some(Rule::CONWAY)).unwrap();
        assert_eq!((flat(&replaced), replaced.rule), (glider(), Some(Rule::CONWAY)), "{text}");
    }
}

#[test]
fn a_rule_that_is_only_mentioned_gets_a_notice() {
    for (text, expected, key) in [
        (format!("In B36/S23, try {ITEMS}"), "B36/S23", "pattern-rule-from-text"),
        (format!("width = 3, rule = HighLife\n{ITEMS}"), "B36/S23", "pattern-rule-from-text"),
        (format!("!Rule: B36/S23 as far as I know\n{ROWS}"), "B36/S23", "pattern-rule-from-text"),
        (format!("It works in B36/S23 and in B38/S23.\n{ITEMS}"), "B3/S23", "pattern-rule-mentioned"),
        (format!("!It also works in B38/S23.\n{ROWS}"), "B3/S23", "pattern-rule-mentioned"),
        (format!("!Rule: born with three or six\n{ROWS}"), "B3/S23", "pattern-rule-mentioned"),
    ] {
        assert_eq!(
            (read(&text).unwrap().rule.unwrap_or_default(), notices(&text)),
            (rule(expected), vec![key]),
            "{text}"
        );
    }
    for words in ["#N Rule Breaker", "#C Rule 110 is another matter", "#C Rules apply", "#C Found in B3/S23"]
    {
        let pattern = read(format!("{words}\n{SIZE}\n{ITEMS}")).unwrap();
        assert_eq!((pattern.rule, pattern.notices), (None, vec![]), "{words}");
    }
}
