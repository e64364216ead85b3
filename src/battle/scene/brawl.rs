//! The blows that two units trade during a real-time fight. They are only for show, since the fight is decided by one
//! draw at its end. Times are in seconds of playback.

use super::{Actor, Script, combat};
use crate::battle::game::{Event, Mode, Side, State, UnitId};

/// The time from one blow of a unit to its next.
const STRIKE_SECONDS: f32 = 0.7;
/// A blow lands this long after its wind-up begins.
const WIND_UP_SECONDS: f32 = 0.3;
/// Only the last seconds of a fight are heard, in case a record has one that never seems to end.
const HEARD_SECONDS: f32 = 3.0;

pub(super) struct BrawlStrike {
    pub attacker: UnitId,
    pub target: UnitId,
    pub age: f32,
    pub seed: usize,
}

/// Returns by how many blows a unit is ahead of the clock. The two sides strike half a period apart, and each pair has
/// a phase of its own.
fn phase(unit: UnitId, foe: UnitId, side: Side) -> f32 {
    side.index() as f32 * 0.5 + unit.min(foe) as f32 * 0.37
}

/// Makes the units that are in a fight trade strikes until it is decided. Returns the current strike of each such
/// unit, which may not have landed yet.
pub(super) fn animate_brawls(actors: &mut [Actor], state: &State, time: f32) -> Vec<BrawlStrike> {
    let mut strikes = Vec::new();
    for (id, unit) in state.units.iter().enumerate() {
        let Some(foe) = unit.opponent.filter(|&foe| state.units[foe].is_alive()) else { continue };
        let beat = time / STRIKE_SECONDS + phase(id, foe, unit.side());
        let age = beat.fract() * STRIKE_SECONDS - WIND_UP_SECONDS;
        combat::lunge(&mut actors[id], age, 44.0);
        combat::recoil(&mut actors[foe], age * 1.5);
        strikes.push(BrawlStrike { attacker: id, target: foe, age: age * 2.0, seed: beat as usize + id });
    }
    strikes
}

impl Script {
    /// Returns the times at which those strikes land, in no particular order.
    pub fn brawl_blows(&self) -> Vec<f32> {
        let units = &self.replay().opening.units;
        let mut blows = Vec::new();
        // The start of each unit's latest fight, and its foe.
        let mut fights = vec![None; units.len()];
        for scheduled in self.schedule().iter().filter(|_| self.replay().mode == Mode::Realtime) {
            if let Event::Engage { attacker, defender } = scheduled.event {
                fights[attacker] = Some((scheduled.at, defender));
                fights[defender] = Some((scheduled.at, attacker));
            } else if let Event::Die { unit } = scheduled.event
                && let Some((start, foe)) = fights[unit]
            {
                // The two land their blows by turns, so one falls in every half period.
                let start = start.max(scheduled.at - HEARD_SECONDS);
                let a_blow = WIND_UP_SECONDS - phase(unit, foe, Side::Brothers) * STRIKE_SECONDS;
                let interval = STRIKE_SECONDS / 2.0;
                let first = start + (a_blow - start).rem_euclid(interval);
                let count = ((scheduled.at - first) / interval).ceil() as u32;
                blows.extend((0..count).map(|index| first + index as f32 * interval));
            }
        }
        blows
    }
}
