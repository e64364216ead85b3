//! Finds the highlights of a real-time or turn-based battle, and varies the playback speed to bring them out.
//! All times are in seconds of playback.

use super::{Script, ease};
use crate::battle::game::{Character, Event, Mode};

/// How long the death of a champion, which is any character but a minion, is announced.
const ANNOUNCEMENT_SECONDS: f32 = 2.6;

impl Script {
    /// Returns the factor on the playback speed at `time`. Lulls are sped up, and the last kill is slowed
    /// down.
    pub fn speed_factor(&self, time: f32) -> f32 {
        let is_action = |event| {
            matches!(
                event,
                Event::Engage { .. } | Event::Strike { .. } | Event::Die { .. } | Event::End { .. }
            )
        };
        let (past, coming) = self.schedule().split_at(self.events_passed(time));
        let since_action = past
            .iter()
            .rfind(|scheduled| is_action(scheduled.event))
            .map_or(time + 0.6, |scheduled| time - scheduled.at);
        let until_action = coming
            .iter()
            .find(|scheduled| is_action(scheduled.event))
            .map_or(0.0, |scheduled| scheduled.at - time);
        // `lull` rises from 0 to 1 once the last action is 1.1 seconds past, and is 0 again 0.4 seconds
        // before the next.
        let lull = ease((since_action - 1.1).min(until_action - 0.4) / 0.8);
        // A real-time lull runs at 5 times the speed, rising to 13 times if it goes on.
        let extra_speed = if self.replay().mode == Mode::Realtime {
            4.0 + (since_action - 4.0).clamp(0.0, 8.0)
        } else {
            0.7
        };
        let is_won =
            self.schedule().last().is_some_and(|scheduled| matches!(scheduled.event, Event::End { .. }));
        let to_last_blow =
            self.kills().last().filter(|_| is_won).map_or(f32::INFINITY, |kill| (time - kill.at - 0.1).abs());
        // The speed is 28% from 0.2 seconds before the last blow until 0.4 seconds after it.
        let slow_motion = 0.28 + 0.72 * ease((to_last_blow - 0.3) / 0.3);
        (1.0 + extra_speed * lull) * slow_motion
    }

    /// Returns the victim and the victor of a recent kill, unless the victim is a minion.
    pub fn fallen_champion(&self, time: f32) -> Option<[Character; 2]> {
        let recent =
            self.kills().iter().rev().filter(|kill| (0.0..ANNOUNCEMENT_SECONDS).contains(&(time - kill.at)));
        let mut pairs =
            recent.map(|kill| [kill.victim, kill.victor].map(|id| self.replay().opening.units[id].character));
        pairs.find(|[victim, _]| *victim != Character::Minion)
    }

    /// Returns the character that won the most fights, and the number of its wins.
    pub fn best_fighter(&self) -> Option<(Character, usize)> {
        let wins = |id| self.kills().iter().filter(|kill| kill.victor == id).count();
        let (best, best_wins) =
            self.kills().iter().map(|kill| (kill.victor, wins(kill.victor))).max_by_key(|(_, wins)| *wins)?;
        Some((self.replay().opening.units[best].character, best_wins))
    }
}
