//! What a soldier of a legion battle does in one tick under version 2 of the rules, depending on its kind,
//! its status and its regiment's order.
//!
//! Speeds are in field units per tick, and soldiers start 200 field units apart. A heading is a vector of length
//! [`FULL`], the fixed-point value of 1. Vigour is the strength of a regiment's strikes, in percent.

use std::sync::atomic::Ordering::Relaxed;

use glam::IVec2;

use super::behaviour::{NO_SHOVE, REACH, Surroundings, may_strike};
use super::front::{CROSSING, FULL, with_length};
use super::regiment::{Order, Regiment};
use super::rules::RulesV2;
use super::soldier::{PACE, SHOVE, Soldier, SoldierKind, SoldierStatus};
use crate::battle::game::Side;

const TOP_SPEED: i32 = 72;
const CHARGE_SPEED: i32 = 66;
const FLEEING_SPEED: i32 = 40;
/// The number of enemies that one charge can ride down. A shield or a champion counts as three.
const MOMENTUM: u8 = 5;
/// On each tick in which the winners strike, one in this many soldiers of a beaten army is killed.
const PURSUIT_ODDS: u64 = 10;
/// One in this many strikes of an ordinary soldier is heavy, as all of a champion's are. A heavy strike throws back
/// anyone but a champion.
const HEAVY_STRIKE_ODDS: u64 = 6;
/// Riders charge once the enemy is nearer than the time to cross 2.5 open squares of the front map.
const CHARGE_TRAVEL_TIME: u32 = CROSSING * 5 / 2;

impl Soldier {
    /// Returns the soldier one tick later, before this tick's wounds are applied.
    #[inline]
    pub(super) fn act_v2(&self, regiment: &Regiment, world: &Surroundings, rules: &RulesV2) -> Soldier {
        let (mut next, random_bits) = self.begin_tick(world);
        // During a charge the timer holds the momentum that is left, so it does not run down with time.
        if self.status != SoldierStatus::Charging {
            next.timer = self.timer.saturating_sub(1);
        }
        if next.timer == 0 {
            next.status = SoldierStatus::Ready;
        }
        if matches!(next.status, SoldierStatus::Tossed | SoldierStatus::Frozen) {
            // A tossed soldier flies on, and loses 1/16 of its speed in each tick. A frozen one stands still.
            let drift =
                if next.status == SoldierStatus::Tossed { self.velocity() * 15 / 16 } else { IVec2::ZERO };
            next.step(drift, world);
            return next;
        }
        let flees =
            matches!(regiment.order, Order::Rout | Order::Beaten) || next.status == SoldierStatus::Burning;
        let mut heading = self.heading(world, random_bits);
        if flees {
            // Flee both away from the enemy and towards the army's own end of the field.
            heading = with_length(self.homewards() * FULL - heading, FULL);
        }
        let crowd = world.crowd.pressure(self, heading, world.grid.around(self.position));
        let enemy = if crowd.has_enemy && !flees { self.nearest_enemy(world.grid) } else { None };
        let clearance = (FULL - crowd.obstruction).max(0);
        let wanted = match (regiment.order, enemy) {
            _ if flees => {
                if next.status != SoldierStatus::Burning {
                    next.status = SoldierStatus::Fleeing;
                    // The timer runs out two ticks after the soldier last renewed it.
                    next.timer = 2;
                }
                // Fleeing soldiers are pushed half as hard, so they can squeeze through the ranks behind
                // them.
                next.face_along(heading * FLEEING_SPEED / FULL) + crowd.push / 2
            }
            _ if next.status == SoldierStatus::Charging => {
                // A rider who has reached the enemy keeps going straight.
                let direction =
                    if enemy.is_some() && self.velocity() != IVec2::ZERO { self.velocity() } else { heading };
                if enemy.is_some() && may_strike(self.side(), world.tick) {
                    next.ride_down(rules.kinds.of(self.kind).attack * regiment.vigour() / 100, world);
                }
                next.face_along(with_length(direction, CHARGE_SPEED)) + crowd.push / 3
            }
            (_, Some(enemy)) => {
                let is_heavy = self.is_champion() || (random_bits >> 40).is_multiple_of(HEAVY_STRIKE_ODDS);
                let vigour = regiment.vigour() / if next.status == SoldierStatus::Poisoned { 2 } else { 1 };
                let shove = if is_heavy { SHOVE } else { NO_SHOVE };
                next.fight(enemy, rules.kinds.of(self.kind), vigour, shove, world, random_bits) + crowd.push
            }
            (Order::Advance, None) => {
                if self.kind == SoldierKind::Rider
                    && regiment.may_start_charge(world.tick)
                    && self.is_near_enough_to_charge(world)
                {
                    next.status = SoldierStatus::Charging;
                    next.timer = MOMENTUM;
                }
                next.face_along(heading * PACE * clearance / (FULL * FULL)) + crowd.push
            }
            (order, None) => {
                next.face_along(heading);
                // The volley itself does the damage. This shows the archers shooting, spread over four ticks.
                if order == Order::Shoot && regiment.last_volley + self.id % 4 + 1 == world.tick {
                    next.since_strike = 0;
                }
                crowd.push
            }
        };
        next.walk(wanted, TOP_SPEED, world, random_bits);
        next
    }

    /// Returns the damage that a soldier of a beaten army takes in this tick: all of its HP or none.
    pub(super) fn pursuit_damage(&self, world: &Surroundings) -> u32 {
        let (_, random_bits) = self.begin_tick(world);
        let is_caught = (random_bits >> 48).is_multiple_of(PURSUIT_ODDS);
        if is_caught && may_strike(self.side().enemy(), world.tick) { self.hp.into() } else { 0 }
    }

    /// Returns the unit vector towards the army's own end of the field.
    fn homewards(&self) -> IVec2 {
        if self.side() == Side::Brothers { IVec2::NEG_X } else { IVec2::X }
    }

    fn is_near_enough_to_charge(&self, world: &Surroundings) -> bool {
        world.front.travel_time(self.side(), self.position) < CHARGE_TRAVEL_TIME
    }

    /// Wounds each enemy in reach that is not already in the air, and throws back all but champions, while the
    /// momentum in `timer` lasts.
    fn ride_down(&mut self, damage: u32, world: &Surroundings) {
        for (index, _) in self.enemies_within(world.grid, REACH) {
            let enemy = &world.grid.soldiers()[index];
            if enemy.status != SoldierStatus::Tossed && self.timer > 0 {
                let stands_firm = enemy.kind == SoldierKind::Shield || enemy.is_champion();
                self.timer = self.timer.saturating_sub(if stands_firm { 3 } else { 1 });
                self.since_strike = 0;
                world.wounds[index].fetch_add(damage + SHOVE, Relaxed);
            }
        }
    }
}
