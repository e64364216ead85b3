//! Files of rules with more than two states.

use proptest::prelude::*;

use super::writing::written;
use super::{flat, read};
use crate::life::pattern::*;
use crate::life::world::reference::{
    any_rule_of_any_family, any_states, cells_with_states, rule, seeded, state_soup, topology,
};
use crate::life::world::{CellPos, Cells, Count, Size, World};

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
fn an_mcell_board_is_a_world_with_the_pattern_in_its_middle() {
    let pattern = read("#MCell 4.00\n#BOARD 80x61\n#WRAP 1\n#D Hello\n#L 5A$5A").unwrap();
    let position = PatternPosition::Stated(CellPos { col: -2, row: 0 });
    assert_eq!((pattern.topology, pattern.position), (Some(topology("T80,61")), position));
    assert_eq!(pattern.about.comments, ["Hello"]);
}

#[test]
fn formats_of_two_states_are_refused_before_anything_is_written() {
    let world = World { topology: topology("T9"), rule: rule("/2/3") };
    for format in [Format::Plaintext, Format::Life106, Format::Grid, Format::Png] {
        assert_eq!(format.check_world(&world).unwrap_err().key(), "export-two-states");
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn states_survive_being_written(
        rule in any_rule_of_any_family(), states in any_states(), seed: u64, is_plane: bool, col in -99i64..99, row in -1i64 << 40..99,
    ) {
        let world = World { topology: topology(if is_plane { "" } else { "K300*,70" }), rule: rule.table().with_states(states).into() };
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
