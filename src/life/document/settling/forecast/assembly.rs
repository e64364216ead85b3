//! Joining the groups of a world into objects that each repeat alone and never disturb one another.

use super::axis::without_seam;
use super::catalogue::{Catalogue, Piece};
use super::rect_tree::RectTree;
use super::scratch::Stop;
use super::traffic::{Collision, Direction, Traffic};
use crate::life::analysis::Partition;

/// A piece is first run for so many generations. If it has not come back, it is joined with whatever lies within
/// so many cells. Both numbers double in each round.
const FIRST_GENERATIONS: u64 = 64;
const FIRST_REACH: i64 = 4;
/// Even the slowest ships have crossed all coordinates in so many generations.
pub const ALL_TIME: i128 = 1 << 84;

pub struct Assembly {
    pub catalogue: Catalogue,
    pub pieces: Vec<Piece>,
    /// Of a single object.
    pub longest_period: u64,
    /// Whether ships that soon hit something are taken for parts of a larger object, such as a glider in a loop.
    pub expects_loops: bool,
}

/// Why a world does not consist of objects that leave each other alone.
pub enum Obstacle {
    /// The first collision comes after so many generations.
    Collision(i128),
    /// Some cells did not turn out to be in an object.
    Undecided,
    Stopped(Stop),
}

impl From<Stop> for Obstacle {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

impl Assembly {
    /// When it succeeds, the pieces are the objects.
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

    /// Collisions that come sooner than this may belong to the cycle of a larger object.
    fn loop_time(&self) -> u64 {
        if self.expects_loops { self.longest_period } else { 0 }
    }

    fn join_until_all_repeat(&mut self) -> Result<(), Obstacle> {
        let (mut generations, mut reach) = (FIRST_GENERATIONS, FIRST_REACH);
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

    /// For each of `some` pieces, those that lie within `reach` of it, itself included.
    fn neighbourhoods(&mut self, some: &[usize], reach: i64) -> Result<Vec<Vec<usize>>, Stop> {
        let axes = self.catalogue.axes();
        let rects = self.pieces.iter().map(|piece| without_seam(axes, self.catalogue.rect(*piece)));
        let tree = RectTree::new(rects.zip(0..).collect());
        let mut sets = Vec::new();
        for number in some {
            let area = without_seam(axes, self.catalogue.rect(self.pieces[*number]).grown(reach));
            let near = tree.find(|rect| rect.intersection(area).is_some());
            self.catalogue.scratch.spend(near.len() as u64)?;
            sets.push(near.into_iter().map(|(_, number)| number).collect());
        }
        Ok(sets)
    }

    /// Makes one piece of each set, and of sets that share a member.
    fn join(&mut self, sets: Vec<Vec<usize>>) {
        let mut partition = Partition::default();
        partition.grow(self.pieces.len());
        for set in &sets {
            set.iter().for_each(|member| partition.join(set[0], *member));
        }
        let mut sorted: Vec<_> =
            (0..).zip(&self.pieces).map(|(number, piece)| (partition.first(number), *piece)).collect();
        sorted.sort_by_key(|(first, _)| *first);
        let joined = sorted.chunk_by(|(one, _), (other, _)| one == other).map(|set| match set {
            [(_, alone)] => *alone,
            _ => self.catalogue.merge(&set.iter().map(|(_, piece)| *piece).collect::<Vec<_>>()),
        });
        self.pieces = joined.collect();
    }

    /// The first collision of each object that has one. Ships are followed only once companions leave each other alone.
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
        // No course is followed beyond the first ship's arrival at a dead edge.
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
