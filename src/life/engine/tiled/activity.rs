//! Tracking which tiles can sleep, and which must be woken or created.
//!
//! Suppose that a pass of depth d left unchanged all cells within d times the rule's reach of some cell. Then the next
//! pass of that depth leaves that cell unchanged too, so only the surroundings of a change need to be stepped. The
//! argument fails when the depth or the rule changes. Every live cell then counts as a change, as if the world had been
//! empty before.
//!
//! With *paired* passes, a change is instead a cell that differs from what it was two passes ago. The same argument
//! then shows that, away from changes, the next pass would only restore the *back copy*, which is the copy of a tile
//! that is not in front. So a tile whose period divides 2d sleeps, and swapping its copies advances it. Cells that
//! were *disturbed*, for instance by an edit, did not come from the back copy, and count as changed for two passes.
//!
//! A tile's *dirty* area is the part that the current pass has to compute. The [glossary](super) defines pass, depth,
//! sleep, report, front copy and seam.

use super::area::Area;
use super::map::{NO_TILE, Slot, TileMap};
use super::store::{AgeCounts, AwakeTile, TileReport};
use super::tiling::TileAt;
use crate::life::engine::fault::Fault;
use crate::life::world::Transform;

/// The population of one copy of a tile, and the bounds of its live cells.
#[derive(Clone, Copy, Default)]
struct Contents {
    population: u32,
    ages: AgeCounts,
    live: Area,
}

#[derive(Clone, Copy, Default)]
struct TileState {
    /// `Activity::front` is the index of the front copy. In the other entry, an awake tile may have an
    /// outdated population and bounds that are too wide.
    copies: [Contents; 2],
    changed: Area,
    /// The part of `changed` that no pass has caused.
    disturbed: Area,
    /// This is empty if the tile sleeps.
    dirty: Area,
    /// The report on the result of the current pass, once the tile has been stepped.
    stepped: Option<TileReport>,
    /// Whether the tile is in `Activity::waiting`.
    is_waiting: bool,
}

impl TileState {
    fn is_occupied(&self) -> bool {
        self.copies.iter().any(|copy| copy.population > 0)
    }
}

