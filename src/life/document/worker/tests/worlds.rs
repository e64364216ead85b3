//! Tests of endless and very large worlds, of changes of topology, and of running out of memory.
//!
//! The tests drive a [`Worker`], the thread that owns the world, through a [`WorkerFixture`]. A *seam* is
//! where two edges of the world are joined.

use super::*;
use crate::life::document::Turn;
use crate::life::engine::{Algorithm, Fill};
use crate::life::pattern::Overrides;
use crate::life::world::{Count, Density, Edges, MAX_COORDINATE, Soup};

/// 10^18 cells around the origin.
const VAST: Rect = Rect { col: -500_000_000, row: -500_000_000, size: square(1_000_000_000) };

const fn square(side: i64) -> Size {
    Size { width: side, height: side }
}

#[test]
fn patterns_open_on_the_plane_unless_something_needs_a_size() {
    let with_rule = |rule: &str| Overrides { rule: Some(rule.parse().unwrap()), ..Default::default() };
    for (start, edges) in [
        (library("glider"), Edges::Plane),
        (library("glider-lap"), Edges::Torus),
        (StartOptions { overrides: with_rule("B03/S23"), ..library("glider") }, Edges::Plane),
        (StartOptions { overrides: with_rule("23/03/3"), ..library("glider") }, Edges::Torus),
        (StartOptions { soup: soup(1).soup, ..library("glider") }, Edges::Plane),
        (StartOptions { soup: soup(1).soup, ..Default::default() }, Edges::Torus),
    ] {
        assert_eq!(WorkerFixture::new(cpu(), start).status.world.topology.edges(), edges);
    }
}

#[test]
fn a_vast_selection_is_cleared_turned_and_restored_by_its_content() {
    let mut fixture = WorkerFixture::new(cpu(), library("glider"));
    fixture.edit(vec![paste("3o!", 400_000_000, 0)]);
    let before = fixture.bounds().unwrap();
    fixture.send_task(Task::Selection(SelectionTask::Move {
        from: VAST.into(),
        turn: Some(Turn::Right),
        to: VAST,
    }));
    assert_eq!(fixture.bounds().unwrap().size, Size { width: before.size.height, height: before.size.width });
    fixture.edit(vec![Edit::Fill { rect: VAST, fill: Fill::Dead }]);
    assert_eq!(fixture.bounds(), None);
    fixture.send(Command::Undo);
    fixture.send(Command::Undo);
    assert_eq!(fixture.bounds(), Some(before));
}

#[test]
fn a_refused_change_loses_nothing_and_leaves_no_undo_step() {
    let random = Soup { density: Density::HALF, seed: 1 };
    for (backends, kind) in [(cpu(), "cpu"), (on(&Gpu::for_tests(), BackendChoice::Auto), "gpu")] {
        let mut fixture = WorkerFixture::new(backends, library("glider"));
        let before = fixture.rle();
        fixture.edit(vec![paste("3o!", 20, 0)]);
        fixture.send(Command::Undo);
        for (edit, key) in [
            (Edit::Fill { rect: VAST, fill: Fill::Invert }, "world-too-large"),
            (Edit::Fill { rect: VAST, fill: Fill::Soup(random) }, "world-too-large"),
            (paste("3o!", MAX_COORDINATE - 1, 0), "world-past-limit"),
            (Edit::Rule("23/03/3".parse().unwrap()), "world-b0-endless"),
        ] {
            fixture.edit(vec![edit]);
            fixture.expect_notice(key);
        }
        assert_eq!(fixture.rle(), before);
        fixture.send(Command::Redo);
        fixture.wait_until(|status| status.population == 8);
        fixture.send(Command::Undo);
        fixture.wait_until(|status| status.population == 5 && !status.can_undo);
        assert_eq!(fixture.status.backend.kind(), kind);

        // When the second edit of a move is refused, the first is undone.
        fixture.edit(vec![Edit::Fill { rect: VAST, fill: Fill::Dead }, paste("3o!", MAX_COORDINATE, 0)]);
        fixture.expect_notice("world-past-limit");
        assert_eq!(fixture.rle(), before);

        fixture.reshape(Topology::torus(square(2_000_000_000)));
        let before = fixture.rle();
        fixture.send(Command::Restart { step: 99, soup: Some(random) });
        fixture.expect_notice("world-too-large");
        assert_eq!(fixture.rle(), before);
    }
}

