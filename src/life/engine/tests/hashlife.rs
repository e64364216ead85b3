//! HashLife, and handing a pattern between it and tiles.

use super::edits::edited;
use super::*;
use crate::life::pattern::{self, Format, WorldMetadata};
use crate::life::store::snapshot;
use crate::life::world::MAX_COORDINATE;
use crate::life::world::reference::{any_rule, soup_cells};

const ACORN: &str = ".O..... ...O... OO..OOO";

#[derive(Clone, Debug)]
enum Action {
    Advance(u64),
    /// Leaves a leap, a copy or a trial half done.
    Slices(u64),
    Paste(Rect, PasteMode, bool),
    Fill(Rect, Fill),
    SetRule(Rule),
    Pin(Option<Algorithm>),
}

fn any_rule_for_trees() -> impl Strategy<Value = Rule> {
    prop_oneof![any_rule(), reference::any_two_state_rule()]
}

fn any_action() -> impl Strategy<Value = Action> {
    let area = (-90i64..60, -90i64..60, 1i64..70, 1i64..70)
        .prop_map(|(col, row, width, height)| rect(col, row, width, height));
    let mode = prop::sample::select(PASTE_MODES.to_vec());
    let fill = prop::sample::select(vec![Fill::Dead, Fill::Invert]);
    let pin = prop::sample::select(vec![
        None,
        Some(Algorithm::Tiles),
        Some(Algorithm::HashLife),
        Some(Algorithm::HashLife),
    ]);
    prop_oneof![
        4 => prop_oneof![1u64..4, Just(64), 1u64..100].prop_map(Action::Advance),
        2 => (1u64..12).prop_map(Action::Slices),
        3 => (area.clone(), mode, any::<bool>()).prop_map(|(area, mode, as_tree)| Action::Paste(area, mode, as_tree)),
        1 => (area, fill).prop_map(|(area, fill)| Action::Fill(area, fill)),
        1 => any_rule_for_trees().prop_map(Action::SetRule),
        2 => pin.prop_map(Action::Pin),
    ]
}

#[test]
fn each_algorithm_says_which_worlds_it_supports() {
    let filling = conway("T64").with_rule(reference::rule("345/02/4"));
    for world in [conway(""), conway("T64,65"), conway("").with_rule(reference::rule("345/2/4"))] {
        assert_eq!(Algorithm::all_for(&world), [Algorithm::Tiles, Algorithm::HashLife]);
    }
    for world in [conway("T64+1,64"), conway("T0,9"), conway("K64*,64"), conway("P0,9"), filling] {
        assert_eq!(Algorithm::all_for(&world), [Algorithm::Tiles]);
        assert_eq!(Engine::new(&world, &hashlife(Simd::best())).unwrap().algorithm(), Algorithm::Tiles);
    }
}

#[test]
fn every_algorithm_equals_the_reference_in_the_worlds_that_it_supports() {
    let cells = soup_cells(Size { width: 70, height: 50 }, 0.4, 1);
    let generations = conway("P70,50").with_rule(reference::rule("345/2/4"));
    for world in [conway(""), conway("K70*,50"), generations] {
        for algorithm in Algorithm::all_for(&world) {
            let backend = Backend { algorithm: Some(algorithm), ..cpu(Simd::best()) };
            let mut engine = engine_with(&world, &backend, &cells, 0, 0);
            assert_steps_exactly(&mut engine, &[1, 40]);
            assert_eq!(engine.algorithm(), algorithm);
        }
    }
}

#[test]
fn hashlife_equals_the_reference_across_leaps_edits_and_hand_overs() {
    let simd = prop::sample::select((0..Simd::available().len()).collect::<Vec<_>>());
    let memory_limit = prop_oneof![Just(None), Just(Some(400 << 10))];
    check(
        60,
        (
            simd,
            memory_limit,
            prop::sample::select(vec!["", "T128,128", "T101,90"]),
            prop::collection::vec(any_action(), 12),
        ),
        |(simd, memory_limit, suffix, actions)| {
            let backend = Backend { memory_limit, ..hashlife(Simd::available()[simd]) };
            let mut engine = engine_with(&conway(suffix), &backend, &drawn(ACORN), -3, 0);
            let mut expected = everything(&mut engine);
            for action in actions {
                let world = engine.world().clone();
                let before = engine.generation().clone();
                match action {
                    Action::Advance(generations) => {
                        let passed;
                        (expected, passed) =
                            reference::advance_from(&before % 2, &expected, &world, generations);
                        assert_eq!(engine.advance(generations), Ok(passed));
                    }
                    Action::Slices(count) => {
                        (0..count)
                            .for_each(|_| engine.advance_towards(&(&before + 80), Duration::ZERO).unwrap());
                        let passed = engine.generation().saturating_sub(&before).saturating_u64();
                        expected = reference::advance_from(&before % 2, &expected, &world, passed).0;
                    }
                    Action::Paste(area, mode, as_tree) => {
                        let cells = soup_cells(area.size, 0.4, 1);
                        if as_tree {
                            let tree = Tree::of_cells(&cells).unwrap();
                            engine.paste_tree(&tree, cells.rect(), area.col, area.row, mode).unwrap();
                        } else {
                            engine.paste(&cells, area.col, area.row, mode).unwrap();
                        }
                        expected = edited(&expected, world.topology, area, |within, old| {
                            pasted(mode, old, cells.get(within))
                        });
                    }
                    Action::Fill(area, fill) => {
                        engine.fill(area, fill).unwrap();
                        expected =
                            edited(&expected, world.topology, area, |_, old| fill == Fill::Invert && !old);
                    }
                    Action::SetRule(rule) => engine.set_rule(&rule).unwrap(),
                    Action::Pin(algorithm) => engine.pin_algorithm(algorithm).unwrap(),
                }
                assert_holds(&mut engine, &expected);
                assert_eq!(
                    engine.checksum(),
                    engine_with(&world, &cpu(Simd::best()), &expected, 0, 0).checksum()
                );
            }
        },
    );
}

