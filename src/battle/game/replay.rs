//! A whole real-time or turn-based battle: its opening state and all of its events. There are a few thousand
//! events at most, so seeking simply applies them again from the opening.
//!
//! A replay is fought from a [`Setup`] or read from a record. The record may come from one of the original
//! games, the two older programs that these modes are remakes of.

use super::{Event, Formation, Mode, Setup, State, TimedEvent, Unit, realtime, turns};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    /// `Realtime` or `Turns`.
    pub mode: Mode,
    /// `None` for the original games' records.
    pub seed: Option<u64>,
    /// `None` for the real-time game.
    pub formations: Option<[Formation; 2]>,
    pub skills: bool,
    pub opening: State,
    /// The events in order of time. The last is `End`, unless the record stops early.
    pub events: Vec<TimedEvent>,
}

impl Replay {
    /// Fights a battle to its end. A legion's setup is played as the turn game with the same formations.
    pub fn play(setup: &Setup) -> Replay {
        let opening = setup.opening();
        let seed = Some(setup.seed);
        if setup.mode == Mode::Realtime {
            let events = realtime::play(opening.clone(), setup.seed);
            return Replay { mode: Mode::Realtime, seed, formations: None, skills: false, opening, events };
        }
        let events = turns::play(opening.clone(), setup.seed, setup.skills);
        let formations = Some(setup.formations);
        Replay { mode: Mode::Turns, seed, formations, skills: setup.skills, opening, events }
    }

    /// The tick of the last event.
    pub fn ticks(&self) -> u32 {
        self.events.last().map_or(0, |timed| timed.tick)
    }

    /// Returns the number of frames that the original real-time game would have recorded, including the
    /// opening.
    pub fn frames(&self) -> u32 {
        self.ticks().div_ceil(realtime::FRAME_TICKS) + 1
    }

    /// The state after the first `count` events.
    pub fn state_after(&self, count: usize) -> State {
        let mut state = self.opening.clone();
        for timed in self.events.iter().take(count) {
            state.apply(&timed.event);
        }
        state
    }

    /// The state once all events up to and including `tick` have happened.
    #[cfg(test)]
    pub fn state_at(&self, tick: u32) -> State {
        self.state_after(self.count_events_until(tick))
    }

    pub fn outcome(&self) -> State {
        self.state_after(self.events.len())
    }

    /// Cuts a longer battle short, so that its last event is at `tick`.
    pub fn stop_at(&mut self, tick: u32) {
        if tick < self.ticks() {
            self.events.truncate(self.count_events_until(tick));
            self.extend_to(tick);
        }
    }

    /// Extends a battle that has no winner to `tick`, by adding an event that changes nothing.
    pub(super) fn extend_to(&mut self, tick: u32) {
        let state = self.outcome();
        let survivor = state.units.iter().position(Unit::is_alive);
        if let Some(unit) = survivor
            && state.winner.is_none()
            && self.ticks() < tick
        {
            self.events
                .push(TimedEvent { tick, event: Event::Face { unit, facing: state.units[unit].facing } });
        }
    }

    /// Returns the number of events up to and including `tick`.
    fn count_events_until(&self, tick: u32) -> usize {
        self.events.partition_point(|timed| timed.tick <= tick)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seed_decides_the_battle() {
        for mode in [Mode::Realtime, Mode::Turns] {
            let play = |seed| Replay::play(&Setup { skills: true, ..Setup::new(mode, seed) });
            assert_eq!(play(5), play(5));
            assert_ne!(play(5).events, play(6).events);
        }
    }

    #[test]
    fn seeking_back_gives_the_state_that_playing_passed_through() {
        let replay = Replay::play(&Setup::new(Mode::Turns, 1));
        let mut state = replay.opening.clone();
        let mut passed = vec![];
        for turn in replay.events.chunk_by(|a, b| a.tick == b.tick) {
            turn.iter().for_each(|timed| state.apply(&timed.event));
            passed.push((turn[0].tick, state.clone()));
        }
        for (tick, state) in passed.into_iter().rev() {
            assert_eq!(replay.state_at(tick), state);
        }
        assert_eq!(replay.state_at(0), replay.opening);
    }
}
