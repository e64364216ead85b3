//! Schedules the events of a replay for playback. All times are in seconds.
//!
//! A real-time event is shown at its own time. The events of the turn-based mode, or turn game, have no times, so
//! each is given time for its animation: a wind-up before it takes effect, and a pause afterwards. Its duels are
//! shown on the duel screen, a close-up that slides over the field. A minion's duel stays on the field, unless it
//! is the last.

use super::camera_path::CameraPath;
use super::motion::ease;
use super::scheduled_event::ScheduledEvent;

use crate::battle::game::{
    Character, Event, Mode, REALTIME_TICK_MS, Replay, Side, State, TimedEvent, UnitId,
};

/// A duel of the turn game that has a screen of its own, from its `Engage` to its `Disengage`.
#[derive(Clone, Copy, Debug)]
pub struct Duel {
    pub start: f32,
    pub end: f32,
    /// The brothers' fighter, then the monsters'.
    pub units: [UnitId; 2],
}

impl Duel {
    /// The seconds for which the fighters are seen on the field before the duel screen closes over it.
    const CHALLENGE_SECONDS: f32 = 0.5;
    /// The seconds that the duel screen takes to close or open.
    const SLIDE_SECONDS: f32 = 0.35;

    /// How much of the field the duel screen covers, from 0 to 1.
    pub fn cover(&self, time: f32) -> f32 {
        ease((time - self.start - Duel::CHALLENGE_SECONDS) / Duel::SLIDE_SECONDS)
            .min(ease(1.0 - (time - self.end) / Duel::SLIDE_SECONDS))
    }
}

/// A fight that ended in a death, `at` seconds into playback.
pub struct Kill {
    pub at: f32,
    pub victor: UnitId,
    pub victim: UnitId,
}

/// A replay with the playback time of each event, and the camera's path.
pub struct Script {
    replay: Replay,
    schedule: Vec<ScheduledEvent>,
    duels: Vec<Duel>,
    kills: Vec<Kill>,
    pub(super) camera_path: CameraPath,
}

impl Script {
    /// The longest that an animation runs before its event and after it, in seconds.
    const ANIMATION_SECONDS: [f32; 2] = [0.5, 2.5];
    /// The seconds after the last event, in which the last animations end.
    const TAIL_SECONDS: f32 = 2.0;
    /// Stepping stops this many seconds after an event, when its effect is visible.
    const SETTLE_SECONDS: f32 = 0.14;

    pub fn new(replay: Replay) -> Script {
        let mut schedule = Vec::new();
        let mut duels = Vec::<Duel>::new();
        let mut state = replay.opening.clone();
        let mut next_free_time = 0.3;
        let mut kills = Vec::new();
        // Whether the current duel stays on the field. A minion's duel does, unless it is the battle's last.
        let mut is_brief = false;
        let last_duel = replay.events.iter().rposition(|timed| matches!(timed.event, Event::Engage { .. }));
        for (index, &TimedEvent { tick, event }) in replay.events.iter().enumerate() {
            let mut at = tick as f32 * REALTIME_TICK_MS as f32 / 1000.0;
            if replay.mode == Mode::Turns {
                if let Event::Engage { attacker, defender } = event {
                    let has_minion =
                        [attacker, defender].iter().any(|id| state.units[*id].character == Character::Minion);
                    is_brief = has_minion && Some(index) != last_duel;
                }
                let [wind_up, pause] =
                    if is_brief { brief_wind_up_and_pause(&event) } else { wind_up_and_pause(&event) };
                at = next_free_time + wind_up;
                next_free_time = at + pause;
                if let Event::Engage { attacker, defender } = event
                    && !is_brief
                {
                    let brother_attacks = state.units[attacker].side() == Side::Brothers;
                    let units = if brother_attacks { [attacker, defender] } else { [defender, attacker] };
                    duels.push(Duel { start: at, end: f32::INFINITY, units });
                } else if matches!(event, Event::Disengage { .. })
                    && let Some(duel) = duels.last_mut()
                {
                    // A brief duel also ends with `Disengage`, and must not extend the duel before it.
                    duel.end = duel.end.min(at);
                }
            }
            let before = match event {
                Event::Move { unit, .. }
                | Event::Strike { target: unit, .. }
                | Event::Heal { unit, .. }
                | Event::Cast { unit, .. } => Some(state.units[unit]),
                _ => None,
            };
            if let Event::Die { unit: victim } = event {
                kills.extend(state.units[victim].opponent.map(|victor| Kill { at, victor, victim }));
            }
            schedule.push(ScheduledEvent { at, event, before, index });
            state.apply(&event);
        }
        let mut script = Script { replay, schedule, duels, kills, camera_path: CameraPath::default() };
        script.camera_path = CameraPath::new(&script.replay, &script.schedule, script.duration());
        script
    }