#[test]
fn any_rule_equals_the_reference_with_any_instructions() {
    check(30, (any_rule_for_trees(), 1u64..70), |(rule, generations)| {
        let cells = soup_cells(Size { width: 90, height: 70 }, 0.4, generations);
        for simd in Simd::available() {
            let mut engine =
                engine_with(&conway("").with_rule(rule.clone()), &hashlife(simd), &cells, -50, 1 << 40);
            assert_steps_exactly(&mut engine, &[generations]);
        }
    });
}

#[test]
fn a_tiny_budget_is_kept_and_changes_nothing() {
    let limit = 150 << 10;
    let tight = Backend { memory_limit: Some(limit), ..hashlife(Simd::best()) };
    let [mut tight, mut roomy] = [tight, hashlife(Simd::best())]
        .map(|backend| engine_with(&conway(""), &backend, &drawn(ACORN), 0, 0));
    let goal = Count::from(1_000_003);
    while *tight.generation() < goal {
        tight.advance_towards(&goal, Duration::from_millis(1)).unwrap();
        assert!(tight.cell_memory() < limit + limit / 4);
    }
    roomy.advance_towards(&goal, Duration::MAX).unwrap();
    assert!(roomy.cell_memory() > 4 * limit);
    assert_eq!((tight.population(), tight.checksum()), (633.into(), roomy.checksum()));
}

fn on_threads(threads: usize) -> Backend {
    Backend {
        algorithm: Some(Algorithm::HashLife),
        ..Processor::Cpu(Cpu::new(Some(threads), Simd::best()).unwrap()).into()
    }
}

#[test]
fn any_number_of_threads_gives_the_same_cells_and_files() {
    let cells = soup_cells(Size { width: 300, height: 300 }, 0.4, 1);
    let outcomes = [1, 2, 16].map(|threads| {
        let backend = Backend { memory_limit: Some(4 << 20), ..on_threads(threads) };
        let mut engine = engine_with(&conway(""), &backend, &cells, 0, 0);
        engine.advance(3000).unwrap();
        let metadata =
            WorldMetadata { world: conway(""), generation: Count::ZERO, about: Default::default() };
        let mut files = Vec::new();
        pattern::write(Format::Macrocell, &metadata, &mut engine.cell_source(), &mut files).unwrap();
        snapshot::write(&metadata.into(), &mut engine.cell_source(), &mut files).unwrap();
        (engine.checksum().unwrap(), files)
    });
    let mut tiles = engine_with(&conway(""), &cpu(Simd::best()), &cells, 0, 0);
    tiles.advance(3000).unwrap();
    assert_eq!(Ok(outcomes[0].0), tiles.checksum());
    assert!(outcomes[0] == outcomes[1] && outcomes[0] == outcomes[2]);
}

/// Rounds with no time return while the garbage is still being collected on another thread.
#[test]
fn the_world_can_be_read_and_edited_while_garbage_is_collected() {
    let cells = soup_cells(Size { width: 200, height: 200 }, 0.4, 1);
    let tight = Backend { memory_limit: Some(600 << 10), ..on_threads(2) };
    let [mut engine, mut tiles] =
        [tight, cpu(Simd::best())].map(|backend| engine_with(&conway("T256,256"), &backend, &cells, 0, 0));
    let mut collections = 0;
    while collections < 6 {
        let memory_before = engine.tree().unwrap().memory();
        engine.advance_towards(&(engine.generation() + 64), Duration::ZERO).unwrap();
        if engine.tree().unwrap().memory() >= memory_before {
            continue;
        }
        collections += 1;
        tiles.advance_to(engine.generation()).unwrap();
        assert_holds(&mut engine, &everything(&mut tiles));
        if collections % 2 == 0 {
            for engine in [&mut engine, &mut tiles] {
                engine.paste(&cells, 100, 100, PasteMode::Xor).unwrap();
            }
        }
    }
    assert_eq!(engine.advance(100), tiles.advance(100));
    assert_holds(&mut engine, &everything(&mut tiles));
}