#[test]
fn a_pattern_across_a_seam_moves_whole_through_every_kind_of_world_and_back() {
    let overrides = Overrides { size: Some(square(2_000_000_000)), ..Default::default() };
    let mut fixture = WorkerFixture::new(cpu(), StartOptions { overrides, ..library("glider") });
    let whole = fixture.status.world.topology.extent();
    fixture.edit(vec![Edit::Fill { rect: whole, fill: Fill::Dead }, paste("bo$2bo$3o!", -1, -2)]);
    let on_seam = fixture.bounds();
    for edges in Edges::ALL.into_iter().rev() {
        let topology = Topology::new(edges, square(9)).unwrap();
        fixture.reshape(topology);
        assert_eq!(fixture.bounds(), Some(topology.extent().centred(square(3))), "{edges}");
        assert_eq!(fixture.status.population, 5);
    }
    for _ in Edges::ALL {
        fixture.send(Command::Undo);
    }
    assert_eq!(fixture.bounds(), on_seam);
}

#[test]
fn a_world_with_literal_b0_does_not_move_to_the_plane() {
    let mut fixture = WorkerFixture::new(cpu(), soup(64));
    fixture.edit(vec![Edit::Rule("23/03/3".parse().unwrap())]);
    let before = fixture.rle();
    fixture.send_task(Task::Reshape { topology: Topology::PLANE, may_cut: true });
    fixture.expect_notice("world-b0-endless");
    assert_eq!(fixture.rle(), before);
}

#[test]
fn a_new_soup_on_the_plane_replaces_everything_with_the_first_rectangle() {
    let mut fixture = WorkerFixture::new(cpu(), StartOptions { topology: Some(Topology::PLANE), ..soup(30) });
    let first = fixture.rle();
    fixture
        .edit([(-99, 0), (99, 0), (0, -99), (0, 1 << 50)].map(|(col, row)| paste("2o$2o!", col, row)).into());
    fixture.send(Command::Restart { step: 99, soup: soup(30).soup });
    assert_eq!(fixture.bounds(), Some(Rect { col: -15, row: -15, size: square(30) }));
    assert_eq!(fixture.rle(), first);
}

#[test]
fn the_timeline_and_the_autosave_count_past_64_bits() {
    let mut fixture = WorkerFixture::new(cpu(), library("block"));
    let late: Count = "2^70".parse().unwrap();
    fixture.send(Command::Seek(late.clone()));
    fixture.edit(vec![paste("3o!", 20, 0)]);
    fixture.send(Command::Step);
    fixture.wait_until(|status| status.generation == &late + 1);
    let end = fixture.rle();
    fixture.send(Command::Seek(7.into()));
    fixture.wait_until(|status| status.generation == 7 && status.population == 4);
    fixture.send(Command::Seek(&late + 1));
    assert_eq!(fixture.rle(), end);
    fixture.worker.close().unwrap();
    assert_eq!(fixture.saves.load(AUTOSAVE).unwrap().header.metadata.generation, &late + 1);
}

#[test]
fn a_growing_plane_leaves_a_full_card_then_pauses_when_memory_is_full_and_is_saved() {
    let backends = on(&Gpu::for_tests(), BackendChoice::Gpu).with_memory_limit(Some(1 << 20));
    let backends = backends.with_algorithm(Some(Algorithm::Tiles));
    let overrides = Overrides { rule: Some("B12345678/S012345678".parse().unwrap()), ..Default::default() };
    let mut fixture = WorkerFixture::new(backends, StartOptions { overrides, ..library("block") });
    // The blocks are far apart, so that each takes its own tiles on the card.
    fixture.edit((1..4).map(|index| paste("2o$2o!", index * 100_000 + 127, 127)).collect());
    fixture.worker.control(Control::Speed(Speed::FULL));
    fixture.send(Command::ToggleRun);
    fixture.expect_notice("life-moved-to-cpu");
    fixture.expect_notice("life-cannot-grow");
    fixture.send_task(Task::Save { name: "full".into() });
    fixture.wait_until(|status| status.save_name.is_some());
    let Status { generation, population, running, backend, .. } = &fixture.status;
    // Each block grows by a cell on every side.
    assert_eq!(*population, 4 * (2 + 2 * generation.saturating_u64()).pow(2));
    assert_eq!((*running, backend.kind()), (false, "cpu"));
    assert_eq!(fixture.saves.load("full").unwrap().header.metadata.generation, *generation);
}
