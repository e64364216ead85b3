//! Tests of the worker through the screen's interface: commands go in, and updates and events come out.

mod bookmarks;
mod bugs;
mod files;
mod mechanisms;
mod pasts;
mod resting;
mod scenes;
mod selections;
mod settling;
mod soups;
mod states;
mod trees;
mod trying;
mod worlds;

use super::*;
use crate::life::document::tests::{cpu, invert, on, soup};
use crate::life::document::{Edit, StartOptions, WorldOrigin};
use crate::life::engine::{BackendChoice, PasteMode};
use crate::life::pattern::Pattern;
use crate::life::store::{AUTOSAVE, StoreChoice};
use crate::life::world::{CellPos, Rect, Size, Topology};
use crate::shared::gpu::Gpu;
use crate::shared::text::Severity;

const VIEW: SavedView =
    SavedView { centre: CellPos { col: 1, row: 2 }, fraction: [0.0, 0.5], points_per_cell: 3.0 };
const TIMEOUT: Duration = Duration::from_secs(90);

struct WorkerFixture {
    worker: Worker,
    status: Status,
    woken: mpsc::Receiver<()>,
    saves: Saves,
    _folder: tempfile::TempDir,
}

impl WorkerFixture {
    fn new(backends: Backends, start: StartOptions) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let (wake, woken) = mpsc::channel();
        let saves = Saves::new(folder.path(), StoreChoice::Files);
        let waker = Waker::new(move || wake.send(()).unwrap_or_default());
        let (worker, status) = Worker::start(backends, saves.clone(), waker, false).unwrap();
        let mut fixture = Self { worker, status, woken, saves, _folder: folder };
        fixture.send_task(Task::Open(OpenRequest { start, ..Default::default() }));
        fixture.wait_until(|status| status.population > 0);
        fixture
    }

    fn send(&self, command: Command) {
        self.worker.command(command, None);
    }

    fn send_task(&mut self, task: Task) {
        let step = self.worker.new_step();
        self.send(Command::Task { step, task });
    }

    fn edit(&mut self, edits: Vec<Edit>) {
        let step = self.worker.new_step();
        self.send(Command::Edit { step, edits });
    }

    fn bounds(&mut self) -> Option<Rect> {
        self.send_task(Task::FindBounds);
        self.expect_event(|event| if let Event::Bounds(bounds) = event { Some(bounds) } else { None })
    }

    fn reshape(&mut self, topology: Topology) {
        self.send_task(Task::Reshape { topology, may_cut: false });
        self.wait_until(|status| status.world.topology == topology);
    }

    /// Takes updates until the status meets `condition`.
    #[track_caller]
    fn wait_until(&mut self, condition: impl Fn(&Status) -> bool) {
        while !condition(&self.status) {
            self.woken.recv_timeout(TIMEOUT).unwrap();
            if let Some(update) = self.worker.take_update() {
                self.status = update.status;
            }
        }
    }

    /// Discards events until `pick` accepts one.
    fn expect_event<T>(&self, pick: impl Fn(Event) -> Option<T>) -> T {
        std::iter::from_fn(|| self.worker.wait_for_event(TIMEOUT)).find_map(pick).unwrap()
    }

    fn expect_notice(&self, key: &str) {
        self.expect_event(|event| {
            matches!(event, Event::Notice(_, message) if message.key() == key).then_some(())
        });
    }

    fn rle(&mut self) -> String {
        self.send_task(Task::Copy { rect: self.status.world.topology.extent(), cut: false });
        self.expect_event(|event| if let Event::Copied(text) = event { Some(text) } else { None })
    }
}

fn library(name: &str) -> StartOptions {
    StartOptions { origin: WorldOrigin::File(name.into()), ..Default::default() }
}

fn paste(rle: &str, col: i64, row: i64) -> Edit {
    let cells = Arc::new(Pattern::read(rle.as_bytes(), "test", None).unwrap().cells);
    Edit::Paste { cells, col, row, mode: PasteMode::Or }
}

