//! Finds out whether objects that each repeat alone ever interact.
//!
//! Each object has a *zone*: a rectangle that moves at its average velocity and holds every cell that it can
//! affect. Two objects can interact only while their zones overlap, and those times follow from their
//! velocities. Each such generation is an *encounter*, which is stepped in the scratch world to tell a near
//! miss from a hit. An object's *companions* have the same velocity as it and an overlapping zone, so they
//! stay near it for ever.
//!
//! A *ring* is an axis that wraps, because the world's edges on it are joined. The *scratch world* is an
//! empty world in which a few cells are stepped alone.

use std::collections::BTreeMap;
use std::ops::Range;

use num_integer::Integer;
use rustc_hash::FxHashMap;

use super::axis::{Axis, overlap, without_seam};
use super::rect_tree::RectTree;
use super::scratch::Interruption;
use super::shape_cache::{Fragment, ShapeCache};
use super::sparse_shape::Cell;
use super::velocity::Velocity;
use crate::life::analysis::common_period;
use crate::life::world::{CellPos, Rect};

/// The size of the cache of encounters. A full cache is emptied.
const MAX_ENCOUNTERS: usize = 1 << 15;

/// A generation in which some objects evolve differently together than they would alone.
pub struct Collision {
    /// The generation, relative to the current one. It is negative in the past.
    pub time: i128,
    /// The indices of the objects.
    pub members: Vec<usize>,
    /// Whether the objects stay at fixed distances, in which case they must be parts of one object.
    pub move_together: bool,
}

#[derive(Clone, Copy)]
pub enum TimeDirection {
    Future,
    Past,
}

/// An object in an encounter.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Participant {
    shape_id: usize,
    phase: u64,
    /// The corner of its phase 0, in the scratch world.
    corner: CellPos,
}

pub struct CollisionFinder<'a> {
    objects: &'a [Fragment],
    cache: &'a mut ShapeCache,
    /// For each shape id, the velocity and the zone relative to the object's corner.
    motions: FxHashMap<usize, (Velocity, Rect)>,
    /// The zones of all objects at time 0, by velocity.
    zones: BTreeMap<Velocity, RectTree>,
    /// Whether each encounter that has been tried was harmless.
    encounters: FxHashMap<Vec<Participant>, bool>,
}

impl<'a> CollisionFinder<'a> {
    pub fn new(objects: &'a [Fragment], cache: &'a mut ShapeCache) -> Self {
        let mut motions = FxHashMap::default();
        for object in objects {
            motions.entry(object.shape_id).or_insert_with(|| {
                let orbit = cache.orbit(object.shape_id);
                (
                    Velocity::of(orbit, cache.axes()),
                    orbit.envelope(cache.axes()).grown(cache.scratch.rule().reach()),
                )
            });
        }
        let mut finder =
            Self { objects, cache, motions, zones: BTreeMap::new(), encounters: FxHashMap::default() };
        let mut zones: BTreeMap<Velocity, Vec<(Rect, usize)>> = BTreeMap::new();
        for index in 0..objects.len() {
            zones.entry(finder.velocity(index)).or_default().push((finder.zone(index), index));
        }
        finder.zones = zones.into_iter().map(|(velocity, zones)| (velocity, RectTree::new(zones))).collect();
        finder
    }

    /// Returns the indices of the objects that move along an endless axis, or towards a dead edge.
    pub fn ships(&self) -> Vec<usize> {
        (0..self.objects.len()).filter(|index| !self.velocity(*index).is_zero()).collect()
    }

    fn velocity(&self, index: usize) -> Velocity {
        let (velocity, _) = self.motions[&self.objects[index].shape_id];
        velocity
    }

    /// Returns an object's zone at time 0.
    fn zone(&self, index: usize) -> Rect {
        let Fragment { shape_id, corner } = self.objects[index];
        let (_, zone) = self.motions[&shape_id];
        without_seam(self.cache.axes(), zone.moved(corner.col, corner.row))
    }

