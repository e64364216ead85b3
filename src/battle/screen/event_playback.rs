//! The page that plays a real-time or turn-based battle. A new battle and a record are both played back from
//! their events, and differ only in their keys.

use glam::vec2;
use serde_json::{Value, json};

use super::actions::{self, Action, Keys};
use super::clock::PlaybackClock;
use super::overlay::Overlay;
use super::{banners, bar};
use crate::battle::audio::Sound;
use crate::battle::game::record::Record;
use crate::battle::game::{Mode, Replay, Setup, Side};
use crate::battle::scene::{self, Moment, Scenery, Script};
use crate::shared::text::{Message, msg};

/// The top of the plaque with the result, which is high enough to clear the figures in the farthest row.
const ABOVE_HEADS: f32 = 18.0;

pub struct EventPlayback {
    script: Script,
    /// The playback time, in seconds.
    time: f32,
    clock: PlaybackClock,
    started: bool,
    /// `None` for a record.
    pub setup: Option<Setup>,
    /// The games that follow in the same file.
    pub later_games: Vec<Record>,
}

impl EventPlayback {
    /// Returns the page for a new battle, which waits to be started.
    pub fn fight(setup: Setup) -> EventPlayback {
        EventPlayback {
            started: false,
            setup: Some(setup),
            ..EventPlayback::watch(Replay::play(&setup), Vec::new())
        }
    }

    /// Returns the page for a record, which plays at once.
    pub fn watch(replay: Replay, later_games: Vec<Record>) -> EventPlayback {
        let script = Script::new(replay);
        EventPlayback {
            script,
            time: 0.0,
            clock: PlaybackClock::default(),
            started: true,
            setup: None,
            later_games,
        }
    }

    pub fn replay(&self) -> &Replay {
        self.script.replay()
    }

    pub fn winner(&self) -> Option<Side> {
        self.script.state_at(self.time).winner
    }

    pub fn is_waiting(&self) -> bool {
        !self.started
    }

    pub fn is_over(&self) -> bool {
        self.time >= self.script.duration()
    }

    pub fn is_paused(&self) -> bool {
        self.clock.paused && !self.is_over()
    }

    pub fn keys(&self) -> Keys {
        use actions::*;
        let realtime = self.replay().mode == Mode::Realtime;
        let live = self.setup.is_some();
        if !self.started {
            return Keys { listed: vec![START, RESET, LOAD, MENU], others: Vec::new() };
        }
        if self.is_over() {
            let first = if realtime { [RESET, LOAD] } else { [NEXT, if live { SAVE } else { LOAD }] };
            return Keys { listed: [&first[..], &[AGAIN, MENU]].concat(), others: vec![STEP_BACK] };
        }
        let mut listed = self.clock.commands();
        if !live && realtime {
            listed.push(RESET);
        }
        if !self.later_games.is_empty() {
            listed.push(NEXT);
        }
        listed.extend([if live { SKIP } else { LOAD }, MENU]);
        Keys { listed, others: if live { vec![REWIND] } else { vec![REWIND, SKIP] } }
    }

    pub fn apply(&mut self, action: Action) {
        match action {
            Action::Start => self.started = true,
            Action::Step { forwards } => self.time = self.script.step(self.time, forwards),
            Action::Seek(share) => {
                // Watching again plays, even if the end was reached by stepping.
                if self.is_over() && share == 0.0 {
                    self.clock.paused = false;
                }
                self.time = share * self.script.duration();
            }
            _ => {}
        }
        self.clock.apply(action);
    }

    /// Advances playback, and returns the sounds of the events that were passed.
    pub fn advance(&mut self, seconds: f32) -> Vec<Sound> {
        if !self.started {
            return Vec::new();
        }
        let passed = self.script.passed(self.time);
        self.time =
            (self.time + self.clock.scale(seconds) * self.script.pace(self.time)).min(self.script.duration());
        let schedule = self.script.schedule()[passed..self.script.passed(self.time)].iter();
        schedule.filter_map(|scheduled| Sound::of(&scheduled.event, &self.replay().opening)).collect()
    }

    /// `footnote` goes under the result.
    pub fn show(&self, overlay: &mut Overlay, ambient: f32, footnote: Option<Message>) {
        let script = &self.script;
        let replay = self.replay();
        let moment = Moment {
            script,
            time: self.time,
            ambient,
            scenery: Scenery::of_seed(replay.seed),
            has_close_ups: true,
        };
        scene::draw_battle(overlay.picture, moment);
        overlay.draw_captions();
        let state = script.state_at(self.time);
        if self.is_over() {
            let standing = state.units.iter().filter(|unit| unit.is_alive()).map(|unit| unit.character);
            let summary = match replay.mode {
                Mode::Turns => msg!("arena-summary-turns", duels = state.fights, rounds = state.round),
                _ => msg!("arena-summary-realtime", fights = state.fights, time = bar::minutes(self.time)),
            };
            let best = script
                .best_fighter()
                .map(|(fighter, wins)| msg!("arena-best", fighter = fighter.name(), count = wins as u32));
            banners::result(
                overlay,
                ABOVE_HEADS,
                state.winner,
                &standing.collect::<Vec<_>>(),
                [Some(summary), best, footnote],
            );
        } else if script.duel_at(self.time).is_none() {
            let heading =
                if state.round > 0 { msg!("arena-round", round = state.round) } else { replay.mode.name() };
            let detail = match (self.setup, replay.seed) {
                (Some(_), Some(seed)) => msg!("arena-seed", seed = seed.to_string()),
                _ => msg!("arena-replay"),
            };
            banners::heading(overlay, heading, detail);
            if let Some([fallen, victor]) = script.fallen_champion(self.time) {
                let words = msg!("arena-falls", fallen = fallen.name(), victor = victor.name());
                banners::news(overlay, &words, fallen.side(), fallen);
            }
        }
        if !self.started && overlay.is_interactive {
            let centre = vec2(overlay.picture.size.x / 2.0, overlay.picture.size.y - 136.0);
            overlay.button(centre, vec2(300.0, 72.0), actions::START, true);
        }
        if self.started && overlay.is_interactive {
            let duration = script.duration();
            let deaths = script.deaths().map(|(at, side)| (at / duration, side));
            bar::timeline(overlay, self.time, duration, self.clock.speed(), deaths);
        }
    }

    pub fn report(&self) -> Value {
        let replay = self.replay();
        let state = self.script.state_at(self.time);
        json!({
            "page": if self.is_over() { "result" } else if self.started { "battle" } else { "ready" },
            "mode": replay.mode.key(),
            "seed": replay.seed,
            "formations": replay.formations.map(|both| both.map(|formation| formation.number())),
            "skills": replay.skills,
            "replay": self.setup.is_none(),
            "paused": self.clock.paused,
            "speed": self.clock.speed(),
            "time": self.time,
            "duel": self.script.duel_at(self.time).is_some(),
            "winner": state.winner.map(Side::key),
        })
    }
}