    /// Returns a script in which all units walk at once from their places in one line-up to those in another.
    pub fn regrouping(from: State, to: &State) -> Script {
        let walks = to
            .units
            .iter()
            .enumerate()
            .filter(|&(unit, destination)| from.units[unit].cell != destination.cell);
        let events = walks
            .flat_map(|(unit, destination)| {
                [Event::Move { unit, to: destination.cell }, Event::Face { unit, facing: destination.facing }]
            })
            .map(|event| TimedEvent { tick: 0, event })
            .collect();
        let mode = Mode::Realtime;
        Script::new(Replay { mode, seed: None, formations: None, skills: false, opening: from, events })
    }

    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// Returns the length of playback, in seconds.
    pub fn duration(&self) -> f32 {
        self.schedule.last().map_or(0.0, |scheduled| scheduled.at) + Script::TAIL_SECONDS
    }

    /// All events with their times, in order.
    pub fn schedule(&self) -> &[ScheduledEvent] {
        &self.schedule
    }

    /// Returns the kills in order of time.
    pub(super) fn kills(&self) -> &[Kill] {
        &self.kills
    }

    /// Whether what happens at `time` belongs to a duel with a screen of its own.
    pub(super) fn is_on_duel_screen(&self, time: f32) -> bool {
        self.duels.iter().any(|duel| (duel.start..=duel.end).contains(&time))
    }

    /// Returns the time of each death, with the dead unit's side.
    pub fn deaths(&self) -> impl Iterator<Item = (f32, Side)> {
        self.schedule.iter().filter_map(|scheduled| match scheduled.event {
            Event::Die { unit } => Some((scheduled.at, self.replay.opening.units[unit].side())),
            _ => None,
        })
    }

    /// How many events have taken effect by `time`.
    pub fn events_passed(&self, time: f32) -> usize {
        self.schedule.partition_point(|scheduled| scheduled.at <= time)
    }

    pub fn state_at(&self, time: f32) -> State {
        self.replay.state_after(self.events_passed(time))
    }

    /// Returns the playback time that shows the battle as it is after `tick`.
    pub fn time_of_tick(&self, tick: u32) -> f32 {
        let count = self.replay.events.partition_point(|timed| timed.tick <= tick);
        // The time leaves the last included event's animation as long as possible to end, but is before the next
        // event takes effect.
        match (count.checked_sub(1), self.schedule.get(count)) {
            (_, None) => self.duration(),
            (None, _) => -Script::ANIMATION_SECONDS[0],
            (Some(last), Some(next)) => {
                (self.schedule[last].at + Script::TAIL_SECONDS).min(next.at.next_down())
            }
        }
    }

    /// Returns the time at which a step forwards or backwards from `time` stops.
    pub fn step(&self, time: f32, forwards: bool) -> f32 {
        let mut stops = self.schedule.iter().map(|scheduled| scheduled.at + Script::SETTLE_SECONDS);
        if forwards {
            stops.find(|&stop| stop > time).unwrap_or(self.duration())
        } else {
            stops.rfind(|&stop| stop < time).unwrap_or(0.0)
        }
    }

    /// Returns the events that may be animating at `time`, each with its age, which is negative during the
    /// wind-up.
    pub(super) fn events_around(&self, time: f32) -> impl Iterator<Item = (&ScheduledEvent, f32)> {
        let [early, late] = Script::ANIMATION_SECONDS;
        self.schedule[self.events_passed(time - late)..self.events_passed(time + early)]
            .iter()
            .map(move |scheduled| (scheduled, time - scheduled.at))
    }

    /// The duel whose screen shows at `time`, even in part.
    pub fn duel_at(&self, time: f32) -> Option<Duel> {
        self.duels.iter().rfind(|duel| duel.cover(time) > 0.0).copied()
    }
}

/// Returns the wind-up before an event of the turn game and the pause after it, in seconds.
fn wind_up_and_pause(event: &Event) -> [f32; 2] {
    match event {
        Event::Round { .. } => [0.1, 0.1],
        Event::Move { .. } => [0.0, 0.15],
        Event::Face { .. } | Event::Vanish { .. } => [0.0, 0.02],
        Event::Engage { .. } => [0.25, 1.1],
        Event::Cast { .. } => [0.0, 0.6],
        Event::Aura { .. } => [0.0, 0.1],
        Event::Strike { skill: Some(_), .. } => [0.45, 0.55],
        Event::Strike { .. } => [0.3, 0.3],
        Event::Heal { .. } => [0.0, 0.5],
        Event::Die { .. } => [0.0, 0.0],
        Event::Disengage { .. } => [0.95, 0.5],
        Event::End { .. } => [0.0, 0.0],
    }
}

/// Like [`wind_up_and_pause`], but for a minion's duel, which is shorter and stays on the field.
fn brief_wind_up_and_pause(event: &Event) -> [f32; 2] {
    match event {
        Event::Engage { .. } => [0.25, 0.15],
        Event::Cast { .. } | Event::Heal { .. } => [0.0, 0.25],
        Event::Strike { skill: Some(_), .. } => [0.45, 0.2],
        Event::Strike { .. } => [0.24, 0.1],
        Event::Disengage { .. } => [0.2, 0.1],
        _ => wind_up_and_pause(event),
    }
}
