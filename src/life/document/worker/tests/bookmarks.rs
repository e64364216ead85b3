//! Tests that bookmarks stay with their world through loads, undo and changes of topology.
//!
//! The tests drive a [`Worker`], the thread that owns the world, through a [`WorkerFixture`].

use super::*;
use crate::life::store::Bookmark;

impl WorkerFixture {
    fn add_bookmark(&mut self, centre: CellPos) {
        let bookmarks = [Bookmark::new("here", SavedView { centre, ..VIEW })].into();
        self.worker.control(Control::SetBookmarks { branch: self.status.branch, bookmarks });
        self.wait_until(|status| status.bookmarks.len() == 1);
    }
}

#[test]
fn a_bookmark_alone_causes_an_autosave_and_undo_restores_it_with_its_world() {
    let mut fixture = WorkerFixture::new(cpu(), soup(64));
    fixture.add_bookmark(CellPos::ORIGIN);
    let bookmarks = Arc::clone(&fixture.status.bookmarks);
    fixture.send_task(Task::Open(OpenRequest {
        start: library("glider"),
        chosen: true,
        ..Default::default()
    }));
    fixture.wait_until(|status| status.population == 5);
    assert!(fixture.status.bookmarks.is_empty());
    fixture.send(Command::Undo);
    fixture.wait_until(|status| status.bookmarks == bookmarks);
    fixture.worker.close().unwrap();
    assert_eq!(fixture.saves.load(AUTOSAVE).unwrap().header.bookmarks, *bookmarks);
}

#[test]
fn a_bookmark_stays_on_its_pattern_in_a_world_of_another_shape() {
    let mut fixture = WorkerFixture::new(cpu(), library("glider"));
    let corner = fixture.bounds().unwrap().top_left();
    fixture.add_bookmark(corner);
    for topology in [Topology::torus(Size { width: 40, height: 30 }), Topology::PLANE] {
        fixture.reshape(topology);
        assert_eq!(fixture.bounds().unwrap().top_left(), fixture.status.bookmarks[0].view.centre);
    }
    fixture.send(Command::Undo);
    fixture.wait_until(|status| status.world.topology != Topology::PLANE);
    assert_eq!(fixture.bounds().unwrap().top_left(), fixture.status.bookmarks[0].view.centre);
}
