//! The world and the position that a pattern gets from its file and from the options.
//!
//! The *frame* is the rectangle that an RLE header claims, which may be larger than the live cells.

use super::*;
use crate::life::world::MAX_COORDINATE;
use crate::life::world::reference::topology;

/// Reads and places a pattern. `options` are as on the command line, without the dashes: `size=9x9 edges=dead
/// at=1,2 rule=B2/S`.
fn place(text: &str, options: &str) -> Result<PatternPlacement, Message> {
    let option = |name: &str| options.split(' ').find_map(|word| word.strip_prefix(name)?.strip_prefix('='));
    let at = option("at").and_then(|at| at.split_once(','));
    let overrides = Overrides {
        size: option("size").map(|size| size.parse().unwrap()),
        edges: option("edges").map(|edges| edges.parse().unwrap()),
        rule: option("rule").map(|rule| rule.parse().unwrap()),
        at: at.map(|(x, y)| Xy { x: x.parse().unwrap(), y: y.parse().unwrap() }),
    };
    Pattern::read(text.as_bytes(), "test", None).unwrap().place(&overrides)
}

/// Returns the column and row of the placed pattern's top left corner, and whether there is a notice.
fn corner(text: &str, options: &str) -> (i64, i64, bool) {
    let placed = place(text, options).unwrap();
    (placed.rect.col, placed.rect.row, placed.notice.is_some())
}

#[test]
fn the_frame_of_the_header_is_centred_as_in_golly() {
    assert_eq!(corner("3o$3o!", "size=10x9"), (4, 3, false));
    assert_eq!(corner("x = 7, y = 5\n$bo!", "size=10x9"), (3, 3, false));
    assert_eq!(corner("x = 9000, y = 9000\no!", "size=10x9"), (5, 4, false));
    assert_eq!(corner("x = 7, y = 5, rule = Life:T0,20\n$bo!", ""), (-2, 9, false));
}

#[test]
fn the_frame_starts_at_the_origin_of_the_plane_as_in_golly() {
    for text in ["x = 7, y = 5\n$2bo!", "x = 0, y = 0\n$2bo!", "...\n..O"] {
        assert_eq!(corner(text, "edges=plane"), (2, 1, false), "{text}");
    }
}

#[test]
fn a_position_is_kept_where_it_can_be() {
    assert_eq!(corner("#CXRLE Pos=-5,-4\nx = 1, y = 1, rule = Life:T11,9\no!", ""), (0, 0, false));
    assert_eq!(corner("#R 500 0\no!", "size=10x10"), (5, 5, true));
    let placed = place("#R 500 0\no!", "edges=torus").unwrap();
    let world = placed.world.topology.extent();
    assert_eq!(placed.rect.col, world.middle_cell().col + 500);
    assert!(world.right() - placed.rect.right() >= MARGIN);
    assert_eq!(corner("#R 5000000 0\no!", "edges=torus"), (1056, 1056, true));
    let edge = format!("#R {} -7\n", MAX_COORDINATE - 1);
    assert_eq!(corner(&format!("{edge}o!"), "edges=plane"), (MAX_COORDINATE - 1, -7, false));
    assert_eq!(corner(&format!("{edge}2o!"), "edges=plane"), (-1, 0, true));
}

#[test]
fn the_world_is_the_plane_unless_the_file_or_an_option_names_another() {
    for (text, options, suffix) in [
        ("3o!", "", ""),
        ("3o!", "rule=HighLife at=100,0", ""),
        ("3o!", "rule=B0/S", ""),
        ("#r B03/S23\n3o!", "", ""),
        ("3o!", "edges=plane size=9x9", ""),
        ("3o!", "edges=torus", "T2112,2112"),
        ("3o!", "edges=torus at=100,0", "T2176,2112"),
        ("o262142bo!", "edges=torus", "T262144,2112"),
        ("o262143bo!", "edges=torus", "T264256,2112"),
        ("3o!", "rule=23/03/3", "T2112,2112"),
        ("3o!", "size=9x8", "T9,8"),
        ("3o!", "edges=dead", "P2112,2112"),
        ("100o!", "edges=sphere", "S2176"),
        ("3o!", "rule=Life:C9,8", "C9,8"),
        ("#r Life:T9+2,8\n3o!", "", "T9+2,8"),
    ] {
        assert_eq!(place(text, options).unwrap().world.topology, topology(suffix), "{text} {options}");
    }
    assert_eq!(place("#r 23/03/3\no!", "edges=plane").unwrap_err().key(), "world-b0-endless");
}

#[test]
fn options_win_over_the_file() {
    for (options, suffix, rule) in [
        ("", "K9*,8", "HighLife"),
        ("rule=B2/S", "K9*,8", "Seeds"),
        ("size=7x7", "K7*,7", "HighLife"),
        ("edges=dead", "P9,8", "HighLife"),
        ("edges=plane", "", "HighLife"),
        ("rule=B2/S:T5 size=7x7", "T7,7", "Seeds"),
    ] {
        let world = place("x = 1, y = 1, rule = B36/S23:K9*,8\no!", options).unwrap().world;
        assert_eq!((world.topology, world.rule.name()), (topology(suffix), Some(rule)), "{options}");
    }
}

#[test]
fn a_pattern_wraps_or_is_refused_but_is_never_clipped() {
    assert_eq!(corner("3o$3o!", "size=10x10 at=8,0"), (8, 8, false));
    assert_eq!(corner("3o$3o!", "edges=plane at=-8,5"), (-8, -6, false));
    for (text, options, words) in [
        ("3o$3o!", "size=10x10 edges=dead at=8,0", "11x2"),
        ("12o!", "size=10x10", "12x1"),
        ("o11$o!", "rule=Life:T0,7", "at least 1x12, and this one is ∞x7"),
        ("o3000000000bo!", "edges=torus", "2147483648x"),
        ("3o!", "size=10x10 at=-1,0", "outside"),
        ("3o!", "edges=plane at=2305843009213693950,0", "outside"),
        ("3o!", "edges=plane at=0,-9223372036854775808", "outside"),
        ("3o!", "edges=dead at=9223372036854775807,0", "at least"),
    ] {
        let refusal = place(text, options).unwrap_err().to_string();
        assert!(refusal.contains(words), "{options}: {refusal}");
    }
}

#[test]
fn triangles_stay_upright_in_a_world_that_the_file_does_not_name() {
    let text = "x = 2, y = 1, rule = R2,C2,S1,B1,NL\n2o!";
    assert_eq!([corner(text, "size=40x40"), corner(text, "size=42x40")], [(20, 20, false), (20, 20, false)]);
    assert_eq!(corner(&text.replace("NL", "NL:T40,40"), ""), (19, 20, false));
}
