//! Finds out whether objects that each repeat alone ever interact.
//!
//! Each object has a *zone*: a rectangle that moves at its average velocity and holds every cell that it can
//! affect. Two objects can interact only while their zones overlap, and those times follow from their
//! velocities. Each such generation is an *encounter*, which is stepped in the scratch world to tell a near
//! miss from a hit. An object's *companions* have the same velocity as it and an overlapping zone, so they
//! stay near it for ever.

use std::collections::BTreeMap;
use std::ops::Range;

use num_integer::Integer;
use rustc_hash::FxHashMap;

use super::axis::{Axis, overlap, without_seam};
use super::catalogue::{Catalogue, Piece};
use super::rect_tree::RectTree;
use super::scratch::Stop;
use super::shape::Cell;
use super::velocity::Velocity;
use crate::life::analysis::common_period;
use crate::life::world::{Rect, Spot};

/// The size of the cache of encounters. A full cache is emptied.
const MOST_ENCOUNTERS: usize = 1 << 15;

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
pub enum Direction {
    Future,
    Past,
}

/// An object in an encounter.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Party {
    kind: usize,
    phase: u64,
    /// The corner of its phase 0, in the scratch world.
    corner: Spot,
}

pub struct Traffic<'a> {
    objects: &'a [Piece],
    catalogue: &'a mut Catalogue,
    /// For each shape id, the velocity and the zone relative to the object's corner.
    motions: FxHashMap<usize, (Velocity, Rect)>,
    /// The zones of all objects at time 0, by velocity.
    zones: BTreeMap<Velocity, RectTree>,
    /// Whether each encounter that has been tried was harmless.
    encounters: FxHashMap<Vec<Party>, bool>,
}

impl<'a> Traffic<'a> {
    pub fn new(objects: &'a [Piece], catalogue: &'a mut Catalogue) -> Self {
        let mut motions = FxHashMap::default();
        for object in objects {
            motions.entry(object.kind).or_insert_with(|| {
                let orbit = catalogue.orbit(object.kind);
                (Velocity::of(orbit, catalogue.axes()), orbit.envelope(catalogue.axes()).grown(1))
            });
        }
        let mut traffic =
            Self { objects, catalogue, motions, zones: BTreeMap::new(), encounters: FxHashMap::default() };
        let mut zones: BTreeMap<Velocity, Vec<(Rect, usize)>> = BTreeMap::new();
        for number in 0..objects.len() {
            zones.entry(traffic.velocity(number)).or_default().push((traffic.zone(number), number));
        }
        traffic.zones = zones.into_iter().map(|(velocity, zones)| (velocity, RectTree::new(zones))).collect();
        traffic
    }

    /// Returns the indices of the objects that move along an endless axis, or towards a dead edge.
    pub fn ships(&self) -> Vec<usize> {
        (0..self.objects.len()).filter(|number| !self.velocity(*number).is_zero()).collect()
    }

    fn velocity(&self, number: usize) -> Velocity {
        self.motions[&self.objects[number].kind].0
    }

    /// Returns an object's zone at time 0.
    fn zone(&self, number: usize) -> Rect {
        let Piece { kind, corner } = self.objects[number];
        without_seam(self.catalogue.axes(), self.motions[&kind].1.moved(corner.col, corner.row))
    }

    fn companions(&self, number: usize) -> Vec<usize> {
        let zone = self.zone(number);
        let near = self.zones[&self.velocity(number)].find(|other| other.intersection(zone).is_some());
        near.into_iter().map(|(_, other)| other).filter(|other| *other != number).collect()
    }

    /// Returns the first collision of an object with its companions. If there is none in one common cycle,
    /// there never is.
    pub fn collision_with_companions(&mut self, number: usize) -> Result<Option<Collision>, Stop> {
        let companions = self.companions(number);
        if companions.is_empty() {
            return Ok(None);
        }
        let (period, laps) = self.cycle_with(number, &companions).ok_or(Stop::OutOfWork)?;
        for time in 0..i128::from(period) * i128::from(laps) {
            if let Some(members) = self.collision_at(time, number, &companions)? {
                return Ok(Some(Collision { time, members, move_together: laps == 1 }));
            }
        }
        Ok(None)
    }

