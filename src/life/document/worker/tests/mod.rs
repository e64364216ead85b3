//! The worker as the screen sees it: commands in, updates and events out.

mod bookmarks;
mod pasts;
mod scenes;
mod settling;
mod trees;
mod worlds;

use super::*;
use crate::life::document::tests::{cpu, invert, on, soup};
use crate::life::document::{Edit, Origin, Start};
use crate::life::engine::{BackendChoice, PasteMode};
use crate::life::pattern::Pattern;
use crate::life::store::{AUTOSAVE, StoreChoice};
use crate::life::world::{Rect, Size, Spot, Topology};
use crate::shared::gpu::Gpu;
use crate::shared::text::Severity;

const VIEW: SavedView =
    SavedView { centre: Spot { col: 1, row: 2 }, fraction: [0.0, 0.5], points_per_cell: 3.0 };
const PATIENCE: Duration = Duration::from_secs(90);

struct Rig {
    worker: Worker,
    status: Status,
    woken: mpsc::Receiver<()>,
    saves: Saves,
    _folder: tempfile::TempDir,
}

impl Rig {
    fn new(backends: Backends, start: Start) -> Self {
        let (folder, (wake, woken)) = (tempfile::tempdir().unwrap(), mpsc::channel());
        let saves = Saves::new(folder.path(), StoreChoice::Files);
        let waker = Waker::new(move || wake.send(()).unwrap_or_default());
        let (worker, status) = Worker::start(backends, saves.clone(), waker, false).unwrap();
        let mut rig = Self { worker, status, woken, saves, _folder: folder };
        rig.task(Task::Open(Opening { start, ..Default::default() }));
        rig.until(|status| status.population > 0);
        rig
    }

    fn send(&self, command: Command) {
        self.worker.command(command, None);
    }

    fn task(&mut self, task: Task) {
        let step = self.worker.new_step();
        self.send(Command::Task { step, task });
    }

    fn edit(&mut self, edits: Vec<Edit>) {
        let step = self.worker.new_step();
        self.send(Command::Edit { step, edits });
    }

    fn bounds(&mut self) -> Option<Rect> {
        self.task(Task::FindBounds);
        self.event(|event| if let Event::Bounds(bounds) = event { Some(bounds) } else { None })
    }

    fn reshape(&mut self, topology: Topology) {
        self.task(Task::Reshape { topology, may_cut: false });
        self.until(|status| status.world.topology == topology);
    }

    #[track_caller]
    fn until(&mut self, condition: impl Fn(&Status) -> bool) {
        while !condition(&self.status) {
            self.woken.recv_timeout(PATIENCE).unwrap();
            self.worker.take_update().into_iter().for_each(|update| self.status = update.status);
        }
    }

    fn event<T>(&self, pick: impl Fn(Event) -> Option<T>) -> T {
        std::iter::from_fn(|| self.worker.wait_for_event(PATIENCE)).find_map(pick).unwrap()
    }

    fn notice(&self, key: &str) {
        self.event(|event| matches!(event, Event::Notice(_, message) if message.key() == key).then_some(()));
    }

    fn rle(&mut self) -> String {
        self.task(Task::Copy { rect: self.status.world.topology.extent(), cut: false });
        self.event(|event| if let Event::Copied(text) = event { Some(text) } else { None })
    }
}

fn library(name: &str) -> Start {
    Start { origin: Origin::File(name.into()), ..Default::default() }
}

fn paste(rle: &str, col: i64, row: i64) -> Edit {
    let cells = Arc::new(Pattern::read(rle.as_bytes(), "test", None).unwrap().cells);
    Edit::Paste { cells, col, row, mode: PasteMode::Or }
}

#[test]
fn game_over_has_the_exact_generation_and_start_begins_anew() {
    let mut rig = Rig::new(cpu(), Start { origin: Origin::File("diehard".into()), ..Default::default() });
    rig.worker.control(Control::Speed(Speed::from_share(1.0)));
    rig.send(Command::ToggleRun);
    rig.until(|status| status.game_over);
    assert_eq!((&rig.status.generation, rig.status.running), (&130.into(), false));
    rig.worker.control(Control::Speed(Speed::from_share(0.0)));
    rig.send(Command::ToggleRun);
    rig.until(|status| status.running && status.generation < 130 && status.population > 0);
}

#[test]
fn only_a_touched_world_becomes_the_autosave() {
    for touched in [false, true] {
        let mut rig = Rig::new(cpu(), soup(64));
        if touched {
            let edits = vec![invert(3)];
            rig.send(Command::Edit { step: 9, edits });
        }
        rig.worker.set_view(VIEW);
        rig.worker.close().unwrap();
        assert_eq!(
            rig.saves.load(AUTOSAVE).ok().map(|snapshot| snapshot.header.view),
            touched.then_some(Some(VIEW))
        );
    }
}

#[test]
fn a_world_knows_the_save_that_it_came_from() {
    let mut rig = Rig::new(cpu(), soup(64));
    for name in ["first", "second"] {
        rig.task(Task::Save { name: name.into() });
        rig.until(|status| status.save_name.as_deref() == Some(name));
    }
    for (origin, name) in [(Origin::Save("first".into()), Some("first")), (Origin::Nothing, None)] {
        rig.task(Task::Open(Opening { start: Start { origin, ..Default::default() }, ..Default::default() }));
        rig.until(|status| status.save_name.as_deref() == name);
    }
}

