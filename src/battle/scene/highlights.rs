//! The highlights of a small battle, and the playback speed that brings them out.

use super::{Script, ease};
use crate::battle::game::{Character, Event, Mode};

/// How long a champion's death is announced, in seconds.
const ANNOUNCEMENT_SECONDS: f32 = 2.6;

impl Script {
    /// Returns the factor on the playback speed at `time`. Lulls are sped up, and the last kill is slowed
    /// down.
    pub fn pace(&self, time: f32) -> f32 {
        let is_action = |event| {
            matches!(
                event,
                Event::Engage { .. } | Event::Strike { .. } | Event::Die { .. } | Event::End { .. }
            )
        };
        let (past, coming) = self.schedule().split_at(self.passed(time));
        let since = past
            .iter()
            .rfind(|scheduled| is_action(scheduled.event))
            .map_or(time + 0.6, |scheduled| time - scheduled.at);
        let until = coming
            .iter()
            .find(|scheduled| is_action(scheduled.event))
            .map_or(0.0, |scheduled| scheduled.at - time);
        let lull = ease((since - 1.1).min(until - 0.4) / 0.8);
        let hurry =
            if self.replay().mode == Mode::Realtime { 4.0 + (since - 4.0).clamp(0.0, 8.0) } else { 0.7 };
        let is_won =
            self.schedule().last().is_some_and(|scheduled| matches!(scheduled.event, Event::End { .. }));
        let to_last_blow =
            self.kills().last().filter(|_| is_won).map_or(f32::INFINITY, |kill| (time - kill.at - 0.1).abs());
        (1.0 + hurry * lull) * (0.28 + 0.72 * ease((to_last_blow - 0.3) / 0.3))
    }

    /// Returns the victim and the victor of a recent kill, unless the victim is a minion.
    pub fn fallen_champion(&self, time: f32) -> Option<[Character; 2]> {
        let fresh =
            self.kills().iter().rev().filter(|kill| (0.0..ANNOUNCEMENT_SECONDS).contains(&(time - kill.at)));
        let mut pairs =
            fresh.map(|kill| [kill.victim, kill.victor].map(|id| self.replay().opening.units[id].character));
        pairs.find(|[victim, _]| *victim != Character::Minion)
    }

    /// Returns the character that won the most fights, and the number of its wins.
    pub fn best_fighter(&self) -> Option<(Character, usize)> {
        let wins = |id| self.kills().iter().filter(|kill| kill.victor == id).count();
        let best =
            self.kills().iter().map(|kill| (kill.victor, wins(kill.victor))).max_by_key(|(_, wins)| *wins)?;
        Some((self.replay().opening.units[best.0].character, best.1))
    }
}
