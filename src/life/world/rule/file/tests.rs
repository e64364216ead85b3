//! Tests of reading tables and trees.

use super::RuleFile;
use super::limits::MOST_TEXT_BYTES;
use crate::life::world::decision::Diagram;
use crate::life::world::random_tables::RandomTable;
use crate::life::world::reference::table;
use crate::life::world::{Neighbourhood, RuleTable, Symmetry};
use crate::shared::random::Random;

const LIFE: &str =
    "n_states:2\nneighborhood:Moore\nsymmetries:permute\nvar a={0,1}\nvar b=a\nvar c=a\nvar d=a\nvar e=a
var f=a\nvar g=a\nvar h=a\n0,1,1,1,0,0,0,0,0,1\n1,1,1,a,0,0,0,0,0,1\n1,a,b,c,d,e,f,g,h,0\n";
/// Each cell takes the state of its western neighbour, which is the second that a tree of four neighbours looks at.
const EASTWARDS: &str =
    "@RULE East\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=8\n1 0 0\n1 1 1\n2 0 0\n2 1 1
3 2 2\n3 3 3\n4 4 5\n5 6 6\n";

fn with_table(body: &str) -> String {
    format!("@RULE Test\n@TABLE\n{body}")
}

/// Returns a file whose `lines` start at line 6.
fn von_neumann(states: u16, symmetry: &str, lines: &str) -> String {
    with_table(&format!("n_states:{states}\nneighborhood:vonNeumann\nsymmetries:{symmetry}\n{lines}"))
}

fn parsed(text: &str) -> RuleFile {
    RuleFile::parse(text).unwrap()
}

fn refusal(text: &str) -> String {
    RuleFile::parse(text).err().expect("the file must be refused").to_string()
}

/// Takes the cells in the order of a transition.
fn next(file: &RuleFile, [middle, north, east, south, west]: [u8; 5]) -> u8 {
    file.tree().next_state([0, north, 0, west, middle, east, 0, south, 0])
}

/// Returns squares with few different states, in which the transitions of a table often match.
fn random_squares(states: u16, count: usize) -> impl Iterator<Item = [u8; 9]> {
    let mut random = Random::new(states.into());
    (0..count).map(move |_| {
        let mut state = || random.below(states.into()) as u8;
        let few = [0, 1, state(), state(), state()];
        std::array::from_fn(|_| random.pick(&few))
    })
}

/// Returns variables `a` to `i` with all `states`.
fn wildcards(states: u16) -> String {
    let all: Vec<_> = (0..states).map(|state| state.to_string()).collect();
    ('b'..='i').fold(format!("var a={{{}}}\n", all.join(",")), |text, name| text + &format!("var {name}=a\n"))
}

#[test]
fn every_neighbourhood_and_symmetry_gives_the_first_match() {
    for (seed, shape) in (0..).zip(RandomTable::shapes()) {
        let mut changes = 0;
        for states in [2, 3, 5, 19] {
            let table = RandomTable::new(shape, states, 6, false, seed);
            let file = parsed(&table.text());
            let meaning = table.meaning();
            for square in random_squares(states, 100) {
                let expected = meaning(square);
                assert_eq!(file.tree().next_state(square), expected, "{square:?} in\n{}", table.text());
                changes += usize::from(expected != square[4]);
            }
        }
        assert!(changes > 5, "{shape:?}");
    }
}

#[test]
fn life_as_a_table_is_conways_rule() {
    let file = parsed(&with_table(LIFE));
    assert_eq!(file.as_table(), Some(RuleTable::CONWAY));
    assert!(file.is_totalistic() && !file.fills_empty_space());
}

#[test]
fn bound_variables_count_like_an_odometer_whose_first_name_turns_fastest() {
    // The square matches with a = 1 and b = 2, and upside down with a = 2 and b = 1.
    let outcome = |variables: &str| {
        next(&parsed(&von_neumann(3, "rotate4", &format!("{variables}\n0,a,a,b,b,a"))), [0, 1, 1, 2, 2])
    };
    assert_eq!(outcome("var a={1,2}\nvar b={1,2}"), 2);
    assert_eq!(outcome("var a={1,2}\nvar b={2,1}"), 1);
}

