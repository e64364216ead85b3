//! Less common ways of writing cells, and the typos that come with them.

use super::{flat, glider, notices, read};
use crate::life::world::reference::{drawn, topology};

#[test]
fn every_notation_gives_the_same_cells() {
    for text in [
        ".0.\n..0\n000",
        ".0\n..O\n0O0",
        ". 0 .\n. . 0\n0 0 0",
        "My seed\n-0-\n--0\n000",
        ".1.\n..1\n111",
        "bob\nbbo\nooo",
        "BOB\nBBO\nOOO",
        "bo\n2bo\n3o",
        "!dblife\n.O\n2.O\n3O",
        " *\n  *\n***",
        "     # \n      #\n    ###",
        "Look:\n>  O\n>   O\n> OOO\n\nA glider.",
        "x = 3, y = 3\nBO$2BO$3O!",
        "X = 3, Y = 3, RULE = B3/S23 BO$2BO$3O!",
        "BO$2BO$3O!",
        ".O.$..O$OOO!",
        "x = 3, y = 3\nbo\\$2bo\\$3o\\!",
        "\\#N Glider\n.\\*.\n..\\*\n\\*\\*\\*",
        "(1, 0)\n(2, 1)\n(0, 2)\n(1, 2)\n(2, 2)",
        "[[0,-1],[1,0],[-1,1],[0,1],[1,1]]",
        "glider = {(1, 0), (2, 1),\n          (0, 2), (1, 2), (2, 2)}\nThat is all.",
        "[\n [\n  1,\n  0\n ],\n [2, 1], [0, 2], [1, 2], [2, 2]\n]",
        "{\"cells\": [[1,0],[2,1],[0,2],[1,2],[2,2]]}",
        "[{\"x\":1,\"y\":0},{\"x\":2,\"y\":1},{\"x\":0,\"y\":2},{\"x\":1,\"y\":2},{\"x\":2,\"y\":2}]",
        "array([[1, 0],\n       [2, 1],\n       [0, 2],\n       [1, 2],\n       [2, 2]])",
        "Pattern 1\nx,y\n1,0\n2,1\n0,2\n1,2\n2,2\n,\n,",
        "row,col\n0,1\n1,2\n2,0\n2,1\n2,2",
        "# y x\n0 1\n1 2\n2 0\n2 1\n2 2",
        "x;y\n1;0\n2;1\n0;2\n1;2\n2;2",
        "\"1\",\"0\"\n\"2\",\"1\"\n\"0\",\"2\"\n\"1\",\"2\"\n\"2\",\"2\"",
    ] {
        let pattern = read(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!((flat(&pattern), pattern.topology, pattern.notices), (glider(), None, vec![]), "{text}");
    }
}

#[test]
fn zeros_and_ones_are_told_apart_from_drawings_and_pairs() {
    assert_eq!(flat(&read("00.\n0.0\n.0.").unwrap()), drawn("OO. O.O .O."));
    assert_eq!(flat(&read("!Name: Block\n00\n00\n").unwrap()), drawn("OO OO"));
    assert_eq!(flat(&read("!Name: Grid\n000\n111\n").unwrap()), drawn("OOO"));
    assert_eq!(flat(&read("bobo\nbo$o!").unwrap()), drawn(".O.O.O O....."));
    for empty in ["00\n00", "0.0 0.0 0.0\n0.0 0.0 0.0", "[[0. 0.]\n [0. 0.]]"] {
        assert_eq!(
            (read(empty).unwrap().cells.population(), notices(empty)),
            (0.into(), vec!["pattern-grid-empty"])
        );
    }
    for grid in ["0,1\n0,1\n1,1", "[[0,1],[0,1],[1,1]]"] {
        let pattern = read(grid).unwrap();
        assert_eq!((flat(&pattern), pattern.topology), (drawn(".O .O OO"), Some(topology("P2,3"))));
    }
    let block = "[[0,0],[1,0],[0,1],[1,1]]";
    assert_eq!(
        (flat(&read(block).unwrap()), notices(block)),
        (drawn("OO OO"), vec!["pattern-pairs-or-grid"])
    );
}

#[test]
fn what_could_mean_two_things_is_refused() {
    for (text, expected) in [
        ("OoO\nooO\nOOO", "“O” or “o”"),
        ("*@*\n**@\n@@@", "“*” or “@”"),
        ("...\n○○○\n...", "“.” or “○”"),
        ("OOO\n00O\n0O0", "line 2: “0”"),
        ("...\n+++", "line 2: “+”"),
        (".O.\n.2O\nOOO", "line 2: “2”"),
        ("x = 3, y = 3\nb0$2b0$30!", "line 2: A count in RLE cannot start with 0"),
        ("x = 3, y = 3\nbo$0$2bo!", "cannot start with 0"),
        ("x = 3, y = 3\nbo$2bo$30!", "The count 30"),
        ("x = 3, y = 3\nbo2bo3o!", "no “$”"),
        ("bo\n2bo\n3o!", "no “$”"),
        ("x = 3, y = 3\n.O.\n..O\nOOO", "no “$”"),
        ("x = 3, y = 2\nBO$2A!", "state 15"),
        ("x = 3, y = 2\n.B$2O!", "state 15"),
        ("[(1, 0), (2, 1), (0, 2, 5)]", "not a pair"),
        ("x,y\nn/a,0\n2,1\n0,2\n1,2\n2,2", "line 2: “n/a,0” is not a pair"),
        ("x,y\n7,0\nlost\n0,2\n1,2\n2,2", "line 3: “lost” is not a pair"),
        ("NaN 4\n2 7\n0 2\n1 2\n2 2", "line 1: “NaN 4” is not a pair"),
        ("[(1, 0), (2, 1.5), (0, 2)]", "not a pair"),
        ("[(1, 0), (2, 1), (0, 2), (1,", "ends too early"),
        ("[{\"y\": 1, \"x\": 2}, {\"y\": 3, \"x\": 4}]", "sample, line 1"),
        ("#P\n***\n#I other.lif", "line 3: This Xlife file"),
        ("#I :part 4 4 0 1 0\n#B part\n#P\n***\n#E", "Xlife"),
        ("#B one\n#P\n***\n#E\n#B two\n#P\n*.*\n#E", "Xlife"),
    ] {
        let error = read(text).map(|pattern| flat(&pattern)).expect_err(text).to_string();
        assert!(error.contains(expected), "{text}: {error}");
    }
    assert_eq!(flat(&read("#I found this in 1994\nbo$2bo$3o!").unwrap()), glider());
}
