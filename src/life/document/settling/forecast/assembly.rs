//! Joins the groups of a world into objects that each repeat alone and never disturb one another.

use super::axis::without_seam;
use super::catalogue::{Catalogue, Piece};
use super::rect_tree::RectTree;
use super::scratch::Stop;
use super::traffic::{Collision, Direction, Traffic};
use crate::life::analysis::Partition;

/// In the first round, each fragment is run for this many generations. The number doubles in each round.
const FIRST_GENERATIONS: u64 = 64;
/// A fragment that has not repeated is joined with whatever lies within this many cells. The distance doubles
/// in each round.
const FIRST_REACH: i64 = 4;
/// Even the slowest ships cross the whole range of coordinates within this many generations.
pub const ALL_TIME: i128 = 1 << 84;

pub struct Assembly {
    pub catalogue: Catalogue,
    pub pieces: Vec<Piece>,
    /// The longest period of a single object that is looked for.
    pub longest_period: u64,
    /// Whether a ship that soon hits something is treated as part of a larger object, such as a glider in a
    /// loop.
    pub expects_loops: bool,
}

/// Why the world could not be shown to consist of objects that never interact.
pub enum Obstacle {
    /// The first collision comes after this many generations.
    Collision(i128),
    /// Some cells were not found to belong to any object.
    Undecided,
    Stopped(Stop),
}

impl From<Stop> for Obstacle {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

impl Assembly {
    /// Joins fragments as needed. On success, each remaining fragment is an object.
    pub fn run(&mut self) -> Result<(), Obstacle> {
        loop {
            self.join_until_all_repeat()?;
            let collisions = self.collisions()?;
            let Some(first) = collisions.iter().map(|collision| collision.time).min() else { return Ok(()) };
            let loop_time = self.loop_time().into();
            let may_be_one_object = |collision: &Collision| {
                collision.members.len() > 1 && (collision.move_together || collision.time < loop_time)
            };
            let sets: Vec<_> =
                collisions.into_iter().filter(may_be_one_object).map(|collision| collision.members).collect();
            if sets.is_empty() {
                return Err(Obstacle::Collision(first));
            }
            self.join(sets);
        }
    }

    /// Returns the generations within which a collision may be part of the cycle of a larger object.
    fn loop_time(&self) -> u64 {
        if self.expects_loops { self.longest_period } else { 0 }
    }

    fn join_until_all_repeat(&mut self) -> Result<(), Obstacle> {
        let mut generations = FIRST_GENERATIONS;
        let mut reach = FIRST_REACH;
        let loop_time = self.loop_time();
        loop {
            let mut incomplete = Vec::new();
            for (number, piece) in self.pieces.iter().enumerate() {
                if !self.catalogue.repeats(piece.kind, generations.min(self.longest_period), loop_time)? {
                    incomplete.push(number);
                }
            }
            if incomplete.is_empty() {
                return Ok(());
            }
            if reach as u64 > self.longest_period {
                return Err(Obstacle::Undecided);
            }
            let sets = self.neighbourhoods(&incomplete, reach)?;
            self.join(sets);
            generations *= 2;
            reach *= 2;
        }
    }

    /// Returns, for each fragment in `indices`, the fragments within `reach` cells of it, including itself.
    fn neighbourhoods(&mut self, indices: &[usize], reach: i64) -> Result<Vec<Vec<usize>>, Stop> {
        let axes = self.catalogue.axes();
        let rects = self.pieces.iter().map(|piece| without_seam(axes, self.catalogue.rect(*piece)));
        let tree = RectTree::new(rects.zip(0..).collect());
        let mut sets = Vec::new();
        for number in indices {
            let area = without_seam(axes, self.catalogue.rect(self.pieces[*number]).grown(reach));
            let near = tree.find(|rect| rect.intersection(area).is_some());
            self.catalogue.scratch.spend(near.len() as u64)?;
            sets.push(near.into_iter().map(|(_, number)| number).collect());
        }
        Ok(sets)
    }

    /// Merges the fragments of each set into one. Sets that share a member are merged too.
    fn join(&mut self, sets: Vec<Vec<usize>>) {
        let mut partition = Partition::default();
        partition.grow(self.pieces.len());
        for set in &sets {
            for member in set {
                partition.join(set[0], *member);
            }
        }
        let mut sorted: Vec<_> =
            (0..).zip(&self.pieces).map(|(number, piece)| (partition.root(number), *piece)).collect();
        sorted.sort_by_key(|(first, _)| *first);
        let joined = sorted.chunk_by(|(one, _), (other, _)| one == other).map(|set| match set {
            [(_, alone)] => *alone,
            _ => self.catalogue.merge(&set.iter().map(|(_, piece)| *piece).collect::<Vec<_>>()),
        });
        self.pieces = joined.collect();
    }

    /// Returns the first collision of each object that has one. Ships' paths are followed only if no object
    /// collides with its companions.
    fn collisions(&mut self) -> Result<Vec<Collision>, Stop> {
        let walls: Vec<_> =
            self.pieces.iter().map(|piece| self.catalogue.orbit(piece.kind).reaches_wall_after).collect();
        let mut traffic = Traffic::new(&self.pieces, &mut self.catalogue);
        let mut collisions = Vec::new();
        for number in 0..self.pieces.len() {
            collisions.extend(traffic.collision_with_companions(number)?);
        }
        if !collisions.is_empty() {
            return Ok(collisions);
        }
        // No path is followed beyond the time at which the first ship reaches a dead edge.
        let first_wall =
            walls.iter().zip(0..).filter_map(|(wall, ship)| Some((i128::from((*wall)?), ship))).min();
        let generations = first_wall.map_or(ALL_TIME, |(time, _)| time);
        for ship in traffic.ships() {
            collisions.extend(traffic.collision_on_course(ship, Direction::Future, generations)?);
        }
        collisions.extend(first_wall.map(|(time, ship)| Collision {
            time,
            members: vec![ship],
            move_together: false,
        }));
        Ok(collisions)
    }
}