    fn companions(&self, index: usize) -> Vec<usize> {
        let zone = self.zone(index);
        let near = self.zones[&self.velocity(index)].find(|other| other.intersection(zone).is_some());
        near.into_iter().map(|(_, other)| other).filter(|other| *other != index).collect()
    }

    /// Returns the first collision of an object with its companions. If there is none in one common cycle,
    /// there never is.
    pub fn collision_with_companions(&mut self, index: usize) -> Result<Option<Collision>, Interruption> {
        let companions = self.companions(index);
        if companions.is_empty() {
            return Ok(None);
        }
        let (period, repetitions) = self.cycle_with(index, &companions).ok_or(Interruption::OutOfWork)?;
        for time in 0..i128::from(period) * i128::from(repetitions) {
            if let Some(members) = self.collision_at(time, index, &companions)? {
                return Ok(Some(Collision { time, members, move_together: repetitions == 1 }));
            }
        }
        Ok(None)
    }

    /// Returns the common period of an object and its companions, and the number of such periods after which
    /// they are also at the same distances again. That number is 1 unless they travel around a ring at
    /// different speeds.
    fn cycle_with(&self, index: usize, companions: &[usize]) -> Option<(u64, u64)> {
        let orbit = |index: usize| self.cache.orbit(self.objects[index].shape_id);
        let period = common_period(companions.iter().chain([&index]).map(|member| orbit(*member).period()))?;
        let mut repetitions = 1;
        for (axis, axis_kind) in self.cache.axes().into_iter().enumerate() {
            let Axis::Ring(length) = axis_kind else { continue };
            let moved = |index: usize| {
                i128::from(orbit(index).shift[axis]) * i128::from(period / orbit(index).period())
            };
            let drifts = companions.iter().map(|other| moved(*other) - moved(index));
            // After this many periods, every drift adds up to a whole number of turns around the ring.
            let divisor = drifts.fold(i128::from(length), |divisor, drift| divisor.gcd(&drift));
            repetitions = i128::from(length) / divisor;
        }
        Some((period, repetitions as u64))
    }

    /// Returns the collision nearest to the present between a ship and an object with another velocity. It
    /// searches this many `generations`: forwards from the current one, or backwards from the one before.
    pub fn collision_on_path(
        &mut self,
        ship: usize,
        direction: TimeDirection,
        generations: i128,
    ) -> Result<Option<Collision>, Interruption> {
        // The search runs in order of distance in time from the present, so that one loop serves both
        // directions.
        let (times, time_at): (_, fn(i128) -> i128) = match direction {
            TimeDirection::Future => (0..generations, |distance| distance),
            TimeDirection::Past => (-generations..0, |distance| -1 - distance),
        };
        let as_distances = |times: Range<i128>| match direction {
            TimeDirection::Future => times,
            TimeDirection::Past => -times.end..-times.start,
        };
        let mut waiting: Vec<_> =
            self.passes(ship, times).into_iter().map(|(times, other)| (as_distances(times), other)).collect();
        self.cache.scratch.spend(waiting.len() as u64)?;
        waiting.sort_unstable_by_key(|(distances, _)| std::cmp::Reverse(distances.start));

        let companions = self.companions(ship);
        // `passing` has the objects whose zones overlap the ship's at this distance, and `waiting` those that
        // will later, the nearest last.
        let mut passing: Vec<(Range<i128>, usize)> = Vec::new();
        let mut distance = 0;
        loop {
            passing.retain(|(distances, _)| distances.contains(&distance));
            if passing.is_empty() {
                let Some((next, _)) = waiting.last() else { return Ok(None) };
                distance = next.start;
            }
            while let Some(pass) = waiting.pop_if(|(distances, _)| distances.start <= distance) {
                passing.push(pass);
            }
            let others: Vec<_> =
                passing.iter().map(|(_, other)| *other).chain(companions.iter().copied()).collect();
            let time = time_at(distance);
            if let Some(members) = self.collision_at(time, ship, &others)? {
                return Ok(Some(Collision { time, members, move_together: false }));
            }
            distance += 1;
        }
    }

