//! Edits, between passes and in the middle of them.
//!
//! A *pass* steps tiles by several generations. A tile that it cannot change *sleeps*, and the others are *awake*.

use std::collections::HashMap;

use super::*;
use crate::life::world::reference::{any_topology, cells_from, positions, soup_cells};
use crate::life::world::{CellPos, Topology};

#[derive(Clone, Debug)]
enum Action {
    Advance(u64),
    /// Leaves a pass half done, where the world has enough tiles awake.
    Slice(u64),
    Paste(Rect, PasteMode, u64),
    Fill(Rect, Fill),
    SetRule(Rule),
    LookAtActivity(Rect),
}

fn any_action(world: Size) -> impl Strategy<Value = Action> {
    // Edits land near the corners of both back ends' tiles, and of the world.
    let near =
        |borders: [i64; 4]| (prop::sample::select(borders.to_vec()), -40i64..10).prop_map(|(at, by)| at + by);
    let area = (near([0, 224, 448, world.width]), near([0, 480, 1024, world.height]), 1i64..30, 1i64..30)
        .prop_map(|(col, row, width, height)| rect(col, row, width, height));
    let mode = prop::sample::select(PASTE_MODES.to_vec());
    let fill = prop::sample::select(vec![Fill::Dead, Fill::Invert]);
    let rules = ["B3/S23", "B36/S23", "B3/S012345678", "B/S", "B0123478/S01234678", "B01245/S0125"];
    prop_oneof![
        3 => prop_oneof![1u64..4, Just(32), Just(60), 1u64..70].prop_map(Action::Advance),
        1 => (1u64..7).prop_map(|passes| Action::Advance(15 * passes)),
        4 => prop_oneof![Just(1), Just(15), Just(60)].prop_map(Action::Slice),
        3 => (area.clone(), mode, any::<u64>()).prop_map(|(area, mode, seed)| Action::Paste(area, mode, seed)),
        1 => area.clone().prop_map(Action::LookAtActivity),
        1 => (area, fill).prop_map(|(area, fill)| Action::Fill(area, fill)),
        1 => prop::sample::select(rules.to_vec()).prop_map(|text| Action::SetRule(text.parse().unwrap())),
    ]
}

/// Returns `cells` with each cell under `area` replaced by what `edit` makes of its place in `area` and its state.
/// Where `area` covers a cell twice, at a corner of the world, the edit applies twice.
pub fn edited(cells: &Cells, topology: Topology, area: Rect, edit: impl Fn(CellPos, bool) -> bool) -> Cells {
    let mut new = HashMap::new();
    for piece in topology.pieces(area) {
        for spot in positions(piece.rect.size).map(|spot| spot.moved(piece.rect.col, piece.rect.row)) {
            let alive = new.entry(spot).or_insert_with(|| cells.get(spot));
            *alive = edit(piece.to_copy.position(spot).moved(-area.col, -area.row), *alive);
        }
    }
    let mut toggled = Cells::over(cells.rect());
    new.into_iter()
        .filter(|(spot, alive)| cells.get(*spot) != *alive)
        .for_each(|(spot, _)| toggled.add_run(spot, 1));
    let mut result = Cells::over(cells.rect());
    for (at, _) in cells.blocks().chain(toggled.blocks()) {
        result.add_block(at, &std::array::from_fn(|line| cells.block(at)[line] ^ toggled.block(at)[line]));
    }
    result
}

fn assert_sleep_changes_nothing(backend: &Backend, size: Size, cases: u32) {
    let actions = prop::collection::vec(any_action(size), 14);
    check(cases, (any_topology(Just(size.width), Just(size.height)), actions), |(topology, actions)| {
        // The world is dotted with oscillators, which sleep in long passes and wake in passes of one generation. Some
        // lie across the borders of tiles and of the world, where the edits land.
        let blinkers = cells_from(topology.extent().size, |spot| spot.row % 400 == 100 && spot.col % 300 < 3);
        let mut engine = engine_with(&World { topology, rule: Rule::CONWAY }, backend, &blinkers, 0, 0);
        for (oscillator, col, row) in
            [(PULSAR, 218, 474), (OCTAGON, 444, -4), (PENTADECATHLON, -5, 1023), (PULSAR, 420, 1000)]
        {
            engine.paste(&drawn(oscillator), col, row, PasteMode::Or).unwrap();
        }
        let mut expected = everything(&mut engine);
        for action in [Action::Advance(60)].into_iter().chain(actions) {
            let world = engine.world().clone();
            let before = engine.generation().clone();
            match action {
                Action::Advance(generations) => {
                    let passed;
                    (expected, passed) = reference::advance_from(&before % 2, &expected, &world, generations);
                    assert_eq!(engine.advance(generations), Ok(passed));
                }
                Action::Slice(generations) => {
                    engine.advance_towards(&(&before + generations), Duration::ZERO).unwrap();
                    let passed = engine.generation().saturating_sub(&before).saturating_u64();
                    expected = reference::advance_from(&before % 2, &expected, &world, passed).0;
                }
                Action::Paste(area, mode, seed) => {
                    let cells = soup_cells(area.size, 0.4, seed);
                    engine.paste(&cells, area.col, area.row, mode).unwrap();
                    expected =
                        edited(&expected, topology, area, |within, old| pasted(mode, old, cells.get(within)));
                }
                Action::Fill(area, fill) => {
                    engine.fill(area, fill).unwrap();
                    expected = edited(&expected, topology, area, |_, old| fill == Fill::Invert && !old);
                }
                Action::SetRule(rule) => engine.set_rule(&rule).unwrap(),
                Action::LookAtActivity(Rect { col, row, .. }) => {
                    engine
                        .sample_activity(SampleArea {
                            level: 0,
                            col,
                            row,
                            width: 64,
                            height: 64,
                            repeats: true,
                        })
                        .unwrap();
                }
            }
            assert_holds(&mut engine, &expected);
        }
    });
}

