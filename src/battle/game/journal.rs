//! The log of a real-time or turn-based battle while it is being fought. The rules change the state only by
//! adding events to the log, so the events and the state always agree.

use super::{Event, State, TimedEvent, UnitId};

pub(super) struct Journal {
    /// The tick that new events are stamped with. The rules advance it.
    pub tick: u32,
    state: State,
    events: Vec<TimedEvent>,
}

impl Journal {
    pub fn new(opening: State) -> Journal {
        Journal { tick: 0, state: opening, events: Vec::new() }
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn is_over(&self) -> bool {
        self.state.winner.is_some()
    }

    pub fn add(&mut self, event: Event) {
        self.state.apply(&event);
        self.events.push(TimedEvent { tick: self.tick, event });
    }

    /// Ends a real-time fight, which a single strike decides.
    pub fn strike_down(&mut self, winner: UnitId, loser: UnitId) {
        let damage = self.state.units[loser].hp;
        self.add(Event::Strike { attacker: winner, target: loser, damage, hp: 0, skill: None });
        self.add(Event::Die { unit: loser });
        self.add(Event::Disengage { unit: winner });
    }

    /// Ends the battle if only one side has living units.
    pub fn end_if_decided(&mut self) {
        if !self.is_over()
            && let Some(winner) = self.state.last_side_standing()
        {
            self.add(Event::End { winner });
        }
    }

    pub fn into_events(self) -> Vec<TimedEvent> {
        self.events
    }
}