#[test]
fn a_failed_open_keeps_the_world_running() {
    let mut rig = Rig::new(cpu(), soup(64));
    rig.send(Command::ToggleRun);
    let start = Start { origin: Origin::Save("missing".into()), ..Default::default() };
    rig.task(Task::Open(Opening { start, chosen: true, ..Default::default() }));
    rig.event(|event| matches!(event, Event::Notice(Severity::Error, _)).then_some(()));
    rig.until(|status| status.generation >= 2);
    assert!(rig.status.running && rig.status.world.topology.width() == Some(64) && !rig.status.can_undo);
}

#[test]
fn resizing_asks_before_it_cuts_and_can_be_undone() {
    let mut rig = Rig::new(cpu(), soup(64));
    let (before, population) = (rig.rle(), rig.status.population.clone());
    let resize = |side, may_cut| Task::Reshape {
        topology: Topology::with_dead_edges(Size { width: side, height: side }),
        may_cut,
    };
    rig.task(resize(1000, false));
    rig.until(|status| status.world.topology.width() == Some(1000));
    assert_eq!(rig.status.population, population);
    rig.task(resize(20, false));
    let lost = rig.event(|event| if let Event::WouldCut { lost, .. } = event { Some(lost) } else { None });
    rig.task(resize(20, true));
    rig.until(|status| status.world.topology.width() == Some(20));
    assert_eq!(rig.status.population, population.saturating_sub(&lost));
    rig.send(Command::Undo);
    rig.send(Command::Undo);
    rig.until(|status| status.world.topology.width() == Some(64));
    assert_eq!(rig.rle(), before);
}

#[test]
fn a_long_journey_can_be_cancelled() {
    let mut rig = Rig::new(cpu(), soup(512));
    rig.send(Command::Seek((1 << 60).into()));
    rig.until(|status| status.generation > 0);
    assert!(rig.worker.progress().is_some());
    rig.worker.control(Control::Cancel);
    rig.send(Command::BackToStart);
    rig.until(|status| status.generation == 0);
}

#[test]
fn the_start_is_reached_across_a_resize() {
    let mut rig = Rig::new(cpu(), soup(64));
    let start = rig.rle();
    rig.send(Command::Seek(30.into()));
    rig.task(Task::Reshape {
        topology: Topology::with_dead_edges(Size { width: 200, height: 100 }),
        may_cut: false,
    });
    rig.send(Command::Step);
    rig.until(|status| status.generation == 31);
    let end = rig.rle();
    rig.send(Command::BackToStart);
    rig.until(|status| status.generation == 0);
    assert_eq!(rig.rle(), start);
    rig.send(Command::Seek(31.into()));
    rig.until(|status| status.generation == 31);
    assert_eq!(rig.rle(), end);
}

#[test]
fn painting_is_autosaved_with_no_further_order() {
    let rig = Rig::new(cpu(), soup(64));
    rig.send(Command::Edit { step: 9, edits: vec![invert(3)] });
    let started = Instant::now();
    while rig.saves.load(AUTOSAVE).is_err() {
        assert!(started.elapsed() < PATIENCE);
        std::thread::sleep(Duration::from_millis(50));
    }
}

#[test]
fn closing_ends_an_endless_seek_and_keeps_the_edit_that_waited_for_it() {
    let mut rig = Rig::new(cpu(), soup(512));
    rig.send(Command::Seek((1 << 60).into()));
    rig.until(|status| status.generation > 0);
    let rule = "B36/S23".parse().unwrap();
    rig.send(Command::Edit { step: 9, edits: vec![Edit::Rule(rule)] });
    rig.worker.close().unwrap();
    let heading = rig.saves.load(AUTOSAVE).unwrap().header.heading;
    assert!(heading.world.rule == rule && heading.generation >= rig.status.generation);
}

/// The same edits and generations, with `fault` in the middle.
fn run_with_a_fault(backends: Backends, fault: impl FnOnce(&mut Rig)) -> (String, &'static str) {
    let mut rig = Rig::new(backends, soup(200));
    rig.send(Command::Seek(20.into()));
    let edits = vec![invert(50)];
    rig.send(Command::Edit { step: 9, edits });
    rig.send(Command::Seek(40.into()));
    rig.until(|status| status.generation == 40);
    fault(&mut rig);
    rig.send(Command::Seek(60.into()));
    rig.until(|status| status.generation == 60);
    (rig.rle(), rig.status.backend.kind())
}

#[test]
fn a_lost_or_exhausted_device_costs_no_cell() {
    let (expected, _) = run_with_a_fault(cpu(), |_| {});
    let lose: fn(&Gpu) = |gpu| gpu.device.destroy();
    // Software adapters never run out of memory.
    let exhaust: fn(&Gpu) = |gpu| drop(gpu.report(crate::shared::gpu::DeviceFault::OutOfMemory));
    for (fault, choice, kind) in [(lose, BackendChoice::Gpu, "gpu"), (exhaust, BackendChoice::Auto, "cpu")] {
        let gpu = Gpu::private_for_tests(Default::default());
        let outcome = run_with_a_fault(on(&gpu, choice), |rig| {
            fault(&gpu);
            gpu.wait(gpu.submit([])).unwrap_err();
            rig.worker.control(Control::Recover(Gpu::for_tests()));
            rig.notice("life-recovered");
        });
        assert_eq!(outcome, (expected.clone(), kind));
    }
}
