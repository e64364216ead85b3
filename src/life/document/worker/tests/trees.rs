//! Tests with HashLife: steps of 2^n generations, and patterns too large for anything but a tree.
//!
//! The tests drive a [`Worker`], the thread that owns the world, through a [`WorkerFixture`]. *Tiles* are the
//! other algorithm, which stores plain bitmaps. To *flatten* a tree is to convert it to those, and to *pin*
//! an algorithm is to forbid switching.

use super::*;
use crate::life::document::Turn;
use crate::life::engine::{Algorithm, Fill};
use crate::life::world::Count;

const FAR: u64 = 1 << 40;

fn hashlife() -> Backends {
    cpu().with_algorithm(Some(Algorithm::HashLife))
}

/// Returns a worker with a Gosper gun at generation 2^40, which has emitted 36 billion gliders.
fn far_gun(backends: Backends) -> WorkerFixture {
    let mut fixture = WorkerFixture::new(backends, library("gosper-gun"));
    fixture.send(Command::Seek(FAR.into()));
    fixture.wait_until(|status| status.generation == FAR);
    assert!(fixture.status.algorithm == Algorithm::HashLife && fixture.status.population > FAR / 7);
    fixture
}

impl WorkerFixture {
    /// Waits for all commands so far, and returns the population and the bounds.
    fn population_and_bounds(&mut self) -> (Count, Option<Rect>) {
        let bounds = self.bounds();
        self.send_task(Task::Save { name: "outline".into() });
        self.expect_notice("life-saved");
        (self.saves.load("outline").unwrap().into_pattern().unwrap().cells.population(), bounds)
    }
}

#[test]
fn only_complete_steps_are_shown() {
    let mut fixture = WorkerFixture::new(hashlife(), library("gosper-gun"));
    let speed = Speed::FULL.stepped(6);
    assert_eq!(speed.pace(), SpeedKind::Steps { exponent: 30 });
    fixture.worker.control(Control::Speed(speed));
    fixture.send(Command::ToggleRun);
    fixture.wait_until(|status| status.generation >= 5 << 30);
    assert_eq!((&fixture.status.generation % (1 << 30), fixture.status.step_exponent), (0, Some(30)));
    // The first generations are all in the log, because they are recounted on a copy.
    let is_at_step_boundary =
        |sample: &PopulationSample| sample.generation <= 1 << 15 || &sample.generation % (1 << 30) == 0;
    assert!(fixture.worker.population_log().samples().iter().all(is_at_step_boundary));
}

#[test]
fn accelerating_leaves_tiles_and_keeps_lengthening_its_steps() {
    let mut fixture = WorkerFixture::new(cpu(), library("gosper-gun"));
    assert_eq!((fixture.status.algorithm, fixture.status.pinned), (Algorithm::Tiles, None));
    fixture.worker.control(Control::Speed(Speed::LAST));
    fixture.send(Command::ToggleRun);
    fixture.wait_until(|status| status.step_exponent >= Some(16));
    assert!(fixture.status.algorithm == Algorithm::HashLife && fixture.status.generation >= 1 << 20);
}

#[test]
fn cancelling_a_long_step_leaves_the_world_intact() {
    let mut start = StartOptions { topology: Some(Topology::PLANE), ..soup(200) };
    // This rule never settles.
    start.overrides.rule = Some("B34/S34".parse().unwrap());
    let mut fixture = WorkerFixture::new(hashlife(), start.clone());
    fixture.worker.control(Control::Speed(Speed::LAST.stepped(-1)));
    fixture.send(Command::ToggleRun);
    fixture.wait_until(|status| status.running);
    while fixture
        .worker
        .progress()
        .is_none_or(|work| work.label.key() != "life-leaping" || work.share == Some(0.0))
    {
        std::thread::sleep(Duration::from_millis(1));
    }
    fixture.worker.control(Control::Cancel);
    fixture.wait_until(|status| !status.running);
    let mut tiles = WorkerFixture::new(cpu().with_algorithm(Some(Algorithm::Tiles)), start);
    tiles.send(Command::Seek(fixture.status.generation.clone()));
    assert!(
        fixture.status.generation > 0 && fixture.population_and_bounds() == tiles.population_and_bounds()
    );
    fixture.send(Command::Step);
    fixture.wait_until(|status| status.generation > tiles.status.generation);
}

