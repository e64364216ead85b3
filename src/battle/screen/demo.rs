//! The demo, which plays one battle after another without input. This file decides the battles' setups and
//! the timing of the announcement, the result and the fades between them.

use crate::battle::game::{Formation, Mode, Setup, Side};
use crate::shared::text::{Message, msg};

/// Varying the size never reduces a legion battle below this many units.
const MIN_UNITS: u32 = 3000;

/// The demo's sequence of battles. The modes take turns, and each goes through all 64 pairings of formations.
pub struct Demo {
    /// The setup of the first battle, from which all later ones are derived.
    first: Setup,
    /// How many battles have ended.
    pub finished: u64,
    /// The battles that each side has won.
    score: [u32; 2],
    pub is_paused: bool,
    /// Whether legion battles vary in size. If so, the first setup's size is the most that the machine can
    /// play.
    varies_size: bool,
    /// The seconds since the demo began or since the last key press or click.
    pub idle_seconds: f32,
    /// The seconds for which the current battle has been shown.
    seconds_shown: f32,
    /// The seconds since the current battle ended.
    seconds_since_end: f32,
}

impl Demo {
    /// How long a battle is announced before it starts.
    const ANNOUNCEMENT_SECONDS: f32 = 3.5;
    /// How long the result is shown.
    const RESULT_SECONDS: f32 = 6.0;
    /// How long the screen takes to fade out, and again to fade in.
    const FADE_SECONDS: f32 = 0.6;
    /// How long the key hints stay visible after the last input.
    const HINT_SECONDS: f32 = 7.0;

    pub fn new(first: Setup, varies_size: bool) -> Demo {
        Demo {
            first,
            varies_size,
            score: [0; 2],
            is_paused: false,
            idle_seconds: 0.0,
            finished: 0,
            seconds_shown: 0.0,
            seconds_since_end: 0.0,
        }
    }

    /// Returns the setup of the current battle.
    pub fn setup(&self) -> Setup {
        let modes = Mode::ALL.len() as u64;
        let mode = (self.first.mode as u64 + self.finished) % modes;
        // A round is one battle of each mode. There is one round for each of the 8 × 8 pairings.
        let round = (self.finished / modes % 64) as usize;
        // Without this offset, the three modes would use the same pairing in a row.
        let mode_offset = (self.finished % modes) as usize;
        let [brothers, monsters] = self.first.formations.map(|formation| formation as usize);
        // Successive legion battles have a fifth, all, a twenty-fifth and a tenth of the full size.
        let divisor = if self.varies_size { [5, 1, 25, 10][round % 4] } else { 1 };
        Setup {
            mode: Mode::ALL[mode as usize],
            seed: self.first.seed.wrapping_add(self.finished),
            // The brothers' formation advances by one each round and the monsters' by three. The extra step
            // every eighth round makes all 64 pairings distinct.
            formations: [
                brothers + round + 3 * mode_offset,
                monsters + round * 3 + round / 8 + 5 * mode_offset,
            ]
            .map(|index| Formation::ALL[index % 8]),
            skills: true,
            units: self.first.units.map(|units| (units / divisor).max(units.min(MIN_UNITS))),
            rules: self.first.rules,
            varies_line_up: true,
        }
    }

    /// Advances by `seconds`. Returns whether it is time for the next battle, which [`Demo::setup`] then
    /// describes.
    pub fn advance(&mut self, seconds: f32, battle_is_over: bool, winner: Option<Side>) -> bool {
        self.seconds_shown += seconds;
        self.idle_seconds += seconds;
        if battle_is_over {
            let has_just_ended = self.seconds_since_end == 0.0 && seconds > 0.0;
            if has_just_ended && let Some(winner) = winner {
                self.score[winner.index()] += 1;
            }
            self.seconds_since_end += seconds;
        }
        let due = self.seconds_since_end >= Demo::RESULT_SECONDS;
        if due {
            self.finished += 1;
            self.seconds_shown = 0.0;
            self.seconds_since_end = 0.0;
        }
        due
    }

    /// Returns the score, or `None` until a battle has been won.
    pub fn score(&self) -> Option<Message> {
        let [brothers, monsters] = self.score;
        (brothers + monsters > 0).then(|| msg!("arena-score", brothers = brothers, monsters = monsters))
    }

    /// Returns the opacity of the key hints and the seed, from 0 to 1.
    pub fn hint_opacity(&self) -> f32 {
        (Demo::HINT_SECONDS - self.idle_seconds).clamp(0.0, 1.0)
    }

    /// Whether the battle has yet to start.
    pub fn is_announcing(&self) -> bool {
        self.seconds_shown < Demo::ANNOUNCEMENT_SECONDS
    }

    /// How dark the screen is between two battles, from 0 to 1.
    pub fn darkness(&self) -> f32 {
        let seconds_left = Demo::RESULT_SECONDS - self.seconds_since_end;
        let seconds_from_cut = self.seconds_shown.min(seconds_left);
        (1.0 - seconds_from_cut / Demo::FADE_SECONDS).max(0.0)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn the_demo_goes_through_every_mode_with_every_pairing() {
        let first = Setup::new(Mode::Turns, u64::MAX);
        let mut demo = Demo::new(first, false);
        assert_eq!(demo.setup(), Setup { skills: true, varies_line_up: true, ..first });
        let mut seen = HashSet::new();
        for _ in 0..3 * 64 {
            seen.insert((demo.setup().mode.key(), demo.setup().formations.map(Formation::number)));
            assert!(!demo.advance(60.0, false, None));
            assert!(demo.advance(Demo::RESULT_SECONDS, true, Some(Side::Monsters)));
        }
        assert_eq!(seen.len(), 3 * 64);
        assert_eq!((demo.score, demo.hint_opacity()), ([0, 3 * 64], 0.0));
    }
}
