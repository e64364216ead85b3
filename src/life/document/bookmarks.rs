//! The named places of a world. They are saved with the world, but undo does not affect them.

use std::sync::Arc;

use super::reshape::moved_pos;
use crate::life::engine::{Engine, Fault};
use crate::life::store::Bookmark;
use crate::life::world::Topology;

/// One list for each topology that the world has had, because undo and seeking can return to an earlier
/// topology, where the same places have other coordinates.
#[derive(Default)]
pub struct Bookmarks(Vec<(Topology, Arc<[Bookmark]>)>);

impl Bookmarks {
    pub fn new(topology: Topology, list: Vec<Bookmark>) -> Self {
        Self(vec![(topology, list.into())])
    }

    pub fn get(&self, topology: Topology) -> Arc<[Bookmark]> {
        let found = self.0.iter().find(|(listed, _)| *listed == topology);
        found.map(|(_, list)| Arc::clone(list)).unwrap_or_default()
    }

    pub fn set(&mut self, topology: Topology, list: Arc<[Bookmark]>) {
        self.0.retain(|(listed, _)| *listed != topology);
        self.0.push((topology, list));
    }

    /// Gives the topology `to` the bookmarks of `from`, if there are any, each at the same distance from the middle.
    pub fn follow_middle(&mut self, from: Topology, to: Topology) {
        let mut list = self.get(from).to_vec();
        let [before, after] = [from, to].map(|topology| topology.extent().middle_cell());
        for Bookmark { view, .. } in &mut list {
            view.centre = view.centre.moved(after.col - before.col, after.row - before.row);
        }
        if !list.is_empty() {
            self.set(to, list.into());
        }
    }

    /// Makes the list for the topology `to`, in which each bookmark keeps its place on the pattern. Call
    /// this before the pattern of `engine` is moved there.
    pub fn follow_reshape(&mut self, engine: &mut Engine, to: Topology) -> Result<(), Fault> {
        let from = engine.world().topology;
        let mut list = self.get(from).to_vec();
        if !list.is_empty() {
            let bounds = engine.bounds_across_seams()?.unwrap_or(from.extent());
            for Bookmark { view, .. } in &mut list {
                view.centre = moved_pos(view.centre, bounds, from, to);
            }
        }
        self.set(to, list.into());
        Ok(())
    }
}
