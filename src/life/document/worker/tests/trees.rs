//! Worlds that HashLife holds: steps of 2^n generations, and patterns too large for anything but a tree.

use super::*;
use crate::life::document::Turn;
use crate::life::engine::{Algorithm, Fill};
use crate::life::world::Count;

const FAR: u64 = 1 << 40;

fn hashlife() -> Backends {
    cpu().with_algorithm(Some(Algorithm::HashLife))
}

/// A gun and its 36 billion gliders.
fn far_gun(backends: Backends) -> Rig {
    let mut rig = Rig::new(backends, library("gosper-gun"));
    rig.send(Command::Seek(FAR.into()));
    rig.until(|status| status.generation == FAR);
    assert!(rig.status.algorithm == Algorithm::HashLife && rig.status.population > FAR / 7);
    rig
}

impl Rig {
    /// The population and the bounds, once all commands so far are done.
    fn outline(&mut self) -> (Count, Option<Rect>) {
        let bounds = self.bounds();
        self.task(Task::Save { name: "outline".into() });
        self.notice("life-saved");
        (self.saves.load("outline").unwrap().into_pattern().unwrap().cells.population(), bounds)
    }
}

#[test]
fn only_whole_steps_show() {
    let mut rig = Rig::new(hashlife(), library("gosper-gun"));
    let speed = Speed::FULL.stepped(6);
    assert_eq!(speed.pace(), Pace::Steps { exponent: 30 });
    rig.worker.control(Control::Speed(speed));
    rig.send(Command::ToggleRun);
    rig.until(|status| status.generation >= 5 << 30);
    assert_eq!((&rig.status.generation % (1 << 30), rig.status.step_exponent), (0, Some(30)));
    // The first generations are counted apart from the world.
    let is_whole = |tally: &Tally| tally.generation <= 1 << 15 || &tally.generation % (1 << 30) == 0;
    assert!(rig.worker.population_log().tallies().iter().all(is_whole));
}

#[test]
fn accelerating_leaves_tiles_and_keeps_lengthening_its_steps() {
    let mut rig = Rig::new(cpu(), library("gosper-gun"));
    assert_eq!((rig.status.algorithm, rig.status.pinned), (Algorithm::Tiles, None));
    rig.worker.control(Control::Speed(Speed::LAST));
    rig.send(Command::ToggleRun);
    rig.until(|status| status.step_exponent >= Some(16));
    assert!(rig.status.algorithm == Algorithm::HashLife && rig.status.generation >= 1 << 20);
}

#[test]
fn a_long_step_is_cancelled_with_the_world_whole() {
    let mut start = Start { topology: Some(Topology::PLANE), ..soup(200) };
    // This rule never settles.
    start.overrides.rule = Some("B34/S34".parse().unwrap());
    let mut rig = Rig::new(hashlife(), start.clone());
    rig.worker.control(Control::Speed(Speed::LAST.stepped(-1)));
    rig.send(Command::ToggleRun);
    rig.until(|status| status.running);
    while rig
        .worker
        .progress()
        .is_none_or(|work| work.label.key() != "life-leaping" || work.share == Some(0.0))
    {
        std::thread::sleep(Duration::from_millis(1));
    }
    rig.worker.control(Control::Cancel);
    rig.until(|status| !status.running);
    let mut tiles = Rig::new(cpu().with_algorithm(Some(Algorithm::Tiles)), start);
    tiles.send(Command::Seek(rig.status.generation.clone()));
    assert!(rig.status.generation > 0 && rig.outline() == tiles.outline());
    rig.send(Command::Step);
    rig.until(|status| status.generation > tiles.status.generation);
}

