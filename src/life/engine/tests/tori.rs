//! HashLife on tori.

use super::*;
use crate::life::world::reference::soup_cells;
use crate::life::world::tree::Combine;

fn torus(width: i64, height: i64) -> World {
    World { topology: Topology::torus(Size { width, height }), rule: Rule::CONWAY }
}

fn any_side() -> impl Strategy<Value = i64> {
    prop_oneof![1i64..8, 8i64..300, (3u32..9).prop_map(|exponent| 1 << exponent), Just(96), Just(129)]
}

#[test]
fn a_torus_of_any_size_equals_the_reference() {
    let rule = prop_oneof![Just(Rule::CONWAY), reference::any_two_state_rule()];
    check(
        60,
        (any_side(), any_side(), rule, 1u64..150, -100i64..100),
        |(width, height, rule, generations, offset)| {
            let world = torus(width, height).with_rule(rule);
            let cells = soup_cells(world.topology.extent().size, 0.35, generations);
            let mut engine = Engine::new(&world, &hashlife(Simd::best())).unwrap();
            // An empty tree takes over the alignment of a pasted one, so the seams lie anywhere in its nodes.
            engine
                .paste_tree(&Tree::of_cells(&cells).unwrap(), cells.rect(), offset, 3 * offset, PasteMode::Or)
                .unwrap();
            assert_eq!(engine.population(), cells.population());
            assert_steps_exactly(&mut engine, &[generations]);
        },
    );
}

#[test]
fn long_leaps_on_a_torus_agree_with_tiles() {
    for (width, height) in [(512, 512), (768, 64), (1100, 1301), (4096, 5)] {
        let cells = soup_cells(Size { width: 60, height: height.min(60) }, 0.4, width as u64);
        let [mut leaping, mut tiles] = [hashlife(Simd::best()), cpu(Simd::best())]
            .map(|backend| engine_with(&torus(width, height), &backend, &cells, -20, -30));
        assert_eq!(leaping.advance(20_001), tiles.advance(20_001));
        assert_holds(&mut leaping, &everything(&mut tiles));
        assert_eq!(leaping.checksum(), tiles.checksum());
    }
}

#[test]
fn a_glider_goes_to_any_generation_on_any_torus() {
    let auto = Backend { algorithm: None, ..cpu(Simd::best()) };
    let periods = &"2^90".parse::<Count>().unwrap() + 12_345;
    let goal = (0..4).fold(Count::ZERO, |sum, _| &sum + &periods);
    for (width, height) in [(4096, 4096), (10_007, 10_009), (1 << 31, (1 << 31) - 1)] {
        let mut engine = engine_with(&torus(width, height), &auto, &drawn(GLIDER), -1, -1);
        engine.advance_to(&goal).unwrap();
        let [col, row] = [width, height].map(|side| (&periods % side as u64) as i64 - 1);
        assert_eq!((engine.population(), engine.read(rect(col, row, 3, 3))), (5.into(), Ok(drawn(GLIDER))));
    }
}

/// The stripes are a still life only if they meet across the seam, so a margin that ended near the world would burn.
#[test]
fn a_huge_torus_that_is_full_all_over_costs_only_its_distinct_nodes() {
    let side = (1 << 30) + 2;
    let mut engine = Engine::new(&torus(side, side), &hashlife(Simd::best())).unwrap();
    let mut stripes = Tree::default();
    stripes.fill(rect(0, 0, side, 1), 1).unwrap();
    for height in (1..=30).map(|exponent| 1 << exponent) {
        let copy = stripes.cropped(rect(0, 0, side, side - height)).unwrap();
        stripes.paste(&copy, 0, height, Combine::Or).unwrap();
    }
    engine.paste_tree(&stripes, rect(0, 0, side, side), 0, 0, PasteMode::Or).unwrap();
    let hash = engine.hash_of_state();
    engine.advance(1 << 50).unwrap();
    assert_eq!((engine.population(), engine.hash_of_state()), ((side as u64 * side as u64 / 2).into(), hash));
    assert!(engine.cell_memory() < 1 << 20);
    assert_eq!(engine.checksum(), Err(Fault::TooLargeToFlatten));
}

#[test]
fn a_new_soup_goes_back_to_tiles_and_a_smaller_tree_leaves_it_there() {
    let world = torus(6000, 6000);
    let mut engine =
        engine_with(&world, &Backend { algorithm: None, ..cpu(Simd::best()) }, &drawn(GLIDER), 0, 0);
    engine.advance(1 << 30).unwrap();
    assert_eq!(engine.algorithm(), Algorithm::HashLife);
    engine.fill(world.topology.extent(), Fill::Soup(SOUP)).unwrap();
    assert_eq!(engine.algorithm(), Algorithm::Tiles);
    let mut solid = Tree::default();
    let area = rect(0, 0, 4500, 4500);
    solid.fill(area, 1).unwrap();
    engine.paste_tree(&solid, area, 0, 0, PasteMode::Erase).unwrap();
    assert_eq!((engine.algorithm(), engine.read(area).unwrap().population()), (Algorithm::Tiles, 0));
}

#[test]
fn the_state_has_one_hash_under_both_algorithms() {
    let cells = soup_cells(Size { width: 200, height: 100 }, 0.4, 1);
    let hash = |backend: Backend, col| {
        engine_with(&torus(300, 200), &backend, &cells, col, 150).hash_of_state().unwrap()
    };
    assert_eq!(hash(hashlife(Simd::best()), 250), hash(cpu(Simd::best()), 250));
    assert_ne!(hash(hashlife(Simd::best()), 250), hash(hashlife(Simd::best()), 251));
}
