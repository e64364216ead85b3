//! Files of rules with more than two states.

use proptest::prelude::*;

use super::writing::written;
use super::{flat, glider, notices, read};
use crate::life::pattern::*;
use crate::life::world::reference::{
    any_rule_of_any_family, any_states, cells_with_states, rule, seeded, state_soup, topology,
};
use crate::life::world::tree::Tree;
use crate::life::world::{CellPos, CellSource, Cells, Content, Count, Family, Rect, Size, Topology, World};
use crate::shared::text::Message;

/// Returns one row of cells.
fn row_of(states: &[u8]) -> Cells {
    cells_with_states(Size { width: states.len() as i64, height: 1 }, |spot| states[spot.col as usize])
}

fn read_under(given_rule: &str, text: &str) -> Result<Pattern, Message> {
    Pattern::read(text.as_bytes(), "sample", Some(rule(given_rule)))
}

#[test]
fn every_spelling_gives_the_same_states() {
    let states = [[1, 0, 24], [25, 25, 255]];
    let cells =
        cells_with_states(Size { width: 3, height: 2 }, |spot| states[spot.row as usize][spot.col as usize]);
    for text in [
        "x = 3, y = 2, rule = 345/2/256\nA.X$2pAyO!",
        "x = 3, y = 2, rule = B2/S345/C256 obX$2pAyO!",
        "x = 3, y = 2, rule = g256b2s345\nA.X$pAp\nAyO!",
        "#MCell 4.00\n#GAME Generations\n#RULE 345/2/256\n#L A.X$2aA\n#L jO",
        "[M2]\n#R 345/2/256\n1 1 0 25 25\n1 24 0 255 0\n2 1 2 0 0",
    ] {
        let pattern = read(text).unwrap();
        assert_eq!((flat(&pattern), pattern.rule), (cells.clone(), Some(rule("345/2/256"))), "{text}");
    }
    assert_eq!(rle_text(&cells, &rule("345/2/256")), "x = 3, y = 2, rule = 345/2/256\nA.X$2pAyO!\n");
}

