//! Area attacks: the leaders' powers and the archers' volleys. Each is a disc that travels over the field and hits the
//! enemies under it at random. Lengths are in field units, in which soldiers start 200 apart.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use glam::IVec2;

use super::behaviour::may_strike;
use super::front::with_length;
use super::grid::{CELL, Grid};
use super::rules::Power;
use super::soldier::{Soldier, SoldierKind, SoldierStatus, TOSS_TICKS};
use crate::battle::game::{Random, Side, Skill};

/// How long a soldier stays frozen, burning or poisoned, in ticks.
const AILMENT_TICKS: u8 = 36;
/// An attack's damage comes in this many random hits on average, so that some soldiers die early and some
/// survive.
const HITS: u32 = 4;
/// A shield divides the damage of a volley by this.
const SHIELD_PROTECTION: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AreaAttack {
    /// The leader's skill, or `None` for a volley.
    pub skill: Option<Skill>,
    pub side: Side,
    /// The index, within its army, of the regiment that attacks.
    pub regiment: usize,
    /// Where the leader or the archers stood.
    pub source: IVec2,
    /// The start and the end of the line along which the disc's centre moves.
    pub path: [IVec2; 2],
    pub radius: i32,
    /// The tick at which the attack is launched.
    pub launch_tick: u32,
    /// The tick at which it lands and begins to do damage.
    pub start_tick: u32,
    /// The tick at which it is over.
    pub end_tick: u32,
    pub(super) power: Power,
}

impl AreaAttack {
    /// Adds to the `wounds` of the enemies under the disc, and changes their status in `acted`, which holds the
    /// soldiers after this tick's moves. Champions keep their status. Both slices are in the order of `grid`. Returns
    /// the number of soldiers killed.
    pub(super) fn strike(&self, tick: u32, grid: &Grid, acted: &mut [Soldier], wounds: &[AtomicU32]) -> u32 {
        let start = self.start_tick;
        let end = self.end_tick;
        let [from, to] = self.path;
        if !(start..end).contains(&tick) || !may_strike(self.side, tick) {
            return 0;
        }
        let centre = from + (to - from) * (tick - start) as i32 / (end - start) as i32;
        let radius = self.radius;
        let mut killed = 0;
        for row in (centre.y - radius) / CELL..=(centre.y + radius) / CELL {
            for index in grid.indices_in_row(row, centre.x - radius..=centre.x + radius) {
                let soldier = &mut acted[index];
                let offset = grid.soldiers()[index].position - centre;
                let random_bits = Random::nth(start.into(), u64::from(tick) << 32 | u64::from(soldier.id));
                let distance_squared = offset.as_i64vec2().length_squared();
                if soldier.side() == self.side || distance_squared > i64::from(radius).pow(2) {
                    continue;
                }
                // A side strikes on every other tick.
                let striking_ticks = ((end - start) / 2).max(1);
                if random_bits as u32 % striking_ticks < HITS {
                    let is_shielded = self.skill.is_none() && soldier.kind == SoldierKind::Shield;
                    let damage =
                        self.power.damage / if is_shielded { HITS * SHIELD_PROTECTION } else { HITS };
                    let before = wounds[index].fetch_add(damage, Relaxed);
                    killed += u32::from(soldier.survives(before) && !soldier.survives(before + damage));
                }
                if !soldier.is_champion() && soldier.status != self.power.touch {
                    // Soldiers are tossed away from the centre, and along the path if the disc moves. A negative
                    // `power.force` reverses that.
                    let outwards = offset + with_length(to - from, radius);
                    self.apply_status(soldier, outwards);
                }
            }
        }
        killed
    }

    /// Gives the soldier the status that this attack causes, which is `power.touch`. `Ready` stands for none.
    fn apply_status(&self, soldier: &mut Soldier, outwards: IVec2) {
        match self.power.touch {
            SoldierStatus::Ready => {}
            SoldierStatus::Tossed => {
                let throw = with_length(outwards, self.power.force);
                soldier.status = SoldierStatus::Tossed;
                soldier.timer = TOSS_TICKS;
                soldier.velocity = [throw.x as i8, throw.y as i8];
            }
            ailment => {
                soldier.status = ailment;
                soldier.timer = AILMENT_TICKS;
            }
        }
    }
}