#[derive(Default)]
pub struct Activity {
    /// Indexed by slot.
    states: Vec<TileState>,
    front: usize,
    /// The sums over `TileState::copies`.
    populations: [u64; 2],
    in_even_states: [u64; 2],
    occupied_count: usize,
    /// The tiles that have a change.
    changed: Vec<Slot>,
    /// The depth of the passes that are known to need no stepping except near the `changed` tiles' changes.
    depth: Option<u32>,
    is_paired: bool,
    /// The passes finished since the depth was set.
    passes_at_depth: u64,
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
        self.populations[self.front]
    }

    pub fn in_even_states(&self) -> u64 {
        self.in_even_states[self.front]
    }

    pub fn report(&self, slot: Slot) -> TileReport {
        let Some(state) = self.states.get(slot as usize) else { return TileReport::default() };
        let Contents { population, ages, live } = state.copies[self.front];
        TileReport { population, ages, live, changed: state.changed }
    }

    pub fn occupied(&self) -> impl Iterator<Item = (Slot, TileReport)> {
        let slots = 0..self.states.len() as Slot;
        slots.map(|slot| (slot, self.report(slot))).filter(|(_, report)| report.population > 0)
    }

    /// Returns the number of tiles in which either copy has a live cell.
    pub fn occupied_count(&self) -> usize {
        self.occupied_count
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

    pub fn is_paired(&self) -> bool {
        self.is_paired
    }

    pub fn passes_at_depth(&self) -> u64 {
        self.passes_at_depth
    }

    /// Returns a number of generations after which every cell will be as it is now, if all tiles sleep.
    pub fn period(&self) -> Option<u32> {
        let depth = self.depth.filter(|_| self.changed.is_empty())?;
        Some(if self.is_paired { 2 * depth } else { depth })
    }

    pub fn forget_depth(&mut self) {
        self.depth = None;
    }

    /// Starts using passes of `depth`, for which every live cell of either copy counts as disturbed.
    pub fn set_depth(&mut self, depth: u32, is_paired: bool) {
        self.depth = Some(depth);
        self.is_paired = is_paired;
        self.passes_at_depth = 0;
        for slot in 0..self.states.len() {
            let TileState { copies: [one, other], changed, .. } = self.states[slot];
            self.disturb(slot as Slot, one.live.union(other.live).union(changed));
        }
    }

    pub fn disturb(&mut self, slot: Slot, area: Area) {
        let state = self.state(slot);
        state.disturbed = state.disturbed.union(area);
        self.add_change(slot, area);
    }

    /// Records an edit of the area `report.changed`. An unfinished pass will step its surroundings again.
    pub fn record_edit(&mut self, slot: Slot, report: TileReport) {
        if !self.awake.is_empty() && !report.changed.is_empty() {
            self.edits.push((slot, report.changed));
        }
        self.set_contents(slot, self.front, report);
        self.disturb(slot, report.changed);
    }

    /// Records that the back copy of a tile now holds a result that is of no use. `report` describes that result,
    /// compared with the front copy.
    pub fn record_discarded(&mut self, slot: Slot, report: TileReport) {
        let back = 1 - self.front;
        let old_back = self.state(slot).copies[back].live;
        self.disturb(slot, if self.is_paired { old_back.union(report.live) } else { report.changed });
    }

    fn add_change(&mut self, slot: Slot, area: Area) {
        let state = self.state(slot);
        let is_first = state.changed.is_empty() && !area.is_empty();
        state.changed = state.changed.union(area);
        if is_first {
            self.changed.push(slot);
        }
    }

    fn set_contents(
        &mut self,
        slot: Slot,
        copy: usize,
        TileReport { population, ages, live, .. }: TileReport,
    ) {
        let state = self.state(slot);
        let was_occupied = state.is_occupied();
        let before = std::mem::replace(&mut state.copies[copy], Contents { population, ages, live });
        let is_occupied = state.is_occupied();
        self.populations[copy] =
            self.populations[copy] - u64::from(before.population) + u64::from(population);
        self.in_even_states[copy] += u64::from(ages.in_even_states);
        self.in_even_states[copy] -= u64::from(before.ages.in_even_states);
        self.occupied_count = self.occupied_count + usize::from(is_occupied) - usize::from(was_occupied);
    }

    fn state(&mut self, slot: Slot) -> &mut TileState {
        if slot as usize >= self.states.len() {
            self.states.resize(slot as usize + 1, TileState::default());
        }
        &mut self.states[slot as usize]
    }

    /// Begins a pass over all cells that are at most `reach` cells from a change.
    pub fn wake(&mut self, map: &mut TileMap, reach: u32) -> Result<(), Fault> {
        self.edits.clear();
        self.edits.extend(self.changed.iter().map(|slot| (*slot, self.states[*slot as usize].changed)));
        self.wake_around_edits(map, reach)
    }

    /// Begins a pass over every tile in use.
    pub fn wake_all(&mut self, map: &TileMap) {
        map.all().for_each(|slot| self.wake_tile(slot, map.inside(slot)));
        self.waiting.sort_unstable();
        self.last_awake = self.awake.len();
    }

    /// Adds to the current pass all cells that are at most `reach` cells from the recorded edits.
    pub fn wake_around_edits(&mut self, map: &mut TileMap, reach: u32) -> Result<(), Fault> {
        let mut changes = std::mem::take(&mut self.edits);
        let mut at_edges = Vec::new();
        let waiting = self.waiting.len();
        for (slot, change) in changes.drain(..) {
            let reached = change.grown(reach as i32);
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
        // `down` and `right` are the offsets of another tile. Only a rule of long range reaches past the nearest ones.
        for down in reached.top.div_euclid(tiling.height)..=(reached.bottom - 1).div_euclid(tiling.height) {
            for right in reached.left.div_euclid(tiling.width)..=(reached.right - 1).div_euclid(tiling.width)
            {
                let tile = map.tile(slot);
                let at = TileAt { row: tile.at.row + i64::from(down), col: tile.at.col + i64::from(right) };
                let near =
                    match tile.near.get((down + 1) as usize).and_then(|row| row.get((right + 1) as usize)) {
                        None | Some(&NO_TILE) => map.get_or_create(at),
                        Some(near) => *near,
                    };
                let there = reached.moved(-right * tiling.width, -down * tiling.height);
                self.wake_tile(near, there.intersection(tiling.area()));
            }
        }
    }

    /// Adds `area` to the dirty area of a tile, and queues the tile for stepping.
    fn wake_tile(&mut self, slot: Slot, area: Area) {
        let state = self.state(slot);
        let was_asleep = state.dirty.is_empty();
        let was_waiting = std::mem::replace(&mut state.is_waiting, true);
        state.dirty = state.dirty.union(area);
        if was_asleep {
            self.awake.push(slot);
        }
        if !was_waiting {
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

    pub fn record_stepped(&mut self, slot: Slot, mut report: TileReport) {
        let stepped = &mut self.states[slot as usize].stepped;
        // If an edit has sent the tile through a paired pass again, its result was compared only with the first one.
        if let Some(first) = stepped.filter(|_| self.is_paired) {
            report.changed = report.changed.union(first.changed);
        }
        *stepped = Some(report);
    }

    /// Whether the sleeping tiles are empty, whichever of their copies is in front.
    pub fn lives_only_awake(&self) -> bool {
        (0..2).all(|copy| self.is_empty_where_asleep(copy))
    }

    fn is_empty_where_asleep(&self, copy: usize) -> bool {
        let populations = self.awake.iter().map(|slot| self.states[*slot as usize].copies[copy].population);
        populations.map(u64::from).sum::<u64>() == self.populations[copy]
    }

    /// Whether the world is empty after the current pass. No tile may be waiting.
    pub fn pass_leaves_nothing(&self) -> bool {
        let mut results = self.awake.iter().filter_map(|slot| self.states[*slot as usize].stepped);
        results.all(|report| report.population == 0) && self.is_empty_where_asleep(1 - self.front)
    }

    /// Makes the reports of the current pass those of the world. Every changed tile must have been in the pass.
    pub fn finish_pass(&mut self) {
        self.changed.clear();
        self.front = 1 - self.front;
        self.passes_at_depth += 1;
        let mut awake = std::mem::take(&mut self.awake);
        for slot in awake.drain(..) {
            let state = &mut self.states[slot as usize];
            let stepped = state.stepped.take().expect("every awake tile has been stepped");
            let disturbed = std::mem::take(&mut state.disturbed);
            state.dirty = Area::EMPTY;
            state.changed = Area::EMPTY;
            self.set_contents(slot, self.front, stepped);
            self.add_change(slot, stepped.changed);
            if self.is_paired {
                self.add_change(slot, disturbed);
            } else {
                self.set_contents(slot, 1 - self.front, stepped);
            }
        }
        self.awake = awake;
    }

    /// Takes the reports of several paired passes, and queues the same tiles for one more, for which they must have
    /// been woken too. The reports do not say which tiles can sleep, but that last pass will.
    pub fn continue_after_passes(&mut self, passes: u32) {
        self.front = (self.front + passes as usize) % 2;
        self.passes_at_depth += u64::from(passes);
        for index in 0..self.awake.len() {
            let slot = self.awake[index];
            let state = &mut self.states[slot as usize];
            let stepped = state.stepped.take().expect("every awake tile has been stepped");
            let dirty = state.dirty;
            state.disturbed = Area::EMPTY;
            // No report describes the back copy, which the passes may have filled anywhere in the dirty area.
            let back = &mut state.copies[1 - self.front];
            back.live = back.live.union(dirty);
            self.set_contents(slot, self.front, stepped);
            self.add_change(slot, dirty);
            self.wake_tile(slot, dirty);
        }
        self.waiting.sort_unstable();
    }

    /// Counts all that the current pass may change as disturbed.
    pub fn disturb_dirty_areas(&mut self) {
        for index in 0..self.awake.len() {
            let slot = self.awake[index];
            self.disturb(slot, self.states[slot as usize].dirty);
        }
    }

    /// Discards the current pass. Where a discarded result has changed the back copy, the tile is disturbed, because
    /// it may sleep only while that copy holds what the next pass would compute.
    pub fn abandon_pass(&mut self) {
        for slot in std::mem::take(&mut self.awake) {
            let state = self.state(slot);
            let stepped = state.stepped.take().unwrap_or_default();
            state.dirty = Area::EMPTY;
            state.is_waiting = false;
            self.disturb(slot, stepped.changed);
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

    /// Releases every tile that has no live cell in either copy, and no change.
    pub fn release_all_idle_tiles(&mut self, map: &mut TileMap) {
        let is_needed = |state: &TileState| state.is_occupied() || !state.changed.is_empty();
        let idle: Vec<_> =
            map.all().filter(|slot| !self.states.get(*slot as usize).is_some_and(is_needed)).collect();
        idle.into_iter().for_each(|slot| map.release(slot));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::engine::tiled::tiling::Tiling;
    use crate::life::world::Topology;

    /// Cells that several paired passes have left in the back copy may vanish under a discarded result. If the tile
    /// then slept, swapping its copies would bring back the front copy's cells.
    #[test]
    fn a_tile_stays_awake_after_its_unreported_back_copy_is_overwritten() {
        let mut map = TileMap::new(Topology::PLANE, Tiling::GPU);
        let slot = map.get_or_create(TileAt::default());
        let spot = Area { left: 100, top: 100, right: 103, bottom: 103 };
        let mut activity = Activity::default();
        activity.set_depth(15, true);
        activity.disturb(slot, spot);
        let mut step = |activity: &mut Activity, reach, report| {
            activity.wake(&mut map, reach).unwrap();
            activity.take_waiting(usize::MAX);
            activity.record_stepped(slot, report);
        };
        step(
            &mut activity,
            45,
            TileReport { population: 2, live: spot, changed: spot, ..TileReport::default() },
        );
        activity.continue_after_passes(2);
        activity.abandon_pass();
        activity.record_discarded(slot, TileReport::default());
        step(&mut activity, 15, TileReport::default());
        activity.finish_pass();
        assert!(activity.report(slot).changed.holds(spot));
    }
}
