//! Tracking which tiles can sleep, and which must be woken or created.
//!
//! Suppose that a pass of depth d left unchanged all cells within distance d of some cell. Then the next pass of
//! that depth leaves that cell unchanged too, so only the surroundings of a change need to be stepped. The argument
//! fails when the depth or the rule changes. Every live cell then counts as a change, as if the world had been
//! empty before.
//!
//! A tile's *dirty* area is the part that the current pass can change. The [glossary](super) defines pass, depth,
//! sleep, report, front copy and seam.

use super::area::Area;
use super::map::{NO_TILE, Slot, TileMap};
use super::store::{AwakeTile, TileReport};
use super::tiling::RULE_RANGE;
use super::tiling::TileAt;
use crate::life::engine::fault::Fault;
use crate::life::world::Transform;

#[derive(Clone, Copy, Default)]
struct TileState {
    /// The report on the tile's front copy.
    report: TileReport,
    /// The area that the current pass can change. It is empty if the tile sleeps.
    dirty: Area,
    /// The report on the result of the current pass, once the tile has been stepped.
    stepped: Option<TileReport>,
    /// Whether the tile is in `Activity::waiting`.
    is_waiting: bool,
}

#[derive(Default)]
pub struct Activity {
    /// Indexed by slot.
    states: Vec<TileState>,
    population: u64,
    occupied_count: usize,
    /// The tiles whose report has a change.
    changed: Vec<Slot>,
    /// The depth of the passes that are known to change nothing except near the `changed` tiles' changes.
    depth: Option<u32>,
    /// The tiles of the current pass.
    awake: Vec<Slot>,
    /// The awake tiles that have not been stepped yet.
    waiting: Vec<Slot>,
    /// The changes whose surroundings are still to be woken: edits made since the current pass began.
    edits: Vec<(Slot, Area)>,
    /// How many tiles were awake in the most recent pass.
    last_awake: usize,
}

impl Activity {
    pub fn population(&self) -> u64 {
        self.population
    }

    pub fn report(&self, slot: Slot) -> TileReport {
        self.states.get(slot as usize).map_or_else(TileReport::default, |state| state.report)
    }

    pub fn occupied(&self) -> impl Iterator<Item = (Slot, TileReport)> {
        (0..)
            .zip(&self.states)
            .map(|(slot, state)| (slot, state.report))
            .filter(|(_, report)| report.population > 0)
    }

    pub fn changed(&self) -> &[Slot] {
        &self.changed
    }

    pub fn last_awake(&self) -> usize {
        self.last_awake
    }

    pub fn waiting_count(&self) -> usize {
        self.waiting.len()
    }

    pub fn depth(&self) -> Option<u32> {
        self.depth
    }

    pub fn forget_depth(&mut self) {
        self.depth = None;
    }

    /// Starts using passes of `depth`, for which every live cell counts as changed.
    pub fn set_depth(&mut self, depth: u32) {
        self.depth = Some(depth);
        for slot in 0..self.states.len() as Slot {
            self.mark_changed(slot, self.report(slot).live);
        }
    }

    pub fn mark_changed(&mut self, slot: Slot, area: Area) {
        let report = self.report(slot);
        self.set_report(slot, TileReport { changed: report.changed.union(area), ..report });
    }

    /// Records an edit of the area `report.changed`. An unfinished pass will step its surroundings again.
    pub fn record_edit(&mut self, slot: Slot, report: TileReport) {
        if !self.awake.is_empty() && !report.changed.is_empty() {
            self.edits.push((slot, report.changed));
        }
        self.set_report(
            slot,
            TileReport { changed: report.changed.union(self.report(slot).changed), ..report },
        );
    }

    fn set_report(&mut self, slot: Slot, report: TileReport) {
        let before = std::mem::replace(&mut self.state(slot).report, report);
        self.population = self.population - u64::from(before.population) + u64::from(report.population);
        self.occupied_count += usize::from(report.population > 0);
        self.occupied_count -= usize::from(before.population > 0);
        if before.changed.is_empty() && !report.changed.is_empty() {
            self.changed.push(slot);
        }
    }

    fn state(&mut self, slot: Slot) -> &mut TileState {
        if slot as usize >= self.states.len() {
            self.states.resize(slot as usize + 1, TileState::default());
        }
        &mut self.states[slot as usize]
    }

    /// Begins a pass over all cells that can change within `reach` generations. `reach` is at most `Tiling::reach`.
    pub fn wake(&mut self, map: &mut TileMap, reach: u32) -> Result<(), Fault> {
        self.edits.clear();
        self.edits
            .extend(self.changed.iter().map(|slot| (*slot, self.states[*slot as usize].report.changed)));
        self.wake_around_edits(map, reach)
    }

    /// Begins a pass over every tile in use.
    pub fn wake_all(&mut self, map: &TileMap) {
        map.all().for_each(|slot| self.wake_tile(slot, map.inside(slot)));
        self.waiting.sort_unstable();
        self.last_awake = self.awake.len();
    }

