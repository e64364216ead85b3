//! The named places of a world. They are saved with it, and are no part of its history.

use std::sync::Arc;

use super::branch::SaveState;
use super::reshape::moved_spot;
use super::state::Document;
use crate::life::engine::Fault;
use crate::life::store::Bookmark;
use crate::life::world::Topology;

/// A list for each shape that the world has had, since undo and the timeline pass between them.
#[derive(Default)]
pub struct Bookmarks(Vec<(Topology, Arc<[Bookmark]>)>);

impl Bookmarks {
    pub fn new(topology: Topology, list: Vec<Bookmark>) -> Self {
        Self(vec![(topology, list.into())])
    }

    fn set(&mut self, topology: Topology, list: Arc<[Bookmark]>) {
        self.0.retain(|(shape, _)| *shape != topology);
        self.0.push((topology, list));
    }
}

impl Document {
    pub(super) fn bookmarks(&self) -> Arc<[Bookmark]> {
        let topology = self.timeline.engine.world().topology;
        let found = self.branch().bookmarks.0.iter().find(|(shape, _)| *shape == topology);
        found.map(|(_, list)| Arc::clone(list)).unwrap_or_default()
    }

    pub(super) fn set_bookmarks(&mut self, list: Arc<[Bookmark]>) {
        if list == self.bookmarks() {
            return;
        }
        let (topology, branch) = (self.timeline.engine.world().topology, self.branch_mut());
        branch.bookmarks.set(topology, list);
        branch.save_state = SaveState::On;
        self.autosaves.forget_saved();
    }

    /// Call before the pattern moves into a world of the shape `to`. The bookmarks go with it.
    pub(super) fn carry_bookmarks(&mut self, to: Topology) -> Result<(), Fault> {
        let (mut list, from) = (self.bookmarks().to_vec(), self.timeline.engine.world().topology);
        if !list.is_empty() {
            let bounds = self.timeline.engine.bounds_across_seams()?.unwrap_or(from.extent());
            for Bookmark { view, .. } in &mut list {
                view.centre = moved_spot(view.centre, bounds, from, to);
            }
        }
        self.branch_mut().bookmarks.set(to, list.into());
        Ok(())
    }
}
