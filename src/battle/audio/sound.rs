//! The list of sounds, and the events that trigger them.

use std::time::Duration;

use crate::battle::game::{Character, Event, Side, Skill, State};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sound {
    /// War drums.
    Start,
    Strike,
    /// A light blow that decides nothing, of which a brawl or a legion has many.
    Clash,
    Miss,
    Death,
    Skill(Skill),
    /// A character's short tune, played when it starts a fight.
    Call(Character),
    Victory(Side),
    /// The phrase of the music with this number.
    Phrase(u32),
}

impl Sound {
    /// Returns the sound of an event. `state` only tells which character a unit is, so it may be from any
    /// time of the battle.
    pub fn of(event: &Event, state: &State) -> Option<Sound> {
        Some(match *event {
            Event::Engage { attacker, .. } => Sound::Call(state.units[attacker].character),
            Event::Cast { skill, .. } => Sound::Skill(skill),
            Event::Strike { damage: 0, .. } => Sound::Miss,
            Event::Strike { skill: Some(Skill::IronBody), .. } => Sound::Skill(Skill::IronBody),
            Event::Strike { .. } => Sound::Strike,
            Event::Die { .. } => Sound::Death,
            Event::End { winner } => Sound::Victory(winner),
            _ => return None,
        })
    }

    pub fn is_music(self) -> bool {
        matches!(self, Sound::Phrase(_))
    }

    /// Returns the shortest time before the sound may play again. Without it, fast playback would buzz.
    pub(super) fn min_interval(self) -> Duration {
        Duration::from_millis(match self {
            Sound::Strike | Sound::Clash | Sound::Miss => 70,
            Sound::Death | Sound::Skill(_) | Sound::Call(_) => 250,
            Sound::Start | Sound::Victory(_) | Sound::Phrase(_) => 1000,
        })
    }

    /// Returns the percentage by which the pitch varies. Tunes must stay in key, but identical strikes tire
    /// the ear.
    pub(super) fn pitch_spread(self) -> u32 {
        if matches!(self, Sound::Strike | Sound::Clash | Sound::Miss) { 12 } else { 0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battle::game::{Mode, Replay, Setup};

    #[test]
    fn a_battle_has_a_call_and_a_death_for_each_fight_and_ends_in_victory() {
        let replay = Replay::play(&Setup::new(Mode::Turns, 2));
        let outcome = replay.outcome();
        let sounds: Vec<Sound> =
            replay.events.iter().filter_map(|timed| Sound::of(&timed.event, &outcome)).collect();
        let count = |wanted: fn(&Sound) -> bool| sounds.iter().filter(|sound| wanted(sound)).count() as u32;
        assert_eq!(count(|sound| matches!(sound, Sound::Call(_))), outcome.fights);
        assert_eq!(count(|sound| *sound == Sound::Death), outcome.fights);
        assert_eq!(sounds.last().copied(), outcome.winner.map(Sound::Victory));
    }
}