    /// Adds to the current pass all cells that the recorded edits can affect within `reach` generations.
    pub fn wake_around_edits(&mut self, map: &mut TileMap, reach: u32) -> Result<(), Fault> {
        let mut changes = std::mem::take(&mut self.edits);
        let mut at_edges = Vec::new();
        let waiting = self.waiting.len();
        for (slot, change) in changes.drain(..) {
            let reached = change.grown(reach as i32 * RULE_RANGE as i32);
            let world = map.tile(slot).world;
            self.wake_on_grid(map, slot, reached.intersection(world));
            if !world.holds(reached) {
                at_edges.push(reached.rect(map.corner(slot)));
            }
        }
        self.edits = changes;
        // A small, busy world is entirely awake by now. Its seams are then skipped, because a change in a tiny world
        // may cross them very many times within `reach`.
        let is_all_dirty = |slot: &Slot| self.states[*slot as usize].dirty == map.inside(*slot);
        if self.waiting.len() as u128 == map.tiles_to_cover_world() && self.waiting.iter().all(is_all_dirty) {
            at_edges.clear();
        }
        let topology = map.topology;
        let tiling = map.tiling;
        for reached in at_edges {
            if topology.is_past_limit(reached) {
                return Err(Fault::PastLimit);
            }
            for piece in topology.pieces(reached).filter(|piece| piece.to_copy != Transform::IDENTITY) {
                tiling
                    .under(piece.rect)
                    .for_each(|at| self.wake_tile(map.get_or_create(at), tiling.part(at, piece.rect)));
            }
        }
        if self.waiting.len() > waiting {
            self.waiting.sort_unstable();
        }
        self.last_awake = self.awake.len();
        Ok(())
    }

    /// Wakes the tiles under `reached`, which is relative to the tile in `slot` and lies inside the world.
    fn wake_on_grid(&mut self, map: &mut TileMap, slot: Slot, reached: Area) {
        let tiling = map.tiling;
        // `down` and `right` are the offsets of a neighbouring tile: -1, 0 or 1.
        for down in -i32::from(reached.top < 0)..=i32::from(reached.bottom > tiling.height) {
            for right in -i32::from(reached.left < 0)..=i32::from(reached.right > tiling.width) {
                let tile = map.tile(slot);
                let at = TileAt { row: tile.at.row + i64::from(down), col: tile.at.col + i64::from(right) };
                let near = match tile.near[(down + 1) as usize][(right + 1) as usize] {
                    NO_TILE => map.get_or_create(at),
                    near => near,
                };
                let there = reached.moved(-right * tiling.width, -down * tiling.height);
                self.wake_tile(near, there.intersection(tiling.area()));
            }
        }
    }

    /// Adds `area` to the dirty area of a tile, and queues the tile for stepping.
    fn wake_tile(&mut self, slot: Slot, area: Area) {
        let state = self.state(slot);
        let before = *state;
        state.dirty = state.dirty.union(area);
        state.is_waiting = true;
        if before.dirty.is_empty() {
            self.awake.push(slot);
        }
        if !before.is_waiting {
            self.waiting.push(slot);
        }
    }

    /// Removes and returns up to `count` of the waiting tiles, in ascending order of slots.
    pub fn take_waiting(&mut self, count: usize) -> Vec<AwakeTile> {
        let slots = self.waiting.drain(self.waiting.len().saturating_sub(count)..);
        let take = |slot: Slot| {
            let state = &mut self.states[slot as usize];
            state.is_waiting = false;
            AwakeTile { slot, dirty: state.dirty }
        };
        slots.map(take).collect()
    }

    pub fn record_stepped(&mut self, slot: Slot, report: TileReport) {
        self.states[slot as usize].stepped = Some(report);
    }

    /// Whether every live cell is in an awake tile.
    pub fn lives_only_awake(&self) -> bool {
        let populations = self.awake.iter().map(|slot| u64::from(self.report(*slot).population));
        populations.sum::<u64>() == self.population
    }

    /// Whether the world is empty after the current pass. No tile may be waiting.
    pub fn pass_leaves_nothing(&self) -> bool {
        let mut results = self.awake.iter().filter_map(|slot| self.states[*slot as usize].stepped);
        results.all(|report| report.population == 0) && self.lives_only_awake()
    }

    /// Makes the reports of the current pass those of the world. Every changed tile must have been in the pass.
    pub fn finish_pass(&mut self) {
        self.changed.clear();
        let mut awake = std::mem::take(&mut self.awake);
        for slot in awake.drain(..) {
            let state = self.state(slot);
            let stepped = state.stepped.take().unwrap_or(state.report);
            state.dirty = Area::EMPTY;
            state.report.changed = Area::EMPTY;
            self.set_report(slot, stepped);
        }
        self.awake = awake;
    }

    /// Discards the current pass. Where a discarded result differs from the front copy, the tile is marked as
    /// changed, because a tile may sleep only while its two copies are equal.
    pub fn abandon_pass(&mut self) {
        for slot in std::mem::take(&mut self.awake) {
            let state = self.state(slot);
            let stepped = state.stepped.unwrap_or_default();
            *state = TileState { report: state.report, ..TileState::default() };
            self.mark_changed(slot, stepped.changed);
        }
        self.waiting.clear();
    }

    /// Releases the slots of empty tiles, if there are enough of them to be worth the search. Call this between
    /// passes.
    pub fn release_idle_tiles(&mut self, map: &mut TileMap) {
        let empty_tiles = map.count() - self.occupied_count;
        // Awake tiles are often empty and still needed. The search visits every tile, so it also waits for a
        // surplus that grows with their number.
        let tolerated = self.last_awake + map.count() / 16 + 16;
        if empty_tiles > tolerated {
            self.release_all_idle_tiles(map);
        }
    }

    /// Releases every tile that is empty and did not change in the last pass.
    pub fn release_all_idle_tiles(&mut self, map: &mut TileMap) {
        let idle: Vec<_> = map.all().filter(|slot| self.report(*slot) == TileReport::default()).collect();
        idle.into_iter().for_each(|slot| map.release(slot));
    }
}
