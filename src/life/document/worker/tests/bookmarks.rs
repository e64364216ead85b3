//! Bookmarks belong to their world, wherever that goes.

use super::*;
use crate::life::store::Bookmark;

impl Rig {
    fn bookmark(&mut self, centre: Spot) {
        let bookmarks = [Bookmark::new("here", SavedView { centre, ..VIEW })].into();
        self.worker.control(Control::SetBookmarks { branch: self.status.branch, bookmarks });
        self.until(|status| status.bookmarks.len() == 1);
    }
}

#[test]
fn a_bookmark_alone_is_worth_an_autosave_and_comes_back_with_its_world() {
    let mut rig = Rig::new(cpu(), soup(64));
    rig.bookmark(Spot::ORIGIN);
    let bookmarks = Arc::clone(&rig.status.bookmarks);
    rig.task(Task::Open(Opening { start: library("glider"), chosen: true, ..Default::default() }));
    rig.until(|status| status.population == 5);
    assert!(rig.status.bookmarks.is_empty());
    rig.send(Command::Undo);
    rig.until(|status| status.bookmarks == bookmarks);
    rig.worker.close().unwrap();
    assert_eq!(rig.saves.load(AUTOSAVE).unwrap().header.bookmarks, *bookmarks);
}

#[test]
fn a_bookmark_stays_on_its_pattern_in_a_world_of_another_shape() {
    let mut rig = Rig::new(cpu(), library("glider"));
    let corner = rig.bounds().unwrap().top_left();
    rig.bookmark(corner);
    for topology in [Topology::torus(Size { width: 40, height: 30 }), Topology::PLANE] {
        rig.reshape(topology);
        assert_eq!(rig.bounds().unwrap().top_left(), rig.status.bookmarks[0].view.centre);
    }
    rig.send(Command::Undo);
    rig.until(|status| status.world.topology != Topology::PLANE);
    assert_eq!(rig.bounds().unwrap().top_left(), rig.status.bookmarks[0].view.centre);
}
