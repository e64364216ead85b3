//! What a soldier of a legion battle does in one tick under version 1 of the rules. Version 2 reuses the
//! marching and fighting.
//!
//! Lengths are in field units, in which soldiers start 200 apart. Directions and courage are fixed-point numbers in
//! which [`FULL`] stands for 1. Courage is the fraction of the soldiers nearby that are on the soldier's side. A
//! soldier's drive is the step that it wants to make, before its neighbours push it.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use glam::{IVec2, ivec2};

use super::crowd::{Crowd, PUSH_DISTANCE};
use super::front::{FULL, FrontMap, PATCH, with_length};
use super::grid::{CELL, Grid};
use super::rules::{RulesV1, TroopStats};
use super::soldier::{PACE, Soldier};
use crate::battle::game::{Facing, Random, Side};

/// The longest step along each axis, including pushes from neighbours, in field units.
const TOP_SPEED: i32 = 48;
/// The distance at which a soldier can strike, in field units.
pub(super) const REACH: i32 = 230;
/// The `vigour` that leaves the damage of a strike unchanged, in percent.
const NORMAL_VIGOUR: u32 = 100;
/// The `shove` of a strike that does not throw the enemy back.
pub(super) const NO_SHOVE: u32 = 0;
// A soldier looks only into adjacent cells of the grid. The grid's sorting of the soldiers by cell also assumes that
// each moves less than one cell in a tick.
const _: () = assert!(PUSH_DISTANCE as i32 <= CELL && REACH <= CELL && TOP_SPEED < CELL);

/// The state that all soldiers share during a tick.
pub(super) struct Surroundings<'a> {
    pub grid: &'a Grid,
    pub crowd: &'a Crowd,
    pub front: &'a FrontMap,
    /// The damage that each soldier has taken in this tick, in the order of `grid`. Each heavy strike also adds
    /// `SHOVE`, which lies above the bits of the damage and throws back anyone but a champion.
    pub wounds: &'a [AtomicU32],
    pub seed: u64,
    pub tick: u32,
}

/// Returns whether `side` strikes in this tick. The sides strike on alternate ticks, so that the last two
/// soldiers cannot kill each other.
#[inline]
pub(super) fn may_strike(side: Side, tick: u32) -> bool {
    tick as usize % 2 == side.index()
}

impl Soldier {
    /// Returns the soldier one tick later, before this tick's wounds are applied.
    #[inline]
    pub(super) fn act_v1(&self, world: &Surroundings, rules: &RulesV1) -> Soldier {
        let (mut next, random_bits) = self.begin_tick(world);
        let heading = self.heading(world, random_bits);
        let crowd = world.crowd.pressure(self, heading, world.grid.around(self.position));
        let enemy = if crowd.has_enemy { self.nearest_enemy(world.grid) } else { None };
        let drive = match enemy {
            Some(enemy) => next.fight(
                enemy,
                rules.troops.of(self.character),
                NORMAL_VIGOUR,
                NO_SHOVE,
                world,
                random_bits,
            ),
            None => next.face_along(heading * PACE * (FULL - crowd.obstruction).max(0) / (FULL * FULL)),
        };
        next.walk(drive + crowd.push, TOP_SPEED, world, random_bits);
        next
    }

    /// Returns the soldier with its counters advanced by one tick, and 64 random bits for its decisions in this tick.
    /// Each decision shifts the bits by a different amount.
    #[inline]
    pub(super) fn begin_tick(&self, world: &Surroundings) -> (Soldier, u64) {
        let since_strike = self.since_strike.saturating_add(1);
        let since_wound = self.since_wound.saturating_add(1);
        let random_bits = Random::nth(world.seed, u64::from(world.tick) << 32 | u64::from(self.id));
        (Soldier { since_strike, since_wound, ..*self }, random_bits)
    }

    /// Turns the soldier to face along `drive`, unless it hardly moves left or right. Returns `drive`
    /// unchanged.
    #[inline]
    pub(super) fn face_along(&mut self, drive: IVec2) -> IVec2 {
        if drive.x.abs() > PACE / 3 {
            self.facing = if drive.x < 0 { Facing::Left } else { Facing::Right };
        }
        drive
    }

