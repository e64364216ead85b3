//! The page that plays a real-time or turn-based battle. A new battle is simulated to its end at once, so it and a
//! record (a saved battle) are both played back from a list of events.
//!
//! Lengths are in [stage units](crate::battle::scene::Picture). `ambient` is the clock of decorative motion,
//! in seconds.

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
const RESULT_TOP: f32 = 18.0;

pub struct EventPlayback {
    script: Script,
    /// Each sound with its playback time, in order.
    sounds: Vec<(f32, Sound)>,
    /// The playback time, in seconds.
    time: f32,
    clock: PlaybackClock,
    started: bool,
    /// The setup of a new battle, or `None` when a record is played.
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
            sounds: timed_sounds(&script),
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
        let is_new_battle = self.setup.is_some();
        if !self.started {
            return Keys { listed: vec![START, RESET, LOAD, MENU], others: Vec::new() };
        }
        if self.is_over() {
            let first =
                if realtime { [RESET, LOAD] } else { [NEXT, if is_new_battle { SAVE } else { LOAD }] };
            return Keys { listed: [&first[..], &[AGAIN, MENU]].concat(), others: vec![STEP_BACK] };
        }
        let mut listed = self.clock.bindings();
        if !is_new_battle && realtime {
            listed.push(RESET);
        }
        if !self.later_games.is_empty() {
            listed.push(NEXT);
        }
        listed.extend([if is_new_battle { SKIP } else { LOAD }, MENU]);
        Keys { listed, others: if is_new_battle { vec![REWIND] } else { vec![REWIND, SKIP] } }
    }

    pub fn apply(&mut self, action: Action) {
        match action {
            Action::Start => self.started = true,
            Action::Step { forwards } => self.time = self.script.step(self.time, forwards),
            Action::Seek(fraction) => {
                // Watching again plays, even if the end was reached by stepping.
                if self.is_over() && fraction == 0.0 {
                    self.clock.paused = false;
                }
                self.time = fraction * self.script.duration();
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
        let sounds_passed = |time: f32| self.sounds.partition_point(|(at, _)| *at <= time);
        let first_new_sound = sounds_passed(self.time);
        let elapsed = self.clock.playback_seconds(seconds) * self.script.speed_factor(self.time);
        self.time = (self.time + elapsed).min(self.script.duration());
        self.sounds[first_new_sound..sounds_passed(self.time)].iter().map(|(_, sound)| *sound).collect()
    }

    /// Draws the battle, its banners and its controls. `footnote` goes under the result.
    pub fn show(&self, overlay: &mut Overlay, ambient: f32, footnote: Option<Message>) {
        let script = &self.script;
        let replay = self.replay();
        let moment = Moment {
            script,
            time: self.time,
            ambient,
            scenery: Scenery::of_seed(replay.seed),
            has_close_ups: true,
            has_controls: overlay.is_interactive,
        };
        scene::draw_battle(overlay.picture, moment);
        overlay.draw_captions();
        let state = script.state_at(self.time);
        if self.is_over() {
            let survivors = state.units.iter().filter(|unit| unit.is_alive()).map(|unit| unit.character);
            let summary = match replay.mode {
                Mode::Turns => msg!("arena-summary-turns", duels = state.fights, rounds = state.round),
                _ => {
                    msg!("arena-summary-realtime", fights = state.fights, time = bar::format_time(self.time))
                }
            };
            let best = script
                .best_fighter()
                .map(|(fighter, wins)| msg!("arena-best", fighter = fighter.name(), count = wins as u32));
            banners::draw_result(
                overlay,
                RESULT_TOP,
                state.winner,
                &survivors.collect::<Vec<_>>(),
                [Some(summary), best, footnote],
            );
        } else if script.duel_at(self.time).is_none() {
            let label =
                if state.round > 0 { msg!("arena-round", round = state.round) } else { replay.mode.name() };
            let detail = match (self.setup, replay.seed) {
                (Some(_), Some(seed)) => msg!("arena-seed", seed = seed.to_string()),
                _ => msg!("arena-replay"),
            };
            banners::draw_top_label(overlay, label, detail);
            if let Some([fallen, victor]) = script.fallen_champion(self.time) {
                let message = msg!("arena-falls", fallen = fallen.name(), victor = victor.name());
                banners::draw_news(overlay, &message, fallen.side(), fallen);
            }
        }
        if !self.started && overlay.is_interactive {
            let centre = vec2(overlay.picture.size.x / 2.0, overlay.picture.size.y - 136.0);
            overlay.draw_primary_button(centre, vec2(300.0, 72.0), actions::START);
        }
        if self.started && overlay.is_interactive {
            let duration = script.duration();
            let deaths = script.deaths().map(|(at, side)| (at / duration, side));
            bar::draw_timeline(overlay, self.time, duration, self.clock.speed(), deaths);
        }
    }

    /// Describes the page for tests that drive the window.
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

fn timed_sounds(script: &Script) -> Vec<(f32, Sound)> {
    let events = script.schedule().iter();
    let of_events =
        events.filter_map(|each| Some((each.at, Sound::of(&each.event, &script.replay().opening)?)));
    let mut sounds: Vec<_> =
        of_events.chain(script.brawl_blows().into_iter().map(|at| (at, Sound::Clash))).collect();
    sounds.sort_by(|one, other| one.0.total_cmp(&other.0));
    sounds
}
