//! Tests of going back in time after a save has been loaded.
//!
//! The tests drive a [`Worker`], the thread that owns the world, through a [`WorkerFixture`]. A *past* is the
//! starting pattern and the edits that a save stores.

use super::*;
use crate::life::engine::Fill;
use crate::life::world::{Density, Soup};

const GLIDER: &str = "bo$2bo$3o!";

fn saved(name: &str) -> StartOptions {
    StartOptions { origin: WorldOrigin::Save(name.into()), ..Default::default() }
}

impl WorkerFixture {
    /// Seeks to `generation`, and returns the cells as RLE, with the topology.
    fn seek_and_read(&mut self, generation: u64) -> (String, Topology) {
        self.send(Command::Seek(generation.into()));
        // This task is answered only after the seek has finished.
        self.bounds();
        self.wait_until(|status| status.generation == generation);
        (self.rle(), self.status.world.topology)
    }

    /// Closes the worker and opens its autosave in a new one, as restarting the program does.
    fn resume(&mut self) {
        self.worker.close().unwrap();
        let (wake, woken) = mpsc::channel();
        let waker = Waker::new(move || wake.send(()).unwrap_or_default());
        (self.worker, self.status) = Worker::start(cpu(), self.saves.clone(), waker, false).unwrap();
        self.woken = woken;
        self.send_task(Task::Open(OpenRequest { start: saved(AUTOSAVE), ..Default::default() }));
        self.wait_until(|status| status.population > 0);
    }
}

/// Returns a worker with a glider that has had every kind of edit on the way to generation 60.
fn edited() -> WorkerFixture {
    let mut fixture = WorkerFixture::new(cpu(), library("glider-lap"));
    let rect = Rect { col: 25, row: 25, size: Size { width: 9, height: 9 } };
    fixture.edit(vec![paste(GLIDER, 3, 9)]);
    fixture.seek_and_read(10);
    fixture.edit(vec![
        invert(3),
        Edit::Fill { rect, fill: Fill::Soup(Soup { density: Density::HALF, seed: 1 }) },
    ]);
    fixture.seek_and_read(20);
    fixture.edit(vec![Edit::Rule("B36/S23".parse().unwrap()), Edit::Fill { rect, fill: Fill::Dead }]);
    fixture.seek_and_read(30);
    fixture.reshape(Topology::torus(Size { width: 90, height: 70 }));
    fixture.seek_and_read(60);
    fixture
}

#[test]
fn the_timeline_is_the_same_after_several_resumes() {
    let mut fixture = edited();
    let mut timeline: Vec<_> =
        [0, 9, 10, 25, 30, 59, 60].map(|generation| (generation, fixture.seek_and_read(generation))).into();
    // Each round runs 20 generations further, up to `last`, with an edit halfway.
    for last in [80, 100] {
        fixture.resume();
        assert_eq!(fixture.status.timeline, Some([0.into(), (last - 20).into()]));
        assert!(!fixture.status.can_undo);
        fixture.send(Command::BackToStart);
        fixture.wait_until(|status| status.generation == 0);
        let (_, (first_rle, _)) = &timeline[0];
        assert_eq!(fixture.rle(), *first_rle);
        for (generation, expected) in &timeline {
            assert_eq!(&fixture.seek_and_read(*generation), expected, "at {generation}");
        }
        fixture.seek_and_read(last - 10);
        fixture.edit(vec![paste(GLIDER, last as i64 - 30, 3)]);
        timeline.extend([last - 10, last].map(|generation| (generation, fixture.seek_and_read(generation))));
    }
}

#[test]
fn undo_takes_back_a_load_with_its_past_and_redo_brings_both_again() {
    let mut fixture = edited();
    let first = fixture.seek_and_read(0);
    let last = fixture.seek_and_read(60);
    fixture.send_task(Task::Save { name: "work".into() });
    fixture.send_task(Task::Open(OpenRequest {
        start: library("block"),
        chosen: true,
        ..Default::default()
    }));
    fixture.send_task(Task::Open(OpenRequest { start: saved("work"), chosen: true, ..Default::default() }));
    fixture.send(Command::Undo);
    fixture.wait_until(|status| status.population == 4 && status.can_redo);
    fixture.send(Command::Redo);
    fixture.wait_until(|status| status.generation == 60);
    assert_eq!([fixture.seek_and_read(60), fixture.seek_and_read(0)], [last, first]);
}

#[test]
fn a_drawing_that_has_not_run_is_stored_once_and_is_the_start_later() {
    let mut fixture = WorkerFixture::new(cpu(), library("glider-lap"));
    fixture.edit(vec![paste(GLIDER, 3, 9)]);
    let drawing = fixture.seek_and_read(0);
    fixture.resume();
    assert_eq!(
        fixture.saves.load(AUTOSAVE).unwrap().header.past,
        crate::life::store::snapshot::past::Past::NotRun
    );
    fixture.seek_and_read(9);
    fixture.resume();
    assert_eq!(fixture.seek_and_read(0), drawing);
}

/// Replaying the stored edits must give the saved cells, in every later version of the program.
#[test]
fn the_pasts_of_version_4_still_lead_to_their_saves() {
    let fixtures = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    let entries =
        ["store-v4/worlds", "pasts"].iter().flat_map(|name| fixtures.join(name).read_dir().unwrap());
    let files: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    assert_eq!(files.len(), 5);
    for file in files {
        let mut fixture =
            WorkerFixture::new(cpu(), StartOptions { origin: WorldOrigin::File(file), ..Default::default() });
        let saved = fixture.seek_and_read(60);
        assert_ne!(fixture.seek_and_read(0), saved);
        // Seeking from the previous generation computes the last one, instead of restoring its checkpoint.
        fixture.seek_and_read(59);
        assert_eq!(fixture.seek_and_read(60), saved);
    }
}