#[test]
fn a_transition_that_keeps_the_state_hides_later_ones() {
    let file = parsed(&von_neumann(4, "none", &(wildcards(4) + "a,1,b,c,d,a\na,a,2,b,c,a\na,b,c,d,e,3")));
    let squares = [[2, 1, 0, 0, 0], [2, 2, 2, 0, 0], [0, 2, 2, 0, 0], [1, 0, 0, 0, 0]];
    assert_eq!(squares.map(|cells| next(&file, cells)), [2, 2, 3, 3]);
}

#[test]
fn a_table_means_the_same_however_it_is_spelled() {
    let plain = von_neumann(3, "rotate4", "0,1,0,0,0,2\n2,0,0,0,0,1\n");
    let spellings = [
        plain.replace('\n', "\r\n"),
        plain.replace('\n', "\r"),
        plain.replace(',', " \t").replace("0,", " 0"),
        plain.replace(',', ""),
        plain.replace("n_states:", "N_STATES : ").replace("vonNeumann", "vonneumann # four neighbours"),
        plain.replace(",2\n", ",2,7,anything # and a comment\n\n"),
        plain.replace("@TABLE", "Free text\n@UNKNOWN\n1,2\n@TABLE") + "@TREE\nnonsense\n@TABLE\nnonsense",
        von_neumann(3, "rotate4", "var x={2}\nvar y=1\n0,y,0,0,0,x\nvar y={x}\ny,0,0,0,0,1"),
    ];
    let expected = parsed(&plain);
    assert_eq!(next(&expected, [0, 0, 0, 1, 0]), 2);
    for text in spellings {
        assert_eq!(parsed(&text).tree().entries(), expected.tree().entries(), "{text}");
    }
}

#[test]
fn a_tree_looks_at_its_cells_in_gollys_order() {
    let file = parsed(EASTWARDS);
    assert_eq!(file.neighbourhood(), Neighbourhood::VonNeumann);
    assert_eq!([[0, 0, 0, 0, 1], [1, 1, 1, 1, 0]].map(|cells| next(&file, cells)), [1, 0]);
    // Four more levels put the corners in front, and the root then follows the north-west alone.
    let corners =
        "2 0 0\n3 8 8\n4 9 9\n5 10 10\n6 7 7\n6 11 11\n7 12 12\n7 13 13\n8 14 14\n8 15 15\n9 16 17\n";
    let file = parsed(&(EASTWARDS.replace("=4", "=8").replace("nodes=8", "nodes=19") + corners));
    for square in random_squares(2, 60) {
        assert_eq!(file.tree().next_state(square), square[3] & !square[0], "{square:?}");
    }
}

#[test]
fn symmetries_are_found_whether_or_not_the_file_declares_them() {
    let has_all = |file: &RuleFile| file.symmetries() == file.neighbourhood().symmetries();
    let spelled_out = von_neumann(2, "none", "010001\n001001\n000101\n000011");
    assert!(has_all(&parsed(&spelled_out)) && parsed(&spelled_out).is_totalistic());
    assert!(has_all(&parsed(&von_neumann(3, "rotate4", "010102"))));
    assert!(!parsed(&von_neumann(3, "rotate4", "010102")).is_totalistic());
    assert_eq!(parsed(&von_neumann(3, "rotate4", "012002")).symmetries().len(), 4);
    let eastwards = parsed(EASTWARDS);
    let as_table = eastwards.as_table().unwrap();
    let expected: Vec<Symmetry> = Neighbourhood::VonNeumann
        .symmetries()
        .into_iter()
        .filter(|one| as_table.is_unchanged_by(*one))
        .collect();
    assert_eq!((eastwards.symmetries(), expected.len()), (&expected[..], 2));
    assert_eq!(parsed(&von_neumann(2, "permute", "011001")).as_table(), Some(table("B2/S01234V")));
}

#[test]
fn a_tree_for_each_middle_state_gives_the_same_outcomes_in_any_order() {
    for (seed, shape) in (0..).zip(RandomTable::shapes()) {
        let file = parsed(&RandomTable::new(shape, 4, 5, seed % 2 == 0, seed).text());
        let mut order = file.tree().neighbours();
        order.reverse();
        let mut diagram = Diagram::new(u64::MAX);
        let trees = file.tree().by_middle_state(&mut diagram, &order).unwrap();
        for square in random_squares(4, 50) {
            let start = trees[usize::from(square[4])];
            let outcome = order.iter().fold(start, |node, cell| diagram.child(node, square[*cell].into()));
            assert_eq!(outcome, u32::from(file.tree().next_state(square)));
        }
    }
}

