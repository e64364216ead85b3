//! Joins the groups of a world into objects that each repeat alone and never disturb one another.
//!
//! The work is done on *fragments*: sets of cells that start as single groups, and are merged until each is a
//! complete object.
//!
//! A *group* is a set of live cells that are linked by being within two cells of each other. An object's
//! *companions* are the objects near it that have the same velocity.

use super::axis::without_seam;
use super::collisions::{Collision, CollisionFinder, TimeDirection};
use super::rect_tree::RectTree;
use super::scratch::Interruption;
use super::shape_cache::{Fragment, ShapeCache};
use crate::life::analysis::UnionFind;

/// In the first round, each fragment is run for this many generations. The number doubles in each round.
const FIRST_GENERATIONS: u64 = 64;
/// A fragment that has not repeated is joined with whatever lies within this many times the reach of the rule. The
/// distance doubles in each round.
const FIRST_REACH: i64 = 4;
/// Even the slowest ships cross the whole range of coordinates within this many generations.
pub const ALL_TIME: i128 = 1 << 84;

pub struct Assembly {
    pub cache: ShapeCache,
    pub fragments: Vec<Fragment>,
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
    Stopped(Interruption),
}

impl From<Interruption> for Obstacle {
    fn from(interruption: Interruption) -> Self {
        Self::Stopped(interruption)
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
            for (index, fragment) in self.fragments.iter().enumerate() {
                if !self.cache.repeats(fragment.shape_id, generations.min(self.longest_period), loop_time)? {
                    incomplete.push(index);
                }
            }
            if incomplete.is_empty() {
                return Ok(());
            }
            if reach as u64 > self.longest_period {
                return Err(Obstacle::Undecided);
            }
            let sets = self.neighbourhoods(&incomplete, reach * self.cache.scratch.rule().reach())?;
            self.join(sets);
            generations *= 2;
            reach *= 2;
        }
    }

    /// Returns, for each fragment in `indices`, the fragments within `reach` cells of it, including itself.
    fn neighbourhoods(&mut self, indices: &[usize], reach: i64) -> Result<Vec<Vec<usize>>, Interruption> {
        let axes = self.cache.axes();
        let rects = self.fragments.iter().map(|fragment| without_seam(axes, self.cache.rect(*fragment)));
        let tree = RectTree::new(rects.zip(0..).collect());
        let mut sets = Vec::new();
        for index in indices {
            let area = without_seam(axes, self.cache.rect(self.fragments[*index]).grown(reach));
            let near = tree.find(|rect| rect.intersection(area).is_some());
            self.cache.scratch.spend(near.len() as u64)?;
            sets.push(near.into_iter().map(|(_, index)| index).collect());
        }
        Ok(sets)
    }

    /// Merges the fragments of each set into one. Sets that share a member are merged too.
    fn join(&mut self, sets: Vec<Vec<usize>>) {
        let mut linked = UnionFind::default();
        linked.grow(self.fragments.len());
        for set in &sets {
            for member in set {
                linked.join(set[0], *member);
            }
        }
        let mut sorted: Vec<_> =
            (0..).zip(&self.fragments).map(|(index, fragment)| (linked.root(index), *fragment)).collect();
        sorted.sort_by_key(|(root, _)| *root);
        let joined = sorted.chunk_by(|(one, _), (other, _)| one == other).map(|set| match set {
            [(_, alone)] => *alone,
            _ => self.cache.merge(&set.iter().map(|(_, fragment)| *fragment).collect::<Vec<_>>()),
        });
        self.fragments = joined.collect();
    }

    /// Returns the first collision of each object that has one. Ships' paths are followed only if no object
    /// collides with its companions.
    fn collisions(&mut self) -> Result<Vec<Collision>, Interruption> {
        let edge_times: Vec<_> = self
            .fragments
            .iter()
            .map(|fragment| self.cache.orbit(fragment.shape_id).reaches_wall_after)
            .collect();
        let mut finder = CollisionFinder::new(&self.fragments, &mut self.cache);
        let mut collisions = Vec::new();
        for index in 0..self.fragments.len() {
            collisions.extend(finder.collision_with_companions(index)?);
        }
        if !collisions.is_empty() {
            return Ok(collisions);
        }
        // No path is followed beyond the time at which the first ship reaches a dead edge.
        let first_at_edge = edge_times
            .iter()
            .zip(0..)
            .filter_map(|(time, ship)| time.map(|time| (i128::from(time), ship)))
            .min();
        let generations = first_at_edge.map_or(ALL_TIME, |(time, _)| time);
        for ship in finder.ships() {
            collisions.extend(finder.collision_on_path(ship, TimeDirection::Future, generations)?);
        }
        collisions.extend(first_at_edge.map(|(time, ship)| Collision {
            time,
            members: vec![ship],
            move_together: false,
        }));
        Ok(collisions)
    }
}