#[test]
fn sleeping_never_changes_a_result_on_the_cpu() {
    assert_sleep_changes_nothing(&cpu(Simd::best()), Size { width: 1795, height: 1540 }, 7);
}

#[test]
fn sleeping_never_changes_a_result_on_the_gpu() {
    assert_sleep_changes_nothing(
        &paged_gpu(KernelShape::FOR_HARDWARE[1]),
        Size { width: 1125, height: 1445 },
        7,
    );
}

#[test]
fn a_stroke_in_the_middle_of_a_pass_is_stepped_with_it() {
    for backend in both() {
        let cells = soup_cells(Size { width: 2000, height: 2000 }, 0.3, 5);
        let [mut sliced, mut whole] =
            [0, 1].map(|_| engine_with(&conway("T2000,2000"), &backend, &cells, 0, 0));
        sliced.prepare().unwrap();
        sliced.advance_towards(&32.into(), Duration::ZERO).unwrap();
        assert_eq!(*sliced.generation(), 0);
        for engine in [&mut sliced, &mut whole] {
            engine.fill(rect(-9, -9, 20, 20), Fill::Invert).unwrap();
            engine.advance(32).unwrap();
        }
        assert_eq!(sliced.checksum(), whole.checksum());
    }
}

#[test]
fn soups_are_the_same_wherever_they_are_made() {
    let area = rect(-1001, -333, 1300, 1500);
    for backend in all_three_with_pages() {
        for share in [0.003, 0.35, 0.5, 1.0] {
            let soup = Soup { density: Density::new(share), seed: u64::MAX - 7 };
            // The soup replaces the cells under it, and leaves those beside it.
            let mut engine = engine_with(&conway(""), &backend, &drawn("OOOO"), area.col - 2, 0);
            engine.fill(area, Fill::Soup(soup)).unwrap();
            let mut expected = Cells::over(Topology::PLANE.extent());
            expected.overlay(&soup.cells(area.size), area.col, area.row);
            expected.add_run(CellPos { col: area.col - 2, row: 0 }, 2);
            assert_holds(&mut engine, &expected);
        }
    }
}

#[test]
fn what_is_pasted_over_a_seam_is_read_back_there() {
    let cells = soup_cells(Size { width: 150, height: 90 }, 0.4, 1);
    for backend in all_three() {
        for suffix in
            ["T500+77,600", "K500*,600", "K500,600*+1", "C500,600", "S500", "T2000000000,2000000000"]
        {
            for area in [rect(200, -40, 150, 90), rect(-70, 300, 150, 90)] {
                let mut engine = engine_with(&conway(suffix), &backend, &cells, area.col, area.row);
                assert!(engine.read(area).unwrap() == cells, "{suffix}");
            }
        }
    }
}

#[test]
fn bounds_cross_the_seams() {
    for backend in all_three() {
        for area in [rect(9998, 9999, 3, 2), rect(9998, 9999, 8200, 8100)] {
            let mut engine = Engine::new(&conway("T10000,10000"), &backend).unwrap();
            assert_eq!(engine.bounds_across_seams(), Ok(None));
            engine.fill(area, Fill::Invert).unwrap();
            assert_eq!(engine.bounds_across_seams(), Ok(Some(area)));
            assert_eq!(engine.population(), area.size.area() as u64);
        }
    }
}

#[test]
fn on_the_plane_the_checksum_covers_positions_on_the_gpu_too() {
    let cpu = cpu(Simd::best());
    let gpu = gpu();
    let checksum =
        |backend, col| engine_with(&conway(""), backend, &drawn(GLIDER), col, 0).checksum().unwrap();
    assert_eq!(checksum(&cpu, -1 << 40), checksum(&gpu, -1 << 40));
    assert_ne!(checksum(&cpu, 0), checksum(&cpu, 1 << 50));
}