    /// Moves the soldier by the average of its last step and the `wanted` one, which gives it some inertia.
    #[inline]
    pub(super) fn walk(&mut self, wanted: IVec2, top_speed: i32, world: &Surroundings, random_bits: u64) {
        // A jitter of -3, -1, 1 or 3 along each axis breaks up jams, and separates soldiers on the same spot.
        let jitter = ivec2((random_bits >> 20) as i32 & 3, (random_bits >> 22) as i32 & 3) * 2 - 3;
        let wanted = (wanted + jitter).clamp(IVec2::splat(-top_speed), IVec2::splat(top_speed));
        self.step((self.velocity() + wanted) / 2, world);
    }

    /// Moves the soldier by `wanted`, as far as the edge of the field allows.
    #[inline]
    pub(super) fn step(&mut self, wanted: IVec2, world: &Surroundings) {
        let step = world.grid.confine(self.position + wanted) - self.position;
        self.position += step;
        self.velocity = [step.x as i8, step.y as i8];
    }

    /// Returns the direction in which to march, as a vector of length [`FULL`], or zero if there is none. The map is
    /// read at a random offset from the soldier, which blends the headings of neighbouring patches (the map's squares).
    #[inline]
    pub(super) fn heading(&self, world: &Surroundings, random_bits: u64) -> IVec2 {
        let offset_in_patch = ivec2(random_bits as i32, (random_bits >> 10) as i32) & (PATCH - 1);
        let sample_point = self.position + offset_in_patch - PATCH / 2;
        let heading = world.front.guidance(self.side(), sample_point).heading();
        if heading != IVec2::ZERO {
            return heading;
        }
        // The map has no heading in a patch that holds enemies, so head for one of them.
        let nearby_enemy = world.front.nearby_enemy(self.side(), sample_point);
        nearby_enemy.map_or(IVec2::ZERO, |nearby_enemy| with_length(nearby_enemy - self.position, FULL))
    }

    /// Returns the grid index and the offset of each enemy within `distance`, which must not exceed [`CELL`].
    pub(super) fn enemies_within(self, grid: &Grid, distance: i32) -> impl Iterator<Item = (usize, IVec2)> {
        grid.around(self.position).into_iter().flatten().filter_map(move |index| {
            let other = &grid.soldiers()[index];
            let offset = other.position - self.position;
            (other.side() != self.side() && offset.length_squared() <= distance * distance)
                .then_some((index, offset))
        })
    }

    pub(super) fn nearest_enemy(&self, grid: &Grid) -> Option<(usize, IVec2)> {
        self.enemies_within(grid, CELL).min_by_key(|(_, offset)| offset.length_squared())
    }

    /// Closes in on the enemy or strikes it, and returns the step that the soldier wants to make. A champion strikes
    /// every enemy in reach. `vigour` scales the damage, in percent. `shove` is added to each wound: it is
    /// [`NO_SHOVE`], or `SHOVE` to throw back an enemy who is not a champion.
    pub(super) fn fight(
        &mut self,
        (enemy, offset): (usize, IVec2),
        stats: TroopStats,
        vigour: u32,
        shove: u32,
        world: &Surroundings,
        random_bits: u64,
    ) -> IVec2 {
        if offset.x.abs() > REACH / 4 {
            self.facing = if offset.x < 0 { Facing::Left } else { Facing::Right };
        }
        if offset.length_squared() > REACH * REACH {
            return with_length(offset, PACE);
        }
        let courage = i32::from(world.front.guidance(self.side(), self.position).courage);
        let wins_coin_toss = random_bits >> 24 & 1 == 0;
        if self.since_strike >= stats.rest && may_strike(self.side(), world.tick) && wins_coin_toss {
            self.since_strike = 0;
            // The roll is a factor from 0.5 to 1.5, in 256ths.
            let roll = 128 + (random_bits >> 32 & 255) as u32;
            // With equal numbers nearby the damage is unchanged. A majority of two to one adds 50%.
            let boldness = (3 * courage - FULL / 2).clamp(FULL / 4, 2 * FULL);
            let damage = stats.attack * roll * boldness as u32 * vigour / (256 * FULL as u32 * 100);
            let wound = |index: usize| _ = world.wounds[index].fetch_add(damage + shove, Relaxed);
            if self.is_champion() {
                self.enemies_within(world.grid, REACH).for_each(|(index, _)| wound(index));
            } else {
                wound(enemy);
            }
        }
        // A soldier whose side has the local majority presses forward, and an outnumbered one backs away.
        // It stands still at a courage of 7/16, so evenly matched lines stay in contact.
        let speed = ((courage - FULL * 7 / 16) * 3 * PACE / FULL).clamp(-PACE / 3, PACE);
        with_length(offset, speed)
    }
}