#[test]
fn game_over_has_the_exact_generation_and_running_again_restarts() {
    let mut fixture = WorkerFixture::new(
        cpu(),
        StartOptions { origin: WorldOrigin::File("diehard".into()), ..Default::default() },
    );
    fixture.worker.control(Control::Speed(Speed::at_slider_position(1.0)));
    fixture.send(Command::ToggleRun);
    fixture.wait_until(|status| status.game_over);
    assert_eq!((&fixture.status.generation, fixture.status.running), (&130.into(), false));
    fixture.worker.control(Control::Speed(Speed::at_slider_position(0.0)));
    fixture.send(Command::ToggleRun);
    fixture.wait_until(|status| status.running && status.generation < 130 && status.population > 0);
}

#[test]
fn only_an_edited_world_is_autosaved() {
    for is_edited in [false, true] {
        let mut fixture = WorkerFixture::new(cpu(), soup(64));
        if is_edited {
            let edits = vec![invert(3)];
            fixture.send(Command::Edit { step: 9, edits });
        }
        fixture.worker.set_view(VIEW);
        fixture.worker.close().unwrap();
        assert_eq!(
            fixture.saves.load(AUTOSAVE).ok().map(|snapshot| snapshot.header.view),
            is_edited.then_some(Some(VIEW))
        );
    }
}

#[test]
fn a_world_knows_the_save_that_it_came_from() {
    let mut fixture = WorkerFixture::new(cpu(), soup(64));
    for name in ["first", "second"] {
        fixture.send_task(Task::Save { name: name.into() });
        fixture.wait_until(|status| status.save_name.as_deref() == Some(name));
    }
    for (origin, name) in [(WorldOrigin::Save("first".into()), Some("first")), (WorldOrigin::Nothing, None)] {
        fixture.send_task(Task::Open(OpenRequest {
            start: StartOptions { origin, ..Default::default() },
            ..Default::default()
        }));
        fixture.wait_until(|status| status.save_name.as_deref() == name);
    }
}

#[test]
fn a_failed_open_keeps_the_world_running() {
    let mut fixture = WorkerFixture::new(cpu(), soup(64));
    fixture.send(Command::ToggleRun);
    let start = StartOptions { origin: WorldOrigin::Save("missing".into()), ..Default::default() };
    fixture.send_task(Task::Open(OpenRequest { start, chosen: true, ..Default::default() }));
    fixture.expect_event(|event| matches!(event, Event::Notice(Severity::Error, _)).then_some(()));
    fixture.wait_until(|status| status.generation >= 2);
    assert!(
        fixture.status.running
            && fixture.status.world.topology.width() == Some(64)
            && !fixture.status.can_undo
    );
}

#[test]
fn resizing_asks_before_it_cuts_and_can_be_undone() {
    let mut fixture = WorkerFixture::new(cpu(), soup(64));
    let before = fixture.rle();
    let population = fixture.status.population.clone();
    let resize = |side, may_cut| Task::Reshape {
        topology: Topology::with_dead_edges(Size { width: side, height: side }),
        may_cut,
    };
    fixture.send_task(resize(1000, false));
    fixture.wait_until(|status| status.world.topology.width() == Some(1000));
    assert_eq!(fixture.status.population, population);
    fixture.send_task(resize(20, false));
    let lost = fixture
        .expect_event(|event| if let Event::WouldCut { lost, .. } = event { Some(lost) } else { None });
    fixture.send_task(resize(20, true));
    fixture.wait_until(|status| status.world.topology.width() == Some(20));
    assert_eq!(fixture.status.population, population.saturating_sub(&lost));
    fixture.send(Command::Undo);
    fixture.send(Command::Undo);
    fixture.wait_until(|status| status.world.topology.width() == Some(64));
    assert_eq!(fixture.rle(), before);
}