    /// Returns the objects with other velocities whose zones overlap the ship's within `times`, each with the
    /// times of the overlap.
    fn passes(&self, ship: usize, times: Range<i128>) -> Vec<(Range<i128>, usize)> {
        let zone = self.zone(ship);
        let velocity = self.velocity(ship);
        let mut passes = Vec::new();
        for (other_velocity, zones) in self.zones.iter().filter(|(other, _)| **other != velocity) {
            let relative = velocity.relative_to(*other_velocity);
            let overlap_with = |other: Rect| relative.times_of_overlap(zone, other, times.clone());
            let found = zones.find(|other| !overlap_with(other).is_empty());
            passes.extend(found.into_iter().map(|(other_zone, other)| (overlap_with(other_zone), other)));
        }
        passes
    }

    /// Checks the step from `time` to the next generation. If an object interacts with those of `others` that
    /// are near it, returns its index followed by theirs.
    fn collision_at(
        &mut self,
        time: i128,
        index: usize,
        others: &[usize],
    ) -> Result<Option<Vec<usize>>, Interruption> {
        self.cache.scratch.spend(others.len() as u64)?;
        let axes = self.cache.axes();
        // The encounter is moved to the origin of the scratch world, except along an axis with dead edges,
        // where the position matters.
        let (corner, _) = self.cache.locate(self.objects[index], time);
        let mut origin =
            [0, 1].map(|axis| if matches!(axes[axis], Axis::Walled(_)) { 0 } else { corner[axis] });
        // The casts may overflow, but they keep the parity, which is all that matters.
        let [cols, rows] = self.cache.scratch.correction_of_move(origin.map(|cells| cells as i64));
        origin[0] += i128::from(cols);
        origin[1] += i128::from(rows);
        let participant = |index: usize| {
            let (corner, phase) = self.cache.locate(self.objects[index], time);
            let [col, row] = [0, 1].map(|axis| (corner[axis] - origin[axis]) as i64);
            Participant { shape_id: self.objects[index].shape_id, phase, corner: CellPos { col, row } }
        };
        let own_reach = self.reach(participant(index));
        let near =
            others.iter().copied().filter(|other| overlap(axes, own_reach, self.reach(participant(*other))));
        let members: Vec<usize> = std::iter::once(index).chain(near).collect();
        if members.len() == 1 {
            return Ok(None);
        }
        let participants: Vec<Participant> = members.iter().map(|member| participant(*member)).collect();
        if !self.encounters.contains_key(&participants) {
            if self.encounters.len() == MAX_ENCOUNTERS {
                self.encounters.clear();
            }
            let is_harmless = self.is_harmless(&participants, own_reach)?;
            self.encounters.insert(participants.clone(), is_harmless);
        }
        Ok((!self.encounters[&participants]).then_some(members))
    }

    /// Returns the bounding box of the cells whose next state an object can affect.
    fn reach(&self, participant: Participant) -> Rect {
        let phase = self.cache.orbit(participant.shape_id).phases[participant.phase as usize];
        phase
            .rect
            .moved(participant.corner.col, participant.corner.row)
            .grown(self.cache.scratch.rule().reach())
    }

    /// Whether stepping the objects together gives the same cells in `area` as stepping each alone.
    fn is_harmless(&mut self, participants: &[Participant], area: Rect) -> Result<bool, Interruption> {
        let mut now = Vec::new();
        let mut expected = Vec::new();
        for Participant { shape_id, phase, corner } in participants.iter().copied() {
            now.extend(self.cache.cells(shape_id, phase, corner)?);
            expected.extend(self.cache.cells(shape_id, phase + 1, corner)?);
        }
        let scratch = &mut self.cache.scratch;
        scratch.spend(now.len() as u64)?;
        scratch.load(now.into_iter(), participants[0].phase)?;
        scratch.step()?;
        let axes = scratch.axes;
        let within_area = |mut cells: Vec<Cell>| {
            cells.retain(|cell| overlap(axes, area, cell.pos().rect()));
            cells.sort_unstable();
            cells
        };
        Ok(within_area(scratch.cells()?) == within_area(expected))
    }
}
