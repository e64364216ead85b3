//! The arena against the per-cell reference.

use proptest::prelude::*;

use crate::life::engine::{Simd, SmallTile, SmallTileStepper};
use crate::life::soup_search::SearchRule;
use crate::life::soup_search::arena::Arena;
use crate::life::soup_search::replay::Replay;
use crate::life::world::reference::{advance, any_rule, positions, rule, seeded, state_soup};
use crate::life::world::{Cells, Rule, Size, Topology, World};

/// Runs a soup for 16 generations at full speed and 5 singly, and compares it with a torus that it cannot cross.
fn check(rule: &Rule, seed: u64) {
    let Ok(search_rule) = SearchRule::new(rule) else { return };
    let size = Size { width: 80, height: 80 };
    let mut cells = Cells::new(size);
    cells.overlay(&state_soup(Size { width: 30, height: 27 }, rule.states(), seed), 25, 25);
    let world = World { topology: Topology::torus(size), rule: rule.clone() };
    let expected = advance(&cells, &world, 21).0;
    for simd in Simd::available() {
        let arena = Arena::new(SmallTileStepper::new(search_rule.table(), simd));
        let mut replay = Replay::new(&arena, &cells, cells.rect(), 4 * SmallTile::MARGIN as u32);
        (0..5).for_each(|_| replay.step());
        let found = replay.arena.cells_of(replay.arena.tiles_of(replay.world));
        assert_eq!(found.population(), expected.population(), "{rule} with {}", simd.name());
        assert!(
            positions(size).all(|pos| found.state(pos) == expected.state(pos)),
            "{rule} with {}",
            simd.name()
        );
    }
}

#[test]
fn each_form_of_rule_is_stepped_right_by_each_instruction_set() {
    for text in [
        "Life",
        "B36/S23",
        "B1/S1",
        "tlife",
        "B2/S34H",
        "/2/3",
        "345/2/4",
        "34/2/20",
        "B03/S23",
        "B0123478/S34678",
    ] {
        assert!(SearchRule::new(&rule(text)).is_ok(), "{text}");
        check(&rule(text), 1);
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn any_rule_is_stepped_right(rule in any_rule(), seed: u64) {
        check(&rule, seed);
    }
}