#[test]
fn history_keeps_its_states_however_it_is_named() {
    let names = ["LifeHistory", "lifehistory", "History", "Life History", "B3/S23History", "23/3history"];
    let headers = names.map(|name| format!("x = 6, y = 1, rule = {name}\nABCDEF!"));
    let others = [
        "[code]x = 6, y = 1, rule = LifeHistory oBCDEF![/code]",
        "#C rule = LifeHistory\nx = 6, y = 1\nABCDEF!",
        "#MCell 4.00\n#GOLLY LifeHistory\n#L ABCDEF",
        "[M2]\n#R LifeHistory\n1 1 2 0 0\n1 3 4 0 0\n1 5 6 0 0\n2 1 2 0 0\n2 3 0 0 0\n3 4 5 0 0",
    ];
    for text in headers.iter().map(String::as_str).chain(others) {
        let pattern = read(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(flat(&pattern), row_of(&[1, 2, 3, 4, 5, 6]), "{text}");
        assert_eq!((pattern.rule, pattern.notices), (Some(rule("LifeHistory")), vec![]), "{text}");
    }
}

#[test]
fn a_rule_from_the_user_converts_the_states_that_mean_something_else() {
    let cases: [(&str, &str, &str, &[u8], bool); 11] = [
        ("LifeHistory", "ABCDEFA", "B3/S23", &[1, 0, 1, 0, 1, 0, 1], true),
        ("LifeHistory", "ABCDEFA", "345/2/9", &[1, 0, 1, 0, 1, 0, 1], true),
        ("LifeHistory", "ABCDEFA", "LifeInvestigator", &[1, 0, 1, 0, 1, 0, 1], true),
        ("LifeHistory", "ABCDEF", "B36/S23Super", &[1, 2, 3, 4, 5, 6], false),
        ("LifeSuper", "GHIJNpA", "LifeHistory", &[3, 4, 1, 2, 0, 1], true),
        ("LifeSuper", "pAXA", "B3/S23", &[1, 0, 1], true),
        ("LifeInvestigator", "ACA", "LifeSuper", &[1, 0, 1], true),
        ("345/2/4", "ABCA", "LifeHistory", &[1, 0, 0, 1], true),
        ("345/2/4", "ABC", "/2/9", &[1, 2, 3], false),
        // The file's rule says nothing about these states, so they are those of the user's rule.
        ("B3/S23", "ABC", "LifeHistory", &[1, 2, 3], false),
        ("Nonesuch", "BCpA", "LifeSuper", &[2, 3, 25], false),
    ];
    for (own, items, given, states, is_converted) in cases {
        let pattern = read_under(given, &format!("x = 0, y = 0, rule = {own}\n{items}!")).unwrap();
        assert_eq!(flat(&pattern), row_of(states), "{own} as {given}");
        assert_eq!((pattern.rule, !pattern.notices.is_empty()), (Some(rule(given)), is_converted), "{own}");
    }
    // Capitals for `b` and `o`, and MCell's colours of live cells, are not states.
    for text in ["x = 3, y = 3, rule = B3/S23\nBO$2BO$3O!", "#MCell 4.00\n#RULE 23/3\n#L .B$2.C$3D"] {
        assert_eq!(flat(&read_under("LifeSuper", text).unwrap()), glider(), "{text}");
    }
}

#[test]
fn states_without_a_rule_are_read_as_history_with_a_notice() {
    for (text, states) in [
        ("A.C2B$!", &[1, 0, 3, 2, 2][..]),
        ("Try this: A.C2B$!", &[1, 0, 3, 2, 2]),
        ("x = 2, y = 1\nAF!", &[1, 6]),
        ("[M2]\n1 1 6 0 0", &[1, 6]),
    ] {
        let pattern = read(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!((flat(&pattern), pattern.rule), (row_of(states), Some(rule("LifeHistory"))), "{text}");
        assert_eq!(notices(text), ["pattern-rule-from-states"], "{text}");
    }
    assert_eq!(flat(&read_under("B3/S23", "A.CBA$!").unwrap()), row_of(&[1, 0, 1, 0, 1]));
    assert_eq!(flat(&read_under("345/2/4", "A.CBA$!").unwrap()), row_of(&[1, 0, 3, 2, 1]));
    assert!(read("$PATH!").is_err());
}

#[test]
fn converted_cells_keep_their_places() {
    let rle = "#CXRLE Pos=-2,-1\nx = 4, y = 4, rule = LifeHistory\n4B$3BC$4B$4B!";
    let macrocell = "[M2]\n#R LifeHistory\n1 2 2 2 2\n1 2 2 2 3\n2 1 2 1 1";
    for text in [rle, macrocell] {
        let pattern = read_under("B3/S23", text).unwrap();
        assert_eq!(flat(&pattern), row_of(&[1]));
        assert_eq!(pattern.position, PatternPosition::Stated(CellPos { col: 1, row: 0 }));
    }
    let envelope = read_under("B3/S23", "x = 2, y = 1, rule = LifeHistory\n2B!").unwrap();
    assert_eq!(flat(&envelope), row_of(&[0]));
}

#[test]
fn a_state_that_the_rule_lacks_is_an_error_that_names_it() {
    for (text, given, expected) in [
        ("x = 1, y = 1, rule = LifeHistory\nG!", None, "History has no state 7; its states are 0 to 6"),
        ("x = 1, y = 1, rule = LifeHistory\nyA!", None, "no state 241"),
        ("x = 1, y = 1, rule = LifeHistory\nG!", Some("LifeSuper"), "History has no state 7"),
        ("x = 1, y = 1, rule = LifeSuper\npB!", None, "no state 26"),
        ("x = 1, y = 1, rule = LifeInvestigator\nU!", None, "no state 21"),
        ("x = 2, y = 1\nAG!", None, "state 7, but the pattern names no rule"),
        ("x = 2, y = 1, rule = Codd\nAB!", Some("B3/S23"), "no state 2"),
        ("x = 2, y = 1, rule = /2/3\nAB!", Some("B3/S23"), "no state 2"),
        ("x = 1, y = 2, rule = B3/S23\nBo$\nA!", Some("LifeSuper"), "B3/S23 has no state 2"),
        ("x = 1, y = 2, rule = LifeSuper\nM$\n#r LifeHistory\nA!", None, "no state 13"),
        ("[M2]\n#R LifeHistory\n1 0 300 0 0", None, "line 3: The rule LifeHistory has no state 300"),
        ("#MCell 4.00\n#GOLLY LifeHistory\n#L H", None, "no state 8"),
        ("#MCell 4.00\n#RULE /2/3\n#L AB", Some("B3/S23"), "no state 2"),
    ] {
        let error = Pattern::read(text.as_bytes(), "sample", given.map(rule)).unwrap_err().to_string();
        assert!(error.contains(expected), "{text}: {error}");
    }
}

#[test]
fn a_vast_tree_of_many_states_passes_through_a_macrocell_and_the_clipboard() {
    let world = World { topology: Topology::PLANE, rule: rule("LifeSuper") };
    let metadata = WorldMetadata { world, generation: Count::ZERO, about: About::default() };
    let mut tree = Tree::of_cells(&state_soup(Size { width: 70, height: 40 }, 26, 1)).unwrap();
    tree.fill(Rect { col: 77, row: -9, size: Size { width: 1 << 40, height: 1 << 40 } }, 25).unwrap();
    let mut source =
        CellSource { tree: Some(&tree), ..CellSource::new(|_| panic!("the tree was flattened")) };
    let mut file = Vec::new();
    write(Format::Macrocell, &metadata, &mut source, &mut file).unwrap();
    let pattern = Pattern::of_tree(tree.copied().unwrap());
    assert_eq!(read(file).unwrap().cells, pattern.cells);

    let pasted = read(clipboard_text(&pattern.cells, &metadata.world.rule).unwrap()).unwrap().cells;
    let Content::Tree { tree: pasted, .. } = pasted else { panic!("the tree was flattened") };
    let counts = |tree: &Tree| (tree.population(), tree.in_even_states(), tree.highest_state());
    assert_eq!(counts(&pasted), counts(&tree));
}

#[test]
fn an_mcell_board_is_a_world_with_the_pattern_in_its_middle() {
    let pattern = read("#MCell 4.00\n#BOARD 80x61\n#WRAP 1\n#D Hello\n#L 5A$5A").unwrap();
    let position = PatternPosition::Stated(CellPos { col: -2, row: 0 });
    assert_eq!((pattern.topology, pattern.position), (Some(topology("T80,61")), position));
    assert_eq!(pattern.about.comments, ["Hello"]);
}

#[test]
fn formats_of_two_states_are_refused_before_anything_is_written() {
    for (name, expected) in
        [("/2/3", "the rule has 3"), ("B36/S23History", "change the rule to B36/S23 first")]
    {
        let world = World { topology: topology("T9"), rule: rule(name) };
        for format in [Format::Plaintext, Format::Life106, Format::Grid, Format::Png] {
            let error = format.check_world(&world).unwrap_err().to_string();
            assert!(error.contains(expected), "{error}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn states_survive_being_written(
        rule in any_rule_of_any_family(), states in any_states(), seed: u64, is_plane: bool, col in -99i64..99, row in -1i64 << 40..99,
    ) {
        let rule = if rule.family() == Family::Ordinary { rule.table().unwrap().with_states(states).into() } else { rule };
        let states = rule.states();
        let world = World { topology: topology(if is_plane { "" } else { "K300*,70" }), rule };
        prop_assume!(world.check().is_ok());
        let soup = state_soup(Size { width: 100, height: 70 }, states, seed);
        let mut cells = Cells::over(world.topology.extent());
        cells.overlay(&soup, col, if is_plane { row } else { 0 });
        let metadata = WorldMetadata { world: world.clone(), generation: Count::ZERO, about: About::default() };
        let live = cells.bounds().unwrap();
        for format in [Format::Rle, Format::Macrocell] {
            let pattern = read(written(format, &metadata, &cells)).unwrap();
            let placed = pattern.place(&Overrides::default()).unwrap();
            prop_assert_eq!((placed.world, placed.rect, flat(&pattern)), (world.clone(), live, cells.cropped(live)));
        }
    }
}

#[test]
fn a_capital_b_is_a_state_wherever_the_evidence_for_that_stands() {
    for (text, states) in [("x = 4, y = 1\n2B\n.A!", &[2, 2, 0, 1][..]), ("x = 0, y = 0\noBD!", &[1, 2, 4])] {
        assert_eq!(flat(&read(text).unwrap()), row_of(states), "{text}");
    }
    assert_eq!(flat(&read("x = 5, y = 1\n2B\nOBO!").unwrap()), row_of(&[1, 0, 1]));
}

#[test]
fn a_paste_that_names_no_rule_has_the_states_of_the_world() {
    for (world, text, states) in [
        ("Star Wars", "A.CB$!", &[1, 0, 3, 2][..]),
        ("LifeSuper", "A.2H$!", &[1, 0, 8, 8]),
        ("LifeSuper", "OBO$!", &[1, 0, 1]),
    ] {
        let pattern = Pattern::read_for_world(text.as_bytes(), "clipboard", &rule(world)).unwrap();
        assert_eq!((flat(&pattern), pattern.rule), (row_of(states), None), "{text}");
    }
}