    /// Returns the common period of an object and its companions, and the number of such periods after which
    /// they are also at the same distances again. That number is 1 unless they travel around a ring at
    /// different speeds.
    fn cycle_with(&self, number: usize, companions: &[usize]) -> Option<(u64, u64)> {
        let orbit = |number: usize| self.catalogue.orbit(self.objects[number].kind);
        let period = common_period(companions.iter().chain([&number]).map(|member| orbit(*member).period()))?;
        let mut laps = 1;
        for (axis, axis_kind) in self.catalogue.axes().into_iter().enumerate() {
            let Axis::Ring(length) = axis_kind else { continue };
            let moved = |number: usize| {
                i128::from(orbit(number).shift[axis]) * i128::from(period / orbit(number).period())
            };
            let drifts = companions.iter().map(|other| moved(*other) - moved(number));
            laps = i128::from(length) / drifts.fold(i128::from(length), |divisor, drift| divisor.gcd(&drift));
        }
        Some((period, laps as u64))
    }

    /// Returns the collision nearest to the present between a ship and an object with another velocity. It
    /// searches this many `generations`: forwards from the current one, or backwards from the one before.
    pub fn collision_on_course(
        &mut self,
        ship: usize,
        direction: Direction,
        generations: i128,
    ) -> Result<Option<Collision>, Stop> {
        // The search runs in order of distance in time from the present, so that one loop serves both
        // directions.
        let (times, time_at): (_, fn(i128) -> i128) = match direction {
            Direction::Future => (0..generations, |distance| distance),
            Direction::Past => (-generations..0, |distance| -1 - distance),
        };
        let as_distances = |times: Range<i128>| match direction {
            Direction::Future => times,
            Direction::Past => -times.end..-times.start,
        };
        let mut waiting: Vec<_> =
            self.passes(ship, times).into_iter().map(|(times, other)| (as_distances(times), other)).collect();
        self.catalogue.scratch.spend(waiting.len() as u64)?;
        waiting.sort_unstable_by_key(|(distances, _)| std::cmp::Reverse(distances.start));

        let companions = self.companions(ship);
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
        number: usize,
        others: &[usize],
    ) -> Result<Option<Vec<usize>>, Stop> {
        self.catalogue.scratch.spend(others.len() as u64)?;
        let axes = self.catalogue.axes();
        // The encounter is moved to the origin of the scratch world, except along an axis with dead edges,
        // where the position matters.
        let (corner, _) = self.catalogue.locate(self.objects[number], time);
        let origin = [0, 1].map(|axis| if matches!(axes[axis], Axis::Walled(_)) { 0 } else { corner[axis] });
        let party = |number: usize| {
            let (corner, phase) = self.catalogue.locate(self.objects[number], time);
            let [col, row] = [0, 1].map(|axis| (corner[axis] - origin[axis]) as i64);
            Party { kind: self.objects[number].kind, phase, corner: Spot { col, row } }
        };
        let own_reach = self.reach(party(number));
        let near = others.iter().copied().filter(|other| overlap(axes, own_reach, self.reach(party(*other))));
        let members: Vec<usize> = std::iter::once(number).chain(near).collect();
        if members.len() == 1 {
            return Ok(None);
        }
        let parties: Vec<Party> = members.iter().map(|member| party(*member)).collect();
        if !self.encounters.contains_key(&parties) {
            if self.encounters.len() == MOST_ENCOUNTERS {
                self.encounters.clear();
            }
            let is_harmless = self.is_harmless(&parties, own_reach)?;
            self.encounters.insert(parties.clone(), is_harmless);
        }
        Ok((!self.encounters[&parties]).then_some(members))
    }

    /// Returns the bounding box of the cells whose next state an object can affect.
    fn reach(&self, party: Party) -> Rect {
        let phase = self.catalogue.orbit(party.kind).phases[party.phase as usize];
        phase.rect.moved(party.corner.col, party.corner.row).grown(1)
    }

    /// Whether stepping the objects together gives the same cells in `area` as stepping each alone.
    fn is_harmless(&mut self, parties: &[Party], area: Rect) -> Result<bool, Stop> {
        let mut now = Vec::new();
        let mut expected = Vec::new();
        for Party { kind, phase, corner } in parties.iter().copied() {
            now.extend(self.catalogue.cells(kind, phase, corner)?);
            expected.extend(self.catalogue.cells(kind, phase + 1, corner)?);
        }
        let scratch = &mut self.catalogue.scratch;
        scratch.spend(now.len() as u64)?;
        scratch.load(now.into_iter(), parties[0].phase)?;
        scratch.step()?;
        let axes = scratch.axes;
        let within_area = |mut cells: Vec<Cell>| {
            cells.retain(|cell| overlap(axes, area, cell.spot().rect()));
            cells.sort_unstable();
            cells
        };
        Ok(within_area(scratch.cells()?) == within_area(expected))
    }
}