#[test]
fn a_pin_holds_for_later_worlds_unless_it_is_refused() {
    let mut fixture = far_gun(cpu());
    fixture.worker.control(Control::Pin(Some(Algorithm::Tiles)));
    fixture.expect_notice("tree-too-large-to-flatten");
    fixture.send_task(Task::Open(OpenRequest { start: library("glider"), ..Default::default() }));
    fixture.wait_until(|status| status.population == 5);
    assert_eq!(fixture.status.pinned, None);
    fixture.worker.control(Control::Pin(Some(Algorithm::HashLife)));
    fixture.wait_until(|status| status.algorithm == Algorithm::HashLife);
    let dead_edges = Some(Topology::with_dead_edges(Size { width: 64, height: 64 }));
    let bounded = StartOptions { topology: dead_edges, ..soup(64) };
    for (start, algorithm) in [(bounded, Algorithm::Tiles), (library("block"), Algorithm::HashLife)] {
        let epoch = fixture.status.epoch;
        fixture.send_task(Task::Open(OpenRequest { start, ..Default::default() }));
        fixture.wait_until(|status| status.epoch > epoch);
        assert_eq!((fixture.status.algorithm, fixture.status.pinned), (algorithm, Some(Algorithm::HashLife)));
    }
}

#[test]
fn a_vast_tree_is_turned_cut_pasted_and_brought_back() {
    let mut fixture = far_gun(cpu());
    let original = fixture.population_and_bounds();
    let (population, bounds) = original.clone();
    let rect = bounds.unwrap();
    fixture.send_task(Task::Selection(SelectionTask::Move {
        from: rect.into(),
        turn: Some(Turn::Left),
        to: Turn::Left.rect(rect),
    }));
    assert_eq!(fixture.population_and_bounds(), (population, Some(Turn::Left.rect(rect))));
    fixture.send(Command::Undo);

    fixture.send_task(Task::Copy { rect, cut: true });
    let text = fixture.expect_event(|event| if let Event::Copied(text) = event { Some(text) } else { None });
    assert_eq!(fixture.bounds(), None);
    fixture.edit(vec![paste(&text, rect.col, rect.row)]);
    assert_eq!(fixture.population_and_bounds(), original);

    fixture.edit(vec![paste("2o$2o!", -1000, 1000)]);
    fixture.send(Command::Seek((2 * FAR).into()));
    let end = fixture.population_and_bounds();
    fixture.send(Command::BackToStart);
    fixture.wait_until(|status| status.generation == 0 && status.population == 36);
    fixture.send(Command::Seek((2 * FAR).into()));
    assert_eq!(fixture.population_and_bounds(), end);
    for _ in 0..3 {
        fixture.send(Command::Undo);
    }
    assert_eq!(fixture.population_and_bounds(), original);
}

#[test]
fn what_would_flatten_a_vast_tree_is_refused_and_a_part_of_it_moves_to_a_smaller_world() {
    let mut fixture = far_gun(cpu());
    let original = fixture.population_and_bounds();
    let bounded = |side| Topology::with_dead_edges(Size { width: side, height: side });
    fixture.send_task(Task::Export { path: fixture.saves.data_dir().join("far.rle") });
    fixture.expect_event(|event| matches!(event, Event::Notice(Severity::Error, _)).then_some(()));
    fixture.send_task(Task::Reshape { topology: bounded(1 << 31), may_cut: true });
    fixture.expect_notice("tree-too-large-to-flatten");
    assert_eq!(fixture.population_and_bounds(), original);
    fixture.send_task(Task::Reshape { topology: bounded(3000), may_cut: true });
    fixture.wait_until(|status| status.algorithm == Algorithm::Tiles);
    // The diagonal has one glider in every seven and a half cells.
    assert!(
        (1950..2050).contains(&fixture.status.population.saturating_u64()),
        "{}",
        fixture.status.population
    );
    fixture.send(Command::Undo);
    assert_eq!(fixture.population_and_bounds(), original);
}

#[test]
fn a_vast_tree_outlives_its_device_and_is_autosaved() {
    let gpu = Gpu::private_for_tests(Default::default());
    let mut fixture = far_gun(on(&gpu, BackendChoice::Gpu));
    let near = Rect { col: 0, row: 0, size: Size { width: 1 << 30, height: 1 << 30 } };
    fixture.edit(vec![Edit::Fill { rect: near, fill: Fill::Dead }]);
    let original = fixture.population_and_bounds();
    gpu.device.destroy();
    gpu.wait(gpu.submit([])).unwrap_err();
    fixture.worker.control(Control::Recover(Gpu::for_tests()));
    fixture.expect_notice("life-recovered");
    assert_eq!(fixture.population_and_bounds(), original);
    fixture.worker.close().unwrap();
    let cells = fixture.saves.load(AUTOSAVE).unwrap().into_pattern().unwrap().cells;
    let (population, _) = original;
    assert_eq!(cells.population(), population);
}