#[test]
fn a_long_seek_can_be_cancelled() {
    let mut fixture = WorkerFixture::new(cpu(), soup(512));
    fixture.send(Command::Seek((1 << 60).into()));
    fixture.wait_until(|status| status.generation > 0);
    assert!(fixture.worker.progress().is_some());
    fixture.worker.control(Control::Cancel);
    fixture.send(Command::BackToStart);
    fixture.wait_until(|status| status.generation == 0);
}

#[test]
fn the_start_is_reached_across_a_resize() {
    let mut fixture = WorkerFixture::new(cpu(), soup(64));
    let start = fixture.rle();
    fixture.send(Command::Seek(30.into()));
    fixture.send_task(Task::Reshape {
        topology: Topology::with_dead_edges(Size { width: 200, height: 100 }),
        may_cut: false,
    });
    fixture.send(Command::Step);
    fixture.wait_until(|status| status.generation == 31);
    let end = fixture.rle();
    fixture.send(Command::BackToStart);
    fixture.wait_until(|status| status.generation == 0);
    assert_eq!(fixture.rle(), start);
    fixture.send(Command::Seek(31.into()));
    fixture.wait_until(|status| status.generation == 31);
    assert_eq!(fixture.rle(), end);
}

#[test]
fn an_edit_is_autosaved_without_any_further_request() {
    let fixture = WorkerFixture::new(cpu(), soup(64));
    fixture.send(Command::Edit { step: 9, edits: vec![invert(3)] });
    let started = Instant::now();
    while fixture.saves.load(AUTOSAVE).is_err() {
        assert!(started.elapsed() < TIMEOUT);
        std::thread::sleep(Duration::from_millis(50));
    }
}

#[test]
fn closing_ends_an_endless_seek_and_keeps_the_edit_that_waited_for_it() {
    let mut fixture = WorkerFixture::new(cpu(), soup(512));
    fixture.send(Command::Seek((1 << 60).into()));
    fixture.wait_until(|status| status.generation > 0);
    let rule = crate::life::world::reference::rule("B36/S23");
    fixture.send(Command::Edit { step: 9, edits: vec![Edit::Rule(rule.clone())] });
    fixture.worker.close().unwrap();
    let metadata = fixture.saves.load(AUTOSAVE).unwrap().header.metadata;
    assert!(metadata.world.rule == rule && metadata.generation >= fixture.status.generation);
}

/// Makes a fixed series of edits and seeks, with `fault` in the middle. Returns the final cells as RLE, and
/// the kind of back end.
fn run_with_a_fault(backends: Backends, fault: impl FnOnce(&mut WorkerFixture)) -> (String, &'static str) {
    let mut fixture = WorkerFixture::new(backends, soup(200));
    fixture.send(Command::Seek(20.into()));
    let edits = vec![invert(50)];
    fixture.send(Command::Edit { step: 9, edits });
    fixture.send(Command::Seek(40.into()));
    fixture.wait_until(|status| status.generation == 40);
    fault(&mut fixture);
    fixture.send(Command::Seek(60.into()));
    fixture.wait_until(|status| status.generation == 60);
    (fixture.rle(), fixture.status.backend.kind())
}

#[test]
fn no_cell_is_lost_when_the_device_fails_or_runs_out_of_memory() {
    let (expected, _) = run_with_a_fault(cpu(), |_| {});
    let lose: fn(&Gpu) = |gpu| gpu.device.destroy();
    // Software adapters never run out of memory, so that fault is injected.
    let exhaust: fn(&Gpu) = |gpu| drop(gpu.report(crate::shared::gpu::DeviceFault::OutOfMemory));
    for (fault, choice, kind) in [(lose, BackendChoice::Gpu, "gpu"), (exhaust, BackendChoice::Auto, "cpu")] {
        let gpu = Gpu::private_for_tests(Default::default());
        let outcome = run_with_a_fault(on(&gpu, choice), |fixture| {
            fault(&gpu);
            gpu.wait(gpu.submit([])).unwrap_err();
            fixture.worker.control(Control::Recover(Gpu::for_tests()));
            fixture.expect_notice("life-recovered");
        });
        assert_eq!(outcome, (expected.clone(), kind));
    }
}
