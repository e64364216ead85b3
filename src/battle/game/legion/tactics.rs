//! What a soldier does in one tick under version 2 of the rules, depending on its kind, its status and its
//! regiment's order. Speeds are in field units per tick.

use std::sync::atomic::Ordering::Relaxed;

use glam::IVec2;

use super::behaviour::{REACH, Surroundings, may_strike};
use super::front::{FULL, with_length};
use super::regiment::{Order, Regiment};
use super::rules::RulesV2;
use super::soldier::{PACE, SHOVE, Soldier, SoldierKind, SoldierStatus};

const TOP_SPEED: i32 = 72;
const CHARGE_SPEED: i32 = 66;
const FLEEING_SPEED: i32 = 40;
/// The number of enemies that one charge can ride down. A shield or a champion counts as three.
const MOMENTUM: u8 = 5;
/// On each tick in which the winners strike, one in this many soldiers of a beaten army is killed.
const PURSUIT_ODDS: u64 = 10;

impl Soldier {
    /// Returns the soldier one tick later, before this tick's wounds are applied.
    #[inline]
    pub(super) fn act_v2(&self, regiment: &Regiment, world: &Surroundings, rules: &RulesV2) -> Soldier {
        let (mut next, random_bits) = self.begin_tick(world);
        if self.status != SoldierStatus::Charging {
            next.timer = self.timer.saturating_sub(1);
        }
        if next.timer == 0 {
            next.status = SoldierStatus::Ready;
        }
        if matches!(next.status, SoldierStatus::Tossed | SoldierStatus::Frozen) {
            let drift =
                if next.status == SoldierStatus::Tossed { self.velocity() * 15 / 16 } else { IVec2::ZERO };
            next.step(drift, world);
            return next;
        }
        let flees =
            matches!(regiment.order, Order::Rout | Order::Beaten) || next.status == SoldierStatus::Burning;
        let mut heading = self.heading(world, random_bits);
        if flees {
            heading = with_length(self.homewards() * FULL - heading, FULL);
        }
        let crowd = world.crowd.pressure(self, heading, world.grid.around(self.position));
        let enemy = if crowd.has_enemy && !flees { self.nearest_enemy(world.grid) } else { None };
        let free = (FULL - crowd.obstruction).max(0);
        let wanted = match (regiment.order, enemy) {
            _ if flees => {
                if next.status != SoldierStatus::Burning {
                    next.status = SoldierStatus::Fleeing;
                    next.timer = 2;
                }
                // Fleeing soldiers are pushed half as hard, so they can squeeze through the ranks behind
                // them.
                next.march(heading * FLEEING_SPEED / FULL) + crowd.push / 2
            }
            _ if next.status == SoldierStatus::Charging => {
                let way =
                    if enemy.is_some() && self.velocity() != IVec2::ZERO { self.velocity() } else { heading };
                if enemy.is_some() && may_strike(self.side(), world.tick) {
                    next.ride_down(rules.kinds.of(self.kind).attack * regiment.vigour() / 100, world);
                }
                next.march(with_length(way, CHARGE_SPEED)) + crowd.push / 3
            }
            (_, Some(enemy)) => {
                let is_heavy = self.is_champion() || (random_bits >> 40).is_multiple_of(6);
                let vigour = regiment.vigour() / if next.status == SoldierStatus::Poisoned { 2 } else { 1 };
                let shove = if is_heavy { SHOVE } else { 0 };
                next.fight(enemy, rules.kinds.of(self.kind), vigour, shove, world, random_bits) + crowd.push
            }
            (Order::Advance, None) => {
                if self.kind == SoldierKind::Rider
                    && regiment.may_start_charge(world.tick)
                    && self.senses_enemy(world)
                {
                    next.status = SoldierStatus::Charging;
                    next.timer = MOMENTUM;
                }
                next.march(heading * PACE * free / (FULL * FULL)) + crowd.push
            }
            (order, None) => {
                next.march(heading);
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

    fn homewards(&self) -> IVec2 {
        [IVec2::NEG_X, IVec2::X][self.side().index()]
    }

    fn senses_enemy(&self, world: &Surroundings) -> bool {
        world.front.travel_time(self.side(), self.position) < 160
    }

    /// Wounds and throws back each enemy in reach that is not already in the air, while the momentum lasts.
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
