//! Chooses the sounds of a legion battle. Thousands of blows fall in a second, so a few sounds stand for them all.

use super::battle_thread::BattleFrame;
use crate::battle::audio::Sound;
use crate::battle::game::Character;
use crate::battle::scene::noise;

/// A power that landed longer ago than this many ticks was skipped over, and is not heard.
const POWER_SOUND_TICKS: u32 = 22;
/// The least time between two powers, in seconds. Many at once would drown everything else.
const POWER_INTERVAL: f32 = 0.8;

#[derive(Default)]
pub struct LegionSounds {
    /// The tick of the previous call.
    tick: u32,
    /// The number of dead when the last sound of the fighting was played.
    fallen: u32,
    seconds_until_blow: f32,
    seconds_until_power: f32,
}

impl LegionSounds {
    /// Advances by `seconds`, and returns the sounds of what has happened since the previous call. Apart from the
    /// victory, seeking is silent.
    pub fn advance(&mut self, seconds: f32, frame: &BattleFrame, is_seeking: bool) -> Vec<Sound> {
        self.seconds_until_blow -= seconds;
        self.seconds_until_power -= seconds;
        let tick = frame.still_frame.tick;
        let previous_tick = std::mem::replace(&mut self.tick, tick);
        if is_seeking || tick < previous_tick || frame.standings.winner.is_some() {
            self.fallen = frame.standings.fallen();
            return frame
                .standings
                .winner
                .filter(|_| tick > previous_tick)
                .map(Sound::Victory)
                .into_iter()
                .collect();
        }
        self.power(frame, previous_tick).into_iter().chain(self.blow(frame)).collect()
    }

    /// Returns the sound of a leader's power that has landed since `previous_tick`.
    fn power(&mut self, frame: &BattleFrame, previous_tick: u32) -> Option<Sound> {
        let ticks = previous_tick.max(self.tick.saturating_sub(POWER_SOUND_TICKS)) + 1..=self.tick;
        let attacks = frame.still_frame.commander.as_ref()?.attacks.iter();
        let mut landed = attacks.filter(|attack| ticks.contains(&attack.start_tick));
        let skill = landed.find_map(|attack| attack.skill).filter(|_| self.seconds_until_power <= 0.0)?;
        self.seconds_until_power = POWER_INTERVAL;
        Some(Sound::Skill(skill))
    }

    /// Returns a sound if more soldiers have died: a gong for each tenth of all soldiers, or else a blow or a
    /// character's call.
    fn blow(&mut self, frame: &BattleFrame) -> Option<Sound> {
        let fallen = frame.standings.fallen();
        if fallen == self.fallen || self.seconds_until_blow > 0.0 {
            return None;
        }
        let before = std::mem::replace(&mut self.fallen, fallen);
        let [pause, choice] = noise(fallen as usize, 0);
        // Even pauses would sound like a metronome.
        self.seconds_until_blow = 0.08 + 0.32 * pause;
        let tenths = |fallen: u32| fallen * 10 / frame.still_frame.setup.units;
        Some(match choice {
            _ if tenths(fallen) > tenths(before) => Sound::Death,
            ..0.04 => Sound::Call(Character::ALL[fallen as usize % Character::ALL.len()]),
            ..0.1 => Sound::Strike,
            _ => Sound::Clash,
        })
    }
}