#[test]
fn a_pin_holds_for_later_worlds_unless_it_is_refused() {
    let mut rig = far_gun(cpu());
    rig.worker.control(Control::Pin(Some(Algorithm::Tiles)));
    rig.notice("tree-too-large-to-flatten");
    rig.task(Task::Open(Opening { start: library("glider"), ..Default::default() }));
    rig.until(|status| status.population == 5);
    assert_eq!(rig.status.pinned, None);
    rig.worker.control(Control::Pin(Some(Algorithm::HashLife)));
    rig.until(|status| status.algorithm == Algorithm::HashLife);
    for (start, algorithm) in [(soup(64), Algorithm::Tiles), (library("block"), Algorithm::HashLife)] {
        let era = rig.status.era;
        rig.task(Task::Open(Opening { start, ..Default::default() }));
        rig.until(|status| status.era > era);
        assert_eq!((rig.status.algorithm, rig.status.pinned), (algorithm, Some(Algorithm::HashLife)));
    }
}

#[test]
fn a_vast_tree_is_turned_cut_pasted_and_brought_back() {
    let mut rig = far_gun(cpu());
    let whole = rig.outline();
    let rect = whole.1.unwrap();
    rig.task(Task::Move { rect, turn: Some(Turn::Left), to: Turn::Left.rect(rect) });
    assert_eq!(rig.outline(), (whole.0.clone(), Some(Turn::Left.rect(rect))));
    rig.send(Command::Undo);

    rig.task(Task::Copy { rect, cut: true });
    let text = rig.event(|event| if let Event::Copied(text) = event { Some(text) } else { None });
    assert_eq!(rig.bounds(), None);
    rig.edit(vec![paste(&text, rect.col, rect.row)]);
    assert_eq!(rig.outline(), whole);

    rig.edit(vec![paste("2o$2o!", -1000, 1000)]);
    rig.send(Command::Seek((2 * FAR).into()));
    let end = rig.outline();
    rig.send(Command::BackToStart);
    rig.until(|status| status.generation == 0 && status.population == 36);
    rig.send(Command::Seek((2 * FAR).into()));
    assert_eq!(rig.outline(), end);
    (0..3).for_each(|_| rig.send(Command::Undo));
    assert_eq!(rig.outline(), whole);
}

#[test]
fn what_would_flatten_a_vast_tree_is_refused_and_a_part_of_it_moves_to_a_torus() {
    let mut rig = far_gun(cpu());
    let whole = rig.outline();
    let torus = |side| Topology::torus(Size { width: side, height: side });
    rig.task(Task::Export { path: rig.saves.data_dir().join("far.rle") });
    rig.event(|event| matches!(event, Event::Notice(Severity::Error, _)).then_some(()));
    rig.task(Task::Reshape { topology: torus(1 << 31), may_cut: true });
    rig.notice("tree-too-large-to-flatten");
    assert_eq!(rig.outline(), whole);
    rig.task(Task::Reshape { topology: torus(3000), may_cut: true });
    rig.until(|status| status.algorithm == Algorithm::Tiles);
    // A glider for every seven and a half cells of the diagonal.
    assert!((1950..2050).contains(&rig.status.population.saturating_u64()), "{}", rig.status.population);
    rig.send(Command::Undo);
    assert_eq!(rig.outline(), whole);
}

#[test]
fn a_vast_tree_outlives_its_device_and_is_autosaved() {
    let gpu = Gpu::private_for_tests(Default::default());
    let mut rig = far_gun(on(&gpu, BackendChoice::Gpu));
    let near = Rect { col: 0, row: 0, size: Size { width: 1 << 30, height: 1 << 30 } };
    rig.edit(vec![Edit::Fill { rect: near, fill: Fill::Dead }]);
    let whole = rig.outline();
    gpu.device.destroy();
    gpu.wait(gpu.submit([])).unwrap_err();
    rig.worker.control(Control::Recover(Gpu::for_tests()));
    rig.notice("life-recovered");
    assert_eq!(rig.outline(), whole);
    rig.worker.close().unwrap();
    let cells = rig.saves.load(AUTOSAVE).unwrap().into_pattern().unwrap().cells;
    assert_eq!(cells.population(), whole.0);
}
