//! What a soldier does in a tick.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use glam::{IVec2, ivec2};

use super::crowd::{Crowd, ELBOW_ROOM};
use super::front::{FULL, FrontMap, PATCH, with_length};
use super::grid::{CELL, Grid};
use super::rules::Rules;
use super::soldier::{PACE, Soldier};
use crate::battle::{Facing, Random};

/// The longest step, shoves included.
const TOP_SPEED: i32 = 48;
/// How far a blow carries.
const REACH: i32 = 230;
const _: () = assert!(ELBOW_ROOM as i32 <= CELL && REACH <= CELL && TOP_SPEED < CELL);

/// What all soldiers see in a tick.
pub(super) struct Surroundings<'a> {
    pub grid: &'a Grid,
    pub crowd: &'a Crowd,
    pub front: &'a FrontMap,
    pub wounds: &'a [AtomicU32],
    pub rules: &'a Rules,
    pub seed: u64,
    pub tick: u32,
}

impl Soldier {
    /// The soldier a tick later, before this tick's wounds.
    #[inline]
    pub(super) fn act(&self, world: &Surroundings) -> Soldier {
        let luck = Random::nth(world.seed, u64::from(world.tick) << 32 | u64::from(self.id));
        let mut next = *self;
        next.since_blow = self.since_blow.saturating_add(1);
        next.since_wound = self.since_wound.saturating_add(1);

        let heading = self.heading(world, luck);
        let crowd = world.crowd.press(self, heading, world.grid.around(self.position));
        let enemy = if crowd.has_enemy { self.nearest_enemy(world.grid) } else { None };
        let drive = match enemy {
            Some(enemy) => next.fight(enemy, world, luck),
            None => {
                let drive = heading * PACE * (FULL - crowd.obstruction).max(0) / (FULL * FULL);
                if drive.x.abs() > PACE / 3 {
                    next.facing = if drive.x < 0 { Facing::Left } else { Facing::Right };
                }
                drive
            }
        };
        // A fidget breaks up jams, and parts soldiers who stand on the very same spot.
        let fidget = ivec2((luck >> 20) as i32 & 3, (luck >> 22) as i32 & 3) * 2 - 3;
        let wanted = (drive + crowd.push + fidget).clamp(IVec2::splat(-TOP_SPEED), IVec2::splat(TOP_SPEED));
        next.position = world.grid.confine(self.position + (self.velocity() + wanted) / 2);
        let step = next.position - self.position;
        next.velocity = [step.x as i8, step.y as i8];
        next
    }

    /// The way to march, of length [`FULL`]. Reading the map a random way off blends neighbouring patches.
    #[inline]
    fn heading(&self, world: &Surroundings, luck: u64) -> IVec2 {
        let glance = self.position + (ivec2(luck as i32, (luck >> 10) as i32) & (PATCH - 1)) - PATCH / 2;
        let heading = world.front.orders(self.side(), glance).heading();
        if heading != IVec2::ZERO {
            return heading;
        }
        let quarry = world.front.quarry(self.side(), glance);
        quarry.map_or(IVec2::ZERO, |quarry| with_length(quarry - self.position, FULL))
    }

    /// The enemies within `distance`, at most a cell: their place in the grid, and their offset.
    pub(super) fn enemies_within(self, grid: &Grid, distance: i32) -> impl Iterator<Item = (usize, IVec2)> {
        grid.around(self.position).into_iter().flatten().filter_map(move |index| {
            let other = &grid.soldiers()[index];
            let offset = other.position - self.position;
            (other.side() != self.side() && offset.length_squared() <= distance * distance)
                .then_some((index, offset))
        })
    }

    fn nearest_enemy(&self, grid: &Grid) -> Option<(usize, IVec2)> {
        self.enemies_within(grid, CELL).min_by_key(|(_, offset)| offset.length_squared())
    }

    /// Closes with the enemy or strikes it; returns the step that it wants to make.
    fn fight(&mut self, (enemy, offset): (usize, IVec2), world: &Surroundings, luck: u64) -> IVec2 {
        if offset.x.abs() > REACH / 4 {
            self.facing = if offset.x < 0 { Facing::Left } else { Facing::Right };
        }
        if offset.length_squared() > REACH * REACH {
            return with_length(offset, PACE);
        }
        let troop = world.rules.troops.of(self.character);
        let courage = i32::from(world.front.orders(self.side(), self.position).courage);
        // The sides strike on alternate ticks, so the last two soldiers cannot kill each other.
        let ready = self.since_blow >= troop.rest && world.tick as usize % 2 == self.side().index();
        if ready && luck >> 24 & 1 == 0 {
            self.since_blow = 0;
            let roll = 128 + (luck >> 32 & 255) as u32;
            // Even numbers leave a blow as it is; two to one make it half as strong again.
            let zeal = (3 * courage - FULL / 2).clamp(FULL / 4, 2 * FULL);
            let damage = troop.attack * roll * zeal as u32 / (256 * FULL as u32);
            let wound = |index: usize| _ = world.wounds[index].fetch_add(damage, Relaxed);
            if self.is_champion() {
                self.enemies_within(world.grid, REACH).for_each(|(index, _)| wound(index));
            } else {
                wound(enemy);
            }
        }
        // The brave press on and the outnumbered give ground.
        with_length(offset, ((courage - FULL * 7 / 16) * 3 * PACE / FULL).clamp(-PACE / 3, PACE))
    }
}