#[test]
fn a_pattern_that_outgrows_the_budget_stays_whole() {
    let world = conway("").with_rule(reference::rule("B2/S"));
    let tight = Backend { memory_limit: Some(200 << 10), ..hashlife(Simd::best()) };
    let cells = soup_cells(Size { width: 30, height: 30 }, 0.2, 1);
    let [mut engine, mut tiles] =
        [tight, cpu(Simd::best())].map(|backend| engine_with(&world, &backend, &cells, 0, 0));
    assert!(matches!(engine.advance(100_000), Err(Fault::MemoryFull(_))));
    assert!(matches!(engine.fill(rect(0, 0, 5000, 5000), Fill::Soup(SOUP)), Err(Fault::MemoryFull(_))));
    let more = soup_cells(Size { width: 1500, height: 1500 }, 0.5, 2);
    assert!(matches!(engine.paste(&more, -700, -700, PasteMode::Copy), Err(Fault::MemoryFull(_))));
    tiles.advance_towards(engine.generation(), Duration::MAX).unwrap();
    assert!(*engine.generation() > 100 && engine.checksum() == tiles.checksum());
}

#[test]
fn an_oscillator_goes_to_any_generation() {
    let pentadecathlon = drawn(PENTADECATHLON);
    let [mut far, mut near] =
        [0, 1].map(|_| engine_with(&conway(""), &hashlife(Simd::best()), &pentadecathlon, 0, 0));
    let goal = &"2^65535".parse::<Count>().unwrap() + 3;
    far.advance_towards(&goal, Duration::MAX).unwrap();
    near.advance(&goal % 15).unwrap();
    assert_eq!((far.generation().clone(), far.checksum()), (goal, near.checksum()));
}

#[test]
fn a_glider_goes_to_the_very_end_of_the_coordinates() {
    let mut engine =
        engine_with(&conway(""), &hashlife(Simd::best()), &drawn(GLIDER), -MAX_COORDINATE, -MAX_COORDINATE);
    assert_eq!(engine.advance_towards(&"2^70".parse().unwrap(), Duration::MAX), Err(Fault::PastLimit));
    assert_eq!(engine.generation().to_string(), ((1u128 << 64) - 12).to_string());
    assert_eq!(engine.bounds(), Ok(Some(rect(MAX_COORDINATE - 3, MAX_COORDINATE - 3, 3, 3))));
}

#[test]
fn a_distant_extinction_is_exact() {
    // These two gliders vanish when they meet.
    let lifetime = |backend: Backend, gap: i64| {
        let mut engine = engine_with(&conway(""), &backend, &drawn(GLIDER), -gap, -gap);
        engine.paste(&drawn("OOO O.. .O."), gap + 7, gap + 6, PasteMode::Or).unwrap();
        (engine.advance(u64::MAX).unwrap(), engine.is_extinct())
    };
    let (near, has_died) = lifetime(cpu(Simd::best()), 0);
    assert!(has_died);
    assert_eq!(lifetime(hashlife(Simd::best()), 123_456_789_012), (near + 4 * 123_456_789_012, true));
}

#[test]
fn what_cannot_be_flattened_stays_a_tree() {
    let auto = Backend { algorithm: None, ..cpu(Simd::best()) };
    let mut engine = engine_with(&conway(""), &auto, &drawn(GLIDER), -9, -9);
    let mut solid = Tree::default();
    let area = rect(0, 0, 1 << 40, 1 << 40);
    solid.fill(area, 1).unwrap();
    engine.paste_tree(&solid, area, 0, 0, PasteMode::Or).unwrap();
    assert_eq!(engine.population(), &"2^80".parse::<Count>().unwrap() + 5);
    assert_eq!(engine.pin_algorithm(Some(Algorithm::Tiles)), Err(Fault::TooLargeToFlatten));
    assert_eq!(engine.strips(|_| Ok(())), Err(Fault::TooLargeToFlatten));
    assert_eq!(engine.read(rect(-9, -9, 3, 3)), Ok(drawn(GLIDER)));
    assert_eq!(engine.copy_to(&auto).unwrap().checksum(), engine.checksum());
}

/// The moments at which the algorithm changes depend on the clock, but the cells must not.
#[test]
fn the_automatic_choice_gives_the_same_cells() {
    let backends = and_gpu([cpu(Simd::best()), cpu(Simd::best())], gpu);
    for (backend, generations) in backends.into_iter().zip([100_000, 1 << 30, 9000]) {
        let cells = soup_cells(Size { width: 200, height: 200 }, 0.4, generations);
        let [auto, pinned] =
            [Backend { algorithm: None, ..backend }, hashlife(Simd::best())].map(|backend| {
                let mut engine = engine_with(&conway(""), &backend, &cells, 0, 0);
                (engine.advance(generations), engine.population(), engine.checksum())
            });
        assert_eq!(auto, pinned);
    }
}