#[test]
fn a_table_whose_single_tree_would_be_huge_gets_several() {
    // A cell takes the state of which it has three neighbours, unless it has two pairs of others or four of its own.
    let lines = "a,a,a,a,a,b,c,d,e,a\na,b,b,b,c,d,e,f,g,b\na,b,b,c,c,d,e,f,g,a\na,b,c,d,e,f,g,h,i,0";
    let header = "n_states:12\nneighborhood:Moore\nsymmetries:permute\n";
    let file = parsed(&with_table(&format!("{header}{}{lines}", wildcards(12))));
    assert!(file.tree().roots().len() > 1);
    for square in random_squares(12, 3000) {
        let middle = square[4];
        let count =
            |state: u8| square.iter().filter(|cell| **cell == state).count() - usize::from(state == middle);
        let expected = match (0..12).find(|state| count(*state) >= 3) {
            _ if count(middle) >= 4 => middle,
            Some(state) => state,
            None if (0..12).filter(|state| count(*state) >= 2).count() >= 2 => middle,
            None => 0,
        };
        assert_eq!(file.tree().next_state(square), expected, "{square:?}");
    }
}

#[test]
fn a_fault_is_reported_with_its_line_and_its_cause() {
    let in_table = |lines| von_neumann(3, "none", lines);
    for (text, expected) in [
        ("@TABLE\nn_states:2".to_owned(), "A rule file starts with @RULE"),
        ("@RULE A:B\n@TABLE".to_owned(), "Line 1: “A:B” cannot be the name"),
        ("@RULE A\n@COLORS\n1 2 3 4".to_owned(), "The file has neither a @TABLE nor a @TREE"),
        (with_table("n_states:257"), "Line 3: “257” is not a number of states"),
        (with_table("n_states:2\nneighborhood:Margolus"), "Line 4: “Margolus” is no neighbourhood"),
        (with_table("n_states:2\n000001"), "Line 4: A line with neighborhood has to come first"),
        (von_neumann(2, "rotate8", ""), "Line 5: “rotate8” is no symmetry of the neighbourhood vonNeumann"),
        (in_table("\n# comment\n0,1,0,0,3,1"), "Line 8: There is no state 3; the states are 0 to 2."),
        (in_table("0,1,0,0,x,1"), "Line 6: “x” is neither a state nor a variable"),
        (
            in_table("0,1,0,0,1"),
            "Line 6: A transition has 6 entries in this neighbourhood, but this one has 5.",
        ),
        (in_table("var a={}"), "Line 6: A variable needs a name and at least one state"),
        (in_table("var a={1,2}\n0,1,0,0,0,a"), "Line 7: The new state “a” could be any of several."),
        (in_table("010001\nn_states:4"), "Line 7: n_states cannot be changed"),
        (EASTWARDS.replace("=4", "=6"), "Line 4: num_neighbors is 4 or 8"),
        (EASTWARDS.replace("1 1 1\n2 0", "1 1 2\n2 0"), "Line 7: There is no state 2"),
        (EASTWARDS.replace("3 2 2", "3 2"), "Line 10: A node is its level and an entry for each"),
        (EASTWARDS.replace("4 4 5", "4 4 1"), "Line 12: 1 is not the number of an earlier node of level 3."),
        (EASTWARDS.replace("4 4 5", "4 4 7"), "Line 12: 7 is not the number of an earlier node"),
        (EASTWARDS.replace("5 6 6\n", ""), "Line 12: num_nodes is 8, but the tree ends after 7."),
        (EASTWARDS.replace("5 6 6", "4 4 4"), "Line 13: The last node must be the root"),
    ] {
        let refusal = refusal(&text);
        assert!(refusal.starts_with(expected), "{refusal}");
    }
}

#[test]
fn a_file_past_a_limit_is_refused() {
    assert!(refusal(&" ".repeat(MOST_TEXT_BYTES + 1)).contains("longer than 16"));
    let moore = |symmetry: &str, line: &str| {
        with_table(&format!(
            "n_states:256\nneighborhood:Moore\nsymmetries:{symmetry}\n{}{line}",
            wildcards(256)
        ))
    };
    assert!(refusal(&moore("none", "a,a,b,b,c,c,d,d,e,e")).starts_with("Line 15: With each value"));
    assert!(refusal(&moore("permute", "0,a,a,b,b,c,d,e,f,a")).starts_with("The rule is too complex"));
}
